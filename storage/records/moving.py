"""A group that becomes a supergroup gets a new id, and all that is kept under the old one has to follow."""

from kitchen.value import Value
from storage import scopes
from storage.home import ADDRESS, Home
from storage.records.transcripts import Transcripts
from storage.redis.chat_queues import ChatQueues
from storage.redis.keys import key
from storage.redis.versioned_hash import Command, ValueField
from storage.redis.work import Work
from storage.request_context import ACCOUNT, CHAT


class Move(Value):
    """Noted in both chats. The old one keeps its household, for the updates that are still on their way."""

    old: int = 0
    new: int = 0
    stopgap: str = ""  # a household that the new chat founded before the move was known
    settled: bool = False  # the features have been told


MOVE = ValueField("move", Move())


async def move_chat(inbox: ChatQueues, old: int, new: int) -> bool:
    """Whether there was anything left to move.

    It is a commit of its own, whichever chat asks and however often: the turn that asked must then be done again.
    """
    work = Work(inbox.store)
    before, after = await work.hashes(key("chat", old), key("chat", new))
    if not before[CHAT].home or before[MOVE].new:
        return False
    before[MOVE] = Move(old=old, new=new, stopgap=after[CHAT].home)
    work.queue(("COPY", before.key, after.key, "REPLACE"))
    home = await Home.open(work, before[CHAT].home)
    if home.state.exists:
        home.state[ADDRESS] = home.state[ADDRESS].but(chat=new)
    for person in home.members:
        profile = await work.hash(scopes.profile(person))
        profile[ACCOUNT] = profile[ACCOUNT].but(chats=profile[ACCOUNT].chats | {new})
        work.queue(*_moved(scopes.member(person, old), scopes.member(person, new)))
    for session in await Transcripts(work, old).all_sessions():
        work.queue(*_moved(scopes.session(old, session), scopes.session(new, session)))
        work.queue(*_moved(scopes.events(old, session), scopes.events(new, session)))
    work.queue(*_moved(scopes.sessions(old), scopes.sessions(new)))
    timers = inbox.timers
    async for timer, due in inbox.store.redis.zscan_iter(timers, match=f"{old} *", count=1000):
        work.queue(("ZREM", timers, timer), ("ZADD", timers, due, f"{new} {timer.partition(' ')[2]}"))
    await work.commit()
    return True


async def erase_conversations(work: Work, chat: int) -> None:
    for session in await Transcripts(work, chat).all_sessions():
        work.queue(("DEL", scopes.session(chat, session), scopes.events(chat, session)))
    work.queue(("DEL", scopes.sessions(chat)))


async def erase_cards(work: Work, seal: str) -> None:
    """What a chat's buttons refer to."""
    async for card in work.store.redis.scan_iter(f"{key('card', seal)}:*", count=5000):
        work.queue(("DEL", card))


def _moved(source: str, target: str) -> tuple[Command, Command]:
    """RENAME would fail where there is nothing to move."""
    return ("COPY", source, target, "REPLACE"), ("DEL", source)
