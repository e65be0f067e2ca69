"""What nobody understood changes nothing, and comes back with a next step."""

import pytest

MUDDLE = "insomma quelle 2 uova, sai com'è andata a finire"


@pytest.mark.parametrize(
    ("label", "eggs", "listed"), [("Comprato", 8, {}), ("Usato", 4, {}), ("In lista", 6, {"egg": 2})]
)
async def test_the_foods_that_were_named_are_one_tap_from_a_booking(anna, label, eggs, listed):
    await anna.say("/add 6 uova")
    [lost] = await anna.say(MUDDLE)
    assert "Parli di 2 uova?" in lost.text
    assert await anna.stock() == {"egg": 6}
    button = lost.button(label)
    await anna.tap(lost, button)
    await anna.tap(lost, button)
    assert (await anna.stock(), await anna.stock("shopping")) == ({"egg": eggs}, listed)


async def test_what_is_not_in_stock_cannot_have_been_used(anna):
    assert (await anna.say(MUDDLE))[-1].labels == ["Comprato", "In lista"]


async def test_idle_talk_is_answered_with_examples(trattoria):
    [lost] = await trattoria.person(language="en").say("tell me a new joke")
    assert "“" in lost.text
    assert lost.labels == ["Help"]


async def test_a_mistyped_command_keeps_what_came_after_it(anna):
    [asked] = await anna.say("/agiungi 6 uova")
    assert await anna.stock() == {}
    await anna.tap(asked, "/aggiungi")
    assert await anna.stock() == {"egg": 6}
    assert not (await anna.say("/xyzzy"))[-1].buttons


async def test_a_recipe_with_no_headings_is_a_tap_away(trattoria):
    bob = trattoria.person("Bob", "en")
    [lost] = await bob.say("Pancakes\n200g flour\n2 eggs\nWhisk everything together.\nFry in a hot pan.")
    assert "200 g of flour" in (await bob.tap(lost, "recipe")).card.text


async def test_a_misspelt_food_among_strange_words_is_still_offered(anna):
    [lost] = await anna.say("3 zuchine, vabbè hai capito come la penso")
    await anna.tap((await anna.tap(lost, "Comprato"))[-1], "3 zucchine")
    assert await anna.stock() == {"courgette": 3}
