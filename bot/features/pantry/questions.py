"""TEMPORARY: for the features that have not moved onto actions."""

from bot.execute import do
from bot.feature import Feature
from bot.turn import Turn
from kitchen.actions.action import Action
from kitchen.actions.pantry import FinishStock, stock_change
from kitchen.food import FoodId
from kitchen.grammar.groceries import Groceries
from kitchen.lot import Item
from kitchen.stock.verb import Verb

feature = Feature()


@feature.button("finished")
async def finished(turn: Turn, food: str) -> None:
    if FoodId(food) in turn.home.pantry:
        await do(turn, FinishStock(items=(Item(food=FoodId(food)),)))


def pending_of(turn: Turn, verb: Verb, groceries: Groceries) -> Action:
    return stock_change(verb, groceries.items)
