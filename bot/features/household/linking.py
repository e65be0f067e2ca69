"""`/home`: linking a private chat to a group's household, and switching between households."""

from bot.access.membership import Standing, standing
from bot.access.private import LINK_CODE, LinkFollowed, switch
from bot.buttons import Button, Link
from bot.feature import Feature
from bot.features.household.hearing import hears_all, how_to_address
from bot.notices.conversation import Finishing
from bot.notices.household import HouseholdDeleted, HouseholdsMerged
from bot.rendering.markup import Html, join
from bot.reply import Kind, Section
from bot.turn import Turn
from bot.views.buttons import table_button
from kitchen.actions.household import DeleteHousehold, MergeHouseholds, ShowHousehold, SwitchHousehold
from kitchen.actions.meals import ProposeDinner
from kitchen.actions.pantry import ShowPantry
from kitchen.actions.plan import ShowPlan
from kitchen.actions.question import Choice
from kitchen.actions.shopping import ShowList
from kitchen.pantry import MOST_LOTS
from kitchen.value import Refusal, new_id
from storage.home import ADDRESS, Home
from storage.records import households
from storage.records.households import Joined, groups_of
from storage.records.link import LINK
from storage.records.plan import PLAN
from storage.records.recipes import recipe_book
from storage.records.shopping import minimums, shopping_list
from storage.records.table import DINERS, everyone
from storage.redis.keys import key
from storage.request_context import CHAT, Alarm

feature = Feature()


@feature.does(ShowHousehold)
async def show(turn: Turn, _: ShowHousehold) -> None:
    words, here = turn.words, turn.home
    delete = [Button(words("family.button.delete"), DeleteHousehold(), style="danger")]
    names = sorted(member.name for member in here.members.values())
    about = words("family.household", title=_title(here), names=names or [words("talk.someone")])
    if not turn.caller.in_private:
        about = join([about, None if hears_all(turn) else how_to_address(turn)])
        turn.say(about, [[link_button(turn)], [table_button(turn)], delete])
        return
    others = [group for group in await groups_of(turn.work, turn.person_id) if group.id != here.id]
    ways = [[_switch_button(turn, one)] for one in others]
    if not (own := turn.chat[LINK].own):
        add = Link(words("family.button.add_to_group"), f"https://t.me/{turn.app.bot.username}?startgroup=true")
        turn.say(words("family.alone_or" if others else "family.alone"), [*ways, [] if ways else [add], delete])
        return
    ways.append([Button(words("family.button.alone"), SwitchHousehold())])
    if await _belongings(turn, await Home.open(turn.work, own)):
        merge = MergeHouseholds(own=own, home=here.id)
        ways.append([Button(words("family.button.merge_mine"), merge, style="success")])
    turn.say(about, ways)


@feature.does(SwitchHousehold)
async def switch_to(turn: Turn, action: SwitchHousehold) -> None:
    if action.home:
        await switch(turn, (await _group_of_the_speaker(turn, action.home)).id)
        await say_linked(turn, LinkFollowed())
    else:
        await switch(turn, _own(turn))
        turn.edit(turn.words("family.on_your_own"))


@feature.does(MergeHouseholds)
async def merge(turn: Turn, action: MergeHouseholds) -> None:
    if action.own != _own(turn):
        raise Refusal("talk.settled")
    own, group = await Home.open(turn.work, action.own), await _group_of_the_speaker(turn, action.home)
    if len(group.pantry.lots) + len(own.pantry.lots) > MOST_LOTS:
        raise Refusal("pantry.full", most=MOST_LOTS)
    if turn.home.id != group.id:
        await switch(turn, group.id)
    count, group = len(own.pantry.foods()), turn.home
    await households.bring(turn, own)
    await turn.announce(HouseholdsMerged(own))
    turn.home = own
    await turn.announce(HouseholdDeleted(own.id))
    turn.home = group
    await households.erase(own)
    turn.chat[LINK] = turn.chat[LINK].but(own=new_id())
    turn.edit(turn.words("family.merged" if count else "family.merged_no_food", count=count, title=_title(group)))


