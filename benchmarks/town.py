"""The long run of the stateful test in tests/town: python -m benchmarks.town [--steps 100000] [--seed 1000]."""

import argparse
import gc
import logging
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

import uvloop

from storage import embedded
from storage.redis.connection import connect
from tests.town.life import live

_STEPS_A_TOWN = 500


async def _run(url: str, steps: int, first_seed: int) -> Counter[str]:
    store, counts = connect(url), Counter[str]()
    await store.redis.config_set("appendonly", "no")
    for seed, done in enumerate(range(0, steps, _STEPS_A_TOWN), first_seed):
        more = min(_STEPS_A_TOWN, steps - done)
        try:
            counts += await live(store, seed, more) + Counter(steps=more)
        except AssertionError:
            counts["BROKEN"] += 1
            traceback.print_exc()
        print(f"seed {seed}, {time.process_time():.0f} s of CPU: {dict(counts)}", flush=True)
        gc.collect()
        gc.freeze()  # or the collector walks through ADK's modules again and again
    await store.redis.aclose()
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)  # the rogue model's failures are meant
    logging.getLogger("google_adk").setLevel(logging.CRITICAL)
    with tempfile.TemporaryDirectory() as folder:
        url = embedded.ensure_server(Path(folder), lambda: None)
        try:
            counts = uvloop.run(_run(url, arguments.steps, arguments.seed))
        finally:
            embedded.release(Path(folder))
    sys.exit(counts["BROKEN"] > 0)


if __name__ == "__main__":
    main()
