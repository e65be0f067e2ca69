"""A terminal that stands where Telegram would, so that `ubaldo chat` is the very same bot."""

import json
import re
import secrets
import sys
from pathlib import Path
from typing import Any

from telegram.request import RequestData

from bot import console
from bot.access import TERMINAL
from bot.rendering.markup import Html, escape, plain
from bot.telegram.stand_in import StandIn

_ME = {"id": 1, "is_bot": True, "first_name": "Ubaldo", "username": "ubaldo"}
_CHAT = {"id": TERMINAL, "type": "private"}
_STYLES = {"<b>": "\x1b[1m", "</b>": "\x1b[22m", "<i>": "\x1b[3m", "</i>": "\x1b[23m"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Terminal(StandIn):
    def __init__(self, name: str) -> None:
        self._person = {"id": TERMINAL, "first_name": name, "language_code": console.language()}
        self._buttons: list[tuple[dict[str, Any], str]] = []
        self._answering = False
        self.shows_buttons = True

    def update_for(self, line: str) -> dict[str, Any]:
        """A number alone taps that button, of the last that were shown; anything else is a message."""
        self._answering = False
        number = int(line) if line.isdecimal() and len(line) < 4 else 0
        if 1 <= number <= len(self._buttons):
            message, data = self._buttons[number - 1]
            tap = {"id": str(_id()), "from": self._person, "message": message, "data": data}
            return {"update_id": _id(), "callback_query": tap}
        return {"update_id": _id(), "message": _message(_id(), line) | {"from": self._person}}

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        call, sent = url.rpartition("/")[2], request_data.parameters if request_data else {}
        result: object = _ME if call == "getMe" else True
        if call == "answerCallbackQuery" and sent.get("text"):
            self._print(escape(str(sent["text"])))
        if call in ("sendMessage", "editMessageText", "sendDocument", "sendPhoto"):
            text = str(sent.get("text") or sent.get("caption") or "")
            result = message = _message(sent.get("message_id") or _id(), text)
            # A settled card would fill the screen again: its last line is the news.
            self._print(text.rpartition("\n")[2] if call == "editMessageText" and "reply_markup" not in sent else text)
            for name, content, _kind in request_data.multipart_data.values() if request_data else ():
                _save(name, content)
            self._offer(message, sent.get("reply_markup") if self.shows_buttons else None)
        return 200, json.dumps({"ok": True, "result": result}).encode()

    def _print(self, text: str) -> None:
        shown = plain(Html(_CONTROLS.sub("", text))) if not sys.stdout.isatty() else _styled(text)
        print(f"\n{shown}", flush=True)

    def _offer(self, message: dict[str, Any], markup: Any) -> None:
        for row in markup["inline_keyboard"] if markup else ():
            if not self._answering:
                self._buttons, self._answering = [], True
            labels = []
            for button in row:
                if "url" in button:
                    labels.append(f"{button['text']}: {button['url']}")
                else:
                    self._buttons.append((message, button["callback_data"]))
                    labels.append(f"[{len(self._buttons)}] {button['text']}")
            print("  " + _CONTROLS.sub("", "   ".join(labels)), flush=True)


def _message(number: Any, text: str) -> dict[str, Any]:
    return {"message_id": number, "date": 0, "chat": _CHAT, "text": text}


def _id() -> int:
    return secrets.randbits(48)


def _styled(text: str) -> str:
    return plain(Html(re.sub("</?[bi]>", lambda tag: _STYLES[tag[0]], _CONTROLS.sub("", text))))


def _save(name: str, content: Any) -> None:
    """Into the working folder, and over nothing."""
    wanted = path = Path(Path(name).name)
    for copy in range(2, 1000):
        if not path.exists():
            break
        path = wanted.with_stem(f"{wanted.stem}-{copy}")
    try:
        path.write_bytes(content)
        console.tell(console.words()("console.saved", path=path))
    except OSError:
        console.tell(console.words()("console.cannot_save", path=path))
