"""Edits that change nothing, messages that have waited, and messages that nobody wrote."""

from datetime import timedelta

import pytest

from tests.rig import groups


def ago(seat, **time):
    return int((seat.place.now - timedelta(**time)).timestamp())


async def written(seat, text, **fields):
    await seat.place.push(message=(message := seat.message(text, **fields)))
    await seat.answers()
    return message


@pytest.mark.parametrize("text", ["è finito il latte", "/cook", "/nessun_comando", "/use 9 mele", "ciao"])
@pytest.mark.parametrize("days", [0, 40])
async def test_an_edit_that_changes_no_word_does_nothing(anna, text, days):
    message = await written(anna, text)
    await anna.answers(days=days)
    await anna.say("/add 1 l di latte")
    assert not await groups.edit(anna, message, text)
    assert await anna.stock() == {"milk": 1000}


async def test_an_edit_back_to_the_first_words_is_a_change(anna):
    message = await written(anna, "/add 6 uova")
    await groups.edit(anna, message, "/add 4 uova")
    await groups.edit(anna, message, "/add 6 uova")
    assert await anna.stock() == {"egg": 6}


async def test_a_refused_edit_is_answered_once(anna):
    message = await written(anna, "/add 6 uova")
    assert await groups.edit(anna, message, "/cook")
    assert not await groups.edit(anna, message, "/cook")


async def test_chatter_that_is_edited_to_address_him_is_read(trattoria, anna):
    (seat,) = await trattoria.group(anna)
    await groups.edit(seat, await written(seat, "ho comprato 6 uova"), "Ubaldo, ho comprato 6 uova")
    assert await seat.stock() == {"egg": 6}


async def test_an_edit_keeps_the_tomorrow_of_its_message(anna):
    message = await written(anna, "/add 1 l di latte scade domani")
    await anna.answers(hours=20)
    await groups.edit(anna, message, "/add 2 l di latte scade domani")
    assert [(row["amount"], row["expires"]) for row in (await anna.export())["pantry"]] == [(2000, "2026-03-11")]


async def test_a_late_message_means_the_day_it_was_sent(anna):
    await anna.say("/add 1 l di latte scade domani", date=ago(anna, hours=20))
    assert [row["expires"] for row in (await anna.export())["pantry"]] == ["2026-03-10"]


async def test_whoever_was_out_yesterday_eats_tonight(trattoria, anna):
    anna, marco = await trattoria.group(anna, trattoria.person("Marco"))
    await marco.say("/allergy uova")
    await anna.say("/add 6 uova, 2 zucchine, 500 g di spaghetti, 400 g di passata")
    assert "Marco" in (await anna.say("Ubaldo, stasera Marco non c'è", date=ago(anna, hours=20))).text
    card = (await anna.say("/cook")).card
    assert not any("uov" in line for line in card.text.splitlines() if line.startswith("•"))
    assert "per 2" in card.text or "2 persone" in card.text


async def test_a_reminder_that_fell_due_while_its_message_waited_rings_at_once(anna):
    seen = await anna.say("ricordami tra un'ora di scolare i ceci", date=ago(anna, hours=3))
    assert [("16:00" in message.text, "ceci" in message.text) for message in seen] == [(True, True)] * 2


async def test_a_late_message_leaves_this_evening_as_it_is(anna):
    await anna.say("/add 12 uova, 2 zucchine")
    await anna.say("/new")
    await anna.say("stasera siamo in 3")
    await anna.say("/cook frittata")
    for text in ("sì", "stasera siamo in 5", "/new"):
        await anna.say(text, date=ago(anna, hours=20))
    assert (await anna.stock())["egg"] == 12
    assert "3" in (await anna.say("/cook frittata")).card.text.splitlines()[1]


async def test_a_question_waits_from_when_it_is_asked_and_not_for_what_came_before_it(anna):
    await anna.say("/add 6 uova")
    await anna.say("/use", date=ago(anna, hours=3))
    await anna.say("/pantry", date=ago(anna, hours=4))
    await anna.say("2 uova")
    assert await anna.stock() == {"egg": 4}


@pytest.mark.parametrize("field", ["pinned_message", "chat_background_set", "write_access_allowed", "not_invented_yet"])
async def test_a_service_message_gets_no_answer(anna, field):
    assert not await anna.say(**{field: anna.message("/add 6 uova")})
    assert await anna.stock() == {}


@pytest.mark.parametrize("field", ["sticker", "video", "video_note", "location", "dice", "animation"])
async def test_what_he_cannot_open_is_answered(anna, field):
    any_kind = anna.upload(b"", type="regular", is_animated=False, is_video=False, length=1)
    any_kind |= {"latitude": 45, "longitude": 7, "emoji": "🎲", "value": 6}
    assert "non so leggerlo" in (await anna.say(**{field: any_kind})).text


async def test_a_gif_is_no_document(anna):
    gif = anna.upload(b"6 uova", file_name="ciao.gif.mp4", mime_type="video/mp4")
    assert "non so leggerlo" in (await anna.say(animation=gif, document=gif)).text


@pytest.mark.parametrize("fields", [("video",), ("animation", "document")])
async def test_the_caption_of_a_video_is_read(anna, fields):
    await anna.say(caption="ho comprato 6 uova", **dict.fromkeys(fields, anna.upload(b"film")))
    assert await anna.stock() == {"egg": 6}
