"""Write everything to one file. The bot may keep running."""

import asyncio
from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from bot import console
from bot.opening import open_store
from bot.settings import Settings
from kitchen.value import Refusal
from storage import embedded
from storage.backup import file, records


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", type=Path, default=Path(), help="a file, or a folder for one named by the time"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")


async def run(arguments: Namespace, settings: Settings) -> None:
    now, path = datetime.now(UTC), arguments.path
    if path.is_dir():
        path /= f"ubaldo-{now:%Y-%m-%d-%H%M%S}{file.ENDING}"
    if path.exists() and not arguments.overwrite:
        raise Refusal("backup.exists", path=path)
    if not settings.redis_url and not embedded.has_store(settings.ubaldo_data_dir):
        raise Refusal("backup.no_store", path=settings.ubaldo_data_dir)
    async with open_store(settings, only_reading=True) as store:
        if await records.is_blank(store):
            raise Refusal("backup.blank")
        found = await records.snapshot(store)
    await asyncio.to_thread(file.write, path, found, now)
    console.tell(console.words()("backup.written", path=path, count=len(found)))
