"""Which servers are trusted with the data, on real ones that these tests start."""

import asyncio
import shlex
import shutil
import socket
import subprocess
from argparse import Namespace
from contextlib import AsyncExitStack, suppress

import pytest
from pydantic import SecretStr
from redis import exceptions
from redis.asyncio import Redis

from bot import access, console
from bot.cli import backup, doctor
from bot.opening import open_store
from bot.rendering.markup import plain
from bot.serving.polling import Poller
from bot.serving.watch import Watch
from bot.settings import Settings
from kitchen.value import Refusal
from storage.redis import health, scripting
from tests.rig.people import Trattoria
from tests.rig.polled_telegram import PolledTelegram

SERVER = shutil.which("valkey-server") or shutil.which("redis-server")
pytestmark = pytest.mark.skipif(not SERVER, reason="needs valkey-server or redis-server on PATH")
NO_CONFIG = "--user default on nopass ~* &* +@all -config"


class Server:
    def __init__(self, port, folder):
        self.port, self.redis = port, Redis(host="127.0.0.1", port=port, decode_responses=True)
        self.settings = Settings.model_construct(
            redis_url=SecretStr(f"redis://127.0.0.1:{port}"), ubaldo_data_dir=folder
        )
        self.at_risk = self.settings.model_copy(update={"ubaldo_accept_data_loss": True})


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def eventually(ask):
    async with asyncio.timeout(30):
        while True:
            with suppress(exceptions.ConnectionError):
                if await ask():
                    return
            await asyncio.sleep(0.02)


