"""The family, its guests, and what one member tells of another."""

from collections import Counter

from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.notices.household import HouseholdsMerged
from bot.notices.people import TableChanged
from bot.rendering.markup import Html, join, plain
from bot.turn import Turn
from bot.views.buttons import cook_button, table_button
from bot.views.people import restriction_lines, restriction_names
from bot.views.table import diner_card, label_warning, same_person_button, table_page, who_eats
from bot.views.tasks import day_name
from kitchen.actions.meals import SetKitchen
from kitchen.actions.people import SetTonight
from kitchen.actions.table import (
    AddDiners,
    AskWho,
    DropDinerRestrictions,
    Introduce,
    MergeDiners,
    RemoveDiner,
    RestrictEveryone,
    SeatApart,
    SetFamily,
    SetRegular,
    ShowDiners,
)
from kitchen.people.diner import Diner, Newcomer
from kitchen.people.house import HouseRules
from kitchen.people.person import is_name
from kitchen.people.told import Told
from kitchen.recipe import MealKind
from kitchen.restrictions import NOTHING, OBSERVED, Restrictions
from kitchen.value import Refusal
from storage.records import table
from storage.records.holds import this_evening
from storage.records.households import Joined
from storage.records.person import carry_out
from storage.records.table import DINERS, everyone, find
from storage.request_context import RULES

feature = Feature()

_MOST_GUESSES = 3


@feature.does(AskWho)
async def ask_who(turn: Turn, asked: AskWho) -> None:
    turn.ask(turn.words("table.which_children" if asked.sentence else "table.who"), about=asked)


@feature.does(ShowDiners)
async def show(turn: Turn, show: ShowDiners) -> None:
    for diner in (find(turn, who) for who in show.who):
        if diner.id in turn.home.members.keys() - {turn.person_id}:
            turn.say(turn.words("table.theirs_to_tell", name=diner.name))
        else:
            turn.say(*diner_card(turn, diner))


@feature.describes(AddDiners)
async def whom_to_add(turn: Turn, add: AddDiners) -> Html:
    names, needs = [_known_as(turn, one) for one in add.people], restriction_names(turn.words, add.needs)
    return turn.words("table.action.needs" if needs else "table.action.add", names=names, needs=needs)


@feature.does(AddDiners)
async def add(turn: Turn, add: AddDiners) -> None:
    words, lines = turn.words, restriction_lines(turn.words, add.needs)
    later = add.day if add.day != this_evening(turn) else None
    if add.kind is not MealKind.DINNER:
        later = add.day or this_evening(turn)
    if any(not (one.name or one.role) for one in add.people):
        table.clear_the_place_of(turn, _known_as(turn, Newcomer(name="")))
    known, people = {diner.id for diner in everyone(turn)}, []
    for one in add.people:
        diner = table.welcome(
            turn, _known_as(turn, one), add.needs, regular=one.lives_here and not later, is_tonight=not later
        )
        if later:
            table.seat_ahead(turn, diner, later, eating=True, kind=add.kind)
        people.append(diner := table.describe(turn, diner, is_child=one.is_child))
        if not later and (add.comes or not (diner.regular or table.is_expected(turn, diner))):
            table.seat(turn, diner, eating=True)
    names = [diner.name for diner in people]
    if later:
        key = "table.comes_later" if add.kind is MealKind.DINNER else "table.comes_for"
        turn.say(
            join([words(key, names=names, day=day_name(turn, later), meal=words(f"dinner.meal.{add.kind}")), *lines])
        )
        await turn.announce(TableChanged())
        return
    is_to_be_denied = lines and any(diner.id in turn.home.members for diner in people)
    if is_to_be_denied or (len(people) == 1 and people[0].id not in known):
        for one, diner in zip(add.people, people, strict=True):
            _say_welcomed(turn, one, diner, add.needs)
    else:
        heading = words("table.of_several", names=names) if lines else None
        turn.say(join([heading, *lines, label_warning(turn, add.needs), who_eats(turn)]), [[table_button(turn)]])
    await turn.announce(TableChanged())


@feature.does(SetFamily)
async def set_family(turn: Turn, family: SetFamily) -> None:
    words = turn.words
    _count(turn, family, {_house(turn, one, NOTHING).id for one in family.people})
    if family.on_page:
        turn.edit(*await table_page(turn))
    else:
        said = [words("table.family"), who_eats(turn), words("table.family_needs")]
        turn.say(join(said), [[table_button(turn), cook_button(turn)]])
    await turn.announce(TableChanged())


