"""Which columns of a table hold the transcripts, the ids and the rest."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from polywer.sources.options import NO_COLUMN, InputOptions
from polywer.sources.source import Source

_LONGEST_NAME = 40
_SEPARATORS = re.compile(r"[\W_]+")
_KEY_NAME = re.compile(
    r"(?i:(?:\b|_)(?:id|idx|index|key|no|nr|uuid)\b|name|file|clip|utt|path|^column 1$|^#$)|I[Dd]$"
)
_FRACTION = re.compile(r"-?\d*\.\d+(?:e-?\d+)?")
# A code with a letter and a digit, or a file's name.
_KEY_CELL = re.compile(r"(?=.*[a-zA-Z])(?=.*\d)[\w./\\:#-]+|.+\.(?:wav|flac|mp3|m4a|ogg)", re.ASCII)


def _plain(name: str) -> str:
    """One spelling for "Pred Text", "predText" and "pred_text"."""
    return _SEPARATORS.sub("", name).casefold() or name.strip()


def _with_text(stems: str) -> list[str]:
    nouns = ("", "text", "str", "transcript", "transcription", "sentence")
    return [stem + noun for stem in stems.split() for noun in nouns]


_REFERENCE = {
    *_with_text("reference ref groundtruth truth gt gold expected human manual corrected"),
    *("references", "refs", "truetext", "targettext", "labelstr"),
}
_HYPOTHESIS = {
    *_with_text("hypothesis hyp hypo pred prediction predicted asr stt recognized recognised"),
    *("hypotheses", "hyps", "predictions", "preds", "asroutput", "modeloutput", "decoded"),
    *("generatedtext", "decodedtext", "asrresult", "sttresult", "sttoutput"),
}
_EITHER = {"text", "transcript", "transcription", "sentence"}
# These names often mean something else, so they count only if none of those above is present.
_LAST_RESORT = {
    "reference": {"target", "label", "labels", "utterance", "words"},
    "hypothesis": {"output", "result", "utterance", "words"},
}
# These count only in a table that has no other text.
_SOLE = {"txt", "wrd", "tgttext", "word", "content", "body", "subtitle", "caption"}
_OUTPUTS = {"output", "outputs", "result", "results", "response", "completion", "answer"}
_ABOUT_THE_SPEECH = {"gender", "sex", "age", "accent", "dialect", "emotion", "split", "status"}
_NAMED_FOR = {"reference": _REFERENCE, "hypothesis": _HYPOTHESIS}

# In order of preference.
_AUDIO = "audiofilepath audiopath audiofile audio wav filepath filename file path"
_METADATA = {
    "id": f"id uttid utteranceid segmentid sampleid audioid clipid uid utt key {_AUDIO}".split(),
    "language": ["language", "lang", "locale", "languagecode", "langcode"],
    "dataset": ["dataset", "datasetname", "testset"],
    "speaker": ["speaker", "speakerid", "speakername", "spk", "spkid"],
    "start": ["start", "starttime", "begin", "begintime", "offset"],
    "end": ["end", "endtime"],
    "duration": ["duration"],
    "recording": ["sessionid", "recordingid", "recording", "session", "meetingid"],
    "system": ["system", "model", "modelname", "engine"],
}
_TEXTS = _REFERENCE | _HYPOTHESIS | _EITHER | set().union(*_LAST_RESORT.values())
_USUAL = _TEXTS.union(*_METADATA.values())


def _text_in(cell: object) -> str | None:
    """A cell's text, the first of its n-best list, or the transcript in its object."""
    if isinstance(cell, Mapping):
        cell = next((cell[key] for key in cell if _plain(str(key)) in _TEXTS), None)
    if isinstance(cell, list) and cell:
        cell = cell[0]
    return cell.strip() if isinstance(cell, str) else None


def header_score(cells: Iterable[str], options: InputOptions) -> int:
    """Returns how many of a row's `cells` are known column names, or 0 if none is a transcript's.

    `options` are the source's, whose own column names count too.
    """
    given = {_plain(name) for name in options.text_columns}
    names = {_plain(cell) for cell in cells if given or len(cell.strip()) <= _LONGEST_NAME}
    known = len(names & (_USUAL | _SOLE | given))
    return known if names & (_TEXTS | given) or (names & _SOLE and known > 1) else 0


def names_audio(column: str) -> bool:
    return _plain(column) in _AUDIO.split()


