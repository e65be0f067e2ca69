"""Half of the milk: an amount that only the pantry knows."""

from collections.abc import Mapping
from fractions import Fraction

from bot.feature import Feature
from bot.features.stock.booking import book_groceries
from bot.turn import Turn
from kitchen.booking import meant
from kitchen.grammar.bookings import Verb
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.names import exact
from kitchen.lot import Item

feature = Feature()


@feature.phrase("used_half")
async def used_half(turn: Turn, slots: Mapping[str, str]) -> bool:
    pantry, named = turn.home.pantry, exact(slots["food"], turn.language)
    foods = meant(pantry, named) if named else []
    if len(foods) != 1:
        return False
    halves = tuple(Item(food=foods[0], quantity=held.times(Fraction(1, 2))) for held in pantry.held(foods[0]))
    await book_groceries(turn, Verb.USED, Groceries(halves))
    return True
