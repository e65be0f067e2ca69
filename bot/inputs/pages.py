"""What a page has sent, in its turn."""

import hmac

from bot.execute import execute
from bot.inputs import taps, text
from bot.inputs.page_actions import version
from bot.submission import Submission
from bot.turn import Turn
from kitchen.actions.action import Source
from kitchen.value import Refusal


async def submitted(turn: Turn, sent: Submission) -> None:
    if sent.home != turn.home.id:
        raise Refusal("screen.stale")
    if sent.typed:
        await text.read(turn, sent.typed)
    elif not sent.action:
        await taps.tap(turn, sent.tap)
    elif hmac.compare_digest(sent.shown, await version(turn, sent.action)):
        await execute(turn, [sent.action], Source.PERSON)
    else:
        raise Refusal("screen.stale")
