"""What a booking should have been, from the few words that put it right."""

from collections.abc import Sequence
from datetime import date

from kitchen import catalogue
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.groceries import read_items
from kitchen.lexicon.words import Words, listed
from kitchen.lot import Item
from kitchen.quantity import Quantity, Unit


def corrected(booked: Sequence[Item], meant: str, language: str, today: date) -> tuple[Item, ...]:
    """The items put right, or none. `meant` is another amount or food for one item, or the amount of one of many."""
    if quantity := read_quantity(meant, language):
        return with_another_amount(booked, quantity)
    first, *others = booked
    groceries = read_items(meant, language, today)
    if not groceries.is_whole or len(groceries.items) != 1:
        return ()
    (said,) = groceries.items
    if any(item.food == said.food for item in booked) and said.quantity.amount:
        return with_amounts(booked, [said])
    if not others and said.food in catalogue.foods():
        return (said if said.quantity.amount else said.but(quantity=first.quantity),)
    return ()


def with_another_amount(booked: Sequence[Item], quantity: Quantity) -> tuple[Item, ...]:
    """Of the one food that was booked. A bare number keeps its unit."""
    if len(booked) != 1:
        return ()
    (item,), is_bare = booked, quantity.unit is Unit.PIECE
    if is_bare and item.quantity.unit in (Unit.G, Unit.ML) and not _is_near(quantity, item.quantity):
        return ()
    return (item.but(quantity=quantity.but(unit=item.quantity.unit) if is_bare else quantity),)


def with_amounts(booked: Sequence[Item], said: Sequence[Item]) -> tuple[Item, ...]:
    """What was booked, with these in the place of the same foods. A place, date or price stays unless it is said."""
    first_time, foods = {item.food: item for item in booked}, {item.food for item in said}
    again = (
        first_time.get(item.food, item).but(**{name: value for name, value in item if value is not None})
        for item in said
    )
    return (*again, *(item for item in booked if item.food not in foods))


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
