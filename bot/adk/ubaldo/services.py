"""What `--session_service_uri ubaldo://` means. ADK's tools import this file first."""

import sys
from pathlib import Path

from google.adk.cli.service_registry import get_service_registry
from google.adk.sessions import BaseSessionService


def _sessions(uri: str, **_: object) -> BaseSessionService:
    from bot.inspection import TerminalSessions

    return TerminalSessions()


# ADK puts this folder first on the path, where its agent.py would hide the package of that name.
sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != Path(__file__).parent.resolve()]
get_service_registry().register_session_service("ubaldo", _sessions)
