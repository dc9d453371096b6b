"""Word documents (ECMA-376), as they would read with every tracked change accepted.

A segment's `line` is its paragraph's number.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from polywer.plugin import Segment, Source, Unspoken
from polywer_plugins.readers.common import office
from polywer_plugins.readers.common.formatted import FormattedText, raised

# Deleted and moved-away text, ruby readings, properties, and what floats beside the text.
_UNSPOKEN = {"del", "moveFrom", "rt", "pPr", "rPr", "drawing", "pict", "AlternateContent"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_HEADING_STYLE = re.compile(r"heading \d|title|subtitle|toc .*", re.IGNORECASE)


def read(source: Source) -> Iterator[Segment]:
    formatted = FormattedText(source)
    with office.archive(source, "Word") as files:
        main = next(filter(_MAIN_PART.fullmatch, files.namelist()), "word/document.xml")
        document, headings = _parse(files, main), _heading_styles(files)
        if document.find(".//txbxContent") is not None:
            source.details["text_boxes"] = "left out"
        if (struck := _struck_runs(document)) and source.is_unspoken("struck", Unspoken.LIKELY):
            for run in struck:
                run.clear()
        carried = ""
        numbers = count(1)
        for block in _blocks(document, ("p", "tbl")):
            if block.tag == "tbl":
                rows = _blocks(block, ("tr",))
                formatted.table([(next(numbers), _cells(row)) for row in rows])
                continue
            number = next(numbers)
            if _value(_find(block, "pPr", "pStyle")) in headings:
                formatted.heading(number, _text(block))
            elif _find(block, "pPr", "rPr", "del") is not None:
                # The paragraph's own end was deleted, which joins it to the next.
                carried += _text(block).removesuffix("\n")
            else:
                formatted.paragraph(number, carried + _text(block), count_lines=False)
                carried = ""
        if carried:
            formatted.paragraph(number, carried, count_lines=False)
    return formatted.speech()


def _parse(files: ZipFile, part: str) -> Element:
    """The tree without its tags' namespace, which differs between Strict and Transitional files."""
    root = fromstring(files.read(part))
    local_name = cache(lambda tag: tag.rpartition("}")[2])
    for element in root.iter():
        element.tag = local_name(element.tag)
    return root


def _heading_styles(files: ZipFile) -> set[str | None]:
    """A style's id is in the user's language, but a built-in style's name is always English."""
    if "word/styles.xml" not in files.namelist():
        return {"Title", "Subtitle", *(f"Heading{level}" for level in range(1, 10))}
    return {
        _value(style, "styleId") or ""
        for style in _parse(files, "word/styles.xml").iterfind("style")
        if _HEADING_STYLE.fullmatch(_value(style.find("name")) or "")
    }


def _struck_runs(document: Element) -> list[Element]:
    tags = [tag for tag in ("strike", "dstrike") if any(map(_is_on, document.iter(tag)))]
    return [run for tag in tags for run in document.iter("r") if _is_on(_find(run, "rPr", tag))]


def _blocks(parent: Element, names: tuple[str, ...]) -> Iterator[Element]:
    """The outermost elements of these names, in reading order."""
    for child in parent:
        if child.tag in names:
            yield child
        elif not _is_unspoken(child):
            yield from _blocks(child, names)


def _cells(row: Element) -> list[str]:
    return [_text(cell) for cell in _blocks(row, ("tc",))]


def _is_unspoken(element: Element) -> bool:
    if element.tag == "sdt":
        # A form field that nobody has filled in: "Click or tap here to enter text."
        return _is_on(_find(element, "sdtPr", "showingPlcHdr"))
    if element.tag == "r" and (properties := element.find("rPr")) is not None:
        is_placeholder = _value(properties.find("rStyle")) == "PlaceholderText"
        return is_placeholder or _is_on(properties.find("vanish"))
    return element.tag in _UNSPOKEN


def _text(element: Element) -> str:
    if element.tag == "t":
        return element.text or ""
    if element.tag in _CHARACTERS:
        return _CHARACTERS[element.tag]
    if _is_unspoken(element):
        return ""
    text = "".join(map(_text, element))
    if element.tag == "r" and _value(_find(element, "rPr", "vertAlign")) == "superscript":
        return raised(text)
    return f"{text}\n" if element.tag == "p" else text


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _value(switch) not in ("0", "false", "off")


def _find(element: Element, *path: str) -> Element | None:
    """As `element.find("a/b")`, which is several times slower."""
    found: Element | None = element
    for tag in path:
        found = None if found is None else found.find(tag)
    return found


def _value(element: Element | None, attribute: str = "val") -> str | None:
    if element is None:
        return None
    return next((value for key, value in element.items() if key.endswith(f"}}{attribute}")), None)
