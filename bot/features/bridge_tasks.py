"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.tasks.listing import tasks
from bot.turn import Turn
from kitchen.actions.tasks import ShowTasks

feature = Feature()


@feature.does(ShowTasks)
async def do_0(turn: Turn, action: ShowTasks) -> None:
    await tasks(turn, "")
