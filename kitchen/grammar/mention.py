"""Whether a message speaks of something that someone must not eat, whatever else it says and whoever reads it.

It looks for cues rather than sentences, and errs towards finding one. The cues are in `data/<language>/mentions.toml`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import groupby
from operator import or_
from typing import Any

from rapidfuzz.distance import OSA

from kitchen.data import LANGUAGES, read_toml
from kitchen.grammar import diets
from kitchen.lexicon import kinship
from kitchen.lexicon.text import fold, tidy
from kitchen.restrictions import Restrictions

_NOTHING = Restrictions()
_LONGEST_NAME = 4  # words
_PASSAGE, _OVERLAP = 80, 20  # words; a longer text is read in passages, so that the time grows with its length
_WORD = re.compile(r"[^\W_]+?(?=free\b|into?l|aller?g)|[^\W_]+")
_CLAUSE = re.compile(r"([^,;:.!?\n]+)([,;:.!?\n]*)")
_LINK = re.compile(r"https?://\S+")


@dataclass(frozen=True, slots=True)
class Mention:
    avoids: Restrictions = _NOTHING  # someone must not eat these
    wishes: Restrictions = _NOTHING  # asked of one meal: "no onions tonight"
    is_unclear: bool = False  # there is a restriction, and no food can be told
    is_grave: bool = False  # a matter of health, which a dislike does not cover
    words: frozenset[str] = frozenset()  # those that name the foods, folded

    def __bool__(self) -> bool:
        return self.is_unclear or self.avoids | self.wishes != _NOTHING


@dataclass(frozen=True, slots=True)
class _Named:
    """A food or a diet, and where it stands in its clause."""

    start: int
    end: int
    avoids: Restrictions
    words: str = ""


@dataclass(frozen=True, slots=True)
class _Clause:
    text: str  # folded words, with a space before and after each
    is_asked: bool
    language: str

    def find(self, *kinds: str) -> list[re.Match[str]]:
        return [cue for kind in kinds for cue in _cues(kind).finditer(self.text)]

    def has(self, *kinds: str, start: int = 0, end: int | None = None) -> bool:
        return any(_has(kind, self.text, start, len(self.text) if end is None else end) for kind in kinds)

    def ends_with(self, kind: str, at: int) -> bool:
        return bool(_cues(kind, "$").search(self.text, 0, at))

    def affirms(self, *kinds: str) -> list[re.Match[str]]:
        return [cue for cue in self.find(*kinds) if not self.ends_with("denial", cue.start())]

    def is_other_business(self, start: int = 0, end: int | None = None) -> bool:
        """Whether the foods here are bought, wanted or said to be fine; not so in "never cook eggs"."""
        cues = (cue.start() for cue in self.find("errand", "wanting", "fine"))
        within = (at for at in cues if start <= at < (len(self.text) if end is None else end))
        return any(not self.ends_with("against", at) for at in within)

    @property
    def foods(self) -> tuple[_Named, ...]:
        return _foods(self.text, self.language, self.has("grave", "harm", "refusal"))

    @property
    def only_asks(self) -> bool:
        """ "Is Leo allergic to eggs?", but not "is there anything for Leo, who is allergic to eggs?"."""
        return (
            bool(_cues("asking").match(self.text, 1))
            and not self.has("telling")
            and (self.is_asked or not self.has("grave", "harm", "refusal", "person"))
        )


@lru_cache(maxsize=256)
def mentioned(text: str, language: str) -> Mention:
    """The restrictions that a text tells of, and those that it asks of one meal. A command is read with its name."""
    found = [_in_passage(_clauses(passage, language)) for passage in _passages(text)]
    avoids, wishes = reduce(or_, (one.avoids for one in found)), reduce(or_, (one.wishes for one in found))
    return Mention(
        avoids=avoids,
        wishes=wishes,
        is_unclear=any(one.is_unclear for one in found) and avoids | wishes == _NOTHING,
        is_grave=any(one.is_grave for one in found),
        words=frozenset(word for one in found for word in one.words),
    )


@lru_cache(maxsize=256)
def kept_off(wish: str, language: str) -> Restrictions:
    """What a wish for a meal rules out: "vegetarian", "egg-free pasta", "senza cipolla", "Leo can't have eggs"."""
    asked = (one for clause in _clauses(wish, language) for one in (*_labels(clause), *_left_out(clause)))
    return _as_a_wish(_together(asked)) | mentioned(wish, language).avoids


def foods_in(answer: str, language: str) -> Restrictions:
    """All that an answer to "which food?" names."""
    named = (one for clause in _clauses(answer, language) for one in _foods(clause.text, language, True))
    return _together(named)


def is_no_food(name: str) -> bool:
    """Pollen, cats, penicillin."""
    return any(clause.has("no_food") for clause in _clauses(name, LANGUAGES[0]))


def _passages(text: str) -> Iterator[str]:
    starts = [word.start() for word in _WORD.finditer(text)]
    for at in range(0, max(1, len(starts) - _OVERLAP), _PASSAGE - _OVERLAP):
        yield text[starts[at] if at else 0 : starts[at + _PASSAGE] if at + _PASSAGE < len(starts) else None]


def _in_passage(clauses: list[_Clause]) -> Mention:
    lasting, wished = list[_Named](), list[_Named]()
    is_unclear = False
    for at, clause in enumerate(clauses):
        if clause.only_asks or clause.has("lifting"):
            continue
        lasting += _diets(clause, "conditions")
        for label in _labels(clause):
            if not _describes_a_thing(clause, label):
                (wished if _is_of_one_meal(clause) else lasting).append(label)
        if (left_out := list(_left_out(clause))) and not _is_housekeeping(clause, left_out[0]):
            if _is_for_someone(clause) or any(one.has("grave", "harm", "stress") for one in clauses):
                lasting += left_out
            elif any(one.has("meal", "plea") for one in clauses):
                wished += left_out
        if cues := _warnings(clauses, at):
            lasting += (foods := _spoken_of(clauses, at, _pivot(clause, cues)))
            is_unclear |= not foods and _is_of_some_food(clauses, at)
    return Mention(
        avoids=_together(lasting),
        wishes=_as_a_wish(_together(wished)),
        is_unclear=is_unclear,
        is_grave=any(clause.affirms("grave", "harm") for clause in clauses),
        words=frozenset(word for one in (*lasting, *wished) for word in one.words.split()),
    )


def _warnings(clauses: list[_Clause], at: int) -> list[re.Match[str]]:
    """ "Can't eat" is no warning where the reason is the food's own: it has gone off, or run out."""
    clause = clauses[at]
    is_gone = any(one.has("gone") and len(one.foods) <= (one is clause) for one in clauses[at : at + 2])
    refusals = [] if is_gone or clause.has("surfeit", "pets") else clause.find("refusal")
    harms = [] if clause.has("pets") or any(one.has("no_harm") for one in clauses) else clause.affirms("harm")
    has_a_reason = any(one.has("reason", "conditions") for one in clauses) and not (is_gone or clause.has("stock"))
    restraints = clause.find("restraint") if has_a_reason and clause.foods else []
    names = [food for food in _foods(clause.text, clause.language, False) if " " in food.words]
    cues = (*clause.affirms("grave"), *harms, *refusals, *restraints, *([] if is_gone else _hints(clause)))
    return [cue for cue in cues if not any(name.start <= cue.start() and cue.end() <= name.end for name in names)]


