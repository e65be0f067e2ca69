"""`/guest`: children and guests who are not on Telegram, and what one member tells of another."""

from collections.abc import Mapping
from dataclasses import replace

from agent.tools.table import Seated
from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.rechecking import look_elsewhere, table_changed
from bot.features.people.guest_card import guest_card, say_added, say_welcomed
from bot.features.people.table import company_in, named, who_eats
from bot.features.people.telling import tell
from bot.notices.people import Expected
from bot.readers import Reader
from bot.rendering.markup import join, plain
from bot.turn import Turn
from bot.views.people import restriction_lines
from kitchen.grammar import diets
from kitchen.grammar.about import read_dinner
from kitchen.grammar.diners import Company, Name, read_needs
from kitchen.grammar.phrases import phrases
from kitchen.grammar.plan import splits
from kitchen.people.diner import Diner
from kitchen.people.person import Person, is_name
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal
from storage.records.table import (
    DINERS,
    called,
    describe,
    eats,
    everyone,
    is_expected,
    seat,
    set_regular,
    shown_here,
    welcome,
)

feature = Feature()


@feature.command("guest")
async def guest(turn: Turn, text: str) -> None:
    if not text:
        await ask_who(turn, "")
    elif not await _add(turn, text):
        raise Refusal("table.how")


@feature.button("guest.ask")
async def ask_who(turn: Turn, _: str) -> None:
    turn.say(join([turn.words("table.who"), None if turn.caller.in_private else turn.words("family.reply_here")]))
    turn.expect("guest")


@feature.answer("guest")
async def told_who(turn: Turn, _: str, text: str) -> bool:
    is_something_else = any(not phrase.slots for phrase in phrases(text, turn.language))  # "thanks" is not a name
    return not is_something_else and await _add(turn, text)


@feature.phrase("table.comes")
async def comes(turn: Turn, slots: Mapping[str, str]) -> bool:
    if company := company_coming(turn, slots):
        await _welcome(turn, replace(company, for_tonight=True), comes=True)
    return bool(company)


def company_coming(turn: Turn, slots: Mapping[str, str]) -> Company | None:
    """A name that is not a sure one must have been typed with its capital."""
    company = company_in(turn, ", ".join(filter(None, (slots["who"], slots.get("more")))))
    return company if company and all(name.is_sure or name.text in slots["who"] for name in company.names) else None


def company_with_needs(turn: Turn, text: str) -> Company | None:
    """Only where the name is surely one: a sentence may as well open with "Careful"."""
    company = company_in(turn, text)
    is_sure = company and company.needs != Restrictions() and all(name.is_sure for name in company.names)
    return company if is_sure else None


@feature.phrase("table.child")
async def add_a_child(turn: Turn, slots: Mapping[str, str]) -> bool:
    return await _add_if_sure(turn, slots, for_tonight=False)


@feature.phrase("table.arrives")
async def arrives(turn: Turn, slots: Mapping[str, str]) -> bool:
    return await _add_if_sure(turn, slots, for_tonight=True)


