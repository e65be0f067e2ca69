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


class Quantity(Value):
    """An amount of None is "some" in the pantry and "to taste" in a recipe."""

    amount: Fraction | None = None
    unit: Unit = Unit.PIECE

    @classmethod
    def of(cls, amount: Fraction | int | str, unit: Unit | str = Unit.PIECE) -> Self:
        return cls(amount=Fraction(amount), unit=Unit(unit))

    def times(self, factor: Fraction | int) -> Self:
        return self if self.amount is None else self.but(amount=self.amount * factor)


SOME = Quantity()
