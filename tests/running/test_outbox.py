import time

import pytest
from redis.exceptions import ConnectionError as StoreDown

from bot.access import owners_code
from bot.runtime import outbox
from bot.runtime.outbox import Outbox
from bot.serving.watch import Watch
from bot.telegram.outbound import OutboundCall
from storage.redis import dead_letters
from storage.redis.work import LeaseLost, Work


async def queue(place, seat, *calls):
    work = Work(place.store)
    work.queue(*(place.app.outbox.push(seat.chat["id"], call.model_dump_json()) for call in calls))
    await work.commit()


def message(text, method="sendMessage", tag=None, **more):
    return OutboundCall(method=method, text=text, tag=tag, **more)


def texts(seat):
    return [shown.text for shown in seat.shown]


async def test_a_flooded_chat_waits_as_long_as_it_is_told_and_delays_no_other(trattoria, anna, lapse):
    trattoria.telegram.errors.append(("sendMessage", 429, "Too Many Requests", {"retry_after": 280}))
    await queue(trattoria, anna, message("one"), message("two"))
    await trattoria.settle()
    assert await trattoria.person("Marco").say("/add 2 uova")
    assert not anna.shown
    due = await trattoria.store.redis.zscore(f"{trattoria.app.outbox.key}:due", anna.chat["id"])
    assert due / 1000 - time.time() == pytest.approx(280, abs=20)
    await lapse()
    await trattoria.settle()
    assert texts(anna) == ["one", "two"]


async def test_a_reply_to_someone_who_blocked_the_bot_is_dropped(trattoria, anna):
    trattoria.telegram.errors.append(("sendMessage", 403, "Forbidden: bot was blocked by the user", None))
    await queue(trattoria, anna, message("one"), message("two"))
    await trattoria.settle()
    assert texts(anna) == ["two"]


async def test_a_reply_that_telegram_refuses_is_set_aside_and_the_owner_is_told(trattoria, anna):
    await anna.say(f"/start {await owners_code(trattoria.store)}")
    trattoria.allows_set_aside, marco = True, trattoria.person("Marco")
    trattoria.telegram.errors.append(("sendMessage", 400, "Bad Request: not enough rights: «2 uova»", None))
    await queue(trattoria, marco, message("one"), message("two"))
    await trattoria.settle()
    await Watch(trattoria.app).look(0)
    assert texts(marco) == ["two"]
    assert [entry.cause for entry in await dead_letters.entries(trattoria.store)] == ["Not enough rights"]
    assert "ubaldo aside" in texts(anna)[-1]


@pytest.mark.parametrize(
    ("method", "tag", "complaint", "shown"),
    [
        ("editMessageText", None, "message to edit not found", ["old", "new"]),
        ("editMessageText", "a", "message to edit not found", ["old"]),
        ("editMessageText", None, "message is not modified", ["old"]),
        ("editMessageReplyMarkup", None, "message can't be edited", ["old"]),
        ("deleteMessage", "a", "message can't be deleted", ["old"]),
    ],
)
async def test_a_message_that_is_gone_raises_no_alarm_and_loses_no_answer(
    trattoria, anna, method, tag, complaint, shown
):
    trattoria.telegram.errors.append((method, 400, f"Bad Request: {complaint}", None))
    await queue(trattoria, anna, message("old", tag="a"), message("new", method, tag, message_id=3))
    await trattoria.settle()
    assert (texts(anna), trattoria.telegram.errors) == (shown, [])


async def test_an_answer_quotes_its_message_in_a_group_and_not_in_private(trattoria, anna):
    for seat in (*await trattoria.group(anna), anna):
        await trattoria.push(message=(asked := seat.message("/pantry")))
        await trattoria.settle()
        quoted = trattoria.telegram.called("sendMessage")[-1].get("reply_parameters", {}).get("message_id")
        assert quoted == (None if seat is anna else asked["message_id"])


