"""The speaker's name, restrictions and preferences. A group is shown only what was said in it."""

from collections.abc import Iterator

from bot.buttons import Button, Keyboard
from bot.execute import do
from bot.feature import Feature
from bot.notices.household import ChatMoved, Exporting
from bot.notices.people import TableChanged
from bot.rendering.markup import Html, join, plain
from bot.turn import Turn
from bot.views.buttons import cook_button, tick_box
from bot.views.people import as_seen_here, preference_line, restriction_lines, tables_protected, what_is_dropped
from kitchen.actions.action import Source
from kitchen.actions.people import (
    AddRestrictions,
    AskName,
    DropRestrictions,
    PickRestriction,
    RecallFacts,
    RememberFact,
    SetName,
    ShowForgettable,
    ShowMe,
    ShowRestrictions,
)
from kitchen.food import Allergen
from kitchen.lexicon import names
from kitchen.people.person import Person, stricter_than
from kitchen.people.preference import Category
from kitchen.people.told import Told
from kitchen.recall.ranking import closest
from kitchen.restrictions import NOTHING, Diet, Restrictions
from kitchen.value import Refusal
from storage import scopes
from storage.records.person import carry_out, prefer, speaker
from storage.records.proposals import waiting_tonight
from storage.records.table import DINERS, allow, find, shown_here
from storage.request_context import PERSON

feature = Feature()

_MOST_RECALLED = 3


@feature.does(ShowMe)
async def show(turn: Turn, _: ShowMe) -> None:
    words, person = turn.words, as_seen_here(turn)
    told = turn.home.state.map(DINERS).get(turn.person_id)  # by others
    needs = person.restrictions | told.restrictions if told else person.restrictions
    restrictions = restriction_lines(words, needs) or [words("person.eats_anything")]
    pending = sum(not task.done for task in person.tasks_in(turn.caller.chat))
    elsewhere = sum(not task.done for task in person.tasks) - pending
    known = [
        words("person.line.name", name=turn.name) if turn.name else None,
        words("person.line.language", language=words("house.own_name")),
        *(restrictions if turn.caller.in_private else [words("person.rest_in_private")]),
        words("person.line.tasks", count=pending) if pending else None,
        words("person.line.tasks_elsewhere", count=elsewhere) if elsewhere else None,
    ]
    buttons = [
        [
            Button(words("person.button.name"), AskName()),
            Button(words("person.button.diet"), ShowRestrictions(kind="diet"), anew=True),
            Button(words("person.button.allergy"), ShowRestrictions(kind="allergy"), anew=True),
        ],
        [Button(words("person.button.forget"), ShowForgettable())],
    ]
    turn.say(join([join(known), *_by_category(turn, person)], "\n\n"), buttons)


@feature.does(AskName)
async def ask_for_a_name(turn: Turn, asked: AskName) -> None:
    turn.ask(turn.words("person.which_name"), about=asked)


@feature.does(SetName)
async def set_name(turn: Turn, told: SetName) -> None:
    await carry_out(turn, Told(name=told.called))
    turn.say(turn.words("person.named", name=turn.name))


@feature.does(RememberFact)
async def remember(turn: Turn, fact: RememberFact) -> None:
    """The model's "no meat tonight", kept as a note, must not pass for a rule."""
    words = turn.words
    value = plain(words("person.likes", what=fact.value)) if fact.is_liked else fact.value
    kept = prefer(turn, fact.key, value, fact.category)
    is_about_food = kept.category is Category.FOOD or names.mentions(kept.value, turn.language)
    caution = words("model.only_a_note") if is_about_food and turn.source is Source.MODEL else None
    turn.say(join([words("person.added"), preference_line(words, kept), caution]))


@feature.does(RecallFacts)
async def recall(turn: Turn, asked: RecallFacts) -> None:
    words, told = turn.words, turn.person.preferences_in(turn.caller.chat)
    if not (found := closest(asked.question, [f"{one.key} {one.value}" for one in told])[:_MOST_RECALLED]):
        raise Refusal("person.not_told_here")
    turn.say(join([words("person.you_told_me"), words.bullets(preference_line(words, told[at]) for at in found)]))


@feature.does(ShowRestrictions)
async def show_restrictions(turn: Turn, show: ShowRestrictions) -> None:
    turn.edit(*await _page(turn, show.kind))


