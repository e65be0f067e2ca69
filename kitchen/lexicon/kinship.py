"""Which food may go by the name of which. The facts are in `data/kinship.toml`."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from kitchen import catalogue
from kitchen.data import LANGUAGES, read_toml
from kitchen.food import OWN, Allergen, Food, FoodId
from kitchen.lexicon import names
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.wording import foods_named
from kitchen.restrictions import Restrictions, union

_PRESERVED = re.compile("^(fresh|dried|canned|frozen|smoked|ground)_")
_CROSS_REACTING = frozenset({Allergen.CRUSTACEANS, Allergen.MOLLUSCS, Allergen.FISH, Allergen.NUTS})
_RAW = frozenset({"raw_meat", "raw_poultry", "raw_fish", "raw_egg"})


@cache
def group(name: str) -> frozenset[FoodId]:
    return frozenset(_facts()["groups"][name])


@cache
def ruled_out(name: str) -> Restrictions:
    """By a family of foods such as "citrus", or by a diet."""
    row = dict(read_toml("families.toml").get(name, {"diets": [name]}))
    tags, families = set(row.pop("tags", ())), row.pop("families", ())
    tagged = frozenset(food.id for food in catalogue.foods().values() if not tags.isdisjoint(food.tags))
    return Restrictions.model_validate(row) | Restrictions(foods=tagged) | union(map(ruled_out, families))


def cross_reacting(foods: Iterable[FoodId]) -> frozenset[Allergen]:
    """Whoever is allergic to one food of such a family is often allergic to the others."""
    return _CROSS_REACTING.intersection(one for food in foods for one in catalogue.food(food).allergens or ())


def kinds(family: FoodId) -> tuple[FoodId, ...]:
    return _kinds().get(family, ())


def is_raw(food: FoodId) -> bool:
    return not _RAW.isdisjoint(catalogue.food(food).tags)


def is_same(food: FoodId, other: FoodId) -> bool:
    """The same food, kept another way: fresh tuna and tuna."""
    return _PRESERVED.sub("", food) == _PRESERVED.sub("", other)


def least_minutes(food: FoodId) -> int:
    """Less than this leaves the food unfit to eat, whatever a recipe says."""
    return int(_facts()["least_minutes"].get(food, 0))


def may_stand_for(general: FoodId, kind: FoodId) -> bool:
    """What is only called "pasta" may be taken for spaghetti, but not for gluten-free pasta, nor "fish" for cod."""
    if not catalogue.is_a(kind, general) or general in group("vague") or (kind in group("special") and kind != general):
        return False
    family, member = catalogue.food(general), catalogue.food(kind)
    return (family.allergens or frozenset()) <= (member.allergens or frozenset())


@lru_cache(maxsize=4096)
def loose_names(food: FoodId) -> frozenset[FoodId]:
    """What a cook also calls a food: tuna is "the fish", and bread becomes "the croutons"."""
    return frozenset(name for name, members in _facts()["covers"].items() if _is_among(catalogue.food(food), members))


@lru_cache(maxsize=4096)
def short_names(food: FoodId) -> frozenset[FoodId]:
    """The foods within a name: "tomato" for sun-dried tomatoes. Chicken stock is no excuse for chicken."""
    known = catalogue.food(food)
    if known.is_own:
        return frozenset(named for language in known.names for named in foods_named(known.name(language), language))
    within = {
        names.exact(word, language)
        for language in known.names
        for word in known.name(language).replace("'", " ").split()
    }
    return frozenset(one for one in within if one and (not is_raw(one) or is_raw(food) or food.endswith(one)))


@lru_cache(maxsize=4096)
def head_of(food: FoodId) -> FoodId | None:
    """What an unknown food says that it is: the ham of "chipped ham", and of "prosciutto di Sauris"."""
    name = food.removeprefix(OWN)
    for language in LANGUAGES if food.startswith(OWN) and "(" not in name else ():
        for one in names.mentions(name, language):
            if one.end == len(name) if food_words(language).head_is_last else not one.start:
                return one.food
    return None


def is_dish(food: FoodId) -> bool:
    """Whether it is something that a recipe may make, as well as something sold ready."""
    return food in _facts()["dishes"]


def can_make(dish: FoodId, food: FoodId) -> bool:
    return _is_among(catalogue.food(food), _facts()["dishes"].get(dish, []))


def has_forms(food: FoodId) -> bool:
    return food in _facts()["forms"]


def is_a_form_of(form: FoodId, food: FoodId) -> bool:
    return _is_among(catalogue.food(food), _facts()["forms"].get(form, []))


def _is_among(food: Food, members: list[str]) -> bool:
    traits = {"*", f"aisle:{food.aisle}", *(f"tag:{tag}" for tag in food.tags)}
    return not traits.union(catalogue.lineage(food.id)).isdisjoint(members)


@cache
def _facts() -> dict[str, Any]:
    return read_toml("kinship.toml")


@cache
def _kinds() -> dict[FoodId, tuple[FoodId, ...]]:
    found: dict[FoodId, tuple[FoodId, ...]] = {}
    for food in catalogue.foods():
        for family in catalogue.lineage(food)[1:]:
            found[family] = (*found.get(family, ()), food)
    return found
