"""Provoke each fault for real while chats keep shopping, then count what was lost, doubled or out of order.

Needs redis-server and openssl. The two `disk` drills need FAULTS_DISK, an empty folder on a filesystem of a few
megabytes that may be filled: mount -t tmpfs -o size=8m tmpfs <folder>.
"""

import argparse
import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from aiohttp import web
from redis import Redis

from benchmarks.stage import Stage, free_port, until

Drill = Callable[[Stage], Awaitable[str]]
DRILLS: dict[str, Drill] = {}
OWNER, CHATS = 7, range(100, 120)


def drill(run: Drill) -> Drill:
    DRILLS[run.__name__] = run
    return run


async def shopping(stage: Stage, harm: Callable[[], Awaitable[object]]) -> str:
    """Each chat adds 1 g of flour, then 2 g, and so on, so that the running totals show any loss, repeat or swap."""
    telegram, since = stage.telegram, len(stage.telegram.sent_at)

    async def strike() -> None:
        await asyncio.sleep(1)
        telegram.heard[CHATS[0]].clear()
        await telegram.heard[CHATS[0]].wait()  # in the middle of a round
        await harm()
        await asyncio.sleep(1)

    striking, rounds = asyncio.create_task(strike()), 0
    while not striking.done():
        rounds += 1
        for chat in CHATS:
            telegram.post(chat, f"/add {rounds} g flour")
        await asyncio.sleep(0.5)
    await striking
    for chat in CHATS:
        telegram.post(chat, "/export")
    await until(lambda: len(telegram.files) == len(CHATS), 180)

    wrong = disordered = unanswered = repeated = 0
    for chat in CHATS:
        (flour,) = json.loads(telegram.files[chat])["pantry"]
        wrong += flour["amount"] != rounds * (rounds + 1) // 2
        echoes = [int(found[1]) for text in telegram.said[chat] if (found := re.search(r"(\d+) g of flour", text))]
        first_seen = list(dict.fromkeys(echoes))
        disordered += first_seen != sorted(first_seen)
        unanswered += rounds - len(first_seen)
        repeated += len(echoes) - len(first_seen)
    silence = max(later[0] - earlier[0] for earlier, later in pairwise(telegram.sent_at[since:]))
    assert "Traceback" not in stage.log, stage.log
    return (
        f"{rounds * len(CHATS)} messages: {wrong} wrong pantries, {disordered} chats out of order, "
        f"{unanswered} unanswered, {repeated} replies repeated; longest silence {silence:.1f} s"
    )


async def with_redis(stage: Stage, *options: object, folder: Path | None = None) -> tuple[subprocess.Popen[bytes], int]:
    server = await stage.redis(port := free_port(), *options, folder=folder)
    stage.env["REDIS_URL"] = f"redis://127.0.0.1:{port}"
    return server, port


async def become_owner(stage: Stage) -> None:
    await stage.telegram.say(OWNER, "/start " + re.findall(r"start=([\w-]+)", stage.log)[0])
    await asyncio.sleep(2.5)  # the watch learns of it


async def alarm(stage: Stage, words: str) -> None:
    await until(lambda: any(words in text for text in stage.telegram.said[OWNER]))


@drill
async def kill(stage: Stage) -> str:
    await with_redis(stage)
    bot = await stage.bot()

    async def harm() -> None:
        bot.kill()
        await stage.bot()

    return await shopping(stage, harm)


@drill
async def sigterm(stage: Stage) -> str:
    await with_redis(stage)
    bot, took = await stage.bot(), []
    await stage.bot()

    async def harm() -> None:
        bot.terminate()
        took.append(await until(lambda: bot.poll() is not None))

    return f"{await shopping(stage, harm)}; exit {bot.returncode} in {took[0]:.1f} s"


@drill
async def freeze(stage: Stage) -> str:
    await with_redis(stage)
    bot = await stage.bot()
    await stage.bot()

    async def harm() -> None:
        bot.send_signal(signal.SIGSTOP)
        await asyncio.sleep(13)
        bot.send_signal(signal.SIGCONT)

    return await shopping(stage, harm)


@drill
async def redis_restart(stage: Stage) -> str:
    server, port = await with_redis(stage)
    await stage.bot()
    await become_owner(stage)

    async def harm() -> None:
        server.kill()
        await alarm(stage, "does not answer")
        await stage.redis(port)
        await alarm(stage, "is back")

    return await shopping(stage, harm) + "; owner told"


@drill
async def maxmemory(stage: Stage) -> str:
    _, port = await with_redis(stage)
    await stage.bot()
    await become_owner(stage)

    async def harm() -> None:
        with Redis("127.0.0.1", port) as redis:
            redis.config_set("maxmemory", 1)
            await alarm(stage, "out of memory")
            assert not redis.keys("*:lane:*"), "what was accepted must be finished"
            redis.config_set("maxmemory", 0)

    return await shopping(stage, harm) + "; owner told"


