"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.plan.week import open_beside
from bot.turn import Turn
from kitchen.actions.plan import ShowPlan

feature = Feature()


@feature.does(ShowPlan)
async def do_0(turn: Turn, action: ShowPlan) -> None:
    await open_beside(turn, "")
