"""News of a household and its chat."""

from dataclasses import dataclass, field

from pydantic import JsonValue

from bot.notices.conversation import Addenda
from storage.home import Home


@dataclass(frozen=True, slots=True)
class Exporting:
    """Each feature adds what it keeps of the household and the speaker, under a name of its own."""

    sections: dict[str, JsonValue] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Importing:
    """An export has been confirmed: each feature takes its sections in, or refuses a damaged one."""

    sections: dict[str, JsonValue]


@dataclass(frozen=True, slots=True)
class HouseholdDeleted:
    """Each feature deletes what it keeps of this household outside its hash, and cancels its timers.

    The turn is in the household's own chat, and its hash can still be read.
    """

    home_id: str


@dataclass(frozen=True, slots=True)
class HouseholdsMerged:
    """Each feature moves what is worth keeping from `source` to `turn.home`, in the chat that was the source's.

    It is what someone had alone, or what a supergroup began before its move was known. Pantry, labels and guests have
    been moved, and `source` is deleted afterwards.
    """

    source: Home


@dataclass(frozen=True, slots=True)
class ChatMoved:
    """A group has become a supergroup: each feature moves what it keeps under the old chat's id.

    The turn is in the new chat. The chat's hash, seats, sessions, cards and timers have been moved.
    """

    old_chat: int
    new_chat: int


@dataclass(frozen=True, slots=True)
class SettingsDrawn(Addenda):
    """The settings are about to be shown."""


class TimezoneChanged:
    """Notice: the household keeps another time from now on."""
