"""One entry of a chat's inbox, from its lease to its commit."""

import asyncio
import json
import logging
import random
from contextlib import nullcontext, suppress

from agent.lazy_agents import current_agents
from agent.model.budget import CallBudget, current_budget
from bot import access, heeding
from bot.answering import answer
from bot.execute import all_or_nothing
from bot.inbox_entry import InboxEntry
from bot.inputs.route import listen, route
from bot.monitoring import metrics, tracing
from bot.rendering.markup import escape
from bot.rendering.words import Words
from bot.runtime.intake import NO_CHAT, remains_of
from bot.runtime.worker import persevere
from bot.submission import Submission, Told
from bot.telegram.outbound import OutboundCall
from bot.telegram.spinners import Spinners
from bot.telegram.updates import caller_of, parsed
from bot.turn import Host, Turn
from kitchen.data import FALLBACK, known
from kitchen.value import Refusal
from storage.redis import dead_letters
from storage.redis.chat_queues import Lease
from storage.redis.store import is_outage
from storage.redis.work import Conflict, LeaseLost, Work
from storage.request_context import Alarm, Caller, current_request

log = logging.getLogger(__name__)

_LONGEST_SECONDS = 15 * 60  # besides the model's time; a handler that hangs would hold its chat for ever
_MOST_RETRIES = 4


class KillsItsWorker(Exception):
    """Every process that took this entry in hand has vanished."""


class UpdateJob(InboxEntry):
    """Commits the entry's turn, or else sets the entry aside. `quarantine` is shared by all the jobs of a process."""

    def __init__(self, app: Host, lease: Lease, spinners: Spinners, quarantine: asyncio.Lock) -> None:
        super().__init__(app.bot, lease)
        self._app, self._spinners, self._quarantine = app, spinners, quarantine
        self._budget = CallBudget(app.agents.choice.seconds if app.agents else 0)
        self._caller: Caller | None = None
        self._pop_up = ""

    async def run(self) -> Lease | None:
        current_budget.set(self._budget)
        current_agents.set(self._app.agents)
        try:
            with tracing.span("turn"):
                following = await (self._retry() if self.lease.abandoned == self.lease.entry else self._do())
        except Exception as error:
            if isinstance(error, LeaseLost) or is_outage(error):
                raise
            log.exception("An update is set aside", extra={"chat": self.lease.chat})
            cause = type(error).__name__
            return await persevere(self._app.inbox, self.lease, lambda: self._set_aside(cause))
        finally:
            if self._typing:
                self._typing.cancel()
        await self._answer_the_tap()
        metrics.TURN_SECONDS.observe(self.lease.age)
        return following

    async def _retry(self) -> Lease | None:
        """Entries that were in hand at two crashes go one at a time, so that only the one at fault is set aside."""
        async with self._quarantine if await self._app.inbox.strikes(self.lease) else nullcontext():
            if await self._app.inbox.strike(self.lease) > _MOST_RETRIES:
                self._read()
                raise KillsItsWorker
            return await self._do()

    async def _do(self) -> Lease | None:
        caller = self._read()

        async def until_no_conflict() -> Lease | None:
            self._budget.rewind(unfinished=True)
            async with asyncio.timeout(_LONGEST_SECONDS + (self._app.agents.choice.seconds if self._app.agents else 0)):
                while True:
                    with suppress(Conflict):
                        return await self._attempt(caller)
                    self._budget.rewind()
                    metrics.CONFLICTS.inc()
                    await asyncio.sleep(random.random() / 100)

        return await persevere(self._app.inbox, self.lease, until_no_conflict)

    def _read(self) -> Caller:
        if self.lease.body.startswith('{"timer":'):
            self.alarm = alarm = Alarm.model_validate_json(self.lease.body)
            self._caller = Caller(chat=int(self.lease.chat), person=alarm.person, topic=alarm.topic)
        elif self.lease.body.startswith('{"submission":'):
            self.submission = sent = Submission.model_validate_json(self.lease.body)
            self._caller = Caller(chat=int(self.lease.chat), person=sent.person, name=sent.name)
        else:
            self.update = parsed(self.lease.body)
            self._caller = caller_of(self.update)
        assert self._caller, "the intake queues only what has a chat"
        return self._caller

    def _new_turn(self, caller: Caller) -> Turn:
        turn = Turn(Work(self._app.store, self.lease), self._app.inbox, caller, self._app.clock(), self._app, self)
        current_request.set(turn)
        return turn

    async def _attempt(self, caller: Caller) -> Lease | None:
        turn, self.hearing = self._new_turn(caller), None
        if await access.enter(turn):
            await listen(turn)
            try:
                async with all_or_nothing(turn):
                    await route(turn)
            except Refusal as refusal:
                turn.refuse(turn.words.refusal(refusal))
            await heeding.hold_what_is_left(turn)
            await turn.finish()
        self._pop_up = await answer(turn)
        return await turn.work.commit()

    async def _answer_the_tap(self) -> None:
        """A refusal that is too late for its pop-up is said in the chat."""
        tap, pop_up, caller = self.update.callback_query, self._pop_up, self._caller
        if tap and not await self._spinners.stop(tap.id, pop_up) and pop_up and caller:
            said = OutboundCall(method="sendMessage", text=escape(pop_up), message_thread_id=caller.topic)
            work = Work(self._app.store)
            work.queue(self._app.outbox.push(caller.chat, said.model_dump_json()))
            await work.commit()

    async def _set_aside(self, cause: str) -> Lease | None:
        caller = self._caller or remains_of(json.loads(self.lease.body))
        work = Work(self._app.store, self.lease)
        if caller.chat != NO_CHAT:
            if not (language := await self._language_of(caller)):
                return await work.commit()  # a stranger leaves nothing behind
            text = Words(language)("store.timer_apology" if self.alarm else "talk.apology")
            outbound = OutboundCall(method="sendMessage", text=text, message_thread_id=caller.topic)
            if self.submission:
                work.queue(self.submission.answered(Told(text=text, is_refused=True)))
            else:
                work.queue(self._app.outbox.push(caller.chat, outbound.model_dump_json()))
        work.queue(*dead_letters.put(self.lease, cause, caller.person))
        following = await work.commit()
        metrics.SET_ASIDE.labels("update").inc()
        self._app.alarms.sound("set_aside")
        return following

    async def _language_of(self, caller: Caller) -> str | None:
        """None for someone who may not come in."""
        turn, phone = self._new_turn(caller), known(caller.language)
        try:
            if not await access.enter(turn):
                return None
            if self._caller or not phone or turn.profile.exists:
                return turn.language
        except Exception as error:  # this may be the very step that failed
            if is_outage(error):
                raise
        return phone or FALLBACK
