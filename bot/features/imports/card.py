"""How a preview looks."""

from collections.abc import Sequence

from bot.buttons import Button, Keyboard
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.views.lists import some_of
from bot.views.pages import Page
from bot.views.people import allergen_names
from kitchen import catalogue
from kitchen.actions.action import Action
from kitchen.actions.imports import BookPreview, DiscardPreview, FixRow, ShowPreview, ShowRow, SwapColumns
from kitchen.food import OWN
from kitchen.importers.preview import Preview, Source
from kitchen.importers.reading import HARMLESS, Bill, ImportLine, Unread
from kitchen.importers.spreadsheet import price_of
from kitchen.lot import Lot

A_PAGE = 15
_MOST_SHORTCUTS = 3
Drawn = tuple[Html, Keyboard]


def overview(words: Words, preview: Preview, at: ShowPreview) -> Drawn:
    card, page = at.card, Page.of(range(len(preview.rows)), at.page, A_PAGE)
    listed = join(row_text(words, preview, row) for row in page.items)
    turning, here = page.buttons(words, lambda number: at.but(page=number)), ShowPreview(card=card, page=page.number)

    def to_row(row: int, key: str) -> Button:
        return Button(words(key, number=row + 1), ShowRow(card=card, row=row))

    if at.view == "picking":
        numbers = [to_row(row, "importing.button.row") for row in page.items]
        return join([listed, words("importing.which")], "\n\n"), [numbers, [_button(words, "back", here), *turning]]
    label = words("importing.button.apply" if preview.is_of_edits else "importing.button.add")
    yes = [Button(label, BookPreview(card=card), style="success")] if preview.has_something else []
    recount = (
        [_button(words, "recount", BookPreview(card=card, replace=True))] if preview.overlap or preview.met else []
    )
    if preview.otherwise:
        label = words("importing.button.swap", column=preview.otherwise.headings.amount[:30])
        recount.append(Button(label, SwapColumns(card=card)))
    doubtful = [to_row(row, "importing.button.doubt") for row in page.items if preview.needs_a_look(row)]
    fix = [_button(words, "fix", here.but(view="picking"))] if preview.rows else []
    text = join([heading(words, preview), listed, footing(words, preview)], "\n\n")
    return text, [[*yes, _discard(words, card)], recount, [*doubtful[:_MOST_SHORTCUTS], *fix, *turning]]


def repeated(words: Words, repeat: Html, card: str) -> Drawn:
    return repeat, [[_button(words, "again", ShowPreview(card=card, view="again")), _discard(words, card)]]


