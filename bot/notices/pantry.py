"""News of the pantry."""

from dataclasses import dataclass

from bot.notices.conversation import Addenda
from kitchen.lot import Item
from kitchen.stock.verb import Verb


@dataclass(frozen=True, slots=True)
class Echoed(Addenda):
    """A booking is about to be said back."""

    verb: Verb
    items: tuple[Item, ...]
