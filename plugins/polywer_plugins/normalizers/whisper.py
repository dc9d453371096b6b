"""Whisper's own normalizers, run from an installed package, faults included."""

from collections.abc import Callable

from polywer.plugin import Normalizer, Option, Settings, SettingsError


def _normalizer(settings: Settings) -> Callable[[str], str]:
    from whisper_normalization import BasicTextNormalizer, EnglishTextNormalizer

    flags = {name: settings[name] for name in ("remove_diacritics", "split_letters")}
    english = settings["normalizer"] == "english"
    if english and any(flags.values()):
        raise SettingsError(
            f"whisper.{max(flags, key=flags.__getitem__)} is an option of the basic normalizer. "
            "Add --set whisper.normalizer=basic."
        )
    normalize: Callable[[str], str]
    normalize = EnglishTextNormalizer() if english else BasicTextNormalizer(**flags)
    return normalize


WHISPER = Normalizer(
    name="whisper",
    summary="the text normalizers of OpenAI's Whisper (extra: whisper)",
    options={
        "normalizer": Option("basic", "which of the two", ("basic", "english")),
        "remove_diacritics": Option(False, "basic only: drop accents"),
        "split_letters": Option(False, "basic only: put a space between letters"),
    },
    libraries=["whisper-normalization"],
    build=_normalizer,
)
