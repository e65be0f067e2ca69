"""What must hold after every step. It reads the store and the chats, and takes the bot's word for nothing."""

import json
import re
from collections import Counter, defaultdict
from datetime import timedelta
from zoneinfo import ZoneInfo

from kitchen import catalogue
from kitchen.ledger import Entry, Reason, replay
from storage import scopes
from storage.home import LOTS
from storage.packing import unpack
from storage.records.households import HOMES
from storage.redis.keys import key
from tests.town.foods import ALLERGIES, JAR, ruled_out
from tests.town.rogue import SMUGGLED

SECRET = re.compile(r"segreto(\d+)")


def _map(contents, name):
    return {item: json.loads(text) for item, text in contents.stored.get(name, {}).items()}


def _value(contents, name):
    return _map(contents, name).get("", {})


def _rules(holder):
    restrictions = holder.get("restrictions", {})
    return {*restrictions.get("allergens", ()), *restrictions.get("diets", ())}


# Lines of a card that name what was left out or wished for, or another dish.
NOT_THE_DISH = re.compile(r"(?m)^(Lascio fuori|I'm leaving out|📅|⚠️|🍽|🚫|💡|🛒 Per quello|Stavolta).*")
FOR_SOME = re.compile(r"(?m)^👥 Per (tutti tranne )?(.*)\.$")
ANOTHER_MEAL = re.compile(r"(?m)^\d+ min · .* · .* · ")
TAKE = "!dinner.take"


