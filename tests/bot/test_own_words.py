"""A household's names, units, dates and places stay its own."""

import json
import re
from fractions import Fraction

import pytest

from bot.rendering.words import Words
from kitchen import catalogue
from kitchen.grammar.groceries import food_called
from kitchen.objections import objections
from kitchen.quantity import Quantity
from kitchen.recipe import Ingredient
from kitchen.region import Dialect, Region, american, dialect_in_use
from kitchen.restrictions import Restrictions
from tests.rig.model import draft


async def lots(person, *fields):
    return sorted(tuple(row.get(field) for field in fields) for row in (await person.export())["pantry"])


async def test_names_and_units_are_shown_as_they_were_given_and_stored_exactly(dana):
    typed = {
        "10 lb rice": "10 lb of rice",
        "1 pint heavy whipping cream": "1 pint of heavy whipping cream",
        "1 qt half & half": "1 quart of half & half",
        "4 14.5 oz cans diced tomatoes": "4 × 14.5 oz of diced tomatoes",
        "1 head broccoli": "1 head of broccoli",
        "a case of water": "1 case of water",
        "1 28-oz can crushed tomatoes": "28 oz of crushed tomatoes",
        "3 cans garbanzo beans": "3 cans of garbanzo beans",
        "4 sticks butter": "4 sticks of butter",
        "1 bunch cilantro": "1 bunch of cilantro",
        "500 g feta": "500 g of feta",
        "2 courgettes": "2 courgettes",
        "1/2 gal OJ": "½ gallon of OJ",
        "1 pint Ben & Jerry's": "1 pint of Ben & Jerry's",
    }
    await dana.say("/add " + ", ".join(typed))
    shown = [line[2:].partition(" ⏳")[0] for line in (await dana.say("/pantry")).text.splitlines() if line[:1] == "•"]
    assert sorted(shown) == sorted(typed.values())
    stock = await dana.stock()
    assert (stock["rice"], stock["cream"]) == (Fraction("4535.9237"), Fraction("473.176473"))


async def test_what_is_left_is_rounded_and_its_name_agrees_with_it(dana):
    await dana.say("/add 10 lb rice, 3 roma tomatoes")
    assert "9.2 lb left" in (await dana.say("used 2 cups rice")).text
    await dana.say("used 2 tomatoes")
    assert "• 1 roma tomato\n" in (await dana.say("/pantry")).text


def test_every_american_name_is_read_as_its_food():
    dialect = Dialect(Region.of("US"))
    token = dialect_in_use.set(dialect)
    try:
        names = {food.id: dialect.usual_names(food, "en") for food in catalogue.foods().values()}
        misread = {name.plural for food, name in names.items() if food_called(name.plural, "en") != food}
    finally:
        dialect_in_use.reset(token)
    assert misread == set()
    tables = american()
    assert {*tables["names"], *tables["packs"], *tables["chilled"], *tables["meanings"].values()} <= names.keys()


def test_his_own_recipes_are_retold_in_american():
    step = "Courgettes go in at 200 °C with the spring onion and coriander."
    told = Words("en", Dialect(Region.of("US"))).retold(step, ["courgette", "spring_onion", "coriander"])
    assert told == "Zucchini go in at 400 °F with the scallion and cilantro."


def test_an_american_cook_scoops_rice_and_buys_by_the_pound():
    dialect = Dialect(Region.of("US"))
    rice = Ingredient(food="rice", quantity=Quantity.of(185, "g"))
    assert Words("en", dialect).of(rice) == "1 cup of rice"
    assert Words("en", dialect).of(dialect.pack("broccoli")) == "1 lb"


async def test_the_daily_note_is_set_on_a_twelve_hour_clock(dana):
    assert "5:00 PM" in (await dana.say("/note")).text


async def test_the_same_words_are_another_date_in_another_region(dana):
    sentence = "I bought 2 lb rice best before 5/6"
    await dana.say(sentence)
    await dana.say("use day first dates")
    await dana.say(sentence)
    assert await lots(dana, "expires") == [("2026-05-06",), ("2026-06-05",)]


async def test_a_guessed_region_follows_the_time_zone_and_a_chosen_one_does_not(trattoria):
    anna = trattoria.person(language="en")
    await anna.say("/settings Chicago")
    assert "$2.50" in (await anna.say("/add 1 pint cream for 2.50")).text
    await anna.say("set the region to the UK")
    await anna.say("/settings New York")
    await anna.say("/add 1 pint milk")
    assert {food: round(amount) for food, amount in (await anna.stock()).items()} == {"cream": 473, "milk": 568}


