"""What a household has taught Ubaldo about its shops' receipts, and about its foods."""

from collections.abc import Iterable

from bot.feature import Feature
from bot.notices.household import Exporting, Importing
from bot.turn import Turn
from kitchen.food import FoodId, Label
from kitchen.importers.preview import stricter
from kitchen.importers.receipt import Lesson
from kitchen.importers.restoring import section
from storage.home import LABELS
from storage.redis.versioned_hash import Shelf

feature = Feature()

LESSONS = Shelf("till_lessons", Lesson)  # by `till.key_of`
_MOST_LESSONS = 2000


def learn(turn: Turn, lessons: Iterable[tuple[str, Lesson]]) -> None:
    known = turn.home.drawer.shelf(LESSONS)
    for key, lesson in lessons:
        if key in known or len(known) < _MOST_LESSONS:
            known[key] = lesson.after(known.get(key))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    lessons = turn.home.drawer.shelf(LESSONS)
    exporting.sections["till"] = {key: lesson.model_dump(mode="json") for key, lesson in lessons.items()}


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    labels = section(importing.sections, "labels", dict[FoodId, Label], {})
    learn(turn, section(importing.sections, "till", dict[str, Lesson], {}).items())
    known = turn.home.drawer.shelf(LABELS)
    known.update({food: stricter(known.get(food), label) for food, label in labels.items()})
