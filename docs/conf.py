"""Builds the manual as a site: `sphinx-build --fail-on-warning docs build/site`."""

from pathlib import Path

import polywer
import polywer.plugin
from polywer.measuring import pair_view

project = "polywer"
release = polywer.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_show_copyright = False

# Links to headings are written as GitHub needs them, and are checked.
myst_heading_anchors = 4
# Curly quotes and dashes would change the texts that the pages compare.
smartquotes = False
highlight_language = "text"
# Some examples are a few lines from the middle of a file, which a lexer cannot parse alone.
suppress_warnings = ["misc.highlighting_failure"]

# Docstrings put code between single backticks.
default_role = "code"
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_mock_imports = ["torch", "torchmetrics"]
autodoc_typehints = "description"
autodoc_typehints_description_target = "documented"
# One entry may describe several attributes, as it may several arguments.
napoleon_custom_sections = [("Attributes", "params_style")]


def _document_from_stub(module_file: str, *names: str) -> None:
    """Compiled classes keep their docstrings and types in a stub, so autodoc is given those."""
    path = Path(module_file)
    stub = path.with_name(f"{path.name.partition('.')[0]}.pyi")
    # A stub may name a class before it defines it.
    source = f"from __future__ import annotations\n{stub.read_text('utf-8')}"
    classes: dict[str, object] = {"__name__": polywer.plugin.__name__}
    exec(source, classes)
    for name in names:
        setattr(polywer.plugin, name, classes[name])


_document_from_stub(pair_view.__file__, "PairView", "Side")
