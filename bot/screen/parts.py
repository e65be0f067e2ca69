"""What the pages are made of. htpy escapes every string; only `rich` lets the bot's own markup through."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

import htpy as h
from markupsafe import Markup

from bot.inputs.page_actions import version
from bot.rendering.markup import escape, plain
from bot.turn import Turn
from kitchen.actions.action import Action


@dataclass(frozen=True, slots=True)
class Drawn:
    title: str
    body: h.Node
    live: int = 0  # the seconds after which it is fetched again; 0 for never


@dataclass(frozen=True, slots=True)
class View:
    """One look at a page."""

    turn: Turn
    query: Mapping[str, str]

    def __call__(self, key: str, /, **fields: object) -> str:
        """A message of `screen.toml`, as plain text."""
        return self.text(f"screen.{key}", **fields)

    def text(self, key: str, /, **fields: object) -> str:
        return plain(self.turn.words(key, **fields))

    def name(self, value: object) -> str:
        return plain(self.turn.words.of(value))

    def number(self, name: str) -> int:
        """Of the query; 0 where it is none."""
        given = self.query.get(name, "")
        return int(given) if given.isdecimal() and len(given) < 6 else 0

    async def does(self, action: Action) -> dict[str, str]:
        """The attribute by which a button or a form sends this action, filled in with the form's fields."""
        fields = action.model_dump(mode="json", exclude_defaults=True)
        sent = {"action": (action.name, fields), "shown": await version(self.turn, action)}
        return {"data-do": json.dumps(sent, separators=(",", ":"))}

    async def button(self, label: str, action: Action, style: str = "", **attributes: str) -> h.Element:
        return h.button(await self.does(action), type="button", class_=style or None, **attributes)[label]

    def search(self, page: str, label: str, **kept: str) -> h.Element:
        box = h.input(type="search", name="q", value=self.query.get("q", ""), placeholder=label, aria_label=label)
        return h.form(id="search", role="search", data_go=link(page, **kept))[box]

    def more(self, page: str, left: int, shown: int, /, **kept: object) -> h.Element | None:
        """The link to twice as many rows, where any are left."""
        href = link(page, **{**self.query, **kept, "most": 2 * shown})
        return h.a(".notice", href=href)[self("more", count=left)] if left else None

    def unfolding(self, page: str, row: str) -> dict[str, str]:
        """The attributes of the link that opens a row's details, or closes them."""
        is_open = self.query.get("open") == row
        href = link(page, **{**self.query, "open": "" if is_open else row})
        return {"href": href, "aria-expanded": str(is_open).lower()}

    def adding(self, command: str, example: str) -> h.Element:
        """A box whose words are read as that command's."""
        box = h.input(type="text", name="words", placeholder=example, aria_label=example, required=True, maxlength=4000)
        return h.form(".line", id=command, data_do=json.dumps({"command": command}))[box, h.button[self("add")]]


def rich(text: str) -> Markup:
    """Telegram's few tags are HTML's too. A string that is not `Html` stays text."""
    return Markup(escape(text))


def link(page: str, **query: object) -> str:
    return f"#{page}?{urlencode({name: value for name, value in query.items() if value})}".rstrip("?")


def tabs(label: str, choices: Iterable[tuple[str, str, bool]]) -> h.Element:
    """Each is a label, a link, and whether it is the one that is shown."""
    links = [h.a(href=href, aria_current="true" if is_shown else None)[text] for text, href, is_shown in choices]
    return h.nav(".tabs", aria_label=label)[links]


def choosing(label: str, name: str, options: Mapping[str, str], chosen: object) -> h.Element:
    listed = [h.option(value=value, selected=value == str(chosen))[text] for value, text in options.items()]
    return h.label(".field")[label, h.select(name=name)[listed]]


def chip(
    label: str, name: str, value: str | None = None, *, checked: bool = False, kind: str = "checkbox"
) -> h.Element:
    return h.label(".chip")[h.input(type=kind, name=name, value=value, checked=checked), label]


def group(title: str, rows: Iterable[h.Node]) -> h.Element:
    return h.section(id=f"group-{title.encode(errors='replace').hex()}")[h.h2[title], h.ul(".card")[list(rows)]]


def empty(emoji: str, text: str) -> h.Element:
    return h.p(".empty")[h.span(aria_hidden="true")[emoji], text]
