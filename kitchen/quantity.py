"""Exact amounts."""

from enum import StrEnum
from fractions import Fraction
from typing import Self

from kitchen.value import Value


class Unit(StrEnum):
    G = "g"
    ML = "ml"
    PIECE = "piece"
    CONTAINER = "container"  # a jar, tin or pack of unknown size
    # A cook's measures are shown on a card as they are, and converted before they are stored.
    TSP = "tsp"
    TBSP = "tbsp"
    CUP = "cup"
    GLASS = "glass"
    PINCH = "pinch"
    HANDFUL = "handful"
    KNOB = "knob"
    CLOVE = "clove"
    SLICE = "slice"
    SPRIG = "sprig"
    LEAF = "leaf"
    STALK = "stalk"
    BUNCH = "bunch"


STORED_UNITS = frozenset({Unit.G, Unit.ML, Unit.PIECE, Unit.CONTAINER})
MILLILITRES = {Unit.ML: 1, Unit.TSP: 5, Unit.TBSP: 15, Unit.GLASS: 200, Unit.CUP: 240}
_OUNCE, _FLUID_OUNCE = Fraction("28.349523125"), Fraction("29.5735295625")
# The units that are stored as grams or millilitres, and shown as they were given.
CUSTOMARY = {
    "oz": (_OUNCE, Unit.G),
    "lb": (_OUNCE * 16, Unit.G),
    "stick": (Fraction(113), Unit.G),
    "fl_oz": (_FLUID_OUNCE, Unit.ML),
    "us_pint": (_FLUID_OUNCE * 16, Unit.ML),
    "quart": (_FLUID_OUNCE * 32, Unit.ML),
    "gallon": (_FLUID_OUNCE * 128, Unit.ML),
    "pint": (Fraction("568.26125"), Unit.ML),
}


class Quantity(Value):
    """An amount of None is "some" in the pantry and "to taste" in a recipe.

    `given` is the unit that it came in: one of `CUSTOMARY`, a `Unit`, or a container such as "jar". It and `each` only
    say how the amount came, so two quantities that differ in nothing else are equal.
    """

    amount: Fraction | None = None
    unit: Unit = Unit.PIECE
    given: str = ""
    each: Fraction | None = None  # the size of a pack, where it came as several: 4 cans of 14.5 oz

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Quantity) and self.unit is other.unit and self.amount == other.amount

    def __hash__(self) -> int:
        return hash((self.amount, self.unit))

    @classmethod
    def of(cls, amount: Fraction | int | str, unit: Unit | str = Unit.PIECE) -> Self:
        return cls(amount=Fraction(amount), unit=Unit(unit))

    def times(self, factor: Fraction | int) -> Self:
        return self if self.amount is None else self.but(amount=self.amount * factor)


SOME = Quantity()
