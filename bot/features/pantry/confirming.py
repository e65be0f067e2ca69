"""TEMPORARY: for the features that have not moved onto actions."""

from bot.execute import do
from bot.turn import Turn
from kitchen.actions.action import Action
from kitchen.actions.conversation import Confirm


async def ask_to_confirm(turn: Turn, action: Action) -> None:
    await do(turn, Confirm(actions=(action,)))
