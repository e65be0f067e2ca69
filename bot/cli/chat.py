"""Talk to Ubaldo in the terminal: no token, key or Redis is needed."""

import asyncio
import getpass
import logging
import sys
import threading
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot import console
from bot.app import App
from bot.opening import open_staff, open_store
from bot.settings import Settings
from bot.telegram.api import Api
from bot.terminal import Terminal


async def run(_: Namespace, settings: Settings) -> None:
    async with terminal_app(settings) as (app, terminal):

        async def say(line: str) -> None:
            await app.intake.accept([terminal.update_for(line)])
            await app.drain()

        if sys.stdin.isatty():
            console.tell(console.words()("console.chat_hint"))
            await say("/start")
        while (line := await _next_line(app)) is not None:
            if line and not sys.stdin.isatty():
                print(f"\n> {line}")
            if line:
                await say(line)


@asynccontextmanager
async def terminal_app(settings: Settings) -> AsyncIterator[tuple[App, Terminal]]:
    console.start_logging(logging.ERROR)
    terminal = Terminal(_login_name())
    api = Api("0:terminal", "terminal:", terminal)
    await api.open()
    async with open_store(settings) as store, open_staff(settings, store) as staff:
        yield App(settings.model_copy(update={"ubaldo_rate_limits": "off"}), store, api, staff, "terminal"), terminal


async def _next_line(app: App) -> str | None:
    """None at the end of the input. Timers ring meanwhile."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()
    # A daemon, since a thread that waits for a key cannot be cancelled.
    threading.Thread(target=lambda: loop.call_soon_threadsafe(line.set_result, _read()), daemon=True).start()
    while not (await asyncio.wait([line], timeout=1))[0]:
        await app.drain()
    return line.result()


def _read() -> str | None:
    if sys.stdin.isatty():
        print("\n> ", end="", flush=True)
    # Unbuffered: at exit, Python waits for the lock of a buffer that a thread is reading.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        typed = keys.readline()
    try:
        text = typed.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = typed.decode("cp1252", "replace")
    return text.strip() if typed else None


def _login_name() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "-"
