"""Sentences about oneself and tonight: "Sono Riccardo, sono vegetariano e stasera siamo in quattro"."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from kitchen.grammar import diets
from kitchen.grammar.phrases import LONGEST, Phrase, phrases
from kitchen.grammar.roster import is_a
from kitchen.grammar.splitting import best_split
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
    return _read(text, language, is_command=False)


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
    return _read(text, language, is_command=True)


def _read(text: str, language: str, *, is_command: bool) -> Heard | None:
    """The longest clause first, so that "allergico a noci e latte" stays whole."""
    if len(text) > LONGEST:
        return None
    text = tidy(text)
    gaps = [gap.span() for gap in re.finditer(_breaks().pattern + r"|\s+" * is_command, fold(text))]

    def read(start: int, end: int) -> Heard | Restrictions | None:
        clause = _without_maybe(text[start:end])
        may_lack_a_verb = start > 0 or is_command
        return _clause(clause, language) or (_fragment(clause, language, is_command) if may_lack_a_verb else None)

    whole, is_of_oneself = Heard(), False
    for _, end, said in (best_split(text, gaps, read) if len(gaps) < _MOST_BREAKS else None) or ():
        if isinstance(said, Restrictions):  # a bare diet is of whom the clause before it spoke
            said = _avoiding(said) if is_of_oneself else _dinner(diets=said.diets)
        is_of_oneself = said.sure.dinner == said.unsure.dinner == DinnerChange()
        is_in_doubt = _without_maybe(text[:end]) != text[:end]  # a maybe hangs over all that follows it
        whole = whole.then(said.doubted() if is_in_doubt else said)
    return whole if whole.sure or whole.unsure else None


@lru_cache(maxsize=256)  # the stretches of one sentence share their clauses
def _clause(text: str, language: str) -> Heard | None:
    for phrase in phrases(text, language):
        if (reader := _CLAUSES.get(phrase.intent)) and (heard := reader(phrase)):
            return heard
    return None


def _fragment(text: str, language: str, is_command: bool) -> Heard | Restrictions | None:
    """A clause with no verb."""
    text = text.strip(" .!")
    if found := diets.read_list(text, language, diets.diet):
        return found
    number, people = word_list("people", "people").pattern.subn("", fold(text))
    if (people or is_command) and (count := whole_number(number.strip(), language)) is not None:
        return _dinner(add_diners=count) if text.startswith("+") else _dinner(diners=count)
    return _minutes(text, language)


def _without_maybe(clause: str) -> str:
    maybe = word_list("people", "maybes").pattern.search(fold(clause))
    return f"{clause[: maybe.start()]} {clause[maybe.end() :]}".strip(" ,") if maybe else clause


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
