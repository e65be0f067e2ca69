"""The audit at its edges: the last amount that passes, the first that does not, and what a fault says."""

import pytest

from kitchen.audit import Fault
from kitchen.audit.method import brought_in
from kitchen.food import Label, own_food
from kitchen.pantry import Shortage
from kitchen.quantity import Quantity
from kitchen.recipe import STAPLES, Order
from tests.kitchen.auditing import SAUCE, TODAY, amount, check, dish, faults, lot, use

EGGS, SOME_EGGS = use("egg", "2"), lot("egg", "12")


@pytest.mark.parametrize(
    ("food", "most", "unit"),
    [
        ("water", 6000, "g"),
        ("salt", 50, "g"),
        ("black_pepper", 14, "g"),
        ("olive_oil", 250, "g"),
        ("rosemary", 200, "g"),
        ("potato", 3000, "g"),
        (SAUCE, 3000, "ml"),
        (SAUCE, 200, "tbsp"),
        (SAUCE, 90, "piece"),
    ],
)
def test_what_is_too_much_grows_with_the_servings(food, most, unit):
    def for_three(much):
        recipe = dish(EGGS, use(food, f"{much} {unit}"), servings=3)
        return check(recipe, SOME_EGGS, lot(food, f"9000 {unit}"), servings=3).faults

    assert for_three(most) == ()
    assert for_three(most + 1) == (Fault("amount", food, Quantity.of(most + 1, unit)),)


def test_a_twentieth_is_the_least_that_can_be_taken():
    assert check(dish(use("egg", "1/20")), SOME_EGGS).passed
    verdict = check(dish(use("egg", "1/21")), SOME_EGGS)
    assert (verdict.faults, verdict.needs) == ((Fault("amount", "egg", amount("1/21")),), ())


def test_a_fault_of_stock_says_what_is_needed_and_what_is_there():
    short = Shortage("egg", amount("3"), amount("1"), (amount("2"),))
    assert check(dish(use("egg", "3")), lot("egg", "2")).faults == (Fault("short", "egg", shortage=short),)
    apart = Shortage(SAUCE, amount("50 g"), amount("50 g"), (amount("1 container"),))
    verdict = check(dish(use(SAUCE, "50 g")), lot(SAUCE, "1 container"))
    assert verdict.faults == (Fault("unit", SAUCE, amount("50 g"), apart),)


def test_too_little_in_a_unit_that_compares_is_short_whatever_else_is_there():
    recipe = dish(use(SAUCE, "600 g"))
    assert faults(check(recipe, lot(SAUCE, "1 container"), lot(SAUCE, "100 g"))) == [("short", SAUCE)]
    assert faults(check(recipe, lot(SAUCE))) == [("short", SAUCE)]


def test_a_seasoning_that_cannot_be_weighed_against_its_jar_passes_and_is_not_taken():
    verdict = check(dish(EGGS, use("oregano", "2 slice")), SOME_EGGS, lot("oregano", "20 g"))
    assert (verdict.faults, verdict.needs) == ((), (lot("egg", "2"),))
    assert faults(check(dish(EGGS, use("oregano", "30 g")), SOME_EGGS, lot("oregano", "20 g"))) == [
        ("short", "oregano")
    ]


def test_a_lot_past_its_date_does_not_make_up_for_the_good_one():
    stock = lot("chicken_breast", "300 g", -1), lot("chicken_breast", "100 g", 1)
    assert faults(check(dish(use("chicken_breast", "150 g")), *stock)) == [("expired", "chicken_breast")]


def test_a_spoon_from_a_jar_of_ones_own_is_by_eye_and_a_weighed_one_is_not():
    recipe = dish(EGGS, use(SAUCE))
    assert check(recipe, SOME_EGGS, lot(SAUCE, "1 container")).passed
    assert faults(check(recipe, SOME_EGGS, lot(SAUCE, "200 g"))) == [("no_amount", SAUCE)]


def test_a_main_food_that_is_only_some_still_lets_the_cheese_be_by_eye():
    assert check(dish(use("spaghetti"), use("parmesan")), lot("spaghetti"), lot("parmesan", "200 g")).passed


def test_a_measured_trimming_is_a_main_and_a_staple_or_a_seasoning_is_not():
    stock = lot("parmesan", "200 g"), lot("butter", "200 g"), lot("rosemary", "20 g")
    assert check(dish(use("butter", "20 g"), use("parmesan")), *stock).passed
    thin = dish(use("oil", "1 tbsp"), use("rosemary", "2 g"), use("parmesan"))
    assert faults(check(thin, *stock)) == [("no_amount", "parmesan")]


