"""Everyday sentences that change the pantry. One that is understood only in part books nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cache

from kitchen.food import OWN
from kitchen.grammar.amounts import MEASURES
from kitchen.grammar.entries import Entry, entries_of, is_a_quality
from kitchen.grammar.groceries import Doubt, Groceries, Unread, plain_food, read_entry
from kitchen.grammar.names import mentions
from kitchen.grammar.parts import PLACES, SEPARATORS, Kind, Part, Scanner, marks_of
from kitchen.grammar.words import Vocabulary, Words, listed, own, table
from kitchen.lot import Item
from kitchen.quantity import Unit

LONGEST = 4096
_MOST_STRANGE_WORDS = 2
_SHORTEST_TYPO = 6
_LONGEST_PURPOSE = 5
_COMMAND = re.compile(r"(?:^|\s)/\w|://")


class Verb(StrEnum):
    HAVE = "have"
    BOUGHT = "bought"
    USED = "used"
    FINISHED = "finished"
    LEFT = "left"
    WASTED = "wasted"


@dataclass(frozen=True, slots=True)
class Booking:
    verb: Verb
    groceries: Groceries


@dataclass(slots=True)
class _Clause:
    """`before` and `after` are keys of those tables in `sentences.toml`."""

    before: str = ""
    parts: list[Part] = field(default_factory=list)
    after: str = ""

    @property
    def verb(self) -> Verb | None:
        if self.before and self.after:
            return _AROUND.get((self.before, self.after))
        return _VERBS.get(self.before or self.after or "have")


_VERBS = {verb.value: verb for verb in Verb} | {"removed": Verb.USED}
_AROUND = {
    ("have", "left"): Verb.LEFT,
    ("left", "left"): Verb.LEFT,
    ("lacking", "left"): Verb.FINISHED,
    ("finished", "left"): Verb.FINISHED,
    ("wasted", "wasted"): Verb.WASTED,
}


def read_booking(text: str, language: str, today: date) -> tuple[Booking, ...]:
    """What the message books, a clause at a time; nothing unless all of it is understood."""
    if len(text) > LONGEST or "?" in text or _COMMAND.search(text):
        return ()
    words = Words(text, language)
    parts = list(_without_purposes(words, Scanner(words, today, _marks(language)).parts()))
    if any(part.kind is Kind.BLOCKER for part in parts):
        return ()
    bookings = [_booking(words, clause) for clause in _clauses(words, parts)]
    return () if None in bookings else tuple(filter(None, bookings))


def split_request(text: str, language: str, today: date) -> tuple[str, str] | None:
    """A sentence that books, and the question or request after it: "ho due uova", "cosa cucino?"."""
    if len(text) > LONGEST:
        return None
    words = Words(text, language)
    asking = listed(language, "sentences", "asking")
    at = next((at for at in range(1, words.count) if asking.at(words, at)), None)
    if at is None and "?" in words.folded:
        marks = (at + 1 for at in range(words.folded.index("?"), 0, -1) if words.folded[at] in ".!;\n")
        at = next(marks, None)
    if at is None or not read_booking(sentence := words.cut(0, at).rstrip(" \n,.;:!-–—"), language, today):
        return None
    return sentence, words.cut(at, words.count)


def _without_purposes(words: Words, parts: list[Part]) -> Iterator[Part]:
    """Without the "per la frittata" that ends a clause about what was used."""
    purpose, verbs = listed(words.language, "sentences", "purpose"), _verbs(words.language, "before")
    is_used, skip_to = False, 0
    for index, part in enumerate(parts):
        if part.kind is Kind.VERB:
            is_used = (verbs.at(words, part.start) or ("",))[0] in ("used", "finished")
        elif is_used and part.kind is Kind.WORD and (after := purpose.past(words, part.start)) > part.start:
            rest = [later for later in parts[index : index + _LONGEST_PURPOSE + 2] if later.start >= after]
            last = next((n for n, later in enumerate(rest) if later.kind is not Kind.WORD), len(rest))
            if last and (rest[last].kind in SEPARATORS if last < len(rest) else rest[-1] is parts[-1]):
                skip_to = rest[last - 1].end
        if part.start >= skip_to:
            yield part


def _clauses(words: Words, parts: list[Part]) -> list[_Clause]:
    clauses = [_Clause()]
    for index, part in enumerate(parts):
        clause = clauses[-1]
        if part.kind is not Kind.VERB:
            if clause.after and part.kind not in SEPARATORS and part.kind not in PLACES:
                clauses.append(clause := _Clause())
            clause.parts.append(part)
            continue
        before, after = (_role(words, part, side) for side in ("before", "after"))
        is_last = all(later.kind in SEPARATORS or later.kind is Kind.VERB for later in _ahead(parts, index))
        if after and not clause.after and _has_foods(clause.parts) and (is_last or not before):
            clauses[-1:] = _ending(clause, after)
        elif not before:
            clauses.append(_Clause(before="unknown"))
        elif _has_foods(clause.parts):
            leading = clause.parts[-1].kind in PLACES and clause.parts[-2].kind in SEPARATORS
            clauses.append(_Clause(before, [clause.parts.pop()] if leading else []))
        elif clause.before:
            clauses.append(_Clause(before))
        else:
            clause.before = before
    return clauses


def _role(words: Words, verb: Part, side: str) -> str:
    found = _verbs(words.language, side).at(words, verb.start)
    return found[0] if found and found[1] == verb.end else ""


def _ahead(parts: list[Part], index: int) -> list[Part]:
    """The next part that is not a place, where there is one."""
    return [part for part in parts[index + 1 : index + 3] if part.kind not in PLACES][:1]


def _has_foods(parts: list[Part]) -> bool:
    return any(part.kind is Kind.WORD or part.amount for part in parts)


def _ending(clause: _Clause, after: str) -> list[_Clause]:
    """In "ho preso il pane, il latte è finito" the second verb takes only what follows the one clear break."""
    whole = replace(clause, after=after)
    kinds = [part.kind for part in clause.parts]
    breaks = [at for at, kind in enumerate(kinds) if kind is Kind.STOP]
    if not breaks and whole.verb is None:
        breaks = [at for at, kind in enumerate(kinds) if kind in SEPARATORS]
        breaks = breaks if breaks and breaks[-1] - breaks[0] <= 1 else []
    if not breaks or not _has_foods(clause.parts[: breaks[-1]]):
        return [whole]
    return [replace(clause, parts=clause.parts[: breaks[-1]]), _Clause("", clause.parts[breaks[-1] :], after)]


def _booking(words: Words, clause: _Clause) -> Booking | None:
    entries = entries_of(words, clause.parts)
    if (verb := clause.verb) is None or not entries:
        return None
    readings = [read_entry(words, entry) for entry in entries]
    items = [each.item if isinstance(each, Doubt) else each for each in readings if not isinstance(each, Unread)]
    if len(items) < len(readings):
        return None
    counted = [item.quantity.amount is not None for item in items]
    if clause.before == "removed" and not all(counted):
        return None
    if not (clause.before or clause.after or _is_a_list(words, clause, entries, items)):
        return None
    if verb is Verb.FINISHED and any(counted):
        verb = Verb.USED if all(counted) else None
    sure = [_is_food(words, entry, reading, verb) for entry, reading in zip(entries, readings, strict=True)]
    if verb is None or 2 * sum(sure) < len(sure):
        return None
    for index, entry in enumerate(entries):
        if not sure[index]:
            if not _may_be_food(words, entry):
                return None
            if isinstance(reading := readings[index], Item):
                readings[index] = Doubt(words.cut(entry.start, entry.end), reading, ())
    return Booking(verb, Groceries.of(readings))


def _is_a_list(words: Words, clause: _Clause, entries: list[Entry], items: list[Item]) -> bool:
    """With no verb, "una pizza" and "pasta e ceci" are wishes, and "il latte scade domani" is not a count."""
    if any(item.quantity.amount is None and (item.expires or item.opened or item.price) for item in items):
        return False
    article = listed(words.language, "numbers", "one")
    amounts = [part for entry in entries for part in entry.amounts]
    if any(part.amount and part.amount.number and article.past(words, part.start) < part.end for part in amounts):
        return True
    is_placed = clause.parts[0].kind in PLACES
    return len(items) > 2 or is_placed or (len(items) == 2 and all(part.kind is not Kind.AND for part in clause.parts))


def _is_food(words: Words, entry: Entry, reading: Item | Doubt | Unread, verb: Verb | None) -> bool:
    """Whether the entry could be nothing but groceries."""
    if plain_food(words, entry):
        return True
    if not _may_be_food(words, entry) or isinstance(reading, Unread):
        return False
    item = reading.item if isinstance(reading, Doubt) else reading
    if item.quantity.unit in (*MEASURES, Unit.CONTAINER):
        return True
    is_likely = verb is not Verb.HAVE or item.quantity.amount is not None
    if item.food.startswith(OWN):
        return is_likely and isinstance(reading, Doubt) and len(entry.spelled(words)) >= _SHORTEST_TYPO
    rest = [part for part in entry.name if not is_a_quality(words, part)]
    is_a_brand = all(part.food or words.cut(part.start, part.end).istitle() for part in rest)
    head = rest[0 if own(words.language, "sentences")["head_first"] else -1] if rest else None
    return is_a_brand or (is_likely and head is not None and head.food is not None)


def _may_be_food(words: Words, entry: Entry) -> bool:
    """Whether the name is short, and not a phrase."""
    strange = [part for part in entry.name if not part.food and not is_a_quality(words, part)]
    is_packed = any(part.amount and part.amount.unit in (*MEASURES, Unit.CONTAINER) for part in entry.amounts)
    function_words = listed(words.language, "sentences", "function_words")
    if any(function_words.at(words, part.start) for part in strange):
        return (
            is_packed
            and len(strange) <= _MOST_STRANGE_WORDS + 1
            and bool(mentions(entry.spelled(words), words.language))
        )
    return len(strange) <= _MOST_STRANGE_WORDS + is_packed


@cache
def _verbs(language: str, side: str) -> Vocabulary[str]:
    return Vocabulary(table(language, "sentences", side))


@cache
def _marks(language: str) -> Vocabulary[Kind]:
    verbs = ((phrases, Kind.VERB) for side in ("before", "after") for phrases, _ in table(language, "sentences", side))
    marks = [*marks_of(language, "sentences")]
    blockers = [each for each in marks if each[1] is Kind.BLOCKER]
    return Vocabulary([*blockers, *verbs, *marks, *marks_of(language, "groceries")])
