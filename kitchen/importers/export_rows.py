"""How a food and its amount are written in an export."""

from fractions import Fraction

from pydantic import JsonValue

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.quantity import Quantity


def row(food: FoodId, quantity: Quantity, language: str) -> dict[str, JsonValue]:
    """The five fields that every row of `pantry` and `shopping` has."""
    name = catalogue.food(food).name(language)
    return {"food": food, "name": name, "amount": exact(quantity.amount), "unit": quantity.unit.value, "expires": None}


def exact(amount: Fraction | None) -> JsonValue:
    """A number where JSON can hold it exactly, and otherwise a fraction as text."""
    if amount is None or amount.denominator == 1:
        return amount if amount is None else amount.numerator
    return float(amount) if Fraction(repr(float(amount))) == amount else str(amount)
