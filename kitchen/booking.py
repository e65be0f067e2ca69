"""What "have", "bought", "used" and the rest do to a pantry. Commands, sentences and tools all end here."""

from collections.abc import Sequence
from datetime import date

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.bookings import Verb
from kitchen.grammar.groceries import read_items
from kitchen.kinship import short_names
from kitchen.ledger import Reason
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity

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


def akin_to(pantry: Pantry, food: FoodId) -> list[FoodId]:
    """Other foods in stock with its name in theirs, to ask about: "salmon" may be the smoked salmon."""
    return [other for other in pantry.foods() if food in short_names(other)]


def is_a_recount(pantry: Pantry, item: Item) -> bool:
    """Whether it gives another amount than the pantry knows of."""
    known = [held for held in pantry.held(item.food) if held.amount is not None]
    return item.quantity.amount is not None and known not in ([], [item.quantity])


def amount_of(food: FoodId, text: str, language: str, today: date) -> Quantity | None:
    """The answer to "how much?", with or without the food's name."""
    items = read_items(text, language, today).items
    named = len(items) == 1 and catalogue.is_a(food, items[0].food)
    quantity = items[0].quantity if named else read_quantity(text, language)
    return quantity if quantity and quantity.amount else None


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
