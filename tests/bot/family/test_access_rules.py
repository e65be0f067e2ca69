"""Access as a stranger, an ex-member, a removed person and a member who is no admin meet it."""

import re

import pytest

from bot.access import owners_code
from bot.rendering.markup import plain
from bot.rendering.words import Words
from storage.records import admissions
from storage.records.households import HOMES
from storage.redis.keys import key
from storage.redis.work import Work
from storage.request_context import CHAT
from tests.rig import groups
from tests.rig.people import Seat

ANONYMOUS = {"id": 1087968824, "first_name": "Group", "is_bot": True}
SILENCE = (502, "Bad Gateway", {})


@pytest.fixture
async def owner(trattoria, anna):
    await trattoria.start(ubaldo_access="invite")
    await anna.say(f"/start {await owners_code(trattoria.store)}")
    return anna


@pytest.fixture
def eve(trattoria):
    return trattoria.person("Eve")


@pytest.fixture
def marco(trattoria):
    return trattoria.person("Marco")


@pytest.fixture
async def seat(trattoria, owner, marco):
    """Marco's, in the owner's group."""
    return (await trattoria.group(owner, marco))[1]


def line(message, language="it", **fields):
    return plain(Words(language)(message, **fields))


def start_of(seen):
    return "/start " + re.findall(r"start=(\S+)", seen.text)[0]


def calls(trattoria, method):
    return [sent for name, sent in trattoria.telegram.calls if name == method]


def next_answer(trattoria, method, status, description, parameters):
    trattoria.telegram.errors.append((method, status, description, parameters))


async def gets_in(seat):
    return any("talk.undo:" in b["callback_data"] for shown in await seat.say("/add 1 mela") for b in shown.buttons)


async def remove(trattoria, person):
    await admissions.bar(work := Work(trattoria.store), str(person.user["id"]), trattoria.now)
    await work.commit()


@pytest.mark.parametrize(("phone", "language"), [("it", "it"), ("it-CH", "it"), ("ja", "en"), (None, "en")])
async def test_a_stranger_is_told_at_start_in_their_language_and_otherwise_ignored(trattoria, owner, phone, language):
    eve = trattoria.person("Eve", phone)
    assert (await eve.say("/start")).text == line("access.stranger", language)
    assert (await eve.say("/start nonsense")).text == line("access.stale_link", language)
    assert [await eve.say(text) for text in ("ciao", "/pantry", "/export", "/forget", "/invite")] == [[]] * 5


async def test_an_invitations_code_opens_only_after_start(owner, eve):
    await eve.say(start_of(await owner.say("/invite")).replace("/start", "/add"))
    assert not await gets_in(eve)


async def test_an_ex_member_is_told_why_and_may_only_take_or_delete_their_own(seat, marco):
    await marco.say("/allergy sedano")
    booked = (await marco.say("/add 6 uova"))[-1]
    groups.slip_away(seat)
    assert (await marco.say("/pantry")).text == line("access.lapsed")
    assert (await marco.tap(booked, booked.buttons[-1])).text == line("access.lapsed")
    assert "celery" in str((await marco.export())["person"])
    assert await marco.stock() == {"egg": 6}
    await marco.tap((await marco.say("/dimentica tutto"))[-1], "danger")
    assert "celery" not in str((await marco.export())["person"])


@pytest.mark.parametrize("status", ["left", "kicked"])
async def test_one_who_left_or_was_thrown_out_is_no_member(trattoria, seat, marco, status):
    assert await gets_in(marco)
    trattoria.telegram.members[seat.chat["id"]][marco.user["id"]] = status
    assert not await gets_in(marco)


@pytest.mark.parametrize(
    ("status", "complaint", "told"),
    [
        (400, "Bad Request: chat not found", "access.unlinked.shut"),
        (403, "Forbidden: bot was kicked from the group chat", "access.unlinked.shut"),
    ],
)
async def test_a_linked_chat_is_told_what_telegrams_refusal_means(trattoria, seat, marco, status, complaint, told):
    await seat.say("/add 6 uova")
    await groups.link(marco, seat)
    next_answer(trattoria, "getChatMember", status, complaint, {})
    seen = await marco.say("/pantry")
    assert seen[0].text == line(told, title="Casa")
    assert "6 uova" not in seen.text


@pytest.mark.parametrize("complaint", ["member not found", "PARTICIPANT_ID_INVALID", "CHAT_ADMIN_REQUIRED"])
async def test_where_telegram_will_not_say_members_stay_and_outsiders_stay_out(trattoria, seat, marco, eve, complaint):
    start = groups.link_in((await seat.say("/home"))[-1])
    trattoria.telegram.errors += [("getChatMember", 400, f"Bad Request: {complaint}", {})] * 99
    await marco.say(start)
    await marco.say("/add 6 uova")
    assert await seat.stock() == {"egg": 6}
    assert (await eve.say(start)).text == line("access.not_in_that_group")
    await seat.say(left_chat_member=marco.user)
    assert not await gets_in(marco)


