import asyncio
import json
import logging
import subprocess
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from prometheus_client.parser import text_string_to_metric_families
from pydantic import SecretStr

from bot import access
from bot.monitoring.logs import _Formatter
from bot.server_settings import ServerSettings
from bot.serving.routes import routes
from bot.serving.watch import Watch
from tests.rig.model import draft


@pytest.fixture
async def configure(real_store):
    before = {}

    async def configure(name, value):
        before.setdefault(name, (await real_store.redis.config_get(name))[name])
        await real_store.redis.config_set(name, value)

    yield configure
    for name, value in before.items():
        await real_store.redis.config_set(name, value)


@pytest.fixture
async def owner(trattoria):
    seat = trattoria.person()
    await seat.say(f"/start {await access.owners_code(trattoria.store)}")
    seat.shown.clear()
    return seat


async def test_the_owner_hears_once_of_a_store_that_stays_down_and_of_its_return(trattoria, owner, configure):
    watch = Watch(trattoria.app)
    await watch.look(0)
    await configure("min-replicas-to-write", 1)
    await watch.look(1)
    assert not owner.shown
    for now in (20, 30):
        await watch.look(now)
    await configure("min-replicas-to-write", 0)
    for now in (40, 50):
        await watch.look(now)
    down, back = owner.shown
    assert "replica" in down.text
    assert "tornato" in back.text


async def test_the_owner_hears_from_one_worker_that_the_key_is_spent(trattoria, owner, model):
    class Spent(Exception):
        code = 429

    for _worker in range(2):
        await trattoria.start(model)
        model.will("ubaldo", Spent())
        await trattoria.person("Marco").say("Raccontami una storia")
        await Watch(trattoria.app).look(0)
    assert ["quota" in shown.text for shown in owner.shown] == [True]


async def test_an_error_that_will_never_pass_is_logged_and_told_once(trattoria, owner, running, until, caplog):
    await trattoria.store.redis.set(trattoria.app.inbox.timers, "another program's")
    async with running(trattoria.app.run):
        await until(lambda: trattoria.store.lasting_error)
        for now in (0, 1):
            await Watch(trattoria.app).look(now)
    assert ["nelle mie chiavi" in shown.text for shown in owner.shown] == [True]
    assert "The store refuses a command" in caplog.text


async def test_the_owner_hears_of_a_background_task_that_failed(trattoria, owner, running, until):
    tries = []

    async def failing():
        tries.append(1)
        raise ValueError

    async with running(lambda: trattoria.app.keep_running(failing)):
        await until(lambda: tries)
    await Watch(trattoria.app).look(0)
    assert ["riavviato" in shown.text for shown in owner.shown] == [True]


async def test_an_alarm_that_telegram_did_not_take_is_told_later(trattoria, owner):
    trattoria.telegram.errors.append(("sendMessage", 502, "Bad Gateway", None))
    trattoria.app.alarms.sound("rival")
    for told in (0, 1, 1):
        await Watch(trattoria.app).look(0)
        assert len(owner.shown) == told


async def test_metrics_show_the_queue_the_model_and_the_audits(trattoria, anna, model):
    settings = ServerSettings.model_construct(ubaldo_metrics_token=SecretStr("t"))

    async def scrape():
        text = await (await site.get("/metrics", headers={"Authorization": "Bearer t"})).text()
        samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return {(sample.name, *sample.labels.values()): sample.value for sample in samples}

    async with TestClient(TestServer(routes(trattoria.app, settings, None))) as site:
        assert (await site.get("/metrics")).status == 401
        await anna.say("/add 2 uova")
        model.will("chef", draft("Aragosta", ("aragosta", 1, "piece")))
        await anna.post("/cook")
        before = await scrape()
        await trattoria.settle()
        after = await scrape()
    expected = {
        ("ubaldo_queue_chats", "inbox"): -1,
        ("ubaldo_turn_seconds_count",): 1,
        ("ubaldo_model_calls_total", "ok", "chef"): 2,
        ("ubaldo_model_tokens_total", "in", "chef"): 200,
        ("ubaldo_audits_total", "failed"): 1,
    }
    assert {name: after[name] - before.get(name, 0) for name in expected} == expected


@pytest.mark.parametrize("as_json", [True, False])
def test_a_log_holds_no_text_and_no_token(caplog, as_json):
    wrote = "allergica alle noci"
    caplog.set_level(logging.ERROR, "bot")  # a command that ran in this process has set its own
    try:
        raise ValueError(wrote)
    except ValueError:
        logging.getLogger("bot.runtime.job").exception("At %s", "/bot123456:ABCdefGHIjkl/getMe", extra={"chat": "5"})
    logging.getLogger("a_library").error("Could not parse %s", wrote)
    logging.getLogger("asyncio").error(f"Task exception was never retrieved\nfuture: {wrote}")
    lines = [_Formatter(as_json=as_json).format(record) for record in caplog.records]
    assert not any(secret in line for line in lines for secret in (wrote, "ABCdef"))
    assert "ValueError" in lines[0]
    assert "test_monitoring.py" in lines[0]
    assert not as_json or json.loads(lines[0])["chat"] == "5"


_TRACED = """
from opentelemetry import trace
from bot.monitoring import tracing
from bot.server_settings import ServerSettings

with tracing.exporting(ServerSettings()), tracing.span("turn"):
    said = {"gcp.vertex.agent.llm_request": "noci", "gen_ai.request.model": "a-model"}
    with trace.get_tracer("library").start_as_current_span("call_llm", attributes=said):
        raise ValueError("noci")
"""


async def test_traces_reach_the_collector_without_what_was_said():
    received = []

    async def collect(request):
        received.append(await request.read())
        return web.Response()

    collector = web.Application()
    collector.router.add_post("/v1/traces", collect)
    async with TestServer(collector) as server:
        env = {"PYTHONDONTWRITEBYTECODE": "1", "OTEL_EXPORTER_OTLP_ENDPOINT": str(server.make_url(""))}
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", _TRACED, env=env, stderr=subprocess.DEVNULL
        )
        await process.wait()
    (spans,) = received
    assert [word in spans for word in (b"turn", b"call_llm", b"a-model", b"noci")] == [True, True, True, False]
