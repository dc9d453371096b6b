"""Markdown, as CommonMark with tables. Headings, comments and front matter are not speech."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common.outline import Outline

if TYPE_CHECKING:
    from markdown_it.token import Token

_BOLD_LABEL = re.compile(r"(?:\[[\d:.]+\] )?\*\*[^*]{1,60}(?::\*\*|\*\*:)")
_FRONT_MATTER = re.compile(r"\A\s*---\n[\w-]+:.*?\n(?:---|\.\.\.)(?:\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# Other things in angle brackets, such as <unk>, are part of the transcript.
_STYLING = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|span|div|sub|sup|mark|details|summary)(?: [^<>]*=[^<>]*)?>",
    re.IGNORECASE,
)


def recognize(source: Source) -> Fit:
    head = source.head
    bold_labels = sum(_BOLD_LABEL.match(line) is not None for line in head)
    # In subtitles and lyrics, a line may be "# la la la #".
    titled = len(head) > 2 and re.match(r"#{1,3} [^#]+$", head[0]) and not head[1].strip()
    return Fit.LIKELY if bold_labels >= 2 or titled else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    from markdown_it import MarkdownIt

    text = source.text()
    for unspoken in (_FRONT_MATTER, _COMMENT):
        text = unspoken.sub(lambda found: "\n" * found[0].count("\n"), text)
    # People indent speech, and put a rule right under it: neither makes code or a heading.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")
    outline, inside, row = Outline(source), "", 0
    cells: list[str] = []
    for token in parser.parse(text):
        first = token.map[0] if token.map else 0
        if token.type == "inline" and inside in ("td_open", "th_open"):
            cells.append(_plain(token))
        elif token.type == "inline" and inside == "heading_open":
            outline.heading(first + 1, _plain(token))
        elif token.type in ("inline", "fence"):
            outline.paragraph(first + 1, token.content if token.type == "fence" else _plain(token))
        elif token.type == "tr_open":
            cells, row = [], first + 1
        elif token.type == "tr_close":
            outline.row(row, cells)
        inside = token.type
        if token.type == "heading_open" and token.markup == "-" and first > 0:
            inside = "paragraph_open"
    return outline.speech()


def _plain(inline: Token) -> str:
    pieces = [
        "\n" if child.type.endswith("break") else child.content
        for child in inline.children or ()
        if child.type != "image"
    ]
    return _STYLING.sub("", _BREAK.sub("\n", "".join(pieces)))
