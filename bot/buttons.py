"""Buttons. A client can send any data for any message, so each is signed for its chat and household."""

import hashlib
import hmac
import json
from base64 import urlsafe_b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from bot.rendering import fitting
from bot.rendering.markup import plain
from kitchen.actions.action import Action, AnyAction, all_actions
from kitchen.value import Value

_LONGEST_CONTENT = 53  # of Telegram's 64 bytes, after the signature
# How a button's content begins, where it is not the name of a `Feature.button`.
IN_PLACE, ANEW, STORED = "!", "+", "*"


@dataclass(frozen=True)
class Button:
    """A tap executes the action, of any size; or it calls the `Feature.button` of that name with the `argument`.

    A name and its argument have 52 bytes between them.
    """

    text: str
    action: Action | str
    argument: str | int = ""
    style: Literal["success", "danger", "primary"] | None = None  # carries out; rejects or deletes
    personal: bool = False  # only for the person whom it answers
    clipped: bool = False  # the message spells it out, so it keeps its place in the row and a phone may cut it
    anew: bool = False  # what the action shows comes as a new message, and not in place of this one
    once: bool = False  # for an action that a second tap would do twice

    @cached_property
    def content(self) -> str:
        if isinstance(self.action, str):
            return f"{self.action}:{self.argument}"
        fields, given = self.action.model_dump(mode="json"), self.action.model_dump(exclude_defaults=True)
        while fields and next(reversed(fields)) not in given:
            fields.popitem()
        values = json.dumps(list(fields.values()), separators=(",", ":"), ensure_ascii=False)[1:-1]
        return f"{ANEW if self.anew else IN_PLACE}{self.action.name}:{values}"

    @property
    def is_personal(self) -> bool:
        return self.personal or (isinstance(self.action, Action) and self.action.personal)


class Stored(Value):
    """The card behind a button whose action is long, or works only once."""

    action: AnyAction
    anew: bool = False
    once: bool = False
    is_spent: bool = False

    @classmethod
    def of(cls, button: Button) -> Self | None:
        """None for a button that needs no card."""
        if isinstance(button.action, str) or (not button.once and len(button.content.encode()) <= _LONGEST_CONTENT):
            return None
        return cls(action=button.action, anew=button.anew, once=button.once)

    def button(self, button: Button, card: str) -> Button:
        name = f"{STORED}{self.action.name}"
        return replace(button, action=name, argument=card, personal=button.is_personal)


def action_in(name: str, values: str) -> Action | None:
    """What a button's own content holds. None where this release has no such action."""
    if not (kind := all_actions().get(name[1:])):
        return None
    try:
        return kind.model_validate(dict(zip(kind.model_fields, json.loads(f"[{values}]"), strict=False)))
    except ValueError:
        return None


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

    def markup(self, keyboard: Keyboard) -> dict[str, list[list[dict[str, str]]]]:
        """As the outbox stores it and Telegram takes it. A row in which a phone would cut a label becomes several."""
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
        content = button.content
        assert len(content.encode()) <= _LONGEST_CONTENT, f"the argument of {button.action} is too long for a button"
        data = f"{self._sign(content, self.person if button.is_personal else '')}:{content}"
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
