"""An evening in one household, lived again and again with a crash at each storage and network step.

A crash strikes just before a step or just after it has taken effect, and is one of three: the process is killed, the
connection breaks, or the process freezes until another has done its work. Each evening must end with the ledger, the
pantry, the list and the replies of one with no crash.
"""

import asyncio
import contextvars
import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from itertools import product

from redis import exceptions
from redis.asyncio import Redis
from telegram.error import NetworkError, TimedOut

from bot.serving.polling import Poller
from bot.telegram.stand_in import StandIn
from kitchen.ledger import Entry
from storage.packing import unpack
from storage.redis.keys import PREFIX, key
from storage.redis.store import Store
from tests.rig.model import Model, call
from tests.rig.people import Trattoria
from tests.rig.polled_telegram import PolledTelegram

TAP, UNDO, AN_HOUR = "tap the card", "tap Undo", "an hour passes"
EVENING = (
    "ho comprato 6 uova, 500 g di farina e 2 zucchine",
    "/use 100 g farina",
    "/add 3 mele",
    UNDO,
    "/cook",
    TAP,
    "/buy 2 limoni",
    "ricordami tra 30 minuti di spegnere il forno",
    "Ubaldo, tu che faresti al mio posto?",
    TAP,
    AN_HOUR,
    "/export",
)
KILL, BREAK, FREEZE = KINDS = ("kill", "break", "freeze")


@dataclass
class Crash:
    step: int
    after: bool
    kind: str


@dataclass
class Outcome:
    ledger: list = field(default_factory=list)
    export: dict = field(default_factory=dict)
    replies: list = field(default_factory=list)  # for each action, the methods of its distinct replies


class Simulation:
    """`store` is emptied before each evening."""

    def __init__(self, store, seed):
        self._redis, self._dice = store.redis, random.Random(seed)
        self._steps, self._decks = {}, {}
        self.crashes, self.points = Counter(), set()
        self.evenings = self.repeated_replies = 0

    @property
    def possible_points(self):
        return sum(len(self._points(action)) for action in self._steps)

    async def run(self, crashes):
        expected = await self._evening(calm=True)
        assert len(expected.ledger) == 6, "the evening does not go as written"
        while self.crashes.total() < crashes:
            self.evenings += 1
            outcome = await self._evening()
            for part, found in vars(outcome).items():
                assert found == vars(expected)[part], f"{part} after {self._story}:\n{found}\n{vars(expected)[part]}"
        return self

    def _points(self, action):
        """A broken line to the model rightly brings another dinner, so it is not compared here."""
        every = product(enumerate(self._steps[action]), (False, True), KINDS)
        return [Crash(at, after, kind) for (at, place), after, kind in every if (place, kind) != ("model", BREAK)]

    def _draw(self, action):
        """From a shuffled deck, so that every point is hit before any is hit twice.

        One of the model's few steps lies on top, or a short run would miss them all.
        """
        if not self._decks.get(action):
            deck = self._decks[action] = self._dice.sample(points := self._points(action), len(points))
            if rare := next((crash for crash in deck if self._steps[action][crash.step] == "model"), None):
                deck.remove(rare)
                deck.append(rare)
        return self._decks[action].pop()

    async def _evening(self, calm=False):
        await self._redis.flushall()
        self.place, outcome, self._story = Trattoria(None), Outcome(), []
        self.place.telegram = telegram = PolledTelegram()
        anna, self._process = self.place.person(), None
        for action, words in enumerate(EVENING):
            self._act(anna, words)
            self._action, self._taken, since = action, [], len(telegram.calls)
            self._coming = [] if calm else [self._draw(action)]
            for _ in range(0 if calm else self._dice.randint(0, 3)):  # more, during the recovery
                step = self._coming[-1].step + self._dice.randint(1, 5)
                self._coming.append(Crash(step, self._dice.random() < 0.5, self._dice.choice((KILL, BREAK))))
            self._first = self._coming[0] if self._coming else None
            await self._settle()
            if calm:
                self._steps[action] = self._taken
            sent = [(name, repr(sent)) for name, sent in telegram.calls[since:] if _is_a_reply(name)]
            distinct = dict.fromkeys((name, "" if name == "sendDocument" else said) for name, said in sent)
            self.repeated_replies += len(sent) - len(distinct)
            outcome.replies.append([name for name, _ in distinct])
        assert not await self._redis.exists(key("aside")), f"something was set aside: {self._story}"
        exported = json.loads(anna.shown[-1].file[1])
        outcome.export = {part: [(r["food"], r["amount"]) for r in exported[part]] for part in ("pantry", "shopping")}
        (ledger,) = await self._redis.keys(key("ledger") + ":*")
        entries = [unpack(Entry, entry) for entry in await self._redis.lrange(ledger, 0, -1)]
        outcome.ledger = [_without_ids(entry.model_dump(mode="json", exclude_defaults=True)) for entry in entries]
        return outcome

    def _act(self, anna, words):
        if words == AN_HOUR:
            self.place.now += timedelta(hours=1)
        elif words in (TAP, UNDO):
            which = "success" if words == TAP else "Annulla"
            message = next(message for message in reversed(anna.shown) if message.button(which))
            tap = {"id": "1", "from": anna.user, "message": message.wire()}
            self.place.telegram.receive(callback_query=tap | {"data": message.button(which)["callback_data"]})
        else:
            self.place.telegram.receive(message=anna.message(words))

    async def _settle(self):
        """Until Telegram holds nothing and no queue is left, starting a process whenever there is none."""
        while True:
            if not self._process or self._process.dead:
                self._process = await _Process(self, self._redis).start()
            finished = await self._process.work()
            if not await self.let_time_pass() and finished:
                return

    async def let_time_pass(self):
        """Every lease and every pause runs out; whether any queue is left."""
        queues = await self._redis.keys(f"{PREFIX}*box:*:due")
        for due in queues:
            for chat in await self._redis.zrange(due, 0, -1):
                await self._redis.zadd(due, {chat: 0}, xx=True)
        return bool(queues)

    def crash_at(self, place):
        """The crash, if any, that the next step is to have."""
        self._taken.append(place)
        if not self._coming or self._coming[0].step >= len(self._taken):
            return None
        crash = self._coming.pop(0)
        if (place, crash.kind) == ("model", BREAK):
            return None
        self.crashes[crash.kind, place] += 1
        self._story.append((EVENING[self._action], place, crash))
        if crash is self._first:
            self.points.add((self._action, crash.step, crash.after, crash.kind))
        return crash

    async def take_over(self):
        coming, self._coming = self._coming, []
        await self.let_time_pass()
        await (await _Process(self, self._redis).start()).work()
        self._coming = coming


