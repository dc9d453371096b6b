import subprocess
import sys
from typing import Annotated, Literal, NotRequired, TypedDict

import pytest

from polywer.plugin import SettingsError, check_data


def even(number):
    if number % 2:
        raise ValueError("must be even.")


class Form(TypedDict):
    say: str | list[str]
    order: NotRequired[Annotated[int, even]]
    case: NotRequired[Literal["upper", "lower"]]


FORMS = dict[str, Form | Literal[False]]


def test_sound_data_passes():
    check_data({"a": {"say": ["x"], "order": 2}, "b": False, "c": {"say": "x"}}, FORMS)
    check_data({"say": "x", "later": 1}, Form, extra_keys=True)


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (True, ": must be a table that has say or false, not True."),
        ({}, ": the key 'say' is missing."),
        ({"sey": ""}, ".sey: unknown key 'sey'. Did you mean 'say'?"),
        ({"say": 1}, ".say: must be text or a list, not 1."),
        ({"say": ["a", 1]}, ".say: must be text, not 1."),
        ({"say": "", "order": True}, ".order: must be a whole number, not True."),
        ({"say": "", "order": 1}, ".order: must be even."),
        ({"say": "", "case": "uper"}, ".case: unknown choice 'uper'. Did you mean 'upper'?"),
    ],
)
def test_a_fault_is_named_by_its_key(form, message):
    with pytest.raises(SettingsError) as caught:
        check_data({"a.m.": form}, FORMS, "forms")
    assert str(caught.value).startswith(f"forms.'a.m.'{message}")


def test_a_built_in_locale_does_not_import_the_checker():
    code = "import polywer, sys; polywer.Scorer('en'); sys.exit('msgspec' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