@feature.does(Introduce)
async def introduce(turn: Turn, told: Introduce) -> None:
    """One answer, which repeats all that was noted and nothing that was known before."""
    words, needs = turn.words, {turn.person_id: told.own}
    await carry_out(turn, Told(name=told.called, avoids=told.own | told.everyone))
    listed = {_house(turn, one, NOTHING).id for one in told.family.people}
    for add in told.others:
        for diner in [_house(turn, one, add.needs) for one in add.people]:
            needs[diner.id] = needs.get(diner.id, NOTHING) | add.needs
    _count(turn, told.family, listed)
    lines = [(words("table.everybody"), told.everyone)]
    for diner in everyone(turn):
        if diner.regular and diner.id != turn.person_id and told.everyone != NOTHING:
            table.note_needs(turn, diner, told.everyone)
        lines.append((words.of(diner.name), needs.get(diner.id, NOTHING)))
    noted = [
        words("table.whose", name=name, needs=join(restriction_lines(words, theirs), "; "))
        for name, theirs in lines
        if theirs != NOTHING
    ]
    children = [diner.name for diner in everyone(turn) if diner.is_child and diner.regular]
    turn.home.state[RULES] = turn.home.state[RULES].changed(HouseRules(minutes=told.minutes))
    said = [
        words("table.family"),
        who_eats(turn),
        words("table.children", names=children) if children else None,
        *noted,
        words("person.read_the_label") if any(one.allergens or one.foods for _, one in lines) else None,
        words("table.usual_time", count=told.minutes) if told.minutes else None,
    ]
    is_stocked = bool(turn.home.pantry.lots)
    turn.say(join(said), [[table_button(turn), *([cook_button(turn)] if is_stocked else [])]])
    if told.has or told.lacks:
        await do(turn, SetKitchen(has=told.has, lacks=told.lacks))
    else:
        await turn.announce(TableChanged())
    closing = [
        words("table.left_out", said=told.left_out) if told.left_out else None,
        None if noted or told.eats_anything or told.left_out else words("table.family_needs"),
        None if is_stocked else words("table.now_the_fridge"),
    ]
    _ask_who_the_speaker_is(turn, told.family)
    if any(closing):
        turn.say(join(closing))


@feature.does(RestrictEveryone)
async def restrict_everyone(turn: Turn, restrict: RestrictEveryone) -> None:
    """ "We're all vegetarian" may be said with guests at the door: a diet holds tonight, and for good at a tap."""
    words, needs = turn.words, restrict.needs
    if not restrict.for_good and needs == Restrictions(diets=needs.diets - OBSERVED):
        await do(turn, SetTonight(diets=needs.diets))
        for_good = Button(words("table.button.for_good"), restrict.but(for_good=True), style="success")
        turn.say(words("table.only_tonight"), [[for_good]])
        return
    await carry_out(turn, Told(avoids=needs))
    regulars = [diner for diner in everyone(turn) if diner.regular]
    for diner in regulars:
        if diner.id != turn.person_id:
            table.note_needs(turn, diner, needs)
    turn.say(join([words("table.of_several", names=[one.name for one in regulars]), *restriction_lines(words, needs)]))
    await turn.announce(TableChanged())


@feature.describes(SetRegular)
async def who_is_regular(turn: Turn, told: SetRegular) -> Html:
    names = [find(turn, who).name for who in told.who]
    return turn.words("table.action.regular" if told.regular else "table.action.visitor", names=names)


@feature.does(SetRegular)
async def set_regular(turn: Turn, told: SetRegular) -> None:
    for who in told.who:
        table.set_regular(turn, _guest(turn, who), regular=told.regular)
        turn.edit(*diner_card(turn, find(turn, who)))


@feature.describes(DropDinerRestrictions)
async def what_to_drop(turn: Turn, drop: DropDinerRestrictions) -> Html:
    diner, dropped = _to_drop(turn, drop)
    return turn.words("table.action.allow", name=diner.name, what=join(restriction_lines(turn.words, dropped), "; "))


@feature.does(DropDinerRestrictions)
async def drop(turn: Turn, drop: DropDinerRestrictions) -> None:
    turn.say(*diner_card(turn, table.allow(turn, *_to_drop(turn, drop))))


@feature.describes(RemoveDiner)
async def whom_to_remove(turn: Turn, remove: RemoveDiner) -> Html:
    diner = _guest(turn, remove.who, or_oneself=True)
    return turn.words("table.action.deny" if diner.id == turn.person_id else "table.action.remove", name=diner.name)


@feature.does(RemoveDiner)
async def remove(turn: Turn, remove: RemoveDiner) -> None:
    """A member stays, and loses only what others have told of them."""
    diner = _guest(turn, remove.who, or_oneself=True)
    turn.home.state.map(DINERS).pop(diner.id, None)
    key = "table.denied" if diner.id == turn.person_id else "table.removed"
    turn.say(turn.words(key, name=diner.name, by=turn.name))
    await turn.announce(TableChanged())


@feature.does(MergeDiners)
async def merge(turn: Turn, merge: MergeDiners) -> None:
    table.unite(turn, _guest(turn, merge.guest), member := find(turn, merge.into))
    turn.say(join([turn.words("table.united", name=member.name), who_eats(turn)]))
    await turn.announce(TableChanged())


