"""A sign of life while the model works."""

from agent.model.budget import ModelWanted
from bot.feature import Feature
from bot.turn import Turn

feature = Feature()


@feature.hears(ModelWanted)
async def show_typing(turn: Turn, _: ModelWanted) -> None:
    turn.job.show_typing(turn.caller)
