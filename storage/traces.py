"""What a stretch of work changed in its drawers, so that it can be taken back without knowing what it was."""

from collections.abc import Awaitable, Callable

from kitchen.value import Value, new_id
from storage.redis.versioned_hash import VERSION, Contents
from storage.redis.work import Work


class _Change(Value):
    drawer: str
    shelf: str
    item: str
    before: str | None
    after: str | None


class Trace(Value):
    changes: tuple[_Change, ...] = ()


async def traced(work: Work, do: Callable[[], Awaitable[None]]) -> Trace:
    before = _contents(work)
    await do()
    after = _contents(work)
    before |= await work.store.load([key for key in after if key not in before])
    return Trace(
        changes=tuple(
            _Change(drawer=key, shelf=shelf, item=item, before=old.get(item), after=new.get(item))
            for key, contents in after.items()
            for shelf in contents.stored.keys() | before[key].stored.keys()
            for old, new in [(before[key].stored.get(shelf, {}), contents.stored.get(shelf, {}))]
            for item in old.keys() | new.keys()
            if old.get(item) != new.get(item)
        )
    )


async def take_back(work: Work, trace: Trace) -> None:
    """What someone has changed since stays as they left it."""
    await work.drawers(*{change.drawer for change in trace.changes})
    now = _contents(work)
    changes = [it for it in trace.changes if now[it.drawer].stored.get(it.shelf, {}).get(it.item) == it.after]
    for it in changes:
        field = f"{it.shelf}/{it.item}"
        work.queue(("HDEL", it.drawer, field) if it.before is None else ("HSET", it.drawer, field, it.before))
    work.queue(*(("HSET", drawer, VERSION, new_id()) for drawer in {it.drawer for it in changes}))


def _contents(work: Work) -> dict[str, Contents]:
    return {drawer.key: drawer.changes()[1] for drawer in work.opened}