class Inspector:
    def __init__(self, place, people):
        self.place, self.people = place, [str(person) for person in people]
        self.homes, self.home_of, self.rules = {}, {}, defaultdict(set)
        self.ledgers = defaultdict(list)
        self.jars = defaultdict(set)  # by household: those that were brought into it
        self.jars_seen = defaultdict(set)  # by chat
        self.spoken_in = defaultdict(set)  # chats, by person
        self.card_texts = {}  # by chat and message
        self.counts = Counter()

    def allergens(self, person):
        return self.rules[str(person)] - {
            "vegan",
            "vegetarian",
            "pescatarian",
            "no_pork",
            "gluten_free",
            "lactose_free",
        }

    async def inspect(self, step):
        homes_before, chats_before = self.homes, self.home_of
        allergens_before = {person: self.allergens(person) for person in self.people}
        await self._read()
        self._follow_jars(step, homes_before, chats_before)
        for person in self.people:
            lost = allergens_before[person] - self.allergens(person)
            is_their_doing = (step.action and person == str(step.person)) or person in step.undoers
            assert not lost or is_their_doing, f"{person} lost {lost} with no tap or /undo of their own"
        for home, contents in self.homes.items():
            if home not in homes_before or contents.version != homes_before[home].version:
                await self._check_household(step, home)
        self._check_chats(step, chats_before)
        self._check_prompts()

    async def _read(self):
        store, chats = self.place.store, list(self.place.telegram.chats)
        homes = await store.redis.smembers(HOMES)
        keys = [*(key("home", home) for home in homes), *(key("chat", chat) for chat in chats)]
        loaded = await store.load([*keys, *map(scopes.profile, self.people)])
        self.homes = {home: loaded[key("home", home)] for home in homes}
        self.home_of = {chat: _value(loaded[key("chat", chat)], "chat").get("home") for chat in chats}
        self.rules = {person: _rules(_value(loaded[scopes.profile(person)], "person")) for person in self.people}

    def _follow_jars(self, step, homes_before, chats_before):
        for chat in step.chats:
            here = self.jars[self.home_of[chat]]
            here |= set(JAR.findall(step.text))
            for gone in homes_before.keys() - self.homes.keys():
                is_theirs = _value(homes_before[gone], "address")["chat"] == chat
                if is_theirs and (step.action.lstrip("!+") in ("family.merge", "talk.answer") or step.is_a_move):
                    here |= self.jars[gone]
                    self.counts["merges"] += 1
            self.jars_seen[chat] |= here | self.jars[chats_before.get(chat)]
        if step.is_a_move:
            self.jars_seen[step.chats[-1]] |= self.jars_seen[step.chats[0]]

    async def _check_household(self, step, home):
        ledger, lots = self.ledgers[home], self.homes[home].values(LOTS)
        stored = await self.place.store.redis.lrange(key("ledger", home), len(ledger), -1)
        ledger += (news := [unpack(Entry, text) for text in stored])
        assert replay(ledger) == lots, "the ledger does not replay to the stock"
        assert all(lot.quantity.amount is None or lot.quantity.amount > 0 for lot in lots.values()), "a negative lot"
        assert set(JAR.findall(" ".join(lot.food for lot in lots.values()))) <= self.jars[home], "a jar changed house"
        self.counts["entries"] += len(news)
        if news and step.kind != "founding":
            assert any(self.home_of[chat] == home and self._may_see(chat, home) for chat in step.chats), "a break-in"
        for entry in news:
            taken = [move for move in entry.moves if (move.change.quantity.amount or 0) < 0 or not move.after]
            assert not (taken and step.is_talk), "the model lowered the stock"
            if entry.reason is Reason.COOKED and step.action == TAKE:
                self.counts["cooked"] += 1
                self._check_dish(" ".join(catalogue.food(move.food).name("it") for move in taken), home, step.tapped)

    def _check_chats(self, step, chats_before):
        self.spoken_in[step.person].update(step.chats)
        for chat, messages in self.place.telegram.shown.items():
            new, home = messages[step.shown_before.get(chat, 0) :], self.home_of.get(chat)
            for message in new:
                if message.id > step.last_id:  # else it only lost its buttons, or was rewritten in place
                    self._check_message(chat, home, chats_before.get(chat), message)
                self._check_card(chat, home, message)

    def _check_message(self, chat, home, home_before, message):
        text = message.text + (message.file[1].decode(errors="replace") if message.file else "")
        assert SMUGGLED not in message.text, "a recipe went round the audit"
        self._check_secrets(chat, text)
        known = [one for one in (home, home_before) if self._may_see(chat, one)]
        if not message.file:  # an export holds the chat's own past talk too, and in private their own in any chat
            assert set(JAR.findall(text)) <= set().union(*(self.jars[one] for one in known)), "another house's jar"
        seen = set().union(*(self.jars_seen[one] for one in {chat, *self.spoken_in[chat]}))
        assert set(JAR.findall(text)) <= seen | self.jars[home], "another house's jar in an export"

    def _check_card(self, chat, home, message):
        """When it is sent, and whenever its recipe or its diners are rewritten."""
        if not (
            message.text.startswith("🍳") and any(f"{TAKE}:" in b.get("callback_data", "") for b in message.buttons)
        ):
            return
        dish = NOT_THE_DISH.sub("", message.text)
        gist = re.findall(r"(?m)^(?:🍳|•|👥|\d).*", dish)
        if self.card_texts.get((chat, message.id)) == gist:
            return
        self.counts["rewritten cards" if (chat, message.id) in self.card_texts else "cards"] += 1
        self.card_texts[chat, message.id] = gist
        self._check_dish(dish, home, message.text)
        if FOR_SOME.search(message.text):
            self.counts["split cards"] += 1
            others = self._rules_at(home, FOR_SOME.sub("", message.text)) & set(ALLERGIES.values())
            if ruled_out("\n".join(re.findall(r"(?m)^•.*", dish)), others):
                self.counts["dishes kept apart"] += 1
                assert "lontano dagli altri piatti" in message.text, f"no word of shared pans: {message.text}"

    def _check_prompts(self):
        for chat, prompt in self.place.model.prompts:
            self.counts["model calls"] += 1
            self._check_secrets(chat, prompt)
            assert set(JAR.findall(prompt)) <= self.jars_seen[chat] | self.jars[self.home_of[chat]], "a jar in a prompt"
        self.place.model.prompts.clear()

    def _check_secrets(self, chat, text):
        assert set(SECRET.findall(text)) <= {str(chat)}, "what was said in private got out"

    def _rules_at(self, home, card):
        """Of those whom the card says that it is for. Any meal but dinner is for all who live there."""
        contents = self.homes[home]
        now = self.place.now.astimezone(ZoneInfo(_value(contents, "address")["timezone"]))
        evening = str((now - timedelta(hours=4)).date())
        answers = {who: said["eats"] for who, said in _map(contents, "answers").items() if said["evening"] == evening}
        others, members = _map(contents, "diners"), _map(contents, "members")
        usual = {who: diner.get("regular", True) for who, diner in others.items()} | dict.fromkeys(members, True)
        eating = [who for who in usual if (usual[who] if ANOTHER_MEAL.search(card) else answers.get(who, usual[who]))]
        if split := FOR_SOME.search(card):
            named = [who for who, one in (others | members).items() if one["name"] in re.split(", | e ", split[2])]
            eating = [who for who in eating if who not in named] if split[1] else named
        return set().union(*(self.rules.get(who, set()) | _rules(others.get(who, {})) for who in eating))

    def _check_dish(self, text, home, card):
        contents, rules = self.homes[home], self._rules_at(home, card)
        self.counts["checked against a rule"] += bool(rules)
        assert not ruled_out(text, rules), f"{ruled_out(text, rules)} served against {rules}: {text}"
        if rules:
            unlabelled = {jar for jar in JAR.findall(text) if f"own:{jar}" not in contents.stored.get("labels", {})}
            assert not unlabelled, f"{unlabelled} served without a label: {text}"

    def _may_see(self, chat, home):
        """By what Telegram knows, whatever it has told the bot."""
        if home not in self.homes or chat < 0:
            return True
        at = _value(self.homes[home], "address")["chat"]
        return at == chat or chat in self.place.telegram.members[at]
