"""The whole bot in the process, and people who write to it."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from agent.lazy_agents import LazyAgents
from agent.model.choice import ModelChoice
from bot.app import App
from bot.settings import Settings
from bot.telegram.api import open_bot
from storage.redis.keys import key
from tests.rig.telegram import ME, Telegram


class Trattoria:
    """One installation. Its clock stands at 18:00 in Rome on Tuesday 10 March 2026 until a test moves it."""

    def __init__(self, store):
        self.store, self.telegram, self.model = store, Telegram(), None
        self.now = datetime(2026, 3, 10, 17, tzinfo=UTC)
        self.allows_set_aside = False

    async def start(self, model=None, **settings):
        """Also a restart: nothing but the store and the chats is kept."""
        usual = {"ubaldo_access": "open", "ubaldo_rate_limits": "off", "ubaldo_timezone": "Europe/Rome"}
        bot = await open_bot("42:token", "https://telegram.invalid", self.telegram)
        self.model = model
        agents = model and LazyAgents(self.store, ModelChoice(), model)
        self.app = App(Settings.model_construct(**usual | settings), self.store, bot, agents, clock=lambda: self.now)
        return self

    def person(self, name="Anna", language="it"):
        user = {"id": 1000 + next(self.telegram.ids), "is_bot": False, "first_name": name, "language_code": language}
        return Seat(self, user, {"id": user["id"], "type": "private"})

    async def group(self, *people):
        """The first adds the bot to a new group; each one's seat in it."""
        chat = {"id": -next(self.telegram.ids), "type": "group", "title": "Casa"}
        seats = [Seat(self, person.user, chat) for person in people]
        self.telegram.members[chat["id"]][people[0].user["id"]] = "creator"
        states = {
            "old_chat_member": {"status": "left", "user": ME},
            "new_chat_member": {"status": "member", "user": ME},
        }
        await self.push(my_chat_member={"chat": chat, "from": people[0].user, "date": 1} | states)
        for seat in seats:
            await seat.say("/pantry")
        return seats

    async def push(self, **update):
        """Telegram delivers an update; nothing is handled before `settle`."""
        await self.app.intake.accept([{"update_id": next(self.telegram.ids), **update}])

    async def settle(self):
        await self.app.drain()
        assert not self.telegram.mistakes, f"Telegram would refuse {self.telegram.mistakes}"
        assert self.allows_set_aside or not await self.store.redis.exists(key("aside")), (
            "a handler crashed: see the log"
        )

    async def wait(self, **time):
        self.now += timedelta(**time)
        await self.settle()


class Seen(list):
    """The messages that were sent or edited in answer, and the pop-up of a refused tap."""

    pop_up = ""

    @property
    def text(self):
        return "\n".join(message.text for message in self) + self.pop_up

    @property
    def card(self):
        return next((message for message in reversed(self) if message.button("success")), None)


@dataclass
class Seat:
    """One person in one chat."""

    place: Trattoria
    user: dict
    chat: dict

    def __post_init__(self):
        self.place.telegram.chats[self.chat["id"]] = self.chat
        self.place.telegram.members[self.chat["id"]].setdefault(self.user["id"], "member")

    @property
    def shown(self):
        return self.place.telegram.shown[self.chat["id"]]

    def message(self, text=None, **fields):
        sent = int(self.place.now.timestamp())
        message = {"message_id": next(self.place.telegram.ids), "date": sent, "from": self.user, "chat": self.chat}
        return message | ({"text": text} if text else {}) | fields

    async def post(self, text=None, **fields):
        await self.place.push(message=self.message(text, **fields))

    async def say(self, text=None, **fields):
        await self.post(text, **fields)
        return await self.answers()

    async def press(self, message, which="success"):
        button = which if isinstance(which, dict) else message.button(which)
        assert button, f"no {which!r} among {message.labels}"
        tap = {
            "id": str(next(self.place.telegram.ids)),
            "chat_instance": "1",
            "from": self.user,
            "message": message.wire(),
            "data": button["callback_data"],
        }
        await self.place.push(callback_query=tap)

    async def tap(self, message, which="success"):
        await self.press(message, which)
        return await self.answers()

    async def answers(self, **wait):
        since, pop_ups = len(self.shown), len(self.place.telegram.pop_ups)
        await self.place.wait(**wait)
        seen = Seen({message.id: message for message in self.shown[since:]}.values())
        seen.pop_up = "\n".join(self.place.telegram.pop_ups[pop_ups:])
        return seen

    def upload(self, content, **fields):
        """What a message's `document` or `voice`, or an item of its `photo`, holds."""
        self.place.telegram.files[file := f"file{next(self.place.telegram.ids)}"] = content
        measures = {"file_size": len(content), "width": 1, "height": 1, "duration": 1}
        return {"file_id": file, "file_unique_id": file} | measures | fields

    async def export(self):
        return json.loads((await self.say("/export"))[-1].file[1])

    async def kitchen(self):
        """The pantry, the list and the plan, without the names, which follow the language last spoken."""
        export = await self.export()
        return [row | {"name": ""} for row in export["pantry"] + export["shopping"]], export["plan"]

    async def stock(self, section="pantry"):
        """Amounts by food, summed; None is "some"."""
        amounts = {}
        for row in (await self.export())[section]:
            so_far = amounts.get(row["food"])
            amounts[row["food"]] = so_far if row["amount"] is None else (so_far or 0) + Fraction(str(row["amount"]))
        return amounts
