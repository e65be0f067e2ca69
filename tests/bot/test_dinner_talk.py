"""Dinner as a household talks of it: wishes, changes of mind, verdicts, and what is told late."""

import pytest

from tests.rig.model import draft

STOCK = "/add 12 uova, 1 kg di pasta, 4 zucchine, 200 g di parmigiano, 2 barattoli di ceci, 4 pomodori"


def title(card):
    return card.text.partition("\n")[0].removeprefix("🍳 ")


async def test_a_card_has_four_buttons_and_the_rest_unfold_in_place(anna):
    await anna.say(STOCK)
    card = (await anna.say("/cook")).card
    assert card.labels == ["Fatta!", "Qualcos'altro", "⋯ Opzioni", "No"]
    assert await anna.tap(card, "Opzioni") == [card]
    assert card.button("Altre quantità")
    assert card.button("Salva")
    assert "Ho tolto" in (await anna.tap(card)).text


@pytest.mark.parametrize(
    "words",
    [
        "che famo stasera pe cena?",
        "nn so cosa cucinare",
        "che se magna?",
        "che faccio per il cenone?",
        "qualcosa di leggero",
        "I don't know what to cook",
        "any ideas for dinner tonight?",
        "something quick please",
    ],
)
async def test_dinner_is_asked_for_in_many_ways(anna, words):
    await anna.say(STOCK)
    assert (await anna.say(words)).card.text.startswith("🍳")


@pytest.mark.parametrize(
    "words",
    [
        "facciamo due chiacchiere",
        "faccio un caffè",
        "ci vuole il sale?",
        "qualcosa di strano è successo",
        "let's do the washing",
    ],
)
async def test_a_wish_with_a_word_that_no_dish_has_goes_to_the_model(anna, model, words):
    await anna.say(STOCK + ", caffè")
    await anna.say(words)
    assert model.roles == ["ubaldo"]


@pytest.mark.parametrize("words", ["cosa cucino per 3?", "what can I cook for three?"])
async def test_the_number_of_diners_may_be_in_the_question(anna, words):
    await anna.say(STOCK)
    assert (await anna.say(words)).card.text.splitlines()[1].endswith(" 3")


async def test_a_number_of_diners_leads_on_to_a_dinner(anna):
    await anna.say(STOCK)
    assert "serves 2" in (await anna.tap((await anna.say("dinner for 2"))[-1], "🍳")).card.text


async def test_a_change_of_mind_leaves_one_card_open(anna):
    await anna.say(STOCK)
    first = (await anna.say("/cook ceci")).card
    assert "Frittata" in (await anna.say("no dai, facciamo la frittata")).card.text
    assert not first.buttons
    assert "Fatta!" in (await anna.say("va bene questa")).text
    await anna.say("l'ho fatta")
    assert (await anna.stock())["egg"] < 12


async def test_a_dish_that_cannot_be_made_is_answered_with_what_it_lacks(anna):
    await anna.say(STOCK)
    assert "Da comprare" in (await anna.say("facciamo la carbonara")).text


async def test_a_food_that_was_asked_for_and_is_not_on_the_card_is_owned_up_to(anna):
    await anna.say(STOCK)
    assert "quello che chiedi" in (await anna.say("qualcosa con il salmone")).card.text
    assert "quello che chiedi" not in (await anna.say("qualcosa con le zucchine")).card.text


async def test_too_slow_brings_a_quicker_dinner(anna):
    await anna.say(STOCK)
    cards = (await anna.say("/cook pasta")).card.text, (await anna.say("troppo lungo")).card.text
    slow, quick = (int(text.splitlines()[1].split()[0]) for text in cards)
    assert quick < slow


async def test_a_takeaway_closes_the_card_and_takes_nothing(anna):
    await anna.say(STOCK)
    before, card = await anna.stock(), (await anna.say("/cook")).card
    await anna.say("stasera ordiniamo la pizza")
    assert not card.buttons
    assert await anna.stock() == before


async def test_what_is_said_of_tonight_leaves_last_nights_card_to_be_confirmed(trattoria, anna, model):
    await anna.say("/add 6 uova")
    card = (await anna.say("/cook")).card
    await trattoria.wait(hours=14)
    await anna.say("stasera siamo in 3")
    assert card.buttons
    assert "Meglio tardi" in (await anna.say("ieri sera alla fine l'abbiamo fatta")).text
    assert await anna.stock() == {"egg": 4}
    assert "ieri: Frittata" in (await anna.say("cosa abbiamo mangiato ieri?")).text


async def test_a_card_left_open_is_asked_about_once_and_tonights_follows_the_answer(trattoria, anna, model):
    await anna.say("/add 3 uova, 500 g di pasta")
    await anna.say("/cook")
    await trattoria.wait(hours=25)
    question, tonight = await anna.say("/cook")
    assert "l'ultima volta ho proposto Frittata" in question.text
    assert "Past" in (await anna.tap(question)).card.text
    assert not tonight.buttons
    assert (await anna.stock())["egg"] == 1
    assert len(await anna.say("/cook")) == 1