async def test_an_implausible_date_is_asked_about_and_the_estimate_holds_meanwhile(dana):
    await dana.say("use day first dates")
    asked = await dana.say("/add 2 lb pork chops use by 3/12")
    assert await lots(dana, "estimated") == [(True,)]
    await dana.tap(asked[-1], "12 Mar")
    assert await lots(dana, "expires", "estimated") == [("2026-03-12", False)]


@pytest.mark.parametrize(
    ("there", "used", "left"),
    [
        ("2 cans diced tomatoes", "14.5 oz diced tomatoes", [1]),
        ("3 cans black beans", "2 15 oz cans black beans", [1]),
        ("1 lb spaghetti", "450 g spaghetti", []),
        ("500 g spaghetti", "480 g spaghetti", [20]),
    ],
)
async def test_a_conversion_leaves_no_crumb_and_opens_no_second_can(dana, there, used, left):
    await dana.say(f"/add {there}")
    await dana.say(f"/use {used}")
    assert list((await dana.stock()).values()) == left


async def test_lots_are_told_apart_by_age(dana):
    await dana.say("/add 1 gallon milk, 1 lb chicken thighs")
    await dana.answers(hours=24)
    await dana.say("bought 1 quart milk and 2 lb chicken thighs")
    await dana.say("threw out the old milk")
    await dana.say("the thighs from today were 2.3 lbs")
    assert [(food, round(amount)) for food, amount in await lots(dana, "food", "amount")] == [
        ("chicken_thigh", 454),
        ("chicken_thigh", 1043),
        ("milk", 946),
    ]


async def test_a_question_about_cheese_finds_all_of_it(dana):
    await dana.say("/add cheddar, cream cheese, cottage cheese, queso fresco, parm, milk")
    assert (await dana.say("what cheese do we have?")).text.count("•") == 5


async def test_a_food_answers_to_its_new_name_and_undo_takes_it_back(dana):
    await dana.say("/add 1 gallon milk")
    await dana.say("rename milk to moo juice")
    assert "1 cup of moo juice" in (await dana.say("used 1 cup moo juice")).text
    assert await lots(dana, "food", "name") == [("milk", "moo juice")]
    await dana.say("/undo")
    await dana.say("/undo")
    assert await lots(dana, "food", "name") == [("milk", "milk")]


async def test_two_names_become_one_food_or_two(dana):
    await dana.say("/add 1 bottle zorblax, 2 yams")
    await dana.say("zorblax is the same as ketchup")
    await dana.say("yams and sweet potatoes are different things")
    await dana.say("/add 1 yam")
    assert await dana.stock() == {"ketchup": 1, "own:yams": 3}


async def test_a_name_that_would_let_a_food_past_an_allergy_waits_for_a_yes(dana):
    await dana.say("/add 1 jar pesto")
    await dana.say("/allergy nuts")
    asked = await dana.say("rename pesto to passata")
    assert await dana.stock() == {"pesto": 1}
    await dana.tap(asked.card)
    assert await dana.stock() == {"passata": 1}


async def test_prosciutto_is_the_one_that_the_house_has_had(anna):
    await anna.say("/add 100 g di prosciutto cotto")
    await anna.say("ho comprato 100 g di prosciutto")
    assert await anna.stock() == {"ham": 200}


async def test_a_food_that_the_catalogue_has_learnt_since_becomes_that_food_and_keeps_its_label(dana):
    await dana.say("/add 2 eggs")
    export = await dana.export()
    row = {"food": "own:poblanos", "name": "poblanos", "amount": 3, "unit": "piece"}
    older = export | {"pantry": [row], "ledger": [], "labels": {"own:poblanos": {"allergens": ["sesame"]}}}
    document = dana.upload(json.dumps(older).encode(), file_name="ubaldo.json")
    await dana.tap((await dana.say(document=document)).card)
    await dana.say("/add 1 poblano pepper")
    assert await dana.stock() == {"egg": 2, "poblano": 4}
    assert (await dana.export())["labels"]["poblano"]["allergens"] == ["sesame"]


