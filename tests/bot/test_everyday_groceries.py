"""Groceries and reminders as they come up in passing: the direction, the food and the amount that were meant."""

import pytest

from bot.rendering.words import Words
from kitchen.region import Dialect, Region
from tests.rig.people import Trattoria


@pytest.fixture
async def jess(fake_store):
    return (await Trattoria(fake_store).start(ubaldo_timezone="America/Chicago")).person("Jess", "en")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("half gallon of 2% milk, 4 sticks of butter", ["½ gallon of 2% milk", "4 sticks of butter"]),
        ("10 flour tortillas, Jif, 2 eggs", ["10 flour tortillas", "Jif", "2 eggs"]),
        ("10 flour tortillas, Heinz, 2 eggs", ["10 flour tortillas", "Heinz", "2 eggs"]),
        ("a 12 pack of Diet Coke", ["12 cans of Diet Coke"]),
    ],
)
async def test_each_thing_of_a_list_is_put_away_as_itself(jess, typed, shown):
    lines = (await jess.say(f"/add {typed}")).text.splitlines()
    assert [line[2:] for line in lines if line[:1] == "•"] == shown


@pytest.mark.parametrize(
    ("stock", "said", "food", "left"),
    [
        ("2 bell peppers, pepper", "used 1 pepper", "bell_pepper", 1),
        ("1 lb ground turkey", "used all the turkey", "minced_turkey", None),
        ("800 g tater tots", "also used half the tots", "tater_tots", 400),
        ("400 g shrimp", "used half the shrimp", "prawn", 200),
        ("400 g romaine", "used half the romaine", "romaine_lettuce", 200),
        ("4 Chobani yogurts", "ate a chobani", "yogurt", 3),
        ("a 12 pack of Diet Coke", "drank 2 cans of diet coke", "cola", 10),
    ],
)
async def test_a_short_name_is_the_food_in_stock(jess, stock, said, food, left):
    await jess.say(f"/add {stock}")
    await jess.say(said)
    assert (await jess.stock()).get(food) == left


@pytest.mark.parametrize(
    "said", ["had a chobani and some blueberries", "we ended up making the Kraft mac n cheese with the broccoli"]
)
async def test_what_may_have_been_eaten_is_not_only_offered_for_the_shelf(jess, said):
    await jess.say("/add 4 Chobani yogurts, blueberries, broccoli, Kraft mac n cheese")
    assert "take out" in str(list(await jess.say(said))).lower()


@pytest.mark.parametrize(
    ("language", "said", "yes"), [("en", "it was 6 bananas", "Yes"), ("it", "erano 6 banane", "Sì")]
)
async def test_it_was_so_many_is_a_recount_of_an_earlier_food(trattoria, language, said, yes):
    anna = trattoria.person("Anna", language)
    await anna.say("/add 1 kg bananas")
    await anna.say("/add 500 g rice")
    await anna.tap((await anna.say(said))[-1], yes)
    assert await anna.stock() == {"banana": 6, "rice": 500}


async def test_a_change_of_another_kind_does_not_end_the_writing_of_the_list(jess):
    await jess.say("/buy bread")
    await jess.say("remind me tomorrow at 9 to call Mike")
    await jess.say("add 4 Chobani yogurts, salmon and scallions")
    assert "salmon" in (await jess.say("/list")).text
    assert not await jess.stock()


async def test_a_food_may_be_said_to_be_thawing(jess):
    await jess.say("/add 1 lb chicken thighs in the freezer")
    for denial in (
        "the chicken isn't thawing",
        "chicken is not thawing",
        "is the chicken thawing",
        "chicken needs thawing",
    ):
        await jess.say(denial)
    assert [lot["place"] for lot in (await jess.export())["pantry"]] == ["freezer"]
    await jess.say("chicken's thawing in the fridge")
    assert [lot["place"] for lot in (await jess.export())["pantry"]] == ["fridge"]


async def test_a_rename_takes_the_name_as_it_is_shown_and_is_no_question_about_substitutes(jess):
    assert "Barillas" in (await jess.say("/add 2 flour tortillas Barilla")).text
    await jess.say("rename flour tortillas Barillas to flour tortillas")
    assert "Barilla" not in (await jess.say("/pantry")).text
    assert "replaces" not in (await jess.say("rename zork Jifs to flour tortillas")).text


