"""What a page has sent, in its turn."""

import hmac
from dataclasses import replace

from bot.execute import execute
from bot.inputs import taps, text
from bot.inputs.context import context_of
from bot.inputs.page_actions import SAID_IN_A_BOX, version
from bot.submission import Submission
from bot.turn import Turn
from kitchen.actions.action import Source
from kitchen.understanding.understand import understand
from kitchen.value import Refusal


async def submitted(turn: Turn, sent: Submission) -> None:
    if sent.home != turn.home.id:
        raise Refusal("screen.stale")
    if sent.typed:
        await _typed(turn, sent.typed)
    elif not sent.action:
        await taps.tap(turn, sent.tap)
    elif hmac.compare_digest(sent.shown, await version(turn, sent.action)):
        await execute(turn, [sent.action], Source.PERSON)
    else:
        raise Refusal("screen.stale")


async def _typed(turn: Turn, typed: str) -> None:
    """A box is its command, unless its words have a verb of their own: "used 2 carrots" is no shopping."""
    command, _, words = typed.removeprefix("/").partition(" ")
    apart = replace(await context_of(turn), recent=(), question=None, cards=(), last_card=None)  # from the chat's talk
    reading, kinds = understand(words, apart), SAID_IN_A_BOX[command]
    if reading.is_whole and not reading.refused and all(isinstance(action, kinds) for action in reading.actions):
        await execute(turn, reading.actions, turn.source)
    else:
        await text.read(turn, typed)
