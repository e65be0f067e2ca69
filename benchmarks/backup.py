"""Time and memory of a backup and a restore, on copies of the stored sample."""

import asyncio
import resource
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from storage import embedded
from storage.backup import file, records
from storage.redis.connection import connect

SAMPLE = Path(__file__).parents[1] / "tests/storage/formats/1.jsonl"


async def main(folder: Path, copies: int) -> None:
    store, sample = connect(embedded.ensure_server(folder, lambda: None)), file.read(SAMPLE)[1]
    began = time.monotonic()
    await records.replace_all(
        store, [one.model_copy(update={"key": f"{one.key}:{n}"}) for n in range(copies) for one in sample]
    )
    print(
        f"restore {time.monotonic() - began:.1f} s; the store holds {(await store.redis.info())['used_memory_human']}"
    )
    began = time.monotonic()
    file.write(folder / "backup", await records.snapshot(store), datetime.now(UTC))
    paused = (await store.redis.info("commandstats"))["cmdstat_eval"]["usec"] / 1e6
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"backup {time.monotonic() - began:.1f} s, of which the server is busy {paused:.1f} s; peak {peak} MB")
    await store.redis.aclose()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1500))
        embedded.release(Path(scratch))