@feature.hears(LinkFollowed)
async def say_linked(turn: Turn, _: LinkFollowed) -> None:
    own, words = await Home.open(turn.work, _own(turn)), turn.words
    turn.edit(words("family.linked", title=_title(turn.home)))
    if things := await _belongings(turn, own):
        _offer_to_merge(turn, words("family.merge_or_keep", things=things), turn.home.id)


@feature.hears(Finishing)
async def offer_the_groups_pantry(turn: Turn, _: Finishing) -> None:
    """Whoever looks in private at a household with nothing in it has the group's in mind."""
    is_a_look = any(isinstance(action, ShowList | ShowPantry | ShowPlan | ProposeDinner) for action in turn.done)
    is_a_sentence = turn.job.hearing and not turn.job.hearing.text.startswith("/")
    is_in_vain = is_a_sentence and any(isinstance(one, Section) and one.kind is Kind.REFUSE for one in turn.reply.parts)
    if not ((is_a_look or is_in_vain) and turn.caller.in_private) or turn.chat[LINK].own or turn.home.pantry.lots:
        return
    if not shopping_list(turn.home).lines and (groups := await groups_of(turn.work, turn.person_id)):
        turn.say(turn.words("family.alone_or"), [[_switch_button(turn, one)] for one in groups])


@feature.hears(Joined)
async def notice_a_table_left_behind(turn: Turn, joined: Joined) -> None:
    """A child's allergy that was told in private is unknown to the group, and nobody would guess that."""
    person, chat = joined.person, await turn.work.hash(key("chat", joined.person))
    if turn.caller.in_private or not chat[CHAT].home or chat[LINK].own:
        return
    if (await Home.open(turn.work, chat[CHAT].home)).state.map(DINERS):
        turn.set_timer(turn.moment, Alarm(timer="home.offer", argument=turn.home.id, person=person), int(person))
        turn.set_timer(turn.moment, Alarm(timer="home.offered", argument=person, topic=turn.caller.topic))


@feature.timer("home.offer")
async def offer_to_bring_it(turn: Turn, home_id: str) -> None:
    guests = [diner.name for diner in everyone(turn) if diner.id not in turn.home.members]
    if guests and not turn.chat[LINK].own:
        title = _title(await Home.open(turn.work, home_id))
        _offer_to_merge(turn, turn.words("family.left_behind", title=title, names=guests), home_id)


@feature.timer("home.offered")
async def point_to_the_offer(turn: Turn, person: str) -> None:
    if member := turn.home.members.get(person):
        turn.say(turn.words("family.see_in_private", name=member.name))


def _switch_button(turn: Turn, group: Home) -> Button:
    return Button(turn.words("family.button.switch", title=_title(group)), SwitchHousehold(home=group.id))


def link_button(turn: Turn) -> Link:
    url = f"https://t.me/{turn.app.bot.username}?start={LINK_CODE}{turn.chat[CHAT].home}"
    return Link(turn.words("family.button.link"), url)


async def _belongings(turn: Turn, own: Home) -> list[Html]:
    """What a household holds that is worth bringing to another, in words."""
    counts = {
        "foods": len(own.pantry.foods()),
        "list": len(shopping_list(own).lines) + len(minimums(own)),
        "recipes": len((await recipe_book(turn, own.id)).pages),
        "plan": sum(meal.pinned for meal in own.state[PLAN].meals),
        "people": len(own.state.map(DINERS).keys() - own.members.keys()),
        "labels": len(own.labels),
    }
    return [turn.words(f"family.belongings.{kind}", count=count) for kind, count in counts.items() if count]


def _offer_to_merge(turn: Turn, question: Html, home_id: str) -> None:
    yes = Choice.of(turn.words("family.button.merge"), MergeHouseholds(own=_own(turn), home=home_id), word="yes")
    turn.ask(question, [yes, Choice.of(turn.words("family.button.keep"), word="no")])


async def _group_of_the_speaker(turn: Turn, home_id: str) -> Home:
    group = await Home.open(turn.work, home_id)
    there = await standing(turn, group, turn.person_id) if turn.person_id in group.members else Standing.LEFT
    if there is not Standing.IN:
        raise Refusal("access.cannot_check" if there is Standing.UNKNOWN else "access.not_in_that_group")
    return group


def _own(turn: Turn) -> str:
    return turn.chat[LINK].own or turn.chat[CHAT].home


def _title(home: Home) -> str:
    return home.state[ADDRESS].title
