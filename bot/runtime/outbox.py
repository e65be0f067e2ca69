"""Replies leave from here, in order and at Telegram's pace."""

import asyncio
import logging
import re
import time

from telegram import Bot, Message
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.monitoring import metrics, tracing
from bot.monitoring.alarms import Alarms
from bot.rendering.markup import Html, plain
from bot.runtime.worker import persevere
from bot.telegram.api import seconds_to_wait
from bot.telegram.outbound import OutboundCall
from bot.telegram.transport import wants_the_message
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


class Outbox:
    def __init__(self, queues: ChatQueues, bot: Bot, alarms: Alarms, *, paced: bool) -> None:
        self._queues, self._bot, self._alarms, self._paced = queues, bot, alarms, paced

    async def send(self, lease: Lease) -> Lease | None:
        try:
            with tracing.span("send"):
                notes = await self._deliver(lease)
        except RetryAfter as flood:
            metrics.SEND_ERRORS.labels("flood").inc()
            await self._queues.hand_back([lease], seconds_to_wait(flood))
            return None
        except Forbidden as refusal:  # he is blocked or removed, so nobody is there to read it
            metrics.SEND_ERRORS.labels("blocked").inc()
            log.warning("Telegram refused a reply: %s", _reason(refusal), extra={"chat": lease.chat})
            notes = []
        except BadRequest as refusal:  # sending it again would change nothing
            metrics.SEND_ERRORS.labels("refused").inc()
            notes = self._set_aside(lease, refusal)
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
        tag = f"{self._queues.key}:sent:{lease.chat}:{outbound.tag}"
        if outbound.tag and not outbound.is_new:
            if not (message_id := await self._queues.store.redis.get(tag)):
                return []
            outbound.message_id = int(message_id)
        await self._wait_for_a_turn(lease)
        wants_the_message.set(is_tagged := bool(outbound.tag and outbound.is_new))
        try:
            sent = await self._make(outbound, int(lease.chat))
        except ChatMigrated as moved:  # the ids of its old messages mean others there
            again = outbound.but(quotes=None).model_dump_json()
            return [self._queues.push(moved.new_chat_id, again)] if outbound.is_new or outbound.tag else []
        metrics.SEND_SECONDS.observe(lease.age)
        return [("SET", tag, sent.message_id, "EX", _TAG_SECONDS)] if is_tagged and isinstance(sent, Message) else []

    async def _is_superseded(self, lease: Lease, outbound: OutboundCall) -> bool:
        """Ten quick ticks on a list need not take ten turns: the last edit shows them all."""
        if not self._paced or not outbound.method.startswith("editMessage"):
            return False
        for later in map(OutboundCall.model_validate_json, await self._queues.behind(lease, _LOOK_AHEAD)):
            if later.target == outbound.target and later.method != "editMessageReplyMarkup":
                return later.method == "editMessageText"
        return False

    async def _make(self, outbound: OutboundCall, chat: int) -> Message | bool:
        """A reply is better plain, outside its topic or in a new message than lost, which raises `BadRequest`."""
        try:
            return await outbound.make(self._bot, chat)
        except BadRequest as refusal:
            complaint = refusal.message.lower()
            is_gone = "message to edit not found" in complaint or "message can't be edited" in complaint
            if "parse entities" in complaint and outbound.parse_mode:
                mended = outbound.but(text=plain(Html(outbound.text)), parse_mode=None)
            elif ("thread not found" in complaint or "topic_closed" in complaint) and outbound.message_thread_id:
                mended = outbound.but(message_thread_id=None)
            elif is_gone and outbound.method == "editMessageText" and not outbound.tag:  # the answer to a tap
                mended = outbound.but(method="sendMessage")
            elif is_gone or "not modified" in complaint or outbound.method in ("deleteMessage", "leaveChat"):
                return False
            else:
                raise
        return await self._make(mended, chat)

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
            await self._bot.get_me()
        except TelegramError:
            return _OUTAGE_SECONDS
        strikes = await self._queues.strike(lease)
        return _RETRY_SECONDS[strikes - 1] if strikes <= len(_RETRY_SECONDS) else None

    def _set_aside(self, lease: Lease, error: Exception) -> list[Command]:
        cause = _reason(error) if isinstance(error, BadRequest) else type(error).__name__
        log.error("A reply is set aside: %s", cause, exc_info=error, extra={"chat": lease.chat})
        metrics.SET_ASIDE.labels("reply").inc()
        self._alarms.sound("set_aside")
        return dead_letters.put(lease, cause)


def _reason(refusal: TelegramError) -> str:
    """Telegram's own words, up to where they may quote the message."""
    return re.split(r"[^A-Za-z_' ]", refusal.message.removeprefix("Forbidden: "))[0]
