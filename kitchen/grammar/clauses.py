"""A sentence cut into clauses, each a verb and what it is said of."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache

from kitchen.grammar.parts import PLACES, SEPARATORS, Kind, Part, marks_of
from kitchen.grammar.words import Vocabulary, Words, listed, table

_LONGEST_PURPOSE = 5


class Verb(StrEnum):
    HAVE = "have"
    BOUGHT = "bought"
    USED = "used"
    FINISHED = "finished"
    LEFT = "left"
    WASTED = "wasted"


@dataclass(slots=True)
class Clause:
    """`before` and `after` are keys of those tables in `sentences.toml`."""

    before: str = ""
    parts: list[Part] = field(default_factory=list)
    after: str = ""

    @property
    def verb(self) -> Verb | None:
        if self.before and self.after:
            return _AROUND.get((self.before, self.after))
        return _VERBS.get(self.before or self.after or "have")


_VERBS = {verb.value: verb for verb in Verb} | {"added": Verb.BOUGHT, "removed": Verb.USED}
_AROUND = {
    ("have", "left"): Verb.LEFT,
    ("left", "left"): Verb.LEFT,
    ("lacking", "left"): Verb.FINISHED,
    ("finished", "left"): Verb.FINISHED,
    ("wasted", "wasted"): Verb.WASTED,
}


def without_purposes(words: Words, parts: list[Part]) -> Iterator[Part]:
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


def clauses_of(words: Words, parts: list[Part]) -> list[Clause]:
    clauses = [Clause()]
    for index, part in enumerate(parts):
        clause = clauses[-1]
        if part.kind is not Kind.VERB:
            if clause.after and part.kind not in SEPARATORS and part.kind not in PLACES:
                clauses.append(clause := Clause())
            clause.parts.append(part)
            continue
        before, after = (_role(words, part, side) for side in ("before", "after"))
        is_last = all(later.kind in SEPARATORS or later.kind is Kind.VERB for later in _ahead(parts, index))
        if after and not clause.after and _has_foods(clause.parts) and (is_last or not before):
            clauses[-1:] = _ending(clause, after)
        elif not before:
            clauses.append(Clause(before="unknown"))
        elif before == "left" and not clause.before and _is_a_topic(clause.parts):
            clause.before = before
        elif _has_foods(clause.parts):
            leading = clause.parts[-1].kind in PLACES and clause.parts[-2].kind in SEPARATORS
            clauses.append(Clause(before, [clause.parts.pop()] if leading else []))
        elif clause.before:
            clauses.append(Clause(before))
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


def _is_a_topic(parts: list[Part]) -> bool:
    """Whether a food was only named, for the verb after it to count: "di uova ne restano 2"."""
    return sum(part.food is not None for part in parts) == 1 and not any(part.amount for part in parts)


def _ending(clause: Clause, after: str) -> list[Clause]:
    """In "ho preso il pane, il latte è finito" the second verb takes only what follows the one clear break."""
    whole = replace(clause, after=after)
    kinds = [part.kind for part in clause.parts]
    breaks = [at for at, kind in enumerate(kinds) if kind is Kind.STOP]
    if not breaks and whole.verb is None:
        breaks = [at for at, kind in enumerate(kinds) if kind in SEPARATORS]
        breaks = breaks if breaks and breaks[-1] - breaks[0] <= 1 else []
    if not breaks or not _has_foods(clause.parts[: breaks[-1]]):
        return [whole]
    return [replace(clause, parts=clause.parts[: breaks[-1]]), Clause("", clause.parts[breaks[-1] :], after)]


@cache
def _verbs(language: str, side: str) -> Vocabulary[str]:
    return Vocabulary(table(language, "sentences", side))


@cache
def sentence_marks(language: str) -> Vocabulary[Kind]:
    verbs = ((phrases, Kind.VERB) for side in ("before", "after") for phrases, _ in table(language, "sentences", side))
    marks = [*marks_of(language, "sentences")]
    blockers = [each for each in marks if each[1] is Kind.BLOCKER]
    return Vocabulary([*blockers, *verbs, *marks, *marks_of(language, "groceries")])
