"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.people.table import table
from bot.features.people.telling import tell
from bot.rendering.markup import Html
from bot.turn import Turn
from kitchen.actions.people import SetTonight, ShowTable
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import DinnerChange

feature = Feature()


@feature.does(ShowTable)
async def do_0(turn: Turn, action: ShowTable) -> None:
    await table(turn, "")


@feature.does(SetTonight)
async def do_1(turn: Turn, action: SetTonight) -> None:
    await tell(turn, Heard(sure=Told(dinner=DinnerChange(**dict(action)))))


@feature.describes(SetTonight)
async def describe(turn: Turn, action: SetTonight) -> Html:
    return turn.words("talk.action.this")
