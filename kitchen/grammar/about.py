"""Sentences about oneself and tonight: "Sono Riccardo, sono vegetariano e stasera siamo in quattro"."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from kitchen.grammar import diets
from kitchen.grammar.phrases import LONGEST, Phrase, phrases
from kitchen.grammar.roster import is_a
from kitchen.lexicon import names
from kitchen.lexicon.durations import read_minutes
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.timewords import whole_number
from kitchen.lexicon.words import word_list
from kitchen.people.person import is_name
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import Diet, Restrictions

_MOST_BREAKS = 16
_LONGEST_NAME = 3  # words
_LONGEST_WISH = 5  # words


def read_about(text: str, language: str) -> Heard | None:
    """What the sentence tells, where every clause of it is understood."""
    return _Sentence(text, language, is_command=False).read()


def is_one_clause(text: str) -> bool:
    return not _breaks().search(fold(text))


def could_be_a_name(text: str) -> bool:
    words = fold(text).split()
    if not is_name(text) or len(words) > _LONGEST_NAME or not is_one_clause(text):
        return False
    return {words[0], words[-1]}.isdisjoint(word_list("people", "not_names"))


def is_a_first_name(word: str) -> bool:
    return is_a("names", word) or (word.istitle() and is_a("also_words", word))


def read_dinner(text: str, language: str) -> Heard | None:
    """What follows /dinner, where the verbs may be left out: "4, 30 min, vegano"."""
    return _Sentence(text, language, is_command=True).read()


class _Sentence:
    """Tries the longest clause first, so that "allergico a noci e latte" stays whole."""

    def __init__(self, text: str, language: str, *, is_command: bool) -> None:
        self._text, self._language, self._is_command = tidy(text), language, is_command
        gaps = re.compile(rf"{_breaks().pattern}|\s+") if is_command else _breaks()
        found = [gap.span() for gap in gaps.finditer(fold(self._text))] if len(text) <= LONGEST else []
        self._breaks = [*found, (len(self._text), len(self._text))]
        self._dead_ends: set[int] = set()

    def read(self) -> Heard | None:
        if len(self._text) > LONGEST or len(self._breaks) > _MOST_BREAKS:
            return None
        heard = self._from(0, of_oneself=False, doubt=False)
        return heard if heard and (heard.sure or heard.unsure) else None

    def _from(self, start: int, *, of_oneself: bool, doubt: bool) -> Heard | None:
        if start == len(self._text):
            return Heard()
        if start in self._dead_ends:
            return None
        for end, after in reversed([gap for gap in self._breaks if gap[0] > start]):
            clause, hedged = _without_maybe(self._text[start:end])
            heard = _clause(clause, self._language)
            if heard is None and (start or self._is_command):
                heard = _fragment(clause, self._language, of_oneself=of_oneself, is_command=self._is_command)
            if heard is None:
                continue
            # A maybe hangs over all that follows it.
            is_personal = heard.sure.dinner == heard.unsure.dinner == DinnerChange()
            if rest := self._from(after, of_oneself=is_personal, doubt=doubt or hedged):
                return (heard.doubted() if doubt or hedged else heard).then(rest)
        self._dead_ends.add(start)
        return None


@lru_cache(maxsize=256)  # the stretches of one sentence share their clauses
def _clause(text: str, language: str) -> Heard | None:
    for phrase in phrases(text, language):
        if (reader := _CLAUSES.get(phrase.intent)) and (heard := reader(phrase)):
            return heard
    return None


def _fragment(text: str, language: str, *, of_oneself: bool, is_command: bool) -> Heard | None:
    """A clause with no verb: a diet is of whom the clause before it spoke."""
    text = text.strip(" .!")
    if found := diets.read_list(text, language, diets.diet):
        return _avoiding(found) if of_oneself else _dinner(diets=found.diets)
    number, people = word_list("people", "people").pattern.subn("", fold(text))
    if (people or is_command) and (count := whole_number(number.strip(), language)) is not None:
        return _dinner(add_diners=count) if text.startswith("+") else _dinner(diners=count)
    return _minutes(text, language)


def _without_maybe(clause: str) -> tuple[str, bool]:
    maybe = word_list("people", "maybes").pattern.search(fold(clause))
    return (f"{clause[: maybe.start()]} {clause[maybe.end() :]}".strip(" ,"), True) if maybe else (clause, False)


def _dinner(**change: Any) -> Heard:
    return Heard(sure=Told(dinner=DinnerChange(**change)))


def _avoiding(restrictions: Restrictions) -> Heard:
    return Heard(sure=Told(avoids=restrictions))


def _minutes(text: str, language: str) -> Heard | None:
    minutes = read_minutes(text, language)
    return None if minutes is None else _dinner(minutes=minutes)


def _counted(field: str, sign: int = 1, *, doubt: bool = False) -> Callable[[Phrase], Heard | None]:
    def read(phrase: Phrase) -> Heard | None:
        if (count := whole_number(phrase.slots["number"], phrase.language)) is None:
            return None
        heard = _dinner(**{field: sign * count})
        return heard.doubted() if doubt else heard

    return read


def _listed(reader: diets.Reader, told: Callable[[Restrictions], Heard]) -> Callable[[Phrase], Heard | None]:
    def read(phrase: Phrase) -> Heard | None:
        (text,) = phrase.slots.values()
        found = diets.read_list(text, phrase.language, reader)
        return told(found) if found else None

    return read


def _allowing(*kinds: str) -> Callable[[Restrictions], Heard]:
    return lambda found: Heard(sure=Told(allows=Restrictions(**{kind: getattr(found, kind) for kind in kinds})))


def _not_eating(found: Restrictions) -> Heard:
    """Whoever eats no meat may or may not eat fish."""
    asks = Diet.PESCATARIAN in found.diets and Diet.VEGETARIAN not in found.diets
    vegetarian = Restrictions(diets=frozenset({Diet.VEGETARIAN} if asks else ()))
    return Heard(sure=Told(avoids=found), unsure=Told(avoids=vegetarian))


def _allergy(phrase: Phrase) -> Heard | None:
    """One word that is no known food is asked about: it may be a slip, or pollen."""
    if diets.meaning("answers", phrase.slots["foods"]) == "none":
        return None
    heard, listed = diets.read_allergies(phrase.slots["foods"], phrase.language), diets.items(phrase.slots["foods"])
    is_one_word = len(listed) == 1 and listed[0].isalpha()
    if heard and (is_one_word or not heard.unsure):
        return heard
    unpunctuated = diets.read_list(phrase.slots["foods"], phrase.language, diets.allergy, loosely=True)
    return _avoiding(unpunctuated).doubted() if unpunctuated else None


def _one_more(phrase: Phrase) -> Heard | None:
    """Whose friend it is does not matter, so long as that is all that is said."""
    whose = phrase.slots.get("whose")
    return _dinner(add_diners=1) if not whose or (whose.isalpha() and could_be_a_name(whose)) else None


def _name(phrase: Phrase) -> Heard | None:
    name = phrase.slots["name"]
    return Heard(sure=Told(name=name)) if could_be_a_name(name) else None


def _am(phrase: Phrase) -> Heard | None:
    """After "I am" comes a diet, a name, or far more often something else: "sono stanco"."""
    if heard := _listed(diets.diet, _avoiding)(phrase):
        return heard
    what = phrase.slots["what"]
    if not could_be_a_name(what):
        return None
    first, *others = fold(what).split()
    has_capitals = all(word[0].isupper() for word in what.split()) and not what.isupper()
    if (is_a("names", first) and (has_capitals or not others)) or (has_capitals and is_a("also_words", first)):
        return Heard(sure=Told(name=what))
    return Heard(unsure=Told(name=what)) if has_capitals else None


def _wish(phrase: Phrase) -> Heard | None:
    """Only a short one that names a food: a longer one may hide an allergy."""
    wish = phrase.slots["wish"]
    is_plain = len(wish.split()) <= _LONGEST_WISH and is_one_clause(wish)
    return _dinner(wish=wish) if is_plain and names.mentions(wish, phrase.language) else None


_CLAUSES: Mapping[str, Callable[[Phrase], Heard | None]] = {
    "greeting.reply": lambda _: Heard(),
    "about.name": _name,
    "about.am": _am,
    "about.diet": _listed(diets.diet, _avoiding),
    "about.coeliac": lambda _: _avoiding(Restrictions(diets=frozenset({Diet.GLUTEN_FREE}))),
    "about.allergy": _allergy,
    "about.intolerance": _listed(diets.intolerance, _avoiding),
    "about.avoids": _listed(diets.not_eaten, _not_eating),
    "about.dislikes": _listed(diets.dislike, _avoiding),
    "about.drop_allergy": _listed(diets.anything, _allowing("allergens", "foods", "diets")),
    "about.drop_diet": _listed(diets.diet, _allowing("diets")),
    "about.drop_dislike": _listed(diets.dislike, _allowing("dislikes")),
    "about.diners": _counted("diners"),
    "about.might_be": _counted("diners", doubt=True),
    "about.more": _counted("add_diners"),
    "about.might_come": _counted("add_diners", doubt=True),
    "about.fewer": _counted("add_diners", -1),
    "about.one_more": _one_more,
    "about.alone": lambda _: _dinner(diners=1),
    "about.minutes": lambda phrase: _minutes(phrase.slots["time"], phrase.language),
    "about.dinner_diet": _listed(diets.diet, lambda found: _dinner(diets=found.diets)),
    "about.drop_dinner_diet": _listed(diets.diet, lambda found: _dinner(drop_diets=found.diets)),
    "about.wish": _wish,
}


@cache
def _breaks() -> re.Pattern[str]:
    joiner, starter = word_list("people", "joiners").pattern.pattern, word_list("people", "starters").pattern.pattern
    return re.compile(rf" ?(?:[;\n!]|[,.](?!\d)|(?<!\d)[,.])[\s,;.!]*(?:{joiner} )*| (?:{joiner} )+| (?={starter})")
