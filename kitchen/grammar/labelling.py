"""What a household says that a food holds."""

import re
from collections.abc import Mapping

from kitchen import catalogue
from kitchen.food import Allergen, FoodId, Label, own_food
from kitchen.grammar import diets
from kitchen.lexicon import names
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.qualifiers import bare
from kitchen.objections import ObjectionKind, label_of, objections
from kitchen.restrictions import Diet, Restrictions

_MOST_PARTS = 40
_SHARE = re.compile(r"\(?\d+(?:[.,]\d+)? ?%\)?")  # as on a pack: "anchovies (12%)"
_WARIEST = Restrictions(diets=frozenset({Diet.VEGAN, Diet.GLUTEN_FREE}))


def read_label(text: str, language: str, labels: Mapping[FoodId, Label]) -> Label | None:
    """From a list of foods and allergens; None unless each is one that Ubaldo or the household knows."""
    foods, allergens = set(), frozenset[Allergen]()
    parts = diets.items(_SHARE.sub("", text))
    for part in parts[:_MOST_PARTS]:
        # Only a name, or one under words that describe it: any other word may be a second ingredient.
        described = " ".join(bare(food_words(language).split(part), food_words(language)))
        is_one = names.exact(part, language) or names.exact(described, language)
        food = names.find(part, language).food if is_one else own_food(part)
        named = diets.allergy(part, language)
        if food in catalogue.foods() or food in labels:
            foods.add(food)
        elif not (named and named.allergens):
            return None
        allergens |= named.allergens if named else frozenset()
    if not 0 < len(parts) <= _MOST_PARTS:
        return None
    # An allergen alone does not tell whether the rest is meat.
    return (label_of(foods, labels) if foods else Label()) | Label(allergens=allergens)


def is_unknown(food: FoodId, labels: Mapping[FoodId, Label]) -> bool:
    """Whether some table would have to do without it only for want of a label."""
    found = objections(food, _WARIEST, labels) if catalogue.food(food).is_own else ()
    return any(one.kind is ObjectionKind.UNKNOWN for one in found)


def wants_a_label(food: FoodId, restrictions: Restrictions, labels: Mapping[FoodId, Label]) -> bool:
    """Whether this table does without it only for want of a label."""
    return {one.kind for one in objections(food, restrictions, labels)} == {ObjectionKind.UNKNOWN}
