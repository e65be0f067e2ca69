import pytest

from kitchen.food import Label, own_food
from kitchen.objections import label_of, objections
from kitchen.restrictions import Restrictions

JAR, LEFTOVERS = own_food("vasetto della zia"), own_food("avanzi di ieri")


def against(food, labels=None, **rules):
    table = Restrictions(**{kind: set(what.split()) for kind, what in rules.items()})
    return {(objection.kind, objection.what) for objection in objections(food, table, labels or {})}


@pytest.mark.parametrize(
    ("food", "kind", "what", "objects"),
    [
        ("pesto", "allergens", "milk", True),
        ("mayonnaise", "allergens", "eggs", True),
        ("soy_sauce", "diets", "gluten_free", True),
        ("stock_cube", "allergens", "celery", True),
        ("worcester_sauce", "diets", "vegetarian", True),
        ("korma_paste", "foods", "cashew", True),
        ("salsa_macha", "foods", "pistachio", True),
        ("almond", "foods", "cashew", False),
        ("almond_milk", "foods", "cashew", False),
        ("kimchi", "foods", "prawn", True),
        ("cod", "foods", "salmon", False),
        ("seeds", "allergens", "sesame", True),
        ("nuts", "allergens", "peanuts", True),
        ("seafood", "allergens", "molluscs", True),
        ("pasta", "allergens", "eggs", False),
        ("gluten_free_pasta", "diets", "gluten_free", False),
        ("honey", "diets", "vegan", True),
        ("cod", "diets", "pescatarian", False),
        ("chicken", "diets", "no_pork", False),
        ("minced_meat", "diets", "no_pork", True),
        ("milk", "diets", "lactose_free", True),
        ("lactose_free_milk", "diets", "lactose_free", False),
        ("lactose_free_milk", "allergens", "milk", True),
        ("nuts", "foods", "walnut", True),
        ("almond", "foods", "walnut", False),
        ("cod", "foods", "fish", True),
        ("tuna", "foods", "fish", True),
        ("tuna", "foods", "fresh_tuna", True),
        ("passata", "foods", "tomato", True),
        ("pesto", "foods", "pine_nut", True),
        ("butter", "foods", "milk", True),
        ("chickpea_flour", "foods", "chickpea", True),
        ("porcini", "dislikes", "mushroom", True),
        ("cheese", "dislikes", "gorgonzola", False),
        ("olive_oil", "dislikes", "olive", False),
        ("mozzarella", "dislikes", "milk", False),
        ("passata", "dislikes", "tomato", True),
    ],
)
def test_a_rule_sees_through_families_and_compound_foods(food, kind, what, objects):
    assert bool(against(food, **{kind: what})) == objects


@pytest.mark.parametrize(
    "rule",
    [{"allergens": "nuts"}, {"foods": "kiwi"}, {"diets": "gluten_free"}, {"diets": "lactose_free"}, {"diets": "vegan"}],
)
def test_unknown_is_not_safe_until_a_label_says(rule):
    assert against(JAR, **rule) == {("unknown", JAR)}
    assert against(JAR, {JAR: Label(allergens=set(), origin="plant")}, **rule) == set()


def test_unknown_is_fine_for_someone_who_only_has_dislikes():
    assert against(JAR, dislikes="olive") == set()


def test_a_label_adds_to_the_catalogue_and_takes_nothing_away():
    labels = {"bread": Label(allergens={"sesame"})}
    assert against("bread", labels, allergens="sesame gluten") == {("allergen", "sesame"), ("allergen", "gluten")}


def test_milk_on_a_label_is_lactose_and_is_not_vegan():
    labels = {JAR: Label(allergens={"milk"}, origin="plant")}
    assert against(JAR, labels, diets="vegan lactose_free") == {("diet", "vegan"), ("diet", "lactose_free")}


def test_the_name_of_an_own_food_gives_it_away():
    cake = own_food("rotolo di noci della zia")
    assert against(cake, {cake: Label(allergens=set())}, allergens="nuts") == {("allergen", "nuts")}


def test_a_name_that_says_free_of_is_believed_once_the_label_agrees():
    bread = own_food("pane della zia senza glutine")
    assert against(bread, diets="gluten_free")
    assert not against(bread, {bread: Label(allergens=set())}, diets="gluten_free")


def test_an_allergy_to_an_own_food_covers_what_is_named_after_it():
    jam = own_food("gelatina di corbezzolo")
    assert against(jam, {jam: Label(allergens=set())}, foods="own:corbezzolo") == {("food", "own:corbezzolo")}


def test_leftovers_are_what_went_into_them():
    labels = {LEFTOVERS: label_of(["spaghetti", "parmesan", "tomato"], {})}
    assert against(LEFTOVERS, labels, allergens="milk fish", foods="tomato") == {
        ("allergen", "milk"),
        ("food", "tomato"),
    }
    assert against(LEFTOVERS, {LEFTOVERS: label_of([JAR], {})}, allergens="fish") == {("unknown", JAR)}


def test_labels_that_contain_each_other_are_read_once():
    labels = {JAR: Label(contains={LEFTOVERS}), LEFTOVERS: Label(contains={JAR, "egg"})}
    assert ("allergen", "eggs") in against(JAR, labels, allergens="eggs")
