"""TEMPORARY: for the features that have not moved onto actions."""

from datetime import timedelta

from bot.turn import Turn
from kitchen.ledger import Entry, Reason

_A_MOMENT = timedelta(minutes=5)
_LOOKED_AT = 8


async def last_booking(turn: Turn) -> Entry | None:
    """The speaker's last entry, if they made it in this chat a moment ago."""
    recent = await _recent(turn)
    is_fresh = recent and turn.moment - recent[-1].at <= _A_MOMENT
    return recent[-1] if is_fresh and (recent[-1].message or "").startswith(f"{turn.caller.chat}:") else None


async def _recent(turn: Turn) -> list[Entry]:
    entries = await turn.home.ledger(-_LOOKED_AT)
    undone = {entry.undoes for entry in entries}
    mine = [entry for entry in entries if entry.person == turn.person_id]
    return [
        entry for entry in mine if entry.id not in undone and (entry.reason is not Reason.UNDONE or entry is mine[-1])
    ]
