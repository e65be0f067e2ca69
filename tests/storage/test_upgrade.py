"""An installation that release 0.1.0 left in mid-work carries on, as seen from its chats.

`formats/1-whole.jsonl` is its store, with every kind of card, timer, question and field of that release, and with
updates and replies still queued. `formats/1-whole.json` is what Telegram held: the people, the chats, the bot's
messages with their buttons, and four households' exports. Both came from conversations with the release, and never
change.
"""

import itertools
import json
from functools import cache

import pytest

from storage.backup import file, records
from storage.records.memories import Memories
from storage.redis.work import Work
from storage.upgrading import upgrade
from tests.rig.model import Model
from tests.rig.people import Seat, Trattoria
from tests.rig.telegram import Shown
from tests.storage.test_formats import SAMPLES, holds, without_restrictions

HELD = json.loads((SAMPLES / "1-whole.json").read_text(encoding="utf-8"))
PEOPLE = {person["id"]: person for person in HELD["people"]}
CHATS = {chat["id"]: {name: chat[name] for name in chat.keys() - {"members"}} for chat in HELD["chats"]}
ANNA, MARCO, BEA, CARLO, DORA, ENZO, FEDE, GINO, EVA = PEOPLE
CASA, REMOVED_FROM, MARE, STRANGERS = -1000000000021, -22, -23, -1000000000024
FIRST_NEW_ID = 5000
TAPPED_ALREADY = 425  # the message of the tap that is queued
IN_FORCE = {"✓ 30′", "✓ 1 pentola", "2 pentole", "✓ Auto", "😋 Ottimo"}  # chosen already, so a tap may say nothing


@cache
def stored():
    return file.read(SAMPLES / "1-whole.jsonl")[1]


class Upgraded(Trattoria):
    async def open(self, model=None):
        """Start on the old store, with Telegram as it was. Nothing that is queued is handled yet."""
        await records.replace_all(self.store, stored())
        await upgrade(self.store)
        telegram = self.telegram
        telegram.ids = itertools.count(FIRST_NEW_ID)
        for chat in HELD["chats"]:
            telegram.chats[chat["id"]] = CHATS[chat["id"]]
            telegram.members[chat["id"]] = {int(person): status for person, status in chat["members"].items()}
        for old in HELD["messages"]:
            attached = (old["file"], b"") if "file" in old else None
            shown = Shown(
                CHATS[old["chat"]], old["id"], old["text"], old.get("keyboard", []), old.get("topic"), attached
            )
            telegram.messages[old["chat"], old["id"]] = shown
        return await self.start(model, ubaldo_access="invite")

    def seat(self, person, chat=None):
        return Seat(self, PEOPLE[person], CHATS[chat or person])

    def said_in(self, chat):
        return "\n".join(message.text for message in self.telegram.shown[chat])

    def pop_ups(self):
        return [sent["text"] for name, sent in self.telegram.calls if name == "answerCallbackQuery" and "text" in sent]


@pytest.fixture
async def place(real_store, monkeypatch):
    """With what was queued or due already done."""
    monkeypatch.setenv("UBALDO_OFF_URL", "off")
    place = await Upgraded(real_store).open()
    await place.settle()
    return place


@pytest.mark.parametrize(
    "then", HELD["exports"], ids=lambda then: PEOPLE[then["person"]]["first_name"] + str(then["chat"])
)
async def test_a_households_export_holds_all_that_it_did(place, then):
    now = await place.seat(then["person"], then["chat"]).export()
    export = without_restrictions(then["export"]) if then["chat"] < 0 else then["export"]
    assert [part for part, was in export.items() if part not in now or not holds(now[part], was)] == []
    if then["chat"] == CASA:
        assert holds((await place.seat(MARCO).export())["guests"], then["export"]["guests"])


@pytest.mark.parametrize(
    ("person", "chat", "command", "words"),
    [
        (ANNA, CASA, "/pantry", ["8 uova", "bagnetto della nonna", "riso saltato"]),
        (MARCO, MARCO, "/pantry", ["8 uova", "bagnetto della nonna"]),
        (ANNA, CASA, "/list", ["patate", "detersivo"]),
        (ANNA, CASA, "/table", ["Anna", "Marco", "Greta"]),
        (ANNA, CASA, "/recipes ceci della nonna", ["240 g di ceci", "Scalda i ceci con la zucchina"]),
        (ANNA, CASA, "/plan", ["izza", "Riso saltato"]),
        (ANNA, CASA, "/history", ["Marco", "2 uova"]),
        (ANNA, CASA, "/label bagnetto della nonna", ["acciughe", "prezzemolo"]),
        (ANNA, CASA, "/minimum", ["4 uova"]),
        (ANNA, CASA, "/settings", ["30 min", "08:30"]),
        (MARCO, MARCO, "/me", ["vegetariano"]),
        (ANNA, ANNA, "/me", ["sedano", "Viareggio"]),
        (ANNA, ANNA, "/tasks", ["polpo", "vetro", "ogni venerdì"]),
        (ANNA, ANNA, "/table", ["Paolo", "Leo"]),
        (ANNA, ANNA, "/people", ["Marco", "Bea", "Gino"]),
        (BEA, BEA, "96385074", ["200 g of butter"]),
    ],
)
async def test_a_page_shows_what_was_told_before(place, person, chat, command, words):
    shown = (await place.seat(person, chat).say(command)).text
    assert [word for word in words if word not in shown] == [], shown


