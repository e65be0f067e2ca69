"""The foods that a cook's words really name. The words are in `data/<language>/cooking.toml`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from kitchen.data import LANGUAGES, languages_from, read_toml
from kitchen.food import OWN, FoodId
from kitchen.lexicon import names
from kitchen.lexicon.text import fold

_WORD = re.compile(r"[^\W_]+")
_IS = re.compile(r"\b[èÈ]\b")
_LONGEST_CACHED = 400  # a step is read again at every audit; a speech is not
_LOOK_BACK = 48  # characters; it keeps reading linear in the length of the text


@dataclass(frozen=True, slots=True)
class Named:
    """A food in a text, and the folded words on either side of it."""

    food: FoodId
    word: str
    start: int
    end: int
    before: str
    after: str
    language: str

    def follows(self, key: str) -> bool:
        return bool(_ending(key, self.language).search(self.before))

    def precedes(self, key: str) -> re.Match[str] | None:
        return _opening(key, self.language).match(self.after)

    @property
    def is_brought(self) -> bool:
        """Whether the words around it put it into the dish or beside it, or give it an amount."""
        return any(map(self.follows, ("taking_in", "beside", "amount", "insisted"))) or bool(self.precedes("going_in"))

    @property
    def is_an_outcome(self) -> bool:
        return self.follows("turning_into") and self.follows("a_new_one") and bool(self.precedes("ends_a_phrase"))

    @property
    def is_a_figure(self) -> bool:
        """Probably only a likeness or the dish's own name: "until it is butter", "chestnut brown", "the curry"."""
        is_a_colour = self.precedes("a_colour") and not self.follows("definite")
        is_likened = is_a_colour or self.follows("likened") or self.word in _set("also_a_dish", self.language)
        return (is_likened or self.is_an_outcome) and not self.is_brought


@cache
def vocabulary(language: str) -> dict[str, Any]:
    return read_toml(language, "cooking.toml")


def source(key: str, language: str) -> str:
    """An entry as one regular expression: a list is a choice, and `<name>` is another entry."""
    entry = vocabulary(language)[key]
    choice = entry if isinstance(entry, str) else "|".join(entry)
    return "(?:" + re.sub(r"(?<!\?P)<(\w+)>", lambda name: source(name[1], language), choice) + ")"


@cache
def pattern(key: str, language: str | None = None, edge: str = r"\b") -> re.Pattern[str]:
    """The entry as whole words of folded text, in one language or in any."""
    choice = "|".join(source(key, spoken) for spoken in ([language] if language else LANGUAGES))
    return re.compile(rf"{edge}(?:{choice})(?!\w)")


def fits(key: str, language: str, folded: str) -> bool:
    return bool(_opening(key, language).fullmatch(folded))


def folded_with_is(text: str) -> str:
    """Folded, but "è" (is) stays apart from "e" (and)."""
    return "è".join(map(fold, _IS.split(text)))


def whole_words(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(fold(words))}(?!\w)")


def visible(text: str) -> str:
    """On one line and without the unseen characters that could split a word."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    if not text.isprintable():
        text = "".join(one for one in text if one.isspace() or unicodedata.category(one) not in ("Cf", "Cc", "Cs"))
    return " ".join(text.split())


def language_of(text: str, expected: str) -> str:
    words = Counter(_WORD.findall(fold(text)))
    return max(languages_from(expected), key=lambda spoken: sum(words[word] for word in _set("common", spoken)))


def foods_named(text: str, language: str) -> list[FoodId]:
    return [named.food for named in read(visible(text), language)]


@lru_cache(maxsize=2048)
def without_its_state(name: str, language: str) -> FoodId | None:
    """The food that "whipped cream" or "succo di limone" is a state or a part of."""
    bare, states = pattern("state", language).subn("", fold(name))
    return names.exact(bare.strip(" '"), language) if states else None


def not_food(text: str) -> list[str]:
    folded = _blanked(fold(text), pattern("washing_up").finditer(fold(text)))
    return [text[slice(*match.span())] for match in pattern("not_food").finditer(folded)]


def own_in(texts: Iterable[str], foods: Iterable[FoodId]) -> tuple[FoodId, ...]:
    """Those of a household's own foods that are worth looking for in these texts."""
    folded = fold("\n".join(texts))
    return tuple(sorted({food for food in foods if food.startswith(OWN) and fold(food.removeprefix(OWN)) in folded}))


