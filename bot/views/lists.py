"""Several things in one message: as many as a phone shows well, and how many more there are."""

from collections.abc import Sequence

from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen.grammar.groceries import Unread

_MOST_NAMED = 12
_MOST_UNREAD = 10


def some_of(words: Words, things: Sequence[object], most: int = _MOST_NAMED) -> list[object]:
    """The first few, and how many more there are."""
    more = len(things) - most
    return [*things[:most], words("stock.and_more", count=more)] if more > 0 else list(things)


def in_a_line(words: Words, things: Sequence[object], most: int = _MOST_NAMED, between: str = ", ") -> Html:
    return join(map(words.of, some_of(words, things, most)), between)


def unread_lines(turn: Turn, unread: Sequence[Unread]) -> list[Html]:
    """What could not be read, each with the reason."""
    lines = [turn.words(f"stock.unread.{one.reason}", text=one.text) for one in unread[:_MOST_UNREAD]]
    more = len(unread) - len(lines)
    return [*lines, turn.words("stock.unread_more", count=more)] if more else lines
