"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.household.export import export
from bot.turn import Turn
from kitchen.actions.household import Export

feature = Feature()


@feature.does(Export)
async def do_0(turn: Turn, action: Export) -> None:
    await export(turn, "")
