"""What a page has sent, in its turn."""

from bot.execute import execute
from bot.inputs.submission import Submission
from bot.inputs.taps import tap
from bot.turn import Turn
from kitchen.actions.action import Source
from kitchen.value import Refusal


async def submitted(turn: Turn, submission: Submission) -> None:
    if submission.home != turn.home.id:
        raise Refusal("talk.not_your_button")
    if submission.tap:
        await tap(turn, submission.tap)
    else:
        await execute(turn, submission.actions, Source.PERSON)
