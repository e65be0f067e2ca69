"""What a year of one household's use takes in Redis, by kind of key. The model is scripted, and the clock is moved."""

import argparse
import asyncio
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from storage import embedded
from storage.redis.connection import connect
from storage.redis.keys import key
from storage.redis.store import Store
from storage.scopes import SESSION_SECONDS
from tests.rig.model import Model
from tests.rig.people import Trattoria

_DAY = 24 * 3600
_FOODS = ("2 zucchine", "500 g di pasta", "1 l di latte", "3 mele", "200 g di tonno", "1 kg di patate", "4 yogurt")
_TALK = "Ubaldo, oggi è stata una giornata lunga e non so proprio che pesci pigliare, tu che ne pensi?"
_ANSWER = (
    "Ai miei tempi una giornata lunga finiva con una frittata e un bicchiere di rosso. Adesso siete tutti stanchi "
    "prima ancora di accendere il fornello: apri il frigo, dimmi cosa vedi, e in venti minuti ti metto a tavola "
    "come si deve."
)


async def let_a_day_pass(store: Store) -> None:
    """Redis expires keys by its own clock, so their time is taken off here."""
    async for name in store.redis.scan_iter(count=1000):
        if (left := await store.redis.ttl(name)) >= 0:
            await store.redis.expire(name, left - _DAY)
        if name.startswith(key("sessions")):  # it is trimmed by the real clock too
            for session, _ in await store.redis.zrange(name, 0, -1, withscores=True):
                if await store.redis.zincrby(name, -_DAY, session) < time.time() - SESSION_SECONDS:
                    await store.redis.zrem(name, session)


async def sizes(store: Store) -> Counter[str]:
    found: Counter[str] = Counter()
    async for name in store.redis.scan_iter(count=1000):
        found[name.split(":")[1]] += await store.redis.memory_usage(name, samples=0) or 0
    return found


async def live(store: Store, days: int) -> dict[int, Counter[str]]:
    dice, measured = random.Random(1), {}
    place = await Trattoria(store).start(model := Model())
    model.usual["ubaldo"] = _ANSWER
    anna, marco = await place.group(place.person(), place.person("Marco"))
    for day in range(1, days + 1):
        bought = ", ".join(dice.sample(_FOODS, 3))
        await marco.say(f"/buy {bought}")
        await anna.say(f"/add 2 uova, {bought}")
        await marco.say("/pantry")
        await anna.say(_TALK)
        await marco.say(_TALK)
        await anna.say("/cook")
        await anna.tap((await anna.say("/cook")).card)
        await marco.say(f"/use {bought}")
        if day in (30, 90, days):
            measured[day] = await sizes(store)
        await place.wait(days=1)
        await let_a_day_pass(store)
    return measured


async def main(days: int, folder: Path) -> None:
    store = connect(embedded.ensure_server(folder, lambda: None))
    try:
        await store.redis.config_set("appendonly", "no")
        measured = await live(store, days)
    finally:
        await store.redis.aclose()
        embedded.release(folder)
    print(f"{'kB after day':<14}" + "".join(f"{day:>8}" for day in measured))
    for kind, _ in measured[days].most_common():
        print(f"{kind:<14}" + "".join(f"{found[kind] / 1000:8.1f}" for found in measured.values()))
    print(f"{'all':<14}" + "".join(f"{found.total() / 1000:8.1f}" for found in measured.values()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args().days, Path(scratch)))
