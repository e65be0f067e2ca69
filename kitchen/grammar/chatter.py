"""What people say around their news, which changes nothing in it. The words are in `grammar/chatter.toml`."""

from collections.abc import Iterator
from datetime import date
from functools import cache

from kitchen.grammar.parts import SEPARATORS, Kind, Part
from kitchen.grammar.verbs import VERBS, role
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Words, listed, says, spoken

_LONGEST_REASON = 7  # parts
_BREAKS = SEPARATORS | {Kind.COLON}


def without_chatter(words: Words, parts: list[Part], today: date) -> list[Part]:
    """Without "popped out and", ", they were cheap" and "with friends"."""
    kept: list[Part] = []
    gift = next((part.start for part in parts if part.kind is Kind.VERB and role(words, part, "before") == "gift"), 0)
    for stretch, end in _stretches(_without_a_reason(words, parts)):
        # "My sister came over and left us 6 eggs": who it was makes no difference.
        said = [part for part in stretch if part.kind is not Kind.PERSON or part.start > gift]
        if said and all(_is_idle(words, part) for part in said) and not _is_news(words, stretch):
            kept += (part for part in stretch if part.kind is Kind.DAY)
            continue
        kept += _without_a_tail(words, stretch, kept, today)
        kept += [end] if end else []
    return kept


def mentions_a_shop(words: Words, before: int) -> bool:
    shop = listed(words.language, "chatter", "shop")
    return any(shop.at(words, at) for at in range(before))


def _stretches(parts: list[Part]) -> Iterator[tuple[list[Part], Part | None]]:
    """Each with the separator that ends it."""
    start = 0
    for at, part in enumerate(parts):
        if part.kind in _BREAKS:
            yield parts[start:at], part
            start = at + 1
    yield parts[start:], None


def _is_idle(words: Words, part: Part) -> bool:
    return part.kind is Kind.DAY or (
        not part.food and _words(words.language).issuperset(words.folded[part.start : part.end])
    )


def _is_news(words: Words, stretch: list[Part]) -> bool:
    """Idle words that still tell something: "they were off", "I have:", "half", "today:"."""
    if any(part.kind is Kind.VERB and role(words, part, "after") in VERBS for part in stretch):
        return True
    kinds = {part.kind for part in stretch}
    return kinds <= {Kind.VERB, Kind.AMOUNT, Kind.ALL, Kind.DAY, Kind.SPOILT, Kind.PERSON}


def _without_a_tail(words: Words, stretch: list[Part], before: list[Part], today: date) -> list[Part]:
    """After a verb and its food. What was thrown away "that had gone off" may be only some, so that is kept."""
    links = listed(words.language, "chatter", "links")
    named = max((at for at, part in enumerate(stretch) if part.food), default=len(stretch))
    verbs = [part for part in (*before, *stretch[:named]) if part.kind is Kind.VERB]
    for at in range(named + 1, len(stretch)) if verbs else ():
        tail = stretch[at:]
        if says(words, "taking", verbs[-1].start, verbs[-1].end) and says(words, "spilt", tail[0].start, tail[0].end):
            break  # who "got butter on the sofa" bought none
        if links.at(words, tail[0].start) and all(_is_idle(words, part) for part in tail):
            picks_out = role(words, verbs[-1], "before") == "wasted" and says(
                words, "which", tail[0].start, tail[0].start + 1
            )
            spoilt = [Part(Kind.SPOILT, tail[0].start, tail[-1].end, day=today)] if picks_out else []
            return [*stretch[:at], *spoilt, *(part for part in tail if part.kind is Kind.DAY)]
    return stretch


def _without_a_reason(words: Words, parts: list[Part]) -> list[Part]:
    """Whatever was wrong with it, in "the chicken smelled funny, so I threw it out"."""
    last = max((at for at, part in enumerate(parts) if part.kind in SEPARATORS), default=0)
    thrown = parts[last + 1 :]
    if not last or not thrown or any(part.kind not in (Kind.VERB, Kind.AMOUNT) for part in thrown):
        return parts
    if "wasted" not in (role(words, thrown[0], "before"), role(words, thrown[0], "after")):
        return parts
    opening = listed(words.language, "sentences", "there_was").past(words, parts[0].start)
    said = [part for part in parts[:last] if part.start >= opening]
    named = next((at for at, part in enumerate(said, 1) if part.food), len(said))
    subject, reason = said[:named], said[named:]
    is_a_subject = all(part.kind in (Kind.WORD, Kind.AMOUNT, Kind.ALL, Kind.DAY, Kind.SPOILT) for part in subject)
    is_a_reason = len(reason) <= _LONGEST_REASON and not any(part.food or part.amount for part in reason)
    is_counted_once = sum(bool(part.amount) for part in (*subject, *thrown)) <= 1
    return [*subject, *thrown] if is_a_subject and is_a_reason and is_counted_once else parts


@cache
def _words(language: str) -> frozenset[str]:
    return frozenset(word for file in spoken(language, "chatter") for word in fold(file["words"]).split())