@pytest.mark.parametrize("change", [{"minutes": 1}, {"minutes": 15}, {"pans": 0}])
def test_one_minute_all_the_minutes_and_no_pan_fit(change):
    verdict = check(dish(EGGS, **change), SOME_EGGS)
    assert (verdict.faults, verdict.recipe) == ((), dish(EGGS, **change))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"minutes": 16}, Fault("minutes", found=16, allowed=15)),
        ({"minutes": 0, "steps": ["Cuoci 5 minuti."]}, Fault("minutes", found=0, allowed=15)),
        ({"pans": 2}, Fault("pans", found=2, allowed=1)),
        ({"pans": -1}, Fault("pans", found=-1, allowed=1)),
        ({"steps": ["In un'altra padella cuoci le uova."]}, Fault("pans", found=2, allowed=1)),
        ({"servings": 2}, Fault("servings", found=2, allowed=1)),
    ],
)
def test_a_fault_of_the_order_says_what_was_found_and_what_is_allowed(change, fault):
    assert check(dish(EGGS, **change), SOME_EGGS).faults == (fault,)


def test_the_cards_time_counts_waits_side_by_side_where_there_are_two_pans():
    recipe = dish(EGGS, minutes=1, pans=2, steps=["Cuoci 10 minuti.", "Scalda 10 minuti."])
    assert check(recipe, SOME_EGGS, pans=2).recipe.minutes == 10


def test_a_food_that_is_both_forbidden_and_unknown_is_forbidden():
    cake = own_food("rotolo di noci della zia")
    verdict = check(dish(use(cake, "50 g")), lot(cake, "200 g"), avoid={"allergens": {"nuts"}})
    assert faults(verdict) == [("forbidden", cake)]


def test_what_is_not_food_is_named():
    assert check(dish(EGGS, steps=["Un goccio di candeggina."]), SOME_EGGS).faults == (
        Fault("not_food", word="candeggina"),
    )


@pytest.mark.parametrize("where", ["title", "steps"])
def test_a_food_is_held_to_the_diets_wherever_it_is_named(where):
    text = "Uova con le acciughe"
    verdict = check(
        dish(EGGS, **{where: [text] if where == "steps" else text}), SOME_EGGS, avoid={"diets": {"vegetarian"}}
    )
    assert ("forbidden", "anchovy") in faults(verdict)
    assert ("unlisted", "anchovy") in faults(verdict)


@pytest.mark.parametrize(
    "known",
    [{"avoid": {"foods": {SAUCE}}}, {"avoid": {"dislikes": {SAUCE}}}, {"labels": {SAUCE: Label()}}],
    ids=["allergy", "dislike", "label"],
)
def test_a_food_that_only_the_table_knows_by_name_is_seen_in_the_steps(known):
    recipe = dish(EGGS, steps=["Condisci con l'intingolo della zia."])
    assert ("unlisted", SAUCE) in faults(check(recipe, SOME_EGGS, **known))


def test_what_a_label_lists_may_be_named_in_the_steps():
    recipe, stock = dish(use(SAUCE, "50 g"), steps=["Scalda finché i capperi sfrigolano."]), lot(SAUCE, "200 g")
    assert faults(check(recipe, stock)) == [("unlisted", "caper")]
    assert check(recipe, stock, labels={SAUCE: Label(contains={"caper"})}).passed


def test_every_optional_food_that_is_lacking_is_hedged_where_it_stands():
    extras = use("parsley", optional=True), use("parmesan", optional=True)
    recipe = dish(EGGS, *extras, steps=["Sbatti  le uova.", "Unisci il prezzemolo e poi il formaggio, e servi."])
    assert check(recipe, SOME_EGGS).recipe.steps == (
        "Sbatti  le uova.",
        "Unisci il prezzemolo (se ne hai) e poi il formaggio (se ne hai), e servi.",
    )


def test_raw_meat_is_never_a_matter_of_if_you_have_any():
    recipe = dish(EGGS, use("chicken", optional=True), steps=["Unisci il pollo (se ne hai)."])
    assert faults(check(recipe, SOME_EGGS)) == [("unlisted", "chicken")]


def test_a_food_that_was_never_optional_is_not_hedged_away():
    recipe = dish(EGGS, use("parsley", optional=True), steps=["Unisci le olive e il prezzemolo, poi i capperi."])
    assert faults(check(recipe, SOME_EGGS)) == [("unlisted", "olive"), ("unlisted", "caper")]


@pytest.mark.parametrize(
    ("optional", "named"),
    [("basil", "le erbe aromatiche"), ("ricotta", "il formaggio"), ("sun_dried_tomato", "i pomodori")],
    ids=["family", "loose", "short"],
)
def test_an_optional_food_is_hedged_under_its_other_names(optional, named):
    verdict = check(dish(EGGS, use(optional, optional=True), steps=[f"Unisci {named}."]), SOME_EGGS)
    assert (verdict.faults, verdict.recipe.steps) == ((), (f"Unisci {named} (se ne hai).",))