async def _fill_for_a_while(stage: Stage, disk: Path, words: str) -> None:
    with suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
        for _ in range(2**14):  # 64 MB at most, should the folder be on a large disk
            ballast.write(bytes(4096))
    try:
        await alarm(stage, words)
        await asyncio.sleep(10)
    finally:
        (disk / "ballast").unlink()


@drill
async def disk_server(stage: Stage) -> str:
    """A server that syncs every second stays up and refuses writes; one that syncs always exits, as the embedded."""
    disk = Path(os.environ["FAULTS_DISK"])
    stage.tidy.callback(shutil.rmtree, disk / "redis")
    await with_redis(stage, "--appendfsync", "everysec", folder=disk / "redis")
    await stage.bot(UBALDO_ACCEPT_DATA_LOSS="yes")
    await become_owner(stage)
    assert "does not sync every write" in stage.log
    return await shopping(stage, lambda: _fill_for_a_while(stage, disk, "its disk")) + "; owner told"


@drill
async def disk_embedded(stage: Stage) -> str:
    disk = Path(os.environ["FAULTS_DISK"])
    stage.tidy.callback(shutil.rmtree, disk / "data")
    await stage.bot(UBALDO_DATA_DIR=disk / "data")
    await become_owner(stage)
    figures = await shopping(stage, lambda: _fill_for_a_while(stage, disk, "MB left"))
    return f"{figures}; owner told; store restarted {stage.log.count('runs again')} times"


def _certificate(stage: Stage) -> tuple[Path, list[object]]:
    certificate, secret = stage.folder / "certificate.pem", stage.folder / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", secret, "-out", certificate], check=True, capture_output=True)
    files = ["--tls-cert-file", certificate, "--tls-key-file", secret, "--tls-ca-cert-file", certificate]
    return certificate, [*files, "--tls-auth-clients", "no"]


@drill
async def tls_and_password(stage: Stage) -> str:
    (certificate, tls), port = _certificate(stage), free_port()
    options = [*tls, "--port", 0, "--tls-port", port, "--requirepass", "p@ss/word"]
    server = await stage.redis(port, *options)
    address, trusted = f"rediss://:p%40ss%2Fword@127.0.0.1:{port}", f"?ssl_ca_certs={certificate}"
    for url, complaint in ((address, "not trusted"), (address.replace("word", "") + trusted, "password")):
        assert (await stage.bot(REDIS_URL=url)).returncode == 1
        assert complaint in stage.log.splitlines()[-1], stage.log
    await stage.bot(REDIS_URL=address + trusted)

    async def harm() -> None:
        server.kill()
        await stage.redis(port, *options)

    figures = await shopping(stage, harm)
    assert not re.search("p@ss|p%40ss|not-a-real-token|flour", stage.log)
    return figures


async def _watched(stage: Stage, *, tls: bool = False) -> list[subprocess.Popen[bytes]]:
    """A primary, two replicas and three sentinels, all with passwords; and two workers."""
    certificate, secured = _certificate(stage) if tls else (None, [])

    def listen(port: int) -> list[object]:
        return [*secured, "--port", 0, "--tls-port", port, "--tls-replication", "yes"] if tls else ["--port", port]

    ports, sentinels = [free_port() for _ in range(3)], [free_port() for _ in range(3)]
    usual = ["--requirepass", "pw", "--masterauth", "pw", "--repl-diskless-sync-delay", 0]
    follow = ["--replicaof", "127.0.0.1", ports[0]]
    servers = [await stage.redis(port, *usual, *listen(port), *(follow if port != ports[0] else [])) for port in ports]
    await asyncio.sleep(2)
    for port in sentinels:
        (config := stage.folder / f"{port}.conf").write_text(
            f"bind 127.0.0.1\nrequirepass spw\nsentinel monitor main 127.0.0.1 {ports[0]} 2\n"
            "sentinel auth-pass main pw\n"
            "sentinel down-after-milliseconds main 2000\nsentinel failover-timeout main 5000\n"
        )
        stage.spawn("redis-server", config, "--sentinel", *listen(port))
    await asyncio.sleep(5)
    hosts = ",".join(f"127.0.0.1:{port}" for port in sentinels)
    scheme, trust = ("rediss", f"&ssl_ca_certs={certificate}") if tls else ("redis", "")
    stage.env["REDIS_URL"] = f"{scheme}+sentinel://:pw@{hosts}/main/0?sentinel_password=spw{trust}"
    for _ in range(2):
        assert (await stage.bot()).poll() is None, stage.log
    return servers


@drill
async def sentinel(stage: Stage) -> str:
    primary, *_ = await _watched(stage, tls=True)

    async def harm() -> None:
        primary.kill()
        await asyncio.sleep(8)

    return await shopping(stage, harm)


def _port(server: subprocess.Popen[bytes]) -> int:
    return int(str(server.args[server.args.index("--port") + 1]))  # type: ignore[index, union-attr, arg-type]


