"""`/list`: the one message that is ticked in the shop."""

from collections.abc import Sequence
from itertools import groupby

from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.notices.conversation import Finishing, Undone
from bot.rendering.markup import Html, join, plain
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.buttons import screen_button
from bot.views.lists import in_a_line
from bot.views.pages import Page
from bot.views.shopping import list_button, named, restock_button, running_low
from kitchen import catalogue
from kitchen.actions.screen import OpenScreen
from kitchen.actions.shopping import ClearList, PutAway, ShowList, TickLine
from kitchen.grammar.shops import any_shop
from kitchen.shopping.shopping_list import ListLine
from kitchen.value import Refusal
from storage.records.shopping import SHEET, Sheet, is_shopping, list_for, shopping_list

feature = Feature()

_A_PAGE = 12
_TAG = "list"


@feature.does(ShowList)
async def show(turn: Turn, show: ShowList) -> None:
    shop = any_shop(show.shop, turn.language)
    if shop and not list_for(turn.home, shop).lines:
        turn.say(turn.words("list.nothing_there", shop=shop), [[list_button(turn.words)]])
    elif show.as_text:
        lines = [line for line in list_for(turn.home, shop).in_walking_order(turn.language) if not line.ticked]
        if not lines:
            raise Refusal("list.nothing_to_buy")
        turn.say(plain(join([turn.words("list.text_title"), _by_aisle(turn.words, lines, "list.text_line")], "\n\n")))
    elif show.page is None:
        turn.chat[SHEET] = Sheet(shop=shop)
        turn.say(*_drawn(turn, 0), tag=_TAG)
    else:
        turn.edit(*_drawn(turn, show.page))


@feature.describes(TickLine)
async def which_line(turn: Turn, tick: TickLine) -> Html:
    line = shopping_list(turn.home).lines.get(tick.line)
    key = "list.action.tick" if tick.ticked else "list.action.untick"
    return turn.words(key, foods=[catalogue.food(line.food)] if line else [])


@feature.does(TickLine)
async def tick(turn: Turn, tick: TickLine) -> None:
    shopping_list(turn.home).tick(tick.line, ticked=tick.ticked)
    if turn.tapped:  # else `update_the_live_list` finds the live list
        turn.edit(*_drawn(turn, tick.page))


@feature.hears(Undone)
async def join_what_came_back(turn: Turn, _: Undone) -> None:
    shopping_list(turn.home).join_twins()


@feature.hears(Finishing)
async def update_the_live_list(turn: Turn, _: Finishing) -> None:
    """Bring the list that someone may be holding in the shop up to date, whatever has changed it."""
    sheet = turn.chat[SHEET]
    if is_shopping(turn) and sheet.shown not in ("", shopping_list(turn.home).edition(with_ticks=True)):
        turn.edit(*_drawn(turn, sheet.page), tag=_TAG)
        turn.chat[SHEET] = turn.chat[SHEET].but(used=sheet.used)


def _drawn(turn: Turn, number: int) -> tuple[Html, Keyboard]:
    words, whole, low, shop = turn.words, shopping_list(turn.home), running_low(turn), turn.chat[SHEET].shop
    shop = shop if list_for(turn.home, shop).lines else ""
    shopping = list_for(turn.home, shop)
    page = Page.of(shopping.in_walking_order(turn.language), number, _A_PAGE)
    turn.chat[SHEET] = Sheet(page=page.number, used=turn.moment, shown=whole.edition(with_ticks=True), shop=shop)
    hint = words("list.running_low", items=in_a_line(words, low)) if low else None
    restocking = [restock_button(words, low)] if low else []
    if not shopping.lines:
        return join([words("list.empty"), hint], "\n\n"), [restocking]
    ticked = len(shopping.ticked())
    title = words("list.title_ticked" if ticked else "list.title", count=len(shopping.lines), ticked=ticked)
    elsewhere = len(whole.lines) - len(shopping.lines)
    title = join([title, shop], " · ")
    hint = join([words("list.elsewhere", count=elsewhere) if elsewhere else None, hint])
    closing = [
        Button(words("list.button.drop"), ClearList(only_ticked=True), style="danger"),
        Button(words("list.button.put_away", count=ticked), PutAway(page=page.number), style="success"),
    ]
    got_all = PutAway(everything=True, page=page.number, edition=shopping.edition())
    as_text = Button(words("list.button.text"), ShowList(as_text=True, shop=shop))
    return join([title, _by_aisle(words, page.items, says_where=not shop), hint], "\n\n"), [
        *rows([_tick_button(words, line, page.number) for line in page.items], 2),
        [*page.buttons(words, lambda other: ShowList(page=other)), *restocking, as_text],
        closing if ticked else [Button(words("list.button.got_all"), got_all)],
        screen_button(turn, OpenScreen(page="list")) if len(shopping.lines) > _A_PAGE else [],
    ]


def _by_aisle(words: Words, lines: Sequence[ListLine], key: str = "list.line", *, says_where: bool = True) -> Html:
    def aisle(name: str | None, there: list[ListLine]) -> Html:
        said = [
            words("list.ticked_line" if line.ticked else key, line=named(words, line, says_where=says_where))
            for line in there
        ]
        return join([words(f"stock.aisle.{name}" if name else "list.not_food"), *said])

    return join([aisle(name, list(there)) for name, there in groupby(lines, lambda line: line.aisle)])


def _tick_button(words: Words, line: ListLine, page: int) -> Button:
    label = words("list.button.untick" if line.ticked else "list.button.tick", name=words.name(line.food, line.name))
    return Button(label, TickLine(line=line.id, ticked=not line.ticked, page=page), clipped=True)
