"""Dinners that are told in words. Today is Tuesday 10 March 2026."""

import pytest


@pytest.fixture
async def anna(anna):
    await anna.say("/add 6 uova, 4 zucchine, 1 kg di riso, 500 g di pasta")
    return anna


@pytest.mark.parametrize(
    "sentence", ["sabato ho fatto il risotto", "abbiamo fatto il risotto sabato", "I made risotto on Saturday"]
)
async def test_a_dish_told_late_is_shown_and_then_taken(anna, sentence):
    card = (await anna.say(sentence)).card
    assert (await anna.stock())["rice"] == 1000
    await anna.tap(card)
    assert (await anna.stock())["rice"] == 920
    assert not (await anna.export())["plan"].get("meals")
    assert "07/03" in (await anna.say("le ultime cene")).text


async def test_a_dinner_that_is_told_twice_is_taken_once(anna):
    await anna.tap((await anna.say("ieri ho fatto il risotto")).card)
    assert "già segnato" in (await anna.say("ieri ho fatto il risotto")).text


async def test_a_planned_dinner_is_taken_as_it_was_planned(anna, trattoria):
    await anna.say("giovedì siamo in 3")
    await anna.say("giovedì risotto")
    await trattoria.wait(days=3)
    await anna.tap((await anna.say("ieri ho fatto il risotto")).card)
    assert (await anna.stock())["rice"] == 760


async def test_what_went_into_a_dish_that_he_cannot_write_is_asked_for(anna):
    assert "Dimmi cosa" in (await anna.say("ho fatto le polpette")).text
    await anna.say("2 uova e una zucchina")
    assert (await anna.stock())["egg"] == 4


@pytest.mark.parametrize(
    ("sentence", "eggs"), [("ho comprato 6 uova, 1 kg di riso e 2 zucchine", 12), ("servono 2 uova, riso e pasta", 6)]
)
async def test_other_news_is_no_answer_to_that(anna, sentence, eggs):
    await anna.say("ho fatto le polpette")
    await anna.say(sentence)
    assert (await anna.stock())["egg"] == eggs


@pytest.mark.parametrize("sentence", ["ho fatto tardi", "ho fatto cadere le uova", "I made room for the eggs"])
async def test_not_all_that_is_made_is_a_dish(anna, model, sentence):
    await anna.say(sentence)
    assert model.roles == ["ubaldo"]


@pytest.mark.parametrize(("answer", "courgettes"), [("solo il resto", 2), ("togli tutto", 1)])
async def test_a_card_asks_before_taking_what_was_told_of_a_dish(anna, answer, courgettes):
    card = (await anna.say("facciamo il risotto")).card
    await anna.say("ho fatto un risotto con 2 zucchine")
    (question,) = await anna.tap(card)
    assert "2 zucchine" in question.text
    button = question.button(answer)
    await anna.tap(question, button)
    await anna.tap(question, button)
    stock = await anna.stock()
    assert (stock["rice"], stock["courgette"]) == (920, courgettes)


@pytest.mark.parametrize("told", [["ho fatto un risotto con 2 zucchine", "/undo"], ["ho fatto una torta con 2 uova"]])
async def test_with_nothing_in_common_one_tap_is_enough(anna, told):
    card = (await anna.say("facciamo il risotto")).card
    for sentence in told:
        await anna.say(sentence)
    await anna.tap(card)
    assert (await anna.stock())["rice"] == 920
