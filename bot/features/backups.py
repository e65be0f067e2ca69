"""The embedded store has nobody to back it up, so the bot does: one file a day, and a week of them."""

import asyncio
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from bot.jobs import daily
from storage.backup import file, records

if TYPE_CHECKING:
    from bot.app import App

KEPT = 7


@daily
async def back_up(app: "App") -> None:
    # A store that was wiped must not push the good files out.
    if app.settings.redis_url is None and not await records.is_blank(app.store):
        found = await records.snapshot(app.store)
        await asyncio.to_thread(_rotate, app.settings.ubaldo_data_dir / "backups", found, app.clock())


def _rotate(folder: Path, found: list[records.Record], now: datetime) -> None:
    file.write(folder / f"daily-{now:%Y-%m-%d}{file.ENDING}", found, now)
    for old in sorted(folder.glob(f"daily-*{file.ENDING}"))[:-KEPT]:
        old.unlink()
