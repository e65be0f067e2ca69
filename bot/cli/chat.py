"""Talk to Ubaldo in the terminal: no token, key or Redis is needed."""

import asyncio
import getpass
import importlib
import logging
import sys
import threading
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress

from bot import console
from bot.app import App
from bot.opening import open_agents, open_store
from bot.settings import Settings
from bot.telegram.api import open_bot
from bot.telegram.stand_in import StandIn
from bot.terminal import Terminal


async def run(_: Namespace, settings: Settings) -> None:
    words, at_keyboard = console.words(), sys.stdin.isatty()
    # `input` edits lines only between two terminals, and otherwise reads through the buffer that `_piped` avoids.
    read = _typed if at_keyboard and sys.stdout.isatty() else _piped
    async with local_app(settings, terminal := Terminal(login_name())) as app:

        async def say(line: str) -> None:
            await app.intake.accept([terminal.update_for(line)])
            await app.drain()

        if at_keyboard:
            if not app.agents:
                console.tell(words("console.no_model"))
            console.tell(words("console.chat_hint"))
            await say("/start")
        with _line_editing() if read is _typed else nullcontext():
            while (line := await _next_line(app, read)) is not None:
                if at_keyboard and line.lower() in words("console.leave").split():
                    break
                if line and read is _piped:
                    print(f"\n> {line}")
                if line:
                    await say(line)


@asynccontextmanager
async def local_app(settings: Settings, chat: StandIn) -> AsyncIterator[App]:
    console.start_logging(logging.ERROR)
    bot = await open_bot("0:terminal", "terminal:", chat)
    async with open_store(settings) as store, open_agents(settings, store) as agents:
        yield App(settings.model_copy(update={"ubaldo_rate_limits": "off"}), store, bot, agents, "terminal")


@contextmanager
def _line_editing() -> Iterator[None]:
    """Arrow keys and history, which Windows' console has already."""
    if sys.platform == "win32":
        yield
        return
    import termios

    with suppress(ImportError):
        importlib.import_module("readline")
    modes = termios.tcgetattr(sys.stdin)
    try:
        yield
    finally:
        # After Ctrl-C the reading thread never gets to turn the echo back on.
        with suppress(termios.error):
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)


async def _next_line(app: App, read: Callable[[], str | None]) -> str | None:
    """None at the end of the input. Timers ring meanwhile."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()
    # A daemon, since a thread that waits for a key cannot be cancelled.
    threading.Thread(target=lambda: loop.call_soon_threadsafe(line.set_result, read()), daemon=True).start()
    while not (await asyncio.wait([line], timeout=1))[0]:
        await app.drain()
    return line.result()


def _typed() -> str | None:
    print()
    try:
        return _decoded(input("> ").encode(errors="surrogateescape"))
    except UnicodeDecodeError as error:
        return _decoded(error.object)
    except EOFError:
        print()
        return None


def _piped() -> str | None:
    # Unbuffered: at exit, Python waits for the lock of a buffer that a thread is reading.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        typed = keys.readline()
    return _decoded(typed) if typed else None


def _decoded(typed: bytes) -> str:
    try:
        return typed.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        return typed.decode("cp1252", "replace").strip()


def login_name() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "-"
