"""Run the bot on Telegram."""

import asyncio
import logging
import signal
from argparse import Namespace
from contextlib import suppress

from bot import console, door
from bot.app import App
from bot.opening import open_staff, open_store, open_telegram
from bot.settings import Settings
from bot.telegram.menu import publish_menu
from bot.telegram.polling import Poller


async def run(_: Namespace, settings: Settings) -> None:
    console.start_logging(logging.INFO)
    async with open_telegram(settings) as api, open_store(settings) as store, open_staff(settings, store) as staff:
        app, words = App(settings, store, api, staff), console.words()
        console.tell(words("console.serving", username=api.me.username))
        if not staff:
            console.tell(words("console.no_model"))
        if code := await door.owners_code(store):
            console.tell(words("console.owners_link", username=api.me.username, code=code))
        serving = asyncio.create_task(_serve(app))
        with suppress(NotImplementedError):  # Windows has no SIGTERM to handle
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving


async def _serve(app: App) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(app.run())
        tasks.create_task(Poller(app.store, app.api, app.intake).run())
        tasks.create_task(publish_menu(app.api))
        if app.staff:
            await asyncio.sleep(1)  # what was waiting is answered first
            await app.staff.brigade()
