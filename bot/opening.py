"""Opening what the settings name, with one clear line for whatever is wrong."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from redis.exceptions import AuthenticationError, RedisError

from agent.staff import Staff
from bot import console
from bot.settings import Settings
from bot.telegram.api import Api
from bot.telegram.transport import AiohttpRequest
from kitchen.value import Refusal
from storage import embedded
from storage.connection import connect
from storage.store import Store


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    async with AsyncExitStack() as closing:
        if settings.redis_url:
            url = settings.redis_url.get_secret_value()
        else:
            url = await start_embedded_store(settings)
            closing.push_async_callback(asyncio.to_thread, embedded.release, settings.ubaldo_data_dir)
        try:
            store = connect(url)
        except ValueError:
            raise Refusal("store.bad_url") from None
        closing.push_async_callback(store.redis.aclose)
        try:
            await store.check_format()
        except RedisError as error:
            raise Refusal(
                "store.wrong_password" if isinstance(error, AuthenticationError) else "store.unreachable"
            ) from None
        yield store


async def start_embedded_store(settings: Settings) -> str:
    def say_so() -> None:
        console.tell(console.words()("store.installing", path=settings.ubaldo_data_dir), sys.stderr)

    return await asyncio.to_thread(embedded.ensure_server, settings.ubaldo_data_dir, say_so)


@asynccontextmanager
async def open_telegram(settings: Settings) -> AsyncIterator[Api]:
    if not settings.telegram_bot_token:
        raise Refusal("console.no_token")
    api = Api(settings.telegram_bot_token.get_secret_value(), settings.telegram_api_url, AiohttpRequest())
    try:
        await api.open()
        yield api
    finally:
        await api.close()


@asynccontextmanager
async def open_staff(settings: Settings, store: Store) -> AsyncIterator[Staff | None]:
    staff = Staff(store, choice) if (choice := settings.model) else None
    try:
        yield staff
    finally:
        if staff:
            await staff.close()
