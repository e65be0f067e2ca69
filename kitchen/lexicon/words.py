"""Text cut into words, and the one way to the word lists and templates of `data/<language>/grammar/`.

A `Vocabulary` is matched at one of `Words`, a tree against a `Wording`, and a `WordList` against plain text.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from kitchen.data import FALLBACK, LANGUAGES, languages_from, read_toml
from kitchen.lexicon.templates import Template, Tree, branch, grown, pieces_of
from kitchen.lexicon.text import fold, tidy

T = TypeVar("T")

_WORD = re.compile(
    r"""\d{4}-\d\d?-\d\d?(?!\d) | \d\d?-\d\d?-\d{2,4}(?!\d)  # a date
      | 1[ ]/[ ][2348](?![\d.,]) | 2[ ]/[ ]3(?![\d.,]) | 3[ ]/[ ]4(?![\d.,])
      | \d+(?:[.,/⁄]\d+)*(?:e[+-]?\d+)? | (?<![\w.,])\.\d+    # a number, well formed or not
      | [^\W\d_¼-¾⅐-⅞]+ | [^ ']""",
    re.VERBOSE,
)
_LOOK_AHEAD = 4


class Words:
    """A text as folded words, numbers and marks. A look a little past either end finds an empty word."""

    __slots__ = ("_spans", "count", "folded", "language", "numbers", "text")

    def __init__(self, text: str, language: str) -> None:
        self.text = tidy(text)
        self.language = language
        found = list(_WORD.finditer(fold(self.text)))
        self.count = len(found)
        self.folded = [word[0] for word in found] + [""] * _LOOK_AHEAD
        self.numbers: dict[int, Any] = {}  # as `number_at` has read them, by their first word
        self._spans = [word.span() for word in found]

    def cut(self, start: int, end: int) -> str:
        """These words as they were typed."""
        return self.text[self._spans[start][0] : self._spans[end - 1][1]] if start < end else ""

    def gap(self, at: int) -> str:
        """What stands between this word and the one before: nothing, a space or an apostrophe."""
        return self.text[self._spans[at - 1][1] if at else 0 : self._spans[at][0]]

    def is_glued(self, at: int) -> bool:
        """Whether nothing stands between this word and the one before."""
        return 0 < at < self.count and self._spans[at - 1][1] == self._spans[at][0]

    def is_elided(self, at: int) -> bool:
        """Whether an apostrophe follows, which tells an article from a litre."""
        end = self._spans[at][1]
        return fold(self.text[end : end + 1]) == "'"

    def past(self, at: int, *marks: str) -> int:
        return at + 1 if self.folded[at] in marks else at

    def skip(self, topic: str, key: str, at: int) -> int:
        """Past the phrase of that template which starts here; `at` itself where none does."""
        return listed(self.language, topic, key).past(self, at)

    def opens(self, topic: str, key: str, at: int) -> bool:
        return self.skip(topic, key, at) > at

    def has(self, topic: str, key: str, start: int = 0, end: int | None = None) -> bool:
        """Whether such a phrase starts anywhere among these words."""
        return any(self.opens(topic, key, at) for at in range(start, self.count if end is None else end))


class Vocabulary(Generic[T]):
    """Phrases and what they mean. The longest one wins, and of two alike the one given first.

    A hyphen between two of a phrase's words counts as a space.
    """

    def __init__(self, meanings: Iterable[tuple[Iterable[str], T]]) -> None:
        self._tree = grown(
            [
                (pieces, meaning)
                for phrases, meaning in meanings
                for pieces in ([phrases.pieces] if isinstance(phrases, Template) else map(pieces_of, phrases))
            ]
        )

    @property
    def openers(self) -> frozenset[str]:
        return frozenset(filter(None, self._tree))

    def at(self, words: Words, at: int) -> tuple[T, int] | None:
        """The meaning of the phrase that starts here, and where it ends."""
        found, node, folded = None, self._tree, words.folded
        while folded[at] in node:
            node, at = branch(node, folded[at]), at + 1
            if None in node:
                found = node[None][0], at
            if folded[at] == "-" and "-" not in node and words.is_glued(at) and words.is_glued(at + 1):
                at += 1
        return found

    def past(self, words: Words, at: int) -> int:
        """Where the phrase that starts here ends; `at` itself where there is none."""
        found = self.at(words, at) if words.folded[at] in self._tree else None
        return found[1] if found else at


