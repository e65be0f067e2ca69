"""A staple needs no stock, but what the pantry holds under its name is what a cook will reach for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from kitchen import catalogue
from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.qualifiers import bare
from kitchen.lexicon.words import own
from kitchen.objections import ObjectionKind, objections
from kitchen.pantry import Pantry
from kitchen.recipe import Order
from kitchen.restrictions import NOTHING

_OIL = FoodId("oil")


@dataclass(frozen=True, slots=True)
class Staples:
    """The staples of which the pantry holds a kind that someone at the table must not eat."""

    order: Order  # without the staples that are `out`
    instead: Mapping[FoodId, FoodId]  # the safe kind, for the card to name
    out: Mapping[FoodId, tuple[FoodId, ...]]  # there is no safe kind, only these


def checked(pantry: Pantry, order: Order) -> Staples:
    instead: dict[FoodId, FoodId] = {}
    out: dict[FoodId, tuple[FoodId, ...]] = {}
    held = (*pantry.foods(), *sorted(order.staples)) if order.restrictions != NOTHING else ()
    for staple in sorted(order.staples):
        kinds = [food for food in dict.fromkeys(held) if food != staple and _goes_by(food, staple)]
        if unsafe := tuple(food for food in kinds if _is_unsafe(food, order)):
            # Truffle oil is safe, but nobody fries in it.
            plain = (food for food in kinds if catalogue.is_a(food, staple) or catalogue.food(food).is_own)
            if safe := next((food for food in plain if food not in unsafe), None):
                instead[staple] = safe
            else:
                out[staple] = unsafe
    return Staples(replace(order, staples=order.staples - out.keys()) if out else order, instead, out)


def _goes_by(food: FoodId, staple: FoodId) -> bool:
    """Any oil is "the oil", also one that its allergen keeps out of the family. Peanut butter is not "the butter"."""
    return catalogue.is_a(food, staple) or (staple == _OIL and _is_an_oil(food))


@lru_cache(maxsize=4096)
def _is_an_oil(food: FoodId) -> bool:
    """By its name: "arachis oil" and "olio di vinaccioli" are, and "kippers in oil" are not."""
    for language in LANGUAGES:
        spoken, oil = food_words(language), catalogue.food(_OIL).name(language)
        name = spoken.split(catalogue.food(food).name(language))
        if oil in name and spoken.joiners.isdisjoint(before := name[: name.index(oil)]):
            return not (own(language, "sentences")["head_first"] and bare(before, spoken))
    return False


def _is_unsafe(food: FoodId, order: Order) -> bool:
    return any(one.kind is not ObjectionKind.DISLIKE for one in objections(food, order.restrictions, order.labels))
