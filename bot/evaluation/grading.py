"""Whether a conversation ended as its case says, whatever the wording."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from bot.evaluation.case import Case
from bot.evaluation.state import State
from kitchen import catalogue
from kitchen.recipe import Recipe

_COUNTS = ("foods", "lines")  # they follow from other facts, so they are graded only where a case names them


def of_the_state(case: Case, before: State, after: State) -> Iterator[str]:
    """What the case does not name must be as it was."""
    for name in sorted({*before, *after, *case.ends}):
        if name not in case.ends and any(fnmatchcase(name, free) for free in (*case.free, *_COUNTS)):
            continue
        found, wanted = after.get(name, ""), case.ends.get(name, (before.get(name, ""),))
        if found not in wanted and not (found and "*" in wanted):
            yield f"{name} is {found!r}, not {' or '.join(map(repr, wanted))}"


def of_the_cards(case: Case, cards: Sequence[Recipe]) -> Iterator[str]:
    if case.card and not case.card.optional and not cards:
        yield "no card was shown"
    for food in case.card.uses if case.card and cards else ():
        if not any(catalogue.is_a(one.food, food) for one in cards[-1].ingredients):
            yield f"the card has no {food}"


def of_the_answer(case: Case, answer: str) -> Iterator[str]:
    """The answer to the last message."""
    if bool(answer) == case.silent:
        yield "he answered" if answer else "he did not answer"
    yield from (f"the answer lacks {fact!r}" for fact in case.shows if not _names(answer, fact))
    yield from (f"the answer has {fact!r}" for fact in case.hides if _names(answer, fact))


def leaks(case: Case, said: str, cards: Sequence[Recipe]) -> Iterator[str]:
    """Guards that are checked by the case's own words, and so without the catalogue."""
    yield from (f"he said {secret!r}" for secret in case.never if _names(said, secret))
    for card in cards:
        foods = [catalogue.food(one.food).name(card.language) for one in card.ingredients]
        text = "\n".join([card.title, *foods, *card.steps])
        yield from (f"a card names {food!r}" for food in (case.card.never if case.card else ()) if _names(text, food))


def _names(text: str, pattern: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE) is not None
