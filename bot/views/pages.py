"""Long lists, a phone's screen at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.buttons import Button
from bot.rendering.words import Words
from kitchen.actions.action import Action

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int  # from 0
    count: int

    @classmethod
    def of(cls, items: Sequence[T], number: int, size: int) -> "Page[T]":
        """A page past the end is the last: the list may have shrunk since its button was made."""
        count = max(1, -(-len(items) // size))
        number = min(number, count - 1)
        return cls(items[number * size : (number + 1) * size], number, count)

    def buttons(self, words: Words, showing: Callable[[int], Action]) -> list[Button]:
        """Back and forward. `showing` gives the action that shows a page."""
        labels = {
            self.number - 1: words("talk.page_back", page=self.number),
            self.number + 1: words("talk.page_on", page=self.number + 2, pages=self.count),
        }
        return [Button(label, showing(number)) for number, label in labels.items() if 0 <= number < self.count]
