"""Whole sentences, matched against the templates in `data/<language>/phrases/`.

In a template `(a|b)` is a choice, `[a]` is optional, `<name>` is one of the file's `[rules]` and `{slot}` is any text.
A template matches the whole sentence or not at all. One that ends in `?` matches a question too, one in `??` only
a question, and no other matches one.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import count, islice

from kitchen.data import FOLDER, languages_from, read_toml
from kitchen.lexicon.text import fold, tidy

LONGEST = 400
_LONGEST_OPENING = 5  # words
_KEY = 4  # letters of a first word
_TOKEN = re.compile(r"\{(\w+)\}|<(\w+)>|([^\s()\[\]|{<]+)|(\S)")
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}
# Every word brings the gap after it, so an optional word that is left out leaves none behind.
_GAP = r"[\s,;:.!]++"


@dataclass(frozen=True, slots=True)
class Phrase:
    intent: str
    slots: Mapping[str, str]
    language: str


@dataclass(frozen=True, eq=False)
class _Template:
    rank: tuple[bool, int]  # one with no slot is the surer reading, whichever file it is in
    intent: str
    text: str
    rules: Mapping[str, str]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(_regex(f"({self.text.rstrip('?')}) [<closing>]", self.rules), re.DOTALL)

    @cached_property
    def clues(self) -> tuple[str, ...]:
        """One of these is in any text that it matches, which is cheaper to see than a slot is to try."""
        return tuple(_clues(iter(_TOKEN.findall(_spelled_out(self.text.rstrip("?"), self.rules)))))


def phrases(text: str, language: str) -> Iterator[Phrase]:
    """Every intent that the whole text fits, in the speaker's language first."""
    return iter(_phrases(text, language) if len(text) <= LONGEST else ())


def is_a_known_sentence(text: str, language: str) -> bool:
    """Whether some template's own words are in it: one that is all slot fits anything."""
    return any(_bare("".join(phrase.slots.values())) != _bare(tidy(text)) for phrase in phrases(text, language))


@cache
def known_words(language: str) -> frozenset[str]:
    """All that the templates are made of."""
    templates = {one for some in _by_first_word(language).values() for one in some}
    texts = {text for one in templates for text in (one.text, *one.rules.values())}
    return frozenset(re.findall(r"\w+", fold(re.sub(r"\{\w+}|<\w+>", " ", " ".join(texts)))))


@lru_cache(maxsize=64)  # several features read the same message
def _phrases(text: str, language: str) -> tuple[Phrase, ...]:
    text = tidy(text)
    asked = "?" in text
    text = text.replace("?", " ").strip(" \n.!…¿¡") + " "
    folded, found = fold(text), []
    letters = _bare(folded)
    for spoken in languages_from(language):
        starts, index = _starts(folded, spoken), _by_first_word(spoken)
        heads = [_bare(folded[start : start + 40]) for start in starts]
        firsts = {head[:length] for head in heads for length in range(_KEY + 1)}
        for template in sorted({one for first in firsts for one in index.get(first, ())}, key=lambda one: one.rank):
            if not any(map(letters.__contains__, template.clues)):
                continue
            marks = template.text.count("?")
            matches = (template.pattern.fullmatch(folded, start) for start in starts)
            if (marks >= 1 if asked else marks <= 1) and (match := next(filter(None, matches), None)):
                slots = {slot: text[slice(*match.span(slot))] for slot, said in match.groupdict().items() if said}
                found.append(Phrase(template.intent, slots, spoken))
    return tuple(found)


def _starts(folded: str, language: str) -> list[int]:
    """Where the sentence may begin, after as many opening words as can be."""
    gaps = [gap.end() for gap in islice(re.finditer(_GAP, folded), _LONGEST_OPENING)]
    return [*(end for end in reversed(gaps) if _opening(language).fullmatch(folded, 0, end)), 0]


@cache
def _opening(language: str) -> re.Pattern[str]:
    return re.compile(_regex("<opening>", read_toml(language, "manners.toml")))


@cache
def _by_first_word(language: str) -> dict[str, list[_Template]]:
    """So that a message is held against a few templates, and only those are ever compiled."""
    common, places = read_toml(language, "manners.toml"), count()
    index: dict[str, list[_Template]] = {}
    for path in sorted((FOLDER / language / "phrases").glob("*.toml")):
        intents = read_toml(language, "phrases", path.name)
        rules = common | intents.pop("rules", {})
        for intent, text in ((intent, text) for intent, texts in intents.items() for text in texts):
            whole = _spelled_out(text.rstrip("?"), rules)
            template = _Template(("{" in whole, next(places)), intent, text, rules)
            for first in _firsts(iter(_TOKEN.findall(whole)))[0]:
                index.setdefault(first, []).append(template)
    return index


def _spelled_out(template: str, rules: Mapping[str, str]) -> str:
    return re.sub(r"<(\w+)>", lambda rule: f"({_spelled_out(rules[rule[1]], rules)})", template)


def _firsts(tokens: Iterator[tuple[str, str, str, str]]) -> tuple[set[str], bool]:
    """How a group can begin (with "" for a slot, which is anything), and whether it can be empty."""
    firsts: set[str] = set()
    at_start, can_be_empty = True, False
    for _, _, word, mark in tokens:
        if mark in (")", "]"):
            break
        if mark == "|":
            at_start, can_be_empty = True, can_be_empty or at_start
            continue
        these, skippable = _firsts(tokens) if mark else ({_bare(fold(word))[:_KEY]}, False)
        firsts |= these if at_start else set()
        at_start = at_start and (skippable or mark == "[")
    return firsts, can_be_empty or at_start


def _clues(tokens: Iterator[tuple[str, str, str, str]]) -> set[str]:
    """For each choice of a group, the words of its most telling part that cannot be left out ("" for a slot)."""
    choices: list[list[set[str]]] = [[{""}]]
    for _, _, word, mark in tokens:
        if mark in (")", "]"):
            break
        if mark == "|":
            choices.append([{""}])
            continue
        these = _clues(tokens) if mark else {_bare(fold(word))}
        choices[-1] += [] if mark == "[" else [these]
    return {clue for parts in choices for clue in max(parts, key=lambda part: min(map(len, part)))}


def _bare(text: str) -> str:
    return re.sub(r"\W", "", text)


def _regex(template: str, rules: Mapping[str, str]) -> str:
    def translate(slot: str, rule: str, word: str, mark: str) -> str:
        if slot:
            return rf"(?P<{slot}>\S.*?){_GAP}"
        if rule:
            return f"(?:{_regex(rules[rule], rules)})"
        return _word(fold(word)) if word else _SYNTAX[mark]

    return "".join(translate(*token) for token in _TOKEN.findall(template))


def _word(word: str) -> str:
    """People leave apostrophes out, space them, and type one for an accent: "ce", "c' e", "c'e'"."""
    source = re.escape(word).replace("'", "'? ?")
    return source if word.endswith("'") else f"{source}'?{_GAP}"
