"""With no model, a dish that is asked for is the dish that comes, and one that was cooked can always be taken."""

import pytest

STOCK = (
    "/add 500 g minced turkey, 10 flour tortillas, 2 bell peppers, 3 onions, 12 eggs, 600 g chicken thighs,"
    " 1 kg minced beef, 1 kg potatoes"
)


@pytest.fixture
async def jess(trattoria):
    jess = trattoria.person("Jess", "en")
    await jess.say(STOCK)
    return jess


def text(seen):
    return "\n".join(message.text for message in seen)


@pytest.mark.parametrize(
    ("said", "served"),
    [
        ("can we do tacos tonight with the turkey", "Turkey mince tacos"),
        ("nah I want cheeseburgers", "patties"),
        ("whats for dinner tonight? something with the chicken", "chicken thigh"),
        ("something nicer, I have an hour", "60 min · easy"),
        ("I wanna make a big batch of chili for the freezer, 8 servings", "Chili con carne"),
        ("chili recipe for 8", "3 recipes"),
        ("burgers on monday", "📌"),
        ("we usually have like 45 min to cook", "Time for a dinner: 45 min"),
    ],
)
async def test_what_is_asked_for_comes(jess, said, served):
    seen = text(await jess.say(said))
    assert served in seen
    assert "Turned down" not in seen


async def test_a_dish_after_a_no_takes_the_cards_place(jess):
    await jess.say("/cook eggs")
    assert "tacos" in (await jess.say("no, tacos"))[-1].text


async def test_another_cut_is_not_to_be_bought_while_one_is_in(trattoria):
    tom = trattoria.person("Tom", "en")
    await tom.say("/add 600 g chicken thighs, 6 eggs, 3 onions, 1 kg potatoes")
    seen = text(await tom.say("something with the chicken"))
    assert "thigh" in seen.partition("💡")[2]
    assert "breast" not in seen


async def test_portions_in_the_freezer_are_asked_for_by_name(jess):
    await jess.say("6 servings of chili in the freezer")
    assert "take out 1 portion of chili" in text(await jess.say("lets do the freezer chili tonight"))
    assert "5 left" in text(await jess.say("yes"))


async def test_a_day_out_said_with_the_plan_has_no_dinner(jess):
    seen = text(await jess.say("plan dinners for this week, we're out friday"))
    assert [line for line in seen.splitlines() if line.startswith("Fri")] == ["Fri 13 · we're out 📌"]


async def test_a_dinner_that_fell_short_takes_what_there_is(trattoria):
    tom = trattoria.person("Tom", "en")
    await tom.say("/add 2 kg minced beef, 2 tins of kidney beans, 400 g tinned tomatoes")
    card = (await tom.tap((await tom.say("chili recipe for 8"))[-1], "Chili con carne"))[-1]
    refusal = (await tom.tap(card, "Cooked it!"))[-1]
    await tom.tap(refusal, "Cooked it: take what there is")
    left = text(await tom.say("/pantry"))
    assert "1.1 kg of minced beef" in left
    assert not any(gone in left for gone in ("beans", "tomatoes"))


async def test_pizza_is_cooked_unless_one_is_in_the_freezer(jess):
    assert "pizza" in (await jess.say("pizza tonight")).card.text.splitlines()[0].lower()
    await jess.say("bought a frozen pizza")
    assert "take out 1 pizza" in text(await jess.say("pizza tonight"))


async def test_a_dish_that_was_turned_down_can_be_had_back(jess):
    titles = [(await jess.say(said))[-1].text.splitlines()[0] for said in ("/cook", "something else", "something else")]
    assert len(set(titles)) == 3
    assert (await jess.say("go back to the first one"))[-1].text.splitlines()[0] == titles[0]
    assert "I took out" in text(await jess.say("made it"))


