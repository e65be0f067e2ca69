"""The screens that the model can ask for."""

from agent.tools.shopping import ScreenWanted
from bot.feature import Feature
from bot.turn import Turn

feature = Feature()


@feature.hears(ScreenWanted)
async def show(turn: Turn, wanted: ScreenWanted) -> None:
    await turn.app.features.commands[wanted.command](turn, "")
