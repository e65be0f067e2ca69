"""TEMPORARY: for the old readers and buttons of other features."""

from bot.execute import do
from bot.feature import Feature
from bot.turn import Turn
from kitchen.actions.meals import ProposeDinner
from kitchen.actions.recipes import OpenRecipe
from storage.records.proposals import move_on

feature = Feature()


@feature.sentence(21)
async def change_the_subject(turn: Turn, _: str) -> bool:
    move_on(turn)
    return False


@feature.button("cook")
async def cook(turn: Turn, _: str) -> None:
    await do(turn, ProposeDinner())


@feature.button("rcp")
async def open_recipe(turn: Turn, dish: str) -> None:
    turn.edits_the_tapped = False
    await do(turn, OpenRecipe(dish=dish))
