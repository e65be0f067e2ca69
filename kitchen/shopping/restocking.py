"""What is worth buying again: a food under its minimum, or a regular one that has run out."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.ledger import Entry, Reason, standing
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity

MOST_MINIMUMS = 200
_REGULAR_TRIPS = 3
_REGULAR_WITHIN = timedelta(days=90)


def under_minimum(pantry: Pantry, minimums: Mapping[FoodId, Quantity]) -> list[Item]:
    """What would bring each food back to its minimum. Its kinds count: spaghetti is pasta."""
    return [Item(food=food, quantity=gap) for food, least in minimums.items() if (gap := _gap(pantry, food, least))]


def regulars(entries: Iterable[Entry], now: datetime) -> set[FoodId]:
    """The foods bought on three different days in the last three months."""
    trips: dict[FoodId, set[date]] = {}
    for entry in standing(entries):
        if entry.reason is Reason.BOUGHT and now - entry.at <= _REGULAR_WITHIN:
            for move in entry.moves:
                trips.setdefault(move.food, set()).add(entry.at.astimezone(now.tzinfo).date())
    return {food for food, days in trips.items() if len(days) >= _REGULAR_TRIPS}


def _gap(pantry: Pantry, food: FoodId, least: Quantity) -> Quantity | None:
    """What cannot be measured against the minimum is taken to be enough."""
    held = [
        catalogue.food(kind).convert(quantity, least.unit)
        for kind in pantry.kinds_of(food)
        for quantity in pantry.held(kind)
    ]
    if not held:
        return least
    there = sum(filter(None, held), Fraction(0))
    if least.amount is None or None in held or there >= least.amount:
        return None
    return least.but(amount=least.amount - there)
