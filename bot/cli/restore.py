"""Check a backup and put it into the store. Stop the bot first."""

import asyncio
from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from redis.exceptions import ResponseError

from bot import console
from bot.opening import open_store
from bot.settings import Settings
from kitchen.value import Refusal
from storage.backup import file, records
from storage.backup.file import DAYS_KEPT
from storage.redis import health
from storage.upgrading import upgrade


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, help="a file that `ubaldo backup` wrote")
    parser.add_argument("--check", action="store_true", help="only check the file")
    parser.add_argument("--overwrite", action="store_true", help="replace what the store holds, after backing it up")


async def run(arguments: Namespace, settings: Settings) -> None:
    words = console.words()
    heading, found = await asyncio.to_thread(file.read, arguments.path)
    console.tell(words("backup.sound", made=heading.made.date(), count=heading.keys))
    if arguments.check:
        return
    now = datetime.now(UTC)
    damaged = settings.ubaldo_data_dir / f"damaged-{now:%Y-%m-%d-%H%M%S}"
    async with open_store(settings, damaged_to=damaged if arguments.overwrite else None) as store:
        if damaged.exists():
            console.tell(words("backup.damaged_kept", path=damaged))
        if await records.is_served(store):
            raise Refusal("backup.still_serving")
        if not await records.is_blank(store):
            if not arguments.overwrite:
                raise Refusal("backup.not_blank")
            kept = settings.ubaldo_data_dir / "backups" / f"before-restore-{now:%Y-%m-%d-%H%M%S}{file.ENDING}"
            await asyncio.to_thread(file.write, kept, await records.snapshot(store), now)
            console.tell(words("backup.kept", path=kept, days=DAYS_KEPT))
        try:
            await records.replace_all(store, found)
        except ResponseError as error:
            raise Refusal("backup.refused", why=type(error).__name__) from error
        await upgrade(store)
        await health.probe(store)  # returns once the replicas have it all
    console.tell(words("backup.restored"))
