"""TTML (https://www.w3.org/TR/ttml2/), and so DFXP, EBU-TT, IMSC and iTT."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from polywer.plugin import Segment, Source, seconds
from polywer_plugins.readers.common import cues, xml_tree
from polywer_plugins.readers.common.cues import Cue
from polywer_plugins.readers.common.times import time_in
from polywer_plugins.readers.common.xml_tree import Element

_OFFSET = re.compile(r"(\d+(?:\.\d+)?)(h|ms|m|s|f|t)")
_WITH_FRAMES = re.compile(r"(\d+:\d\d:\d\d)[:;](\d+)(?:\.\d+)?")
_RUBY_READINGS = ("text", "textContainer", "delimiter")
# Roles of text that is not the speech, in ttm:role.
_UNSPOKEN_ROLES = {"sound", "music", "action", "description", "title", "x-translation", "x-roman"}


class _Scope(NamedTuple):
    """What an element inherits from those around it."""

    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    language: str = ""


def read(source: Source) -> Iterator[Segment]:
    document = _Document(source, xml_tree.parse(source, "tt"))
    found = list(document.captions())
    if len(document.languages) > 1:
        raise source.error(
            f"it has captions in {' and '.join(sorted(document.languages))}. Save the spoken "
            "language on its own."
        )
    return cues.speech(source, cues.in_order(found))


class _Document:
    def __init__(self, source: Source, root: Element) -> None:
        self._source, self._root = source, root
        self.languages: set[str] = set()
        heads = list(root.all("head"))
        self._names = {
            agent.attributes.get("id"): name.text().strip()
            for head in heads
            for agent in head.all("agent")
            for name in agent.all("name")
        }
        self._reading_styles = {
            style.attributes.get("id")
            for head in heads
            for style in head.all("style")
            if style.attributes.get("ruby") in _RUBY_READINGS
        }
        frames = self._rate("frameRate", "30") * self._rate("frameRateMultiplier", "1")
        ticks = frames * self._rate("subFrameRate", "1") if "frameRate" in root.attributes else 1
        ticks = self._rate("tickRate", str(ticks))
        self._per_second = {"h": 1 / 3600, "m": 1 / 60, "s": 1, "ms": 1000, "f": frames, "t": ticks}

    def captions(self) -> Iterator[Cue]:
        scope = _Scope(language=self._root.attributes.get("lang", ""))
        for body in self._root.all("body"):
            yield from self._cues_within(body, self._scope(body, scope))

    def _cues_within(self, parent: Element, outer: _Scope) -> Iterator[Cue]:
        for element in parent.children:
            if isinstance(element, str) or element.name not in ("div", "p"):
                continue
            scope = self._scope(element, outer)
            if not self._is_spoken(element):
                continue
            if element.name == "div":
                yield from self._cues_within(element, scope)
            else:
                # A paragraph may be in another language. A whole division is a translation.
                self.languages.update(filter(None, [outer.language.lower().partition("-")[0]]))
                yield self._cue(element, scope)
            if parent.attributes.get("timeContainer") == "seq":
                outer = outer._replace(start=scope.end)

    def _cue(self, paragraph: Element, scope: _Scope) -> Cue:
        words = []
        for span in paragraph.all("span"):
            if "begin" in span.attributes:
                own = self._scope(span, scope)
                words.append(Segment(span.text().strip(), None, own.start, own.end))
        start, end = scope.start, scope.end
        if words and "begin" not in paragraph.attributes:
            start, end = words[0].start, words[-1].end
        lines = self._written(paragraph).split("\n")
        return Cue(paragraph.line, start, end, lines, scope.speaker, words)

    def _written(self, element: Element) -> str:
        """An element's text in WebVTT's markup, with a line feed for each <br/>."""
        pieces = []
        for child in element.children:
            if isinstance(child, str):
                pieces.append(escape(child.replace("\n", " "), quote=False))
            elif child.name == "br":
                pieces.append("\n")
            elif child.name == "span" and self._is_spoken(child):
                if speaker := self._speaker(child):
                    pieces.append(f"<v {escape(speaker)}>")
                pieces.append(self._written(child))
        return "".join(pieces)

    def _is_spoken(self, element: Element) -> bool:
        own = element.attributes
        return (
            own.get("ruby") not in _RUBY_READINGS
            and self._reading_styles.isdisjoint(own.get("style", "").split())
            and _UNSPOKEN_ROLES.isdisjoint(own.get("role", "").split())
        )

    def _speaker(self, element: Element) -> str | None:
        agent = element.attributes.get("agent")
        return agent and (self._names.get(agent) or agent)

    def _scope(self, element: Element, outer: _Scope) -> _Scope:
        """An element's times count from the start of its parent."""
        own, origin = element.attributes, outer.start or 0.0
        start, end = outer.start, outer.end
        if "begin" in own:
            start = origin + self._time(own["begin"], element.line)
        if "end" in own:
            start, end = start or origin, origin + self._time(own["end"], element.line)
        elif "dur" in own:
            start, end = start or origin, (start or origin) + self._time(own["dur"], element.line)
        speaker = self._speaker(element) or outer.speaker
        return _Scope(start, end, speaker, own.get("lang", outer.language))

    def _time(self, written: str, line: int) -> float:
        if offset := _OFFSET.fullmatch(written.strip()):
            return time_in(self._source, offset[1], line, self._per_second[offset[2]])
        if framed := _WITH_FRAMES.fullmatch(written.strip()):
            frames = time_in(self._source, framed[2], line, self._per_second["f"])
            return time_in(self._source, framed[1], line) + frames
        return time_in(self._source, written, line)

    def _rate(self, name: str, default: str) -> float:
        """A number, or a fraction such as "1000 1001"."""
        written = self._root.attributes.get(name, default)
        terms = [seconds(term) or 0.0 for term in [*written.split(), "1", "1"][:2]]
        if not all(1e-3 < term < 1e12 for term in terms):
            raise self._source.error(f"{name} is {written!r:.40}. Mend it.", self._root.line)
        return terms[0] / terms[1]
