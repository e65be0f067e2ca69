"""Bringing a store that an earlier release wrote to this one's format."""

from urllib.parse import unquote

from kitchen.value import Refusal
from storage.records.memories import Memories
from storage.redis.keys import key
from storage.redis.store import FORMAT, Store
from storage.redis.work import Work


async def check_format(store: Store) -> int:
    """The store's format, or 0 for an empty store. Refuses one that a later release wrote."""
    found = int(await store.redis.get(key("format")) or 0)
    if found > FORMAT:
        raise Refusal("store.newer_format", found=found, known=FORMAT)
    return found


async def upgrade(store: Store) -> None:
    """Safe to interrupt, and to run in several processes at once: each chat is one commit, and the mark comes last."""
    if await check_format(store) == FORMAT:
        return
    async for old_index in store.redis.scan_iter(f"{key('memory-index')}:*", count=1000):
        app, chat = map(unquote, old_index.split(":")[-2:])
        memories = Memories(work := Work(store), chat, app)
        for memory in await memories.those(bool):
            memories.add(memory)
        work.queue(("UNLINK", old_index))
        await work.commit()
    await store.redis.set(key("format"), FORMAT)
