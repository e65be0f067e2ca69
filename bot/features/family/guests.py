"""`/guest`: children and guests who are not on Telegram, and what one member tells of another."""

from collections.abc import Mapping
from dataclasses import replace

from agent.tools.table import Seated
from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.family.rechecking import look_elsewhere, table_changed
from bot.features.family.table import company_in, named, same_person_button, who_eats
from bot.features.remembering.telling import tell
from bot.features.remembering.wording import restriction_lines, tonight_line
from bot.markup import Html, join, plain
from bot.turn import Turn
from kitchen.grammar import diets
from kitchen.grammar.about import read_dinner
from kitchen.grammar.diners import Company, Name, read_needs
from kitchen.grammar.phrases import phrases
from kitchen.person import Person, is_name
from kitchen.restrictions import Restrictions
from kitchen.told import Told
from kitchen.tonight import DinnerChange
from kitchen.value import Refusal
from storage.person import carry_out
from storage.table import (
    DINERS,
    Diner,
    called,
    describe,
    eats,
    everyone,
    note_needs,
    seat,
    set_regular,
    shown_here,
    welcome,
)

feature = Feature()

_MOST_GUESSES = 3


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
    if not needs or ("dinner" in slots and not dinner):
        return False
    name = turn.words("table.unnamed")
    for earlier in called(turn, name):
        if earlier.name == name and not earlier.regular and not eats(turn, earlier):
            del turn.home.drawer.shelf(DINERS)[earlier.id]
    diner = welcome(turn, name, needs, regular=False)
    seat(turn, diner, eating=True)
    turn.say(*_card(turn, diner, needs))
    if dinner:
        await tell(turn, dinner)
    await table_changed(turn)
    return True


