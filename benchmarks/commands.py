"""The cost of a command: 100 chats add an egg and look at the pantry, on a Redis that syncs every write."""

import argparse
import asyncio
import os
import sys
import time
from pathlib import Path

from benchmarks.stage import Process, Stage, free_port


def cpu_seconds(process: Process) -> float:
    """On Linux."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def main(chats: int, rounds: int, profile: Path | None) -> None:
    async with Stage() as stage:
        redis = await stage.redis(port := free_port())
        profiled = ("-m", "cProfile", "-o", profile, Path(sys.executable).with_name("ubaldo"), "serve")
        bot = await stage.bot(*(sys.executable, *profiled) if profile else (), REDIS_URL=f"redis://127.0.0.1:{port}")

        async def converse(chat: int, lines: list[str]) -> None:
            for line in lines:
                await stage.telegram.say(chat, line)

        async def everyone(lines: list[str]) -> None:
            await asyncio.gather(*(converse(100 + chat, lines) for chat in range(chats)))

        await everyone(["/add 6 eggs, 2 courgettes, 3 potatoes, 1 onion"])
        await asyncio.sleep(3)  # it warms up
        before = cpu_seconds(bot), cpu_seconds(redis), time.monotonic()
        await everyone(["/add 1 egg", "/pantry"] * rounds)
        after = cpu_seconds(bot), cpu_seconds(redis), time.monotonic()
    for name, first, last in zip(("CPU of the bot", "CPU of Redis", "wall time"), before, after, strict=True):
        print(f"{name:<16}{(last - first) / (2 * rounds * chats) * 1000:6.2f} ms a command")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument("--profile", type=lambda name: Path(name).absolute(), help="write the bot's profile here")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.chats, arguments.rounds, arguments.profile))
