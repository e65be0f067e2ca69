"""Long lists, a phone's screen at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.buttons import Button
from bot.words import Words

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

    def buttons(self, words: Words, action: str) -> list[Button]:
        """Back and forward; their argument is the page's number."""
        back = [Button(words("talk.page_back", page=self.number), action, self.number - 1)] if self.number else []
        on = Button(words("talk.page_on", page=self.number + 2, pages=self.count), action, self.number + 1)
        return back + ([on] if self.number + 1 < self.count else [])
