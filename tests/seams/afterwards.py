"""Conversations with the copy that test_seams.py has added to. They pass nowhere else."""

import pytest

from tests.rig.model import call


async def test_the_new_food_is_one_food_in_both_languages(trattoria, anna):
    bob = trattoria.person("Bob", "en")
    assert "2 trombolotti" in (await anna.say("ho comprato due trombolotti")).text
    assert "2 trombone squashes" in (await bob.say("I bought two trombone squashes")).text
    assert await anna.stock() == await bob.stock() == {"tromboncino": 2}


async def test_the_new_recipe_is_cooked_and_taken(anna):
    await anna.say("/add 2 trombolotti, 6 uova")
    card = (await anna.say("/cook uova del suonatore")).card
    assert "Uova del suonatore" in card.text
    await anna.tap(card)
    stock = await anna.stock()
    assert stock["egg"] == 4
    assert stock["tromboncino"] < 2


async def test_dinner_in_the_new_language(trattoria):
    pilar = trattoria.person("Pilar", "es")
    booked = await pilar.say("He comprado seis huevos y dos calabacines trompeta y 1,5 litros de leche")
    assert "1,5 l de leche" in booked.text
    assert await pilar.stock() == {"egg": 6, "tromboncino": 2, "milk": 1500}
    assert "6 huevos" in (await pilar.say("/despensa")).text
    assert "Añade los huevos y remueve." in (await pilar.say("/cook huevos del músico")).card.text
    assert "He sacado 2 huevos y " in (await pilar.say("Vale, gracias")).text
    assert (await pilar.stock())["egg"] == 4
    assert (await pilar.say("¿Qué hay de cenar hoy?")).card


async def test_the_new_language_is_heard_whatever_the_phone_says(anna):
    assert "6 huevos" in (await anna.say("hoy he comprado seis huevos")).text


async def test_the_new_language_can_be_chosen_in_the_settings(anna):
    await anna.say("/add 6 uova")
    await anna.tap((await anna.say("/settings"))[-1], "Español")
    assert "6 huevos" in (await anna.say("/pantry")).text


@pytest.mark.parametrize(
    ("language", "words", "answer"),
    [
        ("en", "/tally", "2 foods."),
        ("en", "Take a census, please", "2 foods."),
        ("it", "/censimento", "2 alimenti."),
        ("it", "fai il censimento", "2 alimenti."),
    ],
)
async def test_the_new_command_has_a_twin_and_plain_words(trattoria, language, words, answer):
    person = trattoria.person(language=language)
    await person.say("/add 1 kg spaghetti, 1 kg pecorino")
    assert (await person.say(words)).text == answer


async def test_the_new_command_is_in_help(anna):
    first = (await anna.say("/help"))[-1]
    pages = [(await anna.tap(first, button)).text for button in list(first.buttons) if "callback_data" in button]
    assert any("/censimento" in page for page in pages)


async def test_the_new_action_has_a_tool_waits_for_a_yes_and_can_be_undone(anna, model):
    await anna.say("/add 6 uova")
    model.will("ubaldo", call("charity", action="give_away", items=["2 uova"]))
    assert "regalare 2 uova" in (await anna.say("mah, una storia lunga quella della vicina")).text
    assert await anna.stock() == {"egg": 6}
    assert "In regalo: 2 uova." in (await anna.say("sì")).text
    assert await anna.stock() == {"egg": 4}
    await anna.say("/undo")
    assert await anna.stock() == {"egg": 6}