@pytest.mark.parametrize(
    ("language", "set_so", "moved"),
    [
        ("en", "remind me on sunday at 10am to make the list", "move the sunday one to 11am"),
        ("en", "remind me on sunday at 10am to make the list", "move sunday's reminder to 11:00"),
        ("it", "ricordami domenica alle 10 di fare la lista", "sposta quello di domenica alle 11"),
    ],
)
async def test_a_reminder_may_be_called_by_its_day(trattoria, language, set_so, moved):
    anna = trattoria.person("Anna", language)
    await anna.say(set_so)
    before = (await anna.say("/tasks")).text
    await anna.say(moved)
    assert (await anna.say("/tasks")).text == before.replace("10:00", "11:00") != before


async def test_an_american_reads_american_words_and_hours(jess):
    assert "4:00 PM" in (await jess.say("remind me tomorrow at 4pm to pick up wine")).text
    words = Words("en", Dialect(Region.of("US")))
    assert words("list.ticked", lines="tins") == "In the cart: tins."
    assert "Ground beef tacos" in words("plan.settled", title="Beef mince tacos")
    assert "trolley" in Words("en")("list.ticked", lines="eggs")


async def test_another_persons_reminder_is_said_not_to_be_ones_own(trattoria):
    jess, mike = await trattoria.group(trattoria.person("Jess", "en"), trattoria.person("Mike", "en"))
    await jess.say("/remind tomorrow at 4pm pick up wine")
    await mike.say("/remind tomorrow at 7am thaw the chicken")
    assert "none of your /tasks" in (await mike.say("Ubaldo cancel the wine reminder")).text
    assert "wine" in (await jess.say("/tasks")).text


async def test_a_brand_after_a_comma_is_a_food_of_its_own(jess):
    await jess.say("/add canola oil, pam, rice")
    assert "cooking_spray" in await jess.stock()
    assert "• cool whip" in (await jess.say("/add cool whip, a digiorno")).text


@pytest.mark.parametrize(
    ("stock", "said", "asked_about"),
    [
        ("3 jalapeños", "we finished the chili in the fridge", "jalapeños"),
        ("3 lb chuck roast", "froze half the pot roast", "chuck roast"),
        ("2 lb chicken thighs, a rotisserie chicken", "finished the chicken", "which do you mean"),
    ],
)
async def test_a_food_that_is_only_loosely_meant_is_asked_about(jess, stock, said, asked_about):
    await jess.say(f"/add {stock}")
    before = (await jess.say("/pantry")).text
    assert asked_about in (await jess.say(said)).text
    assert (await jess.say("/pantry")).text == before


async def test_what_is_in_the_freezer_is_not_the_tinned_kind(jess):
    await jess.say("freezer has peas, corn, 2 lb chicken thighs")
    assert "frozen_corn" in await jess.stock()


@pytest.mark.parametrize(("said", "is_frozen"), [("stick the bread in the freezer", True), ("slice the bread", False)])
async def test_a_verb_is_not_taken_for_a_unit(jess, said, is_frozen):
    await jess.say("/add 500 g bread")
    assert "extra" not in (await jess.say(said)).text
    assert list((await jess.stock()).values()) == [500]
    assert ("nothing in the freezer" not in (await jess.say("what's in the freezer?")).text) is is_frozen


@pytest.mark.parametrize(
    ("said", "unknown"),
    [
        ("bought 2 eggs, zorbs, milk, flimflam, quuxle", ["zorbs", "flimflam", "quuxle"]),
        ("meijer run: 3 onions, tp, skyline chili, milk, bob evans mashed potatoes, 2 ribeyes", ["skyline", "evans"]),
        ("we have goetta in the fridge", ["goetta"]),
    ],
)
async def test_the_first_reply_names_all_that_is_still_to_be_asked_about(jess, said, unknown):
    text = (await jess.say(said)).text
    assert [name for name in unknown if name in text] == unknown
