"""How a ledger entry reads."""

from bot.rendering.markup import Html
from bot.rendering.words import Words
from bot.views.lists import in_a_line
from kitchen import catalogue
from kitchen.ledger import Entry, Move
from kitchen.lot import Item
from kitchen.pantry import merged
from kitchen.stock.booking import changes_of

_MOST_CHANGES = 5


def changes(words: Words, entry: Entry, between: str = ", ") -> Html:
    """What came in and what went out, a food at a time."""
    net = merged(change for change in changes_of(entry) if change.quantity.amount)
    said = [_signed(words, item) if item.quantity.amount else words.of(catalogue.food(item.food)) for item in net]
    said += dict.fromkeys(_unmeasured(words, move) for move in entry.moves if not move.change.quantity.amount)
    return in_a_line(words, said, _MOST_CHANGES, between)


def _signed(words: Words, item: Item) -> Html:
    went_out = (item.quantity.amount or 0) < 0
    said = words.of(item.but(quantity=item.quantity.times(-1)) if went_out else item)
    return Html(f"{'−' if went_out else '+'}{said}")


def _unmeasured(words: Words, move: Move) -> Html:
    """ "Some" that came or went, or a lot that was only moved or dated."""
    sign = "" if move.before and move.after else "+" if move.after else "−"
    return Html(f"{sign}{words.of(catalogue.food(move.food))}")
