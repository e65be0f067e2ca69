"""A receipt's arithmetic. A model only copies the rows; what they add up to is worked out here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from kitchen.importers import till
from kitchen.importers.measures import money
from kitchen.quantity import Quantity, Unit
from kitchen.value import Value

CENT = Fraction(1, 100)
# "2 x 1,29", "3 PZ X 0,99", "0,456 kg x 2,99 €/kg", "2 @ £1.10".
_DETAIL = re.compile(
    r"(?<![\d.,])(?P<much>(?:[a-z]{2}\.? ?)?\d{1,4}(?:[.,]\d{1,3})? ?[a-z]{0,5}?\.?) ?[x*×@] ?(?:[€£$]|eur )? ?"
    r"(?P<each>\d{1,4}[.,]\d{2,3})(?![\d.,]| ?(?:lt?|kg|cl)\b)(?: ?(?:[€£$]|euro?))?(?: ?/ ?[a-z]{1,3}\b)?",
    re.IGNORECASE,
)


class Printed(Value):
    """One row of a receipt, as the till printed it."""

    text: str
    price: str
    kind: Literal["food", "not_food", "other"]
    food: str
    legible: bool


@dataclass(slots=True)
class Article:
    printed: Printed
    text: str
    price: Fraction | None
    count: Fraction = Fraction(1)
    weight: Quantity | None = None
    discount: Fraction = Fraction(0)
    adds_up: bool = True

    @property
    def paid(self) -> Fraction | None:
        return None if self.price is None else self.price - self.discount


@dataclass(frozen=True, slots=True)
class _Detail:
    count: Fraction
    weight: Quantity | None
    price: Fraction

    def explains(self, article: Article) -> bool:
        return article.price is not None and abs(article.price - self.price) <= CENT

    def apply(self, article: Article) -> None:
        article.count, article.weight = self.count, self.weight
        article.adds_up = article.price is None or self.explains(article)


def tally(rows: Sequence[Printed]) -> tuple[list[Article], Fraction | None]:
    """The articles, each with its count or weight and its share of the discounts, and the printed total."""
    articles: list[Article] = []
    details: list[tuple[int, _Detail]] = []  # each with the number of articles above it
    reductions = Fraction(0)  # those that belong to no one article
    total, past_subtotal = None, False
    for row in rows:
        price = money(row.price)
        text, detail = _split(row.text)
        if till.is_only("totals", text) and price is not None:
            total = price
            break
        if till.is_only("subtotals", text):
            past_subtotal = True
        elif price and (price < 0 or (row.kind != "food" and _is_reduction(text))):
            if not _take_off(articles, text, abs(price), past_subtotal):
                reductions += abs(price)
        elif detail and not _has_a_name(text):
            if price is not None and articles and articles[-1].price is None:
                articles[-1].price = price
            details.append((len(articles), detail))
        elif price is not None or row.kind != "other":
            articles.append(Article(row, text, price))
            if detail:
                detail.apply(articles[-1])
    _attach(details, articles)
    _share(reductions, articles)
    return [article for article in articles if article.count], total


def _split(text: str) -> tuple[str, _Detail | None]:
    if not (found := _DETAIL.search(text)):
        return text, None
    pack, each = till.pack_of(found["much"]), Fraction(found["each"].replace(",", "."))
    figures = re.search(r"[\d]+(?:[.,]\d+)?", found["much"])
    assert figures
    number = Fraction(figures[0].replace(",", "."))
    weight = pack.size or (Quantity.of(number * 1000, Unit.G) if number.denominator > 1 else None)
    # A weight in grams is still priced by the kilo.
    units = number / 1000 if weight and weight.amount == number else number
    kept = (
        found.start() if pack.size or pack.count or not found["much"][0].isalpha() else found.start() + figures.start()
    )
    rest = f"{text[:kept]} {text[found.end() :]}".strip()
    return (rest, _Detail(Fraction(1) if weight else number, weight, units * each)) if number else (text, None)


def _has_a_name(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 3


def _is_reduction(text: str) -> bool:
    return till.has("discounts", text) or till.has("voids", text)


def _take_off(articles: list[Article], text: str, amount: Fraction, past_subtotal: bool) -> bool:
    """A void cancels its article, and a discount lowers the one above it."""
    said = till.key_of(text)
    for article in reversed(articles):
        if article.price == amount and (till.has("voids", text) or till.key_of(article.text) == said):
            article.count = article.price = article.discount = Fraction(0)
            return True
    if past_subtotal or not articles or (articles[-1].paid or 0) < amount:
        return False
    articles[-1].discount += amount
    return True


def _attach(details: Sequence[tuple[int, _Detail]], articles: Sequence[Article]) -> None:
    """Some tills print "2 x 1,29" above its article and some below: the prices tell which."""

    def explained(offset: int) -> int:
        return sum(0 <= at + offset < len(articles) and it.explains(articles[at + offset]) for at, it in details)

    usual = sorted((0, -1), key=explained, reverse=True)
    for at, detail in details:
        near = [articles[at + offset] for offset in usual if 0 <= at + offset < len(articles)]
        if near and (article := next(filter(detail.explains, near), near[0])).count:
            detail.apply(article)


def _share(reduction: Fraction, articles: Sequence[Article]) -> None:
    whole = sum(article.paid or 0 for article in articles)
    for article in articles:
        if reduction and whole and article.paid:
            article.discount += reduction * article.paid / whole
