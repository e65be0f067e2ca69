"""Who gets in."""

import hmac
import secrets

from bot.addressing import command_in
from bot.turn import Turn
from bot.words import Words
from kitchen.data import LANGUAGES
from kitchen.value import Value
from storage.drawer import Slot
from storage.keys import key
from storage.store import Store
from storage.visit import CHAT
from storage.work import Work

TERMINAL = 0  # the chat and the person of `ubaldo chat`; Telegram has no such id


class Ownership(Value):
    owner: str | None = None
    code: str = ""  # of the link that makes its first user the owner


_OWNERSHIP = Slot("ownership", Ownership())
_ADMITTED = Slot("admitted", False)


async def enter(turn: Turn) -> bool:
    """Open the visit of someone who may come in. A stranger leaves nothing behind."""
    who = turn.caller
    room, ticket = await turn.work.drawers(key("chat", who.chat), key("admission", turn.person_id))
    known = ticket[_ADMITTED] or (not who.in_private and room[CHAT].home)
    if turn.errand.alarm:
        welcome = bool(room[CHAT].home)
    else:
        welcome = bool(turn.app.settings.ubaldo_access == "open" or who.chat == TERMINAL or known)
        welcome = await _shows_the_owners_code(turn) or welcome
    if welcome:
        await turn.open(turn.app.settings.ubaldo_timezone)
    elif _start_code(turn) is not None:
        language = (who.language or "")[:2]
        turn.post(
            "sendMessage", text=Words(language if language in LANGUAGES else "en")("door.stranger"), parse_mode="HTML"
        )
    return welcome


async def is_owner(turn: Turn) -> bool:
    owner = (await turn.work.drawer(key("ownership")))[_OWNERSHIP].owner
    return turn.caller.chat == TERMINAL or (owner is not None and owner == turn.caller.person)


async def owners_code(store: Store) -> str | None:
    """The same until it is used; then None."""
    work = Work(store)
    drawer = await work.drawer(key("ownership"))
    if drawer[_OWNERSHIP] == Ownership():
        drawer[_OWNERSHIP] = Ownership(code=secrets.token_urlsafe(16))
        await work.commit()
    return drawer[_OWNERSHIP].code or None


async def _shows_the_owners_code(turn: Turn) -> bool:
    if not (code := _start_code(turn)) or not turn.caller.in_private:
        return False
    ownership, ticket = await turn.work.drawers(key("ownership"), key("admission", turn.person_id))
    if not hmac.compare_digest(code.encode(), ownership[_OWNERSHIP].code.encode()):
        return False
    ownership[_OWNERSHIP], ticket[_ADMITTED] = Ownership(owner=turn.person_id), True
    return True


def _start_code(turn: Turn) -> str | None:
    command = command_in(turn.update.message.text, turn.app.api.me) if turn.update.message else None
    return command[1] if command and command[0] == "start" else None
