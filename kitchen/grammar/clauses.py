"""A sentence cut into clauses, each a verb and what it is said of."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache

from kitchen import catalogue
from kitchen.grammar.amounts import Amount
from kitchen.grammar.circumstances import day_phrases
from kitchen.grammar.parts import PLACES, SEPARATORS, Kind, Part, marks_of
from kitchen.grammar.verbs import AROUND, SIDES, VERBS, role
from kitchen.lexicon.words import Vocabulary, Words, templates
from kitchen.stock.verb import Verb


@dataclass(slots=True)
class Clause:
    """`before` and `after` are keys of those tables in `sentences.toml`."""

    before: str = ""
    parts: list[Part] = field(default_factory=list)
    after: str = ""
    head: Part | None = None  # its first verb
    has_a_topic: bool = False  # the food was named first: "di uova ne restano 2"

    @property
    def verb(self) -> Verb | None:
        if self.before and self.after:
            return AROUND.get((self.before, self.after))
        return VERBS.get(self.before or self.after or "have")

    @property
    def names_nothing(self) -> bool:
        return not any(part.kind is Kind.WORD for part in self.parts)


def clauses_of(words: Words, parts: list[Part]) -> list[Clause]:
    clauses = [Clause()]
    for index, part in enumerate(parts):
        clause = clauses[-1]
        if part.kind is not Kind.VERB:
            is_its_amount = (
                clause.after and _is_only_an_amount(parts[index:]) and not any(p.amount for p in clause.parts)
            )
            if clause.after and part.kind not in SEPARATORS and part.kind not in PLACES and not is_its_amount:
                clauses.append(clause := Clause())
            clause.parts.append(part)
            continue
        before = (part.has_a_subject and role(words, part, "someone")) or role(words, part, "before")
        after = "" if part.has_a_subject else role(words, part, "after")
        is_last = all(later.kind in SEPARATORS or later.kind is Kind.VERB for later in _ahead(parts, index))
        if after and (is_last or not before):
            is_apart = clause.after or (clause.before and (not clause.parts or clause.parts[-1].kind in SEPARATORS))
            clauses[-1:] = [clause, Clause("", [], after, part)] if is_apart else _ending(clause, after, part)
        elif not before:
            clauses.append(Clause("unknown"))
        elif _has_foods(clause.parts):
            leading = clause.parts[-1].kind in PLACES and clause.parts[-2].kind in SEPARATORS
            clauses.append(Clause(before, [clause.parts.pop()] if leading else [], head=part))
        elif clause.head:
            clauses.append(Clause(before, head=part))
        else:
            clause.before, clause.head = before, part
    return _with_topics([one for one in clauses if one.before not in ("shopped", "looked") or _has_foods(one.parts)])


def _ahead(parts: list[Part], index: int) -> list[Part]:
    """The next part that is not a place, where there is one."""
    return [part for part in parts[index + 1 : index + 3] if part.kind not in PLACES][:1]


def _is_only_an_amount(parts: list[Part]) -> bool:
    """The ": 3" of "apples left: 3"."""
    return len(parts) <= 2 and parts[-1].amount is not None and (len(parts) == 1 or parts[0].kind is Kind.COLON)


def _has_foods(parts: list[Part]) -> bool:
    return any(part.kind is Kind.WORD or part.amount for part in parts)


def _with_topics(clauses: list[Clause]) -> list[Clause]:
    """A food that was only named joins the clause that speaks of it: "ho contato le uova, sono 8"."""
    joined = clauses[:1]
    for clause in clauses[1:]:
        last = joined[-1]
        is_only_named = sum(part.food is not None for part in last.parts) == 1 and not any(p.amount for p in last.parts)
        if (
            is_only_named
            and last.before in ("", "left", "looked")
            and not last.after
            and clause.head
            and clause.names_nothing
        ):
            named = [part for part in last.parts if part.kind not in SEPARATORS]
            joined[-1] = replace(clause, parts=named + clause.parts, has_a_topic=True)
        elif last.before == "made" and clause.before == "used" and _is_one_dish(last):
            joined[-1] = clause  # ho fatto un dolce e ho usato 3 uova
        else:
            joined.append(clause)
    return joined


def _is_one_dish(clause: Clause) -> bool:
    is_one = all(part.amount in (None, Amount(Fraction(1))) for part in clause.parts)
    is_an_egg = any(part.food and "raw_egg" in catalogue.food(part.food).tags for part in clause.parts)
    return is_one and not is_an_egg and not (clause.head and clause.head.names_a_dish)


def _ending(clause: Clause, after: str, verb: Part) -> list[Clause]:
    """In "ho preso il pane, il latte è finito" the second verb takes only what follows the one clear break."""
    whole = replace(clause, after=after, head=clause.head or verb)
    kinds = [part.kind for part in clause.parts]
    breaks = [at for at, kind in enumerate(kinds) if kind is Kind.STOP]
    if not breaks and (clause.before, after) == ("finished", "left"):  # finished the milk, 1 banana left
        breaks = [at for at, kind in enumerate(kinds) if kind is Kind.COMMA and clause.parts[at + 1 :]]
    if not breaks and (whole.verb is None or (clause.before == "bought" and after == "left")):
        breaks = [at for at, kind in enumerate(kinds) if kind in SEPARATORS]
        if breaks and breaks[-1] - breaks[0] > 1:
            return [replace(whole, before="unknown")]
    if not breaks or not (clause.before == "shopped" or _has_foods(clause.parts[: breaks[-1]])):
        return [whole]
    return [replace(clause, parts=clause.parts[: breaks[-1]]), Clause("", clause.parts[breaks[-1] :], after, verb)]


@cache
def sentence_marks(language: str) -> Vocabulary[Kind]:
    """Of two readings of the same words, the first here wins."""
    marks = [*marks_of(language, "sentences")]
    return Vocabulary(
        [
            *(mark for mark in marks if mark[1] is Kind.PERSON),
            *((phrases, Kind.VERB) for phrases, key in templates(language, "sentences", "before") if key == "none"),
            *(mark for mark in marks if mark[1] is Kind.BLOCKER),
            *((phrases, Kind.VERB) for side in SIDES for phrases, _ in templates(language, "sentences", side)),
            *((phrases, Kind.DAY) for phrases, _ in day_phrases(language)),
            *marks,
            *marks_of(language, "groceries"),
        ]
    )
