"""What a model-played person who lives alone ran into."""

import pytest


@pytest.fixture
async def anna(trattoria):
    anna = trattoria.person(language="en")
    await anna.say("/add 6 eggs, 2 onions, 2 potatoes, 5 bananas, 200 g paneer, 300 g broccoli, 400 g chicken thighs")
    return anna


async def places_of(person, name):
    return sorted((lot["place"], lot["amount"]) for lot in (await person.export())["pantry"] if name in lot["name"])


async def test_what_has_gone_in_the_freezer_is_not_gone(anna):
    await anna.say("binned the broccoli, ate 2 bananas, paneer's gone in the freezer")
    assert await places_of(anna, "paneer") == [("freezer", 200)]
    assert "broccoli" not in await anna.stock()


async def test_what_is_left_of_one_food_is_no_part_of_finishing_others(anna):
    await anna.say("finished the broccoli and the paneer, 1 banana left")
    stock = await anna.stock()
    assert (stock["banana"], {"broccoli", "paneer"} & set(stock)) == (1, set())


async def test_portions_in_the_fridge_are_no_count_of_the_freezer(anna):
    await anna.say("put 2 portions of dal in the freezer")
    await anna.say("1 portion of dal in the fridge")
    assert await places_of(anna, "dal") == [("freezer", 2), ("fridge", 1)]


async def test_having_leftovers_takes_a_helping(anna):
    await anna.say("/leftovers 3 portions of dal")
    await anna.say("had leftover dal")
    assert await places_of(anna, "dal") == [("fridge", 2)]


async def test_the_end_of_a_list_of_what_was_eaten_is_not_offered_as_stock(anna):
    await anna.say("/add 1 pack of chakli")
    assert "only follow" not in (await anna.say("we also had 250g rice, all the paneer, the chakli and 3 bananas")).text


async def test_a_card_is_not_taken_as_it_stands_when_the_rest_names_a_food(anna):
    await anna.say("/cook")
    assert "what changed" in (await anna.say("cooked it, skipped the onion and had half the broccoli with it")).text
    assert (await anna.stock())["egg"] == 6


async def test_a_wish_that_only_needs_more_time_is_one_tap_away(anna):
    card = (await anna.say("what can I make with chicken thighs")).card
    assert "chicken thigh" in (await anna.tap(card, "I have the time")).card.text


@pytest.mark.parametrize(("where", "is_said"), [("in the freezer", True), ("in the fridge", False)])
async def test_a_card_says_what_has_to_thaw(anna, where, is_said):
    await anna.say(f"/add 300 g salmon {where}")
    assert ("Thaw first: salmon" in (await anna.say("/cook salmon")).card.text) is is_said


async def test_what_he_does_not_follow_may_have_been_binned(anna):
    await anna.tap((await anna.say("the broccoli was past saving so it's in the compost heap")).card)
    assert "broccoli" not in await anna.stock()


async def test_a_list_may_open_with_the_word(anna):
    await anna.say("list: greek yoghurt, ginger")
    assert len(await anna.stock("shopping")) == 2


async def test_a_card_that_was_cooked_somehow_otherwise_offers_other_amounts(anna):
    await anna.say("/cook")
    await anna.say("made it but doubled it, what a day")
    await anna.say("4 eggs")
    assert (await anna.stock())["egg"] == 2
