"""`/table`, and its part of `/dinner`: who eats tonight."""

import asyncio
from collections.abc import Mapping

from agent.tools.table import TableWanted
from bot.buttons import Button, Keyboard, rows
from bot.door.membership import Standing, ask
from bot.feature import Feature
from bot.features.family.rechecking import table_changed
from bot.features.remembering.tonight import StartedOver, TonightDrawn, tonight_panel
from bot.markup import Html, join
from bot.notices import CardDrawn
from bot.turn import Turn
from kitchen.grammar.diners import read_company
from kitchen.restrictions import Restrictions
from storage.home import ADDRESS
from storage.households import leave
from storage.table import DINERS, Diner, called, clear_answers, diners, eats, everyone, order_for, seat

feature = Feature()

_MOST_SHOWN = 40
_MOST_ON_DINNER = 12


@feature.command("table")
async def table(turn: Turn, _: str) -> None:
    await _call_the_roll(turn)
    turn.say(*await panel(turn))


@feature.button("table.show")
async def show(turn: Turn, _: str) -> None:
    await table(turn, "")


@feature.hears(TableWanted)
async def wanted_by_the_model(turn: Turn, _: TableWanted) -> None:
    await table(turn, "")


@feature.hears(TonightDrawn)
async def add_to_dinner(turn: Turn, drawn: TonightDrawn) -> None:
    people = everyone(turn)
    if len(people) > 1:
        drawn.lines.append(who_eats(turn))
        drawn.buttons.extend(rows([_switch(turn, diner, "dinner") for diner in people[:_MOST_ON_DINNER]], 3))
    drawn.buttons.append([Button(turn.words("table.button.open"), "table.show")])


@feature.hears(CardDrawn)
async def say_who_is_not_counted(turn: Turn, drawn: CardDrawn) -> None:
    if out := _out(turn):
        drawn.lines.append(turn.words("table.not_counted", names=out))


@feature.hears(StartedOver)
async def everyone_is_back(turn: Turn, _: StartedOver) -> None:
    if turn.caller.chat == turn.home.drawer[ADDRESS].chat:
        clear_answers(turn)


@feature.button("table.eats")
async def tapped(turn: Turn, argument: str) -> None:
    """Each button holds the answer that it gives, so a second tap changes nothing more."""
    diner_id, answer, where = argument.split(":")
    diner = next((diner for diner in everyone(turn) if diner.id == diner_id), None)
    if diner:
        seat(turn, diner, eating=answer == "1")
    turn.edit(*await (tonight_panel(turn) if where == "dinner" else panel(turn)))
    await table_changed(turn)


@feature.phrase("table.me_out")
async def i_am_out(turn: Turn, _: Mapping[str, str]) -> bool:
    return await _answer(turn, [diner for diner in everyone(turn) if diner.id == turn.person_id], eating=False)


@feature.phrase("table.me_in")
async def i_am_in(turn: Turn, _: Mapping[str, str]) -> bool:
    return await _answer(turn, [diner for diner in everyone(turn) if diner.id == turn.person_id], eating=True)


@feature.phrase("table.out")
async def they_are_out(turn: Turn, slots: Mapping[str, str]) -> bool:
    return await _answer(turn, named(turn, slots["who"]), eating=False)


def named(turn: Turn, text: str) -> list[Diner]:
    """Those whom the text names, where it is nothing but the names of people whom the table knows."""
    company = read_company(text, turn.language, [diner.name for diner in everyone(turn)])
    found = [called(turn, name.text) for name in company.names] if company and company.needs == Restrictions() else []
    return [same[0] for same in found] if all(len(same) == 1 for same in found) else []


def who_eats(turn: Turn) -> Html:
    words, out = turn.words, _out(turn)
    eating = [diner.name for diner in diners(turn)[:_MOST_SHOWN]] or [words("talk.someone")]
    return join([words("table.eating", names=eating), words("table.out", names=out) if out else None])


async def panel(turn: Turn) -> tuple[Html, Keyboard]:
    words, people = turn.words, everyone(turn)[:_MOST_SHOWN]
    told_of = turn.home.drawer.shelf(DINERS)
    details = [
        Button(words("table.button.about", name=diner.name), "guest.show", diner.id)
        for diner in everyone(turn)
        if diner.id in told_of and (diner.id not in turn.home.members or diner.id == turn.person_id)
    ]
    switches = [_switch(turn, diner, "table") for diner in people] if len(people) > 1 else []
    servings = words("table.servings", count=(await order_for(turn)).servings)
    text = join([who_eats(turn), servings, words("table.hint") if switches else None])
    return text, [*rows(switches, 3), *rows(details, 3), [Button(words("table.button.add"), "guest.ask")]]


async def _answer(turn: Turn, people: list[Diner], *, eating: bool) -> bool:
    for diner in people:
        seat(turn, diner, eating=eating)
    if people:
        turn.say(*await panel(turn))
        await table_changed(turn)
    return bool(people)


async def _call_the_roll(turn: Turn) -> None:
    """Whoever has left the group without a word from Telegram stops being cooked for."""
    chat, people = turn.home.drawer[ADDRESS].chat, list(turn.home.members.keys() - {turn.person_id})[:_MOST_SHOWN]
    answers = await asyncio.gather(*(ask(turn, chat, person) for person in people))
    for person, answer in zip(people, answers, strict=True):
        if answer is Standing.LEFT:
            await leave(turn.home, person)


def _out(turn: Turn) -> list[str]:
    return [diner.name for diner in everyone(turn) if diner.regular and not eats(turn, diner)][:_MOST_SHOWN]


def _switch(turn: Turn, diner: Diner, where: str) -> Button:
    is_eating = eats(turn, diner)
    label = turn.words("table.button.eats" if is_eating else "table.button.out", name=diner.name)
    return Button(label, "table.eats", f"{diner.id}:{int(not is_eating)}:{where}")
