"""What is known of a food, and the conversions that depend on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from operator import not_
from typing import NewType

from pydantic import Field

from kitchen.quantity import MILLILITRES, SOME, STORED_UNITS, Quantity, Unit
from kitchen.value import Value

FoodId = NewType("FoodId", str)

OWN = "own:"
_A_LARGE_VEGETABLE = 400  # g
_A_LARGE_PIECE = 100  # grams
_TELLING_PLURALS = ("en", "it")  # fixed, so that a new language changes nobody's arithmetic


def own_food(name: str) -> FoodId:
    """The id of a food outside the catalogue: it carries the name."""
    return FoodId(OWN + " ".join(name.lower().split()))


class Allergen(StrEnum):
    """The 14 of Regulation (EU) 1169/2011, Annex II."""

    GLUTEN = "gluten"
    CRUSTACEANS = "crustaceans"
    EGGS = "eggs"
    FISH = "fish"
    PEANUTS = "peanuts"
    SOY = "soy"
    MILK = "milk"
    NUTS = "nuts"
    CELERY = "celery"
    MUSTARD = "mustard"
    SESAME = "sesame"
    SULPHITES = "sulphites"
    LUPIN = "lupin"
    MOLLUSCS = "molluscs"


class Origin(StrEnum):
    """A food's diet class."""

    PLANT = "plant"
    ANIMAL = "animal"  # milk, eggs, honey
    FISH = "fish"
    MEAT = "meat"
    PORK = "pork"


class Place(StrEnum):
    FRIDGE = "fridge"
    FREEZER = "freezer"
    CUPBOARD = "cupboard"


class Aisle(StrEnum):
    """In the order of a walk through a shop."""

    PRODUCE = "produce"
    BAKERY = "bakery"
    MEAT = "meat"
    FISH = "fish"
    DAIRY = "dairy"
    GRAINS = "grains"
    TINS = "tins"
    CONDIMENTS = "condiments"
    SWEETS = "sweets"
    DRINKS = "drinks"
    FROZEN = "frozen"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Names:
    """A food in one language. What is not counted (flour, spinach) has the same word twice."""

    singular: str
    plural: str
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Nutrients:
    """In 100 g."""

    kcal: Fraction
    protein: Fraction
    fat: Fraction
    carbohydrate: Fraction


class Portion(Value):
    """One portion of a dish that was cooked at home."""

    grams: int
    kcal: int
    protein: int


class Label(Value):
    """What a household says, or a pack says, of a food. None is "not known"."""

    allergens: frozenset[Allergen] | None = None
    origin: Origin | None = None
    contains: frozenset[FoodId] = frozenset()
    portion: Portion | None = Field(default=None, exclude_if=not_)  # of a dish that was put by

    def __or__(self, other: "Label") -> "Label":
        """All that either warns of."""
        known = [one.allergens for one in (self, other) if one.allergens is not None]
        return Label(
            allergens=frozenset().union(*known) if known else None,
            origin=max(filter(None, (self.origin, other.origin)), key=list(Origin).index, default=None),
            contains=self.contains | other.contains,
            portion=self.portion or other.portion,
        )


@dataclass(frozen=True, slots=True, eq=False)
class Food:
    id: FoodId
    names: Mapping[str, Names]
    family: FoodId | None = None  # the more general food: spaghetti is pasta
    aisle: Aisle = Aisle.OTHER
    grams: Mapping[Unit, Fraction] = field(default_factory=dict)  # of a piece, a clove, a slice...
    density: Fraction | None = None  # grams in a millilitre
    pack: Quantity | None = None  # what its usual container holds
    place: Place = Place.CUPBOARD
    keeps: Mapping[Place, int] = field(default_factory=dict)  # days from purchase
    keeps_opened: int | None = None
    use_by: bool = False  # unsafe, not just worse, past its date
    allergens: frozenset[Allergen] | None = None  # None is unknown, never safe
    origin: Origin | None = None
    contains: frozenset[FoodId] = frozenset()  # what a compound food is made of
    nutrients: Nutrients | None = None
    tags: frozenset[str] = frozenset()

    @property
    def is_own(self) -> bool:
        return self.id.startswith(OWN)

    @property
    def is_counted(self) -> bool:
        """Two apples, but not two milks."""
        return Unit.PIECE in self.grams and self.has_a_plural

    @property
    def is_an_ingredient(self) -> bool:
        """Who "made" eggs or rice has less of it, and who made muffins has more."""
        is_simple = self.aisle in (Aisle.PRODUCE, Aisle.MEAT, Aisle.FISH) and not self.contains
        return is_simple or self.aisle in (Aisle.GRAINS, Aisle.TINS) or "raw_egg" in self.tags

    @property
    def is_weighed_as_one(self) -> bool:
        """500 g of chicken breast or of cabbage, but 500 g of apples."""
        least = _A_LARGE_VEGETABLE if self.aisle is Aisle.PRODUCE else _A_LARGE_PIECE
        return self.aisle is not Aisle.TINS and self.grams.get(Unit.PIECE, 0) >= least

    def name(self, language: str, *, one: bool = False) -> str:
        names = self.names[language]
        return names.singular if one else names.plural

    def convert(self, quantity: Quantity, unit: Unit) -> Fraction | None:
        """How many of `unit` the quantity is, or None where this food cannot tell."""
        if quantity.amount is None or quantity.unit is unit:
            return quantity.amount
        if quantity.unit in MILLILITRES and unit in MILLILITRES:
            return quantity.amount * MILLILITRES[quantity.unit] / MILLILITRES[unit]
        if self.pack and self.pack.unit is unit and quantity.unit is Unit.CONTAINER:
            return self.pack.times(quantity.amount).amount
        theirs, ours = self._weight(quantity.unit), self._weight(unit)
        return quantity.amount * theirs / ours if theirs and ours else None

    def storable(self, quantity: Quantity) -> Quantity:
        """A cook's measure in one of the four units that the pantry keeps."""
        if quantity.unit in STORED_UNITS or quantity.amount is None:
            return SOME if quantity.amount is None else quantity
        poured = quantity.unit in MILLILITRES and not (self.pack and self.pack.unit is Unit.G and self.density)
        unit = Unit.ML if poured else Unit.G
        amount = self.convert(quantity, unit)
        given = quantity.given or quantity.unit.value
        return Quantity(amount=amount or quantity.amount, unit=Unit.PIECE if amount is None else unit, given=given)

    @property
    def _is_counted_in_packs(self) -> bool:
        """Two milks are two cartons."""
        is_packed = bool(self.pack and self.pack.unit is not Unit.PIECE)
        return is_packed and self.aisle is not Aisle.PRODUCE and not self.has_a_plural

    @property
    def has_a_plural(self) -> bool:
        return any(self.names[one].singular != self.names[one].plural for one in _TELLING_PLURALS if one in self.names)

    def _weight(self, unit: Unit) -> Fraction | None:
        if unit is Unit.G:
            return Fraction(1)
        if unit in self.grams:
            return self.grams[unit]
        if unit in MILLILITRES:
            return self.density and self.density * MILLILITRES[unit]
        if self.pack and (unit is Unit.CONTAINER or (unit is Unit.PIECE and self._is_counted_in_packs)):
            return self.convert(self.pack, Unit.G)
        return _ANY_FOOD.get(unit)


_ANY_FOOD = {Unit.PINCH: Fraction(1, 2), Unit.KNOB: Fraction(15), Unit.HANDFUL: Fraction(30)}
