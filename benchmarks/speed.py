"""Reply time, saturation, growth, round trips, start and memory of `ubaldo serve`, with every write synced."""

import argparse
import asyncio
import itertools
import json
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from redis.asyncio import Redis

from benchmarks.stage import BotApi, Process, Stage, free_port
from kitchen import catalogue

TELEGRAMS_PACE = 30  # updates a second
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


async def stock(telegram: BotApi, chats: Sequence[int], lots: int, entries: int) -> None:
    shopping = "/add " + "\n".join(f"500 g {name}" for name in FOODS[:lots])
    await flood(telegram, chats, [shopping, *["/add 1 egg"] * entries])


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
    async with Stage() as stage:
        await stage.redis(port := free_port())
        telegram, chats = stage.telegram, range(100, 100 + count)
        # A key and an address that is never called, so that ADK is loaded as it is in use.
        settings = {
            "REDIS_URL": f"redis://127.0.0.1:{port}",
            "GOOGLE_API_KEY": "none",
            "UBALDO_MODEL_URL": f"http://127.0.0.1:{free_port()}",
        }
        began = time.monotonic()
        bot = stage.spawn(Path(sys.executable).with_name("ubaldo"), "serve", log="bots.log", **settings)
        await telegram.say(99, "/add 1 egg")
        print(f"start to first answer: {time.monotonic() - began:.2f} s", flush=True)

        await stock(telegram, chats, lots=20, entries=3)
        await asyncio.sleep(10)  # it warms up
        await reply_times(telegram, chats, f"{count} households of 20 lots")
        print(f"round trips to Redis: {await round_trips(telegram, port, 99):.1f} an update", flush=True)

        lines, sizes, rates = ["/add 1 egg", "/pantry"] * 5, [], []
        for _ in range(max(1, updates // (count * len(lines)))):
            rates.append(await flood(telegram, chats, lines))
            sizes.append(megabytes(bot))
        print(
            f"one worker: {statistics.median(rates):.0f} updates a second; resident MB over {updates} updates: {sizes}"
        )
        second = await stage.bot(**settings)
        await asyncio.sleep(10)
        print(f"two workers: {await flood(telegram, chats, lines):.0f} updates a second", flush=True)
        second.terminate()

        await stock(telegram, range(100 + count, 100 + 10 * count), lots=1, entries=0)
        await stock(telegram, chats, lots=200, entries=0)
        await reply_times(telegram, chats, f"{10 * count} households, these with 200 lots")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=1000)
    parser.add_argument("--updates", type=int, default=100_000)
    arguments = parser.parse_args()
    asyncio.run(main(arguments.chats, arguments.updates))
