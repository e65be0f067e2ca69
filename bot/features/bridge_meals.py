"""TEMPORARY: the actions that other areas need, on the old handlers."""

from agent.dinner import propose
from bot.feature import Feature
from bot.turn import Turn
from kitchen.actions.meals import ProposeDinner

feature = Feature()


@feature.does(ProposeDinner)
async def do_0(turn: Turn, action: ProposeDinner) -> None:
    await propose(turn, action.wish, will_shop=action.will_shop)
