"""What is typed: a command, or a sentence."""

from bot.addressing import command_in, without_my_name
from bot.execute import execute, journaled
from bot.feature import command_ids
from bot.heeding import read_whole_as
from bot.inputs import lost, sentences
from bot.inputs.context import context_of
from bot.turn import Turn
from kitchen.grammar.language import language_of
from kitchen.grammar.phrases import phrases
from kitchen.recall.secrets import masked
from kitchen.understanding.readers import all_readers
from kitchen.value import Refusal
from storage.request_context import ACCOUNT


async def read(turn: Turn, text: str) -> None:
    """Handle text as if the speaker had typed it."""
    me = turn.app.bot.bot
    command = command_in(text, me) or command_in(without_my_name(text, me), me)
    if not (command and command[0] == "start") and masked(text) != text:  # an invitation's code may look like an IBAN
        raise Refusal("memory.secret")
    if command:
        await _command(turn, *command)
        return
    text = without_my_name(text, me)
    if turn.caller.person and (spoken := language_of(text)):
        turn.profile[ACCOUNT] = turn.profile[ACCOUNT].but(spoken=spoken)
    if not await _by_a_plain_handler(turn, text):
        await sentences.read(turn, text)


async def _command(turn: Turn, name: str, arguments: str) -> None:
    command, context = command_ids().get(name, name), await context_of(turn)
    if reader := all_readers().commands.get(command):
        read_whole_as(turn, actions := reader(arguments, context))
        await execute(turn, actions, turn.source)
    elif handler := turn.app.features.commands.get(command):
        async with journaled(turn, turn.words("talk.action.this")):
            await handler(turn, arguments)
    else:
        lost.offer_the_nearest(turn, name, arguments, context)


async def _by_a_plain_handler(turn: Turn, text: str) -> bool:
    """`Feature.command` and `Feature.phrase` answer a template with no action. The manual promises them to add-ons."""
    features = turn.app.features
    for phrase in phrases(text, turn.language) if features.phrases or features.commands else ():
        async with journaled(turn, turn.words("talk.action.this")):
            if phrase.intent in features.phrases:
                if await features.phrases[phrase.intent](turn, phrase.slots):
                    return True
            elif phrase.intent in features.commands:
                await features.commands[phrase.intent](turn, phrase.slots.get("args", ""))
                return True
    return False
