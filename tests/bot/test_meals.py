"""Meals other than tonight's one dish for everyone: revisions, lunches, split tables, batches and old recipes."""

import json

import pytest

from bot.rendering.markup import plain
from bot.rendering.words import Words
from bot.views import card as views
from kitchen.quantity import Quantity
from kitchen.recipe import Ingredient, Recipe
from kitchen.recipes.proposal import Proposal
from tests.rig.model import call, draft

STOCK = (
    "/add 24 eggs, 1 kg pasta, 1 kg rice, 4 courgettes, 3 onions, 200 g parmesan, 1 kg chicken breast, 400 g tofu,"
    " 500 g mushrooms, 250 g butter, 500 g yogurt"
)
RAGU = draft("Ragù", ("minced beef", 800, "g"), ("passata", 800, "g"), ("celery", 100, "g"), servings=8, minutes=90)


@pytest.fixture
async def tom(trattoria):
    tom = trattoria.person("Tom", "en")
    await tom.say(STOCK)
    return tom


@pytest.fixture
async def father(tom):
    await tom.say("my daughter Sofia is vegetarian")
    return tom


def cards(seen):
    return [message for message in seen if message.text.startswith("🍳") and message.button("success")]


def heading(card):
    return card.text.splitlines()[1]


def foods(card):
    return " ".join(line for line in card.text.splitlines() if line.startswith("•"))


def order_of(model, back=1):
    """What the Chef was last given."""
    told = [told for role, told in model.asked if role == "chef"][-back]
    return json.loads(json.loads(told.rpartition("\n")[2])[-1]["parts"][0]["text"])


async def test_a_food_is_left_out_of_the_same_dish_and_stays_out(tom):
    card = (await tom.say("/cook pasta with courgettes")).card
    title = card.text.splitlines()[0]
    assert "onion" in foods(card)
    assert (await tom.say("without onion")).card is card
    await tom.say("no parmesan")
    assert (card.text.splitlines()[0], "onion" in foods(card), "parmesan" in foods(card)) == (title, False, False)
    await tom.say("yes")
    stock = await tom.stock()
    assert (stock["onion"], stock["courgette"] < 4) == (3, True)


async def test_a_dish_that_needs_the_food_gives_way_to_another(tom):
    card = (await tom.say("/cook pasta with courgettes")).card
    await tom.say("with rice instead")
    assert ("rice" in foods(card), "pasta" in foods(card)) == (True, False)


async def test_a_change_that_cannot_be_made_leaves_the_card_and_says_why(tom):
    card = (await tom.say("/cook pasta with courgettes")).card
    before = card.text
    assert "takes salmon, and there is none" in (await tom.say("with salmon instead")).text
    assert (card.text, bool(card.button("success"))) == (before, True)


async def test_the_chef_gets_the_whole_recipe_to_revise_and_the_audit_holds(model, father):
    model.will("chef", draft("Omelette", ("eggs", 4, "piece"), servings=2, steps=["Cover with a domed lid."]))
    card = (await father.say("/cook")).card
    meaty = draft("Chicken omelette", ("eggs", 2, "piece"), ("chicken breast", 100, "g"), servings=2)
    model.will("chef", meaty, draft("Light omelette", ("eggs", 2, "piece"), servings=2))
    model.will("ubaldo", call("revise_dinner", change="lighter"))
    await father.say("Hmm, that is a bit heavy for us")
    first, retry = order_of(model, 2), order_of(model)
    assert (first["recipe"]["steps"], first["change"]) == (["Cover with a domed lid."], "lighter")
    assert (first["diets"], "Sofia" in str(first)) == (["vegetarian"], False)
    assert retry["refused"]["draft"]["ingredients"] == meaty["ingredients"]
    assert card.text.startswith("🍳 Light omelette")


@pytest.mark.parametrize(("steps", "is_folded"), [(2, False), (8, True)])
def test_long_steps_fold_and_the_warnings_do_not(steps, is_folded):
    lines = (Ingredient(food="egg", quantity=Quantity.of(2)),)
    recipe = Recipe(
        title="Eggs", language="en", minutes=9, servings=1, ingredients=lines, steps=("Stir and wait. " * 5,) * steps
    )
    text = views.card(Words("en"), Proposal(recipe=recipe))
    assert ("<blockquote expandable>1. " in text, "\n1. " in plain(text)) == (is_folded, True)
    assert "⚠️" in text.rpartition("</blockquote>")[2]


