from regex import Pattern

from polywer.normalize.rules import Replacement

def compile_pattern(pattern: str) -> Pattern[str]: ...

class Stage:
    step: str
    word_local: bool
    def edits(self, text: str) -> list[tuple[int, int, Replacement]]: ...

class TextStage(Stage): ...