async def test_a_member_is_looked_for_in_the_supergroup_that_their_group_became(trattoria, seat, marco):
    moved = groups.upgraded(seat)
    next_answer(trattoria, "getChatMember", 400, "Bad Request: upgraded", {"migrate_to_chat_id": moved.chat["id"]})
    assert await gets_in(marco)
    assert calls(trattoria, "getChatMember")[-1] == {"chat_id": moved.chat["id"], "user_id": marco.user["id"]}


async def test_silence_from_telegram_keeps_a_member_waiting_and_does_not_put_them_out(trattoria, seat, marco):
    next_answer(trattoria, "getChatMember", *SILENCE)
    assert (await marco.say("/add 6 uova")).text == line("access.cannot_check")
    assert await marco.stock() == {}
    assert await gets_in(marco)


async def test_one_group_is_enough_whatever_the_others_say(trattoria, owner, seat, marco):
    await trattoria.group(owner, marco)
    next_answer(trattoria, "getChatMember", *SILENCE)
    assert await gets_in(marco)


async def test_telegram_is_believed_for_some_seconds_and_about_that_person_only(trattoria, owner, marco, eve):
    _, _, hers = await trattoria.group(owner, marco, eve)
    trattoria.app.settings.ubaldo_rate_limits = "on"
    groups.slip_away(hers)
    asked = len(calls(trattoria, "getChatMember"))
    assert [await gets_in(marco), await gets_in(marco), await gets_in(eve)] == [True, True, False]
    assert len(calls(trattoria, "getChatMember")) == asked + 2
    (vouched,) = await trattoria.store.redis.keys("*vouched*")
    assert 0 < await trattoria.store.redis.ttl(vouched) <= 20


async def test_in_telegrams_silence_a_members_tap_counts_and_an_outsiders_does_not(trattoria, seat, eve):
    booked = (await seat.say("/add 6 uova"))[-1]
    next_answer(trattoria, "getChatMember", *SILENCE)
    outsider = Seat(trattoria, eve.user, seat.chat)
    assert (await outsider.tap(booked, booked.buttons[-1])).text == line("access.cannot_check")
    assert await seat.stock() == {"egg": 6}
    next_answer(trattoria, "getChatMember", *SILENCE)
    await seat.tap(booked, booked.buttons[-1])
    assert await seat.stock() == {}


async def test_a_groups_link_is_refused_with_the_reason(trattoria, seat, marco, eve):
    start = groups.link_in((await seat.say("/home"))[-1])
    assert (await eve.say(start)).text == line("access.not_in_that_group")
    assert (await eve.say("/start home-nowhere")).text == line("access.not_in_that_group")
    next_answer(trattoria, "getChatMember", *SILENCE)
    assert (await marco.say(start)).text == line("access.cannot_check")
    await remove(trattoria, marco)
    assert (await marco.say(start)).text == line("access.not_in_that_group")


async def test_a_reminder_is_not_lost_to_telegrams_silence(trattoria, seat, marco):
    await groups.link(marco, seat)
    await marco.say("ricordami tra un'ora di scolare i ceci")
    next_answer(trattoria, "getChatMember", *SILENCE)
    assert "ceci" in (await marco.answers(hours=1)).text


async def test_a_removed_person_gets_no_reminder(trattoria, seat, marco):
    await marco.say("ricordami tra un'ora di scolare i ceci")
    await remove(trattoria, marco)
    assert await marco.answers(hours=1) == []


async def test_a_removed_person_is_out_even_where_anyone_may_come(trattoria, anna):
    assert await gets_in(anna)
    await remove(trattoria, anna)
    assert not await gets_in(anna)


async def test_a_removed_person_is_not_heard_but_their_news_of_the_group_is(trattoria, owner, seat, marco):
    hers = Seat(trattoria, owner.user, seat.chat)
    await hers.say("/add 6 uova")
    await remove(trattoria, marco)
    assert await seat.say("/use 6 uova") == []
    await seat.say(left_chat_member=owner.user)
    giulia = Seat(trattoria, trattoria.person("Giulia").user, seat.chat)
    export = await giulia.export()
    assert (export["pantry"][0]["amount"], "Anna" in export["members"]) == (6, False)


async def test_a_stranger_who_adds_him_again_gets_the_same_line_in_their_language(trattoria, owner):
    seat = groups.new_group(trattoria.person("Eve", "en"))
    for _ in range(2):
        await groups.set_his_status(seat, "left", "member")
        await seat.say(new_chat_members=[trattoria.app.bot.bot.to_dict()])
        await groups.set_his_status(seat, "member", "left")
        await seat.answers()
    assert [message.text for message in seat.shown] == [line("access.stranger", "en")] * 2
    assert len(calls(trattoria, "leaveChat")) == 2


