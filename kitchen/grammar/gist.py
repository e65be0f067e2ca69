"""The gist of a sentence that no template has: "Tommaso le melanzane non le mangia", "hmm no, next".

Word order varies without end, but the words do not. `data/<language>/gist.toml` sorts them into kinds, and a gist is a
set of kinds with a plain sentence that says the same. One word of no kind, or of a kind that the gist does not allow,
and the sentence is not understood: so a "not", an "if" or a past tense is never passed over.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from string import Formatter

from kitchen.cookbook.wish import wish_words
from kitchen.data import FOLDER, read_toml
from kitchen.grammar import diets
from kitchen.grammar.diners import people_words
from kitchen.grammar.text import fold, tidy

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 20
_LONGEST_CUE, _LONGEST_NAME = 6, 4  # words
_IDLE, _LINK = "idle", "link"  # allowed anywhere; only a link may stand inside a slot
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


def paraphrases(text: str, language: str, known: Collection[str] = ()) -> Iterator[str]:
    """Plain sentences that say what the text does. `known` are the names of those at the table."""
    text = tidy(text)
    if not (cues := _cues(text, language, {word for name in known for word in _WORD.findall(fold(name))})):
        return
    is_asked = "?" in text or _asking(language).match(fold(text))
    kinds = {cue.kind for cue in cues} | ({"?"} if is_asked else set())
    for gist in _gists(language):
        if gist.fits(kinds):
            slots = {slot: _said(slot, cues, text) for _, slot, _, _ in Formatter().parse(gist.say) if slot}
            if all(slots.values()):
                yield gist.say.format_map(slots)


def _cues(text: str, language: str, known: Collection[str]) -> list[_Cue] | None:
    """It stops at the first strange word, which in plain chat comes soon."""
    words, cues, at = list(_WORD.finditer(fold(text))), list[_Cue](), 0
    if len(words) > _MOST_WORDS or not _gists(language):
        return None
    while at < len(words):
        for last in reversed(range(at, min(at + _LONGEST_CUE, len(words)))):
            start, end = words[at].start(), words[last].end()
            said = " ".join(word[0] for word in words[at : last + 1])
            if kind := _vocabulary(language).get(said) or _kind_of(said, text[start:end], language, known):
                cues.append(_Cue(kind, start, end))
                at = last + 1
                break
        else:
            return None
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
    if not places or any(cue.kind not in (slot, _LINK) for cue in cues[places[0] : places[-1]]):
        return ""
    before = cues[places[0] - 1] if places[0] else None
    is_owned = before and fold(text[before.start : before.end]) in people_words("possessives")
    return text[before.start if before and is_owned else cues[places[0]].start : cues[places[-1]].end]


@cache
def _asking(language: str) -> re.Pattern[str]:
    return re.compile(read_toml(language, "gist.toml")["asking"])


@cache
def _vocabulary(language: str) -> Mapping[str, str]:
    kinds = read_toml(language, "gist.toml")["words"]
    return {" ".join(_WORD.findall(fold(cue))): kind for kind, cues in kinds.items() for cue in cues.split(",")}


@cache
def _gists(language: str) -> list[_Gist]:
    """A language may do without."""
    entries = read_toml(language, "gist.toml")["gist"] if (FOLDER / language / "gist.toml").exists() else []
    return [
        _Gist(
            entry["say"],
            tuple(frozenset(kinds.split()) for kinds in entry["needs"]),
            frozenset({_IDLE, _LINK, *entry.get("may", "").split()}),
        )
        for entry in entries
    ]
