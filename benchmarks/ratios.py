"""Ubaldo beside `plain_bot.py` on the same work, each on a Redis that syncs every write. On Linux.

Processor time is the bot's and Redis's together. A ratio above 1 is in Ubaldo's favour.
"""

import argparse
import asyncio
import json
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from aiohttp import web

from benchmarks.stage import UBALDO, Process, Stage, free_port, until

PLAIN = (sys.executable, Path(__file__).with_name("plain_bot.py"))
LOOSE = "You will never believe what happened to me"
RECIPE = {
    "title": "Omelette",
    "minutes": 10,
    "difficulty": "easy",
    "servings": 1,
    "pans": 1,
    "ingredients": [{"name": "eggs", "amount": 2, "unit": "piece", "optional": False}],
    "steps": ["Heat the pan.", "Cook the eggs for five minutes."],
    "tip": "Keep the heat low.",
}


class Model:
    """Answers in Gemini's place, with the fewest calls that each bot's design allows."""

    def __init__(self) -> None:
        self.seconds = 0

    async def answer(self, request: web.Request) -> web.Response:
        await asyncio.sleep(self.seconds)
        content = {"role": "model", "parts": [self._part(await request.json())]}
        return web.json_response({"candidates": [{"content": content, "finishReason": "STOP"}]})

    def _part(self, asked: dict) -> dict:
        last, form = asked["contents"][-1]["parts"][-1], json.dumps(asked.get("generationConfig", {}))
        if "tools" not in asked:
            return {"text": json.dumps({"note": "Balanced.", "revised": None} if '"note"' in form else RECIPE)}
        match last:
            case {"text": "/cook"}:
                return {"functionCall": {"name": "read_pantry", "args": {}}}
            case {"functionResponse": {"name": "read_pantry"}}:
                return {"functionCall": {"name": "propose_dinner", "args": {"request": "dinner"}}}
            case {"functionResponse": {"name": "propose_dinner"}}:
                return {"text": RECIPE["title"]}
            case {"text": text} if text == LOOSE:
                return {"functionCall": {"name": "record_stock", "args": {"what": "bought", "foods": ["2 lemons"]}}}
            case {"functionResponse": {"name": "record_stock"}}:
                return {"text": "Two lemons."}
        return {"text": "We shall see."}


def cpu_seconds(process: Process) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def talk(first: int, last: int) -> list[str]:
    return [f"Tell me about your service number {number} at the trattoria" for number in range(first, last)]


async def measure(command: Sequence[object], count: int, turns: int) -> dict[str, float]:
    model, chats, figures = Model(), range(100, 100 + count), {}
    async with Stage(model.answer) as stage:
        telegram, redis = stage.telegram, await stage.redis(port := free_port())
        bot = await stage.bot(*command, REDIS_URL=f"redis://127.0.0.1:{port}")

        async def cost(chats: Sequence[int], lines: list[str], expected: str) -> tuple[float, float]:
            """Milliseconds of processor and of wall time for one line, when all these chats say them all."""

            async def converse(chat: int) -> None:
                for line in lines:
                    since = len(telegram.said[chat])
                    if expected not in await telegram.say(chat, line):
                        await until(lambda: expected in "".join(telegram.said[chat][since:]))  # noqa: B023

            used, began = cpu_seconds(bot) + cpu_seconds(redis), time.monotonic()
            await asyncio.gather(*map(converse, chats))
            share = 1000 / (len(chats) * len(lines))
            return (cpu_seconds(bot) + cpu_seconds(redis) - used) * share, (time.monotonic() - began) * share

        await cost(chats, ["/add 6 eggs, 2 courgettes, 3 potatoes, 1 onion"], "egg")
        await cost(chats[:5], talk(0, 1), "shall see")  # by now it has loaded all that it needs
        commands = await cost(chats, ["/add 1 egg", "/pantry"] * 10, "egg")
        figures["a command, ms of processor"], figures[f"a command at {count} chats, ms"] = commands
        figures["a turn of talk, ms of processor"], _ = await cost(chats[: count * 2 // 5], talk(1, 6), "shall see")
        await cost(chats[-1:], talk(0, turns), "shall see")
        figures[f"the same after {turns} turns"], _ = await cost(chats[-1:], talk(turns, turns + 30), "shall see")
        model.seconds = 1
        _, figures["to a dinner, at 1 s a model call, ms"] = await cost(chats[-2:-1], ["/cook"], "Omelette")
        _, figures["to a loose change, likewise"] = await cost(chats[-3:-2], [LOOSE], "lemons")
    return figures


async def main(chats: int, turns: int, alone: bool, profile: Path | None) -> None:
    profiler = ("-m", "cProfile", "-o", profile) if profile else ()
    ours = await measure((UBALDO[0], *profiler, *UBALDO[1:], "serve"), chats, turns)
    plain = {} if alone else await measure(PLAIN, chats, turns)
    print(f"{'':<40}{'Ubaldo':>9}" + f"{'plain':>9}{'ratio':>7}" * bool(plain))
    for name, figure in ours.items():
        print(f"{name:<40}{figure:9.2f}" + (f"{plain[name]:9.2f}{plain[name] / figure:7.1f}" if plain else ""))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=100, help="at least 5")
    parser.add_argument("--turns", type=int, default=200, help="of the long conversation")
    parser.add_argument("--alone", action="store_true", help="leave the plain bot out")
    parser.add_argument("--profile", type=lambda name: Path(name).absolute(), help="write Ubaldo's profile here")
    asyncio.run(main(**vars(parser.parse_args())))
