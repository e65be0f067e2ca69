"""Asking which of several foods was meant."""

from collections.abc import Sequence

from bot.buttons import Button
from bot.rendering.markup import Html
from bot.turn import Turn
from kitchen.lot import Item
from kitchen.value import Value

_MOST_CHOICES = 8


class _Choice(Value):
    deed: str
    items: tuple[Item, ...]


async def ask_which(turn: Turn, question: Html, action: str, deed: str, items: Sequence[Item]) -> None:
    choice = _Choice(deed=deed, items=tuple(items[:_MOST_CHOICES]))
    card = await turn.keep(choice)
    turn.say(question, [[Button(turn.words.of(item), action, f"{card}:{at}")] for at, item in enumerate(choice.items)])


async def chosen(turn: Turn, argument: str) -> tuple[str, Item] | None:
    """What is to be done, and to what. Only the first tap gets an answer."""
    card, _, at = argument.partition(":")
    if not (choice := await turn.kept(_Choice, card)):
        return None
    await turn.drop(card)
    turn.take_buttons()
    return choice.deed, choice.items[int(at)]
