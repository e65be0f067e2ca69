"""News of the pantry."""

from dataclasses import dataclass, field

from bot.buttons import Button
from kitchen.lot import Item
from kitchen.stock.verb import Verb


@dataclass(frozen=True, slots=True)
class Echoed:
    """A booking is about to be said back: listeners add lines and rows of buttons to that message."""

    verb: Verb
    items: tuple[Item, ...]
    lines: list[str] = field(default_factory=list)
    buttons: list[list[Button]] = field(default_factory=list)