@feature.does(SeatApart)
async def seat_apart(turn: Turn, action: SeatApart) -> None:
    """The member keeps what they took on: lifting a restriction is a step of its own."""
    turn.home.state.map(DINERS).setdefault(action.guest.id, action.guest)
    turn.say(who_eats(turn))
    await turn.announce(TableChanged())


@feature.hears(Joined, HouseholdsMerged)
async def seat_once(turn: Turn, news: object) -> None:
    """An adult who lives here is taken for the one member of that name. Anyone else is asked about.

    A son may have his father's name, and his allergy must not go out when his father does. So a child is taken for
    the member only where two other adults live here.
    """
    pairs = table.doubles(turn)
    seen = Counter(diner.id for pair in pairs for diner in pair)
    for guest, member in pairs:
        if isinstance(news, Joined) and member.id != news.person:
            continue
        adults = sum(one.regular and not one.is_child and one.id != member.id for one in everyone(turn))
        if guest.regular and (adults > 1 or not guest.is_child) and seen[guest.id] == seen[member.id] == 1:
            table.unite(turn, guest, member)
            apart = Button(turn.words("table.button.apart"), SeatApart(guest=guest))
            turn.say(turn.words("table.united", name=member.name), [[apart]])
        else:
            turn.say(turn.words("table.twice", name=guest.name), [[same_person_button(turn, guest, member)]])


def _known_as(turn: Turn, one: Newcomer) -> str:
    if one.name or not one.role:
        return one.name or plain(turn.words("table.unnamed"))
    whose = plain(turn.words("table.kin", relation=one.role.lower(), of=turn.name))
    return whose[0].upper() + whose[1:] if is_name(whose) else one.role


def _say_welcomed(turn: Turn, told: Newcomer, diner: Diner, needs: Restrictions) -> None:
    """ "My husband" may be a member of the group already, and "my daughter" a child or a guest who is known by name."""
    text, buttons = diner_card(turn, diner, needs)
    alike = [one for one in everyone(turn) if (one.is_child if told.is_child else one.id in turn.home.members)]
    alike += [one for one in table.diners(turn) if not (one.regular or one.is_child or told.is_child)]
    others = [one for one in alike if one.id not in (turn.person_id, diner.id)]
    may_be = others[:_MOST_GUESSES] if told.role and not told.name and diner.id not in turn.home.members else []
    turn.say(text, [[same_person_button(turn, diner, member) for member in may_be], *buttons])


def _house(turn: Turn, one: Newcomer, needs: Restrictions) -> Diner:
    alias = _known_as(turn, one.but(name="")) if one.role and one.name else ""
    name = _known_as(turn, one) if one.name or one.role else plain(turn.words("table.one_of_you"))
    diner = table.welcome(turn, name, needs, regular=True)
    return table.describe(turn, diner, is_child=one.is_child, alias=alias)


def _count(turn: Turn, family: SetFamily, listed: set[str]) -> None:
    """As said, or else counted. An unnamed "my wife" is first taken for an adult whom the table has already."""
    regulars, told = [diner for diner in everyone(turn) if diner.regular], {turn.person_id, *listed}
    more = sum(
        max(0, count - sum(diner.is_child == is_child and diner.id not in told for diner in regulars))
        for is_child, count in ((True, family.unnamed_children), (False, family.unnamed_adults))
    )
    if family.size is not None or more:
        table.set_family_size(turn, len(regulars) + more if family.size is None else family.size)


def _ask_who_the_speaker_is(turn: Turn, family: SetFamily) -> None:
    """Where all were named and none is called as the speaker is on Telegram, the speaker has two places."""
    named = [diner for one in family.people if not one.is_child for diner in table.called(turn, one.name)]
    if family.size == len(family.people) and named and all(diner.id != turn.person_id for diner in named):
        guests = [diner for diner in named if diner.id not in turn.home.members]
        buttons = [Button(one.name, MergeDiners(guest=one.id, into=turn.person_id), anew=True) for one in guests]
        turn.say(turn.words("table.which_is_you"), [buttons])


def _guest(turn: Turn, who: str, *, or_oneself: bool = False) -> Diner:
    diner = find(turn, who)
    if diner.id in turn.home.members and not (or_oneself and diner.id == turn.person_id):
        raise Refusal("table.theirs_to_drop", name=diner.name)
    return diner


def _to_drop(turn: Turn, drop: DropDinerRestrictions) -> tuple[Diner, Restrictions]:
    diner = _guest(turn, drop.who, or_oneself=True)
    if (dropped := table.shown_here(turn, diner) & drop.needs) == NOTHING:
        raise Refusal("table.nothing_to_drop", name=diner.name)
    return diner, dropped
