"""Buttons. A client can send any data for any message, so each is signed for its chat and household."""

import hashlib
import hmac
from base64 import urlsafe_b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot import fitting
from bot.markup import plain

_LONGEST_DATA = 64


@dataclass(frozen=True, slots=True)
class Button:
    """`action` and `argument` have 52 bytes between them; keep anything larger with `turn.keep`."""

    text: str
    action: str
    argument: str | int = ""
    style: Literal["success", "danger", "primary"] | None = None  # carries out; rejects or deletes
    personal: bool = False  # only for the person whom it answers
    clipped: bool = False  # the message spells it out, so it keeps its place in the row and a phone may cut it


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str


Keyboard = Sequence[Sequence[Button | Link]]


@dataclass(frozen=True, slots=True)
class Seal:
    secret: str
    home: str
    person: str

    def markup(self, keyboard: Keyboard) -> dict[str, Any]:
        """A row in which a phone would cut a label becomes several."""
        fitted = (row for wanted in keyboard for row in _fitted(wanted))
        return {"inline_keyboard": [[self._button(button, label) for button, label in row] for row in fitted]}

    def read(self, data: str) -> tuple[str, str] | None:
        """The action and argument of a button that was made for this chat, household and person."""
        signature, _, content = data.partition(":")
        if not any(
            hmac.compare_digest(signature.encode(), self._sign(content, who).encode()) for who in ("", self.person)
        ):
            return None
        action, _, argument = content.partition(":")
        return action, argument

    def _button(self, button: Button | Link, label: str) -> dict[str, str]:
        if isinstance(button, Link):
            return {"text": label, "url": button.url}
        content = f"{button.action}:{button.argument}"
        data = f"{self._sign(content, self.person if button.personal else '')}:{content}"
        assert len(data.encode()) <= _LONGEST_DATA, f"the argument of {button.action} is too long for a button"
        return {"text": label, "callback_data": data} | ({"style": button.style} if button.style else {})

    def _sign(self, content: str, person: str) -> str:
        signed = f"{self.home}\n{person}\n{content}".encode()
        digest = hashlib.blake2s(signed, key=self.secret.encode(), digest_size=8).digest()
        return urlsafe_b64encode(digest)[:10].decode()


def rows(buttons: list[Button], width: int) -> list[list[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def _fitted(row: Sequence[Button | Link]) -> Iterator[list[tuple[Button | Link, str]]]:
    labelled = [(button, plain(button.text)) for button in row]
    for count in fitting.wrap(tuple(0 if _is_clipped(button) else fitting.width(label) for button, label in labelled)):
        these, labelled = labelled[:count], labelled[count:]
        yield [(button, label if _is_clipped(button) else fitting.shorten(label)) for button, label in these]


def _is_clipped(button: Button | Link) -> bool:
    return isinstance(button, Button) and button.clipped