async def test_a_planned_note_reaches_the_chef(model, tom):
    await tom.say("/plan today grandad's green thing")
    await tom.say("/cook")
    assert order_of(model)["wish"] == "grandad's green thing"


async def test_an_open_card_is_weighed_out_again_whoever_wrote_it(model, tom):
    card = (await tom.say("/cook")).card
    await tom.say("for 4")
    assert ("serves 4" in heading(card), "8 eggs" in foods(card)) == (True, True)
    await tom.say("for 20")
    assert "To buy: 16 eggs" in card.text


@pytest.mark.parametrize(
    ("words", "kind", "serves"),
    [
        ("/cook lunch for 3", "lunch", "serves 3"),
        ("what's for lunch?", "lunch", "serves 2"),
        ("lunch alone", "lunch", "serves one"),
        ("what can I make for breakfast?", "breakfast", "serves 2"),
        ("cosa faccio per pranzo?", "pranzo", "per 2"),
    ],
)
async def test_tonights_table_and_another_meals_do_not_meet(father, words, kind, serves):
    await father.say("/dinner 6")
    assert heading((await father.say(words)).card).endswith(f"{serves} · {kind}")
    assert heading((await father.say("/cook")).card).endswith(" 6")


async def test_tonights_diet_is_not_lunchs_and_who_is_out_tonight_still_lunches(father, tom):
    await father.say("Sofia is out tonight")
    await father.say("/dinner vegan")
    assert "chicken" not in foods((await father.say("/cook chicken for lunch")).card)
    assert "egg" in foods((await father.say("/cook eggs for lunch")).card)


async def test_something_else_is_for_the_same_meal_and_cooking_it_leaves_dinners_card(tom):
    dinner = (await tom.say("/cook")).card
    lunch = (await tom.tap((await tom.say("lunch for 3")).card, "Something else")).card
    assert heading(lunch).endswith("serves 3 · lunch")
    await tom.say("I made it")
    assert "take out the ingredients" in (await tom.say("I made it")).text  # it may be the lunch, told twice
    await tom.say("yes")
    assert ("Cooked by" in lunch.text, "Cooked by" in dinner.text) == (True, True)


async def test_the_plan_holds_a_lunch_with_its_own_number_and_a_second_dish(tom):
    for words in ("Saturday lunch for six", "carbonara for lunch on Saturday", "frittata for dinner on Saturday"):
        await tom.say(words)
    await tom.say("also salad for dinner on Saturday")
    dishes = [
        (one.get("sitting", {}).get("kind", "dinner"), one["recipe"]["servings"])
        for one in (await tom.export())["plan"]["meals"]
    ]
    assert dishes == [("lunch", 6), ("dinner", 1), ("dinner", 1)]


async def test_the_chef_has_the_kitchens_appliances_and_the_weekends_time(trattoria, model, tom):
    for words in ("we have an air fryer", "we don't have an oven", "at weekends I have 90 minutes"):
        await tom.say(words)
    assert "air fryer.\n🗓 At weekends: 90 minutes" in (await tom.say("/settings")).text
    model.will("chef", draft("Baked eggs", ("eggs", 2, "piece"), steps=["Put the eggs in the oven."]))
    assert "Baked" not in (await tom.say("/cook")).card.text
    assert (order_of(model)["appliances"], order_of(model)["minutes"]) == (["air_fryer"], 15)
    await trattoria.wait(days=4)
    await tom.say("/cook")
    assert order_of(model)["minutes"] == 90


async def test_the_settings_tick_an_appliance(tom):
    (page,) = await tom.tap((await tom.say("/settings"))[-1], "Kitchen")
    await tom.tap(page, "pressure cooker")
    assert "oven and pressure cooker" in page.text


async def test_each_dish_of_a_split_table_is_for_its_own_and_they_are_confirmed_together(father):
    chicken, tofu = cards(await father.say("chicken, and tofu for Sofia"))
    assert ("For everyone but Sofia" in chicken.text, "chicken" in foods(chicken)) == (True, True)
    assert ("For Sofia" in tofu.text, "tofu" in foods(tofu), "serves one" in heading(tofu)) == (True, True, True)
    await father.tap(tofu, "Cooked them all")
    stock = await father.stock()
    assert (stock["chicken_breast"] < 1000, stock["tofu"] < 400) == (True, True)
    await father.say("/undo")
    assert (await father.stock())["tofu"] == 400


