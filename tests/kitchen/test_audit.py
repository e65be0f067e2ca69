import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen import nutrition
from kitchen.audit import audit
from kitchen.food import Allergen, Label, own_food
from kitchen.pantry import Pantry
from kitchen.recipe import Order
from kitchen.recipes import safety
from kitchen.restrictions import Restrictions
from tests.kitchen.auditing import SAUCE, TODAY, check, dish, faults, lot, use


def test_only_measured_foods_that_are_no_staples_are_taken():
    recipe = dish(use("egg", "2"), use("rosemary"), use("olive_oil", "1 tbsp"), use("salt"), use("water", "20 ml"))
    verdict = check(recipe, lot("egg", "2"), lot("rosemary"), lot("olive_oil", "500 ml"))
    assert (verdict.passed, verdict.needs, verdict.recipe) == (True, (lot("egg", "2"),), recipe)


@pytest.mark.parametrize("again", ["2", "60 g"])
def test_repeats_are_summed(again):
    assert faults(check(dish(use("egg", "2"), use("egg", again)), lot("egg", "2"))) == [("short", "egg")]


def test_what_is_short_is_no_fault_for_someone_who_will_shop():
    recipe = dish(use("egg", "3"), use("salmon", "100 g"), use("dill"))
    assert [kind for kind, _ in faults(check(recipe, lot("egg", "2")))] == ["short"] * 3
    verdict = check(recipe, lot("egg", "2"), will_shop=True)
    assert (verdict.passed, verdict.missing) == (True, (lot("egg", "1"), lot("salmon", "100 g"), lot("dill")))


@pytest.mark.parametrize(
    "absurd",
    [
        use("egg", "-2"),
        use("egg", "0"),
        use("egg", "0.001"),
        use("salt", "500 g"),
        use("oil", "1000 ml"),
        use("egg", "40"),
    ],
)
def test_an_absurd_amount_is_a_fault(absurd):
    verdict = check(dish(use("egg", "3"), absurd), lot("egg", "60"))
    assert faults(verdict) == [("amount", absurd.food)]


def test_to_taste_hides_no_main_ingredient():
    stock = lot("spaghetti", "500 g"), lot("parmesan", "200 g"), lot("salmon", "200 g")
    assert check(dish(use("spaghetti", "80 g"), use("parmesan")), *stock).passed
    assert faults(check(dish(use("spaghetti", "80 g"), use("salmon")), *stock)) == [("no_amount", "salmon")]
    assert faults(check(dish(use("parmesan")), *stock)) == [("no_amount", "parmesan")]
    assert check(dish(use("salmon")), lot("salmon")).passed


def test_food_past_its_use_by_date_does_not_count():
    recipe = dish(use("chicken", "150 g"))
    assert faults(check(recipe, lot("chicken_breast", "300 g", days=-1))) == [("expired", "chicken")]
    assert check(recipe, lot("chicken_breast", "300 g", days=0)).passed


def test_a_unit_that_says_nothing_of_the_stock_is_not_guessed_at():
    verdict = check(dish(use(SAUCE, "50 g")), lot(SAUCE, "1 container"), will_shop=True)
    assert (faults(verdict), verdict.missing) == ([("unit", SAUCE)], ())


def test_a_general_food_becomes_the_kind_that_expires_first_and_is_enough():
    stock = lot("penne", "500 g", 90), lot("spaghetti", "500 g", 30), lot("fusilli", "20 g", 5)
    assert check(dish(use("pasta", "80 g")), *stock).recipe.ingredients == (use("spaghetti", "80 g"),)


def test_kinds_are_put_together_where_none_is_enough():
    stock = lot("penne", "50 g", 5), lot("fusilli", "50 g", 9)
    assert check(dish(use("pasta", "80 g")), *stock).needs == (lot("penne", "50 g"), lot("fusilli", "30 g"))


def test_a_general_food_leaves_a_kind_to_the_ingredient_that_names_it():
    stock = lot("mozzarella", "100 g", 1), lot("cheddar", "100 g", 9)
    verdict = check(dish(use("cheese", "100 g"), use("mozzarella", "100 g")), *stock)
    assert verdict.needs == (lot("cheddar", "100 g"), lot("mozzarella", "100 g"))


