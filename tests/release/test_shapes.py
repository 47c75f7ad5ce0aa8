"""The patterns can fail, so the tests that rest on them can too."""

import pytest

from tests.release.shapes import Each, misfits

PATTERN = {"status": ("unique", "none"), "steps": Each({"tier": int})}


def test_a_reply_may_gain_fields():
    assert not any(misfits({"status": "none", "steps": [{"tier": 1, "proof": None}], "more": 1}, PATTERN))


@pytest.mark.parametrize(
    "change",
    [{"status": "other"}, {"steps": []}, {"steps": None}, {"steps": [{}]}, {"steps": [{"tier": True}]}],
    ids=str,
)
def test_a_lost_field_a_new_type_or_a_new_value_does_not_fit(change):
    assert any(misfits({"status": "none", "steps": [{"tier": 1}], **change}, PATTERN))
