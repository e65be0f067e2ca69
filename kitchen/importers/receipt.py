"""From the rows of a receipt to foods, amounts and prices."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import Aisle, FoodId, own_food
from kitchen.importers import till
from kitchen.importers.reading import Bill, Cause, Doubt, ImportLine, Reading, Unread, quoted
from kitchen.importers.tally import Article, Printed, tally
from kitchen.lexicon.names import find
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.value import Refusal, Value

MOST_PRINTED_ROWS = 500
_DAY = re.compile(r"\b(\d\d?)[-/.](\d\d?)[-/.](?:20)?(\d\d)\b")
_PRICED = re.compile(r"(.*?\S)(?: +(?:\d{1,2}(?:[.,]00)?%|[A-D*]))? +(-?[€£$]? ?-?\d{1,4}[.,]\d\d-?)(?: ?[€A-Z*])?")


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
    articles, total = tally([row.but(text=quoted(row.text)) for row in rows])
    read = [_read(article, lessons.get(till.key_of(article.text)), language) for article in articles]
    day = _DAY.search("\n".join(row.text for row in rows))
    added = sum((article.paid or 0 for article in articles), Fraction())
    return Reading(
        lines=tuple(line for line in read if isinstance(line, ImportLine)),
        unread=tuple(line for line in read if isinstance(line, Unread)),
        bill=Bill(total=total, added=added, printed_on=" ".join(day.groups()) if day else ""),
    )


def printed_rows(text: str) -> list[Printed] | None:
    """The rows of a receipt that came as text; None where the text is no receipt."""
    lines = text.split("\n", MOST_PRINTED_ROWS)[:MOST_PRINTED_ROWS]
    rows = [_printed(quoted(line)) for line in lines if line.strip()]
    has_total = any(row.price and till.is_only("totals", row.text) for row in rows)
    return rows if has_total and sum(bool(row.price) for row in rows) > 1 else None


def _printed(line: str) -> Printed:
    found = _PRICED.fullmatch(line)
    is_priced = found and not re.search(r"[ \d][x*×]$|@$", found[1], re.IGNORECASE)
    text, price = found.groups() if found and is_priced else (line, "")
    return Printed(text=text, price=price, kind="other", food="", legible=True)


def _read(article: Article, lesson: Lesson | None, language: str) -> ImportLine | Unread:
    row, pack = article.printed, till.pack_of(article.text)
    is_suspect = row.kind == "other" and till.has("not_food", article.text)
    # "PANE CARTA MUSICA" and "LATTE DETERGENTE" begin as foods, and only a person can tell.
    is_other = row.kind == "not_food" or (is_suspect and not till.guess(pack.name.partition(" ")[0], language).foods)
    if not lesson.food if lesson else is_other:
        return Unread(source=article.text, cause=Cause.NOT_FOOD)
    if lesson and lesson.food:
        line = ImportLine(item=Item(food=lesson.food))
    elif any(map(str.isalpha, pack.name + row.food)):
        line = _named(row, pack.name, language)
    else:
        return Unread(source=quoted(article.text, row.price), cause=Cause.UNCLEAR)
    each = lesson.each if lesson and lesson.each else _each(pack, line.item.food)
    doubts = {
        Doubt.FOOD: is_suspect and not lesson,
        Doubt.AMOUNT: not article.adds_up,
        Doubt.PRICE: article.price is None,
    }
    paid = article.paid if article.paid and article.paid > 0 else None  # a voucher may be worth more than the basket
    item = line.item.but(quantity=article.weight or each.times(article.count), price=paid)
    return line.of(item, article.text, filter(doubts.get, doubts)).but(packs=None if article.weight else article.count)


def _named(row: Printed, name: str, language: str) -> ImportLine:
    """The model's reading of the shorthand and the catalogue's check each other."""
    ours, theirs = till.guess(name, language), find(quoted(row.food), language) if row.food.strip() else None
    if theirs and theirs.known:
        agree = any(catalogue.is_a(theirs.food, it) or catalogue.is_a(it, theirs.food) for it in ours.foods)
        food, sure = theirs.food, agree or not ours.is_whole
    elif len(ours.foods) == 1 and (ours.is_whole or not theirs):
        food, sure = ours.foods[0], ours.is_whole
    else:
        food, sure = theirs.food if theirs else own_food(name), False
    sure = sure and row.legible
    others = dict.fromkeys(it for it in (*ours.foods, *(theirs.suggestions if theirs else ())) if it != food)
    line = ImportLine(item=Item(food=food))
    return line if sure else line.but(doubts=(Doubt.FOOD,), choices=tuple(Item(food=it) for it in others)[:3])


def _each(pack: till.Pack, food_id: FoodId) -> Quantity:
    """What one of the article holds. Where the till does not say, it is one pack, or "some" of what is sold loose."""
    food = catalogue.food(food_id)
    if pack.size:
        return pack.size.times(pack.count or 1)
    if pack.count:
        return Quantity.of(pack.count, Unit.PIECE if Unit.PIECE in food.grams else Unit.CONTAINER)
    return Quantity.of(1, Unit.CONTAINER) if food.is_own or (food.pack and food.aisle is not Aisle.PRODUCE) else SOME
