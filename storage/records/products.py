"""What barcodes stand for: each household's own, and the installation's cache and pace of look-ups."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from kitchen.importers.products import MOST_PRODUCTS, Barcode, Product
from kitchen.value import Refusal, Value, new_id
from storage.redis.keys import key
from storage.redis.versioned_hash import MapField, VersionedHash
from storage.request_context import RequestContext

_FOUND_FOR, _NOT_FOUND_FOR = timedelta(days=30), timedelta(days=1)
_MINUTE = 60
_RECENT = key("look-ups")


class LookUp(Value):
    product: Product | None
    until: datetime


_PRODUCTS = MapField("products", Product)
_LOOK_UPS = MapField("look_ups", LookUp)  # by language, for a product has a name in each


async def own(request: RequestContext, home_id: str | None = None) -> dict[str, Product]:
    return (await request.work.hash(key("products", home_id or request.home.id))).map(_PRODUCTS)


def add(products: dict[str, Product], more: Mapping[str, Product]) -> None:
    if len(products.keys() | more.keys()) > MOST_PRODUCTS:
        raise Refusal("barcodes.full", most=MOST_PRODUCTS)
    products.update(more)


async def delete(request: RequestContext, home_id: str) -> None:
    (await request.work.hash(key("products", home_id))).empty()


async def recall(request: RequestContext, code: Barcode) -> LookUp | None:
    found = (await _cache(request, code)).map(_LOOK_UPS).get(request.language)
    return found if found and found.until > request.moment else None


async def remember(request: RequestContext, code: Barcode, product: Product | None) -> None:
    until = request.moment + (_FOUND_FOR if product else _NOT_FOUND_FOR)
    (await _cache(request, code)).map(_LOOK_UPS)[request.language] = LookUp(product=product, until=until)


async def may_look_up(request: RequestContext, most_a_minute: int) -> bool:
    """Counted at once and not in the commit: a request is spent whether or not its turn commits."""
    redis, ticket, now = request.work.store.redis, new_id(), request.moment.timestamp()
    async with redis.pipeline() as steps:
        steps.zremrangebyscore(_RECENT, 0, now - _MINUTE)
        steps.zadd(_RECENT, {ticket: now})
        steps.expire(_RECENT, _MINUTE)
        steps.zcard(_RECENT)
        *_, recent = await steps.execute()
    if recent > most_a_minute:
        await redis.zrem(_RECENT, ticket)
    return bool(recent <= most_a_minute)


async def pause_look_ups(request: RequestContext, most_a_minute: int) -> None:
    """Spend the whole of the next minute's allowance."""
    async with request.work.store.redis.pipeline() as steps:
        steps.zadd(_RECENT, {new_id(): request.moment.timestamp() for _ in range(most_a_minute)})
        steps.expire(_RECENT, _MINUTE)
        await steps.execute()


async def _cache(request: RequestContext, code: Barcode) -> VersionedHash:
    state = await request.work.hash(key("look-up", code))
    state.lifetime = int(_FOUND_FOR.total_seconds())
    return state
