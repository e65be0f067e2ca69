"""Every exchange becomes events of the session, so that the model sees what the person has seen."""

import re

from bot.execute import told_since
from bot.feature import Feature
from bot.notices.conversation import Finishing
from bot.reply import Reply
from bot.turn import Turn
from kitchen.recall.memory import Memory
from kitchen.recall.secrets import masked
from storage.records import transcripts
from storage.records.memories import Memories

feature = Feature()

_LINK = re.compile(r"(?:https?://|t\.me/)\S+|(?<=^/start)\b.+")  # either may let someone in


@feature.hears(Finishing)
async def record(turn: Turn, _: Finishing) -> None:
    """Nothing is kept where there is no model to read it."""
    done = [*turn.done, *(action for action, _ in turn.reply.unconfirmed)]
    if not turn.app.agents or turn.member.is_emptied or not all(one.is_recorded for one in done):
        return
    typed = _LINK.sub("", turn.job.hearing.text) if turn.job.hearing else ""
    said = typed or ("(taps a button)" if turn.tapped else "(no words)")
    heard = turn.exchange or Memory.of(turn.moment, turn.person_id, turn.name, said)
    shown = _LINK.sub("", told_since(Reply(), turn.reply).replace(heard.answer, "")).strip()
    if turn.job.submission or not shown or masked(said) != said:
        return
    if any(one.is_from_outside for one in done):
        shown = "(what he read from a file, a photo or a link)"
    if typed and not (turn.exchange or typed.startswith("/")):
        Memories(turn.work, turn.caller.chat).add(heard)
    transcripts.add_shown(turn, heard, f"{shown} (waits for their yes)" if turn.reply.unconfirmed else shown)
