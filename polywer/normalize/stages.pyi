from polywer.normalize.rules import Replacement

class Stage:
    step: str
    word_local: bool
    def edits(self, text: str) -> list[tuple[int, int, Replacement]]: ...

class TextStage(Stage): ...
