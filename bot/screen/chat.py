"""The chat beside the pages of `ubaldo web`. It stands where Telegram would, so it is the very same bot."""

import json
import secrets
from base64 import b64encode
from typing import Any

import htpy as h
from pydantic import Field
from telegram.request import RequestData

from bot.access import TERMINAL
from bot.rendering.markup import Html, escape
from bot.screen.parts import View, rich
from bot.telegram.stand_in import StandIn
from kitchen.value import Value

_ME = {"id": 1, "is_bot": True, "first_name": "Ubaldo", "username": "ubaldo"}
_CHAT = {"id": TERMINAL, "type": "private"}
_MOST_SHOWN = 60


class _Said(Value):
    """Words, or a tap on a button of that message."""

    id: str = Field(pattern=r"^[0-9a-f]{16,40}$")
    words: str = Field("", max_length=4096)
    message: int = 0
    tap: str = ""


class _Message(Value):
    text: str = ""  # Telegram HTML
    is_ours: bool = False
    buttons: list[list[dict[str, Any]]] = Field(default_factory=list)
    file: tuple[str, bytes] | None = None


class BrowserChat(StandIn):
    def __init__(self, name: str, language: str) -> None:
        self._person = {"id": TERMINAL, "first_name": name, "language_code": language}
        self._messages: dict[int, _Message] = {}

    def updates_for(self, posted: bytes) -> list[dict[str, Any]]:
        """Numbered by the page's id, so that what is posted twice is done once."""
        said = _Said.model_validate_json(posted)
        number = int(said.id[:12], 16)
        if tapped := self._messages.get(said.message):
            message = {"message_id": said.message, "date": 0, "chat": _CHAT, "text": tapped.text}
            tap = {"id": said.id, "from": self._person, "chat_instance": "0", "message": message, "data": said.tap}
            return [{"update_id": number, "callback_query": tap}]
        if not said.words.strip():
            return []
        self._show(number, _Message(text=escape(said.words), is_ours=True))
        message = {"message_id": number, "date": 0, "chat": _CHAT, "from": self._person, "text": said.words}
        return [{"update_id": number, "message": message}]

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        call = url.rpartition("/")[2]
        sent: dict[str, Any] = request_data.parameters if request_data else {}
        number, text = sent.get("message_id") or secrets.randbits(48), sent.get("text") or sent.get("caption") or ""
        buttons, was = sent.get("reply_markup", {}).get("inline_keyboard", []), self._messages.get(number)
        result: object = _ME if call == "getMe" else True
        if call in ("sendMessage", "sendDocument", "sendPhoto") or (call == "answerCallbackQuery" and text):
            file = next((file[:2] for file in request_data.multipart_data.values()), None) if request_data else None
            text = text if sent.get("parse_mode") else escape(text)
            self._show(number, _Message(text=text, buttons=buttons, file=file))
        elif was and call.startswith("editMessage"):
            self._show(number, was.but(text=text or was.text, buttons=buttons))
        elif call == "deleteMessage":
            self._messages.pop(number, None)
        if call.startswith(("sendM", "sendD", "sendP", "edit")):
            result = {"message_id": number, "date": 0, "chat": _CHAT}
        return 200, json.dumps({"ok": True, "result": result}).encode()

    def draw(self, view: View) -> h.Element:
        box = h.textarea(
            name="words", rows=1, placeholder=view("chat.hint"), aria_label=view("chat.title"), required=True
        )
        return h.div(data_live=1, data_tell="nothing")[
            h.div(".log", role="log")[h.div[[_bubble(number, one) for number, one in self._messages.items()]]],
            h.form(".line", id="say", data_do='{"to":"say"}')[box, h.button(".success")[view("chat.send")]],
        ]

    def _show(self, number: int, message: _Message) -> None:
        self._messages[number] = message
        self._messages = dict([*self._messages.items()][-_MOST_SHOWN:])


def _bubble(number: int, message: _Message) -> h.Element:
    def button(one: dict[str, Any]) -> h.Element:
        sent = {"to": "say", "message": number, "tap": one["callback_data"]}
        return h.button(class_=one.get("style"), data_do=json.dumps(sent))[one["text"]]

    file: h.Node = None
    if message.file:
        name, content = message.file[0], f"data:application/octet-stream;base64,{b64encode(message.file[1]).decode()}"
        file = h.a(href=content, download=name)[h.img(src=content, alt=name) if name.endswith(".png") else f"📎 {name}"]
    rows = [h.div(".line")[[button(one) for one in row if "callback_data" in one]] for row in message.buttons]
    return h.article(id=f"message-{number}", class_={"ours": message.is_ours})[
        file, h.p[rich(Html(message.text))], rows
    ]
