"""A list of people: "io, mio marito Paolo e i due bambini", "my wife and our son Leo (7)", "Aunt Jo and her husband".

The words that are not names are in `data/<language>/grammar/people.toml`.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import takewhile

from kitchen.data import LANGUAGES
from kitchen.grammar import diets
from kitchen.lexicon.templates import Template, Tree, Wording, grown, matches
from kitchen.lexicon.text import fold
from kitchen.lexicon.timewords import whole_number
from kitchen.lexicon.words import data, word_list
from kitchen.people.diner import is_called
from kitchen.people.person import is_name

GROUPS = ("children", "adults")
ROLES = ("child", "partner", "relation", *GROUPS)
_LEADING = ("article", "mine", "theirs")
_GROWN_UP, _OLDEST = 18, 120
_PAUSE = re.compile(r"[,;:.!](?!\d)")
_NUMBERED = re.compile(r"\b\w+(?:-\w+)+")  # "6-year-old"


@dataclass(frozen=True, slots=True)
class Piece:
    kind: str  # one of the `[pieces]`, or else "number" or "word"
    text: str
    numbers: tuple[int, ...] = ()
    is_set_off: bool = False  # by a comma or a bracket


@dataclass(slots=True)
class Someone:
    """One mention: "Paolo", "my wife", "two kids"."""

    name: str = ""
    role: str = ""  # as it was said: "wife"
    kind: str = ""  # of the role, or "self"
    whose: str = ""  # "mine" or "theirs"
    count: int | None = None  # of those with no name, where a number or an "a" was said
    age: int | None = None
    is_sure: bool = True  # else the name is only a word that could be one
    follows: str = ""  # "and" or ","

    @property
    def is_child(self) -> bool:
        return self.kind in ("child", "children") or (self.age is not None and self.age < _GROWN_UP)

    @property
    def is_a_group(self) -> bool:
        return self.kind in GROUPS and not self.name


def read_roster(text: str, language: str, known: Collection[str] = ()) -> list[Someone] | None:
    """None unless each word is a person, says something of one, or stands between two."""
    roster, said = _Roster(language, known), pieces(text, language)
    return roster.people if roster.read(said) == len(said) and roster.people and roster.next == Someone() else None


def most_words_of_a_roster(text: str, language: str, known: Collection[str]) -> int:
    """No list of people that opens the text is longer. Its last word may read otherwise with nothing after it."""
    said = pieces(text, language)
    return sum(len(piece.text.split()) for piece in said[: _Roster(language, known).read(said) + 1])


@lru_cache(maxsize=512)
def pieces(text: str, language: str) -> tuple[Piece, ...]:
    """The longest that fits first. None reaches over a comma."""
    text = _NUMBERED.sub(lambda word: _unhyphened(word[0], language), re.sub(r" ?[()]", ", ", text))
    wording = Wording(text)
    typed = [wording.cut(at, at + 1) for at in range(len(wording.words))]
    numbers = [_number(word, language) for word in wording.words]
    for at, word in enumerate(typed):
        if word.lower() in ("è", "e'"):  # it would fold to "and"
            wording.words[at] = "è"
        elif numbers[at] is not None and not is_a("one", word):
            wording.words[at] = "#"
    stops = [at for at in range(1, len(typed)) if _PAUSE.search(wording.cut(at - 1, at + 1))]
    found, at = [], 0
    while at < len(typed):
        limit = next((stop for stop in stops if stop > at), len(typed))
        fits = [(end, meaning) for meaning, end, _ in matches(_tree(), wording, at) if at < end <= limit]
        end, (_, kind) = max(fits, default=(at + 1, (0, "word" if numbers[at] is None else "number")))
        if kind == "word" and wording.is_joined(end) and (typed[end] == "s" or typed[end].istitle()):  # D'Angelo's
            end += 1
        counted = tuple(number for number in numbers[at:end] if number is not None)
        counted = (0,) if kind == "age" and any(is_a("months", word) for word in typed[at:end]) else counted
        found.append(Piece(kind, wording.cut(at, end), counted, is_set_off=at in stops))
        at = end
    return tuple(found)


def is_a(kind: str, word: str) -> bool:
    """Whether `people.toml` lists the word so, in any language: a name travels."""
    return fold(word) in word_list("people", kind)


class _Roster:
    def __init__(self, language: str, known: Collection[str]) -> None:
        self._language, self._known = language, known
        self.people: list[Someone] = []
        self.next = Someone()  # what has been said of whoever comes next
        self._group: Someone | None = None  # to which the next name belongs

    def read(self, said: tuple[Piece, ...]) -> int:
        """How many of them belong to a list of people."""
        return next((at for at, piece in enumerate(said) if not self._take(piece, said[at + 1 : at + 3])), len(said))

    def _take(self, piece: Piece, ahead: tuple[Piece, ...]) -> bool:
        following, then, *_ = *(one.kind for one in takewhile(lambda one: not one.is_set_off, ahead)), "", ""
        following = then if following in ("age", "number") and then in ROLES else following  # "our 6-year-old son"
        kind, last = self._kind(piece, following), self.people[-1] if self.people else Someone()
        if piece.is_set_off and self.people:
            self.next.follows = self.next.follows or ","
        if kind == "and":
            self.next.follows = "and"
            self._group = self._group if last.name else None  # "the kids and Paul"
        elif kind in _LEADING:
            self.next.whose = self.next.whose if kind == "article" else kind
        elif kind == "count":
            self.next.count = piece.numbers[0]
        elif kind == "age" and following in ROLES:
            self.next.age = piece.numbers[0]
        elif kind == "age":
            return self._age(piece)
        elif kind == "self" or kind in ROLES or kind == "couple":
            return self._role(kind, piece.text)
        elif kind == "called":
            return bool(last.role or self.next.count) and not last.name
        else:
            return kind == "word" and self._name(re.sub(r"'s$", "", piece.text), last)
        return True

    def _kind(self, piece: Piece, following: str) -> str:
        """With nobody after it "Mia" is a name, and "I" no Italian article."""
        word, leads = fold(piece.text), following in (*ROLES, *_LEADING, "couple", "word")
        if leads and word in word_list("people", "to_whom", self._language):
            return "article"
        if piece.kind == "number":
            return "count" if following in (*ROLES, "called") else "age"
        if piece.kind in (*_LEADING, "self") and is_a("pieces.article", word) and (leads or piece.kind != "self"):
            return "article"
        return "word" if piece.kind == "mine" and not leads else piece.kind

    def _age(self, piece: Piece) -> bool:
        """ "Ann and Leo, aged 4 and 7" has one for each."""
        ages = piece.numbers
        for one, age in zip(reversed(self.people), reversed(ages), strict=False):
            one.age = age if one.age is None and (one.name or one.role) else one.age
            if one.is_a_group:
                break
        is_of_someone = (
            self.people and self.next in (Someone(), Someone(follows=",")) and self.people[-1].kind != "self"
        )
        self.next.follows = ""
        return bool(is_of_someone) and all(0 <= age < _OLDEST for age in ages)

    def _role(self, kind: str, role: str) -> bool:
        last, one = self.people[-1] if self.people else Someone(), replace(self.next, kind=kind, role=role)
        is_apposed = one.follows == "," and one.whose == "mine" and kind not in (*GROUPS, "couple")
        if is_apposed and last.name and not last.kind and len(self.people) == 1:  # "Marta, nostra figlia"
            last.kind, last.role, last.whose, last.is_sure, self.next = kind, role, "mine", True, Someone()
            return True
        if kind == "couple":
            if fold(role) not in _couples():  # "my parents'" is their house
                return False
            first, second = _couples()[fold(role)]
            return self._add(Someone(role=first, kind="relation", follows=one.follows)) and self._add(
                Someone(role=second, kind="relation", follows="and")
            )
        self._group = one if kind in GROUPS else None
        return (one.count in (None, 1) or (kind in GROUPS and bool(one.count))) and self._add(one)

    def _name(self, word: str, last: Someone) -> bool:
        is_beside, name = self.next == Someone(), word if word[0].isupper() else word.title()
        if is_beside and last.name and (word[0].isupper() or self._knows(f"{last.name} {word}")):
            last.name += f" {name}"
            return self._knows(last.name) or (last.name.count(" ") == 1 and self._may_be_a_name(word))
        is_sure = self._knows(word) or is_a("names", word) or (word[0].isupper() and is_a("also_words", word))
        if self.next.count or not (is_sure or self._may_be_a_name(word)):
            return False
        is_apposed = self.next == Someone(follows=",") and last.is_child
        if last.role and last.kind not in ("self", *GROUPS) and not last.name and (is_beside or is_apposed):
            last.name, self.next = name, Someone()
        elif (group := self._group) and (group.is_child or is_beside):
            if group.count in (None, 1):
                self.people = [one for one in self.people if one is not group]
            self._group = None if group.count == 1 else group
            group.count = group.count and group.count - 1
            self.people.append(Someone(name=name, kind=group.kind, follows=self.next.follows))
            self.next = Someone()
        else:
            return self._add(replace(self.next, name=name if is_sure else word, is_sure=is_sure))
        return is_sure or word[0].isupper()

    def _add(self, one: Someone) -> bool:
        is_apart = not self.people or one.follows or one.count or self.people[-1].kind == "self"
        self.people.append(one)
        self.next = Someone()
        return bool(is_apart)

    def _knows(self, said: str) -> bool:
        return any(is_called(name, said) for name in self._known)

    def _may_be_a_name(self, word: str) -> bool:
        return is_name(word) and not (
            is_a("not_names", word) or is_a("pronouns", word) or diets.anything(word, self._language)
        )


@lru_cache(maxsize=1024)
def _number(word: str, language: str) -> int | None:
    numbers = (whole_number(word, spoken) for spoken in (language, *LANGUAGES))
    return 1 if is_a("one", word) else next((number for number in numbers if number is not None), None)


def _unhyphened(word: str, language: str) -> str:
    return word if _number(fold(word.partition("-")[0]), language) is None else word.replace("-", " ")


@cache
def _couples() -> dict[str, list[str]]:
    return {both: each for language in LANGUAGES for both, each in data(language, "people")["couples"].items()}


@cache
def _tree() -> Tree:
    """Of two kinds that fit the same words, the earlier in the file has them."""
    found = [(Template.of(both, {}).pieces, (0, "couple")) for both in _couples()]
    for file in (data(language, "people") for language in LANGUAGES):
        kinds = enumerate(file["pieces"].items())
        found += [(Template.of(text, file).pieces, (-at, kind)) for at, (kind, text) in kinds]
    return grown(found)
