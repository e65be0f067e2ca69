"""Looking at the stock and at its history."""

from collections.abc import Sequence
from itertools import groupby

from bot.buttons import Keyboard
from bot.feature import Feature
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import cook_button, screen_button
from bot.views.ledger import changes
from bot.views.lists import some_of
from bot.views.pages import Page
from kitchen import catalogue
from kitchen.actions.pantry import ShowHistory, ShowPantry
from kitchen.actions.screen import OpenScreen
from kitchen.food import Aisle, Food, FoodId
from kitchen.grammar.asking import in_stock
from kitchen.lot import Lot
from kitchen.pantry import summed
from kitchen.region import stems
from kitchen.value import Refusal

feature = Feature()

_LINES_A_PAGE = 24
_ENTRIES_A_PAGE = 8
_ENTRIES_SHOWN = 200
_SOON_DAYS = 3
_WALK = {aisle: at for at, aisle in enumerate(Aisle)}


@feature.does(ShowPantry)
async def show_pantry(turn: Turn, show: ShowPantry) -> None:
    if show.foods:
        turn.say(_how_much(turn, show.foods))
    else:
        turn.edit(*_page(turn, show.page))


@feature.does(ShowHistory)
async def show_history(turn: Turn, show: ShowHistory) -> None:
    entries, words = await turn.home.ledger(-_ENTRIES_SHOWN), turn.words
    if not entries:
        raise Refusal("stock.no_history")
    page = Page.of(entries[::-1], show.page, _ENTRIES_A_PAGE)
    lines = [
        words(
            "stock.entry",
            at=entry.at.astimezone(turn.now.tzinfo),
            name=entry.name or words("talk.someone"),
            what=join([words(f"stock.reason.{entry.reason}"), entry.note], ": "),
            changes=changes(words, entry, "\n"),
        )
        for entry in page.items
    ]
    turn.edit(join(lines, "\n\n"), [page.buttons(words, lambda number: ShowHistory(page=number))])


def _how_much(turn: Turn, foods: Sequence[FoodId]) -> Html:
    words, kinds = turn.words, {food: in_stock(turn.home.pantry, food) for food in foods}
    lines = _lines(turn, list(dict.fromkeys(kind for there in kinds.values() for kind in there)))
    missing = [words("stock.not_there", food=catalogue.food(food)) for food, there in kinds.items() if not there]
    return join([*map(words.of, some_of(words, lines, _LINES_A_PAGE)), *missing])


def _page(turn: Turn, number: int) -> tuple[Html, Keyboard]:
    words = turn.words
    foods = sorted(
        map(catalogue.food, turn.home.pantry.foods()), key=lambda one: (_WALK[one.aisle], words.name(one.id))
    )
    if not foods:
        return words("stock.empty"), ()
    pages = _screenfuls(foods)
    page = Page(pages[number := min(number, len(pages) - 1)], number, len(pages))
    lines = [words("stock.title", count=len(foods))]
    for aisle, there in groupby(page.items, lambda food: food.aisle):
        lines += words(f"stock.aisle.{aisle}"), *_lines(turn, [food.id for food in there])
    screen = screen_button(turn, OpenScreen()) if page.count > 1 else []
    return join(lines), [page.buttons(words, lambda number: ShowPantry(page=number)), [cook_button(turn), *screen]]


def _screenfuls(foods: Sequence[Food]) -> list[list[Food]]:
    """An aisle's heading takes a line too."""
    pages: list[list[Food]] = [[]]
    for food in foods:
        if len(pages[-1]) + len({one.aisle for one in (*pages[-1], food)}) >= _LINES_A_PAGE:
            pages.append([])
        pages[-1].append(food)
    return pages


def _lines(turn: Turn, foods: Sequence[FoodId]) -> list[Html]:
    """The amounts under each name, with a mark where the first lot is near its date or past it."""
    words, today, lines = turn.words, turn.today, []

    def usual(lot: Lot) -> str:
        return words.dialect.usual_names(catalogue.food(lot.food), words.language).plural

    by_name: dict[tuple[FoodId, str], list[Lot]] = {}
    for lot in (lot for food in foods for lot in turn.home.pantry.lots_of(food)):
        by_name.setdefault((lot.food, stems(lot.name or usual(lot))), []).append(lot)
    for first, *later in by_name.values():
        held = (
            [first.but(quantity=one) for one in summed(lot.quantity for lot in (first, *later))] if later else [first]
        )
        line = Html("• " + " + ".join(map(words.of, held)))
        if first.expires and (first.expires - today).days <= _SOON_DAYS:
            key = "soon" if first.expires >= today else "check" if first.is_safe(today) else "expired"
            line = words(f"stock.date.{key}", line=line)
        lines.append(line)
    return lines
