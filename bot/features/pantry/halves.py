"""The milk is half gone: an amount that only the pantry knows."""

from collections.abc import Mapping

from bot.feature import Feature
from bot.features.pantry.booking import book_as_said
from bot.turn import Turn
from kitchen.grammar.bookings import Booking
from kitchen.grammar.groceries import Groceries
from kitchen.lexicon.names import exact
from kitchen.lot import Item
from kitchen.quantity import Quantity
from kitchen.stock.booking import meant
from kitchen.stock.verb import Verb

feature = Feature()


@feature.phrase("used_half")
async def used_half(turn: Turn, slots: Mapping[str, str]) -> bool:
    named = exact(slots["food"], turn.language)
    if not named or not meant(turn.home.pantry, named):
        return False
    await book_as_said(turn, Booking(Verb.USED, Groceries(), shares=(Item(food=named, quantity=Quantity.of("1/2")),)))
    return True
