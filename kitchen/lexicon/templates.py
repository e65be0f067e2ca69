"""The one syntax for phrases in the data, and their matching.

`(a|b)` is a choice, `[a]` is optional, `<name>` is one of the file's `[rules]` and `{slot}` is one word or more.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from kitchen.lexicon.text import fold, tidy

# Letters, a space, an apostrophe, or a choice between runs of pieces.
Pieces: TypeAlias = tuple["str | tuple[Pieces, ...]", ...]
# By the next word; under None, the meanings of the words so far; under `...`, the tree after each slot.
Tree: TypeAlias = dict[Any, Any]
Filled: TypeAlias = tuple[tuple[str, int, int], ...]  # each slot, its first word and the word after its last

_WORD = re.compile(r"(?:[^\s,;:.!?'…¿¡]|(?<=\d)[,.:](?=\d))+")
_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}$")  # "ciaooo"
_TOKEN = re.compile(r"<\w+>|[()\[\]|']|\s+|[^()\[\]|<'\s]+")
_PLAIN = re.compile(r"[ ']|[^ ']+")


@dataclass(frozen=True, slots=True)
class Template:
    """One may stand for thousands of phrases, so it is spelled out only as far as a reader follows it."""

    pieces: Pieces

    @classmethod
    def of(cls, template: str, file: Mapping[str, Any]) -> Self:
        return cls((_choice(iter(_TOKEN.findall(fold(template))), file),))

    def __iter__(self) -> Iterator[str]:
        return _phrases(self.pieces)


class Wording:
    """A text as the words that templates are matched against. Punctuation only parts them."""

    def __init__(self, text: str) -> None:
        self.text = tidy(text)
        self._folded = fold(self.text)
        self._found = list(_WORD.finditer(self._folded))
        self.words = [_DRAWN_OUT.sub(r"\1", word[0]) for word in self._found]

    def cut(self, start: int, end: int) -> str:
        """These words as they were typed."""
        last = self._found[end - 1].end()
        return self.text[self._found[start].start() : last + self._folded.startswith("'", last)]

    def is_joined(self, at: int) -> bool:
        """Whether only an apostrophe stands between this word and the one before."""
        return 0 < at < len(self.words) and self._folded[self._found[at - 1].end() : self._found[at].start()] == "'"


def matches(tree: Tree, wording: Wording, at: int, filled: Filled = ()) -> Iterator[tuple[Any, int, Filled]]:
    """Each phrase that starts at this word: its meaning, where it ends, and its slots."""
    words = wording.words
    for meaning in tree.get(None, ()):
        yield meaning, at, filled
    if at == len(words):
        return
    if words[at] in tree:
        yield from matches(branch(tree, words[at]), wording, at + 1, filled)
    if ... not in tree:
        return
    if wording.is_joined(at) and words[at][0] not in "aehiou":  # a slot takes the oil of "l'olio", but no "we're" apart
        return
    for slot in tree[...]:
        after = branch(tree[...], slot)
        for end in range(at + 1, len(words) + 1):
            may_go_on = None in after or ... in after or (end < len(words) and words[end] in after)
            if may_go_on and not wording.is_joined(end):
                yield from matches(after, wording, end, (*filled, (slot, at, end)))


def grown(phrases: list[tuple[Pieces, Any]]) -> Tree:
    """One level of the tree. A branch stays a list of phrases until a text leads into it."""
    tree: Tree = {}
    for pieces, meaning in phrases:
        for word, rest in first_words(pieces):
            if word.startswith("{"):
                tree.setdefault(..., {}).setdefault(word[1:-1], []).append((rest, meaning))
            elif word:
                tree.setdefault(word, []).append((rest, meaning))
            elif meaning not in tree.setdefault(None, []):
                tree[None].append(meaning)
    return tree


def branch(tree: Tree, word: str) -> Tree:
    if isinstance(tree[word], list):
        tree[word] = grown(tree[word])
    found: Tree = tree[word]
    return found


def pieces_of(phrase: str) -> Pieces:
    return tuple(map(sys.intern, _PLAIN.findall(phrase)))


def first_words(pieces: Pieces, word: str = "", *, is_over: bool = False) -> Iterator[tuple[str, Pieces]]:
    """Each word that the pieces can begin with, and what is left of them; an empty word where they can end here.

    People leave apostrophes out, so "we 've" begins with "we" and with "weve".
    """
    for at, piece in enumerate(pieces, 1):
        if isinstance(piece, tuple):
            for option in piece:
                yield from first_words(option + pieces[at:], word, is_over=is_over)
            return
        if piece in " '":
            if word and not is_over:
                yield word, pieces[at:]
            is_over = bool(word) and piece == " "
        elif is_over:
            return
        else:
            word += piece
    if not is_over:
        yield word, ()


def _choice(tokens: Iterator[str], file: Mapping[str, Any]) -> tuple[Pieces, ...]:
    options: list[Pieces] = [()]
    for token in tokens:
        if token in ")]":
            break
        if token == "|":
            options.append(())
        elif token in "([":
            options[-1] += (_choice(tokens, file) + ((),) * (token == "["),)
        elif token[0] == "<":
            options[-1] += Template.of(file["rules"][token[1:-1]], file).pieces
        else:
            options[-1] += (" " if token.isspace() else token,)
    return tuple(options)


def _phrases(pieces: Pieces) -> Iterator[str]:
    growing = [""]
    for piece in pieces:
        endings = [piece] if isinstance(piece, str) else [phrase for option in piece for phrase in _phrases(option)]
        growing = [start + ending for start in growing for ending in endings]
    return iter(growing)
