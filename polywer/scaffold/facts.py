"""What CLDR knows about a language."""

from typing import NamedTuple

import babel.localedata
import langcodes

from polywer.errors import SettingsError
from polywer.locales import tags as locale_tags


class Facts(NamedTuple):
    tag: str
    name: str
    own_name: str
    decimal: str
    grouping: str
    day_first: bool
    script: str | None


def facts_about(given: str) -> Facts:
    parsed = locale_tags.parse(given.replace("_", "-"))
    if not parsed:
        raise SettingsError(
            f"{given!r} is not a language's BCP 47 tag. Write one such as sw or en-NG. For a "
            "language that has no code, take one from qaa to qtz."
        )
    tag = langcodes.standardize_tag(given, macro=True)
    language, script, region = parsed
    named = langcodes.Language.get(tag).script
    codes = [f"{language}_{part}" for part in (region, named) if part] + [language]
    known = (
        code for code in [f"{language}_{script}_{region}", *codes] if babel.localedata.exists(code)
    )
    if not (code := next(known, None)):
        return Facts(tag, tag, tag, ".", ",", True, script)
    cldr = babel.Locale.parse(code)
    symbols, date = cldr.number_symbols["latn"], cldr.date_formats["short"].pattern
    # By the time that numbers are read, spaces and apostrophes are plain ones.
    grouping = " " if symbols["group"].isspace() else symbols["group"].replace("’", "'")
    name = cldr.english_name or tag
    day_first = date.find("d") < date.find("M")
    own_name = cldr.language_name or name
    return Facts(tag, name, own_name, symbols["decimal"], grouping, day_first, script)
