from fractions import Fraction

import pytest

from bot.rendering.words import messages
from kitchen import catalogue
from kitchen.data import LANGUAGES, read_toml
from kitchen.food import Aisle, Allergen, Origin, Place, own_food
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.kinship import ruled_out
from kitchen.lexicon.names import find
from kitchen.objections import objections
from kitchen.quantity import STORED_UNITS, Quantity, Unit
from kitchen.recipe import STAPLES
from kitchen.stock.measures import measure_of

FOODS = catalogue.foods()
TAGS = {"lactose", "raw_meat", "raw_poultry", "raw_fish", "raw_egg", "dried_pulse", "seasoning", "alcohol"}


def those(condition):
    return [food.id for food in FOODS.values() if condition(food)]


def test_the_catalogue_holds_the_staples_and_at_least_1500_foods():
    assert FOODS.keys() >= STAPLES
    assert len(FOODS) >= 1500


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_names_exactly_the_foods_of_the_catalogue(language):
    assert catalogue.table(language, "foods.tsv").keys() == FOODS.keys()
    assert not those(lambda food: not (food.name(language) and food.name(language, one=True)))


def test_families_and_variants_are_foods():
    assert not those(lambda food: food.family and food.family not in FOODS)
    for variants in read_toml("variants.toml").values():
        assert {*variants, *variants.values()} <= FOODS.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_words_and_brands_are_tied_to_foods_or_aisles(language):
    held = {f"with:{one}" for one in (*Allergen, *Origin)}
    assert set().union(*food_words(language).kinds_of.values()) - FOODS.keys() - set(Aisle) - held == set()


def test_a_food_outside_the_catalogue_keeps_its_name_and_is_not_known_to_be_safe():
    food = catalogue.food(own_food("Bagnetto verde"))
    assert (food.name("en"), food.allergens, food.origin) == ("bagnetto verde", None, None)


@pytest.mark.parametrize(
    ("food", "family"),
    [("spaghetti", "pasta"), ("extra_virgin_olive_oil", "oil"), ("sunflower_oil", "oil"), ("cannellini", "beans")],
)
def test_a_kind_stands_in_for_its_family(food, family):
    assert catalogue.is_a(food, family)
    assert not catalogue.is_a(family, food)


@pytest.mark.parametrize(
    ("food", "other"),
    [
        ("sesame_oil", "oil"),
        ("dried_chickpea", "chickpea"),
        ("tuna", "fish"),
        ("almond_milk", "milk"),
        ("chili_powder", "chilli_flakes"),
        ("sichuan_pepper", "black_pepper"),
        ("shaoxing_wine", "wine"),
        ("half_and_half", "cream"),
    ],
)
def test_what_cooks_or_harms_differently_is_no_stand_in(food, other):
    assert not catalogue.is_a(food, other)


def test_whatever_stands_in_for_a_staple_is_safe_for_everyone():
    staples = those(lambda food: STAPLES.intersection(catalogue.lineage(food.id)))
    assert {(FOODS[food].allergens, FOODS[food].origin) for food in staples} == {(frozenset(), Origin.PLANT)}


@pytest.mark.parametrize(
    ("food", "allergens"),
    [
        ("pesto", {"milk", "nuts"}),
        ("stock_cube", {"celery"}),
        ("white_wine", {"sulphites"}),
        ("balsamic_vinegar", {"sulphites"}),
        ("soy_sauce", {"soy", "gluten"}),
        ("worcester_sauce", {"fish"}),
        ("mayonnaise", {"eggs", "mustard"}),
        ("grana", {"milk", "eggs"}),
        ("mortadella", {"nuts"}),
        ("hummus", {"sesame"}),
        ("beer", {"gluten"}),
        ("surimi", {"fish", "crustaceans", "eggs"}),
        ("lactose_free_milk", {"milk"}),
        ("shaoxing_wine", {"gluten"}),
        ("gochujang", {"soy", "gluten"}),
        ("asafoetida", {"gluten"}),
        ("dashi", {"fish"}),
        ("red_curry_paste", {"crustaceans"}),
        ("coffee_creamer", {"milk"}),
        ("baklava", {"eggs"}),
        ("sesame_dressing", {"mustard"}),
        ("bologna", {"nuts"}),
    ],
)
def test_hidden_allergens_are_listed(food, allergens):
    assert FOODS[food].allergens >= allergens


@pytest.mark.parametrize("name", ["vermicelli noodles", "chili seasoning mix", "panela", "cannelloni", "saba"])
def test_a_name_that_may_mean_a_food_with_more_allergens_is_not_taken_for_the_safer_one(name):
    assert find(name, "en").food == own_food(name)


@pytest.mark.parametrize(
    ("name", "allergen"), [("White Lily cornmeal", "gluten"), ("Bush's baked beans", "mustard"), ("Veg-All", "celery")]
)
def test_a_brand_keeps_the_allergen_that_the_plain_food_lacks(name, allergen):
    assert allergen in FOODS[find(name, "en").food].allergens


def test_every_kind_of_pork_is_pork():
    assert {FOODS[food].origin for food in FOODS if catalogue.is_a(food, "pork")} == {Origin.PORK}


