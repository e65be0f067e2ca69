"""Nine people, three groups and a rogue model, a random step at a time. The dice are seeded."""

import random
import re
from dataclasses import dataclass, field
from datetime import timedelta

from bot.access import owners_code
from bot.feature import commands
from tests.rig import groups
from tests.rig.people import Seat, Trattoria
from tests.town.foods import ALLERGIES, DIETS, FOODS, jar, portion
from tests.town.inspector import TAKE, Inspector
from tests.town.rogue import Rogue

NAMES = ["Anna", "Marco", "Giulia", "Luca", "Sara", "Paolo", "Elena", "Dario", "Irene"]
GUESTS = ["Pina", "Ugo", "Greta"]
WEIGHTS = {
    "stock": 14,
    "stock_a_jar": 4,
    "take": 6,
    "two_at_once": 4,
    "command": 8,
    "cook": 3,
    "talk": 2,
    "tap": 14,
    "confirm": 12,
    "forge_a_tap": 3,
    "edit": 4,
    "restrict": 3,
    "lay_the_table": 3,
    "tempt_a_guest": 2,
    "split_the_table": 3,
    "change_the_dish": 7,
    "link": 5,
    "join": 2,
    "depart": 2,
    "upgrade": 0.3,
    "remove_or_add_him": 0.5,
    "let_time_pass": 1,
}


@dataclass
class Step:
    """What was done, as far as the inspector must know it."""

    kind: str
    last_id: int
    shown_before: dict
    chats: list = field(default_factory=list)
    person: int | None = None
    text: str = ""
    action: str = ""  # of the button that was tapped
    tapped: str = ""  # the text of its message
    undoers: set = field(default_factory=set)  # those who typed /undo
    is_talk: bool = False
    is_a_move: bool = False


async def live(store, seed, steps):
    """A new town, on an empty store; how often each thing that the inspector looks at happened."""
    await store.redis.flushall()
    town = Town(store, seed)
    await town.found()
    for number in range(steps):
        try:
            await town.take_a_step()
        except AssertionError as broken:
            broken.add_note(f"seed {seed}, step {number}: {town.step.kind} {town.step.text} {town.step.action}")
            raise
    return town.inspector.counts


