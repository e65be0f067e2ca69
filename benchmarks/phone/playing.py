"""A written conversation, played with the whole bot in this process.

6 eggs and a leek     a message; \\n is a new line
Ben: /pantry          from someone whom `@group` named
[Undo]                a tap on the latest button whose label has these words; [success] is the latest green one
@wait 3 hours         minutes, hours or days
@file list.csv        send a file, or with @photo a picture, from the conversation's folder
@group Anna Ben       go on in a new group
@private              go on in the first person's own chat
@clear                leave what came before off the screen
# a remark
"""

import os
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import fakeredis

from bot.rendering.markup import escape
from storage.redis.store import Store
from tests.rig.people import Seat, Trattoria
from tests.rig.telegram import Telegram


@dataclass(frozen=True)
class Bubble:
    kind: str  # said, tapped, waited, sent or edited
    html: str
    name: str = ""  # of the speaker, in a group
    keyboard: list[list[dict[str, str]]] = field(default_factory=list)
    file: tuple[str, bytes] | None = None


class _Screen(Telegram):
    """Keeps every state of every message, with its markup."""

    def __init__(self) -> None:
        super().__init__()
        self.bubbles: list[Bubble] = []
        self._html: dict[int, str] = {}

    def _answer(self, name: str, sent: dict[str, Any], request: Any) -> Any:
        answer = super()._answer(name, sent, request)
        if isinstance(answer, dict) and "message_id" in answer:
            shown = self.messages[sent["chat_id"], answer["message_id"]]
            if text := sent.get("text") or sent.get("caption"):
                self._html[shown.id] = text if sent.get("parse_mode") else escape(text)
            kind, speaker = "sent" if name.startswith("send") else "edited", "Ubaldo" if sent["chat_id"] < 0 else ""
            self.bubbles.append(Bubble(kind, self._html.get(shown.id, ""), speaker, shown.keyboard, shown.file))
        return answer


def steady() -> None:
    """The same variants of his words each time, and no barcode looked up."""
    os.environ["UBALDO_OFF_URL"] = "off"
    random.seed(0)


async def play(script: str, language: str, folder: Path = Path()) -> list[Bubble]:
    """Everything that appeared, in order: an edit is a bubble of its own."""
    async with fakeredis.FakeAsyncRedis(server=fakeredis.FakeServer(), decode_responses=True) as redis:
        place = Trattoria(Store(redis))
        place.telegram = screen = _Screen()
        player = _Player(await place.start(), screen.bubbles, language, folder)
        for line in filter(None, map(str.strip, script.splitlines())):
            if not line.startswith("#"):
                await player.do(line)
        return screen.bubbles


class NoSuchButton(Exception):
    pass


class _Player:
    def __init__(self, place: Trattoria, bubbles: list[Bubble], language: str, folder: Path) -> None:
        self._place, self._bubbles, self._language, self._folder = place, bubbles, language, folder
        self._first = self._seat = place.person("Anna", language)
        self._group: dict[str, Seat] = {}

    async def do(self, line: str) -> None:
        name, _, rest = line.partition(": ")
        seat, line = (self._group[name], rest) if name in self._group else (self._seat, line)
        match line.split():
            case ["@wait", number, unit]:
                self._show(seat, "waited", f"{number} {unit}")
                await self._place.wait(**{unit.removesuffix("s") + "s": float(number)})
            case ["@file" | "@photo" as kind, name]:
                self._show(seat, "said", f"📎 {name}")
                file = seat.upload((self._folder / name).read_bytes(), file_name=name, width=1, height=1)
                await seat.say(**{"document": file} if kind == "@file" else {"photo": [file]})
            case ["@group", *names]:
                others = [self._place.person(name, self._language) for name in names[1:]]
                self._first.user["first_name"] = names[0]
                self._group = dict(zip(names, await self._place.group(self._first, *others), strict=True))
                self._seat = self._group[names[0]]
            case ["@private"]:
                self._seat = self._first
            case ["@clear"]:
                self._bubbles.clear()
            case _ if line.startswith("[") and line.endswith("]"):
                await self._tap(seat, line[1:-1])
            case _:
                self._show(seat, "said", text := line.replace("\\n", "\n"))
                await seat.say(text)

    async def _tap(self, seat: Seat, which: str) -> None:
        offered = [message for message in reversed(seat.shown) if message.buttons]
        if not (message := next((message for message in offered if message.button(which)), None)):
            raise NoSuchButton(f"No [{which}]. The latest buttons: {offered[0].labels if offered else 'none'}")
        self._show(seat, "tapped", message.button(which)["text"])
        await seat.tap(message, which)

    def _show(self, seat: Seat, kind: str, text: str) -> None:
        is_another = seat.user is not self._first.user
        self._bubbles.append(Bubble(kind, escape(text), name=seat.user["first_name"] if is_another else ""))