def _cut_off(seconds: float) -> Drill:
    """The primary goes on alone for so long, and then dies with what only it has."""

    async def run(stage: Stage) -> str:
        primary, *_ = await _watched(stage)

        async def harm() -> None:
            with Redis("127.0.0.1", _port(primary), password="pw") as redis:
                redis.execute_command("ACL", "SETUSER", "default", "-psync", "-sync")  # type: ignore[no-untyped-call]
                assert redis.client_kill_filter(_type="replica") == 2, "it is not the primary of both"
                await asyncio.sleep(seconds)
                assert not redis.info("replication")["connected_slaves"], "it was not cut off"
            primary.kill()
            await asyncio.sleep(8)

        return await shopping(stage, harm)

    return run


DRILLS["sentinel_cut_off_1s"], DRILLS["sentinel_cut_off_6s"] = _cut_off(1), _cut_off(6)


@drill
async def sentinel_lagging(stage: Stage) -> str:
    """One replica keeps up, but Sentinel prefers the other, which has been cut off."""
    primary, _, preferred = await _watched(stage)
    with Redis("127.0.0.1", _port(preferred), password="pw") as redis:
        redis.config_set("replica-priority", 1)

    async def harm() -> None:
        with Redis("127.0.0.1", _port(preferred), password="pw") as redis:
            redis.config_set("masterauth", "wrong")
            redis.client_kill_filter(_type="master")
            await asyncio.sleep(6)
            primary.kill()
            await until(lambda: redis.info("replication")["role"] == "master")
        await asyncio.sleep(4)

    return await shopping(stage, harm)


@drill
async def two_folders(stage: Stage) -> str:
    """A second installation starts with the same token and a store of its own."""
    await stage.bot()

    async def harm() -> None:
        second = await stage.bot(UBALDO_DATA_DIR=stage.folder / "other")
        await until(lambda: second.poll() is not None, 20)
        assert second.returncode == 1
        assert "already taking this bot's updates" in stage.log

    return await shopping(stage, harm) + "; the second stopped"


@drill
async def telegram_errors(stage: Stage) -> str:
    await with_redis(stage)
    await stage.bot()

    def refusing(status: int, **fields: Any) -> Callable[[str], web.Response]:
        return lambda _: web.json_response({"ok": False, "description": "No", **fields}, status=status)

    async def harm() -> None:
        for trouble in (refusing(502), refusing(429, parameters={"retry_after": 2}), refusing(409), refusing(500)):
            stage.telegram.trouble = trouble
            await asyncio.sleep(2)
            stage.telegram.trouble = lambda _: None
            await asyncio.sleep(2)

    return await shopping(stage, harm)


@drill
async def telegram_timeout(stage: Stage) -> str:
    await with_redis(stage)
    await stage.bot()

    async def harm() -> None:
        stage.telegram.is_deaf = True
        await asyncio.sleep(2)
        stage.telegram.is_deaf = False

    return await shopping(stage, harm)


@drill
async def webhook(stage: Stage) -> str:
    """From polling to a webhook and back, with Redis and then the webhook's worker killed in between."""
    server, port = await with_redis(stage)
    await stage.bot()

    async def harm() -> None:
        listens = free_port()
        hooked = await stage.bot(UBALDO_WEBHOOK_URL=f"http://127.0.0.1:{listens}/telegram", UBALDO_PORT=listens)
        await asyncio.sleep(5)
        assert stage.telegram.webhook, "the poller took it back"
        server.kill()
        await stage.redis(port)
        await asyncio.sleep(3)
        hooked.kill()
        await until(lambda: not stage.telegram.webhook)

    return await shopping(stage, harm)


@drill
async def pace(stage: Stage) -> str:
    await with_redis(stage)
    for _ in range(3):
        await stage.bot(UBALDO_RATE_LIMITS="on")
    for chat in [*range(100, 400), *[99] * 12]:
        stage.telegram.post(chat, "/pantry")
    await until(lambda: len(stage.telegram.sent_at) == 312)
    times = [at for at, _ in stage.telegram.sent_at]
    most = max(sum(start <= at < start + 1 for at in times) for start in times)
    own = [at for at, chat in stage.telegram.sent_at if chat == 99]
    return (
        f"3 workers: {len([at for at in times if at < times[0] + 10]) / 10} replies a second, {most} in the busiest; "
        f"12 to one chat in {own[-1] - own[0]:.1f} s"
    )


async def main(names: list[str]) -> None:
    for name in names:
        if name.startswith("disk") and "FAULTS_DISK" not in os.environ:
            print(f"{name:<20}not run: no FAULTS_DISK")
            continue
        async with Stage() as stage:
            print(f"{name:<20}{await DRILLS[name](stage)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drills", nargs="*", help=", ".join(DRILLS))
    asyncio.run(main(parser.parse_args().drills or list(DRILLS)))
