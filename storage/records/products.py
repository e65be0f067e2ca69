"""What barcodes stand for: each household's own, and the installation's cache and pace of look-ups."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from kitchen.importers.products import MOST_PRODUCTS, Barcode, Product
from kitchen.value import Refusal, Value, new_id
from storage.redis.keys import key
from storage.redis.versioned_hash import Drawer, Shelf
from storage.visit import Visit

_FOUND_FOR, _NOT_FOUND_FOR = timedelta(days=30), timedelta(days=1)
_MINUTE = 60
_RECENT = key("look-ups")


class LookUp(Value):
    product: Product | None
    until: datetime


_PRODUCTS = Shelf("products", Product)
_LOOK_UPS = Shelf("look_ups", LookUp)  # by language, for a product has a name in each


async def own(visit: Visit, home_id: str | None = None) -> dict[str, Product]:
    return (await visit.work.drawer(key("products", home_id or visit.home.id))).shelf(_PRODUCTS)


def add(shelf: dict[str, Product], more: Mapping[str, Product]) -> None:
    if len(shelf.keys() | more.keys()) > MOST_PRODUCTS:
        raise Refusal("barcodes.full", most=MOST_PRODUCTS)
    shelf.update(more)


async def delete(visit: Visit, home_id: str) -> None:
    (await visit.work.drawer(key("products", home_id))).empty()


async def recall(visit: Visit, code: Barcode) -> LookUp | None:
    found = (await _cache(visit, code)).shelf(_LOOK_UPS).get(visit.language)
    return found if found and found.until > visit.moment else None


async def remember(visit: Visit, code: Barcode, product: Product | None) -> None:
    until = visit.moment + (_FOUND_FOR if product else _NOT_FOUND_FOR)
    (await _cache(visit, code)).shelf(_LOOK_UPS)[visit.language] = LookUp(product=product, until=until)


async def may_look_up(visit: Visit, most_a_minute: int) -> bool:
    """Counted at once and not in the commit: a request is spent whether or not its turn commits."""
    redis, ticket, now = visit.work.store.redis, new_id(), visit.moment.timestamp()
    async with redis.pipeline() as steps:
        steps.zremrangebyscore(_RECENT, 0, now - _MINUTE)
        steps.zadd(_RECENT, {ticket: now})
        steps.expire(_RECENT, _MINUTE)
        steps.zcard(_RECENT)
        *_, recent = await steps.execute()
    if recent > most_a_minute:
        await redis.zrem(_RECENT, ticket)
    return bool(recent <= most_a_minute)


async def pause_look_ups(visit: Visit, most_a_minute: int) -> None:
    """Spend the whole of the next minute's allowance."""
    async with visit.work.store.redis.pipeline() as steps:
        steps.zadd(_RECENT, {new_id(): visit.moment.timestamp() for _ in range(most_a_minute)})
        steps.expire(_RECENT, _MINUTE)
        await steps.execute()


async def _cache(visit: Visit, code: Barcode) -> Drawer:
    drawer = await visit.work.drawer(key("look-up", code))
    drawer.lifetime = int(_FOUND_FOR.total_seconds())
    return drawer
