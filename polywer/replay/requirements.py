"""The pip requirements that rebuild the environment behind a saved result."""

import re
from collections.abc import Iterator, Sequence

from polywer.components.registry import OWN_PACKAGE
from polywer.errors import RecipeError
from polywer.recipes.recipe import Recipe

# pip would obey an option or a second line in what a recipe holds, so only these forms pass.
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")
_RELEASE = re.compile(r"[A-Za-z0-9.!+_-]+")
_URL = re.compile(r"[a-z][a-z+]*://[A-Za-z0-9._~:/#@&=+%,!()\[\]-]+")


def all_releases(recipe: Recipe) -> dict[str, str]:
    """The release of polywer, and of each other package that had a part in a score."""
    return {OWN_PACKAGE: recipe["environment"]["polywer"], **recipe.releases}


def requirement(recipe: Recipe, name: str, release: str) -> str | None:
    """How pip is asked for a package as the recipe had it. None if that is not known."""
    url = recipe["environment"].get("sources", {}).get(name)
    if not _NAME.fullmatch(name) or not _RELEASE.fullmatch(release):
        return None
    if url and not _URL.fullmatch(url):
        return None
    if url:
        # Older releases of pip refuse NAME @ URL for a repository on the same machine.
        return url if "+file:" in url else f"{name} @ {url}"
    # On PyPI, polywer's name is not this project's.
    return None if name.lower() == OWN_PACKAGE else f"{name}=={release}"


def requirements_text(recipes: Sequence[Recipe], name: str) -> str:
    """A requirements file for the recipes of one saved result. `name` is for messages."""
    lines: dict[str, list[str]] = {}
    for recipe in recipes:
        for package, release in all_releases(recipe).items():
            own = list(_lines(recipe, package, release))
            if lines.setdefault(package, own) != own:
                raise RecipeError(
                    f"{name} holds scores from several installations, which differ in "
                    f"{package!r:.60}. Give one recipe alone."
                )
    python = _comment(f"Made with Python {recipes[0]['environment'].get('python', '3')}.")
    return "\n".join([python, *(line for own in lines.values() for line in own)]) + "\n"


def _lines(recipe: Recipe, package: str, release: str) -> Iterator[str]:
    line = requirement(recipe, package, release)
    if line is None:
        yield _comment(
            f"{package} {release}: its source was not recorded. Install that version from its "
            "repository or its wheel, not by name from PyPI."
        )
        return
    if " @ file:" in line and "sha256=" not in line:
        yield _comment(f"No commit was recorded for this path. It must hold {package} {release}.")
    yield line


def _comment(text: str) -> str:
    """In ASCII and on one line, whatever a recipe put into it."""
    return f"# {text.encode('unicode_escape').decode()}"
