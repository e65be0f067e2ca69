"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.people.table import table
from bot.turn import Turn
from kitchen.actions.people import ShowTable

feature = Feature()


@feature.does(ShowTable)
async def do_0(turn: Turn, action: ShowTable) -> None:
    await table(turn, "")
