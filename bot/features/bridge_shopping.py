"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.shopping.sheet import show_list
from bot.features.shopping.suggesting import _Offer, _take_up
from bot.turn import Turn
from kitchen.actions.shopping import ListShortfall, ShowList

feature = Feature()


@feature.does(ListShortfall)
async def do_0(turn: Turn, action: ListShortfall) -> None:
    await _take_up(turn, _Offer(items=action.items))


@feature.does(ShowList)
async def do_1(turn: Turn, action: ShowList) -> None:
    await show_list(turn, "")
