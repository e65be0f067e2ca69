"""`/home`: linking a private chat to a group's household, and switching between households."""

from bot.access.membership import Standing, standing
from bot.access.private import LINK_CODE, LinkFollowed, switch
from bot.buttons import Button, Keyboard, Link
from bot.feature import Feature
from bot.notices.household import HouseholdDeleted, HouseholdsMerged
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.pantry import MOST_LOTS
from kitchen.value import Refusal, new_id
from storage.home import ADDRESS, Home
from storage.records import households
from storage.records.households import LINK, Joined, groups_of
from storage.records.table import DINERS, everyone
from storage.redis.keys import key
from storage.visit import CHAT, Alarm

feature = Feature()


@feature.command("home")
async def home(turn: Turn, _: str) -> None:
    turn.say(*await _overview(turn))


@feature.hears(LinkFollowed)
async def linked(turn: Turn, _: LinkFollowed) -> None:
    await _say_linked(turn)


@feature.button("home.switch")
async def switch_to(turn: Turn, home_id: str) -> None:
    """With no id, back to the person's own kitchen."""
    if home_id:
        await _check_membership(turn, home_id)
    await switch(turn, home_id or turn.room[LINK].own)
    if home_id:
        await _say_linked(turn)
    else:
        turn.edit(turn.words("family.on_your_own"))


@feature.hears(Joined)
async def notice_a_table_left_behind(turn: Turn, joined: Joined) -> None:
    """A child's allergy that was told in private is unknown to the group, and nobody would guess that."""
    room = await turn.work.drawer(key("chat", joined.person))
    if turn.caller.in_private or not room[CHAT].home or room[LINK].own:
        return
    if (await Home.open(turn.work, room[CHAT].home)).drawer.shelf(DINERS):
        turn.set_timer(
            turn.moment, Alarm(timer="home.offer", argument=turn.home.id, person=joined.person), int(joined.person)
        )
        turn.set_timer(turn.moment, Alarm(timer="home.offered", argument=joined.person, topic=turn.caller.topic))


@feature.timer("home.offer")
async def offer_to_bring_it(turn: Turn, home_id: str) -> None:
    words, guests = turn.words, [diner.name for diner in everyone(turn) if diner.id not in turn.home.members]
    if guests and not turn.room[LINK].own:
        title = _title(await Home.open(turn.work, home_id))
        turn.say(
            words("family.left_behind", title=title, names=guests),
            [
                [
                    Button(words("family.button.merge"), "home.bring", home_id, "success"),
                    Button(words("family.button.keep"), "home.stay"),
                ]
            ],
        )


@feature.timer("home.offered")
async def point_to_the_offer(turn: Turn, person: str) -> None:
    if member := turn.home.members.get(person):
        turn.say(turn.words("family.see_in_private", name=member.name))


@feature.button("home.bring")
async def link_and_merge(turn: Turn, home_id: str) -> None:
    await _check_membership(turn, home_id)
    await switch(turn, home_id)
    await merge(turn, turn.room[LINK].own)


@feature.button("home.stay")
async def stay_apart(turn: Turn, _: str) -> None:
    turn.edit(turn.words("family.stay"))


@feature.button("home.merge")
async def merge(turn: Turn, own_id: str) -> None:
    if own_id != turn.room[LINK].own:
        return
    own, group = await Home.open(turn.work, own_id), turn.home
    if len(group.pantry.lots) + len(own.pantry.lots) > MOST_LOTS:
        raise Refusal("pantry.full", most=MOST_LOTS)
    count = len(own.pantry.foods())
    await households.bring(turn, own)
    await turn.announce(HouseholdsMerged(own))
    turn.home = own
    await turn.announce(HouseholdDeleted(own.id))
    turn.home = group
    await households.erase(own)
    turn.room[LINK] = turn.room[LINK].but(own=new_id())
    turn.edit(turn.words("family.merged" if count else "family.merged_no_food", count=count, title=_title(group)))


@feature.button("home.keep")
async def keep_apart(turn: Turn, own_id: str) -> None:
    if own_id == turn.room[LINK].own:
        turn.edit(turn.words("family.kept", title=_title(turn.home)))


def link_button(turn: Turn) -> Link:
    url = f"https://t.me/{turn.app.api.me.username}?start={LINK_CODE}{turn.room[CHAT].home}"
    return Link(turn.words("family.button.link"), url)


async def _check_membership(turn: Turn, home_id: str) -> None:
    group = await Home.open(turn.work, home_id)
    there = await standing(turn, group, turn.person_id) if turn.person_id in group.members else Standing.LEFT
    if there is not Standing.IN:
        raise Refusal("door.cannot_check" if there is Standing.UNKNOWN else "door.not_in_that_group")


async def _say_linked(turn: Turn) -> None:
    own, words = await Home.open(turn.work, turn.room[LINK].own), turn.words
    said = words("family.linked", title=_title(turn.home))
    if not own.drawer.exists:
        turn.edit(said)
        return
    count = len(own.pantry.foods())
    question = words("family.merge_or_keep" if count else "family.merge_or_keep_no_food", count=count)
    keep = Button(words("family.button.keep"), "home.keep", own.id)
    turn.edit(
        join([said, question], "\n\n"), [[Button(words("family.button.merge"), "home.merge", own.id, "success"), keep]]
    )


async def _overview(turn: Turn) -> tuple[Html, Keyboard]:
    words, here = turn.words, turn.home
    delete = [Button(words("family.button.delete"), "home.delete", style="danger")]
    names = sorted(member.name for member in here.members.values())
    about = words("family.household", title=_title(here), names=names or [words("talk.someone")])
    if not turn.caller.in_private:
        return about, [[link_button(turn)], [Button(words("table.button.open"), "table.show")], delete]
    others = [group for group in await groups_of(turn.work, turn.person_id) if group.id != here.id]
    ways = [[Button(words("family.button.switch", title=_title(group)), "home.switch", group.id)] for group in others]
    if not (own_id := turn.room[LINK].own):
        add = Link(words("family.button.add_to_group"), f"https://t.me/{turn.app.api.me.username}?startgroup=true")
        return words("family.alone_or" if others else "family.alone"), [*ways, [] if ways else [add], delete]
    ways.append([Button(words("family.button.alone"), "home.switch")])
    if (await Home.open(turn.work, own_id)).pantry.lots:
        ways.append([Button(words("family.button.merge_mine"), "home.merge", own_id, "success")])
    return about, ways


def _title(home: Home) -> str:
    return home.drawer[ADDRESS].title
