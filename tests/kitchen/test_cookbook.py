import os
import random
import re
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from itertools import product

import pytest

from benchmarks.cookbook import TODAY, different_dinners, share_fed
from kitchen import catalogue
from kitchen.audit import audit
from kitchen.cookbook import Unmet, dinners, dishes, fit, nearest, search, why_not
from kitchen.cookbook.page import page, words
from kitchen.data import LANGUAGES
from kitchen.food import Allergen
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity
from kitchen.recipe import STAPLES, Appliance, MealKind, Order
from kitchen.restrictions import Diet, Restrictions

EXHAUSTIVE = bool(os.environ.get("COOKBOOK_EXHAUSTIVE"))
FRIDGE = "2 egg, 1 container chickpea, rosemary, 1/2 courgette"
LARDER = (
    "6 egg, 500 g spaghetti, 2 container canned_tomato, 2 container tuna, 1 container chickpea, 2 courgette, "
    "200 g parmesan, 150 g guanciale, 100 g garlic, 500 g bread, 4 tomato"
)
NOT_EATEN = [
    *(Restrictions(diets=frozenset({diet})) for diet in Diet),
    *(Restrictions(allergens=frozenset({allergen})) for allergen in (Allergen.EGGS, Allergen.MILK, Allergen.FISH)),
]


def items(text, **more):
    for *amount, food in map(str.split, text.split(", ")):
        yield Item(food=food, quantity=Quantity.of(*amount) if amount else SOME, **more)


def holding(text):
    return Pantry.of(items(text), TODAY)


def order(servings=1, language="it", **more):
    return Order(TODAY, language, servings, **more)


def cooked(dish, text, *args, **more):
    return fit(dishes()[dish], holding(text), order(*args, **more))


def amounts(recipe):
    return {one.food: one.quantity for one in recipe.ingredients}


def casts(dish):
    """Sets of foods: the usual ones with every extra, the same with none, then every other choice of every part."""
    parts = [part for part in dish.parts if STAPLES.isdisjoint(part.choices) or part.role == "fat"]
    for turn in range(max(len(part.choices) for part in parts)):
        cast = {}
        for part in parts:
            foods = list(part.choices)
            if free := [food for food in foods[turn % len(foods) :] + foods if food not in cast.values()]:
                cast[part] = free[0]
        yield cast
        if EXHAUSTIVE or not turn:
            yield {part: food for part, food in cast.items() if not part.optional}


def trials(dish):
    """In each language, the usual foods with and without the extras, and one other cast. Or else everything."""
    every, chance = list(casts(dish)), random.Random(dish.id)
    if EXHAUSTIVE:
        return product(every, LANGUAGES, (1, 4, chance.randint(2, 8)))
    picked = (pair for language in LANGUAGES for pair in product([*every[:2], chance.choice(every)], [language]))
    return ((cast, language, chance.randint(1, 8)) for cast, language in picked)


def plenty_of(cast, servings):
    stock = (Item(food=food, quantity=part.choices[food].quantity.times(4 * servings)) for part, food in cast.items())
    return Pantry.of(stock, TODAY)


def stocked_for(*ids):
    foods = {food for dish in ids for food in dishes()[dish].usual_foods()} - STAPLES
    return Pantry.of([Item(food=f, quantity=(catalogue.food(f).pack or SOME).times(6)) for f in sorted(foods)], TODAY)


@pytest.mark.parametrize("dish", dishes().values(), ids=dishes())
def test_a_dish_passes_the_audit(dish):
    for cast, language, diners in trials(dish):
        servings = dish.servings_for(diners)
        pantry = plenty_of(cast, servings)
        tonight = order(servings, language, minutes=dish.minutes_for(servings), pans=dish.pans)
        recipe = fit(dish, pantry, tonight)
        assert recipe, cast.values()
        assert not audit(recipe, pantry, tonight).faults, recipe
        assert 3 <= len(recipe.steps) <= 6, recipe
        text = " ".join((recipe.title, *recipe.steps, recipe.tip))
        assert not re.search(r"[][{}<>|]| [.,:;]|[.,:][.,]|\b(the|il) (and|e)\b|\b(the|with|con)[.,]", text), text


