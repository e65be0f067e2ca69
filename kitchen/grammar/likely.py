"""What a sentence that no template fits is likely to ask for, as learned from `data/<language>/examples/action/`.

An example may mark in braces the words that name what it is about: `stick {bin bags} on there as well`. The words
outside them are its frame, and what a new sentence has besides a frame's words is taken to be what it is about.
"""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kitchen.data import LANGUAGES, languages_from
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import LONGEST, manner
from kitchen.lexicon import classifier
from kitchen.lexicon.names import mentions
from kitchen.lexicon.numbers import read_number
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.words import table
from kitchen.lot import Item

TASK, FOREIGN = "action", "other_language"
FOOD, UNKNOWN = "FOOD", "_"
_NUMBER, _DAY = "NUMBER", "DAY"
_WORD = re.compile(r"[^\W\d_]+(?:'(?:t|s|m|d|ll|re|ve)\b)?|\d+(?:[.,:/]\d+)*|\?")
_FOODS = re.compile(rf"{FOOD}(?: (?:\S+ ){{0,3}}?{FOOD}){{2,}}")
_MARKED = re.compile(r"\{(.*?)\}")
_SHORTEST_SLIP, _STEM = 5, 6  # letters
_SEVERAL = 3
_LONGEST_AMOUNT = 4  # words: "half a kilo of"


@dataclass(frozen=True, slots=True)
class _Word:
    text: str  # folded, or a placeholder
    start: int
    end: int


def likely(text: str, language: str) -> list[tuple[str, float]]:
    """Each label with its chance, the likeliest first."""
    chances = classifier.trained(TASK).chances([_known_as(word) for word in seen(text, language)])
    return sorted(chances.items(), key=lambda pair: -pair[1])


def written_in(text: str, language: str) -> str:
    """The language whose examples have most of its words; of two alike, this one."""
    words = {*_WORD.findall(fold(text[:LONGEST]))}
    return max(languages_from(language), key=lambda one: len(words & _words_of(one)))


def seen(text: str, language: str) -> list[str]:
    """The words that the classifier is given. Articles and the like would only drown the verb, as would a long list."""
    words = _texts(text, language)
    telling = " ".join(word for word in words if word not in manner("idle", language))
    return _FOODS.sub(FOOD, telling).split() or words


def is_only_foods(text: str, language: str) -> bool:
    """Bare names say nothing of what to do with them."""
    words = {*seen(text, language)}
    return FOOD in words and words <= {FOOD, _NUMBER, *manner("articles", language), *manner("links", language)}


def unmarked(example: str, filler: str = r"\1") -> str:
    return _MARKED.sub(filler, example)


def things_named(text: str, label: str, language: str) -> str:
    """The stretch of words outside the label's frames that is likeliest to name things; empty where there is none."""
    text, articles, links = tidy(text[:LONGEST]), manner("articles", language), manner("links", language)
    words, (frame, leads) = _words(text, language), _frames(label)
    frame |= _common_words()

    def is_a_name(word: _Word) -> bool:
        return word.text == FOOD or not {word.text, _known_as(word.text)} & {
            *frame,
            *articles,
            *links,
            _NUMBER,
            _DAY,
            "?",
        }

    runs: list[list[int]] = [[]]
    for at, word in enumerate(words):
        is_within = is_a_name(word) or word.text in (*articles, *links, _NUMBER)
        is_after_a_verb = at and words[at - 1].text not in (*links, FOOD) and text[words[at - 1].end] != ","
        if not is_within or (word.text in articles and is_after_a_verb):  # "fetch some lemons"
            runs.append([])
        if is_within and (runs[-1] or word.text not in links):
            runs[-1].append(at)
    best, named = (0, 0, 0), ""
    for run in runs:
        if names := [at for at in run if is_a_name(words[at])]:
            is_led = any(at and words[at - 1].text in leads for at in range(run[0], names[0] + 1))
            if (score := (sum(words[at].text == FOOD for at in run), is_led, len(names))) > best:
                best, named = score, text[words[run[0]].start : words[names[-1]].end]
    return named


