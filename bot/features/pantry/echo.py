"""What is said back after a booking."""

from collections.abc import Mapping, Sequence

from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import cook_button
from bot.views.lists import some_of
from bot.views.lots import where
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.ledger import Entry
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.stock.booking import TAKING
from kitchen.stock.verb import Verb

Before = Mapping[FoodId, tuple[Quantity, ...]]

MOST_LINES = 60
_COUNTS = (Unit.PIECE, Unit.CONTAINER)


async def echo(turn: Turn, verb: Verb, items: Sequence[Item], entry: Entry | None, before: Before) -> None:
    """`before` is what there was of the foods that were recounted."""
    words = turn.words
    lines = some_of(words, [_line(turn, verb, item, before) for item in items], MOST_LINES)
    await turn.announce(echoed := Echoed(verb, tuple(items)))
    is_there = any(item.food in turn.home.pantry for item in items)
    heading = words(f"stock.booked.{verb}" if entry else "stock.unchanged" if is_there else "stock.was_none")
    cook = [cook_button(turn)] if verb is Verb.HAVE else []
    turn.say(join([heading, words.bullets(lines), *echoed.lines]), [*echoed.buttons, cook])


def held(turn: Turn, item: Item) -> Html:
    """What there is of an item's food now."""
    quantities = turn.home.pantry.held(item.food)
    return (
        turn.words("stock.now", amounts=_beside(turn, item, quantities))
        if quantities
        else turn.words("stock.none_left")
    )


def _line(turn: Turn, verb: Verb, item: Item, before: Before) -> Html:
    words, there = turn.words, turn.home.pantry.held(item.food)
    notes = [words("stock.was", amounts=_beside(turn, item, before[item.food]))] if item.food in before else []
    if not there:
        notes += [words("stock.none_left")] if item.quantity != SOME else []
    elif verb in TAKING or there != (catalogue.food(item.food).storable(item.quantity),):
        notes.append(words("stock.left" if verb in TAKING else "stock.now", amounts=_beside(turn, item, there)))
    if item.place:
        notes.append(where(words, item.place, item.spot))
    if item.expires:
        notes.append(words("stock.expires", date=item.expires))
    if item.price:
        notes.append(words("stock.paid", money=words.price(item.price)))
    return words("stock.line", item=item, notes=join(notes, ", ")) if notes else words.of(item)


def _beside(turn: Turn, item: Item, quantities: Sequence[Quantity]) -> Html:
    """After "2 eggs" or "2 tins of beans", six more of them are just "6"."""
    words, food = turn.words, catalogue.food(item.food)
    first, *others = quantities
    if first.unit not in _COUNTS and first.amount and not others:
        return words.amount(first, food)
    if (
        first.amount
        and first.amount.denominator == 1
        and not others
        and item.quantity.but(amount=first.amount) == first
    ):
        return words.of(first.amount) if item.quantity.amount else words.portion(food, first, item.name)
    return words.listed(
        words.portion(food, one, item.name) if one.amount and one.unit in _COUNTS else words.amount(one, food)
        for one in quantities
    )