def test_a_general_food_becomes_a_kind_that_the_table_can_eat():
    recipe, coeliac = dish(use("pasta", "80 g")), {"diets": {"gluten_free"}}
    stock = lot("spaghetti", "500 g", 5), lot("gluten_free_pasta", "500 g", 90)
    assert check(recipe, *stock, avoid=coeliac).needs == (lot("gluten_free_pasta", "80 g"),)
    assert faults(check(recipe, stock[0], avoid=coeliac)) == [("forbidden", "spaghetti")]


def test_two_tomatoes_are_not_two_cherry_tomatoes():
    (need,) = check(dish(use("tomato", "2")), lot("cherry_tomato", "500 g")).needs
    assert (need.quantity.unit, need.quantity.amount > 150) == ("g", True)


@pytest.mark.parametrize(
    ("asked", "stocked", "does"),
    [
        ("spaghetti", "pasta", True),
        ("parmesan", "cheese", True),
        ("lemon_juice", "lemon", True),
        ("gluten_free_pasta", "pasta", False),
        ("lactose_free_milk", "milk", False),
        ("salmon", "fish", False),
        ("penne", "spaghetti", False),
    ],
)
def test_a_general_food_in_stock_does_for_an_ordinary_kind(asked, stocked, does):
    verdict = check(dish(use(asked, "50 g")), lot(stocked, "500 g"))
    assert (verdict.passed, verdict.needs[0].food) == (does, stocked if does else asked)


def test_an_optional_food_that_is_lacking_is_left_out_and_the_step_says_so():
    recipe = dish(use("egg", "2"), use("parsley", optional=True), steps=["Servi col prezzemolo tritato, se ti piace."])
    served = check(recipe, lot("egg", "2")).recipe
    assert (served.ingredients, served.steps) == ((use("egg", "2"),), ("Servi col prezzemolo tritato (se ne hai).",))
    assert check(served, lot("egg", "2")).passed


def test_an_optional_food_that_is_forbidden_is_left_out_unless_the_text_names_it():
    recipe, stock = dish(use("egg", "2"), use("parmesan", "10 g", True)), (lot("egg", "2"), lot("parmesan", "99 g"))
    milk = {"allergens": {"milk"}}
    verdict = check(recipe, *stock, avoid=milk)
    assert (verdict.passed, verdict.needs) == (True, (lot("egg", "2"),))
    named = recipe.but(steps=("Aggiungi il parmigiano.",))
    assert faults(check(named, *stock, avoid=milk)) == [("forbidden", "parmesan")]


def test_a_staple_is_subject_to_allergies():
    recipe = dish(use("egg", "2"), use("sunflower_oil"))
    assert faults(check(recipe, lot("egg", "2"), avoid={"foods": {"sunflower_oil"}})) == [
        ("forbidden", "sunflower_oil")
    ]


def test_plain_oil_becomes_a_kind_that_the_table_can_eat():
    recipe = dish(use("egg", "2"), use("oil"), steps=["Scalda l'olio."])
    verdict = check(recipe, lot("egg", "2"), avoid={"foods": {"sunflower_oil"}})
    assert (verdict.passed, verdict.recipe.ingredients[1].food) == (True, "olive_oil")


def test_an_own_food_waits_for_a_label_when_someone_is_allergic():
    recipe, stock, nuts = dish(use(SAUCE, "50 g")), lot(SAUCE, "200 g"), {"allergens": {Allergen.NUTS}}
    assert faults(check(recipe, stock, avoid=nuts)) == [("unlabelled", SAUCE)]
    assert check(recipe, stock, avoid=nuts, labels={SAUCE: Label(allergens=frozenset())}).passed


def test_an_own_food_in_the_steps_must_be_listed_too():
    recipe = dish(use("egg", "2"), steps=["Condisci con l'intingolo della zia."])
    assert faults(check(recipe, lot("egg", "2"), lot(SAUCE))) == [("unlisted", SAUCE)]


def test_what_is_not_food_is_not_cooked_for_being_in_the_pantry():
    bleach = own_food("candeggina")
    assert faults(check(dish(use(bleach, "10 ml")), lot(bleach, "1000 ml"))) == [("not_food", None)]


