"""`/list`: the one message that is ticked in the shop."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.rendering.markup import Html, join, plain
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.lots import token_of
from bot.views.pages import Page
from kitchen import catalogue
from kitchen.food import Aisle, Place
from kitchen.lot import Item
from kitchen.quantity import Unit
from kitchen.shopping.restocking import under_minimum
from kitchen.shopping.shopping_list import Line
from kitchen.value import Refusal
from storage.records.shopping import SHEET, Sheet, is_shopping, minimums, shopping_list

feature = Feature()

MOST_NAMED = 12
_A_PAGE = 12
_TAG = "list"


@feature.command("list")
@feature.button("list_open")
async def show_list(turn: Turn, _: str = "") -> None:
    turn.say(*_drawn(turn, 0), tag=_TAG)


@feature.button("list_page")
async def redraw(turn: Turn, page: str) -> None:
    turn.edit(*_drawn(turn, int(page)))


@feature.button("list_tick")
async def tick(turn: Turn, argument: str) -> None:
    """The button says which way, so two people who tick the same thing at once do not untick it."""
    line_id, ticked, page = argument.split(":")
    shopping_list(turn.home).tick(line_id, ticked=ticked == "1")
    await redraw(turn, page)


@feature.button("list_restock")
async def restock(turn: Turn, page: str) -> None:
    shopping_list(turn.home).top_up(running_low(turn))
    await redraw(turn, page)


@feature.button("list_text")
async def as_text(turn: Turn, _: str) -> None:
    words = turn.words
    lines = [line for line in shopping_list(turn.home).in_walking_order(turn.language) if not line.ticked]
    if not lines:
        raise Refusal("list.nothing_to_buy")
    turn.say(plain(join([words("list.text_title"), _by_aisle(words, lines, "list.text_line")], "\n\n")))


@feature.phrase("list_text")
async def asked_for_text(turn: Turn, _: Mapping[str, str]) -> bool:
    await as_text(turn, "")
    return True


def refresh(turn: Turn) -> None:
    """Bring the list that someone may be holding in the shop up to date."""
    if is_shopping(turn):
        sheet = turn.room[SHEET]
        turn.edit(*_drawn(turn, sheet.page), tag=_TAG)
        turn.room[SHEET] = sheet


def edition(turn: Turn) -> str:
    """Changes with what there is to buy."""
    return token_of(str(sorted(f"{line.food}{line.amounts}" for line in shopping_list(turn.home).lines.values())))


def running_low(turn: Turn) -> list[Item]:
    """What is under its minimum, and not listed."""
    least = minimums(turn.home)
    return shopping_list(turn.home).lacking(under_minimum(turn.home.pantry.safe(turn.today), least)) if least else []


def named(words: Words, line: Line) -> Html:
    """2 onions + 300 g, 80 g of pasta (buy 500 g)."""
    bought = [item.quantity for item in line.bought()] if line.is_need else []
    is_a_pinch = line.aisle is Aisle.CONDIMENTS and line.amounts[0].unit is Unit.G
    if bought and is_a_pinch:  # nobody shops for 2.05 g of curry powder
        line = line.but(amounts=tuple(bought))
    notes = [
        line.note,
        words("list.frozen") if line.place is Place.FREEZER else None,
        words("list.buy", amounts=bought) if bought and tuple(bought) != line.amounts else None,
    ]
    said = join(notes, ", ")
    return words("stock.line", item=_amounts(words, line), notes=said) if said else _amounts(words, line)


def some_of(words: Words, things: Sequence[object], most: int = MOST_NAMED) -> list[object]:
    """The first few, and how many more there are."""
    more = len(things) - most
    return [*things[:most], words("stock.and_more", count=more)] if more > 0 else list(things)


def in_a_line(words: Words, things: Sequence[object]) -> Html:
    return join(map(words.of, some_of(words, things)), ", ")


def open_button(words: Words) -> Button:
    return Button(words("list.button.open"), "list_open")


def _drawn(turn: Turn, number: int) -> tuple[Html, Keyboard]:
    words, shopping, low = turn.words, shopping_list(turn.home), running_low(turn)
    page = Page.of(shopping.in_walking_order(turn.language), number, _A_PAGE)
    turn.room[SHEET] = Sheet(page=page.number, used=turn.moment)
    hint = words("list.running_low", items=in_a_line(words, low)) if low else None
    restocking = [Button(words("list.button.restock"), "list_restock", page.number)] if low else []
    if not shopping.lines:
        return join([words("list.empty"), hint], "\n\n"), [restocking]
    ticked = len(shopping.ticked())
    title = words("list.title_ticked" if ticked else "list.title", count=len(shopping.lines), ticked=ticked)
    ticks = [_tick_button(words, line, page.number) for line in page.items]
    closing = [
        Button(words("list.button.drop"), "list_drop", page.number, "danger"),
        Button(words("list.button.put_away", count=ticked), "list_put_away", page.number, "success"),
    ]
    got_all = Button(words("list.button.got_all"), "list_got_all", f"{edition(turn)}:{page.number}")
    return join([title, _by_aisle(words, page.items), hint], "\n\n"), [
        *rows(ticks, 2),
        [*page.buttons(words, "list_page"), *restocking, Button(words("list.button.text"), "list_text")],
        closing if ticked else [got_all],
    ]


def _by_aisle(words: Words, lines: Sequence[Line], key: str = "list.line") -> Html:
    def aisle(name: str | None, there: list[Line]) -> Html:
        said = [words("list.ticked_line" if line.ticked else key, line=named(words, line)) for line in there]
        return join([words(f"stock.aisle.{name}" if name else "list.not_food"), *said])

    return join([aisle(name, list(there)) for name, there in groupby(lines, lambda line: line.aisle)])


def _tick_button(words: Words, line: Line, page: int) -> Button:
    name = catalogue.food(line.food).name(words.language)
    label = words("list.button.untick" if line.ticked else "list.button.tick", name=name)
    return Button(label, "list_tick", f"{line.id}:{int(not line.ticked)}:{page}", clipped=True)


def _amounts(words: Words, line: Line) -> Html:
    first, *others = line.amounts
    return join([words.portion(catalogue.food(line.food), first), *map(words.of, others)], " + ")
