"""What a message that nobody understood may be about. Enough to offer a button, never enough to act."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from functools import cache

from rapidfuzz.distance import OSA

from kitchen.data import read_toml
from kitchen.grammar.groceries import read_items
from kitchen.lexicon.names import mentions
from kitchen.lexicon.text import tidy
from kitchen.lexicon.words import Words
from kitchen.lot import Item

LONGEST = 400
_LONGEST_AMOUNT = 4  # words: "half a kilo of"
_SHORTEST_NAME = 5  # "me" and "new" are commands too
_SHORTEST_WITH_A_SLIP = 6  # letters


def commands_hinted(text: str, language: str, names: Mapping[str, str]) -> list[str]:
    """The likeliest first. `names` has each command by what it is called."""
    words = Words(text[:LONGEST], language)
    called = [(name, command) for name, command in names.items() if len(name) >= _SHORTEST_NAME or words.count == 1]
    clues = [*called, *_clues(language)]
    hints = Counter(
        command
        for word in words.folded[: words.count]
        for command in dict.fromkeys(command for clue, command in clues if _is_said(clue, word))
    )
    return [command for command, _ in hints.most_common()]


def foods_named(text: str, language: str, today: date) -> dict[str, Item]:
    """Each food with the amount that stands before it, by the words that say so."""
    text, start = tidy(text[:LONGEST]), 0
    found: dict[str, Item] = {}
    for mention in mentions(text, language):
        before, name = text[start : mention.start].split(" ")[-_LONGEST_AMOUNT - 1 :], text[mention.start : mention.end]
        for skipped in range(len(before)):
            read = read_items(said := " ".join(before[skipped:]) + name, language, today)
            if [item.food for item in read.items] == [mention.food] and not (read.doubts or read.unread):
                found[said] = read.items[0]
                break
        start = mention.end
    measured = {item.food for item in found.values() if item.quantity.amount}
    found = {said: item for said, item in found.items() if item.quantity.amount or item.food not in measured}
    doubts = () if found else read_items(text, language, today).doubts  # "3 zuchini"
    return found | {doubt.text: doubt.item for doubt in doubts if doubt.item.quantity.amount}


def _is_said(clue: str, word: str) -> bool:
    if clue.endswith("*"):
        return word.startswith(clue[:-1])
    return OSA.distance(clue, word, score_cutoff=1) <= (len(clue) >= _SHORTEST_WITH_A_SLIP)


@cache
def _clues(language: str) -> list[tuple[str, str]]:
    return [(clue, command) for command, clues in read_toml(language, "clues.toml").items() for clue in clues.split()]
