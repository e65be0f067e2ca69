"""From the rows of a receipt to foods, amounts and prices."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import OWN, Aisle, FoodId, own_food
from kitchen.importers import till
from kitchen.importers.reading import Bill, Cause, Doubt, ImportLine, Reading, Unread, quoted
from kitchen.importers.tally import Article, Printed, tally
from kitchen.lexicon.names import find
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.value import Refusal, Value

MOST_PRINTED_ROWS = 500
_DAY = re.compile(r"\b(\d\d?)[-/.](\d\d?)[-/.](?:20)?(\d\d)\b")
_PRICED = re.compile(
    r"(?P<text>.*?)(?: +(?:\d{1,2}(?:[.,]00)?%|[A-D*]|VI\*?))?(?:^| +|(?=[€£$]))"
    r"(?P<price>-?[€£$S]? ?-?[\dOlI]{0,4}[.,](?:\d[\dOISB]|[OlISB]\d|OO) ?-?)"
    r"(?P<flags>[A-Za-z€*]{0,2}(?: \S{1,3}){0,2})"
)
_FIGURES = str.maketrans("OlISB", "01158")
_NOT_ITS_PRICE = re.compile(
    r"(?:[ \d][x*×]|@|\d ?(?:/|for)|^\W*\d\d? \S) *\n|\n.*(?:/|kg|lb|\bea|\bl\b)", re.IGNORECASE
)
# What OCR pulls apart: "5 . 87", "$9 99", "3.4 9".
_GAPS = (
    (r"(?<=[\d$£€]) ?([.,']) ?(?=\d)|(?<= )([.,]) (?=\d\d\b)", lambda mark: (mark[1] or mark[2]).replace("'", ".")),
    (r"(?<=\d[.,]\d) (?=\d\b(?![.,]))|(?<=\d[.,]\d\d) (?=\d ?kg)", ""),
    (r"([$£€]\d+) (?=\d\d\b(?![.,]))", r"\1."),
    (r"(?<=\d\d) (?=BAL\b)", "\n"),  # "TAX .52 BAL 41.88" is two rows
)
_A_BOX = 6  # "6 EGGS" are not six boxes
_SOLD_BY_THE_PIECE = 50  # grams: two of "lemons" are two lemons, and two of "cherries" two boxes


class Lesson(Value):
    """What a household said that a till's words mean. No food is "do not stock it"."""

    food: FoodId | None = None
    each: Quantity | None = None

    def after(self, earlier: "Lesson | None") -> "Lesson":
        """Correcting the food does not unlearn the size."""
        return self.but(each=self.each or earlier.each) if earlier and self.food else self


def read_receipt(rows: Sequence[Printed], lessons: Mapping[str, Lesson], language: str) -> Reading:
    """`lessons` are keyed by `till.key_of` a line's source."""
    if len(rows) > MOST_PRINTED_ROWS:
        raise Refusal("file.too_many_rows", most=MOST_PRINTED_ROWS)
    articles, bill = tally([row.but(text=quoted(row.text)) for row in rows])
    read = [_read(article, bill, lessons.get(till.key_of(article.text)), language) for article in articles]
    day = _DAY.search("\n".join(row.text for row in rows))
    return Reading.of(read).but(bill=bill.but(printed_on=" ".join(day.groups()) if day else ""))


def printed_rows(text: str) -> list[Printed] | None:
    """The rows of a receipt that came as text; None where the text is no receipt."""
    text = "\n".join(quoted(line) for line in text.split("\n", 4 * MOST_PRINTED_ROWS) if line.strip())
    for pattern, mended in _GAPS:
        text = re.sub(pattern, mended, text)
    rows: list[Printed] = []
    for row in map(_printed, text.split("\n")):
        if rows and not row.text and not rows[-1].price:  # a price on a line of its own
            row = row.but(text=rows.pop().text)
        rows.append(row)
    sums = [at for at, row in enumerate(rows) if row.price and till.role_of(row.text) in ("totals", "subtotals")]
    return rows if sums and any(row.price for row in rows[: sums[-1]]) else None


