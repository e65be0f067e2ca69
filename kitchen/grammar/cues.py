"""Sentences that fit no template, read by their cue words in any order. The cues are in `data/<language>/cues.toml`.

Every word must be a cue, a filler, a day or part of one run of things, so "don't", "if" or "Marco" leaves a sentence
to the model. Whoever takes the intent still checks that the things are foods.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

from kitchen.data import languages_from, read_toml
from kitchen.grammar.dates import date_at
from kitchen.grammar.days import may_name_a_day
from kitchen.grammar.phrases import Phrase
from kitchen.grammar.words import Vocabulary, Words, expand

_LONGEST = 160
_MARKS = frozenset(",.;:!?-")
_FILLER, _ARTICLE, _ASKED, _DAY, _THINGS = "filler", "article", "asked", "day", "things"


@dataclass(frozen=True, slots=True)
class _Rule:
    intent: str
    needs: frozenset[str]
    allows: frozenset[str]
    slots: Mapping[str, str]


@dataclass(slots=True)
class _Reading:
    cues: set[str] = field(default_factory=set)
    days: list[str] = field(default_factory=list)
    things: str = ""


def cued_phrases(text: str, language: str, today: date) -> Iterator[Phrase]:
    """Every intent whose rule accounts for all of the text."""
    if len(text) > _LONGEST or "\n" in text:
        return
    words = Words(text, language)
    for spoken in languages_from(language):
        if reading := _read(words, _vocabulary(spoken), today):
            said = {_THINGS: reading.things, _DAY: " ".join(reading.days)}
            for rule in _rules():
                if rule.needs <= reading.cues <= rule.allows:
                    yield Phrase(rule.intent, {name: one.format_map(said) for name, one in rule.slots.items()}, spoken)


def _read(words: Words, vocabulary: Vocabulary[str], today: date) -> _Reading | None:
    found = [vocabulary.at(words, at) for at in range(words.count)]
    if all(one is None or one[0] in (_FILLER, _ARTICLE) for one in found):
        return None
    reading, has_a_day = _Reading(), may_name_a_day(words.text, words.language, today)
    at, start, end, is_past_them = 0, None, 0, False
    while at < words.count:
        cue, after = found[at] or (_FILLER if words.folded[at] in _MARKS else _THINGS, at + 1)
        day = date_at(words, at, today) if has_a_day else None
        if day and (day[1] > after or (day[1] == after and cue == _THINGS)):
            cue, after = _DAY, day[1]
            reading.days.append(words.cut(at, after))
        if cue == _THINGS:
            if is_past_them:
                return None
            has_an_article = at > 0 and found[at - 1] == (_ARTICLE, at)  # "a lemon" is an amount
            start, end = at - has_an_article if start is None else start, after
        elif cue not in (_FILLER, _ARTICLE):
            is_past_them = start is not None
        reading.cues.add(cue)
        at = after
    if "?" in words.folded or _asking(words.language).at(words, 0):
        reading.cues.add(_ASKED)
    reading.cues -= {_FILLER, _ARTICLE}
    reading.things = "" if start is None else words.cut(start, end)
    return reading


@cache
def _data(language: str) -> Mapping[str, Any]:
    return read_toml(language, "cues.toml")


@cache
def _vocabulary(language: str) -> Vocabulary[str]:
    file = _data(language)
    return Vocabulary((expand(template, file), cue) for cue, template in file["cues"].items())


@cache
def _asking(language: str) -> Vocabulary[bool]:
    files = map(_data, languages_from(language))
    return Vocabulary((expand(file["asking"], file), True) for file in files)


@cache
def _rules() -> list[_Rule]:
    return [
        _Rule(rule["intent"], needs, needs | frozenset(rule.get("may", "").split()), rule.get("slots", {}))
        for rule in read_toml("cues.toml")["rule"]
        for needs in (frozenset(one.split()) for one in rule["needs"].split("|"))
    ]
