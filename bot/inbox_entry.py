"""The entry of a chat's inbox that a turn answers: an update, a timer that is due, or what a page has sent."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from telegram import Bot, Update
from telegram.constants import ChatAction
from telegram.error import TelegramError

from bot.submission import Submission
from kitchen.grammar.mention import Mention
from kitchen.restrictions import Restrictions
from storage.redis.chat_queues import Lease
from storage.request_context import Alarm, Caller

_NO_UPDATE = Update(0)
_QUICK_SECONDS = 0.3  # an answer within this needs no sign
_TYPING_SECONDS = 4  # Telegram shows it for five


@dataclass(slots=True)
class Hearing:
    """What a message mentions, and what was on record before it was read."""

    text: str
    mention: Mention
    before: dict[str, Restrictions]
    wish_was_served: bool = False


class InboxEntry:
    """It outlives an attempt: after a conflict or an outage the turn is done again, on fresh data."""

    def __init__(self, bot: Bot, lease: Lease) -> None:
        self._bot, self.lease = bot, lease
        self.update = _NO_UPDATE
        self.alarm: Alarm | None = None
        self.submission: Submission | None = None
        self.results: dict[Hashable, Any] = {}
        self.hearing: Hearing | None = None  # of this attempt; it outlives a refusal
        self._typing: asyncio.Task[None] | None = None

    def show_typing(self, caller: Caller) -> None:
        async def keep_typing() -> None:
            await asyncio.sleep(_QUICK_SECONDS)
            with suppress(TelegramError):
                while True:
                    await self._bot.send_chat_action(caller.chat, ChatAction.TYPING, caller.topic)
                    await asyncio.sleep(_TYPING_SECONDS)

        self._typing = self._typing or asyncio.create_task(keep_typing())
