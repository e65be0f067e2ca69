"""From an update to its way in."""

from bot.heeding import hear
from bot.inputs import attachments, edits, taps, text
from bot.notices.conversation import Happened
from bot.screen.turns import submitted
from bot.turn import Turn
from kitchen.value import Refusal


async def route(turn: Turn) -> None:
    update = turn.update
    if alarm := turn.job.alarm:
        await turn.app.features.timers[alarm.timer](turn, alarm.argument)
    elif turn.job.submission:
        await submitted(turn, turn.job.submission)
    elif update.callback_query:
        await taps.tap(turn, update.callback_query.data)
    elif update.written and update.written.held_secret:  # the intake has taken its words out
        if await edits.has_new_words(turn, update.written):
            raise Refusal("memory.secret")
    elif not (message := update.written) or message.is_service:
        await turn.announce(Happened(update))
    elif update.edited_message:
        await edits.edited(turn, message)
    elif message.has_attachment:
        await attachments.received(turn, message)
    elif message.text:
        await text.read(turn, message.text)
    else:
        raise Refusal("talk.cannot_read")


async def listen(turn: Turn) -> None:
    """Before anything reads a message, the restrictions that it mentions are held."""
    if (message := turn.update.written) and message.words and await edits.has_new_words(turn, message):
        hear(turn, message.words)
