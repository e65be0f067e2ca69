import asyncio
import json

import pytest
from aiohttp.test_utils import TestClient, TestServer

from bot.server_settings import ServerSettings
from bot.serving import polling, rivalry
from bot.serving.polling import Poller
from bot.serving.rivalry import Rivalry
from bot.serving.routes import routes
from bot.serving.webhook import Webhook
from kitchen.value import Refusal
from storage.redis.chat_queues import ChatQueues

SECRET = {"X-Telegram-Bot-Api-Secret-Token": "s3cret"}
URL = "https://ubaldo.invalid/telegram"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(polling, "_PAUSES", (0.001,) * 5)
    monkeypatch.setattr(rivalry, "LISTEN_SECONDS", 0.01)
    monkeypatch.setattr(rivalry, "DOUBT_SECONDS", 0.3)


@pytest.fixture
async def site(trattoria):
    webhook = Webhook(trattoria.app, URL, "s3cret")
    async with TestClient(TestServer(routes(trattoria.app, ServerSettings.model_construct(), webhook))) as client:
        yield client


@pytest.fixture
async def full(trattoria):
    async def full(is_full=True):
        await trattoria.store.redis.config_set("maxmemory", int(is_full))

    yield full
    await full(False)


async def test_telegram_is_told_of_an_update_only_once_it_is_stored(trattoria, anna, full):
    trattoria.telegram.receive(message=anna.message("/add 1 uovo"))
    poller = Poller(trattoria.app)
    await full()
    for _ in range(2):
        with pytest.raises(Exception, match="maxmemory"):
            await poller.fetch()
    await full(False)
    assert [await poller.fetch(), await poller.fetch(), trattoria.telegram.pending] == [True, False, []]
    assert await anna.stock() == {"egg": 1}


async def test_what_was_accepted_is_finished_though_the_memory_is_full(trattoria, anna, full):
    await anna.post("/add 1 uovo")
    await full()
    assert "uovo" in (await anna.answers()).text


async def test_polling_goes_on_after_every_kind_of_error(trattoria, anna, running, until, caplog):
    errors = [(409, None), (500, None), (401, None), (429, {"retry_after": 0.01})]
    trattoria.telegram.errors += [("getUpdates", status, "No", more) for status, more in errors]
    trattoria.telegram.receive(message=anna.message("/add 1 uovo"))
    async with running(Poller(trattoria.app).run, trattoria.app.run):
        await until(lambda: anna.shown)
    assert (len(anna.shown), trattoria.telegram.errors) == (1, [])
    assert "Telegram refuses TELEGRAM_BOT_TOKEN" in caplog.text


async def test_one_worker_polls_and_another_takes_over_when_it_stops(trattoria, running, until):
    def takeovers():
        return len(trattoria.telegram.called("deleteWebhook"))

    async with running(Poller(trattoria.app).run):
        await until(takeovers)
        standby = asyncio.create_task(Poller(trattoria.app).run())
        await asyncio.sleep(0.1)
        assert takeovers() == 1
    await until(lambda: takeovers() == 2)
    standby.cancel()
    await asyncio.wait([standby])


@pytest.mark.parametrize(
    ("conflicts", "stops"),
    [
        ([0.1, 0.15, 0.3, 0.45], 0.3),
        ([2, 2.1, 2.2, 2.3], None),
        ([0.1], None),
        ([start + step for start in range(2, 200, 6) for step in (0, 0.1, 0.2)], None),
        ([100 + step / 10 for step in range(9000)], None),
    ],
    ids=["the newcomer", "the earlier", "a takeover", "a rival that keeps being restarted", "long established"],
)
def test_of_two_installations_with_one_token_only_the_later_gives_way(conflicts, stops):
    dispute = Rivalry(0)
    assert next((age for age in conflicts if dispute.must_give_way(age)), None) == stops


async def test_a_newcomer_that_meets_a_rival_stops_and_leaves_the_updates_with_telegram(trattoria, anna):
    telegram = trattoria.telegram
    telegram.errors += [("getUpdates", 409, "Conflict: terminated by other getUpdates request", None)] * 99
    telegram.receive(message=anna.message("/add 1 uovo"))
    with pytest.raises(Refusal, match="rival"):
        await Poller(trattoria.app).run()
    assert len(telegram.pending) == 1