async def test_what_follows_the_news_of_a_cooked_card_is_about_it(jess):
    await jess.say("/cook beef tacos")
    seen = text(await jess.say("made the tacos, used all the beef"))
    assert "1 kg of" in (taken := seen.partition("I took out")[2])
    assert "tortillas" in taken
    await jess.say("/cook eggs")
    seen = text(await jess.say("made it, it was great"))
    assert ("I took out" in seen, "how was it" in seen) == (True, False)


@pytest.mark.parametrize(
    "said",
    [
        "save my recipe: tuna bake. 200g pasta, 1 tin tuna, 2 tbsp. flour. Boil the pasta. Mix and bake for 20 min.",
        "/recipes tuna bake: 200g pasta, 1 tin tuna, 2 tbsp flour. Boil the pasta. Mix and bake for 20 min",
    ],
)
async def test_a_recipe_may_be_typed_on_one_line(jess, said):
    lines = text(await jess.say(said)).splitlines()
    assert lines[0] == "🍳 Tuna bake"
    assert [line[0] for line in lines if line.startswith(("•", "1. ", "2. "))] == [*"•••12"]


@pytest.mark.parametrize("facts", ["Serves 2. 20 min.", "serves 2\n20 minutes", "20 min, feeds 2"])
async def test_servings_and_minutes_are_no_ingredients(jess, facts):
    seen = text(await jess.say(f"recipe\nShore Lunch\n{facts}\nIngredients:\n2 eggs\n1 onion\nDirections:\nFry them."))
    assert seen.startswith("🍳 Shore Lunch\n20 min · easy · serves 2\n\n• 2 eggs\n• 1 onion\n\n")


@pytest.mark.parametrize(
    ("said", "served"),
    [
        ("moms turkey hotdish", "serves 6"),
        ("hotdish tonight?", "serves 6"),
        ("no we're doing the turkey hotdish", "serves 6"),
        ("make moms turkey hotdish for 4", "serves 4"),
    ],
)
async def test_a_recipe_of_their_own_comes_by_its_name_and_can_be_turned_down(jess, said, served):
    await jess.say("save recipe: Mom's Turkey Hotdish. 500 g minced turkey, 2 onions. Fry it all. 40 min, serves 6")
    await jess.say("yes")
    assert f"Hotdish\n40 min · easy · {served}" in (await jess.say(said))[-1].text
    assert "Hotdish" not in (await jess.say("something else"))[-1].text


async def test_a_recipe_of_their_own_is_meant_before_the_cookbooks(jess):
    await jess.say("save recipe: Sheet Pan Fajitas. 500 g minced turkey, 2 onions. Roast it all. 30 min, serves 2")
    await jess.say("yes")
    assert "Sheet Pan Fajitas" in text(await jess.say("fajitas tomorrow"))
    seen = text(await jess.say("we made the sheet pan fajitas yesterday, the whole pack of turkey"))
    assert "Is this what went into it?" in seen


async def test_a_day_is_swapped_for_a_dish_with_the_food_that_is_named(jess):
    await jess.say("plan the week")
    assert "egg" in text(await jess.say("swap friday for something with the eggs"))


async def test_what_goes_with_a_dish_is_no_second_main(jess):
    await jess.say("/add 1 broccoli")
    await jess.say("/cook chicken")
    cards = [one.text.partition("1. ")[0] for one in await jess.say("what goes with it")]
    assert any("🍳" in card and not any(main in card for main in ("mince", "chicken", "egg")) for card in cards)


async def test_a_diet_that_was_asked_for_outlasts_the_dish(trattoria):
    kim = trattoria.person("Kim", "en")
    await kim.say("/add 500 g pasta, 500 g rice, 3 courgettes, 6 eggs, 200 g bacon, 200 g parmesan, 4 potatoes")
    risotto = (await kim.tap((await kim.say("/cook vegan risotto")).card, "time")).card.text
    assert ("risotto" in risotto, "parmesan" in risotto) == (True, False)
    await kim.say("/cook vegan pasta")
    another = (await kim.tap((await kim.say("without pasta")).card, "else")).card.text
    assert {"🍳", "eggs", "bacon", "parmesan"} & {*another.split()} == {"🍳"}
