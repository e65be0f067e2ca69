"""A text about groceries, cut into the parts that it is made of: names, amounts, dates, prices, separators."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from itertools import takewhile
from typing import Any

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.amounts import Amount, Reason, amount_at
from kitchen.grammar.dates import date_at
from kitchen.grammar.food_spans import food_at, past_a_quality
from kitchen.grammar.parts import DATES, SEPARATORS, Kind, Part
from kitchen.grammar.places import spot_at
from kitchen.grammar.prices import price_at
from kitchen.grammar.units import MEASURES, unit_at, units
from kitchen.lexicon.names import exact
from kitchen.lexicon.numbers import is_a_number_word, is_digits, multiples, number_at
from kitchen.lexicon.words import Vocabulary, Words, expand, listed, own
from kitchen.quantity import Unit

_LONGEST_NOTE = 40
_BULLETS = frozenset("-–—*•·‣⁃>+#")
_MINUS = frozenset("-−–")
_QUOTES = frozenset('"“”«»*_?')
_BRACKETS = {"(": ")", "[": "]"}
_KITCHEN_FRACTIONS = (2, 3, 4, 8)
_LEAN_AND_FAT = re.compile(r"([5-9]\d)/(\d\d?)")  # 85/15
_PASTA = FoodId("pasta")


_PUNCTUATION = dict.fromkeys(",|•·", Kind.COMMA) | dict.fromkeys("\n;!…", Kind.STOP) | dict.fromkeys(":=→", Kind.COLON)


@cache
def _figure_openers(language: str) -> frozenset[str]:
    """The first words of amounts, prices and labels, so that other words are spared the search."""
    lists = {
        "numbers": ("one", "half"),
        "amounts": ("times", "some", "partitive", "size", "minus", "roughly"),
        "groceries": ("currency", "costing", "before_a_label"),
    }
    vocabularies: list[Vocabulary[Any]] = [
        listed(language, topic, key) for topic, keys in lists.items() for key in keys
    ]
    vocabularies += multiples(language), units(language)
    return frozenset().union(*(each.openers for each in vocabularies))


class Scanner:
    """Reads from left to right, and never goes back."""

    def __init__(self, words: Words, today: date, marks: Vocabulary[Kind], *, reads_dates: bool = True) -> None:
        self._reads_dates = reads_dates
        self._words, self._today, self._marks = words, today, marks
        self._parts: list[Part] = []
        self._closes_at = -1
        self._named = False  # whether a name stands since the last separator
        lines = words.text.splitlines()
        self._dashed_lines = sum(line[:1] in _MINUS for line in lines)
        self._is_numbered = len(lines) > 1 and all(line.startswith(f"{n} -") for n, line in enumerate(lines, 1))

    def parts(self) -> list[Part]:
        words, at = self._words, 0
        while at < words.count:
            if words.folded[at - 1] in ("", "\n") and (after := self._past_a_bullet(at)) > at:
                at = after
                continue
            part = self._part(at)
            at = part.end
            if part.start < self._closes_at:
                part.in_brackets = True
                part.kind = Kind.NOTE if part.kind in SEPARATORS or part.kind is Kind.WORD else part.kind
            if part.kind is not Kind.FILLER:
                self._named = part.kind not in SEPARATORS if self._named else self._opens_a_name(part)
                self._parts.append(part)
        return self._parts

    def _opens_a_name(self, part: Part) -> bool:
        """An article does not: an amount may yet follow, as in "the bottle of milk"."""
        if part.kind is not Kind.WORD or part.food:
            return part.kind is Kind.WORD
        return self._words.skip("amounts", "article", part.start) != part.end

    def _past_a_bullet(self, at: int) -> int:
        words = self._words
        word, after = words.folded[at : at + 2]
        if word in _BULLETS:
            is_a_minus = word in _MINUS and is_digits(after) and words.is_glued(at + 1) and self._dashed_lines < 2
            return at if is_a_minus else at + 1
        is_numbered = after == ")" or (after == "-" and self._is_numbered) or (after == "." and words.is_glued(at + 1))
        return at + 2 if word.isdecimal() and len(word) <= 4 and is_numbered else at

    def _part(self, at: int) -> Part:
        words = self._words
        word = words.folded[at]
        if not (word.isalnum() or is_digits(word)):
            return self._price(at) or self._sign(at)
        if words.folded[at + 1] == ")" and word.isdecimal() and at > self._closes_at:
            return Part(Kind.COMMA, at, at + 2)  # 1) uova 2) latte
        mark = self._marks.at(words, at)
        if mark in ((Kind.FILLER, at + 1), (Kind.ALL, at + 1)) and words.is_elided(at) and words.folded[at + 1][1:]:
            mark = None  # the Italian "all'impasto"
        marked = Part(mark[0], at, mark[1]) if mark else None
        if marked and marked.kind in DATES:
            marked = self._dated(marked)
        elif marked and marked.kind in (Kind.OPENED, Kind.FROZEN):
            marked = self._since(marked)
        elif (
            marked
            and marked.kind in (Kind.OLDEST, Kind.NEWEST)
            and (food_at(words, marked.end - 1) or (0, 0))[1] > marked.end
        ):
            marked = None  # the new potatoes
        rivals = [self._name(at), self._spot(at) if self._reads_dates else None, self._heading(at)]
        if is_digits(word) or word in _figure_openers(words.language) or is_a_number_word(word, words.language):
            rivals += self._price(at), self._label(at), self._amount(at)
        rivals.append(marked)
        # Of two readings of one length, the first above wins.
        return max(filter(None, rivals), key=lambda part: part.end, default=None) or Part(Kind.WORD, at, at + 1)

    def _sign(self, at: int) -> Part:
        words = self._words
        word, after = words.folded[at : at + 2]
        is_inside = words.is_glued(at) and words.is_glued(at + 1)
        if word in _PUNCTUATION and (word != "=" or self._named):
            return Part(_PUNCTUATION[word], at, at + 1)
        if word in _BRACKETS and at > self._closes_at:
            ahead = words.folded[at : at + _LONGEST_NOTE]
            if _BRACKETS[word] in ahead and "\n" not in ahead[: ahead.index(_BRACKETS[word])]:
                self._closes_at = at + ahead.index(_BRACKETS[word])
        if word in "()[]~≈":
            return Part(Kind.FILLER, at, at + 1)
        if word == ".":
            return Part(Kind.WORD if self._named and self._is_an_abbreviation(at) else Kind.STOP, at, at + 1)
        if word in _MINUS and words.is_glued(at + 1) and not words.is_glued(at) and is_digits(after):
            found = amount_at(words, at + 1)
            return Part(Kind.AMOUNT, at, found[1] if found else at + 2, Amount(fault=Reason.NOT_POSITIVE))
        if word == "+" or (word in "&/" and not is_inside and not self._is_a_firm(at)):
            return Part(Kind.AND, at, at + 1)
        if word in "-–—" and not (is_inside and after.isalpha()):
            return Part(Kind.COMMA, at, at + 1)
        mark = self._marks.at(words, at)
        kind = mark[0] if mark else Kind.FILLER if word in _QUOTES else Kind.WORD
        return self._amount(at) or self._label(at) or Part(kind, at, at + 1)

    def _is_a_firm(self, at: int) -> bool:
        """Whether it is the "&" of "Ben & Jerry's", and not that of "Salt & Pepper"."""
        words = self._words
        if words.folded[at] != "&" or not self._named or self._parts[-1].food or at + 1 >= words.count:
            return False
        return words.cut(at - 1, at).istitle() and words.cut(at + 1, at + 2).istitle() and not food_at(words, at + 1)

    def _is_an_abbreviation(self, at: int) -> bool:
        before, after = self._words.folded[at - 1], self._words.cut(at + 1, min(at + 2, self._words.count))
        is_short = len(before) <= 2 or (len(before) <= 5 and after.islower())
        return before.isalpha() and after.isalpha() and is_short and not exact(before, self._words.language)

    def _spot(self, at: int) -> Part | None:
        """A place with a name: "in the chest freezer", or one that the household has made up."""
        words = self._words
        start = words.skip("groceries", "before_a_place", at)
        if not (found := spot_at(words, start)):
            return None
        kind, end = found
        is_set_apart = start > at or words.folded[end] == ":" or end > start + 1
        return Part(kind, at, end, spot=words.cut(start, end).lower()) if is_set_apart else None

    def _heading(self, at: int) -> Part | None:
        """The kind of the foods that follow: "spices - salt, cumin". In "fruit - eggs - bread" it is one of them."""
        words = self._words
        end = at if self._named else words.skip("groceries", "heading", at)
        if end == at or (mark := words.folded[end]) not in (":", "-", "–", "—"):
            return None
        ahead = list(takewhile(lambda word: word not in ("\n", ",", ";"), words.folded[end + 1 : end + _LONGEST_NOTE]))
        is_of_foods = mark not in ahead and any(food_at(words, end + 1 + step) for step in range(len(ahead)))
        return (
            Part(Kind.PANTRY, at, end + 1)
            if is_of_foods and not (mark == "-" and words.is_glued(end + 1) and words.is_glued(end))
            else None
        )

    def _dated(self, mark: Part) -> Part:
        if found := date_at(self._words, mark.end, self._today):
            return replace(mark, day=found[0], end=found[1])
        if mark.kind is Kind.SPOILT:
            return replace(mark, day=self._today - timedelta(days=1))
        end = mark.end
        while self._words.folded[end].isalpha() or is_digits(self._words.folded[end]):
            if (ahead := self._marks.at(self._words, end)) and ahead[0] is not Kind.FILLER:
                break
            end += 1
        return replace(mark, end=end)

    def _since(self, mark: Part) -> Part:
        """The day in "frozen on 20/12" is no expiry."""
        found = None if is_digits(self._words.folded[mark.end]) else date_at(self._words, mark.end, self._today)
        return (
            replace(mark, end=found[1])
            if found and not is_a_number_word(self._words.folded[mark.end], self._words.language)
            else mark
        )

    def _name(self, at: int) -> Part | None:
        words = self._words
        quality = past_a_quality(words, at)
        if not (found := food_at(words, at)) or found[1] < quality:
            return Part(Kind.WORD, at, quality) if quality > at + 1 else None
        food, end = found
        # A known name may still say how much, or where: "spicchio d'aglio", "frozen peas".
        for inside in range(at, end) if end > at + 1 else ():
            mark = self._marks.at(words, inside)
            state = mark if mark and mark[0] in (Kind.FROZEN, Kind.OPENED) else None
            if extra := (inside == at and unit_at(words, at)) or state:
                rest = words.skip("numbers", "of", extra[1])
                if exact(words.cut(at, inside) or words.cut(rest, end), words.language) == food:
                    return Part(Kind.WORD, at, inside, food=food) if inside > at else None
        return Part(Kind.WORD, at, end, food=food)

    def _price(self, at: int) -> Part | None:
        found = price_at(self._words, at)
        return Part(Kind.PRICE, at, found[1], price=found[0]) if found else None

    def _label(self, at: int) -> Part | None:
        """Digits that belong to a name: "farina 00", "tipo 1", "70%"."""
        words = self._words
        after = words.skip("groceries", "before_a_label", at)
        if after > at and words.folded[after].isdecimal():
            food = self._parts[-1].food if self._parts else None
            is_a_grade = words.folded[after + 1] or self._is_measured() or (food and catalogue.is_a(food, _PASTA))
            is_a_count = not (self._named and is_a_grade)
            return Part(Kind.FILLER, at, after) if is_a_count and after - at > 1 else Part(Kind.WORD, at, after + 1)
        if not is_digits(word := words.folded[at]):
            return None
        if (lean := _LEAN_AND_FAT.fullmatch(word)) and int(lean[1]) + int(lean[2]) == 100:
            return Part(Kind.WORD, at, at + 1)
        if (end := words.skip("amounts", "dimension", at + 1)) > at + 1:
            return Part(Kind.WORD, at, end)
        end = words.skip("groceries", "after_a_label", at + 1)
        if end > at + 1 and (self._named or self._is_after_an_amount() or not words.folded[at + 1].isalpha()):
            return Part(Kind.WORD, at, end)
        if words.is_glued(at) and self._named and len(words.folded[at - 1]) == 1 and words.folded[at - 1].isalpha():
            return Part(Kind.WORD, at, at + 1)  # V8, B12
        if (
            words.is_glued(at + 1)
            and words.folded[at + 1].isalpha()
            and len(words.folded[at + 1]) <= 2
            and not self._is_a_word(at + 1)
        ):
            return Part(Kind.WORD, at, at + 2)  # 7up
        is_a_grade = word == "00" or (word == "0" and (self._is_measured() or is_digits(words.folded[at + 1])))
        return Part(Kind.WORD, at, at + 1) if self._named and is_a_grade else None

    def _is_a_word(self, at: int) -> bool:
        words = self._words
        return words.folded[at] in _figure_openers(words.language) or bool(
            self._marks.at(words, at) or food_at(words, at)
        )

    def _is_after_an_amount(self) -> bool:
        return bool(self._parts and self._parts[-1].amount)

    def _is_measured(self) -> bool:
        return any(part.amount for part in self._parts[-3:])

    def _amount(self, at: int) -> Part | None:
        words = self._words
        if self._named and words.folded[at].isalpha() and words.folded[at - 1] == "-" and words.is_glued(at):
            return None  # Rice-A-Roni
        if bare_date := self._bare_date(at):
            return bare_date
        if (end := words.skip("amounts", "partitive", at)) > at and self._named:
            is_between_foods = self._parts[-1].food and food_at(words, end)
            return Part(Kind.AMOUNT, at, end, Amount()) if is_between_foods else None
        start = words.skip("amounts", "size", at) if self._named else at
        if not (found := amount_at(words, start, after_a_name=self._named)):
            return None
        amount, end = found
        if self._named and not is_digits(words.folded[start]) and not self._starts_afresh(start, amount, end):
            return None
        is_glued_to_more = words.is_glued(end) and words.folded[end].isalnum()
        if (self._is_after_an_amount() or is_glued_to_more) and words.skip("numbers", "one", at) == end:
            return None
        if start > at:
            amount = replace(amount, is_factor=True, unit=amount.unit or Unit.PIECE)
        return Part(Kind.AMOUNT, at, end, amount)

    def _starts_afresh(self, start: int, amount: Amount, end: int) -> bool:
        """Whether words after a name are an amount, and not more of the name: "pasta a forma di stella"."""
        words = self._words
        if amount.is_factor or amount == Amount() or is_digits(words.folded[end - 1]):
            return True
        if not number_at(words, start):
            return False
        is_last = not words.folded[end].isalpha() or self._marks.at(words, end) is not None
        if (after := words.skip("numbers", "one", start)) > start:
            if (
                words.folded[start] not in expand(own(words.language, "numbers")["one"], {})
                and len(words.folded[start]) == 1
            ):
                return False  # the Italian preposition, not the English article
            if after == end:
                return is_last or food_at(words, end) is not None
        return amount.unit is not None or is_last or food_at(words, end) is not None

    def _entry(self) -> Iterator[Part]:
        """Back to the last separator."""
        return takewhile(lambda part: part.kind not in SEPARATORS, reversed(self._parts))

    def _bare_date(self, at: int) -> Part | None:
        """A date with no word to announce it: 27/12/2026, or 27/12, which no cook means as a fraction."""
        words = self._words
        word = words.folded[at]
        if not word[0].isdecimal() or word.isdecimal() or not self._reads_dates:
            return None
        is_whole = (
            word.count("/") == 2 or word.count("-") == 2 or (word.count(".") == 2 and len(word.split(".")[1]) < 3)
        )
        if not is_whole:
            number, unit = number_at(words, at), unit_at(words, at + 1)
            if "/" not in word or not self._named or (unit and unit[0].unit in MEASURES):
                return None
            # After "4 pork chops", 1/8 is no second amount.
            ends_it = not words.folded[at + 1].isalpha() or self._marks.at(words, at + 1)
            is_measured = ends_it and any(part.amount for part in self._entry())
            if not number or not number.value or (_is_a_cooks_fraction(word, number.value) and not is_measured):
                return None
        is_announced = words.folded[at - 1].isalpha() and words.opens("when", "lead", at - 1)
        found = None if is_announced else date_at(words, at, self._today)  # "bought on 20/12"
        return Part(Kind.EXPIRES, at, at + 1, day=found[0] if found else None) if found or self._named else None


def _is_a_cooks_fraction(word: str, value: Fraction) -> bool:
    return value < 1 and word.partition("/")[2] in map(str, _KITCHEN_FRACTIONS)
