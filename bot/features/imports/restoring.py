"""An export's sections go back in, and whatever did not is named."""

import json

from bot.feature import Feature
from bot.notices.conversation import Undone
from bot.notices.household import Exporting, HouseholdDeleted, Importing
from bot.notices.people import Forgetting
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.export import exported
from kitchen.food import FoodId, Label
from kitchen.importers.preview import Preview
from kitchen.importers.reading import quoted
from kitchen.importers.receipt import Lesson
from kitchen.importers.restoring import Conversation, Sections, checked_history, left_behind, owner_of, section
from kitchen.people.person import Person
from storage.home import LABELS
from storage.records import imports
from storage.records.restoring import restore_history, restore_memories, restore_person, take_back_memories
from storage.redis.keys import key

feature = Feature()

_MOST_NAMED = 12


async def restore(turn: Turn, preview: Preview) -> Html:
    """Take in all of it, or refuse and name the damaged section. Returns what to say.

    What was told in private comes back only in private.
    """
    words, sections = turn.words, json.loads(preview.sections or "{}")
    owner, person = owner_of(sections), section(sections, "person", Person, Person())
    talks = section(sections, "conversations", list[Conversation], [])
    memories = [said for talk in talks for said in talk.memories]
    left: list[Html] = []
    if not turn.caller.person or (owner and not turn.caller.in_private):
        public = person.but(preferences=(), tasks=()) if turn.caller.person else Person()
        left += [words("importing.left.private")] if memories or person != public else []
        sections["person"], person, memories = None, public, []
    brought, known = section(sections, "labels", dict[FoodId, Label], {}), turn.home.state.map(LABELS)
    known.update({food: known.get(food, Label()) | label for food, label in brought.items()})
    imports.learn(turn.home, section(sections, "till", dict[str, Lesson], {}).items())
    await turn.announce(Importing(sections))
    if turn.caller.person:
        restore_person(turn, person)
    await restore_memories(turn, memories, turn.step)
    await restore_history(turn, checked_history(json.loads(preview.history or "[]")), owner)

    if any(talk.summaries or talk.events for talk in talks):
        left.append(words("importing.left.thread"))
    if talks and not owner:
        left.append(words("importing.left.restrictions"))
    members = section(sections, "members", list[str], [])
    if len(members) > 1 and (others := set(members) - {member.name for member in turn.home.members.values()}):
        left.append(words("importing.left.members", names=sorted(map(quoted, others))[:_MOST_NAMED]))
    missing = left_behind(_comparable(turn, sections), await exported(turn))
    left += [_part(words, name, fields) for name, fields in missing.items()][:_MOST_NAMED]
    return join([words("importing.left.some"), words.bullets(left)]) if left else words("importing.sections_booked")


@feature.hears(Undone)
async def forget_what_was_recalled(turn: Turn, undone: Undone) -> None:
    await take_back_memories(turn, undone.step)


@feature.hears(Exporting)
async def export_the_lessons(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["till"] = {key: one.model_dump(mode="json") for key, one in imports.lessons(turn.home).items()}


@feature.hears(Forgetting)
async def drop_their_name_from_imported_entries(turn: Turn, forgetting: Forgetting) -> None:
    for home in forgetting.homes:
        past = await home.past()
        past.update({place: entry.but(name="") for place, entry in past.items() if entry.person == turn.person_id})


@feature.hears(HouseholdDeleted)
async def delete_the_past(turn: Turn, deleted: HouseholdDeleted) -> None:
    (await turn.work.hash(key("past", deleted.home_id))).empty()


def _comparable(turn: Turn, sections: Sections) -> Sections:
    """Without what is accounted for above, and what an export made in this chat would not show."""
    rest = {name: value for name, value in sections.items() if name not in ("conversations", "members")}
    if not turn.caller.in_private:
        rest |= {
            "said_of_me": None,
            "holds": None,
            "guests": [guest | {"restrictions": None} for guest in rest.get("guests", ())],
        }
    return rest


def _part(words: Words, name: str, fields: list[str]) -> Html:
    part = words(f"importing.part.{name}") if words.has(f"importing.part.{name}") else words.of(f"“{quoted(name)}”")
    return words("importing.left.fields", part=part, fields=[*map(quoted, fields[:_MOST_NAMED])]) if fields else part
