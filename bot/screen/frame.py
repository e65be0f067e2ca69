"""What is around the pages: the document that is loaded first, the navigation, and an action's answer."""

import json
from collections.abc import Awaitable, Callable, Mapping

import htpy as h

from bot.rendering.markup import Html, plain
from bot.rendering.words import Words
from bot.screen.pages import pantry, people, preview, recipes, report, shopping, week
from bot.screen.parts import Drawn, View, rich
from bot.submission import Told
from storage.home import ADDRESS

PAGES: Mapping[str, Callable[[View], Awaitable[Drawn]]] = {
    "pantry": pantry.lots,
    "pantry.labels": pantry.labels,
    "preview": preview.table,
    "list": shopping.lines,
    "week": week.grid,
    "recipes": recipes.found,
    "recipes.cook": recipes.cooking,
    "recipes.edit": recipes.editing,
    "people": people.household,
    "report": report.charts,
}
_TABS = {"pantry": "🥫", "list": "🛒", "week": "📅", "recipes": "🍳", "people": "👥", "report": "📊"}
_STATES = ("closed", "unreachable", "offline", "not_taken", "too_old", "done")  # what the script has to say itself


def shell(words: Words, *, has_chat: bool) -> str:
    """It holds nothing of any household, since it is sent to anyone."""

    def said(key: str) -> str:
        return plain(words(f"screen.{key}"))

    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1, viewport-fit=cover"),
        h.title["Ubaldo"],
        h.link(rel="icon", href="data:,"),
        h.link(rel="stylesheet", href="screen.css"),
        h.script(type="module", src="screen.js"),
    ]
    body = h.body({f"data-{state}": said(f"state.{state}") for state in _STATES})[
        h.p("#signal", role="status"),
        h.div("#page")[h.p(".empty.loading")[said("state.loading"), h.noscript[said("state.no_script")]]],
        h.aside("#chat", aria_label=said("chat.title")) if has_chat else None,
        h.div("#toast")[h.div("#told", role="status"), h.button("#dismiss", aria_label=said("dismiss"))["✕"]],
    ]
    return str(h.html(lang=words.language)[head, body])


def around(view: View, name: str, drawn: Drawn) -> h.Element:
    here = name.partition(".")[0].replace("preview", "pantry")
    links = [
        h.a(href=f"#{tab}", aria_current="page" if tab == here else None)[
            h.span(aria_hidden="true")[emoji], view(f"tab.{tab}")
        ]
        for tab, emoji in _TABS.items()
    ]
    heading = h.header[h.h1(tabindex="-1")[drawn.title], h.small[view.turn.home.state[ADDRESS].title]]
    return h.div(lang=view.turn.language, data_live=drawn.live)[
        h.nav("#tabs", aria_label=view("pages"))[links], h.main(id=f"page-{name}")[heading, drawn.body]
    ]


def answer(told: Told) -> str:
    buttons = [
        h.button(class_=one.get("style"), data_do=json.dumps({"tap": one["callback_data"]}))[one["text"]]
        for one in told.buttons
    ]
    return str(h.fragment[h.p[rich(Html(told.text))], h.div(".line")[buttons] if buttons else None])
