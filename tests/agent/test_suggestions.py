"""What takes something away is only suggested by the model."""

import pytest

from tests.rig.model import call

LOOSE = "mah, una storia lunga quella del mercato"


async def suggested(anna, model, command, words=""):
    model.will("ubaldo", call("suggest", command=command, words=words))
    return (await anna.say(LOOSE)).card


async def test_an_undo_waits_for_a_tap_and_runs_once(anna, model):
    await anna.say("/add 2 mele")
    await anna.say("/add 6 uova")
    card = await suggested(anna, model, "undo")
    yes = card.button("Sì")
    assert await anna.stock() == {"egg": 6, "apple": 2}
    await anna.tap(card, yes)
    await anna.tap(card, yes)
    assert await anna.stock() == {"apple": 2}


@pytest.mark.parametrize(("minutes", "answer", "left"), [(0, "Sì", 0), (0, "No", 1), (11, "Sì", 1)])
async def test_only_a_prompt_yes_takes_a_line_off_the_list(trattoria, anna, model, minutes, answer, left):
    await anna.say("/buy latte")
    card = await suggested(anna, model, "drop", "latte")
    await trattoria.wait(minutes=minutes)
    await anna.tap(card, answer)
    assert len((await anna.export())["shopping"]) == left


async def test_shopping_is_ticked_and_put_away(anna, model):
    await anna.say("/buy 6 uova")
    await anna.tap(await suggested(anna, model, "tick", "uova"))
    await anna.tap(await suggested(anna, model, "putaway"))
    assert await anna.stock() == {"egg": 6}


@pytest.mark.parametrize(
    ("command", "words"), [("minimum", "6 uova"), ("leftovers", "2 porzioni di ragù"), ("new", "")]
)
async def test_a_tap_gives_what_the_command_gives(trattoria, anna, model, command, words):
    typed = await trattoria.person().say(f"/{command} {words}")
    assert typed.text in (await anna.tap(await suggested(anna, model, command, words))).text


async def test_a_suggestion_with_nothing_named_goes_back_to_the_model(anna, model):
    assert not await suggested(anna, model, "drop")
    assert "words_are_needed" in model.asked[-1][1]
