import json
import re

import pytest

from bot.access import owners_code
from storage.digests import digests_key
from tests.rig import groups
from tests.rig.model import Model
from tests.rig.people import Seat


@pytest.fixture
async def owner(trattoria, anna):
    await trattoria.start(Model(), ubaldo_access="invite")
    await anna.say(f"/start {await owners_code(trattoria.store)}")
    return anna


def start_of(seen):
    return "/start " + re.findall(r"start=(\S+)", seen.text)[0]


async def gets_in(seat):
    return any(message.button("Annulla") for message in await seat.say("/add 1 mela"))


def groups_left(trattoria):
    return [sent["chat_id"] for name, sent in trattoria.telegram.calls if name == "leaveChat"]


async def test_the_owners_link_works_once(trattoria):
    await trattoria.start(ubaldo_access="invite")
    start, people = f"/start {await owners_code(trattoria.store)}", [trattoria.person(), trattoria.person("Eve")]
    for person in people:
        await person.post(start)
    await trattoria.settle()
    assert sorted([await gets_in(person) for person in people]) == [False, True]


async def test_an_invitation_lets_one_person_in(trattoria, owner):
    start, marco, eve = start_of(await owner.say("/invite")), trattoria.person("Marco"), trattoria.person("Eve")
    await owner.say(start)
    assert "Sono Ubaldo" in (await marco.say(start)).text
    assert "non apre" in (await eve.say(start)).text
    assert [await gets_in(marco), await gets_in(eve)] == [True, False]


async def test_an_invitation_expires_and_can_be_revoked(trattoria, owner):
    old = start_of(await owner.say("/invite"))
    await trattoria.wait(days=7)
    revoked = start_of(seen := await owner.say("/invite"))
    await owner.tap(seen[-1], "danger")
    eve = trattoria.person("Eve")
    assert ["non apre" in (await eve.say(start)).text for start in (old, revoked)] == [True, True]
    assert not await gets_in(eve)


@pytest.mark.parametrize("kind", ["group", "supergroup"])
async def test_added_by_a_stranger_he_says_one_line_and_leaves(trattoria, owner, kind):
    seat = groups.new_group(trattoria.person("Eve"), kind)
    await groups.set_his_status(seat, "left", "member")
    await seat.say("Ubaldo, parlami di te")
    await trattoria.wait(seconds=5)
    assert [message.text[:27] for message in seat.shown] == ["Questa è una cucina privata"]
    assert groups_left(trattoria) == [seat.chat["id"]]
    assert not trattoria.model.asked


async def test_he_does_not_walk_out_of_his_own_group_when_a_stranger_upgrades_it(trattoria, owner):
    (seat,) = await trattoria.group(owner)
    moved = groups.upgraded(Seat(trattoria, trattoria.person("Eve").user, seat.chat))
    await groups.set_his_status(moved, "left", "member")
    await moved.answers()
    await moved.say(migrate_from_chat_id=seat.chat["id"])
    await trattoria.wait(seconds=5)
    assert not groups_left(trattoria)
    assert await gets_in(Seat(trattoria, owner.user, moved.chat))


async def test_a_member_gets_in_and_brings_him_along_for_as_long_as_they_are_one(trattoria, owner):
    marco = trattoria.person("Marco")
    _, seat = await trattoria.group(owner, marco)
    assert await gets_in(marco)
    (flat,) = await trattoria.group(marco)
    assert await gets_in(flat)
    groups.slip_away(seat)
    groups.slip_away(flat)
    assert not await gets_in(marco)
    assert await marco.stock() == {"apple": 1}  # what is his he may still take away


async def test_only_the_owner_sees_the_people_and_only_in_private(trattoria, owner):
    marco = trattoria.person("Marco")
    seat, _ = await trattoria.group(owner, marco)
    assert "Marco" in (await owner.say("/people")).text
    assert "Anna" not in (await marco.say("/people")).text
    assert "Marco" not in (await seat.say("/people")).text


