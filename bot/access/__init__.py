"""Who gets in, and to which household. A stranger leaves nothing behind."""

from bot.access import group, private
from bot.access.admission import open_request
from bot.turn import Turn
from storage.records import admissions
from storage.records.admissions import pass_key
from storage.redis.keys import key
from storage.redis.store import Store
from storage.redis.work import Work

TERMINAL = 0  # the chat and the person of `ubaldo chat`; Telegram has no such id


async def enter(turn: Turn) -> bool:
    """Open the turn's household for someone who may come in. Returns whether the entry is still to be handled."""
    turn.chat, _ = await turn.work.hashes(key("chat", turn.caller.chat), pass_key(turn.person_id))
    if turn.caller.chat == TERMINAL:
        await open_request(turn)
        return True
    return await (private.enter(turn) if turn.caller.in_private else group.enter(turn))


async def is_owner(turn: Turn) -> bool:
    owner = await admissions.owner(turn.work)
    return turn.caller.chat == TERMINAL or (owner is not None and owner == turn.caller.person)


async def owners_code(store: Store) -> str | None:
    """The same until it is used; then None."""
    work = Work(store)
    code = await admissions.owners_code(work)
    await work.commit()
    return code
