"""`/people`: the owner's list of people and households, with what each has used of the model, and their removal."""

from collections.abc import Sequence
from datetime import timedelta

from bot.access import TERMINAL, is_owner
from bot.buttons import Button, rows
from bot.feature import Feature
from bot.features.household.deleting import close
from bot.features.household.quotas import quota_day
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.pages import Page
from kitchen.actions.household import BarPerson, CloseHousehold, ReadmitPerson, ShowInstallation
from kitchen.value import Refusal
from storage import scopes
from storage.home import ADDRESS, Home
from storage.records import admissions, households, usage
from storage.records.admissions import PEOPLE, amend_pass, pass_of
from storage.records.households import HOMES
from storage.request_context import ACCOUNT

feature = Feature()

_A_PAGE = 8
_A_WEEK = 7


@feature.does(ShowInstallation)
async def show(turn: Turn, action: ShowInstallation) -> None:
    await _only_the_owner(turn)
    roster = sorted(map(str, await turn.work.store.redis.smembers(HOMES if action.homes else PEOPLE)))
    words, page = turn.words, Page.of(roster, action.page, _A_PAGE)
    lines, buttons = await (_homes if action.homes else _people)(turn, page.items)
    turning = page.buttons(words, lambda number: action.but(page=number))
    heading = words("owner.homes" if action.homes else "owner.people")
    turn.edit(
        join([heading, words.bullets(lines)]), [*rows(buttons, 2), turning, _back_to(turn, homes=not action.homes)]
    )


async def _people(turn: Turn, people: Sequence[str]) -> tuple[list[Html], list[Button]]:
    words, owner, lines, buttons = turn.words, await admissions.owner(turn.work), [], []
    for person in people:
        held, name = await pass_of(turn.work, person), await _name(turn, person)
        used = await usage.of_person(turn.work.store, quota_day(turn), person)
        role = "owner" if person == owner else "barred" if held.barred else "invited" if held.invited else "member"
        role = "other" if role == "member" and not held.groups else role
        lines.append(words("owner.person", name=name, id=person, role=words(f"owner.role.{role}"), calls=used.calls))
        if held.barred:
            buttons.append(Button(words("owner.button.readmit", name=name), ReadmitPerson(person=person)))
        elif person != owner:
            buttons.append(Button(words("owner.button.remove", name=name), BarPerson(person=person), style="danger"))
    return lines, buttons


async def _homes(turn: Turn, homes: Sequence[str]) -> tuple[list[Html], list[Button]]:
    words, lines, buttons = turn.words, [], []
    for home_id in homes:
        home = await Home.open(turn.work, home_id)
        days = [quota_day(turn) - timedelta(days=ago) for ago in range(_A_WEEK)]
        week = [await usage.of_household(turn.work.store, day, home_id) for day in days]
        lines.append(
            words(
                "owner.home",
                title=_title(turn, home),
                count=len(home.members),
                calls=week[0].calls,
                tokens=week[0].tokens,
                week_calls=sum(day.calls for day in week),
                week_tokens=sum(day.tokens for day in week),
            )
        )
        if home.state[ADDRESS].chat != TERMINAL:
            label = words("owner.button.remove", name=_title(turn, home))
            buttons.append(Button(label, CloseHousehold(home=home_id), style="danger"))
    return lines, buttons


@feature.describes(BarPerson)
async def who_goes(turn: Turn, action: BarPerson) -> Html:
    return turn.words("owner.action.bar", name=await _name(turn, action.person))


@feature.does(BarPerson)
async def bar(turn: Turn, action: BarPerson) -> None:
    await _only_the_owner(turn)
    for home in await households.groups_of(turn.work, action.person):
        await households.leave(home, action.person)
    await admissions.bar(turn.work, action.person, turn.moment)
    turn.edit(turn.words("owner.person_removed", name=await _name(turn, action.person)), [_back_to(turn, homes=False)])


@feature.does(ReadmitPerson)
async def readmit(turn: Turn, action: ReadmitPerson) -> None:
    await _only_the_owner(turn)
    await amend_pass(turn.work, action.person, invited=True, barred=False)
    turn.edit(turn.words("owner.readmitted", name=await _name(turn, action.person)), [_back_to(turn, homes=False)])


@feature.describes(CloseHousehold)
async def which_home(turn: Turn, action: CloseHousehold) -> Html:
    return turn.words("owner.action.close", title=_title(turn, await _existing(turn, action.home)))


@feature.does(CloseHousehold)
async def close_home(turn: Turn, action: CloseHousehold) -> None:
    await _only_the_owner(turn)
    home = await _existing(turn, action.home)
    close(turn, home.id, home.state[ADDRESS].chat)
    turn.edit(turn.words("owner.home_removed", title=_title(turn, home)), [_back_to(turn, homes=True)])


async def _only_the_owner(turn: Turn) -> None:
    if not await is_owner(turn):
        raise Refusal("owner.only")
    if not turn.caller.in_private:
        raise Refusal("owner.in_private")


async def _existing(turn: Turn, home_id: str) -> Home:
    home = await Home.open(turn.work, home_id)
    if not home.state.exists:
        raise Refusal("owner.no_such_home")
    return home


async def _name(turn: Turn, person: str) -> str:
    return (await turn.work.hash(scopes.profile(person)))[ACCOUNT].name or person


def _title(turn: Turn, home: Home) -> str:
    names = [member.name for member in home.members.values()] or [turn.words("talk.someone")]
    return home.state[ADDRESS].title or turn.words("owner.kitchen_of", name=names[0])


def _back_to(turn: Turn, *, homes: bool) -> list[Button]:
    return [Button(turn.words("owner.button.homes" if homes else "owner.button.people"), ShowInstallation(homes=homes))]
