"""What other features may ask of the memory."""

from dataclasses import dataclass, field

from bot.buttons import Button


@dataclass(frozen=True, slots=True)
class Unsaying:
    """The speaker wants one thing forgotten: their exchanges that hold all of these words go."""

    words: str


@dataclass(frozen=True, slots=True)
class DinnerLoved:
    """Someone has said that this card's dinner was great: listeners add buttons to the answer."""

    card: str
    buttons: list[Button] = field(default_factory=list)
