"""What "have", "bought", "used" and the rest do to a pantry. Commands, sentences and tools all end here."""

from collections.abc import Sequence
from datetime import date

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.bookings import Verb
from kitchen.ledger import Reason
from kitchen.lot import Item
from kitchen.pantry import Pantry

REASONS = {
    Verb.BOUGHT: Reason.BOUGHT,
    Verb.HAVE: Reason.COUNTED,
    Verb.LEFT: Reason.COUNTED,
    Verb.USED: Reason.USED,
    Verb.FINISHED: Reason.USED,
    Verb.WASTED: Reason.WASTED,
}
TAKING = frozenset({Verb.USED, Verb.FINISHED, Verb.WASTED})


def meant(pantry: Pantry, food: FoodId) -> list[FoodId]:
    """The foods in stock that someone may mean: "pasta" is the spaghetti, and "spaghetti" may be the pasta."""
    if food in pantry:
        return [food]
    return pantry.kinds_of(food) or [family for family in catalogue.lineage(food)[1:2] if family in pantry]


def book(pantry: Pantry, verb: Verb, items: Sequence[Item], today: date) -> None:
    """All of it, or a refusal and none."""
    if verb is Verb.BOUGHT:
        pantry.add(items, today)
    elif verb in TAKING:
        _take(pantry, verb, items)
    else:
        _count(pantry, items, today)


def _count(pantry: Pantry, items: Sequence[Item], today: date) -> None:
    trial, counted = pantry.copy(), set()
    for item in items:
        if item.food in counted:  # "2 onions and 300 g of onions" is one count
            trial.add([item], today)
        else:
            trial.count(item, today)
        counted.add(item.food)
    for move in trial.moves:
        pantry.replace(move.before, move.after)


def _take(pantry: Pantry, verb: Verb, items: Sequence[Item]) -> None:
    """With no amount, all of it is gone. Finishing what was never there is no error: it is true all the same."""
    pantry.take([item for item in items if item.quantity.amount is not None or verb is not Verb.FINISHED])
    for item in items:
        if item.quantity.amount is None:
            pantry.finish(item.food)
