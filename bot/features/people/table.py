"""Who eats tonight, and on a later evening."""

import asyncio

from bot.access.membership import Standing, ask
from bot.feature import Feature
from bot.notices.meals import CardDrawn
from bot.notices.people import TableChanged
from bot.rendering.markup import Html
from bot.turn import Turn
from bot.views.table import MOST_SHOWN, table_page, tonight_page, who_is_out
from bot.views.tasks import day_name
from kitchen.actions.table import Attendance, CountIn, CountOnly, CountOut, ShowTable
from kitchen.people.sitting import TONIGHTS
from storage.home import ADDRESS
from storage.records.holds import this_evening
from storage.records.households import leave
from storage.records.table import diners, everyone, find, seat, seat_ahead, unnamed
from storage.request_context import TONIGHT

feature = Feature()


@feature.does(ShowTable)
async def show(turn: Turn, show: ShowTable) -> None:
    """Whoever has left the group without a word from Telegram stops being cooked for."""
    chat, people = turn.home.state[ADDRESS].chat, list(turn.home.members.keys() - {turn.person_id})[:MOST_SHOWN]
    answers = await asyncio.gather(*(ask(turn, chat, person) for person in people))
    for person, answer in zip(people, answers, strict=True):
        if answer is Standing.LEFT:
            await leave(turn.home, person)
    turn.edit(*await table_page(turn, unfolded=show.unfolded))


@feature.describes(CountIn, CountOut)
async def whose_attendance(turn: Turn, told: Attendance) -> Html:
    names, day = [find(turn, who).name for who in told.who], day_name(turn, told.day or this_evening(turn))
    return turn.words("table.action.in" if isinstance(told, CountIn) else "table.action.out", names=names, day=day)


@feature.does(CountIn, CountOut)
async def count(turn: Turn, told: Attendance) -> None:
    people, eating = [find(turn, who) for who in told.who], isinstance(told, CountIn)
    if told.day and told.day != this_evening(turn):
        for diner in people:
            seat_ahead(turn, diner, told.day, eating=eating)
        key = "table.comes_later" if eating else "table.out_later"
        turn.say(turn.words(key, names=[diner.name for diner in people], day=day_name(turn, told.day)))
        await turn.announce(TableChanged())
        return
    for diner in people:
        seat(turn, diner, eating=eating)
    turn.edit(*await (tonight_page(turn) if told.page == "dinner" else table_page(turn, unfolded=told.page == "all")))
    await turn.announce(TableChanged())


@feature.does(CountOnly)
async def count_only(turn: Turn, only: CountOnly) -> None:
    eating = [find(turn, who) for who in only.who]
    for diner in sorted(everyone(turn), key=lambda diner: diner not in eating):
        seat(turn, diner, eating=diner in eating)
    turn.session[TONIGHT] = turn.tonight.but(diners=len(eating) if unnamed(turn) else None)
    turn.say(*await table_page(turn))
    await turn.announce(TableChanged())


@feature.hears(CardDrawn)
async def say_who_is_counted(turn: Turn, drawn: CardDrawn) -> None:
    """A bot cannot list a group's members, so any group may have one whom he has not met."""
    if drawn.proposal.sitting != TONIGHTS:
        return
    if turn.home.state[ADDRESS].chat < 0 and (eating := diners(turn)[:MOST_SHOWN]):
        drawn.lines.append(turn.words("hold.counted", names=[diner.name for diner in eating]))
    if out := who_is_out(turn):
        drawn.lines.append(turn.words("table.not_counted", names=out))
