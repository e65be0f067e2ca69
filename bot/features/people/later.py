"""Who comes, or is out, on a later evening: "sabato viene Marco, è vegano"."""

from collections.abc import Mapping
from datetime import date

from bot.feature import Feature
from bot.features.people.guests import comes, company_coming, known_as
from bot.features.people.table import named, they_are_out
from bot.notices.people import Expected
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.people import restriction_lines
from bot.views.tasks import day_name
from kitchen.grammar.plan import read_day
from kitchen.people.diner import Diner
from kitchen.restrictions import Restrictions
from storage.records.table import seat_ahead, this_evening, welcome

feature = Feature()


@feature.phrase("table.comes_later")
async def comes_later(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not (day := _day(turn, slots)) or not (company := company_coming(turn, slots)):
        return False
    if day == this_evening(turn):
        return await comes(turn, slots)
    await expect(turn, Expected(company, day))
    return True


@feature.hears(Expected)
async def expect(turn: Turn, expected: Expected) -> None:
    needs, names = expected.company.needs, expected.company.names
    people = [welcome(turn, known_as(turn, name), needs, regular=False, tonight=False) for name in names]
    _book(turn, people, expected.day, needs, eating=True)


@feature.phrase("table.out_later")
async def out_later(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not (day := _day(turn, slots)) or not (people := named(turn, slots["who"])):
        return False
    if day == this_evening(turn):
        return await they_are_out(turn, slots)
    _book(turn, people, day, Restrictions(), eating=False)
    return True


def _day(turn: Turn, slots: Mapping[str, str]) -> date | None:
    day = read_day(slots["day"], turn.language, turn.today)
    return day if day and day >= this_evening(turn) else None


def _book(turn: Turn, people: list[Diner], day: date, needs: Restrictions, *, eating: bool) -> None:
    for diner in people:
        seat_ahead(turn, diner, day, eating=eating)
    key, names = "table.comes_later" if eating else "table.out_later", [diner.name for diner in people]
    turn.say(join([turn.words(key, names=names, day=day_name(turn, day)), *restriction_lines(turn.words, needs)]))