@pytest.mark.parametrize("dish", dishes())
def test_the_words_of_a_dish_use_every_part_and_name_its_appliances(dish):
    parts = {part.role for part in dishes()[dish].parts if STAPLES.isdisjoint(part.choices)}
    for language in LANGUAGES:
        text = " ".join((page(dish, language).title, *page(dish, language).steps))
        text += " ".join(words(language)["phrases"][name] for name in re.findall(r"<(\w+)>", text))
        assert parts <= {role for slot in re.findall(r"([\w+]+)}", text) for role in slot.split("+")}
    said = " ".join(page(dish, "en").steps).lower()
    said = re.sub(r"\b(the|hot) grill\b|\bbake\b(?! in the microwave)", "oven", said)
    assert {one for one in Appliance if re.search(rf"\b{one.replace('_', ' ')}\b", said)} == dishes()[dish].appliances


@pytest.mark.parametrize("restrictions", NOT_EATEN)
def test_whatever_is_written_for_a_diet_is_fit_for_it(restrictions):
    chance = random.Random(NOT_EATEN.index(restrictions))
    tried = list(dishes().values()) if EXHAUSTIVE else chance.sample(list(dishes().values()), 100)
    found = 0
    for dish in tried:
        tonight = order(dish.servings_for(2), chance.choice(LANGUAGES), minutes=600, pans=3)
        tonight = replace(tonight, restrictions=restrictions, will_shop=True)
        if recipe := fit(dish, Pantry(), tonight):
            found += 1
            assert not audit(recipe, Pantry(), tonight).faults, recipe
    assert found >= len(tried) // 5


def test_only_seasonings_are_left_to_taste():
    choices = (choice for dish in dishes().values() for part in dish.parts for choice in part.choices.items())
    by_eye = {food for food, measure in choices if measure.quantity.amount is None}
    assert {food for food in by_eye if "seasoning" not in catalogue.foods()[food].tags} <= STAPLES


def test_nine_homes_in_ten_get_a_dinner_in_fifteen_minutes_and_one_pan():
    assert share_fed(Restrictions()) >= 0.9


@pytest.mark.parametrize("seed", range(2))
def test_a_well_stocked_home_need_not_repeat_a_dinner_in_two_weeks(seed):
    assert different_dinners(seed, minutes=15) == 14


def test_half_a_courgette_goes_into_the_dinner():
    recipe = next(dinners(holding(FRIDGE), order()))
    assert recipe.title == "Frittata di zucchine e ceci al rosmarino"
    assert amounts(recipe)["courgette"] == Quantity.of("1/2")
    assert amounts(recipe)["chickpea"] == Quantity.of("1/2", "container")


def test_two_eggs_alone_are_a_dinner():
    assert amounts(next(dinners(holding("2 egg"), order())))["egg"] == Quantity.of(2)


@pytest.mark.parametrize(("grams", "taken"), [(500, 180), (200, 200), (150, 150), (100, None)])
def test_an_amount_bends_to_what_is_there_but_only_so_far(grams, taken):
    recipe = cooked("pasta_all_olio", f"{grams} g penne", 2)
    assert (recipe and amounts(recipe)["penne"].amount) == taken


@pytest.mark.parametrize("servings", range(1, 9))
def test_eggs_are_whole_and_weights_are_round(servings):
    recipe = cooked(
        "polpette_al_sugo", "12 egg, 3000 g minced_beef, 500 g breadcrumbs, 3000 g passata", servings, minutes=60
    )
    assert amounts(recipe)["egg"].amount.denominator == 1
    assert all(amounts(recipe)[food].amount % 5 == 0 for food in ("minced_beef", "breadcrumbs", "passata"))


def test_some_of_a_food_is_enough_for_an_ordinary_amount():
    assert amounts(cooked("pasta_all_olio", "spaghetti"))["spaghetti"] == Quantity.of(90, "g")


@pytest.mark.parametrize(
    ("food", "title", "said"),
    [
        ("1 courgette", "Frittata di zucchine", "Cuoci la zucchina"),
        ("300 g spinach", "Frittata di spinaci", "Cuoci gli spinaci"),
        ("300 g asparagus", "Frittata di asparagi", "Cuoci gli asparagi"),
        ("300 g mushroom", "Frittata di funghi", "Cuoci i funghi"),
        ("300 g radicchio", "Frittata di radicchio", "Cuoci il radicchio"),
    ],
)
def test_the_words_agree_with_the_food_that_is_used(food, title, said):
    recipe = cooked("frittata_di_verdure", f"2 egg, {food}")
    assert recipe.title == title
    assert said in recipe.steps[1]


@pytest.mark.parametrize(
    ("language", "said"), [("en", "the oats, milk and the water"), ("it", "d'avena, il latte, l'acqua e")]
)
def test_a_list_of_foods_that_the_sentence_adds_to_has_one_and(language, said):
    assert said in cooked("porridge", "500 g oats, 1000 ml milk", 1, language).steps[0]