@pytest.fixture
async def closing(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr("bot.console.start_logging", lambda _: None)
    monkeypatch.setattr(scripting, "REPLICA_MILLISECONDS", 300)
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def start(closing, tmp_path):
    async def start(options=""):
        """A server with the settings that the manual asks for, unless `options` say otherwise."""
        (folder := tmp_path / str(port := free_port())).mkdir()
        usual = f"--bind 127.0.0.1 --port {port} --appendonly yes --appendfsync always --repl-diskless-sync-delay 0"
        process = await asyncio.create_subprocess_exec(
            SERVER, *usual.split(), *options.split(), cwd=folder, stdout=subprocess.DEVNULL
        )
        closing.push_async_callback(process.wait)
        closing.callback(process.kill)
        server = Server(port, tmp_path)
        closing.push_async_callback(server.redis.aclose)
        await eventually(server.redis.ping)
        return server

    return start


@pytest.fixture
def serve(closing):
    async def serve(server):
        """The bot on this server, and its owner."""
        place = Trattoria(await closing.enter_async_context(open_store(server.settings)))
        place.telegram = PolledTelegram()
        await place.start(redis_url=server.settings.redis_url)
        owner = place.person(language="en")
        await owner.say(f"/start {await access.owners_code(place.store)}")
        owner.shown.clear()
        return place, owner

    return serve


async def refusal_of(settings):
    """What `serve` would print, or None."""
    try:
        async with open_store(settings):
            return None
    except Refusal as refusal:
        return plain(console.words().refusal(refusal))


async def follow(start, primary):
    replica = await start(f"--replicaof 127.0.0.1 {primary.port}")
    await eventually(lambda: is_followed(primary))
    return replica


async def is_followed(primary):
    await primary.redis.publish("anything", "")
    return await primary.redis.wait(1, 50)


@pytest.mark.parametrize(
    "options",
    [
        "--maxmemory-policy volatile-lru",
        "--appendonly no --appendfsync everysec",
        "--appendfsync everysec",
        "--appendonly no --maxmemory-policy allkeys-lru",
        f"{NO_CONFIG} -info",
    ],
)
async def test_a_server_that_could_lose_data_is_refused_with_the_commands_that_mend_it(start, options):
    server = await start(options)
    said = await refusal_of(server.settings)
    assert "UBALDO_ACCEPT_DATA_LOSS" in said
    assert await server.redis.dbsize() == 0
    for command in (shlex.split(line) for line in said.splitlines() if line.startswith(" ")):
        assert command[:5] == ["redis-cli", "-h", "127.0.0.1", "-p", str(server.port)]
        await server.redis.execute_command(*command[5:])
    assert await refusal_of(server.settings) is None


async def test_the_doctor_fails_such_a_server_and_only_warns_once_the_risk_is_accepted(start, capsys):
    server = await start("--appendonly no")
    assert await doctor.run(None, server.settings) == 1
    assert "CONFIG SET appendonly yes" in capsys.readouterr().out
    assert await doctor.run(None, server.at_risk) == 0
    assert "warn  Redis does not persist" in capsys.readouterr().out


async def test_data_can_be_rescued_from_such_a_server(start, tmp_path):
    server = await start("--appendonly no")
    await server.redis.set("ubaldo:jam", 1)
    await backup.run(Namespace(path=tmp_path / "b.gz", overwrite=False), server.settings)
    assert (tmp_path / "b.gz").exists()


async def test_a_server_that_forbids_config_is_judged_by_its_info(start, capsys):
    assert await doctor.run(None, (await start(NO_CONFIG)).settings) == 0
    assert "does not tell how often it syncs" in capsys.readouterr().out
    said = await refusal_of((await start(f"--appendonly no --maxmemory-policy allkeys-lru {NO_CONFIG}")).settings)
    assert ["set to evict" in said, "does not persist" in said] == [True, True]


@pytest.mark.parametrize(("database", "options"), [(0, ""), (1, ""), (0, f"{NO_CONFIG} -info")])
async def test_a_cluster_is_refused_whatever_risk_is_accepted(start, database, options):
    server = await start(f"--cluster-enabled yes --cluster-port {free_port()} {options}")
    url = SecretStr(f"redis://127.0.0.1:{server.port}/{database}")
    assert "leads to a cluster" in await refusal_of(server.at_risk.model_copy(update={"redis_url": url}))


async def test_a_server_that_is_too_old_is_refused_whatever_risk_is_accepted(start, monkeypatch):
    server, info = await start(), Redis.info

    async def of_an_old_one(redis):
        return await info(redis) | {"redis_version": "6.0.16"}

    monkeypatch.setattr(Redis, "info", of_an_old_one)
    assert "Redis 6.2 or later" in await refusal_of(server.at_risk)


async def test_the_doctor_fails_a_server_that_forbids_scripts(start, capsys):
    server = await start("--user default on nopass ~* &* +@all -@scripting")
    assert await doctor.run(None, server.settings) == 1
    assert "refuses my commands" in capsys.readouterr().out


async def test_a_server_that_is_slow_to_be_reached_is_waited_for(start):
    server = await start()
    url = SecretStr(f"redis://127.0.0.1:{server.port}?socket_timeout=0.05")
    await server.redis.client_pause(500)
    async with open_store(server.settings.model_copy(update={"redis_url": url}), patience=30):
        assert await server.redis.get("ubaldo:format") == "2"


async def test_a_server_that_refuses_the_first_connections_is_waited_for(start, monkeypatch):
    server, examine, refusals = await start(), health.examine, [exceptions.ConnectionError("refused")] * 2

    async def not_up_yet(store):
        if refusals:
            raise refusals.pop()
        return await examine(store)

    monkeypatch.setattr(health, "examine", not_up_yet)
    async with open_store(server.settings, patience=30):
        assert await server.redis.get("ubaldo:format") == "2"


async def test_no_update_is_taken_in_while_the_server_is_set_to_evict(start, serve):
    place, owner = await serve(server := await start())
    watch, poller = Watch(place.app), Poller(place.app)
    place.telegram.receive(message=owner.message("/add 1 egg"))
    await server.redis.config_set("maxmemory-policy", "allkeys-lru")
    for now in (0, 20):
        await watch.look(now)
    assert "noeviction" in owner.shown[0].text
    with pytest.raises(exceptions.RedisError):
        await poller.fetch()
    await server.redis.config_set("maxmemory-policy", "noeviction")
    await watch.look(30)
    await poller.fetch()
    assert await owner.stock() == {"egg": 1}


async def test_nothing_is_acknowledged_or_answered_while_the_replica_is_away(start, serve, monkeypatch):
    replica = await follow(start, primary := await start())
    place, owner = await serve(primary)
    await owner.post("/add 2 apples")
    await replica.redis.replicaof("NO", "ONE")
    watch, poller = Watch(place.app), Poller(place.app)
    place.telegram.receive(message=owner.message("/add 1 egg"))
    for now in (0, 20):
        await watch.look(now)
    for step in (poller.fetch, poller.fetch, place.app.drain):
        with pytest.raises(scripting.Unreplicated):
            await step()
    assert len(place.telegram.pending) == 1
    assert ["replica" in shown.text for shown in owner.shown] == [True]

    monkeypatch.setattr(scripting, "REPLICA_MILLISECONDS", 10_000)  # its first confirmation may take a second
    await replica.redis.replicaof("127.0.0.1", primary.port)
    await eventually(lambda: is_followed(primary))
    await primary.redis.zadd(f"{place.app.inbox.key}:due", {owner.chat["id"]: 0})  # the lease runs out
    await poller.fetch()
    assert await owner.stock() == {"apple": 2, "egg": 1}


async def test_a_server_with_a_replica_that_cannot_be_waited_for_is_a_risk(start):
    await follow(start, primary := await start())
    await primary.redis.execute_command("ACL", "SETUSER", "default", "-wait")
    assert "ACL SETUSER default +wait" in await refusal_of(primary.settings)
    async with open_store(primary.at_risk) as store:
        await health.probe(store)
