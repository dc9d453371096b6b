"""A validation loop, which is the same in one process and under `torch.distributed`."""

from polywer.integrations.torchmetrics import ErrorRate


def validate(transcribe, batches, device="cpu"):
    wer = ErrorRate("en").to(device)
    for audio, references in batches:
        wer.update(transcribe(audio), references)
    return wer.compute().item(), wer.signature
