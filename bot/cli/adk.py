"""Open the terminal's chat in ADK's own tools, to see its state and traces."""

import os
import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from pathlib import Path

from bot.opening import open_store
from bot.settings import Settings

_AGENT = Path(__file__).parents[1] / "adk" / "ubaldo"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("tool", choices=["web", "run"], help="in the browser, or in the terminal")
    parser.add_argument("options", nargs=REMAINDER, help="passed on to ADK, such as --port 8080")


async def run(arguments: Namespace, settings: Settings) -> None:
    async with open_store(settings):  # so that a store that cannot be had is one clear line, and not a page of ADK's
        pass
    ours = ["--session_service_uri", "ubaldo://", "--artifact_service_uri", "memory://", str(_AGENT)]
    os.execv(sys.executable, [sys.executable, "-m", "google.adk.cli", arguments.tool, *arguments.options, *ours])
