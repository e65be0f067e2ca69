"""Chats that stand where Telegram would, and the people who write in them."""

import itertools
import json
from dataclasses import dataclass
from typing import Any

from telegram.request import RequestData

from bot.rendering.markup import Html, plain
from bot.telegram.stand_in import StandIn
from storage.request_context import Caller

_ME = {"id": 1, "is_bot": True, "first_name": "Ubaldo", "username": "ubaldo_bot", "can_read_all_group_messages": True}
_GROUP = -100
_FIRST_PERSON = 100


@dataclass(frozen=True, slots=True)
class Reply:
    chat: int
    id: int
    text: str
    buttons: tuple[dict[str, str], ...]

    def button(self, which: str) -> dict[str, str] | None:
        """By its style, or by a part of its label."""
        return next((one for one in self.buttons if one.get("style") == which or which in one["text"].lower()), None)


class Chats(StandIn):
    def __init__(self, group: tuple[str, ...], language: str) -> None:
        self.people = group or ("Anna",)
        self.replies: list[Reply] = []  # every message and edit, in order
        self._in_group, self._language = bool(group), language
        self._ids = itertools.count(1)

    def caller(self, name: str, *, private: bool = False) -> Caller:
        person = _FIRST_PERSON + self.people.index(name)
        return Caller(chat=_GROUP if self._in_group and not private else person, person=str(person), name=name)

    def invitation(self) -> dict[str, Any]:
        """The first of the group adds the bot to it."""
        states = {"old_chat_member": {"status": "left", "user": _ME}}
        states["new_chat_member"] = {"status": "member", "user": _ME}
        return self._update(my_chat_member=self._from(self.caller(self.people[0])) | states)

    def message(self, caller: Caller, text: str) -> dict[str, Any]:
        return self._update(message=self._from(caller) | {"message_id": next(self._ids), "text": text})

    def tap(self, caller: Caller, reply: Reply, button: dict[str, str]) -> dict[str, Any]:
        tap = {"id": "1", "chat_instance": "1", "message": _wire(reply), "data": button["callback_data"]}
        return self._update(callback_query=tap | {"from": self._from(caller)["from"]})

    def on_screen(self, chat: int) -> list[Reply]:
        """As they read now, the last to change first."""
        latest = {reply.id: reply for reply in self.replies if reply.chat == chat}
        return [reply for reply in reversed(self.replies) if latest.get(reply.id) is reply]

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        sent = request_data.parameters if request_data else {}
        return 200, json.dumps({"ok": True, "result": self._answer(url.rpartition("/")[2], sent)}).encode()

    def _answer(self, call: str, sent: dict[str, Any]) -> object:
        match call:
            case "getMe":
                return _ME
            case "getChatMember":
                return {"status": "member", "user": _user(int(sent["user_id"]))}
            case "getChatAdministrators":
                return [{"status": "creator", "user": _user(_FIRST_PERSON), "is_anonymous": False}]
            case "sendMessage" | "sendDocument" | "sendPhoto" | "editMessageText" | "editMessageReplyMarkup":
                text = plain(Html(sent.get("text") or sent.get("caption") or ""))
                buttons = itertools.chain(*sent.get("reply_markup", {}).get("inline_keyboard", ()))
                number = sent.get("message_id") or next(self._ids)
                self.replies.append(reply := Reply(int(sent["chat_id"]), number, text, tuple(buttons)))
                return _wire(reply)
        return True

    def _from(self, caller: Caller) -> dict[str, Any]:
        sender = _user(int(caller.person or 0), caller.name) | {"language_code": self._language}
        return {"chat": _chat(caller.chat), "from": sender, "date": 1}

    def _update(self, **event: object) -> dict[str, Any]:
        return {"update_id": next(self._ids), **event}


def _user(person: int, name: str = "-") -> dict[str, object]:
    return {"id": person, "is_bot": False, "first_name": name}


def _chat(chat: int) -> dict[str, object]:
    return {"id": chat, "type": "group" if chat == _GROUP else "private"}


def _wire(reply: Reply) -> dict[str, object]:
    return {"message_id": reply.id, "date": 1, "chat": _chat(reply.chat), "from": _ME, "text": reply.text}
