"""News of the people at the table."""

from dataclasses import dataclass

from storage.home import Home


@dataclass(frozen=True, slots=True)
class TableChanged:
    """Tonight, the diners or someone's diet has changed."""

    is_only_held: bool = False  # nobody has confirmed it yet, so it is no reason to rewrite the week


@dataclass(frozen=True, slots=True)
class Forgetting:
    """The speaker has asked to be forgotten: each feature deletes what it keeps of them in these chats."""

    chats: frozenset[int]
    homes: list[Home]  # those that the chats use, and any that was left for a group's


@dataclass(frozen=True, slots=True)
class Unsaying:
    """The speaker wants one thing forgotten: their exchanges that hold all of these words go."""

    words: str