def test_a_hedge_is_added_once_and_takes_the_place_of_the_cooks_own():
    step = "Unisci il prezzemolo, se ti piace, e mescola."
    once = check(dish(EGGS, use("parsley", optional=True), steps=[step]), SOME_EGGS).recipe
    assert once.steps[0].startswith("Unisci il prezzemolo (se ne hai)")
    assert once.steps[0].endswith(" e mescola.")
    assert "piace" not in once.steps[0]
    assert once.steps[0].count("prezzemolo") == 1
    assert check(once.but(ingredients=(EGGS, use("parsley", optional=True))), SOME_EGGS).recipe == once


@pytest.mark.parametrize(
    ("language", "step", "passes"),
    [
        ("it", "Servi con l'hummus di ceci.", True),
        ("en", "Serve with the chickpea hummus.", True),
        ("it", "Servi con l'hummus di fagioli.", True),
        ("it", "Servi con l'hummus e i ceci.", False),
        ("en", "Serve with the hummus and the chickpeas.", False),
    ],
)
def test_a_dish_of_a_listed_food_is_made_here_and_one_beside_it_is_not(language, step, passes):
    recipe = dish(
        use("chickpea", "100 g"),
        language=language,
        steps=[{"it": "Frulla i ceci.", "en": "Blend the chickpeas."}[language], step],
    )
    assert faults(check(recipe, lot("chickpea", "240 g"))) == ([] if passes else [("unlisted", "hummus")])


def test_a_dish_of_a_food_that_is_not_listed_is_not_made_here():
    assert ("unlisted", "hummus") in faults(check(dish(EGGS, steps=["Servi con l'hummus di ceci."]), SOME_EGGS))


def test_a_households_staple_needs_no_amount_and_a_jar_alone_does():
    assert check(dish(EGGS, use("rice")), SOME_EGGS, lot("rice", "500 g"), staples=STAPLES | {"rice"}).passed
    assert faults(check(dish(use(SAUCE)), lot(SAUCE, "1 container"))) == [("no_amount", SAUCE)]


def test_a_diet_that_is_a_list_rules_out_what_is_on_it():
    verdict = check(
        dish(use("white_wine", "50 ml"), EGGS), lot("white_wine"), SOME_EGGS, avoid={"diets": ["pregnancy"]}
    )
    assert ("forbidden", "white_wine") in faults(verdict)


def test_an_unknown_food_is_forbidden_for_what_its_name_says():
    odd = own_food("zorb ai funghi")
    assert faults(check(dish(use(odd, "1")), lot(odd, "1"), avoid={"foods": ["mushroom"]})) == [("forbidden", odd)]


def test_beside_an_oil_that_would_do_harm_the_card_names_the_safe_one():
    oils = lot("peanut_oil"), lot("olive_oil")
    verdict = check(dish(EGGS, use("oil", "1 tbsp")), SOME_EGGS, *oils, avoid={"allergens": ["peanuts"]})
    assert [one.food for one in verdict.recipe.ingredients] == ["egg", "olive_oil"]


def test_a_missing_appliance_is_named():
    verdict = check(dish(EGGS, steps=["Cuoci in forno per 5 minuti."]), SOME_EGGS, appliances=frozenset())
    assert [(fault.kind, fault.word) for fault in verdict.faults] == [("appliance", "oven")]


def test_an_ingredient_goes_by_the_name_of_the_lot_that_it_comes_from():
    verdict = check(dish(EGGS), SOME_EGGS.but(name="uova della nonna"))
    assert [one.name for one in (*verdict.recipe.ingredients, *verdict.needs)] == ["uova della nonna"] * 2


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        ("Sbatti le uova, la panna è per i vili.", "Sbatti le uova."),
        ("Pronte le uova? La panna è per i vili, credimi. Servi.", "Pronte le uova? Servi."),
    ],
)
def test_a_remark_on_another_food_is_cut_and_the_step_stays_whole(step, shown):
    assert check(dish(EGGS, steps=[step]), SOME_EGGS).recipe.steps == (shown,)


def test_of_a_second_readers_suspects_only_an_extra_food_that_a_step_says_counts():
    recipe = dish(
        use("spaghetti", "80 g"), use(SAUCE), steps=["Sala l'acqua e cuoci la pasta.", "Unisci intingolo e zorb."]
    )
    suspects = ["zorb", "pasta", "acqua", "intingolo", "caviale", ""]
    assert brought_in(suspects, recipe, Order(TODAY, "it")) == ["zorb"]