async def test_food_moves_between_named_places_and_keeps_its_dates(dana):
    await dana.say("in the chest freezer I have 6 lb chicken breasts, 3 lbs salmon")
    await dana.say("/add 1 lb peas")
    dates = await lots(dana, "food", "expires")
    await dana.say("we have a freezer called Bertha")
    await dana.say("move everything from the chest freezer to Bertha")
    await dana.say("put the salmon in the garage freezer")
    assert await lots(dana, "food", "spot") == [
        ("chicken_breast", "bertha"),
        ("pea", None),
        ("salmon", "garage freezer"),
    ]
    assert await lots(dana, "food", "expires") == dates
    assert (await dana.say("what's in Bertha?")).text.startswith("• 6 lb of chicken breasts")


async def test_a_shop_has_its_own_list_and_is_remembered(dana):
    await dana.say("costco list: eggs, coffee")
    await dana.say("buy bananas")
    assert (await dana.say("/list costco"))[-1].labels[:3] == ["☐ eggs", "☐ coffee", "📄 As text"]
    await dana.say("got everything")
    assert await dana.stock("shopping") == {"banana": None}
    await dana.say("buy coffee")
    assert (await dana.say("what do I need at costco?"))[-1].labels[0] == "☐ coffee"


async def test_putting_away_uses_the_last_pack_or_else_the_regions(dana):
    await dana.say("bought 18 eggs")
    await dana.say("buy eggs and milk")
    assert "• ~18 eggs\n• ~1 gallon of milk" in (await dana.say("got everything")).text


async def test_spending_is_by_week_and_shop_and_counts_nothing_twice(dana):
    await dana.say("bought 2 lb salmon for $20")
    await dana.say("spent $143.27 at costco")
    await dana.answers(hours=24 * 7)
    await dana.say("trader joes was $60")
    await dana.answers(hours=24)
    await dana.say("bought 6 eggs for $3")
    report = (await dana.say("/report")).text
    assert "By week: Mar 16 $63.00 · Mar 9 $143.27" in report
    assert "By store: Costco $143.27 · Trader Joe's $60.00 · elsewhere $3.00" in report


async def test_an_export_carries_their_words_to_a_new_household(dana):
    for words in ("/add 2 lb yams in the cellar", "use fahrenheit", "gloop means ketchup", "spent $9 at aldi"):
        await dana.say(words)
    await dana.say("aldi list: 2 lb russets")
    other, sent = dana.place.person("Lee", "en"), (await dana.say("/export"))[-1].file[1]
    await other.tap((await other.say(document=other.upload(sent, file_name="ubaldo.json"))).card)
    ours, theirs = await dana.export(), await other.export()
    for section in ("pantry", "shopping", "region", "own_words", "trips"):
        assert ours[section]
        assert theirs[section] == ours[section]


async def test_a_brand_is_one_thing_whatever_its_words(dana):
    await dana.say("/add 1 box Honey Nut Cheerios, 1 box Rice-A-Roni, 1 bottle ketchup, 1 can Pam, 2 cans green beans")
    assert await lots(dana, "name") == [
        (name,) for name in ("Honey Nut Cheerios", "Pam", "Rice-A-Roni", "green beans", "ketchup")
    ]


def test_an_allergy_to_a_households_word_holds_against_what_it_means():
    table = Restrictions(foods=frozenset({"own:gloop"}))
    token = dialect_in_use.set(Dialect(meanings={"gloop": "ketchup"}))
    try:
        assert [one.what for one in objections("ketchup", table, {})] == ["ketchup"]
    finally:
        dialect_in_use.reset(token)


async def test_cooking_takes_the_lot_of_that_name_and_warns_in_fahrenheit(dana):
    await dana.say("/add 2 Vidalia onions, 2 yellow onions use by 12/1, 1 lb chicken thighs")
    recipe = "Smothered thighs\nServes 1\nTime: 15 minutes\nIngredients\n1 yellow onion\n1/2 lb chicken thighs"
    await dana.tap((await dana.say(f"{recipe}\nMethod\nFry for 15 minutes.")).card)
    card = (await dana.say("/cook Smothered thighs")).card
    assert "165 °F" in card.text
    await dana.tap(card)
    assert (await lots(dana, "name", "amount"))[::2] == [("Vidalia onions", 2), ("yellow onions", 1)]


