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


async def test_of_a_dish_that_was_on_no_card_only_what_was_there_is_taken(anna):
    await anna.say("/add 200 g di pecorino")
    question = (await anna.say("ieri ho fatto la carbonara")).card
    await anna.tap(question)
    stock = await anna.stock()
    assert ("guanciale" in question.text, stock["egg"] < 6, stock["pasta"] < 500) == (False, True, True)


async def test_it_is_not_taken_for_the_card_once_another_dish_was_shown(anna):
    await anna.say("domani risotto")
    await anna.say("/cook frittata")
    await anna.say("cosa mangiamo domani?")
    assert "togliere gli ingredienti di Frittata" in (await anna.say("l'ho fatta")).text
    assert (await anna.stock())["egg"] == 6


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


async def other_amounts(anna):
    card = (await anna.say("/cook")).card
    await anna.tap(card, "Opzioni")
    await anna.tap(card, "Altre quantità")
    return card


@pytest.mark.parametrize(
    ("words", "eggs", "peanuts"),
    [
        ("I added 50 g peanuts", 4, 150),
        ("ho aggiunto 1 uovo, 50 g di arachidi", 3, 150),
        ("3 eggs, 1 cup broth, 20 g peanuts", 3, 180),
        ("2 tbsp zorblax, 3 eggs", 3, 200),
    ],
)
async def test_other_amounts_only_ever_leave_the_pantry(anna, model, words, eggs, peanuts):
    await anna.say("/add 200 g di arachidi")
    before, card = await anna.stock(), await other_amounts(anna)
    await anna.say(words)
    assert (await anna.stock(), card.buttons) == (before | {"egg": eggs, "peanut": peanuts}, [])


async def test_an_unclear_amount_is_named_and_can_be_told_again(anna, model):
    before, _ = await anna.stock(), await other_amounts(anna)
    assert "«un po' di riso»" in (await anna.say("3 uova, un po' di riso")).text
    assert await anna.stock() == before
    assert "non l'ho tolto: 100 g di burro" in (await anna.say("3 uova, 100 g di burro")).text
    assert await anna.stock() == before | {"egg": 3}


async def test_done_after_other_talk_is_asked_about(anna, model):
    await anna.say("/cook")
    await anna.say("Raccontami qualcosa")
    assert "togliere gli ingredienti di Frittata" in (await anna.say("fatto")).text
    await anna.say("sì")
    assert (await anna.stock())["egg"] == 4


async def test_done_confirms_the_card_before_the_rest_of_the_message(anna, model):
    await anna.say("/cook")
    await anna.say("fatto, ho comprato 2 zucchine")
    stock = await anna.stock()
    assert (stock["egg"], stock["courgette"]) == (4, 6)


async def test_undo_restores_the_stock_the_dinners_and_the_plan(anna):
    await anna.say("/plan")
    card, before = (await anna.say("/cook")).card, await anna.export()
    eaten = (await anna.tap(card))[-1]
    assert (await anna.export())["plan"] != before["plan"]
    await anna.tap(eaten, "Ottimo")
    await anna.tap(eaten, "Annulla")
    after = await anna.export()
    assert [after[part] for part in ("pantry", "dinners", "plan")] == [before["pantry"], {}, before["plan"]]


async def test_a_card_is_replaced_once_and_again_when_the_change_is_undone(anna):
    first = (await anna.say("/cook")).card
    (second,) = (one for one in await anna.say("cosa cucino per 3?") if one.text.startswith("🍳") and one.buttons)
    assert (first.buttons, "per 3" in second.text) == ([], True)
    assert "per una persona" in (await anna.say("/undo")).card.text
    assert not second.buttons


async def test_an_undo_leaves_a_card_that_was_asked_for_beyond_tonights_limits(anna):
    card = (await anna.say("posso fare la frittata di zucchine per 2?")).card
    await anna.say("/add 1 kg di pane")
    await anna.say("/undo")
    assert card.button("success")


@pytest.mark.parametrize("sentence", ["l'abbiamo fatta", "fatta la frittata", "invece abbiamo mangiato la frittata"])
async def test_a_planned_dinner_that_had_no_card_is_taken_after_a_yes(anna, sentence):
    await anna.say("/plan oggi frittata")
    question = (await anna.say(sentence)).card
    assert (await anna.stock())["egg"] == 6
    await anna.tap(question)
    assert (await anna.stock())["egg"] < 6


async def test_the_pasta_that_went_in_is_the_kind_on_the_card(anna):
    await anna.say("/add 500 g di spaghetti, 500 g di penne, 700 g di passata")
    assert "spaghetti" in (await anna.say("/cook spaghetti al pomodoro")).card.text
    await anna.say("fatti ma 400 g di pasta")
    stock = await anna.stock()
    assert (stock["spaghetti"], stock["penne"]) == (100, 500)
