from array import array

import pytest

from polywer.align.columns import all_plain_str, total


@pytest.mark.parametrize(
    "column", [array("q"), array("q", [1, -2, 2**40]), array("i", [1, 2]), [0.5, 2]]
)
def test_total_is_the_sum(column):
    assert total(column) == sum(column)


def test_only_exact_strings_are_plain():
    class Text(str):
        pass

    assert all_plain_str([]) and all_plain_str(["a", ""])
    assert not all_plain_str(["a", None]) and not all_plain_str([Text("a")])
