"""Messages to the owner. They go straight to Telegram, since the store may be what is wrong."""

import asyncio
import time
from contextlib import suppress

from redis.exceptions import RedisError
from telegram import Bot
from telegram.error import BadRequest, Forbidden, TelegramError

from bot.rendering.markup import join
from bot.rendering.words import Words
from storage import scopes
from storage.records import admissions
from storage.redis.keys import key
from storage.redis.store import Store
from storage.redis.work import Work
from storage.request_context import ACCOUNT, PERSON

_QUIET_SECONDS = {"store": 3600, "store_back": 3600}
_A_DAY = 24 * 3600


class Alarms:
    """Each kind is told once a day at most, by one worker; by each of them while the store is down."""

    def __init__(self, store: Store, bot: Bot) -> None:
        self._store, self._bot = store, bot
        self._owner: tuple[int, str] | None = None  # chat and language, as last read
        self._waiting: dict[str, tuple[str | None, dict[str, object]]] = {}
        self._mine: set[str] = set()  # to tell, though Telegram has not yet taken them
        self._quiet_until: dict[str, float] = {}

    def sound(self, kind: str, advice: str | None = None, **fields: object) -> None:
        """Have `store.alarm.<kind>` told, followed by the message `advice`."""
        if time.monotonic() >= self._quiet_until.get(kind, 0):
            self._waiting[kind] = advice, fields

    async def find_owner(self) -> None:
        """While the store answers, for when it does not."""
        work = Work(self._store)
        if owner := await admissions.owner(work):
            profile = await work.hash(scopes.profile(owner))
            account = profile[ACCOUNT]
            self._owner = int(owner), profile[PERSON].language or account.spoken or account.phone_language or "en"

    async def deliver(self) -> None:
        """What cannot be told now is told the next time."""
        if not self._owner:
            return
        chat, words = self._owner[0], Words(self._owner[1])
        for kind, (advice, fields) in list(self._waiting.items()):
            quiet = _QUIET_SECONDS.get(kind, _A_DAY)
            if kind in self._mine or await self._is_first(kind, quiet):
                self._mine.add(kind)
                text = join([words(f"store.alarm.{kind}", **fields), words(advice) if advice else None])
                try:
                    await self._bot.send_message(chat, text, "HTML")
                except (BadRequest, Forbidden):  # the owner has blocked the bot
                    pass
                except TelegramError:
                    return
            self._mine.discard(kind)
            self._quiet_until[kind] = time.monotonic() + quiet
            del self._waiting[kind]

    async def _is_first(self, kind: str, seconds: int) -> bool:
        with suppress(RedisError, TimeoutError):
            async with asyncio.timeout(2):
                return bool(await self._store.redis.set(key("alarm", kind), "", nx=True, ex=seconds))
        return True
