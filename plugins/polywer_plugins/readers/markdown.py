"""Markdown, as CommonMark with tables. Headings, comments and front matter are not speech."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common.formatted import FormattedText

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
    formatted, inside, item, last_line = FormattedText(source), "", "", 1
    rows: list[tuple[int, list[str]]] = []
    counters: list[int] = []  # the next number of each list that is open
    for token in parser.parse(text):
        first = token.map[0] if token.map else 0
        if token.type == "inline" and inside in ("td_open", "th_open"):
            rows[-1][1].append(_plain(token))
        elif token.type == "inline" and inside == "heading_open":
            formatted.heading(first + 1, _plain(token))
        elif token.type in ("inline", "fence"):
            words = token.content if token.type == "fence" else _plain(token)
            formatted.paragraph(first + 1, item + words)
            item = ""
        elif token.type == "tr_open":
            rows.append((first + 1, []))
        elif token.type == "table_close":
            formatted.table(rows, has_header=any(rows[0][1]))
            rows = []
        elif token.type == "ordered_list_open":
            counters.append(int(token.attrs.get("start", 1)))
        elif token.type == "ordered_list_close":
            counters.pop()
        elif token.type == "list_item_open" and token.info:
            # "25. That is all" is a list to Markdown, so the number is left for prose to judge.
            item = f"{counters[-1]}. "
            counters[-1] += 1
        elif token.type == "list_item_close" and item:
            formatted.paragraph(last_line, item)
            item = ""
        last_line = first + 1 if token.map else last_line
        inside = token.type
        if token.type == "heading_open" and token.markup == "-" and first > 0:
            inside = "paragraph_open"
    return formatted.speech()


def _plain(inline: Token) -> str:
    pieces = [
        "\n" if child.type.endswith("break") else child.content
        for child in inline.children or ()
        if child.type != "image"
    ]
    return _STYLING.sub("", _BREAK.sub("\n", "".join(pieces)))
