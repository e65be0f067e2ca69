"""What a name means in this house, and what it would let through if it meant something else."""

from collections.abc import Mapping

from bot.turn import Turn
from kitchen.food import FoodId, Label
from kitchen.lexicon.names import senses_of
from kitchen.lot import Item
from kitchen.objections import objections
from storage.records.table import everyone, order_for, usual_order


async def as_meant_here(turn: Turn, item: Item) -> Item:
    """ "Prosciutto" is the cotto in a house that has only had cotto, unless the household has said what it is."""
    if not (senses := senses_of(item.name, turn.language)) or turn.home.dialect.meaning(item.name):
        return item
    had = {move.food for entry in await turn.recent_entries() for move in entry.moves} & senses
    return item.but(food=had.pop()) if len(had) == 1 else item


async def would_be_served(turn: Turn, old: FoodId, new: FoodId, labels: Mapping[FoodId, Label]) -> bool:
    """Whether, as `new` and with these labels, a food would suit a table that it is kept from: any diner's too."""
    tables = [await order_for(turn), *[await usual_order(turn, [diner]) for diner in everyone(turn)]]
    return any(
        objections(old, table.restrictions, table.labels) and not objections(new, table.restrictions, labels)
        for table in tables
    )
