"""Whatever code did not read whole goes to Ubaldo. Only code says what has changed, and what has not."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from agent.lazy_agents import runners
from agent.model.budget import NoAnswer, Trouble
from agent.tools import ToolCalls
from bot.heeding import read_whole_as, will_be_held
from bot.notices.conversation import LeftToTheModel
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen import catalogue
from kitchen.grammar.claims import asks_for_a_change
from kitchen.grammar.prose import unsafe_foods
from kitchen.grammar.roster import is_a
from kitchen.recall.memory import clipped
from kitchen.restrictions import NOTHING
from kitchen.understanding.context import Context
from storage.records import pending
from storage.records.table import order_for

_LONGEST_QUOTE = 80


async def talk(turn: Turn, text: str, context: Context, *, has_a_reading: bool = False) -> Trouble | None:
    """Returns why no model answered, where none did. Where code `has_a_reading`, that follows if it makes no call."""
    await turn.announce(LeftToTheModel())
    if context.question and any(action.is_from_outside for action in context.question[1].actions):
        context = replace(context, question=None)
    calls, answer, trouble = ToolCalls(context, text), "", None
    try:
        answer = await (await runners()).talk(turn, text, calls)
    except NoAnswer as silence:
        trouble = silence.trouble
    if trouble and not calls.has_shown:
        return trouble
    if not (trouble or calls.failed):
        read_whole_as(turn, [*turn.done, *(action for action, _ in turn.reply.unconfirmed)])
    if "?" in answer and not calls.has_shown:
        pending.move_on(turn)  # a yes now answers the model
    undone = None if has_a_reading and not calls.has_shown else _left_undone(turn, text, answer, calls, trouble)
    if said := join([answer, await _warning(turn, text, answer, context), undone]):
        turn.say(said)
    return None


def _left_undone(turn: Turn, text: str, answer: str, calls: ToolCalls, trouble: Trouble | None) -> Html | None:
    """Whatever the model's words, someone who asked for a change is told of any that was not made."""
    if not calls.has_shown:
        was_wanted = calls.failed or calls.pretended or not answer or asks_for_a_change(text)
        return turn.words("model.nothing_noted") if was_wanted and not will_be_held(turn) else None
    if calls.failed:
        return turn.words("model.not_noted", what=clipped(", ".join(_words_in(calls.failed)) or text, _LONGEST_QUOTE))
    return turn.words("model.cut_short", why=turn.words(f"talk.trouble.{trouble}")) if trouble else None


def _words_in(given: object) -> Iterator[str]:
    """Of a call's arguments, those that came from the person."""
    if isinstance(given, dict):
        given = [value for name, value in given.items() if name not in ("action", "what")]
    if isinstance(given, list):
        yield from (words for part in given for words in _words_in(part))
    elif isinstance(given, str) and given:
        yield given


async def _warning(turn: Turn, text: str, answer: str, context: Context) -> Html | None:
    """Small talk has no audit, so a food that the model brings up and the table cannot eat is flagged by code.

    "The pasta" of an open card is that card's, which has passed the audit.
    """
    order = await order_for(turn)
    order = replace(order, restrictions=order.restrictions.but(dislikes=frozenset()))
    if order.restrictions == NOTHING or not (unsafe := unsafe_foods(answer, order)):
        return None
    ruled_out = [word for before, word in pairwise(answer.split()) if is_a("no", before)]  # "no walnuts" is right
    on_cards = (words for card in context.cards for words in (card.recipe.title, *card.recipe.steps))
    spoken_of = unsafe_foods(", ".join([text, *ruled_out, *on_cards]), order)
    foods = [catalogue.food(food) for food in unsafe if food not in spoken_of]
    return turn.words("talk.not_for_this_table", foods=foods) if foods else None