def _printed(line: str) -> Printed:
    found = _PRICED.fullmatch(line)
    if not found or _NOT_ITS_PRICE.search(f"{found['text']}\n{found['flags']}"):
        return Printed(text=line, price="", kind="other", food="", legible=True)
    price = re.sub(r"(?<!\d)(?=[.,])", "0", re.sub(r"^(-?)S", r"\1", found["price"]).translate(_FIGURES))
    return Printed(text=found["text"], price=price, kind="other", food="", legible=True)


def _read(article: Article, bill: Bill, lesson: Lesson | None, language: str) -> ImportLine | Unread:
    row, pack, detail = article.printed, till.pack_of(article.name), article.detail
    is_suspect = row.kind == "other" and till.has("not_food", pack.name) and not till.guess(pack.name, language).is_sure
    # "PANE CARTA MUSICA" and "LATTE DETERGENTE" begin as foods, and only a person can tell.
    is_other = row.kind == "not_food" or (is_suspect and not till.guess(pack.name.partition(" ")[0], language).foods)
    if not lesson.food if lesson else is_other:
        return Unread(source=article.text, cause=Cause.NOT_FOOD)
    line = ImportLine(item=Item(food=lesson.food)) if lesson and lesson.food else _named(row, pack.name, language)
    is_stray = article.price is None and row.kind == "other" and line.item.food.startswith(OWN)
    if is_stray or not any(map(str.isalpha, pack.name + row.food)):
        return Unread(source=quoted(article.text, row.price), cause=Cause.UNCLEAR)
    each = lesson.each if lesson and lesson.each else _each(pack, line.item.food, article.count)
    is_bare = article.count > 1 and article.text == f"{article.count} {article.name}"  # "2 MILK" may be 2% milk
    doubts = {
        Doubt.FOOD: is_suspect and not lesson,
        Doubt.AMOUNT: not detail.explains(article) if detail else each.unit is not Unit.PIECE and is_bare,
        Doubt.PRICE: article.price in (None, -bill.gap) or (bill.gap and not row.legible),
    }
    paid = article.paid if article.paid and article.paid > 0 else None  # a voucher may be worth more than the basket
    weight = detail.weight if detail else None
    item = line.item.but(quantity=weight or each.times(article.count), price=paid)
    return line.of(item, article.text, filter(doubts.get, doubts)).but(packs=None if weight else article.count)


def _named(row: Printed, name: str, language: str) -> ImportLine:
    """The model's reading of the shorthand and the catalogue's check each other."""
    ours, theirs = till.guess(name, language), find(quoted(row.food), language) if row.food.strip() else None
    if theirs and theirs.known:
        agree = any(catalogue.is_a(theirs.food, it) or catalogue.is_a(it, theirs.food) for it in ours.foods)
        food, sure = theirs.food, agree or not ours.is_whole
    elif len(ours.foods) == 1 and (ours.is_whole or (ours.is_likely and not theirs)):
        food, sure = ours.foods[0], ours.is_sure
    else:
        food, sure = theirs.food if theirs else own_food(name), False
    sure = sure and row.legible
    others = dict.fromkeys(it for it in (*ours.foods, *(theirs.suggestions if theirs else ())) if it != food)
    line = ImportLine(item=Item(food=food))
    return line if sure else line.but(doubts=(Doubt.FOOD,), choices=tuple(Item(food=it) for it in others)[:3])


def _each(pack: till.Pack, food_id: FoodId, count: Fraction) -> Quantity:
    """What one of the article holds. Where the till does not say, it is one pack, or "some" of what is sold loose."""
    food = catalogue.food(food_id)
    if pack.size:
        return pack.size.times(pack.count or 1)
    if pack.count:
        return Quantity.of(pack.count, Unit.PIECE if Unit.PIECE in food.grams else Unit.CONTAINER)
    if count >= _A_BOX and food.is_counted:
        return Quantity.of(1)
    if food.aisle is Aisle.PRODUCE:
        return Quantity.of(1) if count > 1 and food.grams.get(Unit.PIECE, 0) >= _SOLD_BY_THE_PIECE else SOME
    return Quantity.of(1, Unit.CONTAINER) if food.is_own or food.pack else SOME
