"""What a booking should have been, from the few words that put it right."""

from collections.abc import Sequence
from datetime import date

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.groceries import read_items
from kitchen.grammar.shopping import pattern
from kitchen.grammar.splitting import CLAUSE_ENDS
from kitchen.lexicon import kinship
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.words import Words
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity, Unit


def really_booked(booked: Sequence[Item], meant: str, language: str, today: date) -> tuple[Item, ...]:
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


def really_put_away(items: Sequence[Item], text: str, language: str, today: date) -> tuple[Item, ...] | None:
    """What was put away, after "12 uova 3,20 €, niente latte"; None unless all of it is understood."""
    changes: list[tuple[Item, bool]] = []
    for clause in filter(str.strip, CLAUSE_ENDS.split(tidy(text))):
        without = pattern("without").match(fold(clause := clause.strip()))
        groceries = read_items(clause[without.end() :] if without else clause, language, today)
        if "?" in clause or groceries.unread or any(doubt.choices for doubt in groceries.doubts):
            return None
        changes += [(item, bool(without)) for item in groceries.items]
    result = list(items)
    for said, is_out in changes:
        kin = [one for one in result if one.food == said.food] or [
            one for one in result if _is_more_exact(said.food, one.food) or catalogue.is_a(one.food, said.food)
        ]
        if not kin:
            return None
        old = kin[0]
        food = said.food if _is_more_exact(said.food, old.food) else old.food
        new = old.but(**{name: value for name, value in said if value and value != SOME} | {"food": food})
        new = new.but(use_by=said.use_by) if said.expires else new
        result = [
            one for one in result if one.food != old.food or (one is not old and said.quantity == SOME and not is_out)
        ]
        result += [] if is_out else [new]
    return tuple(result) if changes else None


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
    while (end := words.skip("sentences", "rather", start)) > start:
        start = words.past(end, ",", "!", ".", ":")
    opens, start = start > 0, words.skip("sentences", "it_was", start)
    if (at := next((at for at in range(start, words.count) if words.opens("sentences", "not", at)), None)) is None:
        return (words.cut(start, words.count), "") if opens else None
    denied, _, meant = words.cut(words.skip("sentences", "not", at), words.count).partition(",")
    return words.cut(start, at).rstrip(", ") or meant.strip(), denied


def _is_near(number: Quantity, booked: Quantity) -> bool:
    """After 100 g, "150" is grams; after a kilo, "2" is anyone's guess."""
    return bool(number.amount and booked.amount and booked.amount / 5 <= number.amount <= booked.amount * 5)


def _is_more_exact(said: FoodId, assumed: FoodId) -> bool:
    """Spaghetti for pasta, and dried lentils for the tinned ones."""
    return catalogue.is_a(said, assumed) or kinship.is_same(said, assumed)
