"""Everyday sentences that change the pantry. One that is understood only in part books nothing."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from kitchen.food import OWN
from kitchen.grammar.clauses import Clause, Verb, clauses_of, sentence_marks, without_purposes
from kitchen.grammar.entries import Entry, entries_of, is_a_quality
from kitchen.grammar.groceries import Doubt, Groceries, Unread, read_entry
from kitchen.grammar.parts import PLACES, SEPARATORS, Kind, Part
from kitchen.grammar.scanner import Scanner
from kitchen.grammar.units import MEASURES
from kitchen.grammar.words import Words, listed, own
from kitchen.lot import Item
from kitchen.quantity import Unit

__all__ = ["Booking", "Verb", "read_booking", "split_request"]

LONGEST = 4096
_MOST_STRANGE_WORDS = 2
_SHORTEST_TYPO = 6
_WORDLIKE = re.compile(r"[^\W\d_]{2}[\w %'’&.-]+")
_COMMAND = re.compile(r"(?:^|\s)/\w|://")


@dataclass(frozen=True, slots=True)
class Booking:
    verb: Verb
    groceries: Groceries
    may_be_part: bool = False  # "2 boiled eggs", or a bare list: perhaps not all that there is of these foods


def read_booking(text: str, language: str, today: date) -> tuple[Booking, ...]:
    """What the message books, a clause at a time; nothing unless all of it is understood."""
    if len(text) > LONGEST or "?" in text or _COMMAND.search(text):
        return ()
    words = Words(text, language)
    parts = list(without_purposes(words, Scanner(words, today, sentence_marks(language)).parts()))
    if any(part.kind is Kind.BLOCKER for part in parts):
        return ()
    bookings = [_booking(words, clause, today) for clause in clauses_of(words, parts)]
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
    if at is None:
        return None
    end = at - 1 if listed(language, "numbers", "and").at(words, at - 1) else at
    sentence = words.cut(0, end).rstrip(" \n,.;:!-–—")
    return (sentence, words.cut(at, words.count)) if read_booking(sentence, language, today) else None


def _booking(words: Words, clause: Clause, today: date) -> Booking | None:
    if not (clause.before or clause.after or any(part.food for part in clause.parts)):
        return None  # plain talk, which is not worth searching for typos
    entries = entries_of(words, clause.parts)
    readings = [each for entry in entries if not isinstance(each := read_entry(words, entry), Unread)]
    if not readings or len(readings) < len(entries):
        return None
    items = [each.item if isinstance(each, Doubt) else each for each in readings]
    if (verb := _verb(words, clause, entries, items)) is None:
        return None
    has_a_verb = bool(clause.before or clause.after)
    sure = [
        _is_known(words, entry, item, verb) or (has_a_verb and _is_food(words, entry, reading, verb))
        for entry, reading, item in zip(entries, readings, items, strict=True)
    ]
    if 2 * sum(sure) < len(sure) + (not has_a_verb):
        return None
    for index, (entry, reading) in enumerate(zip(entries, readings, strict=True)):
        if not sure[index] and not (_may_be_food(words, entry) and _is_a_member(entry, clause)):
            return None
        if not sure[index] and isinstance(reading, Item):
            readings[index] = Doubt(words.cut(entry.start, entry.end), reading, ())
    if verb is Verb.BOUGHT and _says(words, "yesterday"):
        readings = [one.but(bought=today - timedelta(days=1)) if isinstance(one, Item) else one for one in readings]
    is_described = any(len(entry.name) > 1 for entry in entries) or any(one.expires or one.opened for one in items)
    may_be_part = verb in (Verb.HAVE, Verb.LEFT) and (is_described or not has_a_verb or _says(words, "partly"))
    return Booking(verb, Groceries.of(readings), may_be_part)


def _says(words: Words, key: str) -> bool:
    vocabulary = listed(words.language, "sentences", key)
    return any(vocabulary.at(words, at) for at in range(words.count))


def _verb(words: Words, clause: Clause, entries: list[Entry], items: list[Item]) -> Verb | None:
    """The clause's verb, where it suits what it is said of."""
    counted = [item.quantity.amount is not None for item in items]
    if clause.verb is not Verb.WASTED and any(part.kind is Kind.SPOILT for part in clause.parts):
        return None
    if clause.verb is Verb.BOUGHT and _says(words, "from_home"):
        return None
    if clause.before == "removed":
        return clause.verb if all(counted) else None
    if clause.before == "added":
        is_placed = any(part.kind in PLACES for part in clause.parts)
        return clause.verb if any(counted) or is_placed or len(items) > 1 else None
    if clause.verb is Verb.FINISHED and any(counted):
        return Verb.USED if all(counted) else None
    return clause.verb if clause.before or clause.after or _is_a_list(words, clause, entries, items) else None


