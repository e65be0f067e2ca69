"""A message cut into clauses, and each matched against the templates of `data/<language>/grammar/sentences.toml`."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from kitchen.data import languages_from
from kitchen.grammar.days import past_day_at
from kitchen.lexicon.templates import Filled, Wording, matches
from kitchen.lexicon.words import Words, own, tree

BARE = "listed"  # foods with no verb
HEADINGS = frozenset({"shop", "dish"})  # whose foods may follow as a bare list
_LISTS = ("foods", "more")
_LONGEST_SLOT = 5  # words, of what is no list
_LONGEST_BEFORE_A_VERB = 24
_MOST_AROUND = 3  # on each side of a clause
_A_NAME = 2  # asides that a doer's name costs: in "ok froze the bread", nobody is called Ok
_MOST_CLAUSES = 20
_MOST_STEPS = 8_000  # matches tried and words checked: the readings of a contrived text are countless
_STOP = re.compile(r"[;.!\n]")
_PAUSE = re.compile(r"[,;.!\n]")


@dataclass(frozen=True, slots=True)
class Clause:
    sense: str  # a key of `[clauses]`
    slots: Mapping[str, str]
    around: frozenset[str]  # keys of `[before]` and `[around]`
    text: str
    day: date | None = None
    is_bare: bool = False  # it has no verb, so its sense is that of the clause before
    opens_with_foods: bool = False
    opens_a_sentence: bool = False


@dataclass(frozen=True, slots=True)
class _Aside:
    end: int
    keys: tuple[str, ...] = ()
    filled: Filled = ()
    day: date | None = None


_Counter = Callable[[Clause], int | None]
_Cost = tuple[int, ...]
_Reading = tuple[_Cost, tuple[Clause, ...]]


def gaps(text: str, language: str, marks: str = ",;.!") -> list[tuple[int, int]]:
    """Wherever one clause may end and another begin."""
    found = (gap.span() for gap in _gap(language, marks).finditer(text))
    return [(start, end) for start, end in found if start > 0 and end < len(text)]


def clauses_of(text: str, language: str, today: date, strange_words: _Counter) -> tuple[Clause, ...]:
    """The reading of the whole text with the fewest strange words, then the fewest clauses; or none.

    `strange_words` counts those in a clause's slots, and gives None where a slot does not hold what it should.
    """
    parser = _Parser(Wording(text), language, today, strange_words)
    found = parser.best(0, BARE, _MOST_CLAUSES)
    return found[1] if found and parser.steps_left >= 0 else ()


class _Parser:
    def __init__(self, wording: Wording, language: str, today: date, strange_words: _Counter) -> None:
        self._wording, self._language, self._today, self._strange_words = wording, language, today, strange_words
        self.steps_left = _MOST_STEPS
        self._size = size = len(wording.words)
        text = wording.cut(0, size) if size else ""
        ends = {len(wording.cut(0, at)): at for at in range(1, size + 1)}
        starts = {len(text) - len(wording.cut(at, size)): at for at in range(size)}
        # By the word after a clause's last: where the next one starts, and what stands between.
        self._next = {ends[a]: starts[b] for a, b in gaps(text, language, ",;.!:…–—-") if a in ends and b in starts}
        thinks_again = (
            at for at in range(1, size) if any(key == "rather" for (_, key), *_ in self._matches("before", at))
        )
        self._next = {at: at for at in (*thinks_again, size)} | self._next
        self._marks = {at: text[end:start] for (end, at), start in zip(ends.items(), list(starts)[1:], strict=False)}
        self._day_at = cache(self._day)
        self._known: dict[tuple[int, str], _Reading | None] = {}

    def best(self, start: int, bare: str, most: int) -> _Reading | None:
        """Of the text from this word on, where foods with no verb have the sense `bare`, if any."""
        if start == self._size:
            return None if bare in HEADINGS else ((0, 0, 0, 0, 0), ())
        if (start, bare) not in self._known and most:
            self._known[start, bare] = min(self._readings(start, bare, most), key=lambda one: one[0], default=None)
        return self._known.get((start, bare))

    def _readings(self, start: int, bare: str, most: int) -> Iterator[_Reading]:
        is_new = bool(_STOP.search(self._marks.get(start, ".")))
        for lead in self._asides(_Aside(start), ("before", "around")):
            for (rank, sense), end, filled in self._clauses(lead.end, may_be_bare=bool(bare)):
                opens_with_foods = bool(filled) and filled[0][:2] == ("foods", lead.end)
                for tail in self._asides(replace(lead, end=end), ("around",)):
                    meant = bare if sense == BARE else sense
                    if tail.end not in self._next or (meant == BARE and tail.end < self._size):
                        continue  # a list with no verb runs to the end
                    is_heading = sense in HEADINGS
                    goes_on = tail.end > end and tail.end < self._size and (sense == BARE or not opens_with_foods)
                    if rest := self.best(self._next[tail.end], meant if is_heading or goes_on else "", most - 1):
                        if not self._spend(tail.end - start):
                            return
                        slots = {name: self._wording.cut(*span) for name, *span in (*filled, *tail.filled)}
                        text, around = self._wording.cut(start, tail.end), frozenset(tail.keys)
                        clause = Clause(meant, slots, around, text, tail.day, sense == BARE, opens_with_foods, is_new)
                        if (strange := self._strange_words(clause)) is not None:
                            cost = (strange, 1, len(tail.keys) + _A_NAME * ("who" in slots), rank, -tail.end)
                            yield tuple(map(sum, zip(cost, rest[0], strict=True))), (clause, *rest[1])

    def _clauses(self, start: int, *, may_be_bare: bool) -> Iterator[tuple[tuple[int, str], int, Filled]]:
        for meaning, end, filled in self._matches("clauses", start):
            is_the_verb_far = any(last < end and last - first > _LONGEST_BEFORE_A_VERB for _, first, last in filled)
            if end > start and not is_the_verb_far and self._is_unbroken(start, end, filled):
                yield meaning, end, filled
        for end in range(start + 1, self._size + 1) if may_be_bare else ():
            if self._spend(1) and not self._wording.is_joined(end):
                yield (len(own("en", "sentences")["clauses"]), BARE), end, (("foods", start, end),)

    def _asides(self, so_far: _Aside, tables: tuple[str, ...], most: int = _MOST_AROUND) -> Iterator[_Aside]:
        """With none, and with each run of them that starts here."""
        yield so_far
        if most and not so_far.day and (day := self._day_at(so_far.end)):
            yield from self._asides(replace(so_far, day=day[0], end=day[1]), tables, most - 1)
        for table in tables if most else ():
            for (_, key), end, filled in self._matches(table, so_far.end):
                is_new = key in ("idle", "rather") or key not in so_far.keys
                if end > so_far.end and is_new and (key == "idle" or self._is_unbroken(so_far.end, end, filled)):
                    longer = _Aside(end, (*so_far.keys, key), so_far.filled + filled, so_far.day)
                    yield from self._asides(longer, tables, most - 1)

    def _day(self, start: int) -> tuple[date, int] | None:
        if start == self._size:
            return None
        words = Words(self._wording.cut(start, min(start + _LONGEST_SLOT, self._size)), self._language)
        found = past_day_at(words, 0, self._today)
        return found and (found[0], start + len(Wording(words.cut(0, found[1])).words))

    def _matches(self, table: str, start: int) -> Iterator[tuple[tuple[int, str], int, Filled]]:
        for meaning, end, filled in matches(
            tree("sentences", table, *languages_from(self._language)), self._wording, start
        ):
            if not self._spend(1):
                return
            if all(name in _LISTS or last - first <= _LONGEST_SLOT for name, first, last in filled):
                yield meaning, end, filled

    def _spend(self, steps: int) -> bool:
        self.steps_left -= steps
        return self.steps_left >= 0

    def _is_unbroken(self, start: int, end: int, filled: Filled) -> bool:
        """Only a list holds a comma or a stop, and may begin on a new line: "no, eggs left" is not "no eggs left"."""
        lists = [(first, last) for name, first, last in filled if name in _LISTS]
        edges = [start, *(edge for span in lists for edge in span), end]
        opens = {first for first, _ in lists}
        if any(
            first == start and "." in self._marks[at]
            for first, last in lists
            if last < end
            for at in range(first + 1, last)
        ):
            return False  # a verb does not reach back past a full stop
        return not any(
            _PAUSE.search(self._marks[at].replace("\n", "") if at in opens else self._marks[at])
            for first, last in zip(edges[::2], edges[1::2], strict=True)
            for at in range(first, last + 1)
            if start < at < end
        )


@cache
def _gap(language: str, marks: str) -> re.Pattern[str]:
    joins = rf"(?:{own(language, 'sentences')['joins']})\s+"
    return re.compile(rf"(?:\s*[{marks}]+\s+|\s*\n\s*|(?<=\?)\s+)(?:{joins})?|\s+{joins}", re.IGNORECASE)