async def test_a_reply_outlasts_any_outage_of_telegram(trattoria, anna, lapse):
    await queue(trattoria, anna, message("one"), message("two"))
    for _ in range(15):
        trattoria.telegram.errors += [(method, 502, "Bad Gateway", None) for method in ("sendMessage", "getMe")]
        await trattoria.settle()
        await lapse()
    await trattoria.settle()
    assert texts(anna) == ["one", "two"]


async def test_a_reply_that_alone_keeps_failing_is_set_aside_and_can_be_sent_later(trattoria, anna, lapse):
    trattoria.allows_set_aside = True
    trattoria.telegram.errors += [("sendMessage", 500, "Internal Server Error", None)] * 10
    await queue(trattoria, anna, message("one"), message("two"))
    for _ in range(10):
        assert not anna.shown
        await trattoria.settle()
        await lapse()
    assert texts(anna) == ["two"]
    await dead_letters.replay(trattoria.store, *await dead_letters.entries(trattoria.store))
    await trattoria.settle()
    assert texts(anna) == ["two", "one"]


async def test_a_reply_is_better_plain_and_outside_its_topic_than_lost(trattoria, anna):
    complaints = ("Bad Request: can't parse entities", "Bad Request: message thread not found")
    trattoria.telegram.errors += [("sendMessage", 400, complaint, None) for complaint in complaints]
    await queue(trattoria, anna, message("<b>a &lt; b</b>", parse_mode="HTML", message_thread_id=5))
    await trattoria.settle()
    assert [(shown.text, shown.topic) for shown in anna.shown] == [("a < b", None)]


async def test_new_messages_follow_a_group_that_moved_but_edits_of_old_ones_do_not(trattoria, anna):
    moved = trattoria.person()
    trattoria.telegram.errors += [
        (method, 400, "upgraded", {"migrate_to_chat_id": moved.chat["id"]})
        for method in ("editMessageText", "sendMessage")
    ]
    await queue(trattoria, anna, message("edit", "editMessageText", message_id=3), message("new"))
    await trattoria.settle()
    assert texts(moved) == ["new"]


async def test_a_reply_that_was_sent_is_not_sent_again_when_the_store_fails_just_after(trattoria, anna, monkeypatch):
    await queue(trattoria, anna, message("one"))
    run, failures = trattoria.store.run, [StoreDown(), StoreDown()]

    async def failing(script, *args, **named):
        if anna.shown and failures:
            raise failures.pop()
        return await run(script, *args, **named)

    monkeypatch.setattr(trattoria.store, "run", failing)
    await trattoria.settle()
    assert (texts(anna), failures) == (["one"], [])


async def test_a_worker_that_wakes_after_another_took_over_sends_nothing(trattoria, anna, lapse, monkeypatch):
    app = trattoria.app
    await queue(trattoria, anna, message("one"))
    (frozen,) = await app.outbox.claim(1)
    await lapse()
    await trattoria.settle()
    monkeypatch.setattr(app.outbox, "lease_seconds", 0)
    with pytest.raises(LeaseLost):
        await Outbox(app.outbox, app.bot, app.alarms, paced=False).send(frozen)
    assert texts(anna) == ["one"]


async def test_of_many_edits_that_wait_only_the_last_is_sent(trattoria, anna, monkeypatch):
    monkeypatch.setattr(outbox, "_PRIVATE_CHAT", (1, 0))
    await trattoria.start(ubaldo_rate_limits="on")
    edits = [message(text, "editMessageText", tag) for text, tag in ("1a", "xb", "2a", "3a")]
    await queue(trattoria, anna, message("0", tag="a"), message("0", tag="b"), *edits)
    await trattoria.settle()
    assert [sent["text"] for sent in trattoria.telegram.called("editMessageText")] == ["x", "3"]


async def test_turns_are_booked_one_after_another_whichever_worker_asks(store):
    async def ask(chat):
        return await store.run("pace", ["all", chat], ["lanes", 100_000, 1_000_000, 1_000_000])

    answers = [await ask(chat) for chat in ("a", "b", "a", "a", "c")]
    assert [(round(wait / 100_000), booked) for wait, booked in answers] == [(0, 1), (1, 1), (2, 1), (10, 0), (3, 1)]