@feature.does(PickRestriction)
async def pick(turn: Turn, pick: PickRestriction) -> None:
    needs = Restrictions.model_validate({"diets" if pick.which in set(Diet) else "allergens": [pick.which]})
    adding = AddRestrictions(needs=needs, on_page=turn.caller.in_private)
    await do(turn, adding if pick.holds else DropRestrictions(needs=needs))


@feature.does(AddRestrictions)
async def add_restrictions(turn: Turn, add: AddRestrictions) -> None:
    """Whether a stricter diet is given up is asked only in private, where it may have been told."""
    words, needs = turn.words, add.needs
    await carry_out(turn, Told(avoids=needs))
    if turn.caller.in_private and (stricter := turn.person.restrictions & stricter_than(needs)) != NOTHING:
        await do(turn, DropRestrictions(needs=stricter))
    if add.on_page:
        turn.edit(*await _page(turn, "diet" if needs.diets else "allergy"))
    else:
        is_allergy = needs.allergens or needs.foods
        lines = [
            words("person.added"),
            *restriction_lines(words, needs),
            words("person.read_the_label") if is_allergy else None,
            await tables_protected(turn) if is_allergy or Diet.GLUTEN_FREE in needs.diets else None,
        ]
        turn.say(join(lines), [[cook_button(turn)]] if turn.home.pantry.lots and not waiting_tonight(turn) else ())
    await turn.announce(TableChanged())


@feature.describes(DropRestrictions)
async def what_to_drop(turn: Turn, drop: DropRestrictions) -> Html:
    what = what_is_dropped(turn, drop.needs, drop.all_of, _told_by_others(turn, drop.needs))
    return turn.words("person.action.allow", what=what)


def _told_by_others(turn: Turn, named: Restrictions) -> Restrictions:
    diner = turn.home.state.map(DINERS).get(turn.person_id)
    return shown_here(turn, diner) & named if diner else NOTHING


@feature.does(DropRestrictions)
async def drop_restrictions(turn: Turn, drop: DropRestrictions) -> None:
    told = _told_by_others(turn, drop.needs)
    turn.say(join([turn.words("person.dropped"), what_is_dropped(turn, drop.needs, drop.all_of, told)]))
    if told != NOTHING:
        allow(turn, find(turn, turn.person_id), told)
    await carry_out(turn, Told(allows=drop.needs | turn.person.restrictions_called(drop.all_of)))
    await turn.announce(TableChanged())


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    if turn.caller.person:
        hidden = set() if turn.caller.in_private else {"restrictions"}
        exporting.sections["person"] = as_seen_here(turn).model_dump(mode="json", exclude=hidden)


@feature.hears(ChatMoved)
async def follow_the_group(turn: Turn, moved: ChatMoved) -> None:
    for profile in await turn.work.hashes(*map(scopes.profile, turn.home.members)):
        profile[PERSON] = profile[PERSON].moved(moved.old_chat, moved.new_chat)


async def _page(turn: Turn, kind: str) -> tuple[Html, Keyboard]:
    words, person = turn.words, speaker(turn)
    theirs = person.restrictions_called(kind) if turn.caller.in_private else NOTHING
    chosen = theirs.diets | theirs.allergens
    table, choices = ("diet", list(Diet)) if kind == "diet" else ("allergen", list(Allergen))
    picks = {one: PickRestriction(which=one, holds=one not in chosen) for one in choices}
    buttons = [tick_box(words, words(f"person.{table}.{one}"), one in chosen, pick) for one, pick in picks.items()]
    where = await tables_protected(turn) if chosen else None
    return join([*restriction_lines(words, theirs), where, words(f"person.choose.{kind}")]), [buttons]


def _by_category(turn: Turn, person: Person) -> Iterator[Html]:
    words = turn.words
    for category in Category:
        lines = [
            words(
                "person.line.told" if one.chat == turn.caller.chat else "person.line.told_elsewhere",
                what=preference_line(words, one),
                date=one.changed.astimezone(turn.now.tzinfo).date(),
            )
            for one in person.preferences
            if one.category is category
        ]
        if lines:
            yield join([words(f"person.category.{category}"), words.bullets(lines)])
