"""A sentence. Code reads what is plain, and the model the rest."""

from contextlib import suppress

from bot.execute import all_or_nothing, execute
from bot.heeding import read_whole_as
from bot.inputs import lost, model
from bot.inputs.context import context_of
from bot.turn import Turn
from kitchen.actions.action import Outcome, Risk, Status
from kitchen.actions.conversation import Confirm
from kitchen.actions.pantry import AskWhichFood, StockChange
from kitchen.actions.shopping import NoteTrip, PutAway
from kitchen.understanding.context import Context
from kitchen.understanding.understand import Reading, understand
from kitchen.value import Refusal
from storage.records import journal, proposals

_A_LONGER_SENTENCE = range(6, 21)  # words


async def read(turn: Turn, text: str) -> None:
    """Talk that leads to no action ends the last topic: a bare "yes" or an "actually 3" no longer goes back to it."""
    context = await context_of(turn)
    reading = understand(text, context)
    if not reading.is_whole or any(action.risk is not Risk.READS for action in reading.actions):
        proposals.move_on(turn)
    if reading.is_whole:
        if not (_may_be_misread(text, reading, context) and await _without_a_hitch(turn, text, reading)):
            await _carry_out(turn, reading)
        return
    if trouble := await model.talk(turn, text, context):
        await lost.say_lost(turn, text, context, trouble)
    if not turn.done and context.recent and context.recent[0].actions:
        await journal.write(turn, turn.step, journal.Step(home=turn.home.id), is_final=False)


async def _carry_out(turn: Turn, reading: Reading) -> list[Outcome]:
    read_whole_as(turn, reading.actions)
    outcomes = await execute(turn, reading.actions, turn.source)
    for _, refusal in reading.refused:
        turn.refuse(turn.words.refusal(refusal))
    return outcomes


def _may_be_misread(text: str, reading: Reading, context: Context) -> bool:
    """A longer sentence about the stock, or one that was only refused, where a model could be asked.

    A list is surer in the grammar's hands.
    """
    actions = [
        one for action in reading.actions for one in (action.actions if isinstance(action, Confirm) else [action])
    ]
    is_of_the_stock = all(isinstance(one, StockChange | AskWhichFood | PutAway | NoteTrip) for one in actions)
    return (
        context.has_model
        and (is_of_the_stock or bool(reading.refused))
        and len(text.split()) in _A_LONGER_SENTENCE
        and "\n" not in text
    )


async def _without_a_hitch(turn: Turn, text: str, reading: Reading) -> bool:
    """A reading that runs into a question or a refusal is taken back, and the model has a try. False if it has none."""
    with suppress(Refusal):
        async with all_or_nothing(turn):
            if not reading.refused and all(one.status is Status.DONE for one in await _carry_out(turn, reading)):
                return True
            raise Refusal("")
    await model.talk(turn, text, await context_of(turn), has_a_reading=True)
    return bool(turn.done or turn.reply.unconfirmed or turn.reply.questions)