async def test_a_dish_for_one_is_audited_against_that_one(model, father):
    model.usual["chef"] = draft("Chicken", ("chicken breast", 150, "g"))
    model.will("ubaldo", call("propose_dinner", wish="chicken", only_for=["Sofia"]))
    card = (await father.say("Hmm, sort the little one out")).card
    assert ("For Sofia" in card.text, "chicken" in foods(card)) == (True, False)


async def test_a_wish_that_one_cannot_eat_says_so_and_offers_it_to_the_others(father):
    first = (await father.say("/cook chicken")).card
    assert "Not with chicken" in first.text
    (second,) = (one for one in cards(await father.tap(first, "For all but Sofia")) if one is not first)
    assert ("For Sofia" in first.text, "serves one" in heading(first), "chicken" in foods(second)) == (True,) * 3


async def test_a_rule_told_in_private_names_nobody_on_the_groups_card(trattoria):
    anna, tom = trattoria.person("Anna", "en"), trattoria.person("Tom", "en")
    here, _ = await trattoria.group(tom, anna)
    await anna.say("/diet vegetarian")
    await here.say(STOCK)
    card = (await here.say("/cook chicken")).card
    assert "Not with chicken" in card.text
    assert not card.button("Anna")


async def test_both_cards_warn_of_shared_pans_where_there_is_an_allergy(tom):
    await tom.say("my son Leo is allergic to eggs")
    eggs, tofu = cards(await tom.say("frittata, and tofu for Leo"))
    assert ("Keep eggs away" in eggs.text, "that has touched eggs" in tofu.text) == (True, True)


async def test_two_dishes_never_count_on_the_same_food(trattoria, model):
    tom = trattoria.person("Tom", "en")
    await tom.say("/add 3 eggs, 2 courgettes")
    await tom.say("/cook")
    model.usual["chef"] = draft("Boiled eggs", ("eggs", 2, "piece"))
    side = cards(await tom.say("and a side dish"))[0]
    assert "Beside Frittata" in side.text
    assert (order_of(model)["pantry"]["eggs"].startswith("up to 1 piece"), "2 eggs" in foods(side)) == (True, False)


async def test_a_childs_dislike_steers_and_bans_nothing_and_has_a_variant(tom):
    await tom.say("my son Leo doesn't like mushrooms")
    assert "mushroom" not in foods((await tom.say("/cook")).card)
    card = (await tom.say("/cook pasta with mushrooms")).card
    assert ("mushroom" in foods(card), "No mushrooms for Leo" in card.text) == (True, True)
    (his,) = (one for one in cards(await tom.say("for Leo no mushrooms")) if one is not card)
    assert ("For Leo" in his.text, "pasta" in foods(his), "mushroom" in foods(his)) == (True, True, False)
    assert ("but Leo" in card.text, "serves one" in heading(card), "touched" in his.text) == (True, True, False)


async def test_a_wish_that_takes_shopping_is_one_tap_away(tom):
    card = (await tom.say("/cook indian")).card
    assert "For what you asked there's" in card.text
    assert "To buy" in (await tom.tap(card, "buy it")).card.text
    assert not card.buttons


async def test_ones_own_recipe_is_served_by_name_whatever_it_takes(model, tom):
    await tom.say("/dinner 40 min")
    model.will("chef", draft("Slow green eggs", ("eggs", 2, "piece"), minutes=30))
    card = (await tom.say("/cook")).card
    await tom.tap(card, "More")
    await tom.tap(card, "Save")
    await tom.answers(days=1)
    assert (await tom.say("/cook slow green eggs")).card.text.startswith("🍳 Slow green eggs")


@pytest.fixture
async def batch(model, tom):
    await tom.say("/add 1 kg minced beef, 1 kg passata, 300 g celery")
    model.will("chef", RAGU)
    return await tom.tap((await tom.say("/cook a batch of ragù")).card)


