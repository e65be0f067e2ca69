"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.pantry.booking import book_groceries
from bot.features.pantry.shelves import pantry
from bot.turn import Turn
from kitchen.actions.pantry import AddStock, FinishStock, ShowPantry, UseStock, WasteStock
from kitchen.grammar.groceries import Groceries
from kitchen.stock.verb import Verb

feature = Feature()


@feature.does(AddStock)
async def do_0(turn: Turn, action: AddStock) -> None:
    await book_groceries(turn, Verb.BOUGHT, Groceries(action.items))


@feature.does(UseStock)
async def do_1(turn: Turn, action: UseStock) -> None:
    await book_groceries(turn, Verb.USED, Groceries(action.items))


@feature.does(FinishStock)
async def do_2(turn: Turn, action: FinishStock) -> None:
    await book_groceries(turn, Verb.FINISHED, Groceries(action.items))


@feature.does(WasteStock)
async def do_3(turn: Turn, action: WasteStock) -> None:
    await book_groceries(turn, Verb.WASTED, Groceries(action.items))


@feature.does(ShowPantry)
async def do_4(turn: Turn, action: ShowPantry) -> None:
    await pantry(turn, "")
