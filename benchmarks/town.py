"""The long run of the stateful test in tests/town: python -m benchmarks.town [--steps 100000] [--seed 1000]."""

import argparse
import asyncio
import logging
import tempfile
import time
from collections import Counter
from pathlib import Path

from storage import embedded
from storage.connection import connect
from tests.town.life import live

_STEPS_A_TOWN = 500


async def _run(url: str, steps: int, first_seed: int) -> None:
    store, counts, began = connect(url), Counter[str](), time.monotonic()
    await store.redis.config_set("appendonly", "no")
    for seed, done in enumerate(range(0, steps, _STEPS_A_TOWN), first_seed):
        counts["steps"] += (more := min(_STEPS_A_TOWN, steps - done))
        counts += await live(store, seed, more)
        print(f"seed {seed}, {time.monotonic() - began:.0f} s: {dict(counts)}", flush=True)
    print(f"No invariant was broken. CPU: {time.process_time():.0f} s.")
    await store.redis.aclose()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)  # the rogue model's failures are meant
    with tempfile.TemporaryDirectory() as folder:
        url = embedded.ensure_server(Path(folder), lambda: None)
        try:
            asyncio.run(_run(url, arguments.steps, arguments.seed))
        finally:
            embedded.release(Path(folder))


if __name__ == "__main__":
    main()
