from collections.abc import Callable

from regex import Pattern

from polywer_plugins.normalizers.numbers.keys import Keys
from polywer_plugins.normalizers.numbers.notation import Notation
from polywer_plugins.normalizers.numbers.tables import Reader

CLASSES: dict[str, int]

class Node: ...
class Limit(Node): ...

class Literal(Node):
    def __init__(self, literal: str, following: Node) -> None: ...

class Key(Node):
    def __init__(self, keys: Keys, following: Node) -> None: ...

class Range(Node):
    def __init__(self, low: str, high: str, following: Node) -> None: ...

class Primitive(Node):
    def __init__(self, name: str, notation: Notation, following: Node) -> None: ...

class Character(Node):
    def __init__(self, classes: int, listed: str, unless: str, following: Node) -> None: ...

class Expression(Node):
    def __init__(self, compiled: Callable[[], Pattern[str]], following: Node) -> None: ...

class Alternatives(Node):
    def __init__(self, options: list[Node]) -> None: ...

class Group(Node):
    def __init__(self, inner: Node, last: GroupEnd) -> None: ...

class GroupEnd(Node):
    def __init__(self, index: int, reader: Reader, checked: bool, following: Node) -> None: ...

class Context(Node):
    def __init__(self, inner: Node, wanted: bool, reach: int, following: Node) -> None: ...

def classes_of_character(character: str) -> int: ...
