"""Sentences that look like news of the pantry, and are not or may not be. Today is Tuesday 10 March 2026."""

import pytest


@pytest.fixture
async def anna(trattoria, anna):
    await anna.say("/add 1 l di latte, 500 g di pollo, 6 uova, 1 kg di riso, 500 g di broccoli, 300 g di olive")
    await trattoria.wait(hours=1)
    return anna


async def kitchen_of(person):
    """Without the names, which follow the language that he was last spoken to in."""
    export = await person.export()
    return [row | {"name": ""} for row in export["pantry"] + export["shopping"]], export["plan"]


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
async def test_talk_changes_nothing(anna, sentence):
    before = await kitchen_of(anna)
    await anna.say(sentence)
    assert await kitchen_of(anna) == before


@pytest.mark.parametrize(
    "sentence",
    [
        "venerdì pizza con i colleghi",
        "venerdì cena da Gino",
        "Friday dinner at Sam's",
        "Friday pizza at 8",
        "Friday takeaway curry",
        "venerdì pizza margherita",
    ],
)
async def test_an_evening_out_may_say_where_and_with_whom(anna, sentence):
    await anna.say(sentence)
    assert [(meal["day"], meal.get("recipe")) for meal in (await anna.export())["plan"]["meals"]] == [
        ("2026-03-13", None)
    ]


async def test_praise_is_no_question_about_a_date(anna):
    assert "non mi risulta" not in (await anna.say("che buona la pizza")).text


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
async def test_what_may_be_of_another_kitchen_waits_for_a_yes(anna, sentence, food, amount):
    before = await kitchen_of(anna)
    card = (await anna.say(sentence)).card
    assert await kitchen_of(anna) == before
    await anna.tap(card)
    assert (await anna.stock()).get(food) == amount


@pytest.mark.parametrize("purpose", ["the cake", "the weekend", "Anna", "the kids"])
async def test_shopping_for_the_house_is_booked_at_once(anna, purpose):
    await anna.say(f"bought 6 eggs for {purpose}")
    assert (await anna.stock())["egg"] == 12


@pytest.mark.parametrize("sentence", ["gave the broccoli to my neighbour", "ho dato i broccoli alla vicina"])
async def test_a_gift_with_no_amount_is_asked_about(anna, sentence):
    await anna.say(sentence)
    await anna.say("200 g")
    assert (await anna.stock())["broccoli"] == 300


@pytest.mark.parametrize(
    "sentence", ["everything in the fridge has gone off", "è andato a male tutto quello che c'è in frigo"]
)
async def test_a_spoilt_fridge_is_binned_as_it_was_shown(anna, sentence):
    card = (await anna.say(sentence)).card
    await anna.say("/add 250 g di burro")
    assert "chicken" in await anna.stock()
    await anna.tap(card)
    stock = await anna.stock()
    assert {"rice", "butter"} <= set(stock)
    assert not {"chicken", "milk", "egg"} & set(stock)


async def test_a_spoilt_fridge_stays_after_a_no(anna):
    before = await kitchen_of(anna)
    card = (await anna.say("everything in the fridge has gone off")).card
    yes = card.button("success")
    await anna.tap(card, "danger")
    await anna.tap(card, yes)
    assert await kitchen_of(anna) == before


async def test_one_of_a_dish_is_a_portion(anna):
    await anna.say("/leftovers 3 portions of chilli")
    await anna.say("ate one of the chillis")
    assert [amount for food, amount in (await anna.stock()).items() if "chilli" in food] == [2]


async def test_an_opening_can_be_put_back_to_an_earlier_day(anna):
    await anna.say("ho aperto il latte")
    await anna.say("ho aperto il latte ieri")
    (milk,) = (lot for lot in (await anna.export())["pantry"] if lot["food"] == "milk")
    assert (milk["opened"], milk["expires"]) == ("2026-03-09", "2026-03-13")


@pytest.mark.parametrize("sentence", ["plan 5 dinners, nothing fancy", "pianifica 5 cene, niente di speciale"])
async def test_everyday_dinners_are_what_a_plan_has(anna, sentence):
    await anna.say(sentence)
    assert len((await anna.export())["plan"]["meals"]) == 5