async def test_the_model_is_reminded_of_an_old_conversation(place):
    await place.start(Model(), ubaldo_access="invite")
    await place.seat(ANNA).say("Ti ricordi di dov'era quella delle crespelle, mia nonna?")
    assert "Nantes" in place.model.asked[0][1]


async def test_every_old_memory_can_be_found_and_the_old_index_is_gone(place):
    memories = Memories(Work(place.store), ANNA)
    told = await memories.those(bool)
    assert told
    for memory in told:
        assert memory in await memories.search(memory.text, place.now)
    assert await place.store.redis.keys("*memory-index*") == []


async def test_the_last_change_can_still_be_undone(place):
    marco = place.seat(MARCO, CASA)
    await marco.say("/undo")
    assert (await marco.stock())["egg"] == 10


async def test_an_invitation_still_lets_someone_in(place):
    invitation = [old["text"] for old in HELD["messages"] if old["chat"] == ANNA and "start=" in old["text"]][-1]
    newcomer = place.person("Ugo")
    await newcomer.say("/start " + invitation.partition("start=")[2].split()[0])
    await newcomer.say("/add 1 mela")
    assert await newcomer.stock() == {"apple": 1}


async def test_queued_replies_leave_once_and_in_order(place):
    first, export, third, *later = place.telegram.shown[GINO]
    assert "5 arance" in first.text
    assert json.loads(export.file[1])["pantry"][0]["food"] == "orange"
    assert "sapone" in third.text
    assert not any("sapone" in message.text or message.file for message in later)
    assert "uova" in place.said_in(FEDE)


async def test_queued_messages_taps_and_imports_are_carried_out(place):
    gino = place.seat(GINO)
    assert await gino.stock() == {"orange": 3, "lentil": 500}
    assert "candele" in (await gino.say("/list")).text
    # Her tap was on an old Undo: it is carried out, or answered as out of date.
    assert len(place.telegram.shown[DORA]) > 1 or place.pop_ups()


async def test_an_update_that_was_taken_in_before_is_not_done_again(place):
    gino = place.seat(GINO)
    await place.app.intake.accept([{"update_id": 479, "message": gino.message("ho usato 2 arance")}])
    assert (await gino.stock())["orange"] == 3


async def test_an_open_card_is_checked_against_an_allergy_that_was_just_told(place):
    assert "Uova strapazzate" in place.said_in(MARE)


async def test_a_newcomer_to_a_group_is_asked_about_her_own_table(place):
    assert "Nina" in place.said_in(DORA)
    assert any("Dora" in message.text and "privato" in message.text for message in place.telegram.shown[MARE])


async def test_a_household_that_the_owner_closed_gets_its_export_and_is_gone(place):
    [export] = [message.file[1] for message in place.telegram.shown[ENZO] if message.file]
    assert [row["food"] for row in json.loads(export)["pantry"]] == ["rice"]
    assert await place.seat(ENZO).stock() == {}


async def test_he_leaves_a_strangers_group(place):
    await place.wait(minutes=1)
    assert [sent["chat_id"] for name, sent in place.telegram.calls if name == "leaveChat"] == [STRANGERS]


@pytest.mark.parametrize(
    ("chat", "topic", "minutes", "word"),
    [
        (ANNA, None, 10, "10 min"),
        (CASA, 7, 2 * 60, "ritirare il pane"),
        (ANNA, None, 14 * 60, "polpo"),
        (CASA, None, 14 * 60 + 30, "latte"),  # the daily note
        (ANNA, None, 73 * 60, "vetro"),
    ],
)
async def test_a_timer_rings_when_it_was_set_for(place, chat, topic, minutes, word):
    seat = place.seat(ANNA, chat)
    assert word not in (await seat.answers(minutes=minutes - 1)).text
    new = [message for message in await seat.answers(minutes=1) if message.id >= FIRST_NEW_ID]
    assert [message.topic for message in new if word in message.text] == [topic]


async def test_a_weekly_reminder_goes_on(place):
    await place.wait(hours=73)
    assert "vetro" in (await place.seat(ANNA).answers(days=7)).text


@pytest.mark.parametrize(
    "question", HELD["questions"], ids=lambda question: f"{question['topic']} {question['answer']}"
)
async def test_words_in_answer_to_an_open_question_get_a_reply(place, question):
    seat = place.seat(question["chat"])
    assert await seat.say(question["answer"], message_thread_id=question["topic"], is_topic_message=True)


@pytest.mark.parametrize(
    "chat", sorted({old["chat"] for old in HELD["messages"] if "keyboard" in old} - {REMOVED_FROM})
)
async def test_a_tap_on_any_old_button_is_answered(real_store, monkeypatch, chat):
    monkeypatch.setenv("UBALDO_OFF_URL", "off")
    unanswered = []
    for old in [old for old in HELD["messages"] if old["chat"] == chat and old["id"] != TAPPED_ALREADY]:
        for button in [button for row in old.get("keyboard", ()) for button in row if "url" not in button]:
            place = await Upgraded(real_store).open()  # afresh, so that no tap spends another's card
            await place.settle()
            seat, pop_ups = place.seat(old["to"], chat), len(place.pop_ups())
            if not await seat.tap(place.telegram.messages[chat, old["id"]], button) and len(place.pop_ups()) == pop_ups:
                unanswered.append((old["id"], button["text"]))
    assert [tap for tap in unanswered if tap[1] not in IN_FORCE] == []