async def test_a_newcomer_stops_too_where_a_busy_rival_takes_each_update_from_under_it(trattoria, anna, monkeypatch):
    monkeypatch.setattr(rivalry, "LISTEN_SECONDS", 60)
    monkeypatch.setattr(rivalry, "DOUBT_SECONDS", 60)
    telegram, answer = trattoria.telegram, trattoria.telegram.do_request

    async def busy(*call, **named):
        telegram.pending.clear()
        telegram.receive(message=anna.message("/add 1 uovo"))
        return await answer(*call, **named)

    monkeypatch.setattr(telegram, "do_request", busy)
    with pytest.raises(Refusal, match="rival"):
        await Poller(trattoria.app).run()
    assert await anna.stock() == {}


async def test_no_update_is_taken_while_a_rival_may_still_answer(trattoria, anna, running, until, monkeypatch):
    monkeypatch.setattr(rivalry, "LISTEN_SECONDS", 60)
    trattoria.telegram.receive(message=anna.message("/add 1 uovo"))
    async with running(Poller(trattoria.app).run):
        await until(lambda: len(trattoria.telegram.called("getUpdates")) > 2)
    assert (len(trattoria.telegram.pending), await anna.stock()) == (1, {})


async def test_nobody_polls_while_a_webhooks_worker_lives(trattoria, running, until, monkeypatch):
    monkeypatch.setattr(polling, "POLLER_LOCK_SECONDS", 0.6)
    telegram, webhook = trattoria.telegram, Webhook(trattoria.app, URL, None)
    async with running(Poller(trattoria.app).run):
        await until(lambda: telegram.called("getUpdates"))
        await webhook.register()
        async with running(webhook.run):
            await until(lambda: telegram.called("getWebhookInfo"))
            assert telegram.webhook["url"] == URL
        await until(lambda: not telegram.webhook)
    assert not any("drop_pending_updates" in sent for _, sent in telegram.calls)


async def test_an_address_that_telegram_will_not_post_to_is_refused_at_the_start(trattoria):
    trattoria.telegram.errors.append(("setWebhook", 400, "Bad Request: bad webhook: HTTPS url must be provided", None))
    with pytest.raises(Refusal, match="bad_webhook"):
        await Webhook(trattoria.app, URL, None).register()


async def test_an_update_that_is_posted_twice_is_booked_once(site, anna):
    update = {"update_id": 1, "message": anna.message("/add 1 uovo")}
    assert [(await site.post(path, json=update, headers=SECRET)).status for path in ("/telegram", "/")] == [200, 200]
    assert await anna.stock() == {"egg": 1}


@pytest.mark.parametrize(
    ("headers", "spoil", "status"),
    [
        ({}, str, 403),
        ({"X-Telegram-Bot-Api-Secret-Token": "s3crèt"}, str, 403),
        (SECRET, lambda body: body + " " * 2**20, 413),
        (SECRET, lambda body: body[:-1], 400),
        (SECRET, lambda body: f"[{body}]", 400),
        (SECRET, lambda _: "[" * 100_000, 400),
        (SECRET, lambda body: body.replace("update_id", "id"), 400),
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")
async def test_a_bad_post_is_refused_and_stores_nothing(site, trattoria, anna, headers, spoil, status):
    body = spoil(json.dumps({"update_id": 1, "message": anna.message("/add 1 uovo")}))
    assert (await site.post("/telegram", data=body, headers=headers)).status == status
    assert await trattoria.store.redis.dbsize() == 0


async def test_while_the_store_takes_no_writes_telegram_must_post_again_and_he_is_alive_but_not_ready(site, anna, full):
    async def statuses():
        posted = await site.post("/", json={"update_id": 1, "message": anna.message("/help")}, headers=SECRET)
        return [posted.status, (await site.get("/ready")).status, (await site.get("/health")).status]

    await full()
    assert await statuses() == [503, 503, 200]
    await full(False)
    assert await statuses() == [200, 200, 200]


async def test_metrics_are_not_shown_on_a_public_port_without_a_token(site):
    assert (await site.get("/metrics")).status == 404


async def test_another_bot_has_update_ids_of_its_own_but_the_same_reminders(store):
    old, new = ChatQueues(store, "inbox", bot=1), ChatQueues(store, "inbox", bot=2)
    await old.accept([(7, 1, "old")])
    await new.accept([(7, 1, "new")])
    assert [lease.body for lease in await new.claim(9)] == ["new"]
    assert old.timers == new.timers
