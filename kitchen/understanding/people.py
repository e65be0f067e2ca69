"""What someone says of themselves and of tonight, and what they want forgotten."""

from typing import Literal

from kitchen.actions.people import (
    AddRestrictions,
    AskIfMeant,
    AskName,
    DropRestrictions,
    DropTonightDiets,
    Forget,
    NameHeldFoods,
    NewEvening,
    RecallFacts,
    RememberFact,
    SetName,
    SetTonight,
    ShowMe,
    ShowRestrictions,
    ShowTonight,
)
from kitchen.cookbook.wish import Wish, is_plain_wish
from kitchen.grammar import diets
from kitchen.grammar.about import could_be_a_name, is_one_clause, read_about, read_dinner
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.mention import foods_in, mentioned
from kitchen.grammar.phrases import LONGEST, is_a_set_phrase, phrases
from kitchen.lexicon import names
from kitchen.people.holds import beyond
from kitchen.people.preference import Category
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import DinnerChange
from kitchen.recall.ranking import closest
from kitchen.restrictions import NOTHING
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers
from kitchen.understanding.table import of_the_speaker
from kitchen.value import Refusal

readers.always("new", NewEvening())
readers.always("me", ShowMe())


_LONGEST_ANSWER = 8  # words; more than that is about something else
_LONGEST_TOPIC = 3  # words


def actions_of(heard: Heard) -> Actions:
    """What is dropped waits for a yes by its risk, however sure it is."""
    sure, doubt = heard.sure, heard.unsure
    dropped, dropped_tonight = sure.allows | doubt.allows, sure.dinner.drop_diets | doubt.dinner.drop_diets
    dinner = sure.dinner.but(drop_diets=frozenset())
    doubt = doubt.but(allows=NOTHING, dinner=doubt.dinner.but(drop_diets=frozenset()))
    actions = (
        SetName(called=sure.name) if sure.name else None,
        AddRestrictions(needs=sure.avoids) if sure.avoids != NOTHING else None,
        SetTonight(**dinner.model_dump(exclude={"drop_diets"})) if dinner != DinnerChange() else None,
        DropRestrictions(needs=dropped) if dropped != NOTHING else None,
        DropTonightDiets(diets=dropped_tonight) if dropped_tonight else None,
        AskIfMeant(told=doubt) if doubt else None,
    )
    return [action for action in actions if action]


def about_oneself_or_tonight(text: str, context: Context) -> Actions:
    return actions_of(heard) if (heard := read_about(text, context.language)) else []


@readers.answer(AskName)
def a_name(text: str, _: AskName, context: Context) -> Actions:
    name = text.strip(" .!")
    return [SetName(called=name)] if could_be_a_name(name) and not is_a_set_phrase(text, context.language) else []


@readers.command("diet")
def diet(text: str, context: Context) -> Actions:
    return _restrictions("diet", text, context.language)


@readers.command("allergy")
def allergy(text: str, context: Context) -> Actions:
    return _restrictions("allergy", text, context.language)


@readers.answer(NameHeldFoods)
def which_food(text: str, asked: NameHeldFoods, context: Context) -> Actions:
    """A whole sentence is left to the other readers, and to the check that follows them."""
    is_an_answer = len(text.split()) <= _LONGEST_ANSWER and (needs := foods_in(text, context.language)) != NOTHING
    return [asked.but(needs=needs)] if is_an_answer else []


@readers.phrase("person.one_not_the_other")
def one_and_not_the_other(slots: Slots, context: Context) -> Actions:
    """ "I can eat peanuts, just not tree nuts"."""
    fine, out = (diets.read_list(slots[one], context.language, diets.intolerance) for one in ("fine", "out"))
    if not (fine and out):
        return []
    own = [DropRestrictions(needs=fine)] if of_the_speaker(context) & fine != NOTHING else []
    return [AddRestrictions(needs=beyond(out, fine)), *own] if out != fine else []


