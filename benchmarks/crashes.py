"""Crash the bot at every storage and network step of an evening, and check the ledger each time."""

import argparse
import asyncio
import logging
import tempfile
import time
from pathlib import Path

from bot.runtime import worker
from storage import embedded
from storage.redis.connection import connect
from tests.rig.simulation import Simulation


async def main(crashes: int, seed: int, folder: Path) -> None:
    logging.disable(logging.ERROR)
    worker._OUTAGE_SECONDS = 0
    store = connect(embedded.ensure_server(folder, lambda: None))
    try:
        await store.redis.config_set("appendonly", "no")
        began, done = time.monotonic(), await Simulation(store, seed).run(crashes)
    finally:
        await store.redis.aclose()
        embedded.release(folder)
    print(f"{done.crashes.total()} crashes in {done.evenings} evenings, {time.monotonic() - began:.0f} s, seed {seed}")
    for (kind, place), count in sorted(done.crashes.items()):
        print(f"  {kind:<7}{place:<9}{count:>6}")
    print(f"points hit: {len(done.points)} of {done.possible_points}")
    print(f"every evening ended like the calm one; replies sent twice: {done.repeated_replies}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crashes", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(arguments.crashes, arguments.seed, Path(scratch)))
