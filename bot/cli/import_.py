"""Add the food or the recipes of files to the terminal's household."""

import asyncio
import json
import sys
from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot import console
from bot.settings import Settings
from kitchen.value import Refusal

if TYPE_CHECKING:
    from kitchen.importers.files import File


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="CSV, TSV, XLSX, text, JSON, PDF or recipes"
    )
    parser.add_argument("--dry-run", action="store_true", help="print what was understood, and touch nothing")
    parser.add_argument("--again", action="store_true", help="add it even if the same was imported before")


async def run(arguments: Namespace, settings: Settings) -> int:
    # The readers are loaded here, since every command's start-up imports this module.
    from bot.cli.chat import local_app, login_name
    from bot.features.imports.command_line import Delivery, deliver, describe
    from bot.features.imports.uploads import read_aside
    from bot.telegram.updates import caller_of, parsed
    from bot.terminal import Terminal

    files = [await asyncio.to_thread(_read, path) for path in arguments.files]
    words, today = console.words(), datetime.now(ZoneInfo(settings.ubaldo_timezone)).date()
    delivery = Delivery.of(await read_aside(files, words.language, today, {}), again=arguments.again)
    console.tell(describe(words, delivery))
    if delivery.is_empty:
        return 1
    if arguments.dry_run:
        console.tell(words("importing.console.dry_run"), sys.stderr)
        return 0
    async with local_app(settings, terminal := Terminal(login_name())) as app:
        terminal.shows_buttons = False  # nobody is there to tap one
        caller = caller_of(parsed(json.dumps(terminal.update_for(""))))
        return 0 if caller and await deliver(app, delivery, caller) else 1


def _read(path: Path) -> "File":
    from kitchen.importers.files import File
    from kitchen.importers.limits import MOST_BYTES, check_size

    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal("importing.console.cannot_open", path=str(path), why=error.strerror) from None
    check_size(len(content))
    return File(path.name, content)
