"""The daily backup: one file a day in the data folder, each kept for a week."""

import asyncio
import re
from datetime import datetime, timedelta
from pathlib import Path

from bot.runtime.jobs import daily
from bot.services import Services
from storage.backup import file, records

_OURS = re.compile(rf"(?:daily|before-restore)-(\d{{4}}-\d\d-\d\d)[-\d]*{re.escape(file.ENDING)}")


@daily
async def back_up(app: Services) -> None:
    if await records.is_blank(app.store):  # a store that was wiped must not push the good files out
        return
    folder, now = app.settings.ubaldo_data_dir / "backups", app.clock()
    bot = f"-{app.bot.id}" if app.settings.redis_url else ""  # bots with stores of their own may share the folder
    found = await records.snapshot(app.store)
    await asyncio.to_thread(file.write, folder / f"daily-{now:%Y-%m-%d}{bot}{file.ENDING}", found, now)
    await asyncio.to_thread(_delete_old, folder, now)


def _delete_old(folder: Path, now: datetime) -> None:
    too_old = f"{now - timedelta(days=file.DAYS_KEPT):%Y-%m-%d}"
    for path in folder.iterdir():
        if (name := _OURS.fullmatch(path.name)) and name[1] <= too_old:
            path.unlink(missing_ok=True)
