"""Sentences that look like news of the pantry, and are not or may not be. Today is Tuesday 10 March 2026."""

import pytest


@pytest.mark.parametrize(
    "sentence",
    [
        "mi hanno dato una patata bollente",
        "I brought home the bacon",
        "bought 6 eggs at Christmas",
        "il latte è in offerta fino a giovedì",
        "I opened the milk at work",
        "ho congelato il pollo da mia madre",
        "il pollo è per domani",
        "the chicken is for Friday",
        "the rice is finished, come and eat",
        "needs more garlic",
        "got jam on the sofa",
        "serve più pepe",
        "mi mancano le lasagne",
        "I need a beer",
        "mi serve un caffè",
        "Olive is out tonight",
        "I need the chicken defrosted",
        "serve il riso per stasera o no",
        "pizza was great on Sunday",
        "sushi is half price on Thursday",
        "pizza party at school on Friday",
        "leftovers went off on Monday",
        "venerdì pizza forse",
        "la pizza di domenica era buona",
        "domani fuori fa freddo",
        "giovedì fuori piove",
        "I need coffee to function",
        "grab the butter from the fridge",
        "bought 2 kg of rice in June",
        "ho comprato 2 kg di riso a giugno",
        "ho comprato 2 kg di riso da donare",
    ],
)
async def test_talk_changes_nothing(anna, stocked, sentence):
    before = await anna.kitchen()
    await anna.say(sentence)
    assert await anna.kitchen() == before


async def test_praise_is_no_question_about_a_date(anna, stocked):
    reply = (await anna.say("che buona la pizza")).text
    assert "Parli di pizze?" in reply
    assert "non mi risulta" not in reply


@pytest.mark.parametrize(
    ("sentence", "food", "amount"),
    [
        ("bought 6 eggs for Tom", "egg", 12),
        ("ho comprato 1 l di olio per la macchina", "oil", 1000),
        ("mia madre ha finito il latte", "milk", None),
        ("ho mangiato 200 g di pollo avanzato", "chicken", 300),
        ("/use 200 g leftover chicken", "chicken", 300),
    ],
)
async def test_what_may_be_of_another_kitchen_waits_for_a_yes(anna, stocked, sentence, food, amount):
    before = await anna.kitchen()
    card = (await anna.say(sentence)).card
    assert await anna.kitchen() == before
    await anna.tap(card)
    assert (await anna.stock()).get(food) == amount


@pytest.mark.parametrize("purpose", ["the cake", "the weekend", "Anna", "the kids"])
async def test_shopping_for_the_house_is_booked_at_once(anna, stocked, purpose):
    await anna.say(f"bought 6 eggs for {purpose}")
    assert (await anna.stock())["egg"] == 12


@pytest.mark.parametrize("sentence", ["gave the broccoli to my neighbour", "ho dato i broccoli alla vicina"])
async def test_a_gift_with_no_amount_is_asked_about(anna, stocked, sentence):
    await anna.say(sentence)
    await anna.say("200 g")
    assert (await anna.stock())["broccoli"] == 300
