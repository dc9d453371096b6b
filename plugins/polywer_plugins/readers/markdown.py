"""Markdown, as CommonMark with tables. Headings, notes and front matter are not speech."""

import re
from collections.abc import Iterator
from typing import Any

from polywer.plugin import Fit, Segment, Source, Unspoken
from polywer_plugins.readers.common.formatted import FormattedText, Row, raised

_BOLD_LABEL = re.compile(r"(?:\[[\d:.]+\] )?\*\*[^*]{1,60}(?::\*\*|\*\*:)")
_FRONT_MATTER = re.compile(r"\A\s*---\n[\w-]+:.*?\n(?:---|\.\.\.)(?:\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
# A decoder writes "<s> words </s>", or puts these tags around a whole line.
_STRUCK = re.compile(
    r"(?:(?<![~\\])~~(?![\s~])|<(?P<tag>del|strike)(?: [^<>]*)?>"
    r"|(?<=.)<s>(?!\s)|^<s>(?!\s|.*</s>$))"
    r"(?P<text>(?:(?!\n\s*\n)[\s\S]){1,5000}?)(?(tag)</(?P=tag)>|(?:(?<![\s~])~~(?!~)|</s>))",
    re.MULTILINE,
)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_SUPERSCRIPT = re.compile(r"(?<=<sup>)[^<]*+(?=</sup>)", re.IGNORECASE)
# Other things in angle brackets, such as <unk>, are part of the transcript.
_STYLING = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|ins|span|div|sub|sup|mark|details|summary)(?: [^<>]*=[^<>]*)?>",
    re.IGNORECASE,
)
_TABLE_RULE = re.compile(r"(?=.*-)[-: ]*+\|[-|: ]*+")
_INDENTED = re.compile(r"^(?: {4}| {0,3}\t)[ \t]*+(?![-*+] |\d+[.)] )", re.MULTILINE)
_OPENING_TAG = re.compile(r"^( {0,3})<(?!\w+://)", re.MULTILINE)
_RULE = re.compile(r"^ {0,3}--+ *$", re.MULTILINE)
_LINK_DEFINITION = re.compile(r"^([ >]*)(\[(?!\^)[^][\n]*\]:\s*+(\S*))", re.MULTILINE)
_ADDRESS = re.compile(r"[^\s/]*/|#|www\.|mailto:|tel:|[\w.-]+\.[a-z]{2,5}(?:[#?]|$)")
# CommonMark sees no emphasis in "**张三：**你好", where a mark ends it and no space follows.
_UNSPACED_BOLD = re.compile(r"(?<![*\\])\*\*(?=[^\s*])([^*\n]{0,200}[^\w\s*\\])\*\*(?=\w)")
_TEXTS = ("Text", "Code", "InlineHtml", "Html")
_INLINE = ("Emphasis", "Strong", "Link")
_UNSPOKEN = ("Image", "FootnoteDefinition")
_MARKERS = ("FootnoteReference", "TaskListMarker")


def recognize(source: Source) -> Fit:
    head = source.head
    bold_labels = sum(_BOLD_LABEL.match(line) is not None for line in head)
    # In subtitles and lyrics, a line may be "# la la la #".
    titled = len(head) > 2 and re.match(r"#{1,3} [^#]+$", head[0]) and not head[1].strip()
    has_table = source.suffix in (".md", ".markdown") and any(map(_TABLE_RULE.fullmatch, head))
    return Fit.LIKELY if bold_labels >= 2 or titled or has_table else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    text = source.text()
    for unspoken in (_FRONT_MATTER, _COMMENT):
        text = unspoken.sub(_line_feeds, text)
    if ("~~" in text or "</" in text) and _STRUCK.search(text):
        is_unspoken = source.is_unspoken("struck", Unspoken.LIKELY)
        text = _STRUCK.sub(_line_feeds if is_unspoken else r"\g<text>", text)
    formatted = FormattedText(source)
    _add_blocks(formatted, _as_prose(text))
    return formatted.speech()


