"""What an objection says, and what a label or a name can and cannot change."""

import pytest

from kitchen.food import Label, own_food
from kitchen.objections import label_of, objections
from kitchen.restrictions import Restrictions

JAR = own_food("vasetto della zia")
HARMLESS = Label(allergens=set(), origin="plant")


def against(food, labels=None, **rules):
    table = Restrictions(**{kind: set(what.split()) for kind, what in rules.items()})
    return {(objection.kind, objection.what) for objection in objections(food, table, labels or {})}


@pytest.mark.parametrize(
    ("food", "rule", "objection"),
    [
        ("porcini", {"dislikes": "mushroom"}, ("dislike", "mushroom")),
        ("porcini", {"foods": "mushroom"}, ("food", "mushroom")),
        ("spaghetti", {"diets": "gluten_free"}, ("diet", "gluten_free")),
        ("spaghetti", {"allergens": "gluten"}, ("allergen", "gluten")),
        ("crab", {"foods": "seafood"}, ("food", "seafood")),
    ],
)
def test_an_objection_names_the_rule(food, rule, objection):
    assert against(food, **rule) == {objection}


def test_being_seafood_does_not_make_a_crab_a_mollusc():
    assert against("crab", allergens="molluscs") == set()


@pytest.mark.parametrize(
    ("label", "rule", "objection"),
    [
        (Label(allergens={"gluten"}), {"diets": "gluten_free"}, ("diet", "gluten_free")),
        (Label(allergens={"eggs"}), {"foods": "egg"}, ("food", "egg")),
        (Label(allergens={"fish"}, origin="plant"), {"diets": "vegetarian"}, ("diet", "vegetarian")),
        (Label(allergens={"fish"}), {"diets": "vegetarian"}, ("diet", "vegetarian")),
        (Label(origin="pork"), {"diets": "no_pork"}, ("diet", "no_pork")),
        (HARMLESS.but(contains=frozenset({"kiwi"})), {"foods": "kiwi"}, ("food", "kiwi")),
    ],
)
def test_a_label_is_believed_in_what_it_admits(label, rule, objection):
    assert against(JAR, {JAR: label}, **rule) == {objection}


def test_a_label_of_allergens_says_nothing_of_meat_nor_one_of_origin_of_allergens():
    assert against(JAR, {JAR: Label(allergens=set())}, diets="vegetarian") == {("unknown", JAR)}
    assert against(JAR, {JAR: Label(origin="plant")}, allergens="nuts") == {("unknown", JAR)}
    assert against(JAR, {JAR: Label(origin="plant")}, diets="vegetarian") == set()


def test_a_label_that_says_milk_does_not_put_lactose_back_into_milk_without_it():
    assert against("lactose_free_milk", {"lactose_free_milk": Label(allergens={"milk"})}, diets="lactose_free") == set()


def test_the_label_of_a_part_counts_for_the_whole():
    labels = {"tomato": Label(allergens={"celery"})}
    named = own_food("conserva di pomodoro della zia")
    assert against("passata", labels, allergens="celery") == {("allergen", "celery")}
    assert against(named, labels | {named: HARMLESS}, allergens="celery") == {("allergen", "celery")}


def test_a_name_waives_only_what_it_claims():
    rusks = own_food("pane alle noci della zia senza glutine")
    assert against(rusks, {rusks: HARMLESS}, allergens="gluten nuts") == {("allergen", "nuts")}


def test_a_dish_is_labelled_with_all_its_allergens_and_its_least_vegetarian_part():
    assert label_of([], {}) == HARMLESS
    assert label_of(["egg", "tuna", "tomato"], {}).origin == "fish"
    assert label_of(["egg", JAR], {JAR: Label(allergens={"nuts"}, origin="pork")}) == Label(
        allergens={"eggs", "nuts"}, origin="pork", contains={"egg", JAR}
    )
