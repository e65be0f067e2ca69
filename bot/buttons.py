"""Buttons. A client can send any data for any message, so each is signed for its chat and household."""

import hashlib
import hmac
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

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
    clipped: bool = False  # the message spells it out, so a long label is shortened and keeps its place in the row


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
        return {"inline_keyboard": [[self._button(button) for button in row] for row in keyboard if row]}

    def read(self, data: str) -> tuple[str, str] | None:
        """The action and argument of a button that was made for this chat, household and person."""
        signature, _, content = data.partition(":")
        if not any(
            hmac.compare_digest(signature.encode(), self._sign(content, who).encode()) for who in ("", self.person)
        ):
            return None
        action, _, argument = content.partition(":")
        return action, argument

    def _button(self, button: Button | Link) -> dict[str, str]:
        if isinstance(button, Link):
            return {"text": plain(button.text), "url": button.url}
        content = f"{button.action}:{button.argument}"
        data = f"{self._sign(content, self.person if button.personal else '')}:{content}"
        assert len(data.encode()) <= _LONGEST_DATA, f"the argument of {button.action} is too long for a button"
        return {"text": plain(button.text), "callback_data": data} | ({"style": button.style} if button.style else {})

    def _sign(self, content: str, person: str) -> str:
        signed = f"{self.home}\n{person}\n{content}".encode()
        return urlsafe_b64encode(hashlib.blake2s(signed, key=self.secret.encode(), digest_size=8).digest())[
            :10
        ].decode()


def rows(buttons: list[Button], width: int) -> list[list[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]