@pytest.mark.parametrize("food", ["garlic_paste", "tamarind_paste", "chimichurri"])
def test_a_paste_or_sauce_of_plants_suits_a_vegan(food):
    assert objections(food, ruled_out("vegan"), {}) == ()


def test_whatever_holds_alcohol_is_out_for_someone_who_avoids_it():
    tagged = those(lambda food: "alcohol" in food.tags)
    assert {"tequila", "sake", "eggnog"} <= set(tagged)
    assert [food for food in tagged if not objections(food, ruled_out("alcohol"), {})] == []


def test_each_of_the_fourteen_allergens_is_in_some_food():
    assert frozenset().union(*(food.allergens for food in FOODS.values())) == set(Allergen)


def test_a_compound_food_is_no_safer_than_its_parts():
    strictness = list(Origin).index
    for food in FOODS.values():
        for part in map(FOODS.get, food.contains):
            assert part.allergens <= food.allergens, (food.id, part.id)
            assert strictness(part.origin) <= strictness(food.origin), (food.id, part.id)
            assert "lactose" in food.tags or "lactose" not in part.tags, (food.id, part.id)


def test_a_compound_food_contains_the_parts_of_its_parts():
    assert FOODS["pesto"].contains >= {"basil", "garlic", "pine_nut"}
    assert "tomato" in FOODS["lasagne"].contains


def test_origin_agrees_with_allergens():
    sea = {Allergen.FISH, Allergen.CRUSTACEANS, Allergen.MOLLUSCS}
    assert not those(lambda food: food.allergens & sea and food.origin in (Origin.PLANT, Origin.ANIMAL))
    farm = {Allergen.MILK, Allergen.EGGS}
    assert those(lambda food: food.allergens & farm and food.origin is Origin.PLANT) == ["dark_chocolate"]


def test_free_from_foods_are_free_from_it():
    assert not those(lambda food: food.id.startswith("gluten_free") and Allergen.GLUTEN in food.allergens)
    assert not those(lambda food: food.id.startswith("lactose_free") and "lactose" in food.tags)


def test_tags_are_the_documented_ones_and_agree_with_the_other_facts():
    assert frozenset().union(*(food.tags for food in FOODS.values())) == TAGS
    assert not those(lambda food: "lactose" in food.tags and Allergen.MILK not in food.allergens)
    assert not those(lambda food: "raw_poultry" in food.tags and "raw_meat" not in food.tags)
    assert not those(lambda food: "raw_meat" in food.tags and food.aisle is Aisle.MEAT and not food.use_by)


def test_every_food_but_water_and_salt_has_a_shelf_life_in_its_usual_place():
    assert those(lambda food: food.place not in food.keeps) == ["water", "salt"]


def test_half_and_half_keeps_for_days_and_frozen_corn_in_the_freezer():
    assert FOODS["half_and_half"].keeps[Place.FRIDGE] < 7
    assert FOODS["frozen_corn"].place is Place.FREEZER


def test_only_chilled_food_has_a_use_by_date_and_it_keeps_longer_frozen():
    assert not those(lambda food: food.use_by and food.place is not Place.FRIDGE)
    assert not those(lambda food: food.use_by and food.keeps[Place.FREEZER] <= food.keeps[Place.FRIDGE])


def test_a_usual_pack_is_in_a_unit_that_the_pantry_keeps_and_can_be_weighed():
    assert not those(lambda food: food.pack.unit not in STORED_UNITS - {Unit.CONTAINER})
    assert not those(lambda food: not food.convert(food.pack, Unit.G))


def test_a_seasoning_can_be_measured_by_the_spoon():
    assert not those(lambda food: "seasoning" in food.tags and not food.density)


def test_a_hundred_grams_hold_no_more_than_a_hundred_grams():
    assert not those(lambda food: food.nutrients.protein + food.nutrients.fat + food.nutrients.carbohydrate > 101)


@pytest.mark.parametrize(
    ("food", "amount", "unit", "grams"),
    [("egg", 2, "piece", 100), ("garlic", 2, "clove", 6), ("chickpea", 1, "container", 240), ("water", 1, "cup", 240)],
)
def test_a_cooks_measure_is_weighed_through_the_food(food, amount, unit, grams):
    assert FOODS[food].convert(Quantity.of(amount, unit), Unit.G) == Fraction(grams)


@pytest.mark.parametrize(
    ("food", "unit", "word"),
    [
        ("cannellini", Unit.CONTAINER, "tin"),
        ("passata", Unit.CONTAINER, "bottle"),
        ("passata", Unit.PIECE, "bottle"),
        ("rice", Unit.CONTAINER, "container"),
        ("bread", Unit.PIECE, "loaf"),
        ("parmesan", Unit.PIECE, "piece"),
        ("egg", Unit.PIECE, None),
        ("chicken", Unit.PIECE, None),
    ],
)
def test_a_food_is_counted_in_its_own_word(food, unit, word):
    assert measure_of(food, unit) == word


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_measure_is_of_foods_and_has_a_word(language):
    for table in read_toml("measures.toml").values():
        for word, foods in table.items():
            assert set(foods) <= FOODS.keys()
            assert word == "itself" or f"amounts.unit.{word}" in messages(language)
