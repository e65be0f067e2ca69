"""Passwords, PINs, keys, and the numbers of cards and accounts: what Ubaldo must not keep."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from kitchen.data import LANGUAGES, read_toml
from kitchen.lexicon.text import fold
from kitchen.recall.terms import fillers

_MASK = "•••"
_REACH = 80  # characters between a word like "password" and the thing itself

_DIGITS = re.compile(r"(?<![\w/=])\d(?:[ \u00a0.-]?\d){12,18}(?!\w)")
# Not 13 or 14 digits: one barcode in ten would pass for a card.
_CARD = re.compile(r"(?<![\w/=])(?=([2-6]\d{3}(?:[ \u00a0.-]{0,3}\d{4}){3}|3\d{3}[ .-]?\d{6}[ .-]?\d{5})(?!\w))")
_IBAN = re.compile(r"\b[a-z]{2}\d\d(?: ?[a-z\d]){11,30}")
_KEY = re.compile(r"\b(?:aiza[\w-]{35}|sk-[\w-]{32,}|gh[pos]_\w{36}|\d{8,10}:aa[\w-]{33})")
_CODE = re.compile(r"(?<![\w.,])\d(?: ?\d){2,9}(?!\w)")
_SHAPED = re.compile(r"aiza|sk-|gh[pos]_|[a-z]\d\d|\d{4}")  # all that `_numbers` finds has this
_TOKEN = re.compile(r"\S+")
_PUNCTUATION = ".,;:!?()\"'“”«»"

_Span = tuple[int, int]


def masked(text: str) -> str:
    """The text itself where it holds no secret."""
    folded, kept, done = fold(text), [], 0
    if not (_SHAPED.search(folded) or _any_of("cards", "codes", "passwords").search(folded)):
        return text
    for start, end in sorted([*_numbers(folded), *_codes(folded), *_passwords(folded)]):
        if start >= done:
            kept += [text[done:start], _MASK]
        done = max(done, end)
    return "".join(kept) + text[done:]


def _numbers(text: str) -> Iterator[_Span]:
    """Those that their own shape gives away."""
    yield from (found.span() for found in _KEY.finditer(text))
    yield from (found.span(1) for found in _CARD.finditer(text) if _passes_luhn(found[1]))
    for found in _IBAN.finditer(text):
        ends = (word.end() for word in _TOKEN.finditer(text, *found.span()))
        yield from ((found.start(), end) for end in ends if _is_iban(text[found.start() : end].replace(" ", "")))


def _codes(text: str) -> Iterator[_Span]:
    for named in _any_of("cards").finditer(text):
        if found := _DIGITS.search(text, named.end(), named.end() + _REACH):
            yield found.span()
    for named in _any_of("codes").finditer(text):
        if found := _CODE.search(text, named.end(), named.end() + _REACH):
            between = text[named.end() : found.start()].split()
            if not between or between[-1][-1] in ":=" or between[-1] in _listed("is") or _is_brief(between, found[0]):
                yield found.span()


def _passwords(text: str) -> Iterator[_Span]:
    for named in _any_of("passwords").finditer(text):
        near = _TOKEN.finditer(text, max(0, named.start() - _REACH), named.end() + _REACH)
        yield from (token.span() for token in near if _looks_made_up(token[0]))
        after = list(_TOKEN.finditer(text, named.end(), named.end() + _REACH))
        if len(after) == 1 and _may_be_one(after[0][0]):
            yield after[0].span()
        for link, token in pairwise(after[:8]):
            if link[0] in _listed("is") or link[0][-1] in ":=":
                if _may_be_one(token[0]):
                    yield token.span()
                break
            if link[0][-1] in ".?!":
                break


def _is_brief(between: list[str], number: str) -> bool:
    """As in "pin bancomat 12345", but not "roll it with a pin, then bake at 200"."""
    return len(between) <= 3 and len(number) > 3 and all(word.replace("'", "").isalpha() for word in between)


def _looks_made_up(token: str) -> bool:
    word = token.strip(_PUNCTUATION)
    return len(word) >= 5 and "//" not in word and any(one.isdigit() or one in "@#$%&*_=" for one in word)


def _may_be_one(token: str) -> bool:
    word = token.strip(_PUNCTUATION)
    return len(word) >= 3 and not token.endswith("?") and word not in fillers() and word not in _listed("remarks")


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _is_iban(code: str) -> bool:
    mostly_digits = sum(map(str.isdigit, code)) >= 12
    return mostly_digits and int("".join(str(int(one, 36)) for one in code[4:] + code[:4])) % 97 == 1


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(fold(words) for language in LANGUAGES for words in read_toml(language, "secrets.toml")[name])


@cache
def _any_of(*names: str) -> re.Pattern[str]:
    listed = sorted(words for name in names for words in _listed(name))
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, listed))})\b")
