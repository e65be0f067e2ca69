"""Whether everyone at the table can eat a food."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from kitchen import catalogue
from kitchen.food import OWN, Allergen, Food, FoodId, Label, Origin
from kitchen.lexicon import kinship
from kitchen.lexicon.names import known_as
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import pattern, whole_words
from kitchen.region import dialect_in_use
from kitchen.restrictions import NOTHING, OBSERVED, Diet, Restrictions

_FORBIDS = {
    Diet.VEGAN: {Origin.ANIMAL, Origin.FISH, Origin.MEAT, Origin.PORK},
    Diet.VEGETARIAN: {Origin.FISH, Origin.MEAT, Origin.PORK},
    Diet.PESCATARIAN: {Origin.MEAT, Origin.PORK},
    Diet.NO_PORK: {Origin.PORK},
}
_FREE_OF = {Diet.GLUTEN_FREE: Allergen.GLUTEN, Diet.LACTOSE_FREE: Allergen.MILK}
# A label that says "plant" and "milk" is believed on the milk.
_COMES_FROM = {
    Allergen.MILK: Origin.ANIMAL,
    Allergen.EGGS: Origin.ANIMAL,
    Allergen.FISH: Origin.FISH,
    Allergen.CRUSTACEANS: Origin.FISH,
    Allergen.MOLLUSCS: Origin.FISH,
}
_WAIVES: dict[str, set[Diet | Allergen]] = {
    "claims_gluten_free": {Diet.GLUTEN_FREE, Allergen.GLUTEN},
    "claims_lactose_free": {Diet.LACTOSE_FREE},
    "claims_vegan": {*_FORBIDS},
    "claims_vegetarian": {Diet.VEGETARIAN, Diet.PESCATARIAN, Diet.NO_PORK},
}
# An allergy to one of these foods is an allergy to what it carries, wherever that hides.
_CARRIES = {"egg": Allergen.EGGS, "peanut": Allergen.PEANUTS} | {one.value: one for one in Allergen}
_SOURCES = frozenset({"nuts", "fish", "seafood"})  # their kinds are what they are: an almond is no cashew
_UNLABELLED = Label()


class ObjectionKind(StrEnum):
    DIET = "diet"
    ALLERGEN = "allergen"
    FOOD = "food"
    DISLIKE = "dislike"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Objection:
    """`what` is the diet, the allergen or the avoided food; for UNKNOWN, the food that needs a label."""

    kind: ObjectionKind
    what: Diet | Allergen | FoodId


def objections(food: FoodId, restrictions: Restrictions, labels: Mapping[FoodId, Label]) -> tuple[Objection, ...]:
    """Empty when everyone can eat it."""
    if restrictions == NOTHING:
        return ()
    found = list(_throughout(food, _with_their_meanings(restrictions), labels, set()))
    for diet in sorted(restrictions.diets & OBSERVED):
        listed = _throughout(food, kinship.ruled_out(diet), labels, set())
        found += (one if one.kind is ObjectionKind.UNKNOWN else Objection(ObjectionKind.DIET, diet) for one in listed)
    return tuple(dict.fromkeys(found))


def _with_their_meanings(restrictions: Restrictions) -> Restrictions:
    """An allergy to "gloop" holds against whatever this household means by it."""
    dialect = dialect_in_use.get()
    own = (food.removeprefix(OWN) for food in restrictions.foods if food.startswith(OWN))
    meant = set(filter(None, map(dialect.meaning, own)))
    return restrictions.but(foods=restrictions.foods | meant) if meant else restrictions


def label_of(foods: Iterable[FoodId], labels: Mapping[FoodId, Label]) -> Label:
    """The label of a dish made of exactly these foods. What is unknown of them stays unknown through `contains`."""
    foods = frozenset(foods)
    parts = [(catalogue.food(part), labels.get(part, _UNLABELLED)) for part in foods]
    origins = {origin for part in parts for origin in _origins(*part)}
    return Label(
        allergens=frozenset(allergen for part in parts for allergen in _allergens(*part)),
        origin=max(origins, key=list(Origin).index, default=Origin.PLANT),
        contains=foods,
    )


def _throughout(
    food: FoodId, restrictions: Restrictions, labels: Mapping[FoodId, Label], seen: set[FoodId]
) -> Iterator[Objection]:
    """To the food and to all that it is made of, each once: labels may go round in a circle."""
    if food in seen:
        return
    seen.add(food)
    label = labels.get(food, _UNLABELLED)
    yield from _to_part(food, restrictions, label)
    inside = catalogue.food(food).contains
    # Crab "contains" seafood so that an allergy to seafood finds it; that does not make it a mollusc.
    for part in sorted(inside & kinship.group("vague")):
        yield from _by_name(catalogue.food(part), restrictions, _UNLABELLED)
    for part in sorted(inside - kinship.group("vague") | label.contains):
        yield from _throughout(part, restrictions, labels, seen)
    if label.portion:  # it was cooked here, so its name is no clue to what is in it
        for part in sorted(kinship.short_names(food)):
            yield from _by_name(catalogue.food(part), restrictions, _UNLABELLED)
    elif food.startswith(OWN):
        # "Gluten-free bread" names bread and waives its gluten. Until a label agrees, it is still unknown.
        waived = _claims(food)
        for part in sorted(kinship.short_names(food)):
            yield from (one for one in _throughout(part, restrictions, labels, set(seen)) if one.what not in waived)


def _claims(food: FoodId) -> set[Diet | Allergen]:
    return {what for claim, waived in _WAIVES.items() if pattern(claim).search(fold(food)) for what in waived}


@lru_cache(maxsize=16384)
def _to_part(part: FoodId, restrictions: Restrictions, label: Label) -> tuple[Objection, ...]:
    food = catalogue.food(part)
    return (
        *_by_allergy(food, restrictions, label),
        *_by_diet(food, restrictions, label),
        *_by_name(food, restrictions, label),
    )


def _by_allergy(food: Food, restrictions: Restrictions, label: Label) -> Iterator[Objection]:
    for allergen in sorted(restrictions.allergens & _allergens(food, label)):
        yield Objection(ObjectionKind.ALLERGEN, allergen)
    careful = restrictions.allergens or restrictions.foods or restrictions.diets & _FREE_OF.keys()
    if careful and food.allergens is None and label.allergens is None:
        yield Objection(ObjectionKind.UNKNOWN, food.id)


def _by_diet(food: Food, restrictions: Restrictions, label: Label) -> Iterator[Objection]:
    for diet in sorted(restrictions.diets - OBSERVED):
        if diet is Diet.LACTOSE_FREE:
            breaks = "lactose" in food.tags or Allergen.MILK in (label.allergens or set()) - (food.allergens or set())
        elif diet in _FREE_OF:
            breaks = _FREE_OF[diet] in _allergens(food, label)
        else:
            breaks = bool(_FORBIDS[diet] & _origins(food, label))
            if not breaks and label.origin is None and food.origin is None:
                yield Objection(ObjectionKind.UNKNOWN, food.id)
        if breaks:
            yield Objection(ObjectionKind.DIET, diet)


def _by_name(food: Food, restrictions: Restrictions, label: Label) -> Iterator[Objection]:
    for avoided in sorted(restrictions.foods):
        # Unspecified nuts may be walnuts: that matters for an allergy, and not for a dislike.
        carried = _CARRIES.get(avoided) in _allergens(food, label) or _may_hide(food, label, avoided)
        if carried or _is(food.id, avoided) or catalogue.is_a(avoided, food.id) or kinship.is_same(food.id, avoided):
            yield Objection(ObjectionKind.FOOD, avoided)
    for disliked in sorted(restrictions.dislikes):
        if _is(food.id, disliked):
            yield Objection(ObjectionKind.DISLIKE, disliked)


def _may_hide(food: Food, label: Label, avoided: FoodId) -> bool:
    """A sauce with "tree nuts", and no word on which, may have the cashews."""
    named = (catalogue.food(part).allergens or () for part in food.contains | label.contains)
    unnamed = (kinship.cross_reacting([avoided]) & _allergens(food, label)).difference(*named)
    return bool(unnamed) and _SOURCES.isdisjoint(catalogue.lineage(food.id))


def _is(food: FoodId, avoided: FoodId) -> bool:
    if not avoided.startswith(OWN):
        is_covered = avoided in kinship.group("avoided_whole") and avoided in kinship.loose_names(food)
        return is_covered or catalogue.is_a(food, avoided)
    if any(_is(food, now) for now in known_as(avoided) if not now.startswith(OWN)):
        return True
    name = whole_words(avoided.removeprefix(OWN))
    return any(name.search(fold(f"{one.singular}, {one.plural}")) for one in catalogue.food(food).names.values())


def _allergens(food: Food, label: Label) -> frozenset[Allergen]:
    """A label adds to the catalogue and never takes away."""
    return (food.allergens or frozenset()) | (label.allergens or frozenset())


def _origins(food: Food, label: Label) -> set[Origin]:
    implied = (_COMES_FROM.get(allergen) for allergen in label.allergens or ())
    return {origin for origin in (food.origin, label.origin, *implied) if origin}
