"""One entry of a chat's inbox, from its lease to its commit."""

import asyncio
import logging
import random
import traceback
from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from redis.exceptions import RedisError
from telegram.error import TelegramError

from agent.line import Line, current_line
from bot import door, router
from bot.intake import NO_CHAT
from bot.outbox import Letter
from bot.telegram.updates import Update
from bot.turn import Turn
from bot.words import Words
from kitchen.value import Refusal
from storage.keys import key
from storage.lanes import Lease
from storage.visit import Alarm, Caller, current_visit
from storage.work import Conflict, LeaseLost, Work

if TYPE_CHECKING:
    from bot.app import App

log = logging.getLogger(__name__)

_MOST_SET_ASIDE = 1000
_TYPING_SECONDS = 4  # Telegram shows it for five


class Errand:
    """What outlives an attempt: after a conflict the turn is done again, on fresh data."""

    def __init__(self, app: "App", lease: Lease) -> None:
        self._app, self.lease = app, lease
        self.update = Update()
        self.alarm: Alarm | None = None
        self.results: dict[Hashable, Any] = {}
        self._line = Line(app.staff)
        self._language = "en"
        self._typing: asyncio.Task[None] | None = None

    async def run(self) -> Lease | None:
        try:
            caller = self._read()
            current_line.set(self._line)
            while True:
                with suppress(Conflict):
                    return await self._attempt(caller)
                self._line.rewind()
                await asyncio.sleep(random.random() / 100)
        except (LeaseLost, RedisError):
            raise
        except Exception as error:
            return await self._set_aside(error)
        finally:
            if self._typing:
                self._typing.cancel()

    def show_typing(self, caller: Caller) -> None:
        async def keep_typing() -> None:
            with suppress(TelegramError):
                while True:
                    await self._app.api.call(
                        "sendChatAction", chat_id=caller.chat, message_thread_id=caller.topic, action="typing"
                    )
                    await asyncio.sleep(_TYPING_SECONDS)

        self._typing = self._typing or asyncio.create_task(keep_typing())

    def _read(self) -> Caller:
        if self.lease.body.startswith('{"timer":'):
            self.alarm = alarm = Alarm.model_validate_json(self.lease.body)
            return Caller(chat=int(self.lease.chat), person=alarm.person, topic=alarm.topic)
        self.update = Update.model_validate_json(self.lease.body)
        assert self.update.caller, "the intake queues only what has a chat"
        return self.update.caller

    async def _attempt(self, caller: Caller) -> Lease | None:
        work = Work(self._app.store, self.lease)
        turn = Turn(work, self._app.inbox, caller, self._app.clock(), self._app, self)
        current_visit.set(turn)
        if not await door.enter(turn):
            return await work.commit()
        self._language = turn.language
        try:
            await router.route(turn)
        except Refusal as refusal:
            text = turn.words.refusal(refusal)
            work.discard()
            turn.say(text)
            return await work.commit()
        return await turn.commit()

    async def _set_aside(self, error: Exception) -> Lease | None:
        # The place and the kind of the error, but not its message, which may hold what someone wrote.
        place = "".join(traceback.format_tb(error.__traceback__))
        log.error("An update was set aside: %s\n%s", type(error).__name__, place)
        work, chat = Work(self._app.store, self.lease), int(self.lease.chat)
        work.queue(
            (
                "XADD",
                key("aside"),
                "MAXLEN",
                _MOST_SET_ASIDE,
                "*",
                "lanes",
                self.lease.lanes,
                "chat",
                chat,
                "body",
                self.lease.body,
            )
        )
        if chat != NO_CHAT:
            apology = Letter(
                method="sendMessage", parameters={"text": Words(self._language)("talk.apology"), "parse_mode": "HTML"}
            )
            work.queue(self._app.outbox.push(chat, apology.model_dump_json()))
        return await work.commit()
