"""What is typed: a command, or a sentence."""

from bot.execute import execute, journaled
from bot.feature import command_ids
from bot.inputs.addressing import command_in, without_my_name
from bot.inputs.context import context_of
from bot.notices.conversation import UnknownCommand
from bot.turn import Turn
from kitchen.grammar.language import language_of
from kitchen.grammar.secrets import masked
from kitchen.understanding.conversation import answer
from kitchen.understanding.readers import all_readers
from kitchen.value import Refusal
from storage.request_context import ACCOUNT


async def read(turn: Turn, text: str) -> None:
    """Handle text as if the speaker had typed it."""
    command = command_in(text, turn.app.api.me)
    if not (command and command[0] == "start") and masked(text) != text:  # an invitation's code may look like an IBAN
        raise Refusal("memory.secret")
    features, question = turn.app.features, turn.take_question()
    if command:
        await run_command(turn, *command)
        return
    text = without_my_name(text, turn.app.api.me)
    if turn.caller.person and (spoken := language_of(text)):
        turn.profile[ACCOUNT] = turn.profile[ACCOUNT].but(spoken=spoken)
    if actions := answer(text, await context_of(turn)):
        await execute(turn, actions, turn.source)
        return
    if question and (old := features.answers.get(question.action)):
        async with journaled(turn, turn.words("talk.action.this")):
            if await old(turn, question.argument, text):
                return
    await features.read(turn, text)


async def run_command(turn: Turn, name: str, arguments: str) -> None:
    command = command_ids().get(name, name)
    if reader := all_readers().commands.get(command):
        await execute(turn, reader(arguments, await context_of(turn)), turn.source)
    elif handler := turn.app.features.commands.get(command):
        async with journaled(turn, turn.words("talk.action.this")):
            await handler(turn, arguments)
    else:
        await turn.announce(unknown := UnknownCommand(name, arguments))
        if not unknown.done:
            raise Refusal("talk.no_such_command", name=name[:32])