class ColumnChoice:
    """The choice of columns in one table, from its first `rows`."""

    def __init__(self, source: Source, rows: Sequence[Mapping[str, Any]]) -> None:
        self._source, options = source, source.options
        self._rows = rows
        self._given = {"reference": options.ref_columns, "hypothesis": options.hyp_columns}
        self._given_metadata = {
            "id": options.id_column,
            "language": options.language_column,
            "dataset": options.dataset_column,
        }
        self.names = list(dict.fromkeys(name for row in rows for name in row))

    @property
    def has_both_sides(self) -> bool:
        references, hypotheses = self._candidates("reference"), self._candidates("hypothesis")
        # Neutral names such as "text" are candidates for both sides, and so do not count.
        return bool(references and hypotheses) and not set(references) & set(hypotheses)

    def reference(self) -> str:
        return self._chosen("reference")[0]

    def further_references(self) -> list[str]:
        return self._chosen("reference")[1:]

    def hypotheses(self) -> list[str]:
        return self._chosen("hypothesis")

    def only_side(self) -> list[str]:
        """The text of a table that is read on its own: the reference, if there is one."""
        return [self.reference()] if self._candidates("reference") else self.hypotheses()

    def metadata(self, texts: Sequence[str]) -> dict[str, str]:
        """By purpose, such as "id" or "language", the columns beside those chosen as `texts`."""
        free = {_plain(name): name for name in reversed(self.names) if name not in texts}
        found = {}
        for purpose, usual in _METADATA.items():
            wanted = self._given_metadata.get(purpose)
            named = self._named([wanted]) if wanted else []
            if purpose == "dataset" and wanted == NO_COLUMN and not named:
                continue
            if names := named or [free[name] for name in usual if name in free]:
                found[purpose] = names[0]
        return found

    def has(self, name: str) -> bool:
        return bool(self._named([name]))

    def would_use(self, name: str) -> bool:
        """Whether a column of this name would have a say in how the table is read."""
        given = (*self._given_metadata.values(), *self._source.options.text_columns)
        return _plain(name) in _USUAL or name in given

    def possible_keys(self) -> list[str]:
        """The columns that might tell the rows apart."""
        return [
            name
            for name in self.names
            if _plain(name) not in _USUAL - set(_METADATA["id"])
            and len(set(cells := self._cells(name))) == len(self._rows)
            and not any(map(_FRACTION.fullmatch, cells))
        ]

    def looks_like_a_key(self, name: str) -> bool:
        """Whether the column's name or its cells are those of ids."""
        return bool(_KEY_NAME.search(name)) or all(map(_KEY_CELL.fullmatch, self._cells(name)))

    def possible_hypotheses(self, texts: Sequence[str]) -> list[str]:
        """The other columns that read like speech, if the hypothesis was a guess by a neutral name.

        texts: the columns that were chosen, with the hypothesis last.
        """
        if self._given["hypothesis"] or _plain(texts[-1]) in _HYPOTHESIS:
            return []
        known = _USUAL - _LAST_RESORT["hypothesis"] | _ABOUT_THE_SPEECH
        taken = {*texts, *self.metadata(texts).values(), *self._usual(known)}
        own = "".join(self._cells(texts[-1]))
        taken.update(self._named(self._given["reference"]))
        return [name for name in self.names if name not in taken and self._is_speech(name, own)]

    def _is_speech(self, name: str, sample: str) -> bool:
        """Whether a column may hold speech, as `sample` does."""
        cells = [text for row in self._rows if (text := _text_in(row.get(name))) is not None]
        if _plain(name) in _OUTPUTS:
            return True
        text = "".join(cells)
        is_alike = (" " in text or " " not in sample) and len(sample) < 4 * len(text)
        varies = len(set(cells)) > 1 or len(cells) == 1
        has_words = any(map(str.isalpha, text)) and not all(map(_KEY_CELL.fullmatch, cells))
        return is_alike and varies and has_words

    def _cells(self, name: str) -> list[str]:
        return [cell.strip() for row in self._rows if isinstance(cell := row.get(name), str)]

    @property
    def listing(self) -> str:
        shown = ", ".join(repr(name[:40]) for name in self.names[:30])
        return f"The columns are {shown}{', ...' if len(self.names) > 30 else ''}."

    def _named(self, wanted: Iterable[str]) -> list[str]:
        """The table's own spelling of each of the wanted names that it has."""
        found = []
        for name in wanted:
            alike = [other for other in self.names if _plain(other) == _plain(name)]
            found += [name] if name in alike else alike[:1]
        return found

    def _usual(self, usual: set[str]) -> list[str]:
        return [name for name in self.names if _plain(name) in usual]

    def _candidates(self, side: str) -> list[str]:
        """The columns that the user named for a side, or else those with the best usual names."""
        if given := self._given[side]:
            return self._named(given)
        other_side = "hypothesis" if side == "reference" else "reference"
        taken = self._named(self._given[other_side])
        for usual in (_NAMED_FOR[side], _EITHER, _LAST_RESORT[side]):
            names = self._usual(usual)
            if names := [name for name in names if name not in taken] or names:
                return names
        return [] if taken or self._usual(_TEXTS) else self._usual(_SOLE)

    def _chosen(self, side: str) -> list[str]:
        given, names = self._given[side], self._candidates(side)
        if len(names) == max(len(given), 1):
            return names
        if given:
            absent = next(name for name in given if not self._named([name]))
            cause = f"there is no column {absent!r}"
        elif names:
            cause = f"{' and '.join(map(repr, names))} could each be the {side}"
        else:
            cause = f"no column has a usual name for the {side}"
        raise self._source.error(
            f"{cause}. {self.listing} Choose with --ref-column and --hyp-column, which may be "
            "repeated for several references or systems."
        )
