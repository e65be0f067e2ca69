"""A chat's long-term memory: a hash of exchanges, and a list with one line of terms for each, `id term=weight ...`."""

from collections.abc import Callable
from datetime import datetime

from kitchen.recall.memory import Memory
from kitchen.recall.ranking import OF_A_MEANING, Match, ranked
from kitchen.recall.terms import senses
from kitchen.recall.thread import Thread
from storage.packing import pack, unpack
from storage.redis.keys import key
from storage.redis.versioned_hash import ValueField
from storage.redis.work import Work
from storage.request_context import ACCOUNT, RequestContext
from storage.scopes import APP

MOST_RECALLED = 5
RECALLED = "recalled"  # what a tool answers under this key is not stored with the event
THREAD = ValueField("thread", Thread())  # session state

_SPARE = 7  # matches beyond those wanted, for recency to choose among
_PAGE = 500


class Memories:
    """Whatever is written joins the work's commit."""

    def __init__(self, work: Work, chat: int | str, app: str = APP) -> None:
        self._work, self._redis = work, work.store.redis
        self._texts, self._index = key("memories", app, chat), key("memory-terms", app, chat)

    def add(self, memory: Memory) -> None:
        """Adding it again changes nothing."""
        if weights := memory.weights():
            terms = (f"{term}={max(1, round(weight * 40))}" for term, weight in weights.items())
            line = " ".join([memory.id, *(term.replace("=16", "=") for term in terms)])  # most have an answer's weight
            self._work.queue(
                ("HSET", self._texts, memory.id, pack(memory)),
                ("LREM", self._index, 0, line),
                ("RPUSH", self._index, line),
            )

    async def search(self, question: str, now: datetime, most: int = MOST_RECALLED) -> list[Memory]:
        asked: list[str | float] = [
            part
            for word, sense in enumerate(senses(question))
            for term in sense
            for part in (word, term, 1 if term == sense[0] else OF_A_MEANING)
        ]
        if not asked:
            return []
        found = await self._work.store.run("recall", [self._texts, self._index], [most + _SPARE, *asked])
        return ranked([Match(unpack(Memory, text), *rest) for text, *rest in found if text], now, most)

    async def those(self, wanted: Callable[[Memory], bool]) -> list[Memory]:
        """Oldest first. Reads them all."""
        stored = self._redis.hscan_iter(self._texts, count=_PAGE)
        found = {name: memory async for name, text in stored if wanted(memory := unpack(Memory, text))}
        return sorted(found.values(), key=lambda memory: memory.at)

    async def remove(self, ids: set[str]) -> None:
        """The index is searched, not worked out again: the words' stems may have changed since."""
        if ids:
            lines = await self._work.store.ask("LRANGE", self._index, 0, -1)
            self._work.queue(*(("LREM", self._index, 0, line) for line in lines if line.partition(" ")[0] in ids))
            self._work.queue(*(("HDEL", self._texts, memory_id) for memory_id in ids))

    async def move_to(self, other: "Memories") -> None:
        already_there = await other.those(bool)
        # Not RENAME, which fails where there is nothing to move.
        self._work.queue(("COPY", self._texts, other._texts, "REPLACE"), ("COPY", self._index, other._index, "REPLACE"))
        self.clear()
        for memory in already_there:
            other.add(memory)

    def clear(self) -> None:
        self._work.queue(("UNLINK", self._texts, self._index))


async def recall(request: RequestContext, question: str) -> list[Memory]:
    """What was said in this chat, the best first."""
    return await Memories(request.work, request.caller.chat).search(question, request.moment, MOST_RECALLED)


async def about(request: RequestContext, words: str) -> list[Memory]:
    """The speaker's exchanges that hold all of these words."""

    def is_meant(memory: Memory) -> bool:
        return memory.person == request.person_id and memory.holds(words)

    return [memory for chat in chats_in_reach(request) for memory in await Memories(request.work, chat).those(is_meant)]


def chats_in_reach(request: RequestContext) -> list[int]:
    """Where people may see and erase their own words: from a private chat everywhere, from a group only there."""
    return sorted({request.caller.chat, *(request.profile[ACCOUNT].chats if request.caller.in_private else ())})
