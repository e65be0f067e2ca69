"""`/me`, and the free preferences that it lists."""

from collections.abc import Iterator, Mapping

from bot.buttons import Button
from bot.feature import Feature
from bot.features.people.telling import tell
from bot.notices.household import ChatMoved, Exporting
from bot.readers import Reader
from bot.rendering.markup import Html, join, plain
from bot.turn import Turn
from bot.views.people import preference_line, restriction_lines
from kitchen.cookbook.wish import Wish, is_plain_wish
from kitchen.grammar import diets
from kitchen.grammar.about import could_be_a_name, is_one_clause, read_about
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.diets import speaks_of_allergy
from kitchen.grammar.phrases import phrases
from kitchen.lexicon import names
from kitchen.people.person import Person
from kitchen.people.preference import Category
from kitchen.people.told import Heard, Told
from kitchen.recall.ranking import closest
from kitchen.restrictions import Restrictions
from storage import scopes
from storage.records.person import prefer, speaker
from storage.visit import PERSON

feature = Feature()

_MOST_RECALLED = 3


def as_seen_here(turn: Turn) -> Person:
    """A person sees all of themselves in private; a group, only what was told to it."""
    person, chat = speaker(turn), turn.caller.chat
    if turn.caller.in_private:
        return person
    here = {"preferences": tuple(person.preferences_in(chat)), "tasks": tuple(person.tasks_in(chat))}
    return person.but(restrictions=Restrictions(), **here)


@feature.command("me")
async def me(turn: Turn, _: str) -> None:
    words, person = turn.words, as_seen_here(turn)
    restrictions = restriction_lines(words, person.restrictions) or [words("person.eats_anything")]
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
            Button(words("person.button.name"), "me_name", personal=True),
            Button(words("person.button.diet"), "diet_choose", "diet", personal=True),
            Button(words("person.button.allergy"), "diet_choose", "allergy", personal=True),
        ],
        [Button(words("person.button.forget"), "forget_which", 0, personal=True)],
    ]
    turn.say(join([join(known), *_by_category(turn, person)], "\n\n"), buttons)


@feature.button("me_name")
async def ask_for_a_name(turn: Turn, _: str) -> None:
    turn.say(turn.words("person.which_name"))
    turn.expect("me_name")


@feature.answer("me_name")
async def renamed(turn: Turn, _: str, text: str) -> bool:
    name = text.strip(" .!")
    is_something_else = any(not phrase.slots for phrase in phrases(text, turn.language)) or not could_be_a_name(name)
    if not is_something_else:
        await tell(turn, Heard(sure=Told(name=name)))
    return not is_something_else


@feature.phrase("person.favourite")
async def favourite(turn: Turn, slots: Mapping[str, str]) -> bool:
    thing, value = slots["thing"], slots["value"]
    is_liked = any(phrase.intent == "person.liked_bare" for phrase in phrases(thing, turn.language))
    if is_liked and is_one_clause(thing) and is_one_clause(value) and not speaks_of_allergy(value):
        _keep(turn, thing, value)
        return True
    return False


@feature.phrase("person.likes")
async def likes(turn: Turn, slots: Mapping[str, str]) -> bool:
    """To like what one was said to dislike is a change of mind, and is asked about."""
    what = slots["what"]
    if not is_plain_wish(what, turn.language) or Wish.read(what, turn.language).unwanted.stems:
        return False
    dropped = turn.person.among(diets.read_list(what, turn.language, diets.dislike) or Restrictions())
    if dropped != Restrictions():
        await tell(turn, Heard(sure=Told(allows=dropped)))
    else:
        _keep(turn, "", plain(turn.words("person.likes", what=what)))
    return True


@feature.phrase("person.note")
async def note(turn: Turn, slots: Mapping[str, str]) -> bool:
    fact = slots["fact"]
    if heard := read_about(fact, turn.language):
        await tell(turn, heard)
    elif speaks_of_allergy(fact) or read_booking(fact, turn.language, turn.today):
        return False
    else:
        _keep(turn, "", fact)
    return True


@feature.sentence(Reader.RECALL)
async def recall(turn: Turn, text: str) -> bool:
    """With no model, a question is answered from the preferences; a model has them all in its prompt."""
    if turn.app.staff or "?" not in text:
        return False
    told = turn.person.preferences_in(turn.caller.chat)
    found = [told[at] for at in closest(text, [f"{one.key} {one.value}" for one in told])[:_MOST_RECALLED]]
    if found:
        words = turn.words
        turn.say(join([words("person.you_told_me"), words.bullets(preference_line(words, one) for one in found)]))
    return bool(found)


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    if turn.caller.person:
        hidden = set() if turn.caller.in_private else {"restrictions"}
        exporting.sections["person"] = as_seen_here(turn).model_dump(mode="json", exclude=hidden)


@feature.hears(ChatMoved)
async def follow_the_group(turn: Turn, moved: ChatMoved) -> None:
    for profile in await turn.work.drawers(*map(scopes.profile, turn.home.members)):
        profile[PERSON] = profile[PERSON].moved(moved.old_chat, moved.new_chat)


def _keep(turn: Turn, key: str, value: str) -> None:
    category = Category.FOOD if names.mentions(f"{key} {value}", turn.language) else Category.OTHER
    turn.say(join([turn.words("person.added"), preference_line(turn.words, prefer(turn, key, value, category))]))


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
