"""All that Ubaldo keeps of one person."""

from kitchen.preference import Preference
from kitchen.restrictions import Restrictions
from kitchen.task import Task
from kitchen.value import Value


class Person(Value):
    """Name, language and restrictions follow them into every chat; a preference or a task stays where it was told."""

    name: str = ""  # what they asked to be called
    language: str | None = None
    restrictions: Restrictions = Restrictions()
    preferences: tuple[Preference, ...] = ()
    tasks: tuple[Task, ...] = ()

    def preferences_in(self, chat: int) -> list[Preference]:
        return [preference for preference in self.preferences if preference.chat == chat]

    def tasks_in(self, chat: int) -> list[Task]:
        return [task for task in self.tasks if task.chat == chat]
