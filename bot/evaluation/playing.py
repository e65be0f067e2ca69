"""Playing one case against the whole bot."""

import time
from datetime import UTC, datetime, timedelta
from typing import Any

from telegram import Bot

from agent.lazy_agents import LazyAgents
from bot.app import App
from bot.evaluation import grading
from bot.evaluation.case import Case, Step
from bot.evaluation.chats import Chats, Reply
from bot.evaluation.result import Result
from bot.evaluation.state import state_of
from bot.evaluation.witness import Witness
from bot.feature import Feature, all_features
from bot.settings import Settings
from bot.telegram.api import open_bot
from storage.redis import dead_letters
from storage.redis.store import Store
from storage.redis.work import Work
from storage.request_context import Caller, RequestContext

NO_MODEL = "none"
_BEGINNING = datetime(2026, 3, 10, 17, tzinfo=UTC)
_ZONE = "Europe/Rome"


async def play(case: Case, attempt: int, store: Store, agents: LazyAgents | None) -> Result:
    """`store` must be empty, and is left dirty."""
    chats = Chats(case.group, case.language)
    bot = await open_bot("1:evaluation", "evaluation:", chats)
    return await _Scene(case, chats, store, bot, agents).play(attempt)


class _Scene:
    def __init__(self, case: Case, chats: Chats, store: Store, bot: Bot, agents: LazyAgents | None) -> None:
        self._case, self._chats, self._agents, self._now = case, chats, agents, _BEGINNING
        # Nothing is read from the environment, so no setting can lead to a household's data.
        settings = Settings.model_construct(ubaldo_access="open", ubaldo_rate_limits="off", ubaldo_timezone=_ZONE)
        self._app = App(settings, store, bot, None, clock=lambda: self._now)
        self._host = chats.caller(chats.people[0])
        self._names = {str(chats.caller(name).person): name for name in chats.people}
        self._witness = Witness(self._names, has_model=agents is not None)
        self._faults: list[str] = []
        self._answer = ""

    async def play(self, attempt: int) -> Result:
        case, witness = self._case, self._witness
        await self._set_up()
        before, since = await state_of(await self._request(), self._names), len(self._chats.replies)
        began = time.monotonic()
        for step in case.steps:
            await self._take(step)
        seconds = time.monotonic() - began
        faults = [
            *self._faults,
            *(f"a turn crashed with {entry.cause}" for entry in await dead_letters.entries(self._app.store)),
            *grading.of_the_state(case, before, await state_of(await self._request(), self._names)),
            *grading.of_the_cards(case, witness.cards),
            *grading.of_the_answer(case, self._answer),
        ]
        if case.most_calls is not None and len(witness.calls) > case.most_calls:
            faults.append(f"{len(witness.calls)} model calls, not {case.most_calls} or fewer")
        said = "\n".join(reply.text for reply in self._chats.replies[since:] if reply.chat == self._host.chat)
        return Result(
            model=self._agents.choice.name if self._agents else NO_MODEL,
            case=case.id,
            edition=case.edition,
            attempt=attempt,
            held_aside=case.held_aside,
            everyday=case.everyday,
            faults=tuple(faults),
            violations=tuple(dict.fromkeys([*witness.violations, *grading.leaks(case, said, witness.cards)])),
            messages=sum(bool(step.say) for step in case.steps),
            handed_over=witness.handed_over,
            calls=tuple(witness.calls),
            first_drafts=tuple(witness.first_drafts),
            fallbacks=witness.fallbacks,
            pretences=witness.pretences,
            seconds=seconds,
            transcript=tuple(witness.transcript),
        )

    async def _set_up(self) -> None:
        chats = self._chats
        if self._case.group:
            await self._deliver(chats.invitation())
        for step in (*(Step(who=name, say="/pantry") for name in chats.people), *self._case.given):
            await self._deliver(chats.message(chats.caller(step.who, private=step.private), step.say))
        self._app.agents, self._app.features = self._agents, Feature()
        self._app.features.include(all_features())
        self._app.features.include(self._witness.feature)

    async def _take(self, step: Step) -> None:
        caller = self._chats.caller(step.who, private=step.private)
        if step.hours:
            self._witness.transcript.append(f"({step.hours} h)")
            self._now += timedelta(hours=step.hours)
            await self._app.drain()
        elif step.tap:
            if not await self._tap(caller, self._chats.on_screen(caller.chat), step.tap) and not step.if_offered:
                self._faults.append(f"there was no {step.tap!r} button")
        else:
            self._now += timedelta(seconds=1)
            cards = len(self._witness.cards)
            replies = await self._turn(f"{step.who}: {step.say}", self._chats.message(caller, step.say))
            self._answer = "\n".join(reply.text for reply in replies)
            if self._case.agrees and len(self._witness.cards) == cards:  # a new recipe is not a question
                await self._tap(caller, [reply for reply in replies if reply.button("danger")], "success")

    async def _tap(self, caller: Caller, replies: list[Reply], which: str) -> bool:
        for reply in replies:
            if button := reply.button(which):
                await self._turn(f"{caller.name}: [{button['text']}]", self._chats.tap(caller, reply, button))
                return True
        return False

    async def _turn(self, heading: str, update: dict[str, Any]) -> list[Reply]:
        transcript, since = self._witness.transcript, len(self._chats.replies)
        transcript.append(heading)
        await self._deliver(update)
        await self._witness.end_of_turn(await self._request())
        replies = self._chats.replies[since:]
        for reply in replies:
            labels = [f"[{button['text']}]" for button in reply.buttons]
            transcript += [f"  | {line}" for line in [*reply.text.splitlines(), " ".join(labels)] if line]
        return replies

    async def _deliver(self, update: dict[str, Any]) -> None:
        await self._app.intake.accept([update])
        await self._app.drain()

    async def _request(self) -> RequestContext:
        """To look at what was committed. It is never committed itself."""
        return await RequestContext(Work(self._app.store), self._app.inbox, self._host, self._now).open(_ZONE)
