"""The house rules, the clock and the language can be taken back like anything else."""

import pytest


@pytest.mark.parametrize(
    "change", ["/settings 45 minuti", "aggiungi il miele agli ingredienti base", "/settings Tokyo", "/settings english"]
)
async def test_undo_takes_a_setting_back(anna, change):
    before = (await anna.say("/settings")).text
    await anna.say(change)
    assert (await anna.say("/settings")).text != before
    await anna.say("/undo")
    assert (await anna.say("/settings")).text == before
