"""The text as NIST's sclite reads it. Each option is one of its flags, and off as it is there."""

from collections.abc import Iterator

from polywer.plugin import Characters, Normalizer, Option, Pattern, Rule, Settings, WordNetworks


def _rules(settings: Settings) -> Iterator[Rule | WordNetworks]:
    if not settings["case_sensitive"]:
        yield Characters(str.lower, "[A-Z]")
    # sclite drops a star from the end of a word.
    yield Pattern(r"(?<=\S)\*(?!\S)", "", starts=r"[*]", within_word=True)
    yield WordNetworks(settings["optional"], settings["fragments"])


SCLITE = Normalizer(
    name="sclite",
    summary="A-Z in lower case, and alternations on both sides, as in NIST's sclite",
    options={
        "optional": Option(False, "a (word) may be left out, as with sclite -D"),
        "fragments": Option(False, "wor- and -ord match word, as with sclite -F"),
        "case_sensitive": Option(False, "case counts, as with sclite -s"),
    },
    build=_rules,
)