def _hints(clause: _Clause) -> Iterator[re.Match[str]]:
    """Words that warn only in company, in whatever order: a food, someone, and something bad or a "not eating"."""
    if not clause.foods or clause.is_asked or clause.has("errand", "surfeit", "pets", "taste", "no_harm"):
        return
    if clause.has("someone") and not clause.has("stock"):
        starts = {food.start for food in clause.foods}  # "terrible lasagne" is only a review
        yield from (cue for cue in clause.affirms("adverse") if cue.end() not in starts or len(cue[0].split()) > 1)
    yield from (cue for cue in clause.find("negation") if clause.has("eating", start=cue.end()))
    yield from (cue for cue in clause.affirms("causing") if clause.foods[0].start < cue.start())
    ends = {food.end for food in clause.foods}
    yield from (cue for cue in clause.find("affecting") if cue.start() in ends and not clause.has("stock", "wanting"))
    if not clause.has("chore"):
        yield from clause.find("barred")
    yield from (cue for cue in clause.find("ending") if cue.end() == len(clause.text))


def _pivot(clause: _Clause, cues: list[re.Match[str]]) -> int:
    """A symptom is told after its food, and any other warning mostly before."""
    return max((cue.start() for cue in clause.affirms("harm")), default=min(cue.start() for cue in cues))


