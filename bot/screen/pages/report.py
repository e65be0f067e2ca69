"""What was eaten, wasted and spent, week by week."""

import asyncio
from collections.abc import Mapping
from fractions import Fraction

import htpy as h

from bot.features.keeping.waste.weight import weight
from bot.rendering.markup import plain
from bot.screen.parts import Drawn, View, empty, group, link, rich, tabs
from kitchen import catalogue
from kitchen.shopping.spending import spending
from kitchen.stock.waste import first_monday, report
from storage.records.shopping import TRIPS

_PERIODS = (4, 13, 52)
_MOST_READ = 20_000  # entries


async def charts(view: View) -> Drawn:
    turn, words = view.turn, view.turn.words
    weeks = view.number("weeks") if view.number("weeks") in _PERIODS else _PERIODS[1]
    entries = await turn.home.ledger(-_MOST_READ)
    figures = await asyncio.to_thread(report, entries, turn.now, weeks)

    spent = spending(turn.home.state.map(TRIPS).values(), figures.priced, first_monday(turn.today, weeks))
    body: list[h.Node] = [
        tabs(
            view("report.period"),
            [(view.text("waste.button", weeks=n), link("report", weeks=n), n == weeks) for n in _PERIODS],
        )
    ]
    if figures.weeks:
        eaten, wasted = weight(words, figures.eaten), weight(words, figures.wasted)
        share = words(
            "waste.share", count=len(figures.weeks), eaten=eaten, wasted=wasted, percent=figures.percent_wasted
        )
        bars = {
            plain(words.day(week.monday)): (
                week.eaten,
                week.wasted,
                f"{weight(words, week.eaten)} · 🗑 {weight(words, week.wasted)}",
            )
            for week in reversed(figures.weeks)
        }
        body += [h.p(".prose")[rich(share)], _chart(view("report.eaten"), bars)]
    if figures.worst:
        bars = {view.name(catalogue.food(food)): (Fraction(0), g, plain(weight(words, g))) for food, g in figures.worst}
        body.append(_chart(view.text("waste.chart.worst"), bars))
    if figures.money_wasted:
        lost = "waste.lost_at_least" if figures.has_unpriced_waste else "waste.lost"
        body.append(h.p(".prose")[view.text(lost, money=words.price(figures.money_wasted))])

    def paid(sums: Mapping[str, Fraction]) -> dict[str, tuple[Fraction, Fraction, str]]:
        return {name: (total, Fraction(0), plain(words.price(total))) for name, total in sums.items()}

    if spent.total:
        by_week = {plain(words.day(monday)): total for monday, total in spent.by_week.items()}
        by_shop = {shop or view.text("waste.no_shop"): total for shop, total in spent.by_shop.items()}
        body.append(_chart(view("report.spent", money=words.price(spent.total)), paid(by_week)))
        body.append(_chart(view("report.by_shop"), paid(by_shop)) if any(spent.by_shop) else None)
    else:
        body.append(empty("📊", view.text("waste.no_prices" if figures.weeks else "waste.no_data")))
    return Drawn(view("tab.report"), body)


def _chart(title: str, bars: Mapping[str, tuple[Fraction, Fraction, str]]) -> h.Element:
    """Each bar has a good part, a wasted part, and the words that say as much to someone who cannot see it."""
    longest = max(good + bad for good, bad, _ in bars.values()) or 1

    def bar(good: Fraction, bad: Fraction) -> h.Element:
        whole, part = (f"{float(100 * length / longest):.1f}%" for length in (good + bad, good))
        return h.svg(aria_hidden="true")[h.rect(".bad", width=whole, height="100%"), h.rect(width=part, height="100%")]

    return group(
        title, [h.li(".bar")[h.span[name], h.small[said], bar(good, bad)] for name, (good, bad, said) in bars.items()]
    )
