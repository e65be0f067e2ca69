"""Replies leave from here, in order and at Telegram's pace."""

import asyncio
import logging
import re
import time
from base64 import b64decode
from typing import Any

from pydantic import BaseModel
from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.monitoring import metrics, tracing
from bot.monitoring.alarms import Alarms
from bot.rendering.markup import Html, plain
from bot.runtime.worker import persevere
from bot.telegram.api import Api, seconds_to_wait
from storage.redis import dead_letters
from storage.redis.chat_queues import ChatQueues, Lease
from storage.redis.store import is_outage
from storage.redis.versioned_hash import Command
from storage.redis.work import LeaseLost, Work

log = logging.getLogger(__name__)

_TAG_SECONDS = 14 * 24 * 3600
_LOOK_AHEAD = 10
_OUTAGE_SECONDS = 3
_RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 60, 120)
_BETWEEN_ANY_TWO = 35  # milliseconds
# Milliseconds between sends, and of burst.
_PRIVATE_CHAT = (1000, 2000)
_GROUP = (4000, 16_000)


class Attachment(BaseModel):
    field: str
    name: str
    base64: str


class OutboundCall(BaseModel):
    """One call to the Bot API. A message that is sent with a `tag` can be edited by it."""

    method: str
    parameters: dict[str, Any]
    tag: str | None = None
    attachment: Attachment | None = None

    @property
    def target(self) -> object:
        return self.tag or self.parameters.get("message_id")


class Outbox:
    def __init__(self, queues: ChatQueues, api: Api, alarms: Alarms, *, paced: bool) -> None:
        self._queues, self._api, self._alarms, self._paced = queues, api, alarms, paced

    async def send(self, lease: Lease) -> Lease | None:
        try:
            with tracing.span("send"):
                notes = await self._deliver(lease)
        except RetryAfter as flood:
            metrics.SEND_ERRORS.labels("flood").inc()
            await self._queues.hand_back([lease], seconds_to_wait(flood))
            return None
        except (BadRequest, Forbidden) as refusal:  # sending it again would change nothing
            notes = []
            if "not modified" not in refusal.message:
                metrics.SEND_ERRORS.labels("blocked" if isinstance(refusal, Forbidden) else "refused").inc()
                reason = re.match(r"[A-Za-z_' ]*", refusal.message.removeprefix("Forbidden: "))  # the rest may quote
                log.warning("Telegram refused a reply: %s", reason and reason[0], extra={"chat": lease.chat})
        except TelegramError as error:
            metrics.SEND_ERRORS.labels("failed").inc()
            if seconds := await self._next_try(lease):
                log.warning("A reply will be tried again: %s", type(error).__name__, extra={"chat": lease.chat})
                await self._queues.hand_back([lease], seconds)
                return None
            notes = self._set_aside(lease, error)
        except Exception as error:
            if isinstance(error, LeaseLost) or is_outage(error):
                raise
            notes = self._set_aside(lease, error)
        work = Work(self._queues.store, lease)
        work.queue(*notes)
        return await persevere(self._queues, lease, work.commit)

    async def _deliver(self, lease: Lease) -> list[Command]:
        """Make the call, and return what must be noted of it."""
        outbound = OutboundCall.model_validate_json(lease.body)
        if await self._is_superseded(lease, outbound):
            return []
        parameters = outbound.parameters | {"chat_id": int(lease.chat)}
        is_new, tag = outbound.method.startswith("send"), f"{self._queues.key}:sent:{lease.chat}:{outbound.tag}"
        if outbound.tag and not is_new:
            if not (message_id := await self._queues.store.redis.get(tag)):
                return []
            parameters["message_id"] = int(message_id)
        if file := outbound.attachment:
            parameters[file.field] = InputFile(b64decode(file.base64), file.name)
        await self._wait_for_a_turn(lease)
        try:
            sent = await self._call(outbound.method, parameters)
        except ChatMigrated as moved:  # the ids of its old messages mean others there
            return [self._queues.push(moved.new_chat_id, lease.body)] if is_new or outbound.tag else []
        metrics.SEND_SECONDS.observe(lease.age)
        return [("SET", tag, sent["message_id"], "EX", _TAG_SECONDS)] if outbound.tag and is_new else []

    async def _is_superseded(self, lease: Lease, outbound: OutboundCall) -> bool:
        """Ten quick ticks on a list need not take ten turns: the last edit shows them all."""
        if not self._paced or not outbound.method.startswith("editMessage"):
            return False
        for later in map(OutboundCall.model_validate_json, await self._queues.behind(lease, _LOOK_AHEAD)):
            if later.target == outbound.target and later.method != "editMessageReplyMarkup":
                return later.method == "editMessageText"
        return False

    async def _call(self, method: str, parameters: dict[str, Any]) -> Any:
        try:
            return await self._api.call(method, **parameters)
        except BadRequest as refusal:
            mended = _mended(parameters, refusal.message.lower())
            if mended is None or mended == parameters:
                raise
        return await self._call(method, mended)

    async def _wait_for_a_turn(self, lease: Lease) -> None:
        queues, booked = self._queues, not self._paced
        while not booked:
            paces = [_BETWEEN_ANY_TWO, *(_GROUP if int(lease.chat) < 0 else _PRIVATE_CHAT)]
            limits = [f"{queues.key}:pace", f"{queues.key}:pace:{lease.chat}"]
            wait, booked = await queues.store.run("pace", limits, [queues.key, *paces])
            await asyncio.sleep(wait / 1000)
        # A send cannot be taken back, so a worker that may have been frozen asks first.
        if time.monotonic() - lease.claimed_at > queues.lease_seconds / 2 and not await queues.regain(lease):
            raise LeaseLost

    async def _next_try(self, lease: Lease) -> float | None:
        """A failure counts against the call only while Telegram is otherwise well."""
        try:
            await self._api.call("getMe")
        except TelegramError:
            return _OUTAGE_SECONDS
        strikes = await self._queues.strike(lease)
        return _RETRY_SECONDS[strikes - 1] if strikes <= len(_RETRY_SECONDS) else None

    def _set_aside(self, lease: Lease, error: Exception) -> list[Command]:
        log.error("A reply is set aside", exc_info=error, extra={"chat": lease.chat})
        metrics.SET_ASIDE.labels("reply").inc()
        self._alarms.sound("set_aside")
        return dead_letters.put(lease, type(error).__name__)


def _mended(parameters: dict[str, Any], complaint: str) -> dict[str, Any] | None:
    """A reply is better plain, or outside its deleted topic, than lost."""
    if "parse entities" in complaint and parameters.get("parse_mode"):
        texts = {name: plain(Html(parameters[name])) for name in ("text", "caption") if name in parameters}
        return parameters | texts | {"parse_mode": None}
    if "thread not found" in complaint or "topic_closed" in complaint:
        return parameters | {"message_thread_id": None}
    return None