async def test_a_new_name_becomes_a_shop_only_with_a_yes(dana):
    await dana.say("add bread to the party list")
    await dana.say("no")
    await dana.say("add eggs to the Marcos list")
    await dana.say("yes")
    assert await dana.stock("shopping") == {"bread": None, "egg": None}
    assert (await dana.export())["own_words"]["shops"] == {"egg": "Marcos"}


async def test_a_name_waits_for_a_yes_for_the_sake_of_someone_who_is_out_tonight(dana):
    for text in ("/add 1 jar pesto", "my son Leo is allergic to nuts", "Leo is out tonight", "rename pesto to passata"):
        await dana.say(text)
    assert await dana.stock() == {"pesto": 1}


async def test_a_food_in_stock_goes_by_its_own_name_on_cards_and_buttons_but_not_in_a_diet(dana):
    await dana.say("/add 1.5 lb ground chuck, 4 hamburger buns, 2 cans StarKist tuna")
    card = (await dana.say("/cook burger")).card
    assert "oz of ground chuck" in card.text
    assert "oz of ground chuck" in (await dana.tap(card)).text
    assert any("ground chuck" in one["text"] for row in (await dana.say("/expiring"))[0].keyboard for one in row)
    assert re.search(r": (canned )?tuna\b", (await dana.say("I don't like tuna")).text)


async def test_what_a_household_has_not_chosen_still_follows_the_time_zone(trattoria):
    dana = trattoria.person("Dana", "en")
    await dana.say("use pounds and ounces")
    await dana.say("/settings America/New_York")
    assert "US measures · Month/day · °F · American names · $" in (await dana.say("use fahrenheit")).text


async def test_an_unknown_food_is_kept_as_what_its_name_says_where_that_may_spoil(dana):
    await dana.say("got at Meijer: 8 Ball Park franks, 6 Great Lakes beer")
    rows = await lots(dana, "name", "place", "expires")
    assert [(name, place, bool(expires)) for name, place, expires in rows] == [
        ("Ball Park franks", "fridge", True),
        ("Great Lakes beer", "cupboard", False),
    ]


async def test_an_open_jar_of_salsa_goes_to_the_fridge_and_coffee_does_not(dana):
    await dana.say("/add 1 jar salsa, 1 bag coffee")
    await dana.say("opened the salsa and the coffee")
    assert await lots(dana, "name", "place") == [("coffee", "cupboard"), ("salsa", "fridge")]


async def test_a_food_answers_to_the_last_word_of_its_name(dana):
    await dana.say("/add 2 lb ground chuck, 6 Great Lakes beer, 1 can coconut milk")
    assert "1 lb of ground chuck (1 lb left)" in (await dana.say("used 1 lb of the chuck")).text
    assert "2 Great Lakes beer (was 6)" in (await dana.say("2 beers left")).text
    assert "do you mean this?" in (await dana.say("finished the milk")).text


async def test_a_name_that_was_asked_about_is_kept_and_known_from_then_on(dana):
    await dana.tap((await dana.say("/add zorbs mayo"))[-1], "mayonnaise")
    assert await lots(dana, "food", "name") == [("mayonnaise", "zorbs mayo")]
    await dana.say("finished the zorbs mayo")
    assert await dana.stock() == {}


async def test_their_recipe_is_found_by_part_of_its_title_and_cooked_from_what_its_brands_name(dana):
    await dana.say("/add 1 jar pace picante, 3 lb chuck roast")
    await dana.say("/allergy shellfish")
    recipe = "Mom's King Ranch Bake\nServes 1\nIngredients:\n2 tbsp pace\n1 lb chuck roast\nSteps:\nBake 30 minutes."
    await dana.tap((await dana.say(recipe)).card)
    card = (await dana.say("lets do king ranch tonight instead")).card
    assert "2 tbsp of pace picante and 1 lb of chuck roast" in (await dana.tap(card)).text
    await dana.say("4 servings left over, put half in the freezer")
    left = [row for row in await lots(dana, "food", "place", "amount") if "leftovers" in row[0]]
    assert [row[1:] for row in left] == [("freezer", 2), ("fridge", 2)]


async def test_what_else_came_home_keeps_its_dates_and_the_trip_its_total(dana):
    await dana.say("/buy milk, rice")
    said = await dana.say(
        "back from HEB. got everything except the rice. also 1 quart buttermilk best by 3/20, 6 eggs. $14.67"
    )
    assert ("expires Mar 20" in said.text, "$14.67" in said.text) == (True, True)
    assert (await dana.stock()).keys() == {"milk", "buttermilk", "egg"}


