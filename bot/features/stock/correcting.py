"""Putting right the booking of a moment ago: "no, make that 8"."""

from collections.abc import Mapping
from datetime import timedelta

from bot.feature import Feature
from bot.features.stock.booking import book_groceries
from bot.features.stock.history import undo
from bot.turn import Turn
from kitchen.correcting import corrected
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.names import mentions

feature = Feature()

_A_MOMENT = timedelta(minutes=5)


@feature.phrase("correction")
async def correct_the_last(turn: Turn, slots: Mapping[str, str]) -> bool:
    recent = [entry for entry in await turn.home.ledger(-5) if entry.person == turn.person_id]
    is_fresh = recent and turn.moment - recent[-1].at <= _A_MOMENT
    if not is_fresh or not (recent[-1].message or "").startswith(f"{turn.caller.chat}:"):
        return False
    meant = slots.get("meant") or slots["named"]
    booked = {move.food for move in recent[-1].moves}
    # "Actually 4" could be about anything; "actually 4 peppers" is about the peppers.
    if "named" in slots and not any(named.food in booked for named in mentions(meant, turn.language)):
        return False
    if not (booking := corrected(recent[-1], meant, turn.language, turn.today)):
        return False
    await undo(turn, recent[-1])
    await book_groceries(turn, booking[0], Groceries(booking[1]))
    return True
