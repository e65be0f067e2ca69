"""Small changes that the model has made, said back by code: its own word for one is never shown."""

from agent.tools.person import LanguageChosen, Preferred
from agent.tools.tasks import TaskDone
from bot.feature import Feature
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.people import preference_line
from bot.views.tasks import task_line
from kitchen.lexicon import names
from kitchen.people.preference import Category

feature = Feature()


@feature.hears(Preferred)
async def preference(turn: Turn, preferred: Preferred) -> None:
    """ "No meat tonight", kept as a note, must not pass for a rule."""
    words, kept = turn.words, preferred.preference
    is_about_food = kept.category is Category.FOOD or names.mentions(kept.value, turn.language)
    caution = words("model.only_a_note") if is_about_food else None
    turn.say(join([words("person.added"), preference_line(words, kept), caution]))


@feature.hears(LanguageChosen)
async def language(turn: Turn, _: LanguageChosen) -> None:
    turn.say(turn.words("house.speaking"))


@feature.hears(TaskDone)
async def task(turn: Turn, done: TaskDone) -> None:
    turn.say(turn.words("tasks.completed", task=task_line(turn, done.task)))
