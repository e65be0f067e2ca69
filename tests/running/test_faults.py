import asyncio
from argparse import Namespace
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest
from redis.exceptions import ConnectionError as StoreDown

from bot import app
from bot.cli import aside as command
from bot.features.household.upkeep import compact_the_journal
from bot.notices.people import Forgetting
from bot.opening import open_store
from bot.runtime import job, jobs
from bot.settings import Settings
from kitchen.actions.help import ShowHelp
from kitchen.value import Refusal
from storage.redis import dead_letters
from storage.redis.connection import connect
from storage.redis.store import is_outage


@pytest.fixture
def handler(trattoria, monkeypatch):
    """Puts a handler in place of /help's."""
    trattoria.allows_set_aside = True
    return lambda handle: monkeypatch.setitem(trattoria.app.features.handlers, ShowHelp, handle)


@pytest.fixture
def ubaldo_aside(server_url, capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr("bot.console.start_logging", lambda _: None)

    async def run(action="list", *ids):
        await command.run(Namespace(action=action, ids=list(ids)), Settings(redis_url=server_url, _env_file=None))
        return capsys.readouterr().out

    return run


async def crash(*_):
    raise ValueError("what Anna wrote")


async def test_an_update_that_crashes_its_handler_is_set_aside_and_replayed_once(anna, handler, ubaldo_aside):
    handler(crash)
    assert "pasticcio" in (await anna.say("/help mele")).text
    assert "uovo" in (await anna.say("/add 1 uovo")).text
    listed = await ubaldo_aside()
    assert "ValueError" in listed
    assert "mele" not in listed
    entry = listed.split()[0]
    assert "/help mele" in await ubaldo_aside("show", entry)

    async def mended(turn, action):
        turn.say(action.about)

    handler(mended)
    await ubaldo_aside("replay", entry)
    with pytest.raises(Refusal, match="unknown"):
        await ubaldo_aside("replay", entry)
    assert (await anna.answers()).text == "mele"


async def test_what_is_dropped_is_gone(anna, handler, ubaldo_aside):
    handler(crash)
    await anna.say("/help")
    await ubaldo_aside("drop", "all")
    assert "Nothing" in await ubaldo_aside()


@pytest.mark.parametrize(("language", "apology"), [("it", "pasticcio"), ("en", "mess"), ("de", "mess")])
async def test_an_update_that_cannot_be_read_gets_an_apology_in_the_writers_language(trattoria, language, apology):
    trattoria.allows_set_aside = True
    assert apology in (await trattoria.person(language=language).say("/help", photo="no list")).text


async def test_a_strangers_unreadable_update_leaves_nothing_behind(trattoria, anna):
    await trattoria.start(ubaldo_access="invite")
    assert not await anna.say("/help", photo="no list")


async def test_a_command_that_redis_will_always_refuse_is_set_aside_and_not_tried_for_ever(trattoria, anna, handler):
    async def wrong(turn, _):
        await turn.app.store.redis.lrange(turn.chat.key, 0, 1)

    await anna.say("/pantry")
    handler(wrong)
    assert "pasticcio" in (await anna.say("/help")).text


async def test_a_handler_that_hangs_does_not_hold_its_chat_for_ever(anna, handler, monkeypatch):
    monkeypatch.setattr(job, "_LONGEST_SECONDS", 0.05)
    handler(lambda *_: asyncio.Event().wait())
    assert "pasticcio" in (await anna.say("/help")).text


async def test_an_update_that_kills_every_worker_is_set_aside_and_its_neighbours_are_not(
    trattoria, handler, lapse, server_url
):
    anna, marco, deaths = trattoria.person(), trattoria.person("Marco"), []

    async def fatal_or_slow(turn, action):
        if action.about:
            deaths.append(action)
            for task in asyncio.all_tasks() - alive:
                task.cancel()
        await asyncio.sleep(0.05)
        turn.say("done")

    handler(fatal_or_slow)
    await marco.post("/help")
    await anna.post("/help fatal")
    alive = asyncio.all_tasks()
    while not (anna.shown and marco.shown):
        store = connect(server_url)
        process = app.App(trattoria.app.settings, store, trattoria.app.bot, None)
        await asyncio.wait([asyncio.create_task(process.drain())])
        await store.redis.aclose()
        await lapse()
    assert [entry.cause for entry in await dead_letters.entries(trattoria.store)] == ["KillsItsWorker"]
    assert (len(deaths), marco.shown[0].text) == (5, "done")


async def test_an_outage_in_the_middle_of_a_turn_does_not_ask_the_model_again(trattoria, anna, model, monkeypatch):
    await anna.say("/add 2 uova")
    run, failures = trattoria.store.run, [StoreDown()]

    async def failing(script, *args, **named):
        if script == "commit" and failures:
            raise failures.pop()
        return await run(script, *args, **named)

    monkeypatch.setattr(trattoria.store, "run", failing)
    assert "Frittata" in (await anna.say("/cook")).card.text
    assert (model.roles, failures) == (["chef", "nutritionist"], [])


async def test_a_process_that_stalls_past_its_lease_does_not_take_a_chat_from_itself(
    trattoria, anna, handler, running, until, lapse
):
    marco, begun, thawed = trattoria.person("Marco"), [], asyncio.Event()

    async def stalled(turn, action):
        begun.append(action.about)
        await thawed.wait()
        turn.say("done")

    handler(stalled)
    await anna.post("/help first")
    async with running(trattoria.app.run):
        await until(lambda: begun)
        await lapse()
        await marco.post("/help second")
        await until(lambda: "second" in begun)
        thawed.set()
        await until(lambda: anna.shown and marco.shown)
    assert begun == ["first", "second"]


async def test_on_stopping_what_is_quick_is_answered_and_what_is_slow_is_handed_back(
    trattoria, handler, running, until, monkeypatch
):
    monkeypatch.setattr(app, "_TO_FINISH_SECONDS", 0.5)
    anna, marco, begun = trattoria.person(), trattoria.person("Marco"), []

    async def slow(turn, action):
        begun.append(action)
        await asyncio.sleep(99 if action.about else 0.05)
        turn.say("done")

    handler(slow)
    await anna.post("/help")
    await marco.post("/help slowly")
    async with running(trattoria.app.run):
        await until(lambda: len(begun) == 2)
    assert (len(anna.shown), len(marco.shown)) == (1, 0)
    (lease,) = await trattoria.app.inbox.claim(9)
    assert (int(lease.chat), lease.abandoned) == (marco.chat["id"], None)


async def test_a_stop_in_the_middle_of_a_claim_leaves_no_chat_waiting(trattoria, anna, running, monkeypatch):
    claim, granted = trattoria.app.inbox.claim, asyncio.Event()

    async def slow_to_answer(most):
        leases = await claim(most)
        granted.set()
        await asyncio.sleep(0.05)
        return leases

    monkeypatch.setattr(trattoria.app.inbox, "claim", slow_to_answer)
    await anna.post("/add 1 uovo")
    async with running(trattoria.app.run):
        await granted.wait()
    assert anna.shown


async def test_what_was_set_aside_goes_when_its_writer_is_forgotten_or_it_is_old(trattoria, anna, handler, monkeypatch):
    marco = trattoria.person("Marco")
    handler(crash)
    await anna.say("/help")
    await marco.say("/help")
    handler(lambda turn, _: turn.announce(Forgetting(frozenset(), [])))
    await anna.say("/help")
    assert [int(entry.person) for entry in await dead_letters.entries(trattoria.store)] == [marco.user["id"]]
    monkeypatch.setattr(dead_letters, "KEPT_FOR", timedelta(seconds=-2))
    await dead_letters.trim(trattoria.store)
    assert await dead_letters.entries(trattoria.store) == []


async def test_a_background_task_that_fails_is_started_again_and_ends_no_other():
    runs = []

    async def flaky():
        runs.append("flaky")
        if runs.count("flaky") == 1:
            raise ValueError

    async def steady():
        await asyncio.sleep(0.01)
        runs.append("steady")

    await jobs.keep_running(flaky, steady)
    assert runs == ["flaky", "steady", "flaky"]


async def test_a_background_task_that_swallows_its_cancellation_is_still_stopped():
    async def deaf():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    serving = asyncio.create_task(jobs.keep_running(deaf))
    await asyncio.sleep(0.01)
    serving.cancel()
    await asyncio.wait([serving], timeout=20)
    assert serving.cancelled()


async def test_typing_is_shown_only_while_an_answer_is_slow(trattoria, anna, handler, until):
    async def slow(turn, _):
        turn.job.show_typing(turn.caller)
        await asyncio.sleep(0)
        assert not trattoria.telegram.called("sendChatAction")
        await until(lambda: trattoria.telegram.called("sendChatAction"))
        turn.say("done")

    handler(slow)
    assert (await anna.say("/help")).text == "done"


async def test_a_daily_job_runs_on_one_worker_and_sooner_again_if_it_failed(trattoria, monkeypatch):
    monkeypatch.setattr(jobs, "_daily", {})
    runs = []

    @jobs.daily
    async def sweep(_):
        runs.append("swept")

    jobs.daily(crash)
    await asyncio.gather(jobs.run_daily_jobs(trattoria.app), jobs.run_daily_jobs(trattoria.app))
    hours = [round(await trattoria.store.redis.ttl(f"ubaldo:daily:{name}") / 3600) for name in ("sweep", "crash")]
    assert (runs, hours) == (["swept"], [24, 1])


async def test_what_was_deleted_leaves_the_embedded_stores_file_with_the_daily_tidying(trattoria, until):
    redis = trattoria.store.redis
    journals = Path((await redis.config_get("dir"))["dir"], "appendonlydir")

    def is_on_disk():
        with suppress(FileNotFoundError):
            return any(b"a secret" in journal.read_bytes() for journal in journals.iterdir())
        return True

    await redis.set("jam", "a secret")
    await redis.delete("jam")
    assert is_on_disk()
    await compact_the_journal(trattoria.app)
    await until(lambda: not is_on_disk())


async def test_the_embedded_store_is_started_again_if_it_dies(tmp_path):
    async with open_store(Settings.model_construct(ubaldo_data_dir=tmp_path)) as store, asyncio.timeout(20):
        await store.redis.set("jam", 3)
        await store.redis.shutdown(nosave=True)
        while True:
            try:
                assert await store.redis.get("jam") == "3"
                break
            except StoreDown:
                await asyncio.sleep(0.05)


async def test_one_callers_bad_argument_spoils_no_other_call_of_the_same_trip(store):
    good, bad = await asyncio.gather(
        store.run("lock", ["a"], ["me", 1000]), store.run("lock", ["b"], ["\ud800", 1000]), return_exceptions=True
    )
    assert (good, isinstance(bad, Exception), is_outage(bad)) == (1, True, False)


def test_an_address_may_name_sentinels():
    pool = connect(
        "rediss+sentinel://me:p%40ss@a:1,[::1]/main/2?sentinel_password=s&ssl_ca_certs=ca"
    ).redis.connection_pool
    ours = pool.connection_kwargs
    assert (pool.service_name, ours["username"], ours["password"], ours["db"]) == ("main", "me", "p@ss", 2)
    theirs = [sentinel.connection_pool.connection_kwargs for sentinel in pool.sentinel_manager.sentinels]
    assert [(one["host"], one["port"], one["password"], one["ssl_ca_certs"]) for one in theirs] == [
        ("a", 1, "s", "ca"),
        ("::1", 26379, "s", "ca"),
    ]


@pytest.mark.parametrize(
    "url", ["redis+sentinel://a:1", "redis+sentinel:///main", "redis+sentinel://a:x/main", "redis://a?colour=red"]
)
def test_an_address_that_cannot_work_is_refused(url):
    with pytest.raises(ValueError):  # noqa: PT011
        connect(url)
