"""Replies leave from here, in order and at Telegram's pace."""

import asyncio
import logging
from base64 import b64decode
from datetime import timedelta
from typing import Any

from pydantic import BaseModel
from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.markup import Html, plain
from bot.telegram.api import Api
from storage.keys import key
from storage.lanes import Lanes, Lease
from storage.work import Work

log = logging.getLogger(__name__)

_TAG_SECONDS = 14 * 24 * 3600
_RETRY_SECONDS = 2
# Milliseconds between sends, and of burst.
_ALL_CHATS = (35, 0)
_PRIVATE_CHAT = (1000, 2000)
_GROUP = (4000, 16_000)


class Attachment(BaseModel):
    field: str
    name: str
    base64: str


class Letter(BaseModel):
    """One call to the Bot API. A message that is sent with a `tag` can be edited by it."""

    method: str
    parameters: dict[str, Any]
    tag: str | None = None
    attachment: Attachment | None = None


class Outbox:
    def __init__(self, lanes: Lanes, api: Api, *, paced: bool) -> None:
        self._lanes, self._api, self._paced = lanes, api, paced

    async def send(self, lease: Lease) -> Lease | None:
        letter, work = Letter.model_validate_json(lease.body), Work(self._lanes.store, lease)
        await self._wait_for_a_turn(int(lease.chat))
        try:
            await self._deliver(int(lease.chat), letter, work)
        except RetryAfter as flood:
            wait = flood.retry_after
            await self._lanes.hand_back([lease], wait.total_seconds() if isinstance(wait, timedelta) else wait)
            return None
        except ChatMigrated as moved:
            work.queue(self._lanes.push(moved.new_chat_id, lease.body))
        except (BadRequest, Forbidden) as refusal:  # sending it again would change nothing
            if "not modified" not in refusal.message:
                log.warning("Telegram refused a %s: %s", letter.method, refusal.message.partition(":")[0])
        except TelegramError as error:
            log.warning("A %s failed, and will be tried again: %s", letter.method, type(error).__name__)
            await self._lanes.hand_back([lease], _RETRY_SECONDS)
            return None
        return await work.commit()

    async def _deliver(self, chat: int, letter: Letter, work: Work) -> None:
        parameters = letter.parameters | {"chat_id": chat}
        is_new = letter.method.startswith("send")
        if letter.tag and not is_new:
            if not (message_id := await work.store.redis.get(key("sent", chat, letter.tag))):
                return
            parameters["message_id"] = int(message_id)
        if file := letter.attachment:
            parameters[file.field] = InputFile(b64decode(file.base64), file.name)
        try:
            sent = await self._api.call(letter.method, **parameters)
        except BadRequest as refusal:
            if not (mended := _mended(parameters, refusal.message.lower())):
                raise
            sent = await self._api.call(letter.method, **mended)
        if letter.tag and is_new:
            work.queue(("SET", key("sent", chat, letter.tag), sent["message_id"], "EX", _TAG_SECONDS))

    async def _wait_for_a_turn(self, chat: int) -> None:
        limits = [f"{self._lanes.key}:pace", f"{self._lanes.key}:pace:{chat}"]
        paces = [*_ALL_CHATS, *(_GROUP if chat < 0 else _PRIVATE_CHAT)]
        while self._paced and (wait := await self._lanes.store.run("pace", limits, paces)):  # noqa: ASYNC110
            await asyncio.sleep(wait / 1000)


def _mended(parameters: dict[str, Any], complaint: str) -> dict[str, Any] | None:
    """A reply is better plain, or outside its deleted topic, than lost."""
    if "parse entities" in complaint and "text" in parameters:
        return parameters | {"text": plain(Html(parameters["text"])), "parse_mode": None}
    if "thread not found" in complaint or "topic_closed" in complaint:
        return parameters | {"message_thread_id": None}
    return None