@readers.command("dinner")
def dinner(text: str, context: Context) -> Actions:
    if not text:
        return [ShowTonight()]
    if heard := read_dinner(text, context.language):
        return actions_of(heard)
    if any(map(str.isdigit, text)) or diets.speaks_of_allergy(text):
        raise Refusal("tonight.how")
    return [SetTonight(wish=text)]


@readers.phrase("person.favourite")
def favourite(slots: Slots, context: Context) -> Actions:
    thing, value = slots["thing"], slots["value"]
    is_liked = any(phrases(thing, context.language, "person.liked_bare"))
    is_plain = is_one_clause(thing) and is_one_clause(value) and not diets.speaks_of_allergy(value)
    return [_fact(thing, value, context)] if is_liked and is_plain else []


@readers.phrase("person.likes")
def likes(slots: Slots, context: Context) -> Actions:
    """To like what one was said to dislike is a change of mind."""
    what, language = slots["what"], context.language
    if not is_plain_wish(what, language) or Wish.read(what, language).unwanted.stems:
        return []
    dropped = context.person.restrictions & (diets.read_list(what, language, diets.dislike) or NOTHING)
    return [DropRestrictions(needs=dropped) if dropped != NOTHING else _fact("", what, context).but(is_liked=True)]


@readers.phrase("person.note")
def note(slots: Slots, context: Context) -> Actions:
    fact = slots["fact"]
    if heard := read_about(fact, context.language):
        return actions_of(heard)
    is_no_note = diets.speaks_of_allergy(fact) or read_booking(fact, context.language, context.today)
    return [] if is_no_note else [_fact("", fact, context)]


def recall(text: str, context: Context) -> Actions:
    """A model has the preferences in its prompt, and answers better."""
    if context.has_model or "?" not in text:
        return []
    told = [f"{one.key} {one.value}" for one in context.person.preferences]
    return [RecallFacts(question=text)] if closest(text, told) else []


@readers.command("forget")
def forget(what: str, _: Context) -> Actions:
    return [Forget(what=what, at_once=True)]


@readers.phrase("forget.this")
def forget_what_is_known(slots: Slots, context: Context) -> Actions:
    what, person = slots["what"], context.person
    known = [person.name, *(f"{one.key} {one.value}" for one in person.preferences), *(t.text for t in context.tasks)]
    is_a_kind = diets.meaning("keys", what) or diets.meaning("answers", what) == "all"
    is_theirs = person.restrictions & diets.read_named(what, context.language) != NOTHING
    return [Forget(what=what)] if is_a_kind or is_theirs or closest(what, known) else []


def forget_what_was_said(text: str, context: Context) -> Actions:
    """Not a food: "forget the onions" is about dinner."""
    topics = (one.slots["what"] for one in phrases(text, context.language, "forget.this"))
    what = next(topics, "")
    is_a_topic = 0 < len(what.split()) <= _LONGEST_TOPIC and is_one_clause(what)
    return [Forget(what=what)] if is_a_topic and not names.mentions(what, context.language) else []


def _restrictions(kind: Literal["diet", "allergy"], text: str, language: str) -> Actions:
    if not text:
        return [ShowRestrictions(kind=kind)]
    if diets.meaning("answers", text) == "none":
        return [DropRestrictions(all_of=kind)]
    if len(text) <= LONGEST and (heard := _listed(kind, text, language)):
        return actions_of(heard)
    raise Refusal(f"person.how.{kind}")


def _listed(kind: str, text: str, language: str) -> Heard | None:
    if found := diets.read_list(text, language, diets.diet, loosely=True):
        return Heard(sure=Told(avoids=found))
    if dropped := diets.read_dropped(text, language):
        return Heard(sure=Told(allows=dropped))
    if heard := read_about(text, language):
        return heard
    if kind == "allergy":
        return diets.read_allergies(text, language, loosely=True)
    named = mentioned(f"/diet {text}", language).avoids  # "dairy free", "halal"
    return Heard(unsure=Told(avoids=named)) if named != NOTHING else None


def _fact(key: str, value: str, context: Context) -> RememberFact:
    category = Category.FOOD if names.mentions(f"{key} {value}", context.language) else Category.OTHER
    return RememberFact(key=key, value=value, category=category)
