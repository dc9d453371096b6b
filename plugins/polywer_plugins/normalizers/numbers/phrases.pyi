from polywer.plugin import Wording

from .tables import Values
from .templates import Node
from .verbalizer import Verbalizer

class Phrase:
    def default(self, values: Values) -> str | None: ...
    def every(self, values: Values) -> Wording | None: ...

def bind(node: Node, verbalizer: Verbalizer) -> Phrase: ...