async def test_an_evening_that_had_its_dinner_is_not_asked_about_or_cooked_for_again(trattoria, anna):
    await anna.say(STOCK)
    await anna.say("/cook")
    await anna.tap((await anna.say("/cook")).card)
    assert not (await anna.say("stasera siamo in 3")).card
    await trattoria.wait(days=1)
    assert len(await anna.say("/cook")) == 1


async def test_a_dish_named_as_cooked_is_confirmed_first(anna, model):
    await anna.say("/add 6 uova")
    await anna.say("/cook")
    question = (await anna.say("alla fine ho fatto la frittata")).card
    assert await anna.stock() == {"egg": 6}
    await anna.tap(question)
    assert await anna.stock() == {"egg": 4}


async def test_other_amounts_are_held_against_the_diners(anna, model):
    await anna.say("/add 6 uova, 200 g di pane")
    await anna.say("/ospite Sofia, celiaca")
    model.will("chef", draft("Frittata", ("uova", 4, "piece"), servings=2))
    await anna.say("/cook")
    seen = await anna.say("l'ho fatta ma con 50 g di pane")
    assert "Prima di servire:\n• pane: non va bene" in seen.text
    assert await anna.stock() == {"egg": 2, "bread": 150}


@pytest.mark.parametrize(
    ("words", "liking"),
    [("era buonissima, i bimbi hanno fatto il bis", "loved"), ("it was meh", "fine"), ("faceva schifo", "flop")],
)
async def test_a_verdict_may_be_said_in_words(anna, words, liking):
    await anna.say(STOCK)
    card = (await anna.say("/cook")).card
    await anna.tap(card)
    assert title(card) in (await anna.say(words)).text
    (dinner,) = (await anna.export())["dinners"].values()
    assert list(dinner["likings"].values()) == [liking]


async def test_a_loose_answer_to_a_card_is_still_an_answer_to_it(anna):
    await anna.say(STOCK)
    await anna.say("/cook")
    await anna.say("/cook")
    assert "Fatta!" in (await anna.say("benissimo, faccio questa")).text
    assert "Ho tolto" in (await anna.say("fatta ed era buonissima")).text


async def test_yesterday_never_confirms_tonights_card(trattoria, anna):
    await anna.say(STOCK)
    before, first = await anna.stock(), (await anna.say("/cook")).card
    second = (await anna.say("l'abbiamo già mangiata ieri")).card
    assert (first.buttons, await anna.stock()) == ([], before)
    await trattoria.wait(days=1)
    third = (await anna.say("/cook")).card
    assert "Quale?" in (await anna.say("sì")).text
    await anna.say("l'ho fatta ieri")
    assert ("Cucinata" in second.text, "Cucinata" in third.text) == (True, False)


async def test_what_follows_the_question_is_known_before_the_chef_is_asked(anna, model):
    await anna.say("/add 6 uova")
    model.usual["chef"] = draft("Frittata", ("uova", 4, "piece"), servings=2)
    assert "per 2" in (await anna.say("cosa cucino? siamo in due")).card.text
    assert model.roles == ["chef", "nutritionist"]


async def test_the_open_cards_dish_told_with_its_amounts_is_taken_once(anna, model):
    await anna.say("/add 6 uova")
    card = (await anna.say("/cook")).card
    await anna.say("ho fatto la frittata con 3 uova")
    assert (card.buttons, await anna.stock()) == ([], {"egg": 3})


async def test_a_food_that_is_not_there_does_not_bring_its_dish_made_of_another(anna):
    await anna.say("/add 1 kg di carote, 500 g di pasta, 6 uova, 100 g di parmigiano")
    card = (await anna.say("qualcosa con le zucchine")).card
    assert "servono 140 g di zucchine" in card.text
    assert "Carote in padella" not in card.text


async def test_pasta_is_not_served_plain_while_there_are_eggs(anna):
    await anna.say("/add 500 g di spaghetti, 4 uova")
    assert "uov" in (await anna.say("/cook")).card.text


@pytest.mark.parametrize("words", ["ieri abbiamo mangiato la pizza fuori", "didn't cook last night"])
async def test_a_night_that_was_not_cooked_closes_its_card(trattoria, anna, words):
    await anna.say(STOCK)
    before, card = await anna.stock(), (await anna.say("/cook")).card
    await trattoria.wait(hours=15)
    await anna.say(words)
    assert (card.buttons, await anna.stock()) == ([], before)


async def test_last_nights_dinner_may_be_told_later_the_next_evening(trattoria, anna, model):
    await anna.say("/add 6 uova")
    await anna.say("/cook")
    await trattoria.wait(hours=27)
    await anna.say("I made it yesterday")
    assert await anna.stock() == {"egg": 4}