@feature.phrase("table.everyone")
async def nobody_here_eats(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "We're all vegetarian" may be said with guests at the door: a diet holds tonight, and for good at a tap."""
    (kind, what), words = next(iter(slots.items())), turn.words
    if not (needs := diets.read_list(what, turn.language, diets.diet if kind == "diets" else diets.not_eaten)):
        return False
    card = await turn.keep(needs)
    if needs.but(diets=frozenset()) != Restrictions():
        await for_everyone(turn, card)
        return True
    await carry_out(turn, Told(dinner=DinnerChange(diets=needs.diets)))
    turn.say(await tonight_line(turn), [[Button(words("table.button.for_good"), "table.everyone", card, "success")]])
    await table_changed(turn)
    return True


@feature.button("table.everyone")
async def for_everyone(turn: Turn, card: str) -> None:
    if not (needs := await turn.kept(Restrictions, card)):
        raise Refusal("table.too_old")
    await carry_out(turn, Told(avoids=needs))
    regulars = [diner for diner in everyone(turn) if diner.regular]
    for diner in regulars:
        if diner.id != turn.person_id:
            note_needs(turn, diner, needs)
    heading = turn.words("table.of_several", names=[diner.name for diner in regulars])
    turn.edit(join([heading, *restriction_lines(turn.words, needs)]))
    await table_changed(turn)


@feature.sentence(45)
async def someone_does_not_eat(turn: Turn, text: str) -> bool:
    if company := company_with_needs(turn, text):
        await _welcome(turn, company, comes=company.for_tonight)
    return bool(company)


@feature.hears(Seated)
async def seated_by_the_model(turn: Turn, seated: Seated) -> None:
    turn.say(*_card(turn, seated.diner, seated.needs))
    await look_elsewhere(turn)


@feature.phrase("table.remove")
async def remove_asked_for(turn: Turn, slots: Mapping[str, str]) -> bool:
    guests = [diner for diner in named(turn, slots["who"]) if diner.id not in turn.home.members]
    for diner in guests:
        turn.say(*_card(turn, diner))
    return bool(guests)


@feature.phrase("table.about")
async def asked_about(turn: Turn, slots: Mapping[str, str]) -> bool:
    people = named(turn, slots["who"])
    for diner in people:
        if diner.id in turn.home.members:
            turn.say(turn.words("table.theirs_to_tell", name=diner.name))
        else:
            turn.say(*_card(turn, diner))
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
        turn.edit(*_card(turn, known[diner.id]))


@feature.button("guest.show")
async def show(turn: Turn, diner_id: str) -> None:
    if diner := turn.home.drawer.shelf(DINERS).get(diner_id):
        turn.say(*_card(turn, diner))


@feature.button("guest.regular")
async def regular(turn: Turn, argument: str) -> None:
    diner_id, _, answer = argument.partition(":")
    if diner := turn.home.drawer.shelf(DINERS).get(diner_id):
        set_regular(turn, diner, regular=answer == "1")
        turn.edit(*_card(turn, turn.home.drawer.shelf(DINERS)[diner_id]))


@feature.button("guest.remove")
async def remove(turn: Turn, diner_id: str) -> None:
    is_member = diner_id in turn.home.members
    if is_member and diner_id != turn.person_id:
        raise Refusal("table.theirs_to_drop", name=turn.home.members[diner_id].name)
    if diner := turn.home.drawer.shelf(DINERS).pop(diner_id, None):
        turn.edit(turn.words("table.denied" if is_member else "table.removed", name=diner.name, by=turn.name))
        await table_changed(turn)


def _set_regular(turn: Turn, who: str, *, regular: bool) -> bool:
    guests = [diner for diner in named(turn, who) if diner.id not in turn.home.members]
    for diner in guests:
        set_regular(turn, diner, regular=regular)
        turn.say(*_card(turn, diner.but(regular=regular)))
    return bool(guests)


async def _add(turn: Turn, text: str) -> bool:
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
    people, known = [], {diner.id for diner in everyone(turn)}
    for name in company.names:
        lives_here = name.lives_here or not company.for_tonight
        diner = welcome(turn, known_as(turn, name), company.needs, regular=lives_here)
        people.append(diner := describe(turn, diner, is_child=name.is_child))
        if comes or not diner.regular:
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
            _say_welcomed(turn, name, diner, company.needs)
    await table_changed(turn)


def _say_welcomed(turn: Turn, name: Name, diner: Diner, needs: Restrictions) -> None:
    """ "My husband" may be a member of the group already, and "my daughter" a child who is known by name."""
    text, buttons = _card(turn, diner, needs)
    alike = [one for one in everyone(turn) if (one.is_child if name.is_child else one.id in turn.home.members)]
    others = [one for one in alike if one.id not in (turn.person_id, diner.id)]
    may_be = others[:_MOST_GUESSES] if name.is_kinship and diner.id not in turn.home.members else []
    turn.say(text, [[same_person_button(turn, diner, member) for member in may_be], *buttons])


def known_as(turn: Turn, name: Name) -> str:
    whose = plain(turn.words("table.kin", relation=name.text.lower(), of=turn.name))
    return whose[0].upper() + whose[1:] if name.is_kinship and is_name(whose) else name.text


def _is_the_first_allergy(turn: Turn, told: Restrictions) -> bool:
    def allergies(restrictions: Restrictions) -> frozenset[str]:
        return restrictions.allergens | restrictions.foods

    known = [allergies(diner.restrictions) for diner in turn.home.drawer.shelf(DINERS).values()]
    return [one for one in known if one] == [allergies(told)]


def _card(turn: Turn, diner: Diner, just_told: Restrictions | None = None) -> tuple[Html, Keyboard]:
    words, is_member = turn.words, diner.id in turn.home.members
    is_someone_else = is_member and diner.id != turn.person_id
    lines = restriction_lines(words, just_told if is_someone_else and just_told else shown_here(turn, diner))
    warning = words("person.read_the_label") if just_told and _is_the_first_allergy(turn, just_told) else None
    if is_member:
        deny = Button(words("table.button.deny", name=diner.name), "guest.remove", diner.id, "danger")
        return join([words("table.said_of", name=diner.name), *lines, warning]), [[deny]]
    heading = words("table.regular" if diner.regular else "table.visitor", name=diner.name)
    hint = None if lines else words("table.any_needs", name=diner.name)
    change = words("table.button.visitor" if diner.regular else "table.button.regular")
    buttons = [
        Button(change, "guest.regular", f"{diner.id}:{int(not diner.regular)}"),
        Button(words("table.button.remove"), "guest.remove", diner.id, "danger"),
    ]
    return join([heading, *lines, hint, warning, who_eats(turn)]), [buttons]
