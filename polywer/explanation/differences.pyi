from collections.abc import Iterable

from polywer.explanation.forgiven import Forgiven, Span
from polywer.measuring.spans import Piece
from polywer.normalize.trace import Change

class EditedText:
    text: str
    def __init__(self, text: str, changes: Iterable[Change]) -> None: ...
    def span(self, start: int, end: int) -> Span: ...

def find_forgiven(
    pieces: list[Piece], reference: EditedText, hypothesis: EditedText
) -> list[Forgiven]: ...
