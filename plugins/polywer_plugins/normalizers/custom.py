"""The step that runs a user's own normalizer."""

from polywer.plugin import Normalizer, Option

CUSTOM = Normalizer(
    name="custom",
    summary="your own function from text to text; see --normalizer",
    options={"function": Option(None, "MODULE:NAME, or in Python a callable", code=True)},
    build=lambda settings: settings["function"] or [],
)
