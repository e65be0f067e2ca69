"""ADK's memory service on Redis. Its user is the chat, and its unit an exchange: what was said, and the answer."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby

from google.adk.events import Event
from google.adk.memory.base_memory_service import BaseMemoryService, SearchMemoryResponse
from google.adk.memory.memory_entry import MemoryEntry
from google.adk.sessions import Session
from google.genai import types

from kitchen.recall.memory import Memory
from kitchen.recall.thread import RECENT
from storage.adk.sessions import joined_work
from storage.records.memories import MOST_RECALLED, Memories
from storage.redis.store import Store
from storage.redis.work import Work
from storage.request_context import current_request

_SAID, _PART = types.Content(role="user"), types.Part()  # the SDK checks new ones field by field, in Python


class RedisMemoryService(BaseMemoryService):
    """Inside a request, whatever is written joins the request's commit. Nothing is ever added twice."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def add_session_to_memory(self, session: Session) -> None:
        await self.add_events_to_memory(app_name=session.app_name, user_id=session.user_id, events=session.events)

    async def add_events_to_memory(
        self,
        *,
        app_name: str,
        user_id: str,
        events: Sequence[Event],
        session_id: str | None = None,
        custom_metadata: Mapping[str, object] | None = None,
    ) -> None:
        async with joined_work(self._store) as work:
            for memory in exchanges(events, user_id):
                Memories(work, user_id, app_name).add(memory)

    async def search_memory(self, *, app_name: str, user_id: str, query: str) -> SearchMemoryResponse:
        """The best first, and enough of them that a caller can leave out what the model still sees."""
        request = current_request.get(None)
        now = request.moment if request else datetime.now(UTC)
        memories = Memories(request.work if request else Work(self._store), user_id, app_name)
        return SearchMemoryResponse(memories=[*map(_entry, await memories.search(query, now, MOST_RECALLED + RECENT))])

    async def delete_memory(self, *, app_name: str, user_id: str, memory_id: str | None = None) -> None:
        async with joined_work(self._store) as work:
            await Memories(work, user_id, app_name).remove({memory_id} if memory_id else set())


def exchanges(events: Sequence[Event], user_id: str) -> Iterator[Memory]:
    for _, together in groupby(events, lambda event: event.invocation_id):
        spoken = [(event, texts) for event in together if (texts := _texts(event))]
        answer = "".join(next((texts for event, texts in reversed(spoken) if event.author != "user"), ()))
        for event, texts in spoken:
            if event.author != "user":
                continue
            if "memory" in (mark := event.custom_metadata or {}):  # in a group, a part that names the speaker is first
                yield Memory.of(datetime.fromisoformat(mark["at"]), mark["person"], mark["name"], texts[-1], answer)
            else:
                yield Memory.of(datetime.fromtimestamp(event.timestamp, UTC), user_id, "", " ".join(texts), answer)


def _texts(event: Event) -> list[str]:
    parts = (event.content and event.content.parts) or ()
    return [part.text for part in parts if part.text and not part.thought]


def _entry(memory: Memory) -> MemoryEntry:
    return MemoryEntry(
        id=memory.id,
        author=memory.name or None,
        timestamp=memory.at.isoformat(),
        content=_SAID.model_copy(update={"parts": [_PART.model_copy(update={"text": memory.text})]}),
        custom_metadata={"person": memory.person, "answer": memory.answer},
    )


def memory_of(entry: MemoryEntry) -> Memory:
    text = "".join(part.text or "" for part in entry.content.parts or ())
    return Memory(at=entry.timestamp, name=entry.author or "", text=text, **entry.custom_metadata)
