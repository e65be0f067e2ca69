"""Access in a group: who may bring Ubaldo in, who may speak, and the move to a supergroup."""

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.access.admission import open_request, phone_language, say, welcome_of
from bot.access.membership import Moved, Standing, admins, ask, standing
from bot.telegram.updates import is_in, is_service, written_in
from bot.turn import Turn
from storage.home import ADDRESS, Home
from storage.records.admissions import pass_of
from storage.records.households import AWAY, groups_of, join
from storage.records.moving import MOVE, move_chat
from storage.redis.keys import key
from storage.redis.versioned_hash import VersionedHash
from storage.redis.work import Conflict
from storage.request_context import CHAT, Alarm

_RECHECK = Alarm(timer="door.second_look")  # leave a refused supergroup, unless it has proved a known group
_RECHECK_AFTER = timedelta(seconds=3)
_REFUSED_SECONDS = 60  # one arrival is several updates, and gets one line


@dataclass(frozen=True, slots=True)
class MovedIn:
    """Notice: this is the first turn in a supergroup since its group moved there."""


async def enter(turn: Turn) -> bool:
    chat, alarm = turn.chat, turn.job.alarm
    who = turn.caller
    if (move := await _move_told(turn, chat)) and await move_chat(turn.inbox, *move):
        raise Conflict
    if chat[MOVE].old == who.chat and not await _still_forwards(turn, chat):
        return False
    if not chat[CHAT].home or chat[AWAY]:
        if not await _is_brought_in(turn, chat):
            return False
        chat[AWAY] = False
    if who.person and not alarm and not await _may_speak(turn, who.person):
        return False
    await open_request(turn)
    if chat[MOVE].new == who.chat and not chat[MOVE].settled:
        await turn.announce(MovedIn())
    if who.title and who.title != (address := turn.home.state[ADDRESS]).title:
        turn.home.state[ADDRESS] = address.but(title=who.title)
    if turn.caller.person and not alarm:
        await join(turn, turn.caller.person, turn.name)
    return not alarm or alarm.timer != _RECHECK.timer


async def _may_speak(turn: Turn, person: str) -> bool:
    """Whoever writes in a group is in it. A tap proves nothing: old buttons stay on the phone of one who has left."""
    if (await pass_of(turn.work, person)).barred:
        if _concerns_the_group(turn):
            turn.caller = replace(turn.caller, person=None, name="")
        return turn.caller.person is None
    if not (turn.update.callback_query or turn.job.submission) or not turn.chat[CHAT].home:
        return True
    home = await Home.open(turn.work, turn.chat[CHAT].home)
    if not home.state.exists:
        return True
    there = await standing(turn, home, person)
    if there is Standing.UNKNOWN and person not in home.members:
        say(turn, "access.cannot_check")
    return there is Standing.IN or (there is Standing.UNKNOWN and person in home.members)


def _concerns_the_group(turn: Turn) -> bool:
    update = turn.update
    return bool(update.my_chat_member or update.chat_member or (update.message and is_service(update.message)))


async def _move_told(turn: Turn, chat: VersionedHash) -> tuple[int, int] | None:
    """The old and the new id, from either of a move's two messages, or from the old group where neither has come."""
    message, who = turn.update.message, turn.caller
    if message and message.migrate_to_chat_id:
        return who.chat, message.migrate_to_chat_id
    if message and message.migrate_from_chat_id:
        return message.migrate_from_chat_id, who.chat
    if not chat[CHAT].home and who.person and _chat_type(turn) == "supergroup":
        for home in await groups_of(turn.work, who.person):
            if await ask(turn, old := home.state[ADDRESS].chat, who.person) == Moved(who.chat):
                return old, who.chat
    return None


async def _still_forwards(turn: Turn, chat: VersionedHash) -> bool:
    """In a group that has moved, what was written before the move is still carried out."""
    new = chat[MOVE].new
    if alarm := turn.job.alarm:
        turn.set_timer(turn.moment, alarm, new)
    elif _concerns_the_group(turn):
        turn.set_timer(turn.moment, _RECHECK, new)
    else:
        return (await turn.work.hash(key("chat", new)))[CHAT].home == chat[CHAT].home
    return False


async def _is_brought_in(turn: Turn, chat: VersionedHash) -> bool:
    """Whether Ubaldo may stay in a group that is new to him, or that he was removed from. If not, he leaves."""
    who, update, alarm = turn.caller, turn.update, turn.job.alarm
    if alarm:
        if alarm.timer == _RECHECK.timer and not chat[AWAY]:
            _leave(turn)
        return False
    if not _shows_the_bot_present(turn):
        return False
    home = await Home.open(turn.work, chat[CHAT].home) if chat[CHAT].home else None
    if _chat_type(turn) != "channel":
        if not who.person and turn.app.settings.ubaldo_access == "open":
            return True
        for person in [who.person] if who.person else sorted(await admins(turn) or ()):
            if (home and person in home.members) or await welcome_of(turn, person) in (Standing.IN, Standing.UNKNOWN):
                return True
    refused = key("refused", who.chat)
    if not await turn.work.store.redis.exists(refused):
        turn.work.queue(("SET", refused, 1, "EX", _REFUSED_SECONDS))
    elif not update.my_chat_member:
        return False
    if _chat_type(turn) == "supergroup" and not home:  # it may be a known group that has just moved
        turn.set_timer(turn.moment + _RECHECK_AFTER, _RECHECK.but(argument=phone_language(turn)))
    else:
        _leave(turn)
    return False


def _shows_the_bot_present(turn: Turn) -> bool:
    if change := turn.update.my_chat_member:
        return is_in(change.new_chat_member)
    message = written_in(turn.update)
    return bool(message and not (message.left_chat_member or message.migrate_to_chat_id))


def _leave(turn: Turn) -> None:
    say(turn, "access.stranger")
    turn.post("leaveChat")


def _chat_type(turn: Turn) -> str:
    chat = turn.update.effective_chat
    return chat.type if chat else ""
