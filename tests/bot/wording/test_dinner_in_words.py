"""Dinner and its card, as people put it. Today is Tuesday 10 March 2026."""

import pytest


async def test_other_amounts_may_follow_the_yes(anna):
    await anna.say("facciamo la frittata di patate")
    await anna.say("fatta, con 6 uova però")
    stock = await anna.stock()
    assert stock["egg"] == 4
    assert stock["potato"] < 2000


async def test_a_dish_whose_name_is_two_foods_is_that_dish(anna):
    assert "e patate" in (await anna.say("stasera faccio pasta e patate")).card.text


async def test_a_card_says_that_it_lacks_one_of_the_foods_asked_for(anna):
    assert "non ho trovato posto" in (await anna.say("/cook pasta e mele")).card.text


async def test_a_card_is_not_taken_as_it_stands_when_the_rest_names_a_food(bob):
    await bob.say("/cook")
    assert "what changed" in (await bob.say("cooked it, skipped the onion and had half the broccoli with it")).text
    assert (await bob.stock())["egg"] == 6


async def test_a_wish_that_only_needs_more_time_is_one_tap_away(bob):
    card = (await bob.say("what can I make with chicken thighs")).card
    assert "chicken thigh" in (await bob.tap(card, "I have the time")).card.text


@pytest.mark.parametrize(("where", "is_said"), [("in the freezer", True), ("in the fridge", False)])
async def test_a_card_says_what_has_to_thaw(bob, where, is_said):
    await bob.say(f"/add 300 g salmon {where}")
    assert ("Thaw first: salmon" in (await bob.say("/cook salmon")).card.text) is is_said


async def test_a_card_that_was_cooked_somehow_otherwise_offers_other_amounts(bob):
    await bob.say("/cook")
    await bob.say("made it but doubled it, what a day")
    await bob.say("4 eggs")
    assert (await bob.stock())["egg"] == 2


async def test_what_was_added_to_the_dish_leaves_the_pantry(anna):
    await anna.say("/add 260 g di parmigiano")
    await anna.say("facciamo la frittata di patate")
    await anna.say("fatto, ho aggiunto 60 g di parmigiano")
    assert (await anna.stock())["parmesan"] == 200


async def test_a_sentence_is_not_taken_for_an_ingredient(anna):
    await anna.say("facciamo la frittata di patate")
    await anna.say("fatto ma di patate ne ho messe un chilo")
    assert (await anna.stock())["potato"] == 2000


async def test_a_guessed_dinner_keeps_what_it_must_do_without(bob):
    await bob.say("/add 4 tortillas")
    card = (await bob.say("forgot to thaw it. need something fast with no meat")).card
    assert "chicken" not in card.text


async def test_half_of_tonights_pasta_is_leftovers_and_is_eaten_as_such(bob):
    await bob.say("/add 1 kg ziti, 1 jar marinara")
    assert "serves 2" in (await bob.say("ziti with marinara for 2")).card.text
    await bob.say("made it")
    cooked = await bob.stock()
    assert "Saved for later" in (await bob.say("half the ziti is left")).text
    await bob.tap((await bob.say("ate the rest of the ziti"))[-1], "Yes")
    assert await bob.stock() == cooked


async def test_dried_lentils_make_pasta_e_lenticchie(anna):
    await anna.say("/add 500 g di lenticchie secche")
    assert "di lenticchie secche" in (await anna.say("pasta e lenticchie stasera")).card.text


async def test_portions_of_unknown_contents_are_one_answer_from_the_table(anna):
    await anna.say("sono celiaca")
    await anna.say("ho congelato 4 porzioni di ragù")
    refused = await anna.say("stasera ci mangiamo il ragù del congelatore")
    assert "gli ingredienti" in (await anna.tap(refused[-1], "cosa contiene")).text


async def test_an_amount_told_apart_from_the_yes_is_not_taken_twice(anna):
    await anna.say("facciamo la frittata di patate")
    await anna.say("l'ho fatta. le mele sono finite. ho usato 3 uova")
    assert (await anna.stock())["egg"] == 7


async def test_a_card_says_why_it_lacks_the_portions_that_were_asked_for(anna, trattoria):
    await anna.say("sono allergica alle noci")
    await anna.say("ho congelato 4 porzioni di ragù")
    await trattoria.wait(days=5)
    assert "Lascio fuori ragù" in (await anna.say("/cook pasta col ragù")).card.text
