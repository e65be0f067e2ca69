"""Long polling. Of all the workers, the one that holds the baton polls."""

import asyncio
import logging
from contextlib import suppress

from redis.exceptions import RedisError
from telegram.error import Conflict, TelegramError

from bot.intake import Intake
from bot.telegram.api import Api
from bot.telegram.updates import KINDS
from kitchen.value import new_id
from storage.keys import key
from storage.store import Store

log = logging.getLogger(__name__)

_BATON_SECONDS = 6
_POLL_SECONDS = 25


class Poller:
    def __init__(self, store: Store, api: Api, intake: Intake) -> None:
        self._store, self._api, self._intake = store, api, intake
        self._token = new_id()

    async def run(self) -> None:
        polling: asyncio.Task[None] | None = None
        try:
            while True:
                if await self._hold_baton(_BATON_SECONDS):
                    polling = polling or asyncio.create_task(self._poll())
                    if polling.done():
                        polling.result()
                elif polling:
                    polling.cancel()
                    polling = None
                await asyncio.sleep(1)
        finally:
            if polling:
                polling.cancel()
            await self._hold_baton(0)

    async def _hold_baton(self, seconds: int) -> bool:
        with suppress(RedisError):
            return bool(await self._store.run("baton", [key("baton", self._api.me.id)], [self._token, seconds * 1000]))
        return False

    async def _poll(self) -> None:
        offset, hooked = None, True
        while True:
            try:
                if hooked:
                    await self._api.call("deleteWebhook")
                    hooked = False
                updates = await self._api.call(
                    "getUpdates", _POLL_SECONDS + 10, offset=offset, timeout=_POLL_SECONDS, allowed_updates=KINDS
                )
                await self._intake.accept(updates)
                # Only now is Telegram told. A spent offset is dropped, since ids may start again lower.
                offset = updates[-1]["update_id"] + 1 if updates else None
            except Conflict:
                log.warning("Another program is reading this bot's updates. Stop it, or give it a token of its own.")
                await asyncio.sleep(5)
            except (TelegramError, RedisError) as error:
                log.warning("Polling failed, and will be tried again: %s", type(error).__name__)
                await asyncio.sleep(1)