async def test_one_sentence_lists_things_for_two_shops_and_shows_the_list_once(dana):
    await dana.say("get sausages and donuts at heb, and rotisserie chicken at costco")
    (shown,) = await dana.say("ok, whats on the list, show the list")
    assert ("sausages (H-E-B)" in shown.text, "rotisserie chicken (Costco)" in shown.text) == (True, True)


async def test_a_recipe_of_their_own_is_taken_whole_at_one_tap(dana):
    await dana.say("/add 6 lb pork shoulder")
    await dana.tap((await dana.say("Pulled Pork\nServes 4\nIngredients:\n3 lb pork shoulder\nSteps:\nCook.")).card)
    taken = await dana.tap((await dana.say("we made pulled pork"))[-1], "whole recipe")
    assert "3 lb of pork shoulder" in taken.text


async def test_the_fridge_is_shown_by_itself_once_the_pantry_is_long(dana):
    spices = [food.name("en") for food in catalogue.foods().values() if "seasoning" in food.tags][:40]
    await dana.say("/add 1 quart milk in the fridge, rice")
    assert "rice" in (await dana.say("what's in the fridge?")).text
    await dana.say("/add " + ", ".join(spices))
    shown = (await dana.say("what's in the fridge?")).text
    assert ("milk" in shown, "• rice" in shown) == (True, False)


@pytest.mark.parametrize("food", ["pie crust", "baked beans"])
async def test_whether_a_food_may_be_eaten_goes_by_what_its_name_means_in_this_house(dana, food):
    await dana.say("I don't eat pork")
    assert "no, not for Dana" in (await dana.say(f"is {food} ok for everyone?")).text
    assert "no, not for Dana" in (await dana.say(f"can I eat the {food}?")).text
    assert "yes, as far as I know" in (await dana.say("can I eat rice?")).text


async def test_what_they_actually_have_is_a_count(dana):
    await dana.say("bought 6 eggs")
    await dana.say("we actually have 10 eggs")
    assert await dana.stock() == {"egg": 10}


@pytest.mark.parametrize(
    ("said", "foods"),
    [
        ("we have a carton of chicken broth, 2 boxes jiffy", {"chicken_stock", "own:jiffy"}),
        ("bought a dozen eggs, 1 lb land o lakes", {"egg", "own:land o lakes"}),
        ("bought 1 qt whole milk, 2 qt skim", {"milk", "skimmed_milk"}),
        ("bought 2 ears of sweet corn, 1 lb hamburger, lawrys", {"corn_on_the_cob", "minced_beef", "seasoned_salt"}),
    ],
)
async def test_each_entry_of_a_list_is_its_own_food(dana, said, foods):
    await dana.say(said)
    assert (await dana.stock()).keys() == foods


async def test_a_regional_name_in_a_list_is_not_taken_for_a_shop(dana):
    await dana.say("we have flour")
    await dana.say("also ketchup, salsa, crisco, pam, chili powder, cumin")
    assert {"shortening", "cooking_spray", "cumin"} <= (await dana.stock()).keys()


async def test_an_unknown_food_is_explained_in_a_reply_and_its_singular_then_serves_a_recipe(dana):
    await dana.say("/allergy nuts")
    await dana.say("/add 3 zorbs")
    await dana.tap((await dana.say("they're sweet onions")).card)
    recipe = await dana.say("my recipe\nZorb Fry\nserves 1\n1 zorb, chopped\n1 tbsp oil\nFry it for 10 minutes.")
    await dana.tap(recipe.card)
    assert "You have everything" in (await dana.say("let's make zorb fry")).text


async def test_a_name_that_is_explained_takes_the_place_and_date_of_its_food(dana):
    await dana.say("/add 2 lb blorp")
    await dana.say("blorp means yogurt")
    ((place, expires),) = await lots(dana, "place", "expires")
    assert (place, bool(expires)) == ("fridge", True)


async def test_the_word_that_sends_a_recipe_is_not_in_its_title(dana):
    assert "🍳 Pot Roast" in (await dana.say("save: Pot Roast\n3 lb chuck roast\n4 carrots\nCook 8 hours.")).text


