"""A Bot API in the process, which refuses what Telegram would."""

import inspect
import itertools
import json
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree import ElementTree

from telegram import ChatMemberAdministrator, ChatMemberBanned, ChatMemberOwner, ChatMemberRestricted

from bot.telegram.stand_in import StandIn

ME = {"id": 42, "is_bot": True, "first_name": "Ubaldo", "username": "ubaldo_bot", "can_read_all_group_messages": True}
MEMBERS = {
    "creator": ChatMemberOwner,
    "administrator": ChatMemberAdministrator,
    "restricted": ChatMemberRestricted,
    "kicked": ChatMemberBanned,
}
TAGS = {"m", "a", "b", "i", "s", "u", "code", "pre", "blockquote"}


@dataclass
class Shown:
    """A message of the bot's, as it reads now."""

    chat: dict
    id: int
    text: str = ""
    keyboard: list = field(default_factory=list)
    topic: int | None = None
    file: tuple[str, bytes] | None = None

    @property
    def buttons(self):
        return [button for row in self.keyboard for button in row]

    @property
    def labels(self):
        return [button["text"] for button in self.buttons]

    def button(self, which):
        """By style, or by a part of its label."""
        found = [b for b in reversed(self.buttons) if b.get("style") == which or which.lower() in b["text"].lower()]
        return found[0] if found else None

    def wire(self):
        words = {"caption" if self.file else "text": self.text, "reply_markup": {"inline_keyboard": self.keyboard}}
        topic = {"message_thread_id": self.topic, "is_topic_message": True} if self.topic else {}
        return {"message_id": self.id, "date": 1, "chat": self.chat, "from": ME} | words | topic


class Telegram(StandIn):
    def __init__(self):
        self.me = dict(ME)
        self.ids = itertools.count(1)
        self.chats, self.files, self.messages = {}, {}, {}
        self.members = defaultdict(dict)  # chat -> person -> status
        self.shown = defaultdict(list)  # every send and edit of a chat, in order
        self.calls, self.pop_ups = [], []
        self.errors = []  # (method, status, description, parameters), each given once in place of an answer
        self.mistakes = []  # calls that Telegram would refuse: the bot survives them, and a test must not

    async def do_request(self, url, method, request_data=None, **_):
        name = url.rpartition("/")[2]
        if "/file/" in url:
            return 200, self.files[name]
        sent = request_data.parameters if request_data else {}
        self.calls.append((name, sent))
        if error := next((error for error in self.errors if error[0] == name), None):
            self.errors.remove(error)
            return error[1], json.dumps({"ok": False, "description": error[2], "parameters": error[3]}).encode()
        try:
            return 200, json.dumps({"ok": True, "result": self._answer(name, sent, request_data)}).encode()
        except (AssertionError, ElementTree.ParseError) as mistake:
            self.mistakes.append(f"{name}: {mistake}")
            return 400, json.dumps({"ok": False, "description": "Bad Request: a mistake"}).encode()

    def _answer(self, name, sent, request):
        match name:
            case "getMe":
                return self.me
            case "getFile":
                file = sent["file_id"]
                return {"file_id": file, "file_unique_id": file, "file_path": file}
            case "getChatMember":
                person = int(sent["user_id"])
                return chat_member(person, self.members[int(sent["chat_id"])].get(person, "left"))
            case "getChatAdministrators":
                members = self.members[int(sent["chat_id"])].items()
                return [chat_member(p, s) for p, s in members if s in ("creator", "administrator")]
            case "sendMessage" | "sendDocument" | "sendPhoto":
                shown = Shown(self.chats[sent["chat_id"]], next(self.ids), topic=sent.get("message_thread_id"))
                shown.file = next((file[:2] for file in request.multipart_data.values()), None)
                self.messages[sent["chat_id"], shown.id] = shown
            case "editMessageText" | "editMessageReplyMarkup":
                shown = self.messages[sent["chat_id"], sent["message_id"]]
            case "answerCallbackQuery":
                assert len(sent.get("text", "")) <= 200, "too long for a pop-up"
                self.pop_ups += [sent["text"]] if "text" in sent else []
                return True
            case _:
                return True
        if name != "editMessageReplyMarkup":
            shown.text = visible(sent.get("text") or sent.get("caption") or "", sent.get("parse_mode"))
            assert shown.file or shown.text.strip(), "no text"
            assert len(shown.text) <= (1024 if shown.file else 4096), "too long"
        shown.keyboard = sent.get("reply_markup", {}).get("inline_keyboard", [])
        assert len(shown.buttons) < 99, "too many buttons"
        self.shown[sent["chat_id"]].append(shown)
        return shown.wire()


def chat_member(user, status):
    """With the rights that Telegram always lists for that status. `user` may be only an id."""
    user = {"id": user, "is_bot": False, "first_name": "-"} if isinstance(user, int) else user
    needed = inspect.signature(MEMBERS[status]).parameters if status in MEMBERS else {}
    return dict.fromkeys(needed.keys() - {"api_kwargs", "custom_title", "tag"}, 1) | {"status": status, "user": user}


def visible(text, parse_mode):
    if not parse_mode:
        return text
    tree = ElementTree.fromstring(f"<m>{text}</m>".replace("<blockquote expandable>", "<blockquote>"))
    assert {node.tag for node in tree.iter()} <= TAGS, f"an unknown tag in {text!r}"
    return "".join(tree.itertext())
