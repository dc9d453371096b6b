"""SAMI: HTML with a <SYNC> for each caption. End tags are optional, so it is not XML."""

import re
from collections.abc import Iterator

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import cues
from polywer_plugins.readers.common.tiers import chosen_tiers
from polywer_plugins.readers.common.times import time_in

_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_SYNC = re.compile(r"<sync\b([^<>]*)>", re.IGNORECASE)
_PARAGRAPH = re.compile(r"<p\b([^<>]*)>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(start|class|id)\s*=\s*["']?([^\s"']*)""", re.IGNORECASE)
_BREAK = re.compile(r"<br\b[^<>]*>", re.IGNORECASE)
# Every tag goes but those of ruby text, whose readings the shared code removes.
_TAG = re.compile(r"</?(?!r[tp]\b|ruby\b)[a-z][^<>]*>", re.IGNORECASE)
_BARE_SPACE = re.compile(r"&nbsp(?!;)", re.IGNORECASE)


def read(source: Source) -> Iterator[Segment]:
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), source.text())
    head, *rest = _SYNC.split(text)
    if not rest:
        raise source.error("there is no <SYNC> in it, so it holds no captions.")
    line, speaker = head.count("\n") + 1, None
    languages: dict[str, list[cues.Cue]] = {}
    for attributes, content in zip(rest[::2], rest[1::2], strict=True):
        written = _attributes(attributes).get("start", "").removesuffix("ms")
        start = time_in(source, written, line, 1000)
        loose, *paragraphs = _PARAGRAPH.split(content)
        for own, body in zip(["", *paragraphs[::2]], [loose, *paragraphs[1::2]], strict=True):
            if not own and not body.strip():
                continue
            fields = _attributes(own)
            lines = _BREAK.split(_BARE_SPACE.sub(" ", body.replace("\n", " ")))
            lines = [_TAG.sub("", each) for each in lines]
            if fields.get("id") == "source":
                speaker = cues.plain(" ".join(lines)).rstrip(":") or None
                continue
            found = languages.setdefault(fields.get("class", ""), [])
            if found:
                found[-1].end = start if start != found[-1].start else None
            found.append(cues.Cue(line, start, None, lines, speaker))
        line += attributes.count("\n") + content.count("\n")
    return cues.speech(source, _one_language(source, languages))


def _attributes(written: str) -> dict[str, str]:
    return dict(_ATTRIBUTE.findall(written.lower()))


def _one_language(source: Source, languages: dict[str, list[cues.Cue]]) -> list[cues.Cue]:
    """Each class of paragraph is a language. One without a class belongs to them all."""
    classless = languages.pop("", [])
    worded = {
        name: found
        for name, found in languages.items()
        if any(cues.plain(line) for cue in found for line in cue.lines)
    }
    if source.options.tiers:
        worded = {name: worded[name] for name in chosen_tiers(source, list(worded))}
    elif len(worded) > 1:
        raise source.error(
            f"it has captions in several languages: {', '.join(worded)[:200]}. Name the spoken one "
            "with --tiers."
        )
    found = [*classless, *(cue for own in worded.values() for cue in own)]
    return cues.in_order(found)