def test_a_bag_of_peas_is_not_one_pea():
    assert "the peas" in " ".join(cooked("bastoncini_e_piselli", "600 g fish_finger, 1000 g pea", 4, "en").steps)


def test_an_optional_food_takes_its_words_with_it():
    assert "parmesan" in " ".join(cooked("pasta_all_olio", "200 g penne, 50 g parmesan", 1, "en").steps).lower()
    assert "grate" not in " ".join(cooked("pasta_all_olio", "200 g penne", 1, "en").steps).lower()


def test_a_member_of_the_family_that_cooks_differently_does_not_stand_in():
    assert cooked("pollo_al_limone", "300 g chicken_breast, 1 lemon")
    assert not cooked("pollo_al_limone", "300 g chicken_drumstick, 1 lemon")


def test_a_staple_that_the_house_does_not_keep_must_be_in_stock():
    no_oil = STAPLES - {"oil"}
    assert not cooked("pasta_all_olio", "200 g penne", staples=no_oil)
    assert "olive_oil" in amounts(cooked("pasta_all_olio", "200 g penne, 500 ml olive_oil", staples=no_oil))


def test_a_dish_needs_its_time_and_its_pans():
    assert cooked("carbonara", LARDER, minutes=20, pans=2)
    assert not cooked("carbonara", LARDER, minutes=15, pans=2)
    assert not cooked("carbonara", LARDER, minutes=20, pans=1)


def test_what_the_title_names_is_not_optional():
    recipe = cooked("fajitas", "8 flour_tortilla, 400 g chicken_breast, 2 bell_pepper, 2 onion", 2, "en")
    assert (recipe.title, amounts(recipe)["flour_tortilla"]) == (
        "Fajitas with chicken and bell peppers",
        Quantity.of(4),
    )
    assert [one.food for one in recipe.ingredients if one.optional] == ["onion"]


def test_a_crowd_takes_longer_where_the_pan_is_the_limit():
    assert [cooked("uova_al_tegamino", "24 egg", servings).minutes for servings in (4, 8)] == [6, 9]
    assert cooked("uova_al_tegamino", "24 egg", 8, "en").steps[0].startswith("For this many, cook it in 2 batches.")


def test_a_seasoning_is_not_used_up_only_because_there_is_little_of_it():
    sauce = cooked("sugo_di_pomodoro", "2 container canned_tomato, 2 onion", 4, minutes=60)
    assert amounts(sauce)["onion"] == Quantity.of("1/2")


def test_a_second_vegetable_is_not_a_variety_of_the_first():
    recipe = cooked("noodles_saltati", "200 g noodles, soy_sauce, 2 courgette, 2 yellow_squash")
    assert len({"courgette", "yellow_squash"} & set(amounts(recipe))) == 1


@pytest.mark.parametrize(("first", "later"), [("mushroom", "broccoli"), ("broccoli", "mushroom")])
def test_what_spoils_first_is_cooked_first(first, later):
    pantry = holding("500 g penne")
    pantry.add(items(f"300 g {first}", expires=TODAY), TODAY)
    pantry.add(items(f"300 g {later}", expires=TODAY + timedelta(days=6)), TODAY)
    assert first in amounts(next(dinners(pantry, order())))


def test_what_is_past_its_use_by_date_is_never_cooked():
    pantry = Pantry.of(items("300 g chicken_breast", expires=TODAY - timedelta(days=1), use_by=True), TODAY)
    assert not list(dinners(pantry, order()))


def test_a_dislike_is_left_out_even_as_a_garnish():
    fussy = order(restrictions=Restrictions(dislikes=frozenset({"garlic", "cheese"})))
    used = {food for recipe in dinners(holding(LARDER), fussy) for food in amounts(recipe)}
    assert "spaghetti" in used
    assert not used & {"garlic", "parmesan"}


@pytest.mark.parametrize("by", ["dish", "title"])
def test_what_was_turned_down_comes_last(by):
    first = next(dinners(holding(LARDER), order()))
    assert list(dinners(holding(LARDER), order(), avoid=[getattr(first, by)]))[-1] == first


def test_a_favourite_moves_up():
    second = list(dinners(holding(LARDER), order()))[1]
    assert next(dinners(holding(LARDER), order(), liked=[second.dish])) == second


