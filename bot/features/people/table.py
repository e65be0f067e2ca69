"""`/table`, and its part of `/dinner`: who eats tonight."""

import asyncio
from collections.abc import Mapping

from agent.tools.table import TableWanted
from bot.access.membership import Standing, ask
from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.meals.rechecking import table_changed
from bot.features.people.tonight import StartedOver, TonightDrawn, tonight_panel
from bot.notices.meals import CardDrawn
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.grammar.diners import Company, read_company
from kitchen.people.diner import Diner, is_called
from kitchen.people.tonight import MOST_DINERS
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal
from storage.home import ADDRESS
from storage.records.households import leave
from storage.records.table import (
    DINERS,
    FAMILY_SIZE,
    called,
    clear_answers,
    diners,
    doubles,
    eats,
    everyone,
    order_for,
    seat,
    unnamed,
)
from storage.visit import TONIGHT

feature = Feature()

_MOST_SHOWN = 40
_MOST_ON_DINNER = 12
_A_SMALL_TABLE = 4


@feature.command("table")
async def table(turn: Turn, _: str) -> None:
    await _call_the_roll(turn)
    turn.say(*await panel(turn))


@feature.button("table.show")
async def show(turn: Turn, _: str) -> None:
    await table(turn, "")


@feature.button("table.unfold")
async def unfold(turn: Turn, _: str) -> None:
    turn.edit(*await panel(turn, unfolded=True))


@feature.hears(TableWanted)
async def wanted_by_the_model(turn: Turn, _: TableWanted) -> None:
    await table(turn, "")


@feature.hears(TonightDrawn)
async def add_to_dinner(turn: Turn, drawn: TonightDrawn) -> None:
    people = [diner for diner in everyone(turn) if diner.regular or eats(turn, diner)]
    if len(people) > 1:
        drawn.lines.append(who_eats(turn))
        drawn.buttons.append([_switch(turn, diner, "dinner") for diner in people[:_MOST_ON_DINNER]])
    drawn.buttons.append([Button(turn.words("table.button.open"), "table.show")])


@feature.hears(CardDrawn)
async def say_who_is_counted(turn: Turn, drawn: CardDrawn) -> None:
    """A bot cannot list a group's members, so any group may have one whom he has not met."""
    if turn.home.drawer[ADDRESS].chat < 0 and (eating := diners(turn)[:_MOST_SHOWN]):
        drawn.lines.append(turn.words("hold.counted", names=[diner.name for diner in eating]))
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
    turn.edit(*await (tonight_panel(turn) if where == "dinner" else panel(turn, unfolded=where == "all")))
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


@feature.phrase("table.all_in")
async def all_are_in(turn: Turn, _: Mapping[str, str]) -> bool:
    return await _answer(turn, [diner for diner in everyone(turn) if diner.regular], eating=True)


@feature.phrase("table.only")
async def only_they_eat(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not (eating := named(turn, slots["who"])):
        return False
    for diner in sorted(everyone(turn), key=lambda diner: diner not in eating):
        seat(turn, diner, eating=diner in eating)
    turn.session[TONIGHT] = turn.tonight.but(diners=len(eating) if unnamed(turn) else None)
    return await _answer(turn, eating, eating=True)


def company_in(turn: Turn, text: str, *, is_command: bool = False) -> Company | None:
    people = everyone(turn)
    known = [name for diner in people for name in (diner.name, *diner.aliases)]
    children = [diner.name for diner in people if diner.is_child and diner.regular]
    speaker = turn.name if turn.person_id in turn.home.members else ""
    return read_company(text, turn.language, known, is_command=is_command, children=children, speaker=speaker)


def named(turn: Turn, text: str) -> list[Diner]:
    """Those whom the text names, where it is nothing but the names of people whom the table knows."""
    company = company_in(turn, text)
    found = [called(turn, name.text) for name in company.names] if company and company.needs == Restrictions() else []
    if namesakes := next((same for same in found if len(same) > 1), None):
        raise Refusal("table.namesakes", name=namesakes[0].name)
    return [same[0] for same in found] if all(found) else []


def who_eats(turn: Turn) -> Html:
    words, out = turn.words, _out(turn)
    eating = [diner.name for diner in diners(turn)[:_MOST_SHOWN]] or [words("talk.someone")]
    if (others := min(unnamed(turn), (turn.tonight.diners or MOST_DINERS) - len(eating))) > 0:
        eating.append(words("table.others", count=others))
    return join([words("table.eating", names=eating), words("table.out", names=out) if out else None])


async def panel(turn: Turn, *, unfolded: bool = False) -> tuple[Html, Keyboard]:
    """Every guest there ever was would fill the screen, so at a large table they wait behind a button."""
    words, people = turn.words, everyone(turn)[:_MOST_SHOWN]
    told_of = turn.home.drawer.shelf(DINERS)
    details = [
        Button(words("table.button.about", name=diner.name), "guest.show", diner.id)
        for diner in everyone(turn)
        if diner.id in told_of and (diner.id not in turn.home.members or diner.id == turn.person_id)
    ]
    if len(people) > _A_SMALL_TABLE and not unfolded:
        people = [diner for diner in people if diner.regular or eats(turn, diner)]
        details = [Button(words("table.button.all"), "table.unfold")]
    switches = [_switch(turn, diner, "all" if unfolded else "table") for diner in people] if len(people) > 1 else []
    servings = words("table.servings", count=(await order_for(turn)).servings)
    text = join([who_eats(turn), servings, words("table.hint") if switches else None])
    same = [[same_person_button(turn, guest, member)] for guest, member in doubles(turn)]
    fewer = (
        [Button(words("table.button.fewer"), "table.size", turn.home.drawer[FAMILY_SIZE] - 1)] if unnamed(turn) else []
    )
    return text, [
        switches,
        details,
        *same,
        [Button(words("table.button.add"), "guest.ask"), *fewer],
    ]


def same_person_button(turn: Turn, guest: Diner, member: Diner) -> Button:
    key = "table.button.same" if is_called(member.name, guest.name) else "table.button.is"
    return Button(turn.words(key, name=member.name), "guest.same", f"{guest.id}:{member.id}")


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
