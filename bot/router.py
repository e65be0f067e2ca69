"""From an update to the one handler that it is for."""

from bot.addressing import command_in, without_my_name
from bot.feature import command_ids
from bot.heeding import hear
from bot.notices import Happened, UnknownCommand
from bot.telegram.updates import Message
from bot.turn import Turn
from kitchen.grammar.language import language_of
from kitchen.secrets import masked
from kitchen.value import Refusal
from storage.visit import ACCOUNT


async def route(turn: Turn) -> None:
    features, update = turn.app.features, turn.update
    if update.written and update.written.words:
        hear(turn, update.written.words)
    if alarm := turn.errand.alarm:
        await features.timers[alarm.timer](turn, alarm.argument)
    elif update.callback_query:
        if not (pressed := turn.seal.read(update.callback_query.data)):
            raise Refusal("talk.not_your_button")
        await features.buttons[pressed[0]](turn, pressed[1])
    elif not update.message or update.message.is_service:
        await turn.announce(Happened(update))
    elif update.message.has_attachment:
        await _attachment(turn, update.message)
    elif update.message.text:
        await read(turn, update.message.text)
    else:
        raise Refusal("talk.cannot_read")


async def read(turn: Turn, text: str) -> None:
    """Handle text as if the speaker had typed it."""
    command = command_in(text, turn.app.api.me)
    if not (command and command[0] == "start") and masked(text) != text:  # an invitation's code may look like an IBAN
        raise Refusal("memory.secret")
    features, question = turn.app.features, turn.take_question()
    if command:
        await _command(turn, *command)
        return
    text = without_my_name(text, turn.app.api.me)
    if turn.caller.person and (spoken := language_of(text)):
        turn.profile[ACCOUNT] = turn.profile[ACCOUNT].but(spoken=spoken)
    if question and await features.answers[question.action](turn, question.argument, text):
        return
    await features.read(turn, text)


async def _command(turn: Turn, name: str, arguments: str) -> None:
    if handler := turn.app.features.commands.get(command_ids().get(name, name)):
        await handler(turn, arguments)
        return
    await turn.announce(unknown := UnknownCommand(name, arguments))
    if not unknown.done:
        raise Refusal("talk.no_such_command", name=name[:32])


async def _attachment(turn: Turn, message: Message) -> None:
    handlers = turn.app.features.attachments
    for order in sorted(handlers):
        if await handlers[order](turn, message):
            return
    raise Refusal("talk.cannot_read")
