"""Everything that decides how a pair of raw texts becomes the two texts that are counted."""

from dataclasses import dataclass

from polywer.align import Costs
from polywer.normalize.chain import Chain
from polywer.normalize.rules import WordNetworks


@dataclass(frozen=True, slots=True)
class Normalization:
    """A profile's built steps.

    has_steps: the profile has steps, so a reference's alternations are markup and not text.
    networks: the step that asked for alignment as sclite does it, and its request.
    function_steps: the steps that are a plain function from text to text.
    """

    chain: Chain
    costs: Costs
    has_steps: bool
    networks: tuple[str, WordNetworks] | None = None
    function_steps: frozenset[str] = frozenset()

    @property
    def stops_at_breaks(self) -> bool:
        """False for a profile that copies another scorer, which is given each text whole."""
        steps = {step for step, _ in self.chain.rules}
        return self.networks is None and steps != self.function_steps
