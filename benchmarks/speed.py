"""Reply time, saturation, growth, round trips, start and memory of `ubaldo serve`, with every write synced."""

import argparse
import asyncio
import itertools
import json
import re
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from aiohttp import web
from redis.asyncio import Redis

from benchmarks.stage import UBALDO, BotApi, Process, Stage, free_port, until
from kitchen import catalogue
from storage.backup.records import Record, snapshot
from storage.redis.connection import connect
from storage.redis.keys import key
from storage.redis.work import Work
from storage.request_context import CHAT

TELEGRAMS_PACE = 30  # updates a second
LOTS, ENTRIES, TURNS = 20, 10, 5  # of a usual household: its pantry, its ledger and its talk with the model
FIRST_CHAT = 987_000_000_000  # long enough to be nothing else in a record
FOODS = [food.name("en") for food in catalogue.foods().values() if food.pack and food.id != "egg"]


def megabytes(process: Process) -> int:
    """Resident, on Linux."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) // 1024


async def flood(telegram: BotApi, chats: Sequence[int], lines: Sequence[str]) -> float:
    """Every chat says every line, a hundred chats at a time; updates a second."""
    waiting, began = iter(chats), time.monotonic()

    async def converse() -> None:
        for chat in waiting:
            for line in lines:
                await telegram.say(chat, line)

    await asyncio.gather(*(converse() for _ in range(100)))
    return len(chats) * len(lines) / (time.monotonic() - began)


async def settle(stage: Stage, port: int, chats: Sequence[int], size: int) -> None:
    """One household lives through the bot, and the rest are copies of all that it left in the store."""
    first, telegram = chats[0], stage.telegram
    await telegram.say(first, "/add " + "\n".join(f"500 g {name}" for name in FOODS[: LOTS * size - 1]))
    for _ in range(ENTRIES * size - 1):
        await telegram.say(first, "/add 1 egg")
    for turn in range(TURNS * size):
        await telegram.say(first, f"Tell me about your service number {turn} at the trattoria")
    store = connect(f"redis://127.0.0.1:{port}")
    home = (await Work(store).hash(key("chat", first)))[CHAT].home
    ours = [
        one for one in await snapshot(store) if re.search(f":({first}|{home})(:|$)", one.key) and "box:" not in one.key
    ]
    for chat in chats[1:]:
        async with store.redis.pipeline(transaction=False) as trip:
            for record in ours:
                copy = record.model_dump_json().replace(str(first), str(chat)).replace(home, f"{chat:012x}")
                for command in Record.model_validate_json(copy).commands():
                    trip.execute_command(*command)
            await trip.execute()
    await store.redis.aclose()


async def small_talk(_: web.Request) -> web.Response:
    answer = {"content": {"role": "model", "parts": [{"text": "We shall see."}]}, "finishReason": "STOP"}
    return web.json_response({"candidates": [answer]})


async def paced(chats: Sequence[int], act: Callable[[int], Awaitable[object]]) -> str:
    """The updates come on time whether or not the earlier ones were answered."""

    async def timed(place: int, chat: int) -> float:
        await asyncio.sleep(place / TELEGRAMS_PACE)
        began = time.monotonic()
        await act(chat)
        return (time.monotonic() - began) * 1000

    times = await asyncio.gather(*itertools.starmap(timed, enumerate(chats)))
    return f"median {statistics.median(times):.1f} ms, p99 {statistics.quantiles(times, n=100)[98]:.1f} ms"


async def reply_times(telegram: BotApi, chats: Sequence[int], label: str) -> None:
    async def undo(chat: int) -> None:
        await telegram.tap(chat, json.loads(telegram.keyboards[chat])["inline_keyboard"][0][0]["callback_data"])

    print(f"{label}, /add:  {await paced(chats, lambda chat: telegram.say(chat, '/add 1 egg'))}", flush=True)
    print(f"{label}, a tap: {await paced(chats, undo)}", flush=True)


async def round_trips(telegram: BotApi, port: int, chat: int) -> float:
    """Reads from the server's sockets, for one update at a time."""
    async with Redis(port=port) as redis:
        before = (await redis.info("stats"))["total_reads_processed"]
        for _ in range(100):
            await telegram.say(chat, "/add 1 egg")
        return float((await redis.info("stats"))["total_reads_processed"] - before) / 100


async def main(count: int, updates: int) -> None:
    async with Stage(model=small_talk) as stage:
        await stage.redis(port := free_port())
        telegram, chats = stage.telegram, range(FIRST_CHAT, FIRST_CHAT + 10 * count)
        stage.env |= {"REDIS_URL": f"redis://127.0.0.1:{port}", "PYTHONDONTWRITEBYTECODE": ""}  # as it is installed
        starts = []
        for _ in range(6):
            began = time.monotonic()
            bot = stage.spawn(*UBALDO, "serve", log="bots.log")
            await telegram.say(99, "/add 1 egg")
            starts.append(time.monotonic() - began)
            bot.terminate()
            await until(lambda: bot.poll() is not None)  # noqa: B023
        print(f"start to first answer: {statistics.median(starts[1:]):.2f} s; the very first {starts[0]:.2f} s")

        bot, usual, large = await stage.bot(), chats[:count], chats[-count:]
        await settle(stage, port, usual, size=1)
        await reply_times(telegram, usual, f"{count} households")
        print(f"round trips to Redis: {await round_trips(telegram, port, 99):.1f} an update", flush=True)
        await settle(stage, port, large, size=10)
        await settle(stage, port, chats[count:-count], size=1)
        await asyncio.sleep(20)  # the server rewrites its log
        await reply_times(telegram, large, f"{10 * count} households, these ten times the size")

        lines, sizes, rates = ["/add 1 egg", "/pantry"] * 5, [], []
        for _ in range(max(1, updates // (count * len(lines)))):
            rates.append(await flood(telegram, usual, lines))
            sizes.append(megabytes(bot))
        print(f"one worker: {statistics.median(rates):.0f} updates a second")
        print(f"resident MB over {updates} updates: {sizes}")
        await stage.bot()
        await asyncio.sleep(10)
        print(f"two workers: {await flood(telegram, usual, lines):.0f} updates a second", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=1000)
    parser.add_argument("--updates", type=int, default=100_000)
    arguments = parser.parse_args()
    asyncio.run(main(arguments.chats, arguments.updates))