async def test_he_waits_a_moment_before_leaving_a_strangers_supergroup(trattoria, owner, eve):
    await groups.set_his_status(seat := groups.new_group(eve, "supergroup"), "left", "member")
    assert await seat.answers() == []
    assert (await seat.answers(seconds=5)).text == line("access.stranger")


async def test_he_leaves_a_channel_whoever_adds_him(trattoria, owner):
    await groups.set_his_status(seat := groups.new_group(owner, "channel"), "left", "administrator")
    await seat.answers()
    assert calls(trattoria, "leaveChat") == [{"chat_id": seat.chat["id"]}]


@pytest.mark.parametrize(("access", "is_hers", "stays"), [("invite", 1, 1), ("invite", 0, 0), ("open", 0, 1)])
async def test_added_by_an_anonymous_admin_he_stays_if_an_admin_is_welcome(
    trattoria, owner, eve, access, is_hers, stays
):
    await trattoria.start(ubaldo_access=access)
    chat = groups.new_group(owner if is_hers else eve).chat
    await groups.set_his_status(seat := Seat(trattoria, ANONYMOUS, chat), "left", "member")
    await seat.answers()
    assert len(calls(trattoria, "leaveChat")) == (0 if stays else 1)


async def test_an_old_member_may_bring_him_back_to_the_pantry_and_a_stranger_may_not(trattoria, seat, eve):
    await seat.say("/add 6 uova")
    await groups.set_his_status(seat, "member", "left")
    await groups.set_his_status(stranger := Seat(trattoria, eve.user, seat.chat), "left", "member")
    assert "uova" not in (await stranger.say("/pantry")).text
    assert len(calls(trattoria, "leaveChat")) == 1
    await groups.set_his_status(seat, "left", "member")
    assert await seat.stock() == {"egg": 6}


async def test_a_household_is_not_deleted_while_telegram_will_not_name_its_admins(trattoria, casa):
    await casa.anna.say("/add 6 uova")
    question = (await casa.anna.say("Ubaldo, elimina la casa"))[-1]
    next_answer(trattoria, "getChatAdministrators", *SILENCE)
    assert line("access.cannot_check") in (await casa.anna.tap(question, "danger")).text
    assert await casa.anna.stock() == {"egg": 6}


async def test_whoever_lives_alone_needs_no_admin_to_delete_and_old_buttons_die(trattoria, anna):
    booked = (await anna.say("/add 6 uova"))[-1]
    await anna.tap((await anna.say("elimina la casa"))[-1], "danger")
    assert (await anna.stock(), calls(trattoria, "getChatAdministrators")) == ({}, [])
    assert (await anna.tap(booked, booked.buttons[-1])).text == line("talk.not_your_button")


async def test_the_list_of_people_is_refused_with_the_reason(trattoria, owner, seat, marco):
    assert (await marco.say("/people")).text == line("owner.only")
    assert (await Seat(trattoria, owner.user, seat.chat).say("/people")).text == line("owner.in_private")


async def test_before_there_is_an_owner_an_anonymous_admin_is_not_one(trattoria, casa):
    seen = await Seat(trattoria, ANONYMOUS, casa.anna.chat).say("/people")
    assert seen.text in (line("owner.only"), line("owner.only", "en"))


async def test_only_the_owner_makes_a_households_rules_everyones(trattoria, owner, seat, marco):
    usual = (await marco.export())["rules"]
    panel = (await Seat(trattoria, owner.user, seat.chat).say("/settings 45 minuti"))[-1]
    for_all = next(button for button in panel.buttons if "house.for_all:" in button["callback_data"])
    assert (await seat.tap(panel, for_all)).text == line("talk.not_your_button")
    assert (await marco.export())["rules"] == usual
    await Seat(trattoria, owner.user, seat.chat).tap(panel, for_all)
    assert "45" in (await marco.say("/settings")).text


async def test_one_sees_ones_own_invitations_and_the_owner_revokes_anyones(owner, seat, marco, eve):
    hers, his = start_of(await owner.say("/invite")), start_of(await marco.say("/invite"))
    listed = (await marco.say("i miei inviti")).text
    assert (hers[-4:] in listed, his[-4:] in listed) == (False, True)
    everyones = (await owner.say("i miei inviti"))[-1]
    button = everyones.button(his[-4:])
    assert line("access.revoked") in (await owner.tap(everyones, button)).text
    assert line("access.spent") in (await owner.tap(everyones, button)).text
    await eve.say(his)
    assert not await gets_in(eve)
    await eve.say(hers)
    assert await gets_in(eve)


