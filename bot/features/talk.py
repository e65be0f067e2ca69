"""Whatever the grammar did not understand whole goes to Ubaldo."""

from agent.dinner import propose
from agent.line import ModelWanted, NoAnswer, Trouble, current_line
from bot.buttons import Button
from bot.feature import Feature
from bot.notices import Talked
from bot.turn import Turn
from kitchen.prose import looks_like_recipe
from storage.proposals import move_on

feature = Feature()


@feature.sentence(100)
async def talk(turn: Turn, text: str) -> bool:
    move_on(turn)
    try:
        answer = await (await current_line.get().brigade()).talk(turn, text)
    except NoAnswer as silence:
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
        turn.say(answer)
    await turn.announce(Talked(text, answer))
    return True


@feature.hears(ModelWanted)
async def show_typing(turn: Turn, _: ModelWanted) -> None:
    turn.errand.show_typing(turn.caller)
