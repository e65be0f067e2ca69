"""Whatever the grammar did not understand whole goes to Ubaldo."""

from dataclasses import replace

from agent.dinner import propose
from agent.line import ModelWanted, NoAnswer, Trouble, current_line
from bot.buttons import Button
from bot.feature import Feature
from bot.markup import Html, join
from bot.notices import Talked
from bot.turn import Turn
from kitchen import catalogue
from kitchen.grammar.diets import speaks_of_allergy
from kitchen.prose import looks_like_recipe, unsafe_foods
from kitchen.restrictions import Restrictions
from storage.table import order_for

feature = Feature()


@feature.sentence(100)
async def talk(turn: Turn, text: str) -> bool:
    try:
        answer = await (await current_line.get().brigade()).talk(turn, text)
    except NoAnswer as silence:
        if speaks_of_allergy(text):
            turn.say(turn.words("talk.allergy_not_noted"))
            return True
        key = "talk.not_understood" if silence.trouble is Trouble.NO_MODEL else "talk.no_answer"
        why = turn.words(f"talk.trouble.{silence.trouble}")
        turn.say(
            turn.words(key, why=why),
            [[Button(turn.words("dinner.button.cook"), "cook"), Button(turn.words("help.button"), "help")]],
        )
        return True
    if looks_like_recipe(answer, turn.language):  # a recipe reaches the chat through the audit or not at all
        answer = ""
        await propose(turn, text[:200])
    elif answer:
        turn.say(join([answer, await _warning(turn, text, answer)]))
    await turn.announce(Talked(text, answer))
    return True


async def _warning(turn: Turn, text: str, answer: str) -> Html | None:
    """Small talk has no audit, so a food that the model brings up and the table cannot eat is flagged by code."""
    order = await order_for(turn)
    order = replace(order, restrictions=order.restrictions.but(dislikes=frozenset()))
    if order.restrictions == Restrictions() or not (unsafe := unsafe_foods(answer, order)):
        return None
    spoken_of = unsafe_foods(text, order)
    foods = [catalogue.food(food) for food in unsafe if food not in spoken_of]
    return turn.words("talk.not_for_this_table", foods=foods) if foods else None


@feature.hears(ModelWanted)
async def show_typing(turn: Turn, _: ModelWanted) -> None:
    turn.errand.show_typing(turn.caller)
