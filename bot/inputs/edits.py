"""An edited message is done in place of what it did before, and never twice."""

from dataclasses import replace
from datetime import datetime, timedelta

from telegram import Message

from bot.addressing import command_in, without_my_name
from bot.answering import withdraw_all
from bot.execute import all_or_nothing, do, execute
from bot.feature import command_ids
from bot.inputs import model, text
from bot.inputs.context import context_of
from bot.telegram.updates import file_in, words_in
from bot.turn import Turn
from kitchen.actions.action import Source
from kitchen.actions.conversation import Answer, Correct
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, all_readers
from kitchen.understanding.understand import understand
from kitchen.value import Refusal
from storage import digests
from storage.records import journal
from storage.records.link import LINK

_EDITABLE_FOR = timedelta(hours=48)


async def edited(turn: Turn, message: Message) -> None:
    if not words_in(message) or not await has_new_words(turn, message):
        return
    if file_in(message):
        raise Refusal("talk.edit.only_text")
    written, step = message.date, await journal.step(turn, turn.step)
    if not step:
        await _as_a_new_message(turn, words_in(message), written)
        return
    context = replace(await context_of(turn), now=written.astimezone(turn.now.tzinfo))
    context = replace(context, question=("", step.answered) if step.answered else None, recent=())
    if not (actions := _actions(turn, words_in(message), context)):
        await _by_the_model(turn, words_in(message))
    elif tuple(actions) != step.actions:  # else they are other words for the same thing
        turn.answered = step.answered
        await execute(turn, [Correct(step=turn.step, actions=tuple(actions))], Source.PERSON)


async def _by_the_model(turn: Turn, words: str) -> None:
    """What the message did stands, unless the model does something in its place."""
    if not turn.app.agents or command_in(words, turn.app.bot.bot):
        raise Refusal("talk.edit.stands")
    async with all_or_nothing(turn):
        await do(turn, Correct(step=turn.step, actions=()), Source.PERSON)
        if turn.reply.unconfirmed or await model.talk(turn, words, await context_of(turn)):
            raise Refusal("talk.edit.stands")
        if not (turn.parts or turn.reply.unconfirmed):
            raise Refusal("talk.edit.stands")


async def has_new_words(turn: Turn, message: Message) -> bool:
    """One that he has no digest of is new to him, unless it is too old for Telegram to have let anyone edit it."""
    if not turn.update.edited_message:
        return True
    if digest := await digests.last_read(turn.work.store, turn.caller.chat, turn.person_id, message.message_id):
        return digest != turn.caller.digest
    return turn.moment - message.date <= _EDITABLE_FOR


async def _as_a_new_message(turn: Turn, words: str, written: datetime) -> None:
    """It changed nothing that the journal knows of."""
    if written < turn.chat[LINK].since.replace(microsecond=0):
        raise Refusal("talk.edit.other_household")
    if any(entry.message == turn.step for entry in await turn.recent_entries()):
        raise Refusal("talk.edit.stands")
    await withdraw_all(turn, turn.step)
    await text.read(turn, words)


def _actions(turn: Turn, words: str, context: Context) -> Actions:
    """None unless it is read whole."""
    if command := command_in(words, turn.app.bot.bot):
        reader = all_readers().commands.get(command_ids().get(command[0], ""))
        return reader(command[1], context) if reader else []
    reading = understand(without_my_name(words, turn.app.bot.bot), context)
    actions = [] if reading.unread or reading.refused else reading.actions
    return [one for action in actions for one in (action.actions if isinstance(action, Answer) else [action])]