@feature.phrase("table.somebody")
async def somebody_unnamed(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Tonight's unnamed guest is not the last one: what that one did not eat is not carried over."""
    needs, dinner = read_needs(slots["needs"], turn.language), read_dinner(slots.get("dinner", ""), turn.language)
    if not needs or ("dinner" in slots and not dinner) or ("whose" in slots and not called(turn, slots["whose"])):
        return False
    name = turn.words("table.unnamed")
    for earlier in called(turn, name):
        if earlier.name == name and not earlier.regular and not eats(turn, earlier):
            del turn.home.drawer.shelf(DINERS)[earlier.id]
    diner = welcome(turn, name, needs, regular=False)
    seat(turn, diner, eating=True)
    turn.say(*guest_card(turn, diner, needs))
    if dinner:
        await tell(turn, dinner)
    await table_changed(turn)
    return True


@feature.sentence(Reader.GUESTS)
async def someone_does_not_eat(turn: Turn, text: str) -> bool:
    if company := company_with_needs(turn, text):
        await _welcome(turn, company, comes=company.for_tonight)
    return bool(company)


@feature.hears(Seated)
async def seated_by_the_model(turn: Turn, seated: Seated) -> None:
    turn.say(*guest_card(turn, seated.diner, seated.needs))
    await look_elsewhere(turn)


@feature.phrase("table.remove")
async def remove_asked_for(turn: Turn, slots: Mapping[str, str]) -> bool:
    guests = [diner for diner in named(turn, slots["who"]) if diner.id not in turn.home.members]
    for diner in guests:
        turn.say(*guest_card(turn, diner))
    return bool(guests)


@feature.phrase("table.about")
async def asked_about(turn: Turn, slots: Mapping[str, str]) -> bool:
    people = named(turn, slots["who"])
    for diner in people:
        if diner.id in turn.home.members:
            turn.say(turn.words("table.theirs_to_tell", name=diner.name))
        else:
            turn.say(*guest_card(turn, diner))
    return bool(people)


@feature.phrase("table.visitor")
async def said_to_be_a_visitor(turn: Turn, slots: Mapping[str, str]) -> bool:
    return _set_regular(turn, slots["who"], regular=False)


@feature.phrase("table.regular")
async def said_to_live_here(turn: Turn, slots: Mapping[str, str]) -> bool:
    return _set_regular(turn, slots["who"], regular=True)


@feature.phrase("table.drop")
async def drop_asked_for(turn: Turn, slots: Mapping[str, str]) -> bool:
    people, dropped = named(turn, slots["who"]), diets.read_list(slots["what"], turn.language, diets.anything)
    if len(people) != 1 or not dropped or people[0].id == turn.person_id:
        return False
    (diner,), words = people, turn.words
    if diner.id in turn.home.members:
        raise Refusal("table.theirs_to_drop", name=diner.name)
    if not (lines := restriction_lines(words, Person(restrictions=shown_here(turn, diner)).among(dropped))):
        raise Refusal("table.nothing_to_drop", name=diner.name)
    card = await turn.keep(diner.but(restrictions=dropped))
    buttons = [Button(words("person.button.drop"), "guest.drop", card, "danger")]
    turn.say(join([words("table.drop", name=diner.name), *lines]), [buttons])
    return True


@feature.button("guest.drop")
async def drop(turn: Turn, card: str) -> None:
    dropped, known = await turn.kept(Diner, card), turn.home.drawer.shelf(DINERS)
    if dropped and (diner := known.get(dropped.id)):
        await turn.drop(card)
        held, aloud = (
            Person(restrictions=some).allowing(dropped.restrictions).restrictions
            for some in (diner.restrictions, diner.said_aloud)
        )
        known[diner.id] = diner.but(restrictions=held, said_aloud=aloud)
        turn.edit(*guest_card(turn, known[diner.id]))


@feature.button("guest.show")
async def show(turn: Turn, diner_id: str) -> None:
    if diner := turn.home.drawer.shelf(DINERS).get(diner_id):
        turn.say(*guest_card(turn, diner))


@feature.button("guest.regular")
async def regular(turn: Turn, argument: str) -> None:
    diner_id, _, answer = argument.partition(":")
    if diner := turn.home.drawer.shelf(DINERS).get(diner_id):
        set_regular(turn, diner, regular=answer == "1")
        turn.edit(*guest_card(turn, turn.home.drawer.shelf(DINERS)[diner_id]))


@feature.button("guest.remove")
async def remove(turn: Turn, diner_id: str) -> None:
    is_member = diner_id in turn.home.members
    if is_member and diner_id != turn.person_id:
        raise Refusal("table.theirs_to_drop", name=turn.home.members[diner_id].name)
    if diner := turn.home.drawer.shelf(DINERS).pop(diner_id, None):
        said = turn.words("table.denied" if is_member else "table.removed", name=diner.name, by=turn.name)
        undo = [] if is_member else [Button(turn.words("table.button.undo"), "guest.restore", await turn.keep(diner))]
        turn.edit(said, [undo])
        await table_changed(turn)


@feature.button("guest.restore")
async def restore(turn: Turn, card: str) -> None:
    if diner := await turn.kept(Diner, card):
        await turn.drop(card)
        turn.edit(*guest_card(turn, turn.home.drawer.shelf(DINERS).setdefault(diner.id, diner)))
        await table_changed(turn)


def _set_regular(turn: Turn, who: str, *, regular: bool) -> bool:
    guests = [diner for diner in named(turn, who) if diner.id not in turn.home.members]
    for diner in guests:
        set_regular(turn, diner, regular=regular)
        turn.say(*guest_card(turn, diner.but(regular=regular)))
    return bool(guests)


async def _add(turn: Turn, text: str) -> bool:
    """A day is no part of a name: "giovedì Francesca" comes on Thursday."""
    for day, rest in splits(text, turn.language, turn.today):
        is_a_name = read_needs(rest, turn.language) is not None  # Domenica, celiaca
        if day > turn.today and not is_a_name and (company := company_in(turn, rest, is_command=True)):
            await turn.announce(Expected(company, day))
            return True
    if company := company_in(turn, text, is_command=True):
        await _welcome(turn, company, comes=True)
    return bool(company)


async def _add_if_sure(turn: Turn, slots: Mapping[str, str], *, for_tonight: bool) -> bool:
    company = company_in(turn, ", ".join(slots.values()))
    if not company or not all(name.is_sure for name in company.names):
        return False
    await _welcome(turn, replace(company, for_tonight=for_tonight or company.for_tonight), comes=True)
    return True


async def _welcome(turn: Turn, company: Company, *, comes: bool) -> None:
    """In doubt a newcomer eats here every night, so that their allergy does not lapse by itself."""
    people, known = [], {diner.id: diner for diner in everyone(turn)}
    for name in company.names:
        lives_here = name.lives_here or not company.for_tonight
        diner = welcome(turn, known_as(turn, name), company.needs, regular=lives_here)
        people.append(diner := describe(turn, diner, is_child=name.is_child))
        if comes or not (diner.regular or is_expected(turn, diner)):
            seat(turn, diner, eating=True)
    if company.needs == Restrictions():
        is_one_line = len(people) > 1 or people[0].id in known
    else:  # a member must be able to deny it
        is_one_line = len(people) > 1 and not any(diner.id in turn.home.members for diner in people)
    if is_one_line:
        lines = restriction_lines(turn.words, company.needs)
        heading = turn.words("table.of_several", names=[one.name for one in people]) if lines else None
        turn.say(join([heading, *lines, who_eats(turn)]), [[Button(turn.words("table.button.open"), "table.show")]])
    else:
        for name, diner in zip(company.names, people, strict=True):
            if diner.id in known and diner.id not in turn.home.members:
                await say_added(turn, known[diner.id], company.needs)
            else:
                say_welcomed(turn, name, diner, company.needs)
    await table_changed(turn)


def known_as(turn: Turn, name: Name) -> str:
    whose = plain(turn.words("table.kin", relation=name.text.lower(), of=turn.name))
    return whose[0].upper() + whose[1:] if name.is_kinship and is_name(whose) else name.text
