"""The gist of a sentence that no template has: "Tommaso le melanzane non le mangia", "hmm no, next".

Word order varies without end, but the words do not. Each file of `data/<language>/gists/` sorts a topic's words into
kinds, and a gist is a set of kinds with a plain sentence that says the same. One word of no kind, or of a kind that the
gist does not allow, and the sentence is not understood: so a "not", an "if" or a past tense is never passed over.

An open topic, such as shopping, cannot list its nouns. There the words of no kind must stand together, as the `things`.
Cues are set apart by commas, and may be templates: "(go|goes) off".
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from string import Formatter

from kitchen.cookbook.wish import wish_words
from kitchen.data import FOLDER, languages_from, read_toml
from kitchen.grammar import diets
from kitchen.grammar.dates import read_date
from kitchen.grammar.days import may_name_a_day
from kitchen.grammar.diners import people_words
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.words import expand

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 20
_LONGEST_CUE, _LONGEST_NAME = 6, 4  # words
_IDLE, _LINK, _ARTICLE = "idle", "link", "article"  # the last two may stand inside a slot
_ANYWHERE = frozenset({_IDLE, _LINK, _ARTICLE})
_THINGS, _DAY = "things", "day"
_PEOPLE = ("names", "relations", "children", "all_children", "couples")
_WISHED = ("food", "mood", "dish")


@dataclass(frozen=True, slots=True)
class _Cue:
    kind: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class _Gist:
    say: str
    needs: tuple[frozenset[str], ...]  # any one of these sets
    may: frozenset[str]

    def fits(self, kinds: set[str]) -> bool:
        return any(needed <= kinds <= needed | self.may for needed in self.needs)


@dataclass(frozen=True, slots=True)
class _Topic:
    kinds: Mapping[str, str]  # by cue
    openers: frozenset[str]  # the first words of the cues
    telling: frozenset[str]  # a word of each cue that means something: most plain chat has none
    asking: re.Pattern[str]
    gists: tuple[_Gist, ...]
    is_open: bool


def paraphrases(text: str, language: str, known: Collection[str] = (), today: date | None = None) -> Iterator[str]:
    """Plain sentences that say what the text does. `known` are the names of those at the table."""
    text = tidy(text)
    words, names = list(_WORD.finditer(fold(text))), {word for name in known for word in _WORD.findall(fold(name))}
    has_a_day = today is not None and len(words) <= _MOST_WORDS and may_name_a_day(text, language, today)

    def a_name(said: str, as_typed: str) -> str | None:
        return _kind_of(said, as_typed, language, names)

    def a_day(_: str, as_typed: str) -> str | None:
        return _DAY if today and read_date(as_typed, language, today) else None

    for topic in _topics(language) if len(words) <= _MOST_WORDS else ():
        other_kind = (a_day if has_a_day else None) if topic.is_open else a_name
        if not (cues := _cues(text, words, topic, other_kind)):
            continue
        kinds = {cue.kind for cue in cues} | ({"?"} if "?" in text or topic.asking.match(fold(text)) else set())
        for gist in topic.gists:
            if gist.fits(kinds):
                slots = {slot: _said(slot, cues, text) for _, slot, _, _ in Formatter().parse(gist.say) if slot}
                if all(slots.values()):
                    yield gist.say.format_map(slots)


def _cues(
    text: str, words: list[re.Match[str]], topic: _Topic, other_kind: Callable[[str, str], str | None] | None
) -> list[_Cue] | None:
    """A closed topic stops at the first strange word, which in plain chat comes soon."""
    cues, at = list[_Cue](), 0
    if topic.is_open and topic.telling.isdisjoint(word[0] for word in words):
        return None
    while at < len(words):
        start, longest = words[at].start(), _LONGEST_CUE if other_kind or words[at][0] in topic.openers else 0
        for last in reversed(range(at, min(at + longest, len(words)))):
            said, end = " ".join(word[0] for word in words[at : last + 1]), words[last].end()
            if kind := topic.kinds.get(said) or (other_kind and other_kind(said, text[start:end])):
                break
        else:
            if not topic.is_open:
                return None
            kind, last = _THINGS, at
        cues.append(_Cue(kind, start, words[last].end()))
        at = last + 1
    return cues


def _kind_of(said: str, as_typed: str, language: str, known: Collection[str]) -> str | None:
    if said.count(" ") >= _LONGEST_NAME:
        return None
    if said in known or any(said in people_words(kind) for kind in _PEOPLE):
        return "who"
    if diets.diet(as_typed, language):
        return "diet"
    return "food" if diets.intolerance(as_typed, language) else wish_words(language).get(said)


def _said(slot: str, cues: list[_Cue], text: str) -> str:
    """Empty unless it is all in one place: "Ann nuts and Bob milk" has two people and two foods, but no one pair."""
    if slot == "wish":
        return " ".join(text[cue.start : cue.end] for cue in cues if cue.kind in _WISHED)
    places = [at for at, cue in enumerate(cues) if cue.kind == slot]
    if not places or any(cue.kind not in (slot, _LINK, _ARTICLE) for cue in cues[places[0] : places[-1]]):
        return ""
    first = cues[places[0]]
    if places[0] and _goes_with(before := cues[places[0] - 1], slot, text):
        first = before
    return text[first.start : cues[places[-1]].end]


def _goes_with(before: _Cue, slot: str, text: str) -> bool:
    """ "A lemon" is an amount, and "my daughter" a person."""
    if slot in (_THINGS, _DAY):
        return before.kind == _ARTICLE
    return fold(text[before.start : before.end]) in people_words("possessives")


def spellings(cues: str) -> list[str]:
    """Each cue of a list as it is compared. People leave apostrophes out."""
    phrases = [phrase for cue in cues.split(",") for phrase in expand(cue, {})]
    written = (one for phrase in phrases for one in dict.fromkeys((phrase, phrase.replace("'", ""))))
    return [" ".join(_WORD.findall(one)) for one in written]


@cache
def _topics(language: str) -> list[_Topic]:
    """The speaker's, which may be none, and every open one: a note of three words seldom shows its language."""
    return [
        topic
        for spoken in languages_from(language)
        for path in sorted((FOLDER / spoken / "gists").glob("*.toml"))
        if (topic := _topic(spoken, path.name)).is_open or spoken == language
    ]


@cache
def _topic(language: str, name: str) -> _Topic:
    file = read_toml(language, "gists", name)
    kinds = {cue: kind for kind, cues in reversed(file["words"].items()) for cue in spellings(cues)}
    gists = tuple(
        _Gist(
            entry["say"],
            tuple(frozenset(needed.split()) for needed in entry["needs"]),
            _ANYWHERE | frozenset(entry.get("may", "").split()),
        )
        for entry in file["gist"]
    )
    openers = frozenset(cue.partition(" ")[0] for cue in kinds)
    telling = frozenset(max(cue.split(), key=len) for cue, kind in kinds.items() if cue and kind not in _ANYWHERE)
    return _Topic(kinds, openers, telling, re.compile(file["asking"]), gists, file.get("is_open", False))
