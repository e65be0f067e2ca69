"""What was cooked, and how it was liked, steers what is offered next."""

import pytest

from tests.rig.model import draft

STOCK = "/add 60 uova, 20 zucchine, 3 kg di spaghetti, 1 kg di parmigiano, 20 pomodori"


def title(seen):
    return seen.card.text.splitlines()[0]


def button(message, label):
    return next(one for row in message.wire()["reply_markup"]["inline_keyboard"] for one in row if label in one["text"])


async def dine(seat, rating=None):
    offered = await seat.say("/cook")
    name, done = title(offered), (await seat.tap(offered.card))[-1]
    if rating:
        await seat.tap(done, button(done, rating))
    return name, done


@pytest.fixture(autouse=True)
async def stocked(anna):
    await anna.say(STOCK)


async def test_last_nights_dinner_is_not_offered_again_but_comes_back_later(anna):
    first, _ = await dine(anna)
    await anna.answers(days=1)
    assert title(await anna.say("/cook")) != first
    await anna.answers(days=12)
    assert title(await anna.say("/cook")) != first
    await anna.answers(days=2)
    await anna.say(STOCK)
    assert title(await anna.say("/cook")) == first


async def test_a_flop_does_not_return_even_from_the_chef_unless_it_is_asked_for(model, anna):
    omelette = draft("Uova al tegamino", ("uova", 2, "piece"))
    model.usual["chef"] = omelette
    flop, _ = await dine(anna, "Mai più")
    await anna.answers(days=30)
    assert title(await anna.say("/cook")) != flop
    assert "Uova al tegamino" in model.asked[-2][1]
    assert title(await anna.say("/cook niente uova al tegamino")) != flop
    assert title(await anna.say("/cook uova al tegamino")) == flop


async def test_a_second_tap_is_quiet_and_a_change_of_mind_counts(anna):
    first, done = await dine(anna, "Mai più")
    assert not await anna.tap(done, button(done, "Mai più"))
    assert "si rifà" in (await anna.tap(done, button(done, "Ottimo"))).text
    await anna.answers(days=15)
    await anna.say(STOCK)
    assert title(await anna.say("/cook")) == first


async def test_a_dinner_that_was_undone_was_never_cooked(anna):
    first, done = await dine(anna)
    await anna.say("/undo")
    assert "annullata" in (await anna.tap(done, button(done, "Ottimo"))).text
    assert title(await anna.say("/cook")) == first


async def test_ubaldo_and_the_export_know_what_was_cooked(model, anna):
    await dine(anna, "Ottimo")
    await anna.say("Che tempaccio")
    assert "2026-03-10 Frittata loved" in model.asked[-1][1]
    assert [dinner["title"] for dinner in (await anna.export())["dinners"].values()] == ["Frittata"]


async def test_forgetting_reaches_the_household_that_was_left_for_a_groups(trattoria, anna):
    await dine(anna, "Ottimo")
    await trattoria.group(anna)
    await anna.tap((await anna.say("/home"))[-1], "Casa")
    await anna.tap((await anna.say("/forget"))[-1], "Sì")
    await anna.tap((await anna.say("/home"))[-1], "mia dispensa")
    assert [one["likings"] for one in (await anna.export())["dinners"].values()] == [{}]