@pytest.mark.parametrize(
    ("wish", "language", "in_the_title"),
    [
        ("mi va una carbonara", "it", "carbonara"),
        ("qualcosa col tonno", "it", "tonno"),
        ("una zuppa, per favore", "it", "ceci|pomodoro"),
        ("something cold", "en", "salad|Panzanella"),
        ("a frittata", "en", "frittata"),
    ],
)
def test_a_wish_comes_first(wish, language, in_the_title):
    recipe = next(dinners(holding(LARDER), order(1, language, minutes=30, pans=2), wish=wish))
    assert re.search(in_the_title, recipe.title)


@pytest.mark.parametrize(("wish", "language"), [("senza uova ma con il tonno", "it"), ("no eggs, tuna please", "en")])
def test_a_wish_can_rule_a_food_out(wish, language):
    offered = list(dinners(holding(LARDER), order(1, language), wish=wish))
    assert "tuna" in amounts(offered[0])
    assert not any("egg" in amounts(recipe) for recipe in offered)


def test_for_someone_who_will_shop_the_audit_lists_what_is_lacking():
    pantry, tonight = holding("500 g penne, 2 egg, 10 g pecorino"), order(2, minutes=30, pans=2, will_shop=True)
    missing = audit(fit(dishes()["carbonara"], pantry, tonight), pantry, tonight).missing
    assert {item.food: item.quantity.amount for item in missing} == {"guanciale": Fraction(100), "pecorino": 40}


def test_with_nothing_to_cook_one_everyday_purchase_makes_a_dinner():
    pantry, tonight = holding("1 lemon, 200 g parmesan"), order(2)
    assert not list(dinners(pantry, tonight))
    ideas = nearest(pantry, tonight)
    assert len({missing for _, missing in ideas}) == 3
    assert ideas[0][1][0].food in ("pasta", "egg", "spaghetti")
    for recipe, missing in ideas:
        stocked = pantry.copy()
        stocked.add(missing, TODAY)
        assert len(missing) == 1
        assert audit(recipe, stocked, replace(tonight, will_shop=False)).passed


@pytest.mark.parametrize(
    ("query", "language", "dish"),
    [
        ("carbonara", "it", "carbonara"),
        ("RAGU", "it", "ragu"),
        ("pasta e fagioli", "it", "pasta_e_fagioli"),
        ("cacio e pepe", "it", "cacio_e_pepe"),
        ("parmigiana", "it", "parmigiana"),
        ("minestrone", "it", "minestrone"),
        ("risotto ai funghi", "it", "risotto_ai_funghi"),
        ("amatricana", "it", "amatriciana"),
        ("spag bol", "en", "ragu"),
        ("mac and cheese", "en", "macaroni_cheese"),
        ("shepherd's pie", "en", "cottage_pie"),
    ],
)
def test_a_dish_is_found_by_the_name_people_give_it(query, language, dish):
    assert search(query, language)[0].id == dish


def test_dishes_are_found_by_an_ingredient():
    assert {"pasta_alla_norma", "parmigiana", "caponata"} <= {dish.id for dish in search("eggplant", "en")}


@pytest.mark.parametrize("query", ["", "?!", "cacciavite", "x" * 5000])
def test_a_search_for_no_dish_finds_none(query):
    assert search(query, "it") == []


@pytest.mark.parametrize(("kind", "dish"), [("breakfast", "porridge"), ("bake", "scones"), ("dinner", "gricia")])
def test_only_what_suits_the_kind_of_meal_is_offered(kind, dish):
    pantry = stocked_for("porridge", "scones", "gricia")
    offered = {recipe.dish for recipe in dinners(pantry, order(minutes=60, kind=MealKind(kind)))}
    assert offered & {"porridge", "scones", "gricia"} == {dish}


def test_a_dish_needs_its_appliance():
    def offered(*appliances):
        tonight = order(2, minutes=60, appliances=frozenset(appliances))
        return {recipe.dish for recipe in dinners(stocked_for("cosce_ad_aria"), tonight)} & both

    both = {"cosce_ad_aria", "pollo_e_patate_al_forno"}
    assert offered() == set()
    assert offered(Appliance.OVEN) == {"pollo_e_patate_al_forno"}
    assert offered(Appliance.AIR_FRYER) == {"cosce_ad_aria"}


MANY = ("egg_bhurji", "salmone_ad_aria", "pancakes", "insalata_greca", "burrito_di_fagioli", "gricia", "scones")


