"""YouTube's captions in XML, which yt-dlp calls srv1, srv2 and srv3."""

from collections.abc import Iterator

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import xml_tree, youtube
from polywer_plugins.readers.common.times import time_in
from polywer_plugins.readers.common.xml_tree import Element


def read(source: Source) -> Iterator[Segment]:
    root = xml_tree.parse(source, "transcript", "timedtext")
    starts, lasts, per_second = (
        ("start", "dur", 1) if root.name == "transcript" else ("t", "d", 1000)
    )

    def time(element: Element, name: str) -> float | None:
        written = element.attributes.get(name)
        return time_in(source, written, element.line, per_second) if written else None

    def piece(part: Element | str) -> tuple[str, float | None]:
        if isinstance(part, str):
            return part, None
        return "\n" if part.name == "br" else part.text(), time(part, "t")

    found = [
        youtube.cue(
            event.line,
            time(event, starts) or 0.0,
            time(event, lasts),
            [piece(part) for part in event.children],
        )
        for event in (*root.all("text"), *root.all("p"))
    ]
    return youtube.speech(source, found)