async def test_a_pack_that_he_does_not_know_is_asked_about_and_costs_the_list_nothing(dana):
    asked = await dana.say("got brats, 2 lunchables, a flat of strawberries, 6 eggs")
    assert "a flat of strawberries" in asked.text
    assert len(await dana.stock()) == 3


@pytest.mark.parametrize(
    ("said", "food"),
    [
        ("organic chips", "crisps"),
        ("2 packets ranch", "ranch_seasoning"),
        ("2 ranch packets", "ranch_seasoning"),
        ("1 bottle ranch", "ranch_dressing"),
        ("2 bricks Philadelphia cream cheese", "cream_cheese"),
        ("2# hamburger", "minced_beef"),
        ("Go-Gurts", "fruit_yogurt"),
    ],
)
async def test_the_words_around_a_name_tell_which_food_it_is(dana, said, food):
    await dana.say(f"/add {said}")
    assert [*await dana.stock()] == [food]


async def test_the_beef_is_the_ground_beef_on_the_list_and_in_the_pantry(dana):
    for text in ("/add beef", "/buy 3 lb ground beef, chicken broth", "got the beef"):
        await dana.say(text)
    assert [*await dana.stock("shopping")] == ["chicken_stock"]
    assert "3 lb of ground beef" in (await dana.say("how much beef do we have?")).text


async def test_who_is_out_of_a_food_hears_of_its_kinds_that_are_left(dana):
    await dana.say("/add milk, 1 gallon 2% milk")
    await dana.tap((await dana.say("we're out of milk"))[-1], "2% milk")
    assert await dana.stock() == {}


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("2 red peppers, 3 yellow", {"red peppers", "yellow peppers"}),
        ("ho comprato 2 peperoni rossi e 3 gialli", {"peperoni rossi", "peperoni gialli"}),
        ("ho comprato 1 l di latte intero, 2 l scremato", {"latte intero", "latte scremato"}),
    ],
)
async def test_a_bare_quality_takes_the_place_of_the_one_before(dana, said, names):
    await dana.say(said)
    assert {row["name"] for row in (await dana.export())["pantry"]} == names


async def test_the_corn_is_asked_about_where_there_are_ears_and_a_frozen_bag(dana):
    await dana.say("/add 4 ears of corn, 1 bag frozen corn")
    await dana.tap((await dana.say("threw out the corn"))[-1], "ears")
    assert await dana.stock() == {"frozen_corn": 1}


async def test_a_food_in_another_form_is_put_and_dated_as_that(dana):
    await dana.say("/add 4 corn")
    await dana.say("the corn is fresh not canned")
    assert await lots(dana, "food", "place", "expires") == [("corn_on_the_cob", "fridge", "2026-03-12")]


async def test_a_brand_alone_in_a_list_is_a_thing_of_its_own(dana):
    await dana.say("/add 16 oz sour cream, 32 oz Fage, oats, Krusteaz\nolive oil\nDiamond Crystal")
    assert (await dana.stock()).keys() == {
        *("sour_cream", "oats", "olive_oil"),
        *("own:fage", "own:krusteaz", "own:diamond crystal"),
    }


async def test_a_count_under_one_name_leaves_the_lots_of_another(dana):
    await dana.say("/add 3 red peppers, 3 yellow peppers")
    await dana.say("only 1 red pepper left")
    assert await lots(dana, "amount") == [(1,), (3,)]


async def test_what_is_declared_gluten_free_is_served_after_a_yes_and_keeps_its_other_allergens(anna):
    for text in ("/aggiungi 8 salsicce", "mia figlia Marika è celiaca", "le salsicce sono senza glutine"):
        await anna.say(text)
    assert (await anna.stock(), "holds" in await anna.export()) == ({"sausage": 8}, False)
    await anna.say("sì")
    assert "sì" in (await anna.say("Marika può mangiare le salsicce senza glutine?")).text
    await anna.say("/allergy solfiti")
    assert "no, non per Anna" in (await anna.say("posso mangiare le salsicce senza glutine?")).text


async def test_the_chefs_grams_are_shown_in_the_households_units(trattoria, model):
    dana = trattoria.person("Dana", "en")
    await dana.say("set the region to US")
    await dana.say("/add 2 lb chicken thighs")
    model.will("chef", draft("Chicken", ("chicken thighs", 340, "g")))
    assert "12 oz of chicken thighs" in (await dana.say("/cook")).text
