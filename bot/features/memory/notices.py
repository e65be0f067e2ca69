"""What other features may ask of the memory."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Unsaying:
    """The speaker wants one thing forgotten: their exchanges that hold all of these words go."""

    words: str
