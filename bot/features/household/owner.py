"""`/people`: the owner's list of people and households, with what each has used of the model, and their removal."""

from datetime import timedelta

from bot.access import TERMINAL, is_owner
from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.features.household.deleting import close
from bot.features.household.quotas import quota_day
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.pages import Page
from kitchen.value import Refusal
from storage import scopes
from storage.home import ADDRESS, Home
from storage.records import admissions, households, usage
from storage.records.admissions import PEOPLE, amend_pass, pass_of
from storage.records.households import HOMES
from storage.visit import ACCOUNT

feature = Feature()

_A_PAGE = 8
_A_WEEK = 7


@feature.command("people")
async def people(turn: Turn, _: str) -> None:
    await people_page(turn, "0")


@feature.phrase("owner.homes")
async def homes_asked_for(turn: Turn, _: object) -> bool:
    await homes_page(turn, "0")
    return True


@feature.button("owner.people")
async def people_page(turn: Turn, number: str) -> None:
    page, words = await _page(turn, PEOPLE, number), turn.words
    owner, lines, buttons = await admissions.owner(turn.work), [], []
    for person in page.items:
        held, name = await pass_of(turn.work, person), await _name(turn, person)
        used = await usage.of_person(turn.work.store, quota_day(turn), person)
        role = "owner" if person == owner else "barred" if held.barred else "invited" if held.invited else "member"
        role = "other" if role == "member" and not held.groups else role
        lines.append(words("owner.person", name=name, id=person, role=words(f"owner.role.{role}"), calls=used.calls))
        if held.barred:
            buttons.append(Button(words("owner.button.readmit", name=name), "owner.readmit", person))
        elif person != owner:
            buttons.append(Button(words("owner.button.remove", name=name), "owner.person", person, "danger"))
    other = [Button(words("owner.button.homes"), "owner.homes", 0)]
    keyboard = [*rows(buttons, 2), page.buttons(words, "owner.people"), other]
    turn.edit(join([words("owner.people"), words.bullets(lines)]), keyboard)


@feature.button("owner.homes")
async def homes_page(turn: Turn, number: str) -> None:
    page, words, lines, buttons = await _page(turn, HOMES, number), turn.words, [], []
    for home_id in page.items:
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
        if home.drawer[ADDRESS].chat != TERMINAL:
            buttons.append(
                Button(words("owner.button.remove", name=_title(turn, home)), "owner.home", home_id, "danger")
            )
    other = [Button(words("owner.button.people"), "owner.people", 0)]
    keyboard = [*rows(buttons, 2), page.buttons(words, "owner.homes"), other]
    turn.edit(join([words("owner.homes"), words.bullets(lines)]), keyboard)


@feature.button("owner.person")
async def ask_about_person(turn: Turn, person: str) -> None:
    turn.edit(turn.words("owner.remove_person", name=await _name(turn, person)), _sure(turn, "bar", person, "people"))


@feature.button("owner.bar")
async def bar(turn: Turn, person: str) -> None:
    await _only_the_owner(turn)
    for home in await households.groups_of(turn.work, person):
        await households.leave(home, person)
    await admissions.bar(turn.work, person, turn.moment)
    turn.edit(turn.words("owner.person_removed", name=await _name(turn, person)), _back(turn, "people"))


@feature.button("owner.readmit")
async def readmit(turn: Turn, person: str) -> None:
    await _only_the_owner(turn)
    await amend_pass(turn.work, person, invited=True, barred=False)
    turn.edit(turn.words("owner.readmitted", name=await _name(turn, person)), _back(turn, "people"))


@feature.button("owner.home")
async def ask_about_home(turn: Turn, home_id: str) -> None:
    title = _title(turn, await _existing(turn, home_id))
    turn.edit(turn.words("owner.remove_home", title=title), _sure(turn, "close", home_id, "homes"))


@feature.button("owner.close")
async def close_home(turn: Turn, home_id: str) -> None:
    await _only_the_owner(turn)
    home = await _existing(turn, home_id)
    close(turn, home_id, home.drawer[ADDRESS].chat)
    turn.edit(turn.words("owner.home_removed", title=_title(turn, home)), _back(turn, "homes"))


async def _only_the_owner(turn: Turn) -> None:
    if not await is_owner(turn):
        raise Refusal("owner.only")
    if not turn.caller.in_private:
        raise Refusal("owner.in_private")


async def _page(turn: Turn, roster: str, number: str) -> Page[str]:
    await _only_the_owner(turn)
    return Page.of(sorted(map(str, await turn.work.store.redis.smembers(roster))), int(number), _A_PAGE)


async def _existing(turn: Turn, home_id: str) -> Home:
    home = await Home.open(turn.work, home_id)
    if not home.drawer.exists:
        raise Refusal("owner.no_such_home")
    return home


async def _name(turn: Turn, person: str) -> str:
    return (await turn.work.drawer(scopes.profile(person)))[ACCOUNT].name or person


def _title(turn: Turn, home: Home) -> str:
    names = [member.name for member in home.members.values()] or [turn.words("talk.someone")]
    return home.drawer[ADDRESS].title or turn.words("owner.kitchen_of", name=names[0])


def _sure(turn: Turn, action: str, argument: str, page: str) -> Keyboard:
    yes = Button(turn.words("owner.button.sure"), f"owner.{action}", argument, "danger")
    return [[yes, Button(turn.words("talk.no"), f"owner.{page}", 0)]]


def _back(turn: Turn, page: str) -> Keyboard:
    return [[Button(turn.words(f"owner.button.{page}"), f"owner.{page}", 0)]]
