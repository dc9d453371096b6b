"""SubStation Alpha, SSA and ASS: the Dialogue lines of the section [Events]."""

import re
from collections.abc import Iterator

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import cues
from polywer_plugins.readers.common.times import time_in

_USUAL_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
# After \p1 the text is the outline of a shape, until \p0.
_DRAWING = re.compile(r"\{(?=[^{}]*?\\p[1-9])[^{}]*+\}.*?(?:\{(?=[^{}]*?\\p0)[^{}]*+\}|$)")
# Braces hold styles or the author's comments. They stay as a style, which tells redrawn cues apart.
_COMMENT = re.compile(r"\{(?!\\)([^{}]*)\}")
_LINE_BREAK = re.compile(r"\\[Nn]")


def read(source: Source) -> Iterator[Segment]:
    names, in_events, has_events = _USUAL_FIELDS.split(","), False, False
    found: dict[tuple[float, float, str | None, str], cues.Cue] = {}
    for number, line in enumerate(source.lines(), 1):
        kind, _, rest = line.strip().partition(":")
        kind = kind.lower()
        if kind.startswith("[") and kind.endswith("]"):
            in_events = kind == "[events]"
            has_events |= in_events
        elif in_events and kind == "format":
            names = [name.strip() for name in rest.lower().split(",")]
        elif in_events and kind == "dialogue":
            fields = dict(zip(names, rest.split(",", len(names) - 1), strict=False))
            if not fields.keys() >= {"start", "end", "text"}:
                raise source.error(f"the line should have {', '.join(names)[:200]}.", number)
            start, end = (time_in(source, fields[name], number) for name in ("start", "end"))
            speaker = fields.get("name", fields.get("actor", "")).strip() or None
            text = fields["text"]
            if "{" in text:
                text = _COMMENT.sub(r"{\\\1}", _DRAWING.sub("", text))
            cue = cues.Cue(number, start, end, _LINE_BREAK.split(text), speaker)
            # An outline or a glow is the same text again on another layer.
            found.setdefault((start, end, speaker, cues.plain(text)), cue)
    if not has_events:
        raise source.error("the section [Events] is missing. Is the file cut short?")
    # Players sort the events, so editors need not.
    return cues.speech(source, cues.in_order(found.values()))