async def test_a_groups_new_name_is_the_households(trattoria, seat, marco):
    await groups.link(marco, seat)
    await Seat(trattoria, marco.user, seat.chat | {"title": "Via Roma"}).say("/pantry")
    groups.slip_away(seat)
    assert (await marco.say("/pantry"))[0].text == line("access.unlinked.left", title="Via Roma")


async def test_a_card_of_the_kitchen_that_one_has_left_loses_its_buttons(seat, marco):
    await marco.say("/add 6 uova")
    card = (await marco.say("/cook")).card
    await groups.link(marco, seat)
    assert not card.buttons
    await marco.say("l'ho fatta")
    await marco.say("/add 1 mela")
    assert {entry["reason"] for entry in (await marco.export())["ledger"]} == {"bought"}


async def test_a_reminder_set_before_a_group_moved_comes_to_the_supergroup(seat):
    await seat.say("/remind tra un'ora di scolare i ceci")
    moved = groups.upgraded(seat)
    await seat.say(migrate_to_chat_id=moved.chat["id"])
    assert "ceci" in (await moved.answers(hours=1)).text


async def test_each_strangers_group_gets_its_line_and_only_one(trattoria, owner, eve):
    seats = groups.new_group(eve), groups.new_group(eve)
    for seat in (*seats, *seats):
        await seat.say("/pantry")
    assert [len(seat.shown) for seat in seats] == [1, 1]


async def test_he_leaves_a_strangers_plain_group_at_once(trattoria, owner, eve):
    await groups.set_his_status(seat := groups.new_group(eve), "left", "member")
    assert (await seat.answers()).text == line("access.stranger")
    assert calls(trattoria, "sendMessage")[-1]["parse_mode"] == "HTML"


async def test_being_seen_in_one_group_does_not_vouch_for_another(trattoria, owner, seat, marco):
    _, other = await trattoria.group(owner, marco)
    await groups.link(marco, other)
    trattoria.app.settings.ubaldo_rate_limits = "on"
    booked = (await seat.say("/add 6 uova"))[-1]
    await seat.tap(booked, booked.buttons[-1])
    groups.slip_away(other)
    assert (await marco.say("/pantry"))[0].text == line("access.unlinked.left", title="Casa")


async def test_a_chat_has_a_secret_for_its_buttons_after_a_link_and_a_new_one_after_a_deletion(trattoria, seat, marco):
    async def secret(person):
        return (await Work(trattoria.store).hash(key("chat", person.chat["id"])))[CHAT].seal

    await groups.link(marco, seat)
    assert len(await secret(marco)) >= 24
    assert "Marco" in (await seat.export())["members"]
    await trattoria.start(ubaldo_access="open")
    await (alone := trattoria.person("Sara")).say("/add 6 uova")
    old = await secret(alone)
    await alone.tap((await alone.say("elimina la casa"))[-1], "danger")
    assert old != await secret(alone)
    assert len(await secret(alone)) >= 24


async def test_a_household_is_on_the_owners_list_from_its_first_message(trattoria, anna):
    await anna.say("/pantry")
    assert await trattoria.store.redis.scard(HOMES) == 1


async def test_blocking_him_opens_no_household(trattoria, anna):
    await groups.set_his_status(anna, "member", "kicked")
    assert (await anna.answers(), await trattoria.store.redis.scard(HOMES)) == ([], 0)


async def test_an_ex_member_still_gets_the_reminder_that_they_set(seat, marco):
    await marco.say("ricordami tra un'ora di scolare i ceci")
    groups.slip_away(seat)
    assert "ceci" in (await marco.answers(hours=1)).text


async def test_a_reminder_that_rings_just_as_the_group_moves_follows_it(seat):
    await seat.say("/remind tra un'ora di scolare i ceci")
    moved = groups.upgraded(seat)
    await seat.post(migrate_to_chat_id=moved.chat["id"])
    assert "ceci" in (await moved.answers(hours=1)).text


async def test_where_anyone_may_come_he_stays_without_asking_who_the_admins_are(trattoria, eve):
    await groups.set_his_status(seat := Seat(trattoria, ANONYMOUS, groups.new_group(eve).chat), "left", "member")
    await seat.answers()
    assert calls(trattoria, "leaveChat") == calls(trattoria, "getChatAdministrators") == []


async def test_an_outsiders_tap_is_answered_only_in_telegrams_silence_and_then_in_its_topic(trattoria, seat, eve):
    booked = (await seat.say("/add 6 uova", message_thread_id=77, is_topic_message=True))[-1]
    outsider = Seat(trattoria, eve.user, seat.chat)
    groups.slip_away(outsider)
    assert await outsider.tap(booked, booked.buttons[-1]) == []
    next_answer(trattoria, "getChatMember", *SILENCE)
    assert [message.topic for message in await outsider.tap(booked, booked.buttons[-1])] == [77]
