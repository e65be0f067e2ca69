"""From an update to its way in."""

from bot.heeding import hear
from bot.inputs import attachments, edits, taps, text
from bot.inputs.pages import submitted
from bot.notices.conversation import Arrived, Happened
from bot.telegram.updates import file_in, held_a_secret, is_service, words_in, written_in
from bot.turn import Turn
from kitchen.value import Refusal


async def route(turn: Turn) -> None:
    update, message = turn.update, written_in(turn.update)
    if alarm := turn.job.alarm:
        await turn.app.features.timers[alarm.timer](turn, alarm.argument)
    elif turn.job.submission:
        await submitted(turn, turn.job.submission)
    elif update.callback_query:
        await taps.tap(turn, update.callback_query.data or "")
    elif message and held_a_secret(message):  # the intake has taken its words out
        if await edits.has_new_words(turn, message):
            raise Refusal("memory.secret")
    elif not message or is_service(message):
        await turn.announce(Happened(update))
    elif update.edited_message:
        await edits.edited(turn, message)
    elif file_in(message):
        await attachments.received(turn, message)
    elif words_in(message):
        await turn.announce(Arrived())
        await text.read(turn, words_in(message))
    else:
        raise Refusal("talk.cannot_read")


async def listen(turn: Turn) -> None:
    """Before anything reads a message, the restrictions that it mentions are held."""
    if (message := written_in(turn.update)) and words_in(message) and await edits.has_new_words(turn, message):
        hear(turn, words_in(message))
