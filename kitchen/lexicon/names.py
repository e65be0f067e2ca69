"""From what people call a food to the food."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from kitchen.data import LANGUAGES, languages_from
from kitchen.food import OWN, FoodId, own_food
from kitchen.lexicon.food_words import WORD, FoodWords, Words, food_words
from kitchen.lexicon.qualifiers import bare, is_only_a_note, qualified
from kitchen.lexicon.text import fold, tidy

_LONGEST_NAME = 160  # characters; more than that is not searched
_MOST_STRANGE_WORDS = 2
_MOST_SUGGESTIONS = 3
_SHORT_NAME = 6  # letters
_BRACKETS = re.compile(r"\([^()]*\)")
_PHRASE = re.compile(r"(?:[^\W_]|[ \t\u00a0'%-])+")  # a name does not run across punctuation


@dataclass(frozen=True, slots=True)
class Found:
    """Suggestions come only with a food outside the catalogue, and are for asking."""

    food: FoodId
    suggestions: tuple[FoodId, ...] = ()

    @property
    def known(self) -> bool:
        return not self.food.startswith(OWN)


@dataclass(frozen=True, slots=True)
class Mention:
    food: FoodId
    start: int
    end: int


def exact(name: str, language: str) -> FoodId | None:
    """The food with just this name, in any language, whatever the case, accents and article."""
    name = tidy(name)
    for spoken in _languages(name, language):
        words = spoken.split(name)
        if food := spoken.names.get(words) or spoken.names.get(spoken.without_article(words)):
            return food
    return None


@lru_cache(maxsize=1024)
def find(name: str, language: str) -> Found:
    """The food under any extra words, or else a food of its own and what may have been meant."""
    if food := exact(name, language) or _in_the_singular(name, language):
        return Found(food)
    name = tidy(name)
    if len(name) > _LONGEST_NAME:
        return Found(own_food(name))
    languages = list(_languages(name, language))
    for spoken in languages:
        if food := qualified(_without_advice(name, spoken), spoken):
            return Found(food)
    maybe = filter(None, (_beside_strange_words(name, one) or _before_brackets(name, one) for one in languages))
    return Found(own_food(name), tuple(dict.fromkeys([*_respellings(name, languages), *maybe]))[:_MOST_SUGGESTIONS])


@lru_cache(maxsize=1024)
def known_as(food: FoodId) -> frozenset[FoodId]:
    """The food, and what its name means now: a household's "poblanos" may be older than the catalogue's."""
    languages = LANGUAGES if food.startswith(OWN) else ()
    return frozenset({food, *(find(food.removeprefix(OWN), language).food for language in languages)})


def senses_of(name: str, language: str) -> frozenset[FoodId]:
    """The foods that households differ in meaning by this name; none for most names."""
    return food_words(language).senses.get(food_words(language).split(name), frozenset())


def mentions(text: str, language: str) -> list[Mention]:
    """The foods that prose in one language names, in order; "olio di sesamo" is one food, not two."""
    spoken, found = food_words(language), []
    for phrase in _PHRASE.finditer(fold(text)):
        spans = [word.span() for word in WORD.finditer(phrase.string, *phrase.span())]
        words, at = spoken.split(phrase[0]), 0
        while at < len(words):
            name = next((name for name in spoken.openings(words[at : at + spoken.longest]) if name in spoken.names), ())
            if name:
                found.append(Mention(spoken.names[name], spans[at][0], spans[at + len(name) - 1][1]))
            at += len(name) or 1
    return found


def _languages(name: str, language: str) -> Iterator[FoodWords]:
    """The speaker's first, and alone where the name is an ordinary word of it: English "more" is no blackberry."""
    own, *others = languages_from(language)
    speaker = food_words(own)
    yield speaker
    if speaker.without_article(speaker.split(name)) not in speaker.false_friends:
        yield from map(food_words, others)


def _in_the_singular(name: str, language: str) -> FoodId | None:
    """Anyone makes a plural of a brand or a borrowed word: "Go-Gurts", "pepperoncinis"."""
    is_plural = len(name) > _SHORT_NAME and name.endswith("s") and food_words(language).head_is_last
    return food_words(language).names.get(food_words(language).split(name[:-1])) if is_plural else None


def _beside_strange_words(name: str, language: FoodWords) -> FoodId | None:
    """The food left without a word or two that no language knows. They may be a brand, or what makes it a dish."""
    strange = [word for word in WORD.finditer(fold(name)) if _is_strange(word[0])]
    if not 0 < len(strange) <= _MOST_STRANGE_WORDS:
        return None
    start, end = strange[0].start(), strange[-1].end()
    before, between, after = name[:start], name[start:end], name[end:]
    joined = not language.joiners.isdisjoint(language.split(before)[-1:] + language.split(after)[:1])
    return None if joined or len(language.split(between)) != len(strange) else qualified(before + after, language)


def _before_brackets(name: str, language: FoodWords) -> FoodId | None:
    """The food that "eggs (Bob's)" may be, and "yogurt (walnut)" is not."""
    plain, bracket, note = name.partition("(")
    return qualified(plain, language) if bracket and is_only_a_note(language.split(note)) else None


def _without_advice(name: str, language: FoodWords) -> str:
    """ "milk (I used oat milk)" asks for milk, while "milk (oat)" does not."""

    def kept(brackets: re.Match[str]) -> str:
        words = language.split(brackets[0])
        is_advice = any(not language.advice.isdisjoint(language.openings(words[at:])) for at in range(len(words)))
        return "" if is_advice else brackets[0]

    return _BRACKETS.sub(kept, name)


def _is_strange(word: str) -> bool:
    return word.isalpha() and not any(word in food_words(language).vocabulary for language in LANGUAGES)


def _respellings(name: str, languages: list[FoodWords]) -> list[FoodId]:
    """The nearest names: one slip away, or two in a long name. Real words are not slips."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    near: list[tuple[float, FoodId]] = []
    for language in languages:
        words = language.without_article(language.split(name.partition("(")[0]))
        if language.vocabulary.issuperset(words):
            return []
        spellings = _spellings(language)
        for typed in dict.fromkeys(map(_spelling, (words, bare(words, language)))):
            slips = 0 if len(typed) < 4 else 1 if len(typed) < 9 else 2
            for spelling, distance, _ in extract(typed, spellings.keys(), scorer=OSA.distance, score_cutoff=slips):
                # Most short words are one letter from some food: "hello" is not jello, nor "spago" sago.
                is_likely = language is languages[0] and spelling[0] == typed[0]
                if is_likely or not distance or len(typed) > _SHORT_NAME:
                    near.append((distance, spellings[spelling]))
    nearest = min((distance for distance, _ in near), default=0)
    return [food for distance, food in near if distance == nearest]


@cache
def _spellings(language: FoodWords) -> dict[str, FoodId]:
    return {_spelling(name): food for name, food in language.names.items()}


def _spelling(words: Words) -> str:
    """Without spaces and doubled letters, the commonest slips: "mozarela" is no distance from "mozzarella"."""
    return "".join(letter for letter, _ in groupby("".join(words)))
