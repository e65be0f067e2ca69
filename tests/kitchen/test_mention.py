"""Finding a restriction in any message, and none in a harmless one."""

from pathlib import Path

import pytest

from kitchen import catalogue
from kitchen.cookbook.wish import Wish
from kitchen.data import read_toml
from kitchen.grammar.mention import kept_off, mentioned
from kitchen.lexicon import classifier, kinship
from kitchen.objections import objections
from kitchen.restrictions import Restrictions


def rows(name):
    lines = (Path(__file__).with_name("mentions") / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def test_the_weights_were_learned_from_the_examples():
    assert classifier.trained("mention").fingerprint == classifier.fingerprint("mention"), "python -m kitchen.training"


def test_a_restriction_is_found_however_it_is_told():
    def is_found(language, food, text):
        mention = mentioned(text, language)
        return mention.is_unclear if food == "?" else objections(food, mention.avoids | mention.wishes, {})

    assert [row[2] for row in rows("told.tsv") if not is_found(*row)] == []


def test_hardly_any_harmless_message_restricts_anything():
    held_up = [text for language, text in rows("harmless.tsv") if mentioned(text, language)]
    assert len(held_up) <= 20, held_up  # of 254, many written to mislead; he errs towards asking


@pytest.mark.parametrize(
    "text",
    [
        "I bought 6 eggs and milk, Leo is allergic to sesame",
        "/cook pasta, I'm allergic to sesame",
        "I'm allergic to sesame but eggs are fine",
        "I'm allergic to sesame, what can I make with the chicken?",
        "ho comprato le uova e sono allergico al sesamo",
    ],
)
def test_the_other_foods_of_a_message_stay_allowed(text):
    assert mentioned(text, "en").avoids == Restrictions(allergens={"sesame"})


@pytest.mark.parametrize(
    ("wish", "food"),
    [("egg-free", "mayonnaise"), ("gluten-free pasta", "spaghetti"), ("vegetarian", "ham"), ("no onions", "shallot")],
)
def test_a_wish_keeps_a_food_off(wish, food):
    assert objections(food, kept_off(wish, "en"), {})
    assert not objections("rice", kept_off(wish, "en"), {})


def test_a_food_that_is_named_as_a_restriction_is_not_wished_for():
    wish = Wish.read("rice, I'm allergic to eggs", "en")
    assert (wish.wanted.foods, wish.unwanted.foods) == ({"rice"}, {"egg"})


def test_a_family_names_only_foods_of_the_catalogue():
    named = {food for family in read_toml("families.toml") for food in kinship.ruled_out(family).foods}
    assert "mandarin" in named
    assert named <= catalogue.foods().keys()


@pytest.mark.parametrize(
    ("text", "out", "allowed"),
    [
        ("salmon gives me hives", "cod", "crab"),
        ("Leo is allergic to cashews", "walnut", "egg"),
        ("I'm lactose intolerant", "milk", "parmesan"),
        ("🥜 = 🚑 for Leo", "peanut_butter", "egg"),
        ("I'm alergic to egs", "egg", "rice"),
        ("we only eat halal", "sake", "lamb"),
        ("we keep kosher", "monkfish", "cod"),
        ("sono incinta", "kirsch", "cod"),
        ("I can't have citrus", "yuzu", "lemongrass"),
        ("I can't have poultry", "grouse", "beef"),
        ("I don't eat red meat", "bison", "chicken"),
    ],
)
def test_a_mention_reaches_the_whole_family_and_no_further(text, out, allowed):
    avoids = mentioned(text, "en").avoids
    assert (bool(objections(out, avoids, {})), objections(allowed, avoids, {})) == (True, ())


def test_a_mention_is_found_at_any_place_in_a_long_message():
    for before in range(50, 130, 7):
        text = f"{'blah ' * before}allergic to sesame and eggs {'blah ' * 100}"
        assert mentioned(text, "en").avoids.allergens == {"sesame", "eggs"}
