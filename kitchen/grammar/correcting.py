"""What a booking should have been, from the few words that put it right."""

from collections.abc import Sequence
from datetime import date

from kitchen import catalogue
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.groceries import read_items
from kitchen.ledger import Entry, Reason
from kitchen.lexicon.words import Words, listed
from kitchen.lot import Item
from kitchen.pantry import merged
from kitchen.quantity import Quantity, Unit
from kitchen.stock.verb import Verb

_VERBS = {Reason.BOUGHT: Verb.BOUGHT, Reason.COUNTED: Verb.HAVE, Reason.USED: Verb.USED, Reason.WASTED: Verb.WASTED}


def corrected(entry: Entry, meant: str, language: str, today: date) -> tuple[Verb, tuple[Item, ...]] | None:
    """`meant` is another amount or another food for a booking of one food, or another amount of one of several."""
    booked = [item.but(quantity=_positive(item)) for item in merged(move.change for move in entry.moves)]
    if not (verb := _VERBS.get(entry.reason)) or (verb is Verb.HAVE and any(move.before for move in entry.moves)):
        return None  # a recount's entry holds the difference, not what was said
    if quantity := read_quantity(meant, language):
        lacks_its_unit = quantity.unit is Unit.PIECE and booked[0].quantity.unit in (Unit.G, Unit.ML)
        if len(booked) > 1 or (lacks_its_unit and not _is_near(quantity, booked[0].quantity)):
            return None
        unit = booked[0].quantity.unit if quantity.unit is Unit.PIECE else quantity.unit
        return verb, (_as_booked(entry, booked[0].but(quantity=quantity.but(unit=unit))),)
    groceries = read_items(meant, language, today)
    if groceries.doubts or groceries.unread or len(groceries.items) != 1:
        return None
    (said,) = groceries.items
    if any(item.food == said.food for item in booked) and said.quantity.amount:
        return verb, tuple(_as_booked(entry, said if item.food == said.food else item) for item in booked)
    if len(booked) == 1 and said.food in catalogue.foods():
        return verb, (said if said.quantity.amount else said.but(quantity=booked[0].quantity),)
    return None


def with_amounts(entry: Entry, said: Sequence[Item]) -> tuple[Item, ...]:
    """What the entry booked, with these in the place of the same foods."""
    foods = {item.food for item in said}
    booked = [item.but(quantity=_positive(item)) for item in merged(move.change for move in entry.moves)]
    was_booked = {item.food for item in booked}
    return (
        *(_as_booked(entry, item) if item.food in was_booked else item for item in said),
        *(_as_booked(entry, item) for item in booked if item.food not in foods),
    )


def second_thought(text: str, language: str) -> tuple[str, str] | None:
    """What was meant and what was not: "no, sorry, 3", "3*", "not pears, apples", "it was 3, not 2"."""
    if (bare := text.strip("* ")) != text.strip():
        return bare, ""
    words, start = Words(text.rstrip(".! "), language), 0
    while (end := listed(language, "sentences", "rather").past(words, start)) > start:
        start = words.past(end, ",", "!", ".", ":")
    opens, start = start > 0, listed(language, "sentences", "it_was").past(words, start)
    denial = listed(language, "sentences", "not")
    if (at := next((at for at in range(start, words.count) if denial.at(words, at)), None)) is None:
        return (words.cut(start, words.count), "") if opens else None
    denied, _, meant = words.cut(denial.past(words, at), words.count).partition(",")
    return words.cut(start, at).rstrip(", ") or meant.strip(), denied


def _is_near(number: Quantity, booked: Quantity) -> bool:
    """After 100 g, "150" is grams; after a kilo, "2" is anyone's guess."""
    return bool(number.amount and booked.amount and booked.amount / 5 <= number.amount <= booked.amount * 5)


def _positive(item: Item) -> Quantity:
    return item.quantity.times(-1) if item.quantity.amount and item.quantity.amount < 0 else item.quantity


def _as_booked(entry: Entry, item: Item) -> Item:
    """With the place and the date that were typed the first time."""
    lot = next(move.lot for move in entry.moves if move.food == item.food)
    place = None if lot.place is catalogue.food(lot.food).place else lot.place
    typed = None if lot.estimated else lot.expires
    return item.but(
        place=item.place or place, expires=item.expires or typed, use_by=lot.use_by if typed else item.use_by
    )
