"""What the command line says, in the language of the terminal."""

import os
import sys
from typing import TextIO

from bot.monitoring import logs
from bot.rendering.markup import plain
from bot.rendering.words import Words
from kitchen.data import FALLBACK, known


def language() -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return known(locale) or FALLBACK


def words() -> Words:
    return Words(language())


def tell(text: str, to: TextIO | None = None) -> None:
    print(plain(text), file=to or sys.stdout, flush=True)


def start_logging(level: int) -> None:
    logs.start(level)
