"""`compute_metrics` for Hugging Face's trainers. Copy the function that suits your model."""

import numpy as np

import polywer

# The trainers pad labels with this, and predictions too when they join batches of unequal length.
PADDING = -100


def for_seq2seq(tokenizer, locale):
    """For Whisper and the like, with `Seq2SeqTrainer` and `predict_with_generate=True`."""
    scorer = polywer.Scorer(locale)

    def decode(ids):
        ids = np.where(ids == PADDING, tokenizer.pad_token_id, ids)
        return tokenizer.batch_decode(ids, skip_special_tokens=True)

    def compute_metrics(evaluation):
        result = scorer.score(decode(evaluation.label_ids), decode(evaluation.predictions))
        return {name: result[name].rate for name in result}

    return compute_metrics


def for_ctc(tokenizer, locale):
    """For wav2vec 2.0 and the like, with `Trainer`."""
    scorer = polywer.Scorer(locale)
    blank = tokenizer.pad_token_id

    def compute_metrics(evaluation):
        logits, labels = evaluation.predictions, evaluation.label_ids
        # A frame of padding has no best token: argmax would give it the vocabulary's first.
        best = np.where((logits == PADDING).all(axis=-1), blank, logits.argmax(axis=-1))
        labels = np.where(labels == PADDING, blank, labels)
        # Only predictions repeat a token over frames. Grouping the labels would make "see" "se".
        references = tokenizer.batch_decode(labels, group_tokens=False)
        result = scorer.score(references, tokenizer.batch_decode(best))
        return {name: result[name].rate for name in result}

    return compute_metrics
