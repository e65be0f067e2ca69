"""What the other features must know of when a household or its chat changes."""

from dataclasses import dataclass
from datetime import date

from kitchen.grammar.diners import Company
from storage.home import Home


@dataclass(frozen=True, slots=True)
class HouseholdDeleted:
    """Each feature deletes what it keeps of this household outside its drawer, and cancels its timers.

    The turn is in the household's own chat, and its drawer can still be read.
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

    The turn is in the new chat. The chat's drawer, seats, sessions, cards and timers have been moved.
    """

    old_chat: int
    new_chat: int


@dataclass(frozen=True, slots=True)
class Expected:
    """These come to dinner on a later evening."""

    company: Company
    day: date
