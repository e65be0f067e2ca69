"""Whole sentences, matched against the templates in `data/<language>/phrases/`.

In a template `(a|b)` is a choice, `[a]` is optional, `<name>` is one of the file's `[rules]` and `{slot}` is any text.
A template matches the whole sentence or not at all. One that ends in `?` matches a question too, one in `??` only
a question, and no other matches one.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from kitchen.data import FOLDER, languages_from, read_toml
from kitchen.grammar.text import fold, tidy

LONGEST = 400
_TOKEN = re.compile(r"\{(\w+)\}|<(\w+)>|([^\s()\[\]|{<]+)|(\S)")
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}
# Every word brings the gap after it, so an optional word that is left out leaves none behind.
_GAP = r"[\s,;:.!]++"


@dataclass(frozen=True, slots=True)
class Phrase:
    intent: str
    slots: Mapping[str, str]
    language: str


def phrases(text: str, language: str) -> Iterator[Phrase]:
    """Every intent that the whole text fits, in the speaker's language first."""
    if len(text) > LONGEST:
        return
    text = tidy(text)
    asked = "?" in text
    text = text.replace("?", " ").strip(" \n.!…") + " "
    folded = fold(text)
    for spoken in languages_from(language):
        for intent, marks, pattern in _patterns(spoken):
            if (marks >= 1 if asked else marks <= 1) and (match := pattern.fullmatch(folded)):
                slots = {slot: text[slice(*match.span(slot))] for slot, said in match.groupdict().items() if said}
                yield Phrase(intent, slots, spoken)


@cache
def _patterns(language: str) -> list[tuple[str, int, re.Pattern[str]]]:
    common = read_toml(language, "manners.toml")
    patterns = []
    for path in sorted((FOLDER / language / "phrases").glob("*.toml")):
        intents = read_toml(language, "phrases", path.name)
        rules = common | intents.pop("rules", {})
        for intent, templates in intents.items():
            for template in templates:
                source = _regex(f"[<opening>] ({template.rstrip('?')}) [<closing>]", rules)
                patterns.append((intent, template.count("?"), re.compile(source, re.DOTALL)))
    # A template with no slot is the surer reading, whichever file it is in.
    return sorted(patterns, key=lambda found: bool(found[2].groupindex))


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