async def test_a_batch_becomes_portions_and_leaves_tonight_alone(batch, tom):
    assert "8 portions of ragù" in batch.text
    assert "kcal" in batch[-1].text
    await tom.tap(batch[-1], "Freeze 4")
    lots = [(row["amount"], row["place"]) for row in (await tom.export())["pantry"] if "ragù" in row["food"]]
    assert sorted(lots) == [(4, "freezer"), (4, "fridge")]
    assert "serves one" in heading((await tom.say("/cook")).card)


async def test_undoing_a_batch_takes_its_portions_back(batch, tom):
    await tom.tap(batch[-1], "Undo")
    stock = await tom.stock()
    assert (stock["minced_beef"], [food for food in stock if "ragù" in food]) == (1000, [])


async def test_portions_are_an_ingredient_with_their_nutrition_and_allergens(trattoria, batch, tom):
    await trattoria.start()
    await tom.say("/allergy milk")  # which a bought ragù has
    card = (await tom.say("pasta with the ragù I made")).card
    assert ("1 portion of ragù" in foods(card), "About" in card.text) == (True, True)
    await tom.say("/allergy celery")
    assert "ragù" not in foods((await tom.say("/cook pasta with ragù")).card)


async def test_portions_are_planned_as_a_lunch(batch, tom):
    assert "lunch: Leftovers: ragù" in (await tom.say("ragù for lunch on Thursday")).text


@pytest.mark.parametrize(
    "words", ["I made it, but with yogurt for the butter", "l'ho fatta ma con lo yogurt al posto del burro"]
)
async def test_a_stand_in_is_taken_in_the_amount_of_what_it_replaced(model, tom, words):
    model.will("chef", draft("Scrambled eggs", ("eggs", 2, "piece"), ("butter", 30, "g")))
    await tom.say("/cook")
    await tom.say(words)
    stock = await tom.stock()
    assert (stock["egg"], stock["butter"], stock["yogurt"]) == (22, 250, 470)


async def test_a_stand_in_for_what_the_recipe_never_had_is_asked_about(model, tom):
    await tom.say("/cook")
    before = await tom.stock()
    assert "I need an amount for the yogurt" in (await tom.say("I made it, but with yogurt for the butter")).text
    assert await tom.stock() == before


async def test_a_cooked_recipe_is_found_a_year_later(model, tom):
    model.will("chef", draft("New Year's rice", ("rice", 80, "g"), steps=["Cover with a domed lid."]))
    await tom.tap((await tom.say("/cook")).card)
    await tom.answers(days=365)
    assert "domed lid" in (await tom.say("how did I make the rice?")).card.text
    await tom.say("I'm allergic to rice")
    seen = await tom.say("give me the rice again")
    assert ("domed lid" in seen.text, "not for everyone" in seen.text, cards(seen)) == (True, True, [])


async def test_a_dinner_is_not_offered_above_its_own_card(tom):
    answer, card = await tom.say("there are two of us, what's for dinner?")
    assert (answer.button("🍳"), heading(card).endswith("serves 2")) == (None, True)


@pytest.mark.parametrize("wish", ["cake", "scones"])
async def test_a_cake_is_nobodys_dinner(tom, wish):
    await tom.say("/add 1 kg flour, 1 kg sugar, 1 l milk, 100 g baking powder, 3 lemons")
    assert heading((await tom.say(f"/cook {wish}")).card).endswith("baking")


async def test_a_diet_named_for_one_dish_does_not_reach_the_other(anna):
    await anna.say("/add 500 g di petto di pollo, 6 uova, 2 zucchine")
    await anna.say("mia figlia Sofia è vegetariana")
    seen = await anna.say("per noi pollo e per Sofia qualcosa vegetariano")
    ours, hers = (one.text for one in seen if one.text.startswith("🍳"))
    assert ("petto di pollo" in ours, "pollo" in hers.partition("👥")[0], "Per Sofia" in hers) == (True, False, True)


async def test_a_card_is_changed_after_other_talk_and_told_when_a_food_runs_out(tom):
    card = (await tom.say("/cook pasta with courgettes")).card
    await tom.say("add soap to the list")
    await tom.say("with rice instead of pasta")
    assert "rice" in foods(card)
    assert "was counting on the rice" in (await tom.say("we're out of rice")).text
