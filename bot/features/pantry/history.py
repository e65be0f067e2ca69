"""TEMPORARY: for the features that have not moved onto actions."""

from bot.turn import Turn
from kitchen.ledger import Entry, Reason


async def undo(turn: Turn, entry: Entry) -> Entry:
    """Take an entry back with a new one, which is returned."""
    turn.home.pantry.undo(entry.moves)
    return await turn.sign(Reason.UNDONE, note=entry.note, undoes=entry.id) or entry
