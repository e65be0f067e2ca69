"""TEMPORARY: for the features that have not moved onto actions."""

from bot.execute import do
from bot.inputs.context import context_of
from bot.turn import Turn
from kitchen.grammar.groceries import Groceries
from kitchen.stock.verb import Verb
from kitchen.understanding.pantry import _list_of_foods
from kitchen.understanding.pantry_actions import actions_of_groceries


async def book_text(turn: Turn, verb: Verb, text: str) -> None:
    for action in _list_of_foods(verb, text, await context_of(turn)):
        await do(turn, action)


async def book_groceries(turn: Turn, verb: Verb, groceries: Groceries) -> None:
    for action in actions_of_groceries(verb, groceries, turn.home.pantry):
        await do(turn, action)
