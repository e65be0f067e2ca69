"""What a sentence that no template fits is likely to ask for, as learned from `data/<language>/examples/action/`.

A file is a label. Its first lines, after `>`, say it as the exact readers read it: `> put {things} on the list`.
The others are examples, with their subject in braces: `stick {bin bags} on there as well`. One classifier learns the
label of a sentence, and another, the tagger, which of its words are the subject.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kitchen.data import FOLDER, LANGUAGES, languages_from
from kitchen.grammar.groceries import food_called, read_items
from kitchen.grammar.phrases import LONGEST
from kitchen.lexicon import classifier
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.names import mentions
from kitchen.lexicon.numbers import read_number
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.timewords import weekday_names
from kitchen.lexicon.words import word_list
from kitchen.lot import Item

TASK, IDLE, FOREIGN = "action", "idle", "other_language"
TAGGER, INSIDE = "subject", "inside"
FOOD, UNKNOWN = "FOOD", "_"
_NUMBER, _DAY = "NUMBER", "DAY"
_WORD = re.compile(r"[^\W\d_]+(?:'(?:t|s|m|d|ll|re|ve)\b)?|\d+(?:[.,:/]\d+)*|[?,]")
_FOODS = re.compile(rf"{FOOD}(?: (?:\S+ ){{0,3}}?{FOOD}){{2,}}")
_SHORTEST_SLIP, _STEM = 5, 6  # letters
_REACH = 5  # words
_LEAST_INSIDE, _LEAST_BESIDE = 0.4, 0.15  # chance; a word beside a likely one needs less
_LONGEST_AMOUNT = 4  # words: "half a kilo of"


@dataclass(frozen=True, slots=True)
class _Word:
    text: str  # folded, or a placeholder
    start: int
    end: int


def likely(text: str, language: str) -> dict[str, float]:
    """Each label with its chance."""
    return classifier.trained(TASK).chances([_known_as(word) for word in seen(text, language)])


def written_in(text: str, language: str) -> str:
    """The language whose examples have most of its words; of two alike, this one."""
    words = {*_WORD.findall(fold(text[:LONGEST]))}
    return max(languages_from(language), key=lambda one: len(words & _words_of(one)))


def seen(text: str, language: str) -> list[str]:
    """The words that the classifier is given. Articles and the like would only drown the verb, as would a long list."""
    words, idle = [word for word in tokens(text, language) if word != ","], word_list("manners", "idle", language)
    return _FOODS.sub(FOOD, " ".join(word for word in words if word not in idle)).split() or words


def is_only_foods(text: str, language: str) -> bool:
    """Bare names say nothing of what to do with them."""
    words = {*seen(text, language)}
    return FOOD in words and words <= {FOOD, _NUMBER, *_joining(language)}


@cache
def plain_ways(label: str, language: str) -> tuple[str, ...]:
    """The sentences that say the label plainly, with slots to fill, in the order in which they are tried."""
    path = FOLDER / language / "examples" / TASK / f"{label}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return tuple(line[1:].strip() for line in lines if line.startswith(">"))


def subjects(text: str, label: str, language: str) -> list[str]:
    """The stretches of the sentence that an example of this label would have in braces."""
    text, tagger = tidy(text[:LONGEST]), classifier.trained(TAGGER)
    words = _words(text, language)
    known = [word.text if tagger.knows(word.text) else _known_as(word.text) for word in words]
    chances = [tagger.weigh(clues(known, at, label))[INSIDE] for at in range(len(words))]
    joining, runs = {",", *_joining(language)}, list[list[int]]()
    near = (max(chances[max(0, at - 1) : at + 2]) for at in range(len(words)))
    inside = [at for at, most in enumerate(near) if most > _LEAST_INSIDE and chances[at] > _LEAST_BESIDE]
    for at in (at for at in inside if known[at] != ","):
        if runs and {*known[runs[-1][-1] + 1 : at]} <= joining | food_words(language).joiners:  # "biscotti senza uova"
            runs[-1].append(at)
        else:
            runs.append([at])
    names = ([at for at in run if known[at] not in joining] for run in runs)
    return [text[words[run[0]].start : words[last[-1]].end] for run, last in zip(runs, names, strict=True) if last]


def clues(words: Sequence[str], at: int, label: str) -> set[str]:
    """What the tagger is told of one word: itself, its neighbours, and what comes before and after it."""
    earlier, last, word, following, later = ["^", "^", *words, "$", "$"][at : at + 5]
    near = {word, f"{last}<", f">{following}", f"{last}<{word}", f"{word}>{following}"}
    far = {f"{one}<<" for one in words[:at][-_REACH:]} | {f">>{one}" for one in words[at + 1 :][:_REACH]}
    area = label.partition(".")[0]
    return {*near, *far, f"{earlier} {last}<", f">{following} {later}", *(f"{area}:{one}" for one in near)}


def foods_named(text: str, language: str, today: date) -> dict[str, Item]:
    """Each food with the amount that stands before it, by the words that say so."""
    text, start = tidy(text[:LONGEST]), 0
    found: dict[str, Item] = {}
    for mention in mentions(text, language):
        before, name = text[start : mention.start].split(" ")[-_LONGEST_AMOUNT - 1 :], text[mention.start : mention.end]
        for skipped in range(len(before)):
            read = read_items(said := " ".join(before[skipped:]) + name, language, today)
            if [item.food for item in read.items] == [food_called(name, language)] and read.is_whole:
                found[said.strip()] = read.items[0]
                break
        start = mention.end
    measured = {item.food for item in found.values() if item.quantity.amount}
    found = {said: item for said, item in found.items() if item.quantity.amount or item.food not in measured}
    doubts = () if found else read_items(text, language, today).doubts  # "3 zuchini"
    return found | {doubt.text: doubt.item for doubt in doubts if doubt.item.quantity.amount}


def tokens(text: str, language: str) -> list[str]:
    """Its words and commas, with a placeholder for each food, number and weekday."""
    return [word.text for word in _words(tidy(text[:LONGEST]), language)]


def _joining(language: str) -> set[str]:
    return {*word_list("manners", "articles", language), *word_list("manners", "links", language)}


@lru_cache(maxsize=64)
def _words(text: str, language: str) -> list[_Word]:
    words = [_Word(FOOD, food.start, food.end) for food in mentions(text, language)]
    taken = {at for food in words for at in range(food.start, food.end)}
    words += [
        _Word(_kind(one[0], language), *one.span()) for one in _WORD.finditer(fold(text)) if one.start() not in taken
    ]
    return sorted(words, key=lambda word: word.start)


@lru_cache(maxsize=4096)
def _kind(word: str, language: str) -> str:
    if word[0].isdigit() or (word not in word_list("manners", "articles", language) and read_number(word, language)):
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
    texts = (text for label, spoken, text in classifier.examples(TASK) if spoken == language and label != FOREIGN)
    return frozenset(_WORD.findall(fold(" ".join(texts))))


@cache
def _weekdays() -> frozenset[str]:
    return frozenset(name for language in LANGUAGES for name in weekday_names(language))
