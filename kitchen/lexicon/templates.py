"""Phrases written as templates: `(a|b)` is a choice, `[a]` is optional, `<name>` is one of the file's `[rules]`."""

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from kitchen.lexicon.text import fold

# Letters, a space, an apostrophe, or a choice between runs of pieces.
Pieces: TypeAlias = tuple["str | tuple[Pieces, ...]", ...]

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
