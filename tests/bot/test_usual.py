"""What goes without a recipe. It is Tuesday 10 March, 18:00."""

import json

import pytest

from tests.rig.model import call


@pytest.fixture
def ann(trattoria):
    return trattoria.person("Ann", "en")


@pytest.fixture
async def reckoning(trattoria, ann):
    """The milk has run out, and half of the coffee is left."""
    await ann.say("/note off")
    await ann.say("/add 3 l milk, 200 g coffee, 1 kg flour")
    await ann.say("we drink a litre of milk a day")
    await ann.say("/usual 25 g of coffee a day")
    await trattoria.wait(days=4)
    return (await ann.say("/check"))[-1]


@pytest.mark.parametrize(
    ("language", "sentence", "food", "amount", "days"),
    [
        ("en", "we go through about 2 kg of apples a week", "apple", 2000, 7),
        ("en", "every morning I eat 2 bananas", "banana", 2, 1),
        ("en", "we use 250 g of coffee every two weeks", "coffee", 250, 14),
        ("it", "beviamo mezzo litro di latte al giorno", "milk", 500, 1),
        ("it", "ogni tre giorni mangiamo 500 g di pane", "bread", 500, 3),
        ("it", "consumiamo 6 uova a settimana", "egg", 6, 7),
    ],
)
async def test_a_habit_is_noted_and_takes_nothing(trattoria, language, sentence, food, amount, days):
    cook = trattoria.person(language=language)
    await cook.say("/add 3 kg apples, 6 bananas, 500 g coffee, 1 l milk, 1 kg bread, 12 eggs")
    before = await cook.stock()
    await cook.say(sentence)
    pace = (await cook.export())["usual"][food]
    assert (int(pace["quantity"]["amount"]), pace["days"], await cook.stock()) == (amount, days, before)


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("we drink 3 cups of coffee a day", "by weight"),
        ("we drink milk every day", "how much"),
        ("/usual lots", "how much"),
    ],
)
async def test_a_habit_with_no_usable_amount_is_asked_about(ann, sentence, answer):
    assert answer in (await ann.say(sentence)).text
    assert not (await ann.export()).get("usual")


async def test_one_tap_corrects_the_stock_and_fills_the_list_and_undo_takes_it_back(ann, reckoning):
    before = await ann.stock()
    assert before == {"milk": 3000, "coffee": 200, "flour": 1000}
    await ann.tap(reckoning)
    assert (await ann.stock(), await ann.stock("shopping")) == ({"coffee": 100, "flour": 1000}, {"milk": 3000})
    await ann.say("/undo")
    assert (await ann.stock(), await ann.stock("shopping")) == (before, {})


async def test_a_guess_is_put_right_before_it_is_accepted(ann, reckoning):
    await ann.tap(reckoning, "+ coffee")
    await ann.tap(reckoning, "+ milk")
    await ann.tap(reckoning)
    assert await ann.stock() == {"milk": 900, "coffee": 150, "flour": 1000}


async def test_a_food_that_was_bought_or_counted_since_is_left_alone(ann, reckoning):
    await ann.say("I bought 1 l of milk")
    await ann.say("180 g of coffee left")
    assert "left alone" in (await ann.tap(reckoning)).text
    assert (await ann.stock(), await ann.stock("shopping")) == ({"milk": 4000, "coffee": 180, "flour": 1000}, {})


async def test_an_old_reckoning_changes_nothing(trattoria, ann, reckoning):
    await trattoria.wait(days=3)
    assert "old one" in (await ann.tap(reckoning)).text
    assert (await ann.stock())["milk"] == 3000


async def test_a_count_that_agrees_with_the_books_is_believed(ann, reckoning):
    await ann.say("200 g of coffee left")
    assert "200 g of coffee" in (await ann.say("/check")).text


async def test_a_pace_is_learned_from_shopping_and_raised_once_before_a_shop(trattoria, ann):
    await ann.say("/note off")
    for _ in range(3):
        await ann.say("/add 350 g biscuits, 500 g rice")
        await ann.say("/use 500 g rice")
        await trattoria.wait(days=7)
    assert (await ann.say("/usual")).text.splitlines()[1:] == ["• about 350 g of biscuits a week"]
    assert "biscuits: run out" in (await ann.say("/list")).text
    assert (await ann.say("/list")).text.count("biscuits") == 0
    await ann.say("stop guessing the biscuits")
    assert "Still there?" in (await ann.say("/check")).text
    assert (await ann.stock())["biscuit"] == 1050


async def test_the_weekly_check_brings_the_reckoning_and_no_note_names_milk_that_was_drunk(ann):
    await ann.say("/add 2 l milk")
    await ann.say("we drink a litre of milk a day")
    said = [(await ann.answers(hours=24 if day else 23)).text for day in range(8)]
    assert [(day, "milk: run out" in text) for day, text in enumerate(said, 1) if text] == [(7, True)]


async def test_what_is_frozen_is_not_guessed_at(trattoria, ann):
    await ann.say("/add 500 g bread, 1 kg bread in the freezer")
    await ann.say("we eat 250 g of bread a day")
    await trattoria.wait(days=3)
    await ann.tap((await ann.say("/check"))[-1])
    assert await ann.stock() == {"bread": 1000}


async def test_the_model_can_note_a_habit(ann, model):
    model.will("ubaldo", call("usual", action="set_usual", items=["1 l milk"], days=2))
    assert "1 l of milk every 2 days" in (await ann.say("a carton lasts this lot a couple of days, tops")).text


async def test_habits_come_back_from_an_export(trattoria, ann, reckoning):
    export, other = await ann.export(), trattoria.person("Bea", "en")
    sent = other.upload(json.dumps(export).encode(), file_name="ubaldo.json")
    await other.tap((await other.say(document=sent)).card)
    assert (await other.export())["usual"] == export["usual"] != {}
