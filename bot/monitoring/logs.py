"""Logs that hold nothing that anyone wrote, and no secret.

Our own lines are written that way. An exception's message and a library's arguments may hold anything, so they are
left out here.
"""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

_OURS = ("agent.", "bot.", "kitchen.", "storage.")
# These put an address with a key in it, or a prompt, in the very text of a line.
_SILENCED = ("telegram", "httpx", "httpcore", "openai", "google_genai", "google_adk", "py.warnings", "PIL", "urllib3")
_TOKEN = re.compile(r"\d{5,}(?::|%3A)[\w-]{10,}")


def start(level: int, *, as_json: bool = False) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=as_json))
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    logging.captureWarnings(capture=True)
    for package in _OURS:
        logging.getLogger(package.rstrip(".")).setLevel(level)
    for library in _SILENCED:
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        said = record.getMessage() if record.name.startswith(_OURS) else str(record.msg).partition("\n")[0]
        message = _TOKEN.sub("<token>", said)
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        details = {"chat": chat} if (chat := getattr(record, "chat", None)) else {}
        stack = []
        if record.exc_info and (error := record.exc_info[1]):
            while isinstance(error, BaseExceptionGroup):
                error = error.exceptions[0]
            details["error"] = type(error).__name__
            stack = [f"{at.filename}:{at.lineno} in {at.name}" for at in traceback.extract_tb(error.__traceback__)]
        if self._as_json:
            line = {"time": time, "severity": record.levelname, "logger": record.name, "message": message}
            return json.dumps(line | details | ({"stack": stack} if stack else {}))
        said = " ".join([message, *(f"{name}={value}" for name, value in details.items())])
        return "\n  ".join([f"{time} {record.levelname} {record.name}: {said}", *stack])
