"""A look at what waits in a lane, without taking it."""

from storage.lanes import Lease
from storage.store import Store


async def queued_behind(store: Store, lease: Lease, most: int) -> list[str]:
    """The bodies of the entries after the one in hand."""
    entries = await store.redis.xrange(f"{lease.lanes}:lane:{lease.chat}", f"({lease.entry}", count=most)
    return [str(fields["body"]) for _, fields in entries or () if fields]