def read(text: str, expected: str, own: tuple[FoodId, ...] = ()) -> tuple[Named, ...]:
    """Every food that a `visible` text names as food, leaving out "without butter" and "the size of a walnut"."""
    return (_read if len(text) <= _LONGEST_CACHED else _read.__wrapped__)(text, expected, own)


@lru_cache(maxsize=2048)
def _read(text: str, expected: str, own: tuple[FoodId, ...]) -> tuple[Named, ...]:
    language, folded = language_of(text, expected), fold(text)
    literal = _blanked(folded, pattern("idioms").finditer(folded))
    around = folded_with_is(text)
    found: list[Named] = []
    absent_until, last_end = -1, 0
    for one in sorted(_candidates(folded, literal, language, own), key=lambda one: (one.start, -one.end)):
        if one.start < last_end:
            continue
        last_end = one.end
        before, after = around[max(0, one.start - _LOOK_BACK) : one.start], around[one.end : one.end + _LOOK_BACK]
        named = Named(one.food, folded[one.start : one.end], one.start, one.end, before, after, language)
        if not _means_a_food(named):
            continue
        nor = absent_until >= 0 and _opening("nor", language).fullmatch(folded, absent_until, one.start)
        if nor or (named.follows("absent") and not (named.follows("insisted") or named.follows("turning_into"))):
            absent_until = one.end
        elif not (named.precedes("absent_after") or named.precedes("tool_after") or named.follows("tool_before")):
            found.append(named)
    return tuple(found)


def _means_a_food(named: Named) -> bool:
    word, language = named.word, named.language
    if named.follows("an_order_opens") and named.precedes("an_object") and fits("a_mere_verb", language, word):
        return False
    return word not in _set("plain", language) and (word not in _set("weak", language) or named.follows("as_a_noun"))


def _candidates(folded: str, literal: str, language: str, own: tuple[FoodId, ...]) -> Iterator[names.Mention]:
    """Where two start together the longer wins, and then the earlier of these."""
    for food in own:
        for match in whole_words(food.removeprefix(OWN)).finditer(folded):
            yield names.Mention(food, *match.span())
    for spoken in languages_from(language):
        implying, foods = _implied(spoken)
        for match in implying.finditer(literal):
            yield names.Mention(foods[(match.lastindex or 0) - 1], *match.span())
        for mention in names.mentions(literal, spoken):
            word = folded[mention.start : mention.end]
            foreign = spoken != language and (word in _set("plain", spoken) or word in _set("weak", spoken))
            if not foreign and not re.search(r"[.,;:!?#]", literal[mention.start : mention.end]):
                yield mention
            elif not foreign:
                yield from _apart(mention, literal, spoken)


def _apart(mention: names.Mention, literal: str, language: str) -> Iterator[names.Mention]:
    """A name does not run over a comma: "chicken, stock" is two foods."""
    for part in re.compile(r"[^.,;:!?#]+").finditer(literal, mention.start, mention.end):
        for one in names.mentions(part[0], language):
            yield names.Mention(one.food, part.start() + one.start, part.start() + one.end)


def _blanked(text: str, matches: Iterable[re.Match[str]]) -> str:
    pieces, at = [], 0
    for match in matches:
        pieces += [text[at : match.start()], "#" * len(match[0])]
        at = match.end()
    return "".join(pieces) + text[at:]


@cache
def _set(key: str, language: str) -> frozenset[str]:
    return frozenset(vocabulary(language)[key])


@cache
def _implied(language: str) -> tuple[re.Pattern[str], list[FoodId]]:
    table = vocabulary(language)["implies"]
    groups = "|".join(f"({re.sub(r'[(](?![?])', '(?:', words)})" for words in table.values())
    return re.compile(rf"\b(?:{groups})\b"), list(table)


@cache
def _ending(key: str, language: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|\b){source(key, language)}\Z")


@cache
def _opening(key: str, language: str) -> re.Pattern[str]:
    return re.compile(source(key, language))
