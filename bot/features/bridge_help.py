"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.help.pages import help_
from bot.turn import Turn
from kitchen.actions.help import ShowHelp

feature = Feature()


@feature.does(ShowHelp)
async def do_0(turn: Turn, action: ShowHelp) -> None:
    await help_(turn, "")
