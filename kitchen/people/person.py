"""All that Ubaldo keeps of one person."""

import unicodedata
from datetime import datetime
from typing import TypeVar

from kitchen.people.preference import Preference
from kitchen.people.task import Errand, Priority, Status, Task
from kitchen.people.tonight import STRICTNESS
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal, Value

_Told = TypeVar("_Told", Preference, Task)

LONGEST_NAME = 40
MOST_FOODS = 250  # a family such as alcohol has 75
MOST_PREFERENCES = 60
MOST_TASKS = 100
DONE_TASKS_KEPT = 10
_KINDS = {"diet": ("diets",), "allergy": ("allergens", "foods"), "dislike": ("dislikes",)}


class Person(Value):
    """Name, language and restrictions follow them into every chat; a preference or a task stays where it was told."""

    name: str = ""  # what they asked to be called
    language: str | None = None
    restrictions: Restrictions = Restrictions()
    preferences: tuple[Preference, ...] = ()
    tasks: tuple[Task, ...] = ()

    def called(self, name: str) -> "Person":
        name = " ".join(name.split())
        if not is_name(name):
            raise Refusal("person.no_name", most=LONGEST_NAME)
        return self.but(name=name.title() if name.islower() or (name.isupper() and len(name) > 2) else name)

    def avoiding(self, more: Restrictions) -> "Person":
        """Never allows a food that was ruled out: a diet goes only where a stricter one takes its place."""
        together = self.restrictions | more
        if max(len(together.foods), len(together.dislikes)) > MOST_FOODS:
            raise Refusal("person.too_many_foods", most=MOST_FOODS)
        replaced = frozenset(STRICTNESS[: _strictness(more)])
        return self.but(restrictions=together.but(diets=together.diets - replaced))

    def restrictions_called(self, kind: str | None) -> Restrictions:
        """All of one kind: "diet", "allergy" or "dislike"."""
        return Restrictions(**{field: getattr(self.restrictions, field) for field in _KINDS.get(kind or "", ())})

    def allowing(self, dropped: Restrictions) -> "Person":
        return self.but(restrictions=self.restrictions - dropped)

    def preferences_in(self, chat: int) -> list[Preference]:
        return [preference for preference in self.preferences if preference.chat == chat]

    def preferring(self, preference: Preference) -> "Person":
        """A new value replaces the old."""
        others = self.without_preference(preference).preferences
        if len(others) >= MOST_PREFERENCES:
            raise Refusal("person.too_many_preferences", most=MOST_PREFERENCES)
        return self.but(preferences=(*others, preference))

    def without_preference(self, preference: Preference) -> "Person":
        return self.but(preferences=tuple(kept for kept in self.preferences if kept.subject != preference.subject))

    def tasks_in(self, chat: int) -> list[Task]:
        return [task for task in self.tasks if task.chat == chat]

    def moved(self, old_chat: int, new_chat: int) -> "Person":
        def follow(told: _Told) -> _Told:
            return told.but(chat=new_chat) if told.chat == old_chat else told

        return self.but(preferences=tuple(map(follow, self.preferences)), tasks=tuple(map(follow, self.tasks)))

    def task(self, task_id: str) -> Task | None:
        return next((task for task in self.tasks if task.id == task_id), None)

    def agenda(self, chat: int, now: datetime) -> list[Task]:
        """The chat's tasks by status, then priority, then time."""

        def place(task: Task) -> tuple[int, int, bool, datetime]:
            status, priority = list(Status).index(task.status(now)), list(Priority).index(task.priority)
            return status, priority, task.due is None, task.due or now

        return sorted(self.tasks_in(chat), key=place)

    def task_for(self, errand: Errand, chat: int, now: datetime) -> Task:
        """The task that an errand becomes; one that is asked for twice is the same task."""
        errand = errand.but(text=" ".join(errand.text.split()))
        errand.check(now)
        pending = [task for task in self.tasks if not task.done]
        for task in pending:
            if (task.chat, task.text.casefold()) == (chat, errand.text.casefold()) and task.due in (None, errand.due):
                return task.but(**dict(errand))
        if len(pending) >= MOST_TASKS:
            raise Refusal("tasks.too_many", most=MOST_TASKS)
        number = max((task.number for task in self.tasks_in(chat)), default=0) + 1
        return Task(number=number, chat=chat, **dict(errand))

    def with_task(self, task: Task) -> "Person":
        """Adds or replaces it. Only the last few that are done are kept."""
        tasks = (*self.without_task(task).tasks, task)
        old = [done for done in tasks if done.done][:-DONE_TASKS_KEPT]
        return self.but(tasks=tuple(kept for kept in tasks if kept not in old))

    def without_task(self, task: Task) -> "Person":
        return self.but(tasks=tuple(kept for kept in self.tasks if kept.id != task.id))


def is_name(text: str) -> bool:
    """Letters of any script, and what joins them in "Jean-Luc" or "D'Angelo"."""
    fits = all(unicodedata.category(character)[0] in "LM" or character in " -'’." for character in text)
    return fits and text[:1].isalpha() and len(text) <= LONGEST_NAME


def stricter_than(told: Restrictions) -> Restrictions:
    """The diets that someone who now says "vegetarian" may have given up: vegan."""
    return Restrictions(diets=frozenset(STRICTNESS[_strictness(told) + 1 :] if told.diets & {*STRICTNESS} else ()))


def _strictness(restrictions: Restrictions) -> int:
    return max((place for place, diet in enumerate(STRICTNESS) if diet in restrictions.diets), default=0)
