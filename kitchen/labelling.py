"""What a household says that a food holds."""

from collections.abc import Mapping

from kitchen import catalogue
from kitchen.diets import ObjectionKind, label_of, objections
from kitchen.food import Allergen, FoodId, Label, Origin
from kitchen.grammar import diets, names
from kitchen.restrictions import Diet, Restrictions

MOST_PARTS = 40
_WARIEST = Restrictions(diets=frozenset({Diet.VEGAN, Diet.GLUTEN_FREE}))


def read_label(text: str, language: str, labels: Mapping[FoodId, Label]) -> Label | None:
    """From a list of foods and allergens; None unless each is one that Ubaldo or the household knows."""
    foods, allergens = set(), frozenset[Allergen]()
    parts = diets.items(text)
    for part in parts[:MOST_PARTS]:
        found, named = names.find(part, language), diets.allergy(part, language)
        if found.known or found.food in labels:
            foods.add(found.food)
        elif not (named and named.allergens):
            return None
        allergens |= named.allergens if named else frozenset()
    if not 0 < len(parts) <= MOST_PARTS:
        return None
    # An allergen alone does not tell whether the rest is meat.
    return together(label_of(foods, labels) if foods else Label(), Label(allergens=allergens))


def together(one: Label, other: Label) -> Label:
    """All that either says."""
    known = [label.allergens for label in (one, other) if label.allergens is not None]
    return Label(
        allergens=frozenset().union(*known) if known else None,
        origin=max((label.origin for label in (one, other) if label.origin), key=list(Origin).index, default=None),
        contains=one.contains | other.contains,
    )


def is_unknown(food: FoodId, labels: Mapping[FoodId, Label]) -> bool:
    """Whether some table would have to do without it only for want of a label."""
    found = objections(food, _WARIEST, labels) if catalogue.food(food).is_own else ()
    return any(one.kind is ObjectionKind.UNKNOWN for one in found)


def wants_a_label(food: FoodId, restrictions: Restrictions, labels: Mapping[FoodId, Label]) -> bool:
    """Whether this table does without it only for want of a label."""
    return {one.kind for one in objections(food, restrictions, labels)} == {ObjectionKind.UNKNOWN}