class WordList:
    """Folded phrases. In one, `*` is any ending, `{word}` any word and `{end}` the end of the text."""

    def __init__(self, phrases: Iterable[str], unless: Iterable[str] = ()) -> None:
        self._phrases, self._unless = dict.fromkeys(phrases), list(unless)

    def __iter__(self) -> Iterator[str]:
        return iter(self._phrases)

    def __contains__(self, folded: str) -> bool:
        """As it is written here. For one with a wildcard, `pattern.fullmatch` tells."""
        return folded in self._phrases

    @cached_property
    def expression(self) -> str:
        """A regular expression for any of them, the longest first."""
        choices = "|".join(map(re.escape, sorted(self._phrases, key=len, reverse=True))) or "(?!)"
        return "(?:" + choices.replace(r"\*", r"\w*").replace(r"\{word\}", r"\w+").replace(r"\{end\}", "$") + ")"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds one as whole words of folded text, unless one of the exceptions starts there."""
        return re.compile(rf"\b(?!{WordList(self._unless).expression}\b){self.expression}(?:(?<=')|(?!\w))")


@cache
def data(language: str, topic: str) -> Mapping[str, Any]:
    """Any file's templates may say `<shop>`, for one of the chains."""
    file, chains = read_toml(language, "grammar", f"{topic}.toml"), read_toml("shops.toml")["chains"]
    return file | {"rules": file.get("rules", {}) | {"shop": f"({'|'.join(chains)})"}}


def spoken(language: str, topic: str) -> list[Mapping[str, Any]]:
    """A topic's data in every language, the speaker's first."""
    return [data(each, topic) for each in languages_from(language)]


def own(language: str, topic: str) -> Mapping[str, Any]:
    """A topic's data in the speaker's language."""
    return spoken(language, topic)[0]


@cache
def listed(language: str, topic: str, key: str) -> Vocabulary[bool]:
    """The phrases of one template."""
    return Vocabulary((Template.of(file[key], file), True) for file in spoken(language, topic))


def templates(language: str, topic: str, key: str) -> Iterator[tuple[Template, str]]:
    """Each template in a table, with its key; in a list, with its position."""
    for file in spoken(language, topic):
        written = file[key]
        for name, template in written.items() if isinstance(written, dict) else enumerate(written):
            yield Template.of(template, file), str(name)


@cache
def word_list(topic: str, key: str, language: str | None = None) -> WordList:
    """In one language, or in all. "labels.vegan" is a row of a table, and `[unless]` has a key's exceptions."""
    files = [data(each, topic) for each in ([language] if language else LANGUAGES)]
    return WordList(_spelled_out(files, key), _spelled_out(files, f"unless.{key}"))


@cache
def tree(topic: str, table: str, *languages: str) -> Tree:
    """The templates of a table, or a lone one. Each means its key's place in the English file, and that key."""
    files = [data(language, topic) for language in (FALLBACK, *languages)]
    tables = [{table: file[table]} if isinstance(file[table], str) else file[table] for file in files]
    keys = [key for rows in tables for key in rows]
    return grown(
        [
            (Template.of(template, file).pieces, (keys.index(key), key))
            for file, rows in zip(files[1:], tables[1:], strict=True)
            for key, written in rows.items()
            for template in ([written] if isinstance(written, str) else written)
        ]
    )


def table(language: str, topic: str, key: str) -> Iterator[tuple[list[str], str]]:
    """Each template in a table, spelled out, with its key."""
    return ((list(template), name) for template, name in templates(language, topic, key))


def expand(template: str, file: Mapping[str, Any]) -> list[str]:
    """Every phrase that a template stands for."""
    return list(Template.of(template, file))


def _spelled_out(files: list[Mapping[str, Any]], key: str) -> Iterator[str]:
    table, _, row = key.rpartition(".")
    for file in files:
        template = Template.of((file.get(table, {}) if table else file).get(row, ""), file)
        yield from filter(None, (" ".join(phrase.split()) for phrase in template))
