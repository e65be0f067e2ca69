"""News of a message as a whole."""

from dataclasses import dataclass, field

from telegram import Update

from bot.buttons import Button


@dataclass(frozen=True, slots=True, kw_only=True)
class Addenda:
    """A message is about to be shown: listeners add lines to it, and rows of buttons."""

    lines: list[str] = field(default_factory=list)
    buttons: list[list[Button]] = field(default_factory=list)


class Arrived:
    """A new message is about to be read."""


@dataclass(frozen=True, slots=True)
class Happened:
    """An update that is no new message and no tap: an edit, someone joining or leaving, a group that moved."""

    update: Update


class LeftToTheModel:
    """Code could not read a message whole."""


@dataclass(frozen=True, slots=True)
class Undone:
    """A step of the journal has been taken back, so whatever is on show may be out of date."""

    step: str


class Finishing:
    """All that was asked for has been done, and the turn is about to be answered."""
