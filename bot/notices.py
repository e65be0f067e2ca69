"""What features tell each other. One with a list or a dict in it is a call for listeners to add to it."""

from dataclasses import dataclass, field

from pydantic import JsonValue

from bot.buttons import Button
from bot.telegram.updates import Update
from kitchen.grammar.bookings import Verb
from kitchen.lot import Item
from storage.proposals import Proposal


@dataclass(frozen=True, slots=True)
class Happened:
    """An update that is no new message and no tap: an edit, someone joining or leaving, a group that moved."""

    update: Update


@dataclass(frozen=True, slots=True)
class Talked:
    """The model has answered free text. `answer` is empty where a tool showed it."""

    text: str
    answer: str


@dataclass(slots=True)
class Booking:
    """A list of foods is about to be read: a listener that knows better what it names books it, and sets `done`."""

    verb: Verb
    text: str
    done: bool = False


@dataclass(slots=True)
class UnknownCommand:
    """No feature has this command: a listener that can offer what was meant does so, and sets `done`."""

    name: str
    arguments: str
    done: bool = False


@dataclass(slots=True)
class Undoing:
    """`/undo` was asked for: a listener that holds the speaker's latest change takes it back, and sets `done`."""

    done: bool = False


@dataclass(frozen=True, slots=True)
class Echoed:
    """A booking is about to be said back: listeners add lines and rows of buttons to that message."""

    verb: Verb
    items: tuple[Item, ...]
    lines: list[str] = field(default_factory=list)
    buttons: list[list[Button]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class TableChanged:
    """Tonight, the diners or someone's diet has changed."""


@dataclass(frozen=True, slots=True)
class CardDrawn:
    """A recipe card is about to be shown: listeners add lines under it, and buttons."""

    proposal: Proposal
    lines: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)


@dataclass(slots=True)
class CardConfirmed:
    """Someone says that a card was cooked: a listener that has a question first asks it, and sets `done`."""

    proposal: Proposal
    done: bool = False


@dataclass(frozen=True, slots=True)
class CardCooked:
    """A recipe card is about to be shown as cooked: listeners add lines and rows of buttons to what is said."""

    proposal: Proposal
    lines: list[str] = field(default_factory=list)
    buttons: list[list[Button]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Exporting:
    """Each feature adds what it keeps of the household and the speaker, under a name of its own."""

    sections: dict[str, JsonValue] = field(default_factory=dict)
    buttons: list[Button] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Importing:
    """An export has been confirmed: each feature takes its sections in, or refuses a damaged one."""

    sections: dict[str, JsonValue]


@dataclass(frozen=True, slots=True)
class Forgetting:
    """The speaker has asked to be forgotten: each feature deletes what it keeps of them in these chats."""

    chats: frozenset[int]
