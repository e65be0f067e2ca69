"""Loading, soon after the start, what the first sentence and the first dinner would otherwise wait for."""

import asyncio
import gc
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from bot.app import App
from bot.rendering.words import messages
from kitchen import catalogue
from kitchen.cookbook import dishes
from kitchen.cookbook.page import page
from kitchen.data import LANGUAGES
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.groceries import read_items
from kitchen.grammar.likely import likely, subjects
from kitchen.grammar.mention import mentioned
from kitchen.grammar.phrases import phrases


async def warm_up(app: App) -> None:
    await asyncio.sleep(0.25)  # what was waiting is fetched first
    patience = 100  # in all, so that a bot that is never idle warms up too
    for step in _steps(app.clock().date()):
        await asyncio.sleep(0.01)
        while not app.is_idle and patience:
            patience -= 1
            await asyncio.sleep(0.01)
        step()
    if app.agents:
        await app.agents.runners()
    # All this lives as long as the process, and the collector would walk through it again and again.
    gc.freeze()


def _steps(today: date) -> Iterator[Callable[[], object]]:
    """Each is short, and answers go out between them."""
    yield catalogue.foods
    for language in LANGUAGES:
        line = f"2 {next(iter(catalogue.foods().values())).name(language)}"
        yield partial(messages, language)
        yield partial(read_items, line, language, today)
        yield partial(read_booking, line, language, today)
        yield partial(phrases, line, language)
        yield partial(likely, line, language)
        yield partial(subjects, line, "", language)
        yield partial(mentioned, line, language)
    yield dishes
    for language in LANGUAGES:
        yield partial(page, next(iter(dishes())), language)
