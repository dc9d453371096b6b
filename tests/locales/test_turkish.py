"""Dotted and dotless i, under each profile that ignores case."""

import pytest

from polywer import Scorer


@pytest.mark.parametrize("profile", ["standard", "basic"])
@pytest.mark.parametrize(
    ("written", "scored"),
    [("IŞIK", "ışık"), ("İzmir", "izmir"), ("I\u0307zmir", "izmir"), ("İzmir".lower(), "izmir")],
)
def test_each_i_keeps_its_kind_in_lower_case(profile, written, scored):
    assert Scorer("tr", profile).normalize(written) == scored
