"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.keeping.expiring import show_expiring
from bot.turn import Turn
from kitchen.actions.keeping import ShowExpiring

feature = Feature()


@feature.does(ShowExpiring)
async def do_0(turn: Turn, action: ShowExpiring) -> None:
    await show_expiring(turn, "")
