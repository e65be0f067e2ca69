"""A receipt's arithmetic. A model or OCR only copies the rows; what they add up to is worked out here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import Literal

from kitchen.data import LANGUAGES
from kitchen.importers import till
from kitchen.importers.measures import money
from kitchen.importers.reading import Bill
from kitchen.quantity import Quantity, Unit
from kitchen.value import Value

CENT = Fraction(1, 100)
# "2 x 1,29", "3 PZ X 0,99", "0,456 kg x 2,99 €/kg", "4 @ 2/$1.00". OCR makes anything or nothing of an "@".
_DETAIL = re.compile(
    r"(?<![\d.,])(?P<much>(?:[a-z]{2}\.? ?|n\. ?)?\d{1,4}(?:[.,]\d{1,3})? ?(?:(?P<weighed>kg|lb)|[a-z]{0,5}?)\.?)"
    r" ?(?:net ?)?(?(weighed)(?:\S|\S\S )?|(?:[x*×@]|(?:[^\w\s.,]|(?<= )\w )(?= ?[€£$]))) ?"
    r"(?:(?P<per>[1-9]) ?(?:/|for) ?)?(?:[€£$s]|eur )? ?"
    r"(?P<each>\d{1,4}[.,]\d{2,3})(?![\d.,]| ?(?:lt?|kg|cl)\b)(?: ?(?:[€£$]|euro?))?(?: ?/ ?[a-z]{1,3}\b)?",
    re.IGNORECASE,
)
_COUNT_FIRST = re.compile(
    r"\W*(?:\((\d\d?)\)|(\d\d?) ?(?:(?:qty|q\.?t[aà]|[x×])\b\.?|(?<= )(?=[a-z]{3})))", re.IGNORECASE
)
_LOOSE_PRICE = re.compile(r"(\d{1,3})\W{1,2}(\d\d)\D{0,4}$")
_MOST_MENDED = 12
_NAME = re.compile(r"(?<![^\W\d_])(?!(?:each|net|lbs|eur|euro|cad)\b)[^\W\d_]{3}", re.IGNORECASE)


class Printed(Value):
    """One row of a receipt, as the till printed it."""

    text: str
    price: str
    kind: Literal["food", "not_food", "other"]
    food: str
    legible: bool


@dataclass(frozen=True, slots=True)
class _Detail:
    count: Fraction
    weight: Quantity | None
    price: Fraction

    def explains(self, article: "Article") -> bool:
        return article.price is not None and abs(article.price - self.price) <= CENT


@dataclass(slots=True)
class Article:
    printed: Printed
    text: str
    price: Fraction | None
    count: Fraction
    name: str  # the text without a count before it
    detail: _Detail | None = None
    discount: Fraction = Fraction(0)

    @property
    def paid(self) -> Fraction | None:
        return None if self.price is None else self.price - self.discount

    def take(self, detail: _Detail) -> None:
        self.detail, self.count = detail, detail.count
        self.price = round(detail.price, 2) if self.price is None else self.price


@dataclass(slots=True)
class _Sum:
    articles: list[Article] = field(default_factory=list)
    details: list[tuple[int, _Detail]] = field(default_factory=list)  # each with the number of articles above it
    reductions: Fraction = Fraction(0)  # those that belong to no one article
    taxes: list[Fraction] = field(default_factory=list)
    subtotal: Fraction | None = None
    total: Fraction | None = None

    @property
    def goods(self) -> Fraction:
        return Fraction(sum(article.paid or 0 for article in self.articles))

    def bill(self) -> Bill:
        """A tax may be in the prices already, or be printed a second time as the sum of the taxes."""
        goods = self.goods
        sums = [goods - self.reductions + tax for tax in (sum(self.taxes, Fraction()), Fraction(), *self.taxes[-1:])]
        if self.total in sums or self.subtotal is None or (self.reductions and self.subtotal != goods):
            return Bill(total=self.total, added=next((it for it in sums if it == self.total), sums[0]))
        return Bill(total=self.subtotal, added=goods, is_subtotal=True)


def tally(rows: Sequence[Printed]) -> tuple[list[Article], Bill]:
    """The articles, each with its count or weight and its share of the discounts, and what they come to.

    Some tills take a saving off, and others print one that is in the price already: the total tells which.
    """
    ways: list[Callable[[Fraction], bool]] = [lambda _: True, lambda saving: saving < 0, lambda _: False]
    best = min((_added(rows, counts) for counts in ways), key=lambda found: abs(found.bill().gap))
    _mend(best.articles, best.bill().gap)
    bill, whole = best.bill(), best.goods
    for article in best.articles:
        article.discount += best.reductions * article.paid / whole if whole and article.paid else 0
    first = next((at for at, article in enumerate(best.articles) if article.price), 0)
    # Words with no price are the shop's name or the rest of an article's, unless something is missing.
    return [
        article
        for at, article in enumerate(best.articles)
        if article.count and (article.price or article.printed.kind != "other" or (bill.gap > 0 and at > first))
    ], bill


def _added(rows: Sequence[Printed], counts: Callable[[Fraction], bool]) -> _Sum:
    found = _Sum()
    articles, roles = found.articles, [till.role_of(row.text) if row.kind != "food" else None for row in rows]
    end = next((at for at, row in enumerate(rows) if roles[at] == "totals" and row.price), None)
    found.total = None if end is None else money(rows[end].price)
    for row, role in zip(rows[:end], roles, strict=False):
        price, (text, detail) = money(row.price), _split(row.text)
        if price and found.subtotal and end is None and price >= found.subtotal:  # a payment
            break
        role = None if price and role == "departments" else role  # it is all that the article is called
        if len(articles) > 2 and price == found.goods and not till.guess(text, LANGUAGES[0]).foods:
            role = "subtotals"  # however it was misread
        if role == "subtotals":
            found.subtotal = price
        elif role == "taxes" or (found.subtotal and price and price > 0 and not role and not _NAME.search(text)):
            found.taxes.append(price or Fraction())
        elif price and role != "notes" and (price < 0 or role in ("discounts", "voids")):
            if found.subtotal or (counts(price) and not _take_off(articles, text, abs(price))):
                found.reductions += abs(price)
        elif not role and (_NAME.search(text) or row.food) and (price is not None or not re.search(r"\d\.\d\d", text)):
            said = None if till.pack_of(" ".join(text.split()[:2])).size else _COUNT_FIRST.match(text)
            count = Fraction(int(said[1] or said[2]) or 1) if said else Fraction(1)
            articles.append(Article(row, text, price, count, text[said.end() if said else 0 :].strip()))
            if detail:
                articles[-1].take(detail)
        elif not role:
            if price is not None and articles and articles[-1].price is None:
                articles[-1].price = price
            found.details += [(len(articles), detail)] if detail else []
    _attach(found.details, articles)
    return found


def _mend(articles: Sequence[Article], gap: Fraction) -> None:
    """A misread price may be its weight times its unit price, or "3 49". That is taken if the total then agrees."""
    others = []
    for article in articles:
        if article.detail and not article.detail.explains(article):
            others.append((article, round(article.detail.price, 2)))
        elif article.price is None and (loose := _LOOSE_PRICE.search(article.text)):
            others.append((article, Fraction(f"{loose[1]}.{loose[2]}")))
    for few in (few for count in range(4) for few in combinations(others[:_MOST_MENDED], count)):
        if sum(price - (article.price or 0) for article, price in few) == gap:
            for article, price in few:
                article.price = price
            return


def _split(text: str) -> tuple[str, _Detail | None]:
    if not (found := _DETAIL.search(text)):
        return text, None
    pack, each = till.pack_of(found["much"]), Fraction(found["each"].replace(",", ".")) / int(found["per"] or 1)
    figures = re.search(r"\d+(?:[.,]\d+)?", found["much"])
    assert figures
    number = Fraction(figures[0].replace(",", "."))
    weight = pack.size or (Quantity.of(number * 1000, Unit.G) if number.denominator > 1 else None)
    # A weight in grams is still priced by the kilo.
    units = number / 1000 if weight and weight.amount == number else number
    kept = found.start() + (0 if pack.size or pack.count else figures.start())
    rest = f"{text[:kept]} {text[found.end() :]}".strip()
    rest = rest if kept or len(rest) > len("lmt 10") else ""
    return (rest, _Detail(Fraction(1) if weight else number, weight, units * each)) if number else (text, None)


def _take_off(articles: list[Article], text: str, amount: Fraction) -> bool:
    """A void cancels its article, and a discount lowers the one above it."""
    priced = [article for article in articles if article.price]
    for article in reversed(priced):
        if article.price == amount and (till.has("voids", text) or till.key_of(article.text) == till.key_of(text)):
            article.count = article.price = article.discount = Fraction(0)
            return True
    if not priced or (priced[-1].paid or 0) < amount:
        return False
    priced[-1].discount += amount
    return True


def _attach(details: Sequence[tuple[int, _Detail]], articles: Sequence[Article]) -> None:
    """Some tills print "2 x 1,29" above its article and some below: the prices tell which."""

    def explained(offset: int) -> int:
        return sum(0 <= at + offset < len(articles) and it.explains(articles[at + offset]) for at, it in details)

    usual = sorted((-1, 0), key=explained, reverse=True)
    for at, detail in details:
        near = [articles[at + offset] for offset in (*usual, -2) if 0 <= at + offset < len(articles)]
        if near and (article := next(filter(detail.explains, near), near[0])).count:
            article.take(detail)
