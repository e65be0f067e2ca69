"""A name that means one food in this house, and another in the next."""

from bot.turn import Turn
from kitchen.lexicon.names import senses_of
from kitchen.lot import Item

_ENTRIES_READ = 400


async def as_meant_here(turn: Turn, item: Item) -> Item:
    """ "Prosciutto" is the cotto in a house that has only had cotto, unless the household has said what it is."""
    if not (senses := senses_of(item.name, turn.language)) or turn.home.dialect.meaning(item.name):
        return item
    had = {move.food for entry in await turn.home.ledger(-_ENTRIES_READ) for move in entry.moves} & senses
    return item.but(food=had.pop()) if len(had) == 1 else item