def _spoken_of(clauses: list[_Clause], at: int, cue: int) -> list[_Named]:
    """The foods of a warning: its clause's and those that follow, less what is bought, wanted or said to be fine."""
    clause = clauses[at]
    before = [food for food in clause.foods if food.start < cue]
    after = [food for food in clause.foods if food.start >= cue]
    found = [food for food in after if not clause.is_other_business(cue, food.start)]
    is_elsewhere = any(one.has("no_food") for one in clauses[at : at + 2])
    if not (found or is_elsewhere) or clause.has("harm"):
        found += before
    else:
        found += [food for food in before if not clause.is_other_business(0, food.start)]
    if is_elsewhere and not found:
        return [food for one in clauses[at + 1 :] if _is_a_list(one) for food in one.foods]
    for earlier in reversed(clauses[:at]):
        if found and not (before and _is_a_list(earlier)):
            break
        found += earlier.foods
    is_other_business = False
    for later in clauses[at + 1 :]:
        is_denied = bool(_cues("not_to").match(later.text, 1)) or (later.has("grave") and not later.affirms("grave"))
        is_other_business = (
            is_denied or later.is_other_business() or later.has("stock") or (is_other_business and _is_a_list(later))
        )
        is_a_request = later.is_asked or (later.has("meal") and not later.has("negation", "without"))
        if not is_other_business and not (is_a_request and (found or not clause.has("grave"))):
            found += later.foods
    return found


def _is_of_some_food(clauses: list[_Clause], at: int) -> bool:
    clause = clauses[at]
    is_a_question = clause.is_asked and not clause.has("telling")
    return (
        bool(clause.affirms("grave") or clause.has("some_foods"))
        and not is_a_question
        and not any(one.has("no_food") for one in clauses)
    )


def _is_a_list(clause: _Clause) -> bool:
    others = len(clause.text.split()) - sum(len(food.words.split()) for food in clause.foods)
    return bool(clause.foods) and others <= len(clause.find("linking"))


def _labels(clause: _Clause) -> Iterator[_Named]:
    """What is said of people and of products alike: "vegan", "egg and nut free", "senza glutine"."""
    yield from _diets(clause, "labels")
    for free in clause.find("free"):
        listed = _chain(clause, reversed(_foods(clause.text[: free.start()], clause.language, True)), free.start())
        if listed and not clause.ends_with("denial", listed[-1].start):
            yield _Named(listed[-1].start, free.end(), _together(listed), " ".join(one.words for one in listed))


def _left_out(clause: _Clause) -> Iterator[_Named]:
    for cue in clause.find("without"):
        listed = _chain(clause, (one for one in clause.foods if one.start >= cue.end()), cue.end())
        # "Niente uova al tegamino" turns down a dish, not eggs.
        yield from (one for one in listed if clause.has("person") or not _cues("style").match(clause.text, one.end))


def _chain(clause: _Clause, foods: Iterable[_Named], edge: int) -> list[_Named]:
    """The foods that are listed from `edge` on, in either direction, with only linking words between them."""
    chain = []
    for food in foods:
        is_ahead = food.start >= edge
        between = clause.text[edge : food.start] if is_ahead else clause.text[food.end : edge]
        if _cues("linking").sub("", f" {between}").strip():
            break
        chain.append(food)
        edge = food.end if is_ahead else food.start
    return chain


def _describes_a_thing(clause: _Clause, label: _Named) -> bool:
    """ "Gluten-free pasta", "il pesto è vegano?", "a vegan restaurant"; not "I'm vegan so no honey"."""
    is_in_a_name = any(
        food.start <= label.start and label.end <= food.end and food.end - food.start > label.end - label.start
        for food in clause.foods
    )
    is_before_a_thing = is_in_a_name or bool(_cues("things").match(clause.text, label.end))
    if not clause.ends_with("being", label.start):
        is_before_a_thing |= any(food.start == label.end for food in clause.foods)
    if clause.has("meal") and not clause.has("errand", "things", "person"):
        return clause.has("past")
    subjects = [food.end for food in clause.foods] + [cue.end() for cue in clause.find("errand", "things")]
    since = max((end for end in subjects if end <= label.start), default=0)
    if clause.has("person", start=since, end=label.start) or clause.has("must", start=since, end=label.start):
        return is_before_a_thing and not (clause.has("must") and not clause.has("errand"))
    is_shopping = clause.has("errand") and not clause.ends_with("being", label.start)
    return is_before_a_thing or bool(since) or is_shopping


def _is_housekeeping(clause: _Clause, left_out: _Named) -> bool:
    """ "No milk left", "buy tuna without oil"."""
    is_of_a_product = clause.foods[0].end <= left_out.start
    return clause.has("stock", "surfeit") or (clause.has("errand") and (is_of_a_product or not _is_for_someone(clause)))


def _is_of_one_meal(clause: _Clause) -> bool:
    return clause.has("meal") and not clause.has("person")


def _is_for_someone(clause: _Clause) -> bool:
    return (
        clause.has("always")
        or (clause.has("must") and clause.has("person"))
        or any(not _cues("occasion").match(clause.text, cue.end()) for cue in clause.find("for"))
    )


