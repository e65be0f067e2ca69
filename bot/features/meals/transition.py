"""TEMPORARY: for the old readers and buttons of other features."""

from collections.abc import Mapping

from bot.execute import do
from bot.feature import Feature
from bot.notices.people import TableChanged
from bot.turn import Turn
from kitchen.actions.meals import ProposeDinner
from kitchen.actions.recipes import OpenRecipe
from kitchen.grammar.about import read_dinner
from storage.records.person import carry_out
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


@feature.phrase("cook_for")
async def cook_for(turn: Turn, slots: Mapping[str, str]) -> bool:
    heard = read_dinner(slots["dinner"], turn.language)
    if not heard or heard.unsure or heard.sure.but(dinner=heard.unsure.dinner):
        return False
    await carry_out(turn, heard.sure)
    await turn.announce(TableChanged())
    await do(turn, ProposeDinner(instead=True))
    return True
