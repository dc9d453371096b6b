from array import array

import pytest

from polywer.align.columns import all_plain_str, end_of_chunk, total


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


def test_a_chunk_ends_with_the_pair_that_fills_it():
    sides = ["ab", "", "cde", "f"], ["g", "", "h", ""]
    assert [end_of_chunk(*sides, 0, size) for size in (1, 3, 4, 7, 8, 99)] == [1, 1, 3, 3, 4, 4]
    assert end_of_chunk(*sides, 1, 1) == 3
