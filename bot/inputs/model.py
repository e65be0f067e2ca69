"""Whatever the grammar did not understand whole goes to Ubaldo."""

from dataclasses import replace

from agent.dinner import propose
from agent.model.budget import NoAnswer, Trouble, current_budget
from agent.tools import ToolCalls
from bot.heeding import will_be_held
from bot.notices.conversation import LeftToTheModel, Talked
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen import catalogue
from kitchen.grammar.claims import asks_for_a_change
from kitchen.grammar.prose import looks_like_recipe, unsafe_foods
from kitchen.restrictions import Restrictions
from kitchen.understanding.context import Context
from storage.records.table import order_for


async def talk(turn: Turn, text: str, context: Context) -> Trouble | None:
    """Returns why no model answered, where none did."""
    await turn.announce(LeftToTheModel())
    calls = ToolCalls()
    try:
        answer = await (await current_budget.get().runners()).talk(turn, text, calls)
    except NoAnswer as silence:
        if calls.tools:
            await turn.announce(Talked(text, ""))
        return silence.trouble
    undone = _left_undone(turn, text, answer, calls)
    if looks_like_recipe(answer, turn.language):  # a recipe reaches the chat through the audit or not at all
        answer = ""
        await propose(turn, text[:200])
    if answer or undone:
        turn.say(join([answer, await _warning(turn, text, answer) if answer else None, undone]))
    await turn.announce(Talked(text, answer))
    return None


def _left_undone(turn: Turn, text: str, answer: str, calls: ToolCalls) -> Html | None:
    """Whatever the model's words, someone who asked for a change is told when there was none."""
    if not calls.tools and (calls.pretended or not answer or asks_for_a_change(text)) and not will_be_held(turn):
        return turn.words("model.nothing_noted")
    return None


async def _warning(turn: Turn, text: str, answer: str) -> Html | None:
    """Small talk has no audit, so a food that the model brings up and the table cannot eat is flagged by code."""
    order = await order_for(turn)
    order = replace(order, restrictions=order.restrictions.but(dislikes=frozenset()))
    if order.restrictions == Restrictions() or not (unsafe := unsafe_foods(answer, order)):
        return None
    spoken_of = unsafe_foods(text, order)
    foods = [catalogue.food(food) for food in unsafe if food not in spoken_of]
    return turn.words("talk.not_for_this_table", foods=foods) if foods else None
