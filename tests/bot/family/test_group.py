import itertools

import pytest

from tests.rig import groups
from tests.rig.people import Seat
from tests.rig.telegram import ME

ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


async def test_he_introduces_himself_once_in_three_lines(anna):
    seat = groups.new_group(anna)
    await seat.post(new_chat_members=[ME])
    await groups.set_his_status(seat, "left", "member")
    (hello,) = await seat.answers()
    assert len(hello.text.splitlines()) == 3
    assert "«Ubaldo, …» o @ubaldo_bot" in hello.text


async def test_in_privacy_mode_he_says_what_he_hears_and_again_when_he_is_made_an_admin(trattoria):
    trattoria.telegram.me["can_read_all_group_messages"] = False
    await trattoria.start()
    seat = groups.new_group(trattoria.person("Tom", "en"))
    await groups.set_his_status(seat, "left", "member")
    assert "only commands, like /help@ubaldo_bot" in (await seat.answers()).text
    await groups.set_his_status(seat, "member", "administrator")
    assert (await seat.answers()).text.startswith("I answer to commands, replies and my name")


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("ho comprato 6 uova per il circolo", {}),
        ("/add@another_bot 6 uova per il circolo", {}),
        ("/roll circolo", {}),
        ("scrivi a ubaldo@circolo.it", {}),
        (
            "Ubaldo, ho comprato 6 uova al circolo",
            {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Zia"}},
        ),
    ],
)
async def test_what_is_not_said_to_him_is_not_answered_stored_or_shown_to_a_model(trattoria, model, casa, text, fields):
    await casa.marco.post(text, **fields)
    redis = trattoria.store.redis
    assert "circolo" not in str([await redis.xrange(queue) async for queue in redis.scan_iter("*:lane:*")])
    assert not await casa.marco.answers()
    assert not model.asked


async def test_he_answers_his_name_a_mention_and_a_reply(casa):
    await casa.anna.say("Ubaldo, ho comprato 2 uova")
    echo = await casa.anna.say("ho comprato 2 uova @ubaldo_bot")
    await casa.marco.say("ho comprato 2 uova", reply_to_message=echo[-1].wire())
    assert await casa.anna.stock() == {"egg": 6}


async def test_two_people_in_two_chats_at_once_lose_nothing_and_the_ledger_says_who(casa):
    await groups.link(casa.marco_alone, casa.marco)
    for _ in range(5):
        await casa.anna.post("/add 1 uovo")
        await casa.marco_alone.post("/add 2 uova")
    await casa.anna.answers()
    export = await casa.anna.export()
    assert sum(row["amount"] for row in export["pantry"]) == 15
    assert sorted(entry["name"] for entry in export["ledger"]) == ["Anna"] * 5 + ["Marco"] * 5


async def test_undo_is_of_ones_own_change_and_says_what_stands_in_the_way(casa):
    await casa.anna.say("/add 6 uova")
    await casa.marco.say("/add 1 l di latte")
    await casa.marco.say("/use 2 uova")
    assert "Non posso annullare" in (await casa.anna.say("/undo")).text
    await casa.marco.say("/undo")
    await casa.anna.say("/undo")
    assert await casa.anna.stock() == {"milk": 1000}


async def test_whoever_joins_or_chats_eats_and_whoever_leaves_does_not(trattoria, casa):
    sara, luca = (Seat(trattoria, trattoria.person(name).user, casa.anna.chat) for name in ("Sara", "Luca"))
    await casa.anna.say(new_chat_members=[sara.user, {"id": 7, "is_bot": True, "first_name": "Dadi"}])
    await luca.say("arrivo tardi")
    groups.slip_away(casa.marco)
    await casa.marco.say(left_chat_member=casa.marco.user)
    assert "Di casa: Anna, Luca e Sara." in (await casa.anna.say("/home")).text


async def test_an_anonymous_admin_can_stock_but_is_no_diner(trattoria, casa):
    await Seat(trattoria, ANONYMOUS, casa.anna.chat).say("/add 6 uova")
    assert await casa.anna.stock() == {"egg": 6}
    assert "Cucino per 2" in (await casa.anna.say("/table")).text


async def test_the_buttons_left_on_the_phone_of_one_who_has_gone_do_nothing(casa):
    echo = await casa.marco.say("/add 6 uova")
    groups.slip_away(casa.marco)
    await casa.marco.tap(echo[-1], "danger")
    assert await casa.anna.stock() == {"egg": 6}


