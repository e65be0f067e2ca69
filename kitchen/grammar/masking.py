"""A message as clauses in which each food and diet is a placeholder, so that what is learned of one holds for all.

The words for diets, and the few that join names together, are in `data/<language>/grammar/mentions.toml`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from rapidfuzz.distance import OSA

from kitchen.data import FALLBACK
from kitchen.grammar import diets
from kitchen.lexicon import kinship
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.words import spoken, word_list
from kitchen.restrictions import OBSERVED, Restrictions

FOOD = "FOOD"  # one food, or a list of them
LABEL = "LABEL"  # said of people and of products alike: "vegan", "egg and nut free"
CONDITION = "CONDITION"  # only ever someone's: "coeliac", "pregnant"
NO_FOOD = "OTHER"  # another thing to be allergic to: pollen, cats
CUES = frozenset({"HARM", "BODY", "CARE", "BAN", "DANGER", "FAITH"})  # the rows of `cues`
_LONGEST_NAME = 4  # words
_WORD = re.compile(r"(?<!\S)/(?=\w)|[^\W_]+?(?=free\b|into?l|aller?g)|[^\W_]+|\?")
_SENTENCE = re.compile(r"(?:\b(?:dr|mrs?|st|dott)\.|[^.!?\n])+\??")
_PAUSE = re.compile(r"[,;:()]| [-–—] ")
_NO_CLUE = re.compile(r"https?://\S+|@\w+|\bubaldo\b", re.IGNORECASE)  # in a group every message has his name


@dataclass(frozen=True, slots=True)
class Token:
    text: str  # a folded word, or a placeholder
    avoids: tuple[Restrictions, ...] = ()  # for each name that it stands for
    old: frozenset[Restrictions] = frozenset()  # those of them that are no news

    @property
    def news(self) -> tuple[Restrictions, ...]:
        return tuple(one for one in self.avoids if one not in self.old)


Tokens = tuple[Token, ...]  # of a clause, or of several


def clauses(text: str, language: str) -> list[Tokens]:
    return [clause for sentence in sentences(text, language) for clause in sentence]


def sentences(text: str, language: str) -> list[list[Tokens]]:
    plain = fold(tidy(_NO_CLUE.sub("", text).translate(_emoji()))).replace("n't", "nt")
    return [[*_clauses(sentence, language)] for sentence in _SENTENCE.findall(plain)]


def masked(text: str, language: str) -> list[str]:
    return plain_words(token for clause in clauses(text, language) for token in clause)


def plain_words(tokens: Iterable[Token]) -> list[str]:
    """What the classifier sees: words that do the same job, such as "son" and "wife", are one."""
    return [(_row("alike", token.text) or "").upper() or token.text for token in tokens]


@lru_cache(maxsize=16384)
def is_word(kind: str, word: str) -> bool:
    """Whether the word is among those of that kind in any language."""
    return bool(word_list("mentions", kind).pattern.fullmatch(word))


def expression(kind: str) -> str:
    return word_list("mentions", kind).expression


@lru_cache(maxsize=4096)
def misspelt_food(word: str, language: str) -> Restrictions | None:
    meant = next((name for name in diets.single_words(language) if name[0] == word[0] and _is_a_slip(word, name)), None)
    return diets.intolerance(meant, language) if meant else None


def _clauses(sentence: str, language: str) -> Iterator[Tokens]:
    for part in _PAUSE.split(sentence):
        clause: list[Token] = []
        for token in _tokens([*map(_spelt, _WORD.findall(part))], language):
            if clause and is_word("turning", token.text):
                yield tuple(clause)
                clause = []
            _append(clause, token)
        if clause:
            yield tuple(clause)


def _append(clause: list[Token], token: Token) -> None:
    """A food takes in its article and the list that it ends, and "free" makes a label of them."""
    if token.text == FOOD:
        start = len(clause)
        while start and is_word("linking", clause[start - 1].text):
            start -= 1
        if start and (last := clause[start - 1]).text == FOOD:
            clause[start - 1 :] = [Token(FOOD, last.avoids + token.avoids)]
            return
    if token.text in (FOOD, NO_FOOD) and clause and is_word("articles", clause[-1].text):
        clause[-1] = token
    elif clause and clause[-1].text == FOOD and is_word("free", token.text):
        clause[-1] = Token(LABEL, clause[-1].avoids)
    else:
        clause.append(token)


def _tokens(words: list[str], language: str) -> Iterator[Token]:
    at = 0
    while at < len(words):
        names = (tuple(words[at : at + size]) for size in range(min(_LONGEST_NAME, len(words) - at), 0, -1))
        size, token = next(((len(name), one) for name in names if (one := _named(name, language))), (1, None))
        yield token or Token("NUMBER" if words[at][0].isdigit() else words[at])
        at += size


@lru_cache(maxsize=16384)
def _named(words: tuple[str, ...], language: str) -> Token | None:
    name = " ".join(words)
    for table, text in (("conditions", CONDITION), ("labels", LABEL)):
        if row := _row(table, name):
            observed = frozenset(diet for diet in OBSERVED if diet == row)
            return Token(text, (Restrictions(diets=observed) if observed else kinship.ruled_out(row),))
    if row := _row("cues", name):
        return Token(row.upper())
    if is_word("no_food", name):
        return Token(NO_FOOD)
    if row := _row("stands_for", name):
        name, language = row.replace("_", " "), "en"
    elif is_word("linking", words[0]) or not words[0].isalpha() or not words[-1].isalpha():
        return None
    avoids = diets.intolerance(name, language)
    # In "gluten-free pasta" it is the label that matters.
    if not avoids or any(is_word("free", word) or is_word("without", word) or _row("labels", word) for word in words):
        return None
    return Token(FOOD, (avoids,))


@lru_cache(maxsize=4096)
def _spelt(word: str) -> str:
    often = word_list("mentions", "often_misspelt")
    return word if word in often else next((one for one in often if one[0] == word[0] and _is_a_slip(word, one)), word)


@cache
def _emoji() -> dict[int, str]:
    return {
        ord(one): f" {word} "
        for data in spoken(FALLBACK, "mentions")
        for word, some in data["emoji"].items()
        for one in some
    }


@lru_cache(maxsize=4096)
def _row(table: str, name: str) -> str | None:
    found = _rows(table).fullmatch(name)
    return found.lastgroup if found else None


def _is_a_slip(word: str, name: str) -> bool:
    """Doubled letters, two that changed places, or a wrong one in a long word."""
    if len(word) < 3:
        return False
    if [letter for letter, _ in groupby(word)] == [letter for letter, _ in groupby(name)]:
        return True
    slips = OSA.distance(word, name, score_cutoff=2)
    if slips == 1:
        shortest = 4 if sorted(word) == sorted(name) else 6 if len(word) != len(name) else 7
        return len(word) >= shortest
    return slips == 2 and len(word) > 10 and word[:2] == name[:2] and word[-1] == name[-1]


@cache
def _rows(table: str) -> re.Pattern[str]:
    rows = sorted({row for data in spoken(FALLBACK, "mentions") for row in data[table]})
    return re.compile("|".join(f"(?P<{row}>{expression(f'{table}.{row}')})" for row in rows))