def _diets(clause: _Clause, table: str) -> Iterator[_Named]:
    for name in _data(LANGUAGES[0])[table]:
        for cue in clause.affirms(f"{table}.{name}"):
            if not clause.has("pets", end=cue.start()):
                yield _Named(cue.start(), cue.end(), kinship.ruled_out(name))


def _together(named: Iterable[_Named]) -> Restrictions:
    return reduce(or_, (one.avoids for one in named), _NOTHING)


def _as_a_wish(avoids: Restrictions) -> Restrictions:
    """ "No onions" is no allergy, and does not rule out every food of unknown contents."""
    return avoids.but(foods=frozenset(), dislikes=avoids.foods)


def _clauses(text: str, language: str) -> list[_Clause]:
    clauses = []
    for said, mark in _CLAUSE.findall(fold(tidy(_LINK.sub("", text))).replace("n't", "nt")):
        words = f" {' '.join(map(_respelt_cue, _WORD.findall(said)))} "
        parts = _cues("turning").split(words)
        clauses += [_Clause(f" {part.strip()} ", "?" in mark, language) for part in parts if part.strip()]
    return clauses


@lru_cache(maxsize=256)
def _foods(text: str, language: str, with_slips: bool) -> tuple[_Named, ...]:
    words, found, at = list(re.finditer(r"\S+ ", text)), [], 0
    while at < len(words):
        size, start = 1, words[at].start()
        if not _cues("linking").fullmatch(text, start, words[at].end()):
            for size in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
                name = text[start : (end := words[at + size - 1].end())].strip()
                if avoids := _named(name, language) or (
                    _misspelt_food(name, language) if with_slips and size == 1 else None
                ):
                    found.append(_Named(start, end, avoids, name))
                    break
        at += size
    return tuple(found)


@lru_cache(maxsize=4096)
def _named(name: str, language: str) -> Restrictions | None:
    meant = [
        food for food in _data(LANGUAGES[0])["stands_for"] if _cues(f"stands_for.{food}").fullmatch(f" {name} ", 1)
    ]
    return diets.intolerance(meant[0], "en") if meant else diets.intolerance(name, language)


@lru_cache(maxsize=4096)
def _misspelt_food(word: str, language: str) -> Restrictions | None:
    if any(_cues(kind).search(f" {word} ") for kind in ("person", "meal")):
        return None
    meant = next((name for name in diets.single_words(language) if name[0] == word[0] and _is_a_slip(word, name)), None)
    return diets.intolerance(meant, language) if meant else None


@lru_cache(maxsize=4096)
def _respelt_cue(word: str) -> str:
    near = (cue for cue in _listed("misspelt") if cue[0] == word[0] and _is_a_slip(word, cue, 8))
    return min(near, key=lambda cue: OSA.distance(word, cue), default=word)


def _is_a_slip(word: str, name: str, two_from: int = 10) -> bool:
    """Doubled letters, two that changed places, or a wrong one in a long word."""
    if len(word) < 3 or _cues("no_slips").search(f" {word} "):
        return False
    if [letter for letter, _ in groupby(word)] == [letter for letter, _ in groupby(name)]:
        return True
    slips = OSA.distance(word, name, score_cutoff=2)
    if slips == 1:
        shortest = 4 if sorted(word) == sorted(name) else 6 if len(word) != len(name) else 7
        return len(word) >= shortest
    return slips == 2 and len(word) > two_from and word[:2] == name[:2] and word[-1] == name[-1]


@lru_cache(maxsize=1024)
def _has(kind: str, text: str, start: int, end: int) -> bool:
    return _cues(kind).search(text, start, end) is not None


@cache
def _data(language: str) -> dict[str, Any]:
    return read_toml(language, "mentions.toml")


@cache
def _listed(kind: str) -> tuple[str, ...]:
    """Of every language, since people mix them. "labels" is the whole of that table, and "labels.vegan" one row."""
    table, _, row = kind.partition(".")
    cells = (_data(language)[table] for language in LANGUAGES)
    texts = (cell if isinstance(cell, str) else cell[row] if row else ",".join(cell.values()) for cell in cells)
    return tuple(cue.strip() for text in texts for cue in text.split(",") if cue.strip())


@cache
def _cues(kind: str, ending: str = "") -> re.Pattern[str]:
    """A match takes in the space after its last word."""

    def word(written: str) -> str:
        if written == "..":
            return r"(?:\w+ ){0,3}?"
        choices = written.removesuffix("?").replace("*", r"\w*").replace("#", r"\d+")
        return f"(?:(?:{choices}) ){'?' if written.endswith('?') else ''}"

    cues = sorted(_listed(kind), key=lambda cue: -len(cue.split()))
    return re.compile(f"(?<= )(?:{'|'.join(''.join(map(word, cue.split())) for cue in cues)}){ending}")