def _is_a_list(words: Words, clause: Clause, entries: list[Entry], items: list[Item]) -> bool:
    """With no verb, "una pizza" and "2 uova per cena" are wishes, and "il latte scade domani" is not a count."""
    covered = {at for part in clause.parts for at in range(part.start, part.end)}
    if any(word.isalpha() and at not in covered for at, word in enumerate(words.folded)):
        return False
    if any(item.quantity.amount is None and (item.expires or item.opened or item.price) for item in items):
        return False
    article = listed(words.language, "numbers", "one")
    amounts = [part for entry in entries for part in entry.amounts]
    if any(part.amount and part.amount.number and article.past(words, part.start) < part.end for part in amounts):
        return True
    is_a_pair = len(items) == 2 and any(part.kind in (Kind.COMMA, Kind.STOP) for part in clause.parts[:-1])
    return len(items) > 2 or is_a_pair or clause.parts[0].kind in PLACES


def _is_a_member(entry: Entry, clause: Clause) -> bool:
    """Whether separators set it apart, as they do not the "comprerò" of "comprerò 6 uova"."""
    before = [part for part in clause.parts if part.end <= entry.start and (part.food or part.kind in SEPARATORS)]
    after = [part for part in clause.parts if part.start >= entry.end and (part.food or part.kind in SEPARATORS)]
    return not any(part.food for part in before[-1:] + after[:1])


def _is_known(words: Words, entry: Entry, item: Item, verb: Verb) -> bool:
    """Whether it is a known food. Only shopping may say more: "uova per la torta", not "pollo da scongelare"."""
    return not item.food.startswith(OWN) and (verb is Verb.BOUGHT or not _is_a_phrase(words, entry))


def _is_food(words: Words, entry: Entry, reading: Item | Doubt, verb: Verb) -> bool:
    """Whether a name outside the catalogue could still be nothing but groceries."""
    item = reading.item if isinstance(reading, Doubt) else reading
    if not item.food.startswith(OWN) or not _may_be_food(words, entry):
        return False
    if item.quantity.unit in (*MEASURES, Unit.CONTAINER) and entry.amounts[0].start < entry.name[0].start:
        return True
    if verb is Verb.HAVE and item.quantity.amount is None:
        return False
    rest = [part for part in entry.name if not is_a_quality(words, part)] or entry.name
    if any(part.food for part in rest):
        head = rest[0 if own(words.language, "sentences")["head_first"] else -1]
        return head.food is not None and (isinstance(reading, Doubt) or verb is Verb.BOUGHT)
    return isinstance(reading, Doubt) and len(entry.spelled(words)) >= _SHORTEST_TYPO


def _is_a_phrase(words: Words, entry: Entry) -> bool:
    function_words = listed(words.language, "sentences", "function_words")
    return any(function_words.at(words, part.start) for part in _strange(words, entry))


def _strange(words: Words, entry: Entry) -> list[Part]:
    return [part for part in entry.name if not part.food and not is_a_quality(words, part)]


def _may_be_food(words: Words, entry: Entry) -> bool:
    """Whether the name is short and no phrase, unless it is a dish in a pack: "2 vasetti di sugo alla Norma"."""
    is_packed = any(part.amount and part.amount.unit in (*MEASURES, Unit.CONTAINER) for part in entry.amounts)
    if _is_a_phrase(words, entry) and not (is_packed and any(part.food for part in entry.name)):
        return False
    return (
        bool(_WORDLIKE.fullmatch(entry.spelled(words)))
        and len(_strange(words, entry)) <= _MOST_STRANGE_WORDS + is_packed
    )
