"""The pieces of the user's SentencePiece model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from polywer.plugin import Library, Option, Settings, SettingsError, Tokenizer


def _pieces(settings: Settings) -> Callable[[str], list[str]]:
    import sentencepiece

    path = settings["model"]
    if path is None:
        raise SettingsError("subword needs a SentencePiece model: --set subword.model=FILE")
    processor = sentencepiece.SentencePieceProcessor()
    try:
        processor.load_from_serialized_proto(Path(path).read_bytes())
    except RuntimeError as error:
        raise SettingsError(f"subword.model: {path} is not a SentencePiece model.") from error
    # Pieces and not ids, because all unknown text shares one id.
    return partial(processor.encode, out_type=str)


SUBWORD = Tokenizer(
    name="subword",
    summary="the pieces of a SentencePiece model",
    options={"model": Option(None, "the path of the .model file", file=True)},
    libraries=[Library("sentencepiece")],
    build=_pieces,
)
