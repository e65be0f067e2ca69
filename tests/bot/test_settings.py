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


async def test_an_american_is_offered_their_measures_and_asked_for_their_clock(trattoria):
    jess = trattoria.person("Jess", "en")
    await jess.say("/add 2 lb chicken, 1 lb rice, 6 eggs")
    assert "Ounces and °F?" in (await jess.say("/cook")).card.text
    assert "US measures · Day/month · °F" in (await jess.say("use ounces and fahrenheit")).text
    assert "What time is it" in (await jess.say("we're American")).text
    assert "America/Chicago" in (await jess.say("Chicago")).text
