"""What is said back after a booking."""

from collections.abc import Mapping, Sequence

from bot.buttons import Button
from bot.markup import Html, join
from bot.notices import Echoed
from bot.turn import Turn
from kitchen import catalogue
from kitchen.booking import TAKING
from kitchen.food import FoodId
from kitchen.grammar.bookings import Verb
from kitchen.ledger import Entry
from kitchen.lot import Item
from kitchen.pantry import summed
from kitchen.quantity import SOME, Quantity

Before = Mapping[FoodId, tuple[Quantity, ...]]

_MOST_LINES = 60


async def echo(
    turn: Turn, verb: Verb, items: Sequence[Item], entry: Entry | None, before: Before | None = None
) -> None:
    """`before` is what there was of the foods that were recounted."""
    words = turn.words
    lines = [_line(turn, verb, item, before or {}) for item in items[:_MOST_LINES]]
    if more := len(items) - len(lines):
        lines.append(words("stock.and_more", count=more))
    buttons = [undo_button(turn, entry)] if entry else []
    if verb is Verb.HAVE:
        buttons.append(Button(words("dinner.button.cook"), "cook"))
    echoed = Echoed(verb, tuple(items))
    await turn.announce(echoed)
    heading = words(f"stock.booked.{verb}" if entry else "stock.unchanged")
    turn.say(join([heading, words.bullets(lines), *echoed.lines]), [buttons, *echoed.buttons])


def undo_button(turn: Turn, entry: Entry) -> Button:
    return Button(turn.words("stock.undo"), "undo", entry.id, "danger")


def held(turn: Turn, item: Item) -> Html:
    """What there is of an item's food now."""
    quantities = turn.home.pantry.held(item.food)
    if not quantities:
        return turn.words("stock.none_left")
    return turn.words("stock.now", amounts=list(quantities))


def _line(turn: Turn, verb: Verb, item: Item, before: Before) -> Html:
    words, there = turn.words, turn.home.pantry.held(item.food)
    is_all_there_is = there == summed([catalogue.food(item.food).storable(item.quantity)])
    notes = [
        words("stock.was", amounts=before[item.food]) if item.food in before else None,
        held(turn, item) if (verb in TAKING and item.quantity != SOME) or (there and not is_all_there_is) else None,
        words(f"stock.place.{item.place}") if item.place else None,
        words("stock.expires", date=item.expires) if item.expires else None,
    ]
    return words("stock.line", item=item, notes=said) if (said := join(notes, ", ")) else words.of(item)