def errand_named(text: str, label: str, language: str) -> str:
    """All from the frame's last "to" or "about" to the last word that is none of the frame's."""
    words, (frame, leads) = _words(text := tidy(text[:LONGEST]), language), _frames(label)
    if not (own := [at for at, word in enumerate(words) if not {word.text, _known_as(word.text)} & {*frame, "?"}]):
        return ""
    first = next((at for at in range(own[0], 0, -1) if words[at - 1].text in leads), own[0])
    return text[words[first].start : words[own[-1]].end]


def foods_named(text: str, language: str, today: date) -> dict[str, Item]:
    """Each food with the amount that stands before it, by the words that say so."""
    text, start = tidy(text[:LONGEST]), 0
    found: dict[str, Item] = {}
    for mention in mentions(text, language):
        before, name = text[start : mention.start].split(" ")[-_LONGEST_AMOUNT - 1 :], text[mention.start : mention.end]
        for skipped in range(len(before)):
            read = read_items(said := " ".join(before[skipped:]) + name, language, today)
            if [item.food for item in read.items] == [mention.food] and not (read.doubts or read.unread):
                found[said.strip()] = read.items[0]
                break
        start = mention.end
    measured = {item.food for item in found.values() if item.quantity.amount}
    found = {said: item for said, item in found.items() if item.quantity.amount or item.food not in measured}
    doubts = () if found else read_items(text, language, today).doubts  # "3 zuchini"
    return found | {doubt.text: doubt.item for doubt in doubts if doubt.item.quantity.amount}


def _texts(text: str, language: str) -> list[str]:
    return [word.text for word in _words(tidy(text[:LONGEST]), language)]


def _words(text: str, language: str) -> list[_Word]:
    words = [_Word(FOOD, food.start, food.end) for food in mentions(text, language)]
    taken = {at for food in words for at in range(food.start, food.end)}
    words += [
        _Word(_kind(one[0], language), *one.span()) for one in _WORD.finditer(fold(text)) if one.start() not in taken
    ]
    return sorted(words, key=lambda word: word.start)


@lru_cache(maxsize=4096)
def _kind(word: str, language: str) -> str:
    if word[0].isdigit() or (word not in manner("articles", language) and read_number(word, language)):
        return _NUMBER
    return _DAY if word in _weekdays() else word.replace("'", "")


@lru_cache(maxsize=4096)
def _known_as(word: str) -> str:
    """A word of the examples: this one, one that is a slip of the thumb away, or another form of it."""
    if not word.isalpha() or classifier.trained(TASK).knows(word):
        return word
    near = [one for one in _vocabulary() if one[0] == word[0]] if len(word) >= _SHORTEST_SLIP else []
    if slip := process.extractOne(word, near, scorer=OSA.distance, score_cutoff=1):
        return slip[0]
    return next((one for one in near if one[:_STEM] == word[:_STEM]), UNKNOWN)


@cache
def _vocabulary() -> list[str]:
    return [word for word in classifier.trained(TASK).weights if word.isalpha()]


@cache
def _words_of(language: str) -> frozenset[str]:
    texts = (text for label, spoken, text in _examples() if spoken == language and label != FOREIGN)
    return frozenset(_WORD.findall(fold(" ".join(texts))))


@cache
def _examples() -> list[tuple[str, str, str]]:
    return classifier.examples(TASK)


@cache
def _weekdays() -> frozenset[str]:
    return frozenset(names[0] for language in LANGUAGES for names, _ in table(language, "dates", "weekdays"))


@cache
def _frames(label: str) -> tuple[frozenset[str], frozenset[str]]:
    """The words outside the braces of the label's examples, and those that stand right before them."""
    examples = [(language, text) for one, language, text in _examples() if one == label]
    frame = {word for language, text in examples for word in _texts(unmarked(text, ","), language)}
    leads = {word for language, text in examples if "{" in text for word in _texts(text.split("{")[0], language)[-1:]}
    return frozenset(frame - {FOOD, _NUMBER}), frozenset(leads)


@cache
def _common_words() -> frozenset[str]:
    """Those that frame the examples of several labels."""
    used = {(label, word) for label, _, text in _examples() for word in _WORD.findall(fold(unmarked(text, ",")))}
    counts = Counter(word.replace("'", "") for _, word in used)
    return frozenset(word for word, labels in counts.items() if labels >= _SEVERAL)
