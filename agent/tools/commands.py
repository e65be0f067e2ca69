"""The commands that take something away. The model may suggest one, and a person's tap runs it."""

from dataclasses import dataclass
from typing import Literal

from agent.tools import SHOWN, Answer, tool
from kitchen.value import Refusal
from storage.request_context import RequestContext

_LONGEST = 200
_TAKE_NO_WORDS = ("undo", "putaway", "new")


@dataclass(frozen=True, slots=True)
class CommandSuggested:
    """Notice: the model thinks that the person means this command, and they have to say so."""

    command: str
    words: str


@tool
async def suggest(
    request: RequestContext,
    command: Literal["undo", "drop", "tick", "putaway", "minimum", "leftovers", "new"],
    words: str = "",
) -> Answer:
    """Offer a button to: undo their last change; drop or tick `words` on the shopping list; putaway what is ticked;
    keep a minimum ('6 eggs'); save leftovers ('2 portions of soup'); start a new evening."""
    words = "" if command in _TAKE_NO_WORDS else " ".join(words.split())[:_LONGEST]
    if not words and command not in _TAKE_NO_WORDS:
        raise Refusal("words_are_needed")
    await request.announce(CommandSuggested(command, words))
    return {SHOWN: "a request to confirm; nothing was changed"}


# Commands that, with nothing after them, only show.
Screen = Literal[
    "pantry", "list", "expiring", "leftovers", "tasks", "me", "history", "recipes", "report", "settings", "help"
]


@dataclass(frozen=True, slots=True)
class ScreenWanted:
    """Notice: the model asks for what a command shows."""

    command: str


@tool
async def show(request: RequestContext, what: Screen) -> Answer:
    """Show them a page. `list` is the shopping list, `me` what you know of them, `report` waste and money."""
    await request.announce(ScreenWanted(what))
    return {SHOWN: what}
