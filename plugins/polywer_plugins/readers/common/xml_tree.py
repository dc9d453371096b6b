"""XML as a tree with line numbers. Entities are never declared, expanded or fetched."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NoReturn
from xml.parsers import expat

from polywer.plugin import Source

_DEEPEST = 100


@dataclass(slots=True)
class Element:
    """The names of an element and its attributes are without their namespace's prefix."""

    name: str
    attributes: dict[str, str]
    line: int
    children: list["Element | str"]

    def all(self, name: str) -> Iterator["Element"]:
        """The outermost elements of that name within this one."""
        for child in self.children:
            if isinstance(child, Element):
                yield from (child,) if child.name == name else child.all(name)

    def text(self) -> str:
        return "".join([part if isinstance(part, str) else part.text() for part in self.children])


def parse(source: Source, *roots: str) -> Element:
    """The file's root, which must have one of these names."""
    whole = source.text()
    text = whole.lstrip()
    blank_lines = whole.count("\n", 0, len(whole) - len(text))
    parser = expat.ParserCreate()
    top = Element("", {}, 0, [])
    path = [top]

    def start(name: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + blank_lines
        if len(path) > _DEEPEST:
            raise source.error(f"the XML is nested more than {_DEEPEST} deep.", line)
        if ":" in "".join(attributes):
            attributes = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        element = Element(name.rpartition(":")[2], attributes, line, [])
        path[-1].children.append(element)
        path.append(element)

    def refuse_entity(name: str, *_: object) -> NoReturn:
        raise source.error(
            f"the XML has an entity of its own, {name!r:.40}, which polywer does not expand. "
            "Write out its text.",
            parser.CurrentLineNumber + blank_lines,
        )

    parser.buffer_text = True
    # Defaults from a document type could repeat one long value in every element.
    parser.specified_attributes = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: path.pop()
    parser.CharacterDataHandler = lambda data: path[-1].children.append(data)
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = f"the XML is broken at column {error.offset + 1}: {expat.ErrorString(error.code)}"
        raise source.error(f"{cause}. Mend it.", error.lineno + blank_lines) from None
    root = top.children[0]
    if not isinstance(root, Element) or root.name not in roots:
        raise source.error(f"the XML's root should be <{roots[0]}>. Check the file's format.")
    return root
