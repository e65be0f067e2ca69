"""What a turn has to say, gathered as it goes. `bot.answering` makes one answer of it at the end."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.buttons import Keyboard
from bot.rendering.markup import Html
from bot.telegram.outbound import OutboundCall
from kitchen.actions.action import Action
from kitchen.actions.question import Question


class Kind(Enum):
    SAY = auto()
    REFUSE = auto()
    EDIT = auto()


@dataclass(frozen=True, slots=True)
class Section:
    """Text and its buttons. An edit with no text changes only the buttons."""

    kind: Kind
    text: Html | None
    buttons: Keyboard = ()
    tag: str | None = None
    key: str | None = None  # by which a later part of the same turn can take it back

    @property
    def joins_the_answer(self) -> bool:
        """A message with a tag will be rewritten later, so it stands alone."""
        return self.kind is not Kind.EDIT and not self.tag


@dataclass(frozen=True, slots=True)
class Call:
    """Any other call to Telegram, such as a file."""

    chat: int
    outbound: OutboundCall
    buttons: Keyboard = ()


@dataclass(slots=True)
class Reply:
    parts: list[Section | Call] = field(default_factory=list)
    unconfirmed: list[tuple[Action, Html]] = field(default_factory=list)  # each with its description
    questions: list[Question] = field(default_factory=list)
    afterwards: list[Callable[[], Awaitable[None]]] = field(default_factory=list)

    def copy(self) -> "Reply":
        return Reply([*self.parts], [*self.unconfirmed], [*self.questions], [*self.afterwards])
