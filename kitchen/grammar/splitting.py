"""The search for the best way to cut a text into clauses. The caller says where it may be cut, and reads each part."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

CLAUSE_ENDS = re.compile(r",(?!\d)|[;\n]")  # in a list of changes
T = TypeVar("T")
Gap = tuple[int, int]  # where one clause ends, and where the next starts


class Stretch(NamedTuple, Generic[T]):
    start: int
    end: int
    said: T


def best_split(
    text: str,
    gaps: Iterable[Gap],
    read: Callable[[int, int], T | None],
    cost: Callable[[list[Stretch[T]]], Any] | None = None,
) -> list[Stretch[T]] | None:
    """Stretches that cover the text, and that were each read: the cheapest, and then the one with the longest first.

    `cost` is also asked of the splits of each tail of the text. Without it, the search ends at the first that is found.
    """
    ends = sorted({*gaps, (len(text), len(text))}, reverse=True)
    known: dict[int, list[Stretch[T]] | None] = {len(text): []}

    def splits(start: int) -> Iterator[list[Stretch[T]]]:
        for end, after in ends:
            if end > start and (said := read(start, end)) is not None and (rest := best(after)) is not None:
                yield [Stretch(start, end, said), *rest]

    def best(start: int) -> list[Stretch[T]] | None:
        if start not in known:
            known[start] = min(splits(start), key=cost, default=None) if cost else next(splits(start), None)
        return known[start]

    return best(0)


def parts(text: str, gaps: Iterable[Gap]) -> list[str]:
    """The text, cut at every gap."""
    edges = [0, *(edge for gap in gaps for edge in gap), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