class _Process:
    """One `ubaldo serve`, every step of which passes through `step`."""

    def __init__(self, simulation, redis):
        self._simulation, self._redis = simulation, redis
        self.dead, self._started, self._awake = False, False, asyncio.Lock()

    async def start(self):
        place, redis = self._simulation.place, _Redis(connection_pool=self._redis.connection_pool)
        own = Trattoria(_Store(redis))
        own.telegram, model = _Line(place.telegram), _Model()
        redis.step = own.store.step = own.telegram.step = model.step = self.step
        self._app = (await own.start(model)).app
        self._app.clock = lambda: place.now
        self._poller, self._started = Poller(self._app), True
        return self

    async def work(self):
        """Whether it got to the end."""

        async def fetch_and_drain():
            with suppress(exceptions.ConnectionError, NetworkError):
                while await self._poller.fetch():  # noqa: ASYNC110
                    await asyncio.sleep(0)  # taps are answered
                await self._app.drain()
                return True

        await asyncio.wait([task := asyncio.create_task(fetch_and_drain(), context=contextvars.Context())])
        async with self._awake:
            return not task.cancelled() and task.result()

    async def step(self, place, do):
        async with self._awake:
            if self.dead:
                raise asyncio.CancelledError
        crash = self._started and self._simulation.crash_at(place)
        if crash and not crash.after:
            await self._suffer(crash.kind, place)
        result = await do()
        if crash and crash.after:
            await self._suffer(crash.kind, place)
        return result

    async def _suffer(self, kind, place):
        if kind == KILL:
            self.dead = True
            raise asyncio.CancelledError
        if kind == BREAK:
            raise TimedOut if place == "telegram" else exceptions.ConnectionError
        async with self._awake:
            await asyncio.shield(self._simulation.take_over())


class _Redis(Redis):
    async def execute_command(self, *args, **options):
        return await self.step("store", partial(super().execute_command, *args, **options))


class _Store(Store):
    async def run(self, *args, **named):
        return await self.step("store", partial(super().run, *args, **named))


class _Line(StandIn):
    def __init__(self, telegram):
        self._telegram = telegram

    async def do_request(self, url, method, request_data=None, **_):
        do = partial(self._telegram.do_request, url, method, request_data)
        return await (do() if url.endswith("/sendChatAction") else self.step("telegram", do))


class _Model(Model):
    step: object = None

    async def generate_content_async(self, llm_request, stream=False):
        async def answer():
            return await anext(Model.generate_content_async(self, llm_request))

        self.usual["ubaldo"] = [call("propose_dinner", wish="")]
        yield await self.step("model", answer)


def _is_a_reply(method):
    return method.startswith(("send", "edit")) and method != "sendChatAction"


def _without_ids(value):
    """Lots and messages get other ids each evening."""
    if isinstance(value, dict):
        return {name: _without_ids(item) for name, item in value.items() if name not in ("id", "lot_id", "message")}
    return [_without_ids(item) for item in value] if isinstance(value, list) else value