@pytest.mark.parametrize(
    ("wish", "language", "field", "value"),
    [
        ("indian", "en", "cuisine", "indian"),
        ("qualcosa di indiano", "it", "cuisine", "indian"),
        ("some Mexican food please", "en", "cuisine", "mexican"),
        ("cucina messicana", "it", "cuisine", "mexican"),
        ("air fryer", "en", "appliances", {"air_fryer"}),
        ("con la friggitrice ad aria", "it", "appliances", {"air_fryer"}),
        ("american pancakes", "en", "id", "pancakes"),
        ("un dolce", "it", "kind", "cakes"),
    ],
)
def test_a_wish_for_a_cuisine_an_appliance_or_another_meal_is_met(wish, language, field, value):
    pantry, tonight = stocked_for(*MANY), order(2, language, minutes=30)
    assert getattr(dishes()[next(dinners(pantry, tonight, wish=wish)).dish], field) == value
    assert why_not(wish, pantry, tonight) is None


@pytest.mark.parametrize(("wish", "language"), [("high protein", "en"), ("ricco di proteine", "it")])
def test_a_wish_for_protein_is_met_by_the_amounts_on_the_card(wish, language):
    pantry = holding("500 g penne, 400 g chicken_breast")
    pantry.add(items("300 g mushroom", expires=TODAY), TODAY)
    assert "chicken_breast" in amounts(next(dinners(pantry, order(2, language), wish=wish)))
    assert why_not(wish, holding("500 g penne"), order(2, language)).missing


@pytest.mark.parametrize("wish", ["", "something light", "vegetarian", "egg-free pasta", "Leo can't have eggs", "tuna"])
def test_a_wish_that_asks_for_nothing_lacking_has_no_excuse(wish):
    assert why_not(wish, holding(LARDER), order(2, "en")) is None


@pytest.mark.parametrize(("wish", "language"), [("ethiopian", "en"), ("bouillabaisse", "en"), ("cucina tedesca", "it")])
def test_what_the_book_does_not_have_is_known_to_be_absent(wish, language):
    assert why_not(wish, holding(LARDER), order(2, language)) == Unmet()


def test_an_unmet_wish_says_what_is_lacking():
    slow = why_not("carbonara", holding(LARDER), order(2))
    assert (slow.nearest.dish, slow.minutes, slow.pans, slow.missing) == ("carbonara", 20, 2, ())
    short = why_not("indian", holding("6 egg, 3 onion, 4 tomato, turmeric"), order(2, "en"))
    assert (dishes()[short.nearest.dish].cuisine, len(short.missing), short.minutes) == ("indian", 1, None)
    no_oven = why_not("scones", stocked_for("scones"), order(2, minutes=60, appliances=frozenset()))
    assert no_oven.appliances == {Appliance.OVEN}
    vegan = order(2, restrictions=Restrictions(diets=frozenset({Diet.VEGAN})))
    assert why_not("carbonara", holding(LARDER), vegan) == Unmet(forbidden=True)


def test_a_word_in_the_name_of_a_food_asks_for_no_cuisine():
    assert why_not("greek yogurt", stocked_for("cilbir"), order(2, "en")) is None


@pytest.mark.parametrize(("diners", "servings", "flour"), [(1, 8, 175), (8, 8, 175), (9, 16, 350)])
def test_a_cake_is_made_in_whole_tins_and_exact_amounts(diners, servings, flour):
    recipe = fit(dishes()["lemon_drizzle"], stocked_for("lemon_drizzle"), order(diners, "en", minutes=90))
    assert (recipe.servings, amounts(recipe)["flour"]) == (servings, Quantity.of(flour, "g"))
    assert ("its own tin" in recipe.steps[0]) == (servings > 8)


def test_a_whole_chicken_suits_only_the_table_that_it_feeds():
    assert [dishes()["pollo_arrosto"].suits(order(diners, minutes=180)) for diners in (2, 4)] == [False, True]


def test_a_cake_does_not_bend_to_a_short_bag_of_flour():
    rest = "500 g butter, 500 g sugar, 6 egg, 50 g baking_powder, 3 lemon"
    assert cooked("lemon_drizzle", f"175 g flour, {rest}", minutes=90)
    assert not cooked("lemon_drizzle", f"150 g flour, {rest}", minutes=90)


@pytest.mark.parametrize(
    ("servings", "food", "amount"),
    [
        (1, "turmeric", "1/4 tsp"),
        (3, "turmeric", "3/4 tsp"),
        (1, "lemon", "1/2 piece"),
        (12, "mustard_seed", "2 tbsp"),
        (5, "oil", "5 tbsp"),
    ],
)
def test_small_things_are_scaled_too(servings, food, amount):
    recipe = fit(dishes()["lemon_rice"], stocked_for("lemon_rice"), order(servings, minutes=30))
    assert amounts(recipe)[food] == Quantity.of(*amount.split())
