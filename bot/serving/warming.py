"""Loading, soon after the start, what the first sentence and the first dinner would otherwise wait for."""

import asyncio
import gc
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from agent.portions import usual_amount
from bot.app import App
from bot.rendering.words import messages
from kitchen import catalogue
from kitchen.audit import audit
from kitchen.cookbook import dinners, dishes
from kitchen.cookbook.wish import Wish
from kitchen.data import LANGUAGES
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.groceries import read_items
from kitchen.grammar.likely import likely, subjects
from kitchen.grammar.mention import mentioned
from kitchen.grammar.phrases import phrases
from kitchen.lexicon.names import find
from kitchen.pantry import Pantry
from kitchen.recipe import Order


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
    food = next(iter(catalogue.foods()))
    for language in LANGUAGES:
        line = f"2 {catalogue.food(food).name(language)}"
        yield partial(messages, language)
        yield partial(read_items, line, language, today)
        yield partial(read_booking, line, language, today)
        yield partial(phrases, line, language)
        yield partial(likely, line, language)
        yield partial(subjects, line, "", language)
        yield partial(mentioned, line, language)
        yield partial(find, "some unknown food", language)
    yield dishes
    yield partial(usual_amount, food, 1)
    for language in LANGUAGES:
        yield partial(Wish.read, "", language)
        yield partial(_audit_a_dinner, Order(today, language, minutes=60, will_shop=True))


def _audit_a_dinner(order: Order) -> None:
    """As a model's draft, of which every word is checked."""
    audit(next(iter(dinners(Pantry({}), order))).but(dish=""), Pantry({}), order)