def _line_feeds(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _as_prose(text: str) -> str:
    """People indent speech, start a line with a tag, and put a rule right under a paragraph.

    None of these is meant as code, raw HTML or a heading, except a rule under the first line.
    Nor does "[Ana]: Yes" define a link.
    """
    text = _LINK_DEFINITION.sub(_escaped_unless_address, _UNSPACED_BOLD.sub(r"\1", text))
    text = _OPENING_TAG.sub(r"\1\\<", _INDENTED.sub("   ", text))
    first, second, rest = [*text.split("\n", 2), "", ""][:3]
    return "\n".join([first, second, _RULE.sub("***", rest)])


def _escaped_unless_address(found: re.Match[str]) -> str:
    return found[0] if _ADDRESS.match(found[3]) else f"{found[1]}\\{found[2]}"


def _add_blocks(formatted: FormattedText, markdown: str) -> None:
    rows: list[Row] = []
    cells: list[str] = []
    counters: list[int | None] = []  # the next number of each open list, or None for bullets
    mark = ""
    for line, text, event, block, detail in _block_events(markdown):
        if event == "End" and block == "TableCell":
            cells.append(text)
        elif event == "End" and block == "Heading":
            formatted.heading(line, text)
        elif text.strip() or (mark and event == "End"):
            formatted.paragraph(line, mark + text)
            mark = ""
        if event == "Start" and block == "List":
            counters.append(detail)
        elif event == "End" and block == "List":
            counters.pop()
        elif event == "Start" and block == "Item" and counters[-1] is not None:
            # "25. That is all" is a list to Markdown, so `Prose` judges whether it was spoken.
            mark = f"{counters[-1]}. "
            counters[-1] += 1
        elif event == "End" and block in ("TableHead", "TableRow"):
            rows.append((line, cells))
            cells = []
        elif event == "End" and block == "Table":
            formatted.table(rows, has_header=any(rows[0][1]))
            rows = []


def _block_events(markdown: str) -> Iterator[tuple[int, str, str, str, Any]]:
    """Yields an event at the start and the end of each block, and at a rule.

    It has the line and the plain text of what came since the last event, "Start" or "End", the
    kind of block, and a detail such as a list's first number.
    """
    import pyromark

    data = markdown.encode(errors="replace")
    line, counted, unspoken = 1, 0, 0
    pieces: list[str] = []
    endings: list[str] = []  # the text that closes each open link or emphasis
    flags = pyromark.Options
    options = (
        flags.ENABLE_TABLES | flags.ENABLE_FOOTNOTES | flags.ENABLE_TASKLISTS | flags.ENABLE_GFM
    )
    for each, span in pyromark.events_with_range(data.decode(), options=options):
        event, value = _named(each)
        if event in _TEXTS or event.endswith("Break"):
            if not unspoken:
                pieces.append("\n" if value is None else value)
        elif event not in _MARKERS:
            block, detail = _named(value or event)
            if block in _UNSPOKEN:
                unspoken += 1 if event == "Start" else -1
            elif unspoken:
                continue
            elif block not in _INLINE:
                yield line, _plain("".join(pieces)), event, block, detail
                pieces.clear()
                if event == "Start":
                    line += data.count(b"\n", counted, span["start"])
                    counted = span["start"]
            elif event == "Start":
                opening, ending = _literal_marks(block, detail, data, span["start"], span["end"])
                pieces.append(opening)
                endings.append(ending)
            else:
                pieces.append(endings.pop())


def _literal_marks(kind: str, detail: Any, data: bytes, start: int, end: int) -> tuple[str, str]:
    """The text around what only looks like a link or emphasis. Real markup leaves none."""
    if kind == "Link":
        target = detail["dest_url"]
        # In "[laughs](softly)", no address follows the bracket.
        if detail["link_type"] == "Inline" and target and not _ADDRESS.match(target):
            return "[", f"]({target})"
        return "", ""
    # These asterisks multiply or stand for letters: "2*3*4", "d*mn this h*ll".
    before, after = data[start - 1 : start], data[end : end + 1]
    has_space = data.find(b" ", start, end) >= 0
    if after.isalnum() and (before.isdigit() or (before.isalpha() and has_space)):
        marks = "*" if kind == "Emphasis" else "**"
        return marks, marks
    return "", ""


def _named(value: Any) -> tuple[str, Any]:
    """pyromark gives an event or a block as its name, or as {name: details}."""
    return (value, None) if isinstance(value, str) else value.popitem()


def _plain(text: str) -> str:
    if "<" not in text:
        return text
    # In code, the parser leaves the escape that `_as_prose` put in.
    text = _SUPERSCRIPT.sub(lambda found: raised(found[0]), text.replace("\\<", "<"))
    return _STYLING.sub("", _BREAK.sub("\n", text))