async def test_a_removed_person_is_out_everywhere_until_the_owner_relents(trattoria, owner):
    marco, giulia = trattoria.person("Marco"), trattoria.person("Giulia")
    _, seat, _ = await trattoria.group(owner, marco, giulia)
    his_own = start_of(await marco.say("/invite"))
    listed = (await owner.say("/people"))[-1]
    await owner.tap((await owner.tap(listed, "Togli Marco"))[-1], "danger")
    await marco.say(start_of(await giulia.say("/invite")))
    await (eve := trattoria.person("Eve")).say(his_own)
    assert [await gets_in(one) for one in (marco, seat, eve)] == [False] * 3
    await owner.tap((await owner.say("/people"))[-1], "Riammetti")
    assert await gets_in(seat)


async def test_the_owner_closes_a_household_and_its_export_goes_to_its_own_chat(trattoria, owner):
    (seat,) = await trattoria.group(owner)
    await seat.say("/add 6 uova")
    await seat.say("Ubaldo, parlami di te")
    listed = (await owner.say("/people"))[-1]
    await owner.tap(listed, "Case")
    assert "Chiamate oggi: 1 (110 token)" in listed.text
    await owner.tap((await owner.tap(listed, "Togli Casa"))[-1], "danger")
    assert json.loads(seat.shown[-2].file[1])["pantry"][0]["amount"] == 6
    assert groups_left(trattoria) == [seat.chat["id"]]


async def test_deleting_takes_an_admins_tap_sends_the_export_first_and_leaves_nothing(trattoria, model, casa):
    for text in ("/add 200 g di bagnetto", "/buy bagnetto", "/guest Ermete", "Ubaldo, che ne pensi del bagnetto?"):
        await casa.anna.say(text)
    await groups.link(casa.marco_alone, casa.marco)
    await casa.marco_alone.say("/buy bagnetto rosso")
    assert "amministratore" in (await casa.marco.say("Ubaldo, elimina la casa")).text
    question = (await casa.anna.say("Ubaldo, elimina la casa"))[-1]
    await casa.marco.tap(question, "danger")
    *_, export, done = await casa.anna.tap(question, "danger")
    assert b"bagnetto" in export.file[1]
    assert "Anna ha eliminato" in done.text
    assert "eliminata" in (await casa.marco_alone.say("/pantry")).text
    assert await casa.anna.stock() == {}
    await trattoria.wait(hours=1)
    redis = trattoria.store.redis
    assert [name async for name in redis.scan_iter() if re.search(b"bagnett|Ermete", await redis.dump(name))] == []
    assert await redis.keys("*:ledger:*") + await redis.keys("*:memories:*:-*") == []  # deflated, so not seen above
    assert await redis.keys("*:digests:-*") == [digests_key(casa.anna.chat["id"], casa.anna.user["id"])]


async def test_when_a_quota_is_spent_commands_and_the_cookbook_go_on(trattoria, model, casa, monkeypatch):
    monkeypatch.setenv("UBALDO_PERSON_CALLS", "2")
    monkeypatch.setenv("UBALDO_HOUSEHOLD_CALLS", "3")
    trattoria.app.settings.ubaldo_rate_limits = "on"
    answers = [(await seat.say("Ubaldo, parlami di te")).text for seat in [casa.anna] * 3 + [casa.marco] * 2]
    assert ["parlato abbastanza" in answer for answer in answers] == [False, False, True, False, True]
    await casa.anna.say("/add 6 uova")
    assert "ricettario" in (await casa.anna.say("/cook")).card.text
    assert len(model.asked) == 3
    await trattoria.wait(days=1)
    assert (await casa.anna.say("Ubaldo, parlami di te")).text == "Mah."


async def test_an_invitation_lapses_when_its_sender_has_left(trattoria, owner):
    marco, eve = trattoria.person("Marco"), trattoria.person("Eve")
    _, in_group = await trattoria.group(owner, marco)
    start = start_of(await marco.say("/invite"))
    groups.slip_away(in_group)
    await trattoria.wait(days=1)
    assert "non apre" in (await eve.say(start)).text
    assert not await gets_in(eve)