def close_up(words: Words, preview: Preview, card: str, at: int) -> Drawn:
    """One row, and what can be done with it."""
    row, fix = preview.rows[at], FixRow(card=card, row=at)
    keyboard: list[list[Button]] = []
    if isinstance(row, ImportLine):
        keyboard += ([Button(words.of(item), fix.but(choice=number))] for number, item in enumerate(row.choices))
        ways = ["right"] if row.doubts else []
        ways += ["restore" if at in preview.dropped else "drop"]
        ways += ["not_food"] if preview.source is Source.RECEIPT else []
        keyboard.append([_button(words, how, fix.but(how=how)) for how in ways])
    keyboard.append([_button(words, "back", ShowPreview(card=card, page=at // A_PAGE))])
    is_sure = isinstance(row, ImportLine) and not row.doubts  # any other row quotes its source already
    was = words("importing.was", source=row.source) if is_sure and row.source else None
    return join([join([row_text(words, preview, at), was]), words("importing.how_to_fix")], "\n\n"), keyboard


def heading(words: Words, preview: Preview) -> Html:
    lines = preview.lines
    unread = sum(isinstance(row, Unread) and row.cause not in HARMLESS for row in preview.rows)
    counts = {"doubtful": sum(bool(line.doubts) for line in lines), "unread": unread}
    if preview.is_of_edits:
        found = words("importing.edits.found", count=len(lines)) if lines else words("importing.edits.none")
    else:
        found = words(f"importing.found.{preview.source}", count=len(lines)) if lines else words("importing.nothing")
    return join([found, *(words(f"importing.{kind}", count=count) for kind, count in counts.items() if count)], " ")


def footing(words: Words, preview: Preview) -> Html:
    headings, other = preview.headings, preview.otherwise
    return join(
        [
            _bill(words, preview, preview.bill) if preview.bill else None,
            words("importing.ticks", things=[*map(catalogue.food, preview.ticks)]) if preview.ticks else None,
            words("importing.columns.used", names=_some(words, headings.used)) if headings.used else None,
            words("importing.columns.left", names=_some(words, headings.left)) if headings.left else None,
            words("importing.columns.which", taken=headings.amount, other=other.headings.amount) if other else None,
            words("importing.overlap", count=preview.overlap) if preview.overlap else None,
            words("importing.met_again") if preview.met else None,
            preview.sections and words("importing.sections"),
        ]
    )


def row_text(words: Words, preview: Preview, at: int) -> Html:
    row = preview.rows[at]
    if isinstance(row, Unread):
        why = words(f"importing.cause.{row.cause}")
        why = words("importing.in_row", why=why, row=row.row) if row.row else why
        kind = "left_out" if row.cause in HARMLESS else "unread"
        return words(f"importing.row.{kind}", number=at + 1, source=row.source, why=why)
    if at in preview.dropped:
        return words("importing.row.dropped", number=at + 1, item=row.item)
    if preview.is_met(row):
        return words("importing.row.left_out", number=at + 1, source=row.item, why=words("importing.met"))
    line = change_text(words, row) if preview.is_of_edits else join([words.of(row.item), *_details(words, row)], " · ")
    if not row.doubts:
        return words("importing.row.sure", number=at + 1, line=line)
    doubts = [words(f"importing.doubt.{doubt}") for doubt in row.doubts]
    return words("importing.row.doubtful", number=at + 1, line=line, doubts=doubts, source=row.source or row.item)


def change_text(words: Words, line: ImportLine) -> Html:
    """A row of the household's own spreadsheet: added, deleted, or with the cells that were edited."""
    if not line.was:
        return words("importing.edits.added", line=join([words.of(line.item), *_details(words, line)], " · "))
    if not line.lot:
        return words("importing.edits.deleted", line=line.was)
    before, after = _cells(words, line.was), _cells(words, line.lot)
    changed = [new for old, new in zip(before, after, strict=True) if old != new]
    if price_of(line.was) != price_of(line.lot):
        changed.append(words.money(price) if (price := price_of(line.lot)) else words("importing.edits.no_price"))
    return words("importing.edits.changed", was=line.was, now=join(changed, " · ")) if changed else before[0]


def _button(words: Words, label: str, action: Action) -> Button:
    return Button(words(f"importing.button.{label}"), action)


def _discard(words: Words, card: str) -> Button:
    return Button(words("importing.button.discard"), DiscardPreview(card=card), style="danger")


def _cells(words: Words, lot: Lot) -> list[Html]:
    dated = "importing.edits.estimated" if lot.estimated else "stock.expires"
    return [
        words.of(lot),
        words(f"stock.place.{lot.place}"),
        words(dated, date=lot.expires) if lot.expires else words("importing.edits.no_date"),
        words("importing.edits.opened" if lot.opened else "importing.edits.unopened"),
    ]


def _details(words: Words, line: ImportLine) -> list[Html | None]:
    item, label = line.item, line.label
    is_dated = item.expires and not (line.lot and line.lot.estimated)
    allergens = allergen_names(words, label.allergens) if label else []
    return [
        words(f"stock.place.{item.place}") if item.place else None,
        words("stock.expires", date=item.expires) if is_dated else None,
        words.money(item.price) if item.price else None,
        words("importing.contains", allergens=allergens) if allergens else None,
        words("importing.own") if item.food.startswith(OWN) and not line.doubts else None,
    ]


def _some(words: Words, names: Sequence[str]) -> list[object]:
    return some_of(words, [name[:30] for name in names])


def _bill(words: Words, preview: Preview, bill: Bill) -> Html:
    added = words.money(bill.added)
    if bill.total is None:
        return words("importing.bill.no_total", added=added)
    total = words.money(bill.total)
    if not bill.gap:
        return words("importing.bill.subtotal" if bill.is_subtotal else "importing.bill.adds_up", total=total)
    rows = [str(at + 1) for at, row in enumerate(preview.rows) if bill.suspects(row)]
    look = words(
        "importing.bill.suspects" if rows else "importing.bill.no_suspect", count=len(rows), rows=_some(words, rows)
    )
    return join([words("importing.bill.differs", total=total, added=added), look], " ")
