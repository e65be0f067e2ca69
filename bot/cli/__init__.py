"""The `ubaldo` command. Each module here is a subcommand, with a `run` and perhaps `add_arguments`."""

import argparse
import asyncio
import gc
import importlib
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version

from bot import console
from bot.settings import Settings, read
from kitchen.value import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(50_000)  # imports make no garbage, and a turn's objects die by their counts
    # httpx does without its command line where it must, and loading rich for it takes a tenth of the start.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    parser = _parser()
    arguments = parser.parse_args(argv)
    try:
        settings = read(Settings, **getattr(arguments, "replaces", {}))
        if arguments.command is None:
            arguments = parser.parse_args(["serve" if settings.telegram_bot_token else "chat"])
        with asyncio.Runner(loop_factory=_event_loop) as runner:
            return runner.run(arguments.run(arguments, settings)) or 0
    except Refusal as refusal:
        console.tell(console.words().refusal(refusal), sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ubaldo",
        description="A chef who cooks from what you have.",
        epilog="With no command: serve if there is a token, else chat.",
    )
    parser.add_argument("--version", action="version", version=version("ubaldo"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        command = commands.add_parser(found.name.rstrip("_"), help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run, replaces=getattr(module, "REPLACES", {}))
        if hasattr(module, "add_arguments"):
            module.add_arguments(command)
    return parser


def _event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
