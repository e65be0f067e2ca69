"""`/report`: what was eaten, wasted and spent."""

import asyncio
from datetime import date
from fractions import Fraction

from bot.buttons import Button
from bot.feature import Feature
from bot.features.keeping.waste.weight import weight
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import in_a_line
from kitchen import catalogue
from kitchen.actions.keeping import ShowWasteReport
from kitchen.ledger import Entry
from kitchen.shopping.spending import Spending, spending
from kitchen.stock.waste import MOST_WEEKS, Report, first_monday, report
from storage.records.shopping import TRIPS, keep_the_currency
from storage.request_context import Signed

feature = Feature()

_SHORTER_WEEKS = (4, 13)
_MOST_SUMS = 6
_FIRST_READ = 1000  # entries


@feature.does(ShowWasteReport)
async def send_report(turn: Turn, show: ShowWasteReport) -> None:
    from bot.features.keeping.waste.chart import draw

    weeks = min(max(show.weeks, 1), MOST_WEEKS)
    words, since = turn.words, first_monday(turn.today, weeks)
    figures = await asyncio.to_thread(report, await _entries(turn, since), turn.now, weeks)
    picture = await asyncio.to_thread(draw, figures, words)
    spent = spending(turn.home.state.map(TRIPS).values(), figures.priced, since)
    shorter = [
        Button(words("waste.button", weeks=n), ShowWasteReport(weeks=n))
        for n in _SHORTER_WEEKS
        if n < len(figures.weeks)
    ]
    turn.send_file(f"report-{turn.today}.png", picture, _caption(turn, figures, spent), [shorter], photo=True)


@feature.hears(Signed)
async def note_the_currency(turn: Turn, signed: Signed) -> None:
    if turn.update.message and any(move.lot.unit_price for move in signed.entry.moves):
        keep_the_currency(turn.home, turn.update.message.text)


async def _entries(turn: Turn, since: date) -> list[Entry]:
    """Far enough back, without reading a ledger of many years."""
    count = _FIRST_READ
    while (
        len(entries := await turn.home.ledger(-count)) == count
        and entries[0].at.astimezone(turn.now.tzinfo).date() >= since
    ):
        count *= 4
    return entries


def _caption(turn: Turn, figures: Report, spent: Spending) -> Html:
    words = turn.words
    if not figures.weeks:
        share, worst = words("waste.no_data"), words("waste.how")
    else:
        eaten, wasted = weight(words, figures.eaten), weight(words, figures.wasted)
        share = words(
            "waste.share", count=len(figures.weeks), eaten=eaten, wasted=wasted, percent=figures.percent_wasted
        )
        foods = [words("waste.food", food=catalogue.food(food), weight=weight(words, g)) for food, g in figures.worst]
        worst = words("waste.worst", foods=foods) if foods else words("waste.nothing_wasted")
    return join([share, worst, _money(turn, figures, spent), _by_week_and_shop(turn, spent)])


def _money(turn: Turn, figures: Report, spent: Spending) -> Html:
    words = turn.words

    total = words("waste.spent", money=words.price(spent.total)) if spent.total else None
    key = "waste.lost_at_least" if figures.has_unpriced_waste else "waste.lost"
    lost = words(key, money=words.price(figures.money_wasted)) if figures.money_wasted else None
    return join([lost, total], " ") or words("waste.no_prices")


def _by_week_and_shop(turn: Turn, spent: Spending) -> Html:
    words = turn.words

    def sums(key: str, named: list[tuple[str, Fraction]]) -> Html:
        said = [words("waste.sum", name=name, money=words.price(total)) for name, total in named]
        return words(key, sums=in_a_line(words, said, _MOST_SUMS, " · "))

    weeks = [(str(words.day(monday)), total) for monday, total in spent.by_week.items()]
    shops = [(shop or words("waste.no_shop"), total) for shop, total in spent.by_shop.items()]
    return join(
        [
            sums("waste.by_week", weeks) if weeks[1:] else None,
            sums("waste.by_shop", shops) if any(spent.by_shop) else None,
        ]
    )
