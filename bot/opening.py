"""Opening what the settings name, with one clear line for whatever is wrong."""

import asyncio
import logging
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from redis import exceptions
from redis.exceptions import BusyLoadingError, RedisError, ResponseError
from telegram import Bot

from agent.lazy_agents import LazyAgents
from bot import console
from bot.rendering.markup import join, plain
from bot.runtime.jobs import keep_running
from bot.settings import Settings
from bot.telegram.api import open_bot
from bot.telegram.transport import AiohttpRequest
from kitchen.value import Refusal
from storage import embedded
from storage.redis import health
from storage.redis.connection import connect
from storage.redis.health import diagnose
from storage.redis.store import Store, is_outage
from storage.upgrading import check_format, upgrade

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_store(
    settings: Settings, *, only_reading: bool = False, patience: float = 0, damaged_to: Path | None = None
) -> AsyncIterator[Store]:
    """Refuses a cluster and, unless `only_reading`, a server that could lose data.

    A server that cannot be reached is tried for `patience` seconds. `damaged_to` is as in `embedded.ensure_server`.
    """
    async with AsyncExitStack() as closing:
        if settings.redis_url:
            url = settings.redis_url.get_secret_value()
        else:
            url = await start_embedded_store(settings, damaged_to)
            closing.push_async_callback(asyncio.to_thread, embedded.release, settings.ubaldo_data_dir)
        try:
            store = connect(url)
        except (ValueError, RedisError):
            raise Refusal("store.bad_url") from None
        closing.push_async_callback(store.redis.aclose)
        if not settings.redis_url:
            reviving = asyncio.create_task(keep_running(partial(_revive, settings, store)))
            closing.push_async_callback(asyncio.wait, [reviving])
            closing.callback(reviving.cancel)
        try:
            await _check_once_up(store, patience, refuse_risks=settings.refuses_risks and not only_reading)
            if not only_reading:
                await upgrade(store)
            yield store
        except RedisError as error:
            if not is_outage(error):
                raise
            raise Refusal(diagnose(error, embedded=not settings.redis_url)) from None


async def _check_once_up(store: Store, patience: float, *, refuse_risks: bool) -> None:
    deadline, was_told = time.monotonic() + patience, False
    while True:
        try:
            risks = (await health.examine(store)).risks
            if risks and refuse_risks:
                raise await _refusal_of(store, risks)
            await check_format(store)
            return
        except BusyLoadingError:
            pass
        except (exceptions.TimeoutError, exceptions.ConnectionError) as error:
            if time.monotonic() > deadline or diagnose(error) != "store.unreachable":
                raise
            if not was_told:
                log.warning("Waiting up to %.0f s. %s", patience, plain(console.words()("store.unreachable")))
            was_told = True
        except (ResponseError, exceptions.ClusterError) as error:  # such as a database that does not exist
            raise Refusal(diagnose(error)) from None
        await asyncio.sleep(0.25)


async def _refusal_of(store: Store, risks: tuple[health.Risk, ...]) -> Refusal:
    words = console.words()
    lines = [
        words("store.remedy", risk=words(risk.message), command=await health.remedy(store, risk)) for risk in risks
    ]
    return Refusal("store.unsafe", risks=join(lines))


async def _revive(settings: Settings, store: Store) -> None:
    """Start the embedded server again if it dies, as it does when its disk is full."""
    complaint = None
    while True:
        await asyncio.sleep(5 if complaint else 1)
        try:
            await store.redis.ping()
        except RedisError:
            try:
                await start_embedded_store(settings)
            except Refusal as refusal:
                if complaint != (complaint := plain(console.words().refusal(refusal))):
                    log.error("%s", complaint)
            else:
                complaint = None
                log.warning("The embedded store had stopped, and runs again")


async def start_embedded_store(settings: Settings, damaged_to: Path | None = None) -> str:
    def say_so() -> None:
        console.tell(console.words()("store.installing", path=settings.ubaldo_data_dir), sys.stderr)

    return await asyncio.to_thread(embedded.ensure_server, settings.ubaldo_data_dir, say_so, damaged_to)


@asynccontextmanager
async def open_telegram(settings: Settings) -> AsyncIterator[Bot]:
    if not settings.telegram_bot_token:
        raise Refusal("console.no_token")
    async with AiohttpRequest() as transport:
        yield await open_bot(settings.telegram_bot_token.get_secret_value(), settings.telegram_api_url, transport)


@asynccontextmanager
async def open_agents(settings: Settings, store: Store, *, falls_back: bool = True) -> AsyncIterator[LazyAgents | None]:
    choice = settings.model
    agents = LazyAgents(store, choice if falls_back else replace(choice, fallback=None)) if choice else None
    try:
        yield agents
    finally:
        if agents:
            await agents.close()