async def test_the_pantry_is_there_when_he_is_removed_and_added_again(casa):
    await casa.anna.say("/add 6 uova")
    await groups.set_his_status(casa.anna, "member", "kicked")
    assert not await casa.anna.say(left_chat_member=ME)
    await groups.set_his_status(casa.marco, "kicked", "member")
    assert "Rieccomi" in (await casa.marco.answers()).text
    assert await casa.marco.stock() == {"egg": 6}


@pytest.mark.parametrize("order", list(itertools.permutations(["to", "from", "ordinary"])))
async def test_all_follows_to_a_supergroup_whichever_message_comes_first(trattoria, casa, order):
    await casa.anna.say("/add 6 uova")
    await casa.anna.say("Ubaldo, siamo in cinque")
    await casa.anna.say("/remind tra 20 minuti scongela il pesce")
    await groups.link(casa.marco_alone, casa.marco)
    moved = groups.upgraded(casa.anna)
    messages = {
        "to": lambda: casa.anna.say(migrate_to_chat_id=moved.chat["id"]),
        "from": lambda: moved.say(migrate_from_chat_id=casa.anna.chat["id"]),
        "ordinary": lambda: moved.say("/add 2 uova"),
    }
    for name in order:
        await messages[name]()
    assert await moved.stock() == await casa.marco_alone.stock() == {"egg": 8}
    assert "5 persone" in (await moved.say("/dinner")).text
    assert (await moved.answers(minutes=21)).text.count("scongela il pesce") == 1


async def test_an_open_card_can_be_confirmed_in_the_supergroup(casa):
    await casa.anna.say("/add 6 uova")
    await casa.anna.say("/cook")
    moved = groups.upgraded(casa.anna)
    await moved.say(migrate_from_chat_id=casa.anna.chat["id"])
    await moved.say("Ubaldo, l'ho fatta")
    assert (await moved.stock()).get("egg", 0) < 6


async def test_he_asks_the_old_group_before_taking_a_supergroup_for_a_new_household(trattoria, casa):
    await casa.anna.say("/add 6 uova")
    moved = groups.upgraded(casa.anna)
    trattoria.telegram.errors.append(("getChatMember", 400, "upgraded", {"migrate_to_chat_id": moved.chat["id"]}))
    assert await moved.stock() == {"egg": 6}


async def test_what_was_written_just_before_the_move_is_still_booked(casa):
    moved = groups.upgraded(casa.anna)
    await moved.say(migrate_from_chat_id=casa.anna.chat["id"])
    await casa.marco.say("/add 6 uova")
    assert await moved.stock() == {"egg": 6}


async def test_privacy_mode_that_is_turned_off_later_is_noticed_once_and_mended_by_adding_him_again(trattoria):
    trattoria.telegram.me["can_read_all_group_messages"] = False
    seat = groups.new_group(trattoria.person("Tom", "en"))
    await groups.set_his_status(seat, "left", "member")
    await seat.answers()
    assert "Make me an admin" in (await seat.say("/home")).text
    trattoria.telegram.me["can_read_all_group_messages"] = True
    await trattoria.start()
    assert ["add me again" in (await seat.say("/pantry")).text for _ in range(2)] == [True, False]
    await groups.set_his_status(seat, "member", "left")
    await groups.set_his_status(seat, "left", "member")
    assert "commands, replies and my name" in (await seat.answers()).text


async def test_undo_asks_before_it_takes_back_the_speakers_old_change(trattoria, casa):
    await casa.marco.say("/add 6 uova")
    await trattoria.wait(hours=5)
    await casa.anna.say("/add 1 kg di riso")
    asked = (await casa.marco.say("/undo")).card
    assert await casa.marco.stock() == {"egg": 6, "rice": 1000}
    await casa.marco.tap(asked)
    assert await casa.marco.stock() == {"rice": 1000}


async def test_who_quits_the_chat_keeps_their_place_if_their_allergy_was_said_there(casa):
    await casa.anna.say("/guest Marco, allergico alle uova")
    groups.slip_away(casa.marco)
    await casa.marco.say(left_chat_member=casa.marco.user)
    await casa.anna.say("/add 6 uova")
    assert "A tavola: Anna e Marco" in (await casa.anna.say("/table")).text
    assert "🍳" not in (await casa.anna.say("/cook")).text
