"""Open the terminal's chat in ADK's own tools, to see its state and traces."""

import asyncio
import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from pathlib import Path

from bot.opening import open_store
from bot.settings import Settings

_AGENTS = Path(__file__).parents[1] / "adk"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("tool", choices=["web", "run"], help="in the browser, or in the terminal")
    parser.add_argument("options", nargs=REMAINDER, help="passed on to ADK, such as --port 8080")


async def run(arguments: Namespace, settings: Settings) -> int:
    folder = _AGENTS if arguments.tool == "web" else _AGENTS / "ubaldo"
    ours = ["--session_service_uri", "ubaldo://", "--no_use_local_storage", str(folder)]
    async with open_store(settings):  # so that a store that cannot be had is one clear line
        adk = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "google.adk.cli", arguments.tool, *arguments.options, *ours
        )
        try:
            return await adk.wait()
        finally:
            if adk.returncode is None:
                adk.terminate()
                await adk.wait()