@pytest.mark.parametrize(
    ("change", "kind", "found"),
    [
        ({"minutes": 60}, "minutes", 60),
        ({"minutes": 0}, "minutes", 0),
        ({"pans": 3}, "pans", 3),
        ({"servings": 2}, "servings", 2),
        ({"steps": [" "]}, "no_steps", None),
    ],
)
def test_a_recipe_must_fit_the_order(change, kind, found):
    (fault,) = check(dish(use("egg", "2"), **change), lot("egg", "2")).faults
    assert (fault.kind, fault.found) == (kind, found)


def test_the_card_owns_up_to_the_time_in_its_steps():
    recipe = dish(use("egg", "2"), minutes=5, steps=["Cuoci 12 minuti."])
    assert check(recipe, lot("egg", "2")).recipe.minutes == 12


def test_dried_beans_are_no_quick_dinner():
    recipe, stock = dish(use("dried_beans", "80 g")), lot("dried_beans", "500 g")
    assert faults(check(recipe, stock)) == [("minutes", None)]
    assert check(recipe, stock, minutes=90).passed


def test_seasonings_alone_are_no_dinner():
    assert faults(check(dish(use("water", "200 ml"), use("rosemary")), lot("rosemary"))) == [("no_ingredients", None)]


def test_the_nutritionists_line_breaks_no_diet():
    recipe = dish(use("egg", "2"), note="Poche proteine: aggiungi del tonno. E un po' di frutta.")
    assert check(recipe, lot("egg", "2")).recipe.note == recipe.note
    avoid = {"diets": {"vegetarian"}, "foods": {"kiwi"}}
    verdict = check(recipe, lot("egg", "2"), avoid=avoid)
    assert (verdict.passed, verdict.recipe.note) == (True, "")


def test_a_households_own_recipe_is_held_to_the_diets_and_not_to_its_list():
    recipe = dish(use("egg"), steps=["Servi col pane."], dish="own-1")
    assert check(recipe, lot("egg", "6")).passed
    assert faults(check(recipe, lot("egg", "6"), avoid={"diets": {"gluten_free"}})) == [("forbidden", "bread")]


def test_a_serving_is_computed_from_the_catalogue():
    serving = nutrition.per_serving(dish(use("spaghetti", "200 g"), use("water", "900 ml"), use("salt"), servings=2))
    assert (340 <= serving.kcal <= 380, 11 <= serving.protein <= 14) == (True, True)
    assert (serving.grams, serving.complete) == (100, True)
    assert not nutrition.per_serving(dish(use("spaghetti", "100 g"), use(SAUCE, "50 g"))).complete


def test_raw_foods_bring_their_safety_rules():
    assert safety.rules(dish(use("egg"), use("chicken_breast"), use("dried_beans"))) == (
        "poultry",
        "eggs",
        "dried_beans",
    )
    assert safety.rules(dish(use("tuna"), use("ham"), use("chickpea"), use("red_lentil"))) == ()


FOODS = st.sampled_from(
    [
        "pasta",
        "long_pasta",
        "spaghetti",
        "gluten_free_pasta",
        "cheese",
        "parmesan",
        "grana",
        "tomato",
        "cherry_tomato",
        "egg",
    ]
)
AMOUNTS = st.sampled_from(["", "1", "3", "30 g", "80 g", "200 g"])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.builds(use, FOODS, AMOUNTS, st.booleans()), max_size=4),
    st.lists(st.builds(lot, FOODS, AMOUNTS, st.integers(-2, 5)), max_size=8),
    st.sampled_from([None, {"diets": {"gluten_free"}}, {"allergens": {"eggs"}}]),
    st.booleans(),
)
def test_a_verdict_stands_a_second_audit_and_its_needs_can_be_taken(ingredients, lots, avoid, will_shop):
    pantry = Pantry.of(lots, TODAY)
    order = Order(TODAY, "it", restrictions=Restrictions(**avoid or {}), will_shop=will_shop)
    verdict = audit(dish(*ingredients), pantry, order)
    again = audit(verdict.recipe, pantry, order)
    assert again == verdict if verdict.passed else not again.passed
    if verdict.passed:
        pantry.add(verdict.missing, TODAY)
        assert pantry.shortages(verdict.needs, TODAY) == []