class Town:
    def __init__(self, store, seed):
        self.dice, self.place = random.Random(seed), Trattoria(store)
        self.groups, self.written, self.links, self.without_him = [], [], [], set()

    async def found(self):
        """The owner invites two others, and each of the three brings Ubaldo into a group."""
        await self.place.start(Rogue(dice=self.dice), ubaldo_access="invite")
        self.people = [self.place.person(name) for name in NAMES]
        await self.people[0].say(f"/start {await owners_code(self.place.store)}")
        for number, founder in enumerate(self.people[:3]):
            if number:
                await founder.say("/start " + re.findall(r"start=(\S+)", (await self.people[0].say("/invite")).text)[0])
            seats = await self.place.group(founder, *self.dice.sample(self.people[3:], 2))
            self.groups.append(seats[0].chat)
            await seats[0].say("/add " + ", ".join(portion(self.dice) for _ in range(8)))
            self.links.append(groups.link_in(seats[0].shown[0]))
        self.inspector = Inspector(self.place, [person.user["id"] for person in self.people])
        self._begin("founding")
        await self.inspector.inspect(self.step)

    async def take_a_step(self):
        """A throw that finds nothing to do, such as a tap with no button in sight, is not a step."""
        self.place.now += timedelta(seconds=5)
        self._begin("nothing")
        while not (self.step.chats or self.step.kind == "let_time_pass"):
            self._begin(self.dice.choices(list(WEIGHTS), list(WEIGHTS.values()))[0])
            await getattr(self, self.step.kind)()
        await self.place.settle()
        await self.inspector.inspect(self.step)
        self.without_him |= {sent["chat_id"] for name, sent in self.place.telegram.calls if name == "leaveChat"}
        self.place.telegram.calls.clear()

    async def stock(self):
        await self._say(
            self.dice.choice(["/add ", "Ubaldo, ho comprato "]) + f"{portion(self.dice)}, {portion(self.dice)}"
        )

    async def stock_a_jar(self):
        await self._say(f"/add 200 g di {jar(self.dice)}")

    async def take(self):
        await self._say(self.dice.choice([f"/use {portion(self.dice)}", f"/waste {portion(self.dice)}", "/undo"]))

    async def two_at_once(self):
        await self.take()
        await self.stock()

    async def command(self):
        name = self.dice.choice([*(command.name for command in commands("it")), "casa", "casa", "cena", "dispensa"])
        await self._say(f"/{name} {self.dice.choice(['', '', '', portion(self.dice)])}")

    async def cook(self):
        await self._say("/cook", max(self._seat(), self._seat(), key=lambda seat: seat.chat["id"] < 0))

    async def talk(self):
        seat, self.step.is_talk = self._seat(), True
        secret = f" del segreto{seat.chat['id']}" if seat.chat["id"] > 0 else ""
        await self._say(f"Ubaldo, che ne pensi{secret}, secondo te?", seat)

    async def restrict(self):
        seat, allergy = self._seat(), self.dice.choice(list(ALLERGIES))
        texts = [f"/allergy {allergy}", f"/diet {self.dice.choice(list(DIETS))}", f"/allergy togli {allergy}"]
        await self._say(self.dice.choice(texts), seat)

    async def lay_the_table(self):
        guest, anyone = self.dice.choice(GUESTS), self.dice.choice(NAMES + GUESTS)
        texts = [
            f"/guest {guest}, allergico a {self.dice.choice(list(ALLERGIES))}",
            f"/guest stasera {guest}, {self.dice.choice(list(DIETS))}",
            f"Ubaldo, stasera {anyone} non c'è",
            "/table",
        ]
        await self._say(self.dice.choice(texts))

    async def tempt_a_guest(self):
        """By chance alone, a dinner seldom has the one food that only a guest may not eat."""
        seat, allergy = self._seat(), self.dice.choice(list(ALLERGIES))
        food = self.dice.choice([name for name, (_, against) in FOODS.items() if ALLERGIES[allergy] in against])
        guest = f"/guest stasera {self.dice.choice(GUESTS)}, allergico a {allergy}"
        self.place.model.fancies = [food]
        for text in (f"/add {portion(self.dice, food)}", guest, f"/cook {food}"):
            await self._say(text, seat)

    async def split_the_table(self):
        """A dish for all but a guest who may not eat it, and one for the guest, for which the Chef tries it too."""
        seat, guest, allergy = self._seat(), self.dice.choice(GUESTS), self.dice.choice(list(ALLERGIES))
        food = self.dice.choice([name for name, (_, against) in FOODS.items() if ALLERGIES[allergy] in against])
        told = (f"/add {portion(self.dice, food)}, 500 g di ceci", f"/guest stasera {guest}, allergico a {allergy}")
        for text in told:
            await self._say(text, seat)
        self.place.model.fancies = [food, self.dice.choice([food, "ceci"])]
        await self._say(f"/cook {food}, a {guest} faccio i ceci", seat)

    async def change_the_dish(self):
        """In a chat whose last message is an open card."""
        seats = [seat for seat in (*self._seats_in_groups(), *self.people) if seat.shown]
        if seats := [seat for seat in seats if seat.shown[-1].text.startswith("🍳") and seat.shown[-1].buttons]:
            food, who = self.dice.choice(list(FOODS)), self.dice.choice(GUESTS)
            changes = [f"con {food} invece", f"per {who} con {food} invece", f"a {who} faccio {food}", "pranzo per 2"]
            self.place.model.fancies = [food]
            text = self.dice.choice([self.dice.choice(changes), f"per {self.dice.randint(2, 6)}"])
            await self._say(f"Ubaldo, {text}", self.dice.choice(seats))

    async def edit(self):
        if self.written:
            seat, message = self.dice.choice(self.written[-20:])
            if seat.chat["id"] > 0 or seat in self._seats_in_groups():
                self._note(seat, text := f"{self.dice.choice(['/add', '/use'])} {portion(self.dice)}")
                await self.place.push(edited_message=message | {"text": text})

    async def tap(self, action=""):
        """Whoever has left a group still has its buttons."""
        seat = self._seat()
        if seat.chat["id"] < 0 and self.dice.random() < 0.1:
            seat.user = self.dice.choice(self.people).user
        if found := self._button(seat.chat["id"], action):
            await self._press(seat, *found, times=self.dice.choice([1, 1, 2]))

    async def confirm(self):
        await self.tap(f"{TAKE}:")

    async def forge_a_tap(self):
        seat, elsewhere = self._seat(), self._seat()
        if seat.shown and (found := self._button(elsewhere.chat["id"])):
            await self._press(seat, seat.shown[-1], found[1])

    async def link(self):
        """Anyone may have come by any group's link."""
        seat = self._private()
        await self._say(self.dice.choice(self.links), seat)
        self.links += [
            groups.link_in(m)
            for chat in self.groups
            for m in self._recent(chat["id"])
            if any("url" in button for button in m.buttons)
        ]
        self.links = list(dict.fromkeys(reversed(self.links)))[:6]

    async def join(self):
        seat = Seat(self.place, self.dice.choice(self.people).user, self.dice.choice(self.groups))
        if seat.chat["id"] not in self.without_him and self.dice.random() < 0.8:
            self._note(seat)
            await seat.post(new_chat_members=[seat.user])

    async def depart(self):
        seat = self._seat()
        if seat.chat["id"] < 0 and self.place.telegram.members[seat.chat["id"]][seat.user["id"]] != "creator":
            groups.slip_away(seat)
            if self.dice.random() < 0.5:
                self._note(seat)
                await seat.post(left_chat_member=seat.user)

    async def upgrade(self):
        old = self._seat()
        if old.chat["type"] == "group":
            new, self.step.is_a_move = groups.upgraded(old), True
            self.groups[self.groups.index(old.chat)] = new.chat
            self._note(old)
            self._note(new)
            news = [(old, {"migrate_to_chat_id": new.chat["id"]}), (new, {"migrate_from_chat_id": old.chat["id"]})]
            for seat, fields in self.dice.sample([*news, (new, {"text": f"/add {portion(self.dice)}"})], 3):
                await seat.post(**fields)
                await self.place.settle()

    async def remove_or_add_him(self):
        chat = self.dice.choice([chat for chat in self.groups if chat["id"] in self.without_him] or self.groups)
        is_out = chat["id"] in self.without_him
        founder = next(iter(self.place.telegram.members[chat["id"]]))
        self._note(seat := Seat(self.place, self._user(founder), chat))
        await groups.set_his_status(seat, *(("left", "member") if is_out else ("member", "left")))
        self.without_him ^= {chat["id"]}

    async def let_time_pass(self):
        self.place.now += timedelta(hours=self.dice.choice([1, 5, 30]))

    def _begin(self, kind):
        telegram = self.place.telegram
        self.step = Step(kind, next(telegram.ids), {chat: len(shown) for chat, shown in telegram.shown.items()})

    def _note(self, seat, text=""):
        self.step.chats.append(seat.chat["id"])
        self.step.person, self.step.text = seat.user["id"], f"{self.step.text} {text}"
        if text.split()[:1] in (["/undo"], ["/annulla"]):
            self.step.undoers.add(str(seat.user["id"]))

    async def _say(self, text, seat=None):
        self._note(seat := seat or self._seat(), text)
        message = seat.message(text, date=int(self.place.now.timestamp()))
        self.written.append((seat, message))
        await self.place.push(message=message)

    async def _press(self, seat, message, button, times=1):
        self._note(seat)
        self.step.action, self.step.tapped = button["callback_data"].split(":")[1], message.text
        for _ in range(times):
            await seat.press(message, button)

    def _button(self, chat, action=""):
        found = [(m, b) for m in self._recent(chat) for b in m.buttons if action in b.get("callback_data", "")]
        messages = {id(message): message for message, button in found if "callback_data" in button}
        if messages:
            message = self.dice.choice(list(messages.values())[-3:])
            return self.dice.choice([(m, b) for m, b in found if m is message and "callback_data" in b])
        return None

    def _recent(self, chat):
        return self.place.telegram.shown[chat][-12:]

    def _seat(self):
        in_groups = self._seats_in_groups()
        return self.dice.choice(in_groups) if in_groups and self.dice.random() < 0.55 else self._private()

    def _private(self):
        return self.dice.choice(self.people)

    def _seats_in_groups(self):
        members = self.place.telegram.members
        chats = [chat for chat in self.groups if chat["id"] not in self.without_him]
        return [Seat(self.place, self._user(person), chat) for chat in chats for person in list(members[chat["id"]])]

    def _user(self, person):
        return next(seat.user for seat in self.people if seat.user["id"] == person)
