"""What a loose sentence has for the slots of a plain one: its things, foods, people, days and numbers."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from kitchen.actions.help import Greet
from kitchen.actions.meals import ProposeDinner, ShowCard
from kitchen.actions.pantry import AddStock
from kitchen.actions.tasks import AddTask, DeleteTask
from kitchen.cookbook.wish import is_plain_wish
from kitchen.food import OWN
from kitchen.grammar.days import day_among
from kitchen.grammar.groceries import read_items
from kitchen.grammar.likely import foods_named, subjects
from kitchen.grammar.mention import left_out
from kitchen.grammar.phrases import LONGEST, could_be_sold
from kitchen.grammar.shopping import is_no_food
from kitchen.grammar.when import read_errand
from kitchen.importers.recipes.words import split_servings
from kitchen.lexicon.durations import find_duration
from kitchen.lexicon.text import fold
from kitchen.lexicon.timewords import whole_number
from kitchen.lot import Item
from kitchen.people.diner import those_called
from kitchen.recall.terms import holds, stems
from kitchen.recipes.recipe_book import MOST_RECIPES
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions

OF_A_DISH = ("dinner.propose", "dinner.cooked", "plan.pin", "plan.move", "recipes.", "leftovers.")  # labels
_FIGURE = r"[$€£]?\d(?:[\d.,]*\d)?"
_MOST_PICKED_OUT = 6  # foods
_A_LIST = 2  # commas


@dataclass(frozen=True)
class Said:
    """Each slot is a method here, which gives the values to try in turn. One with no value rules its sentence out."""

    text: str
    label: str
    context: Context
    before: str = ""  # the clauses before it, whose foods an "it" may stand for
    answer: str = ""  # the end of the text, where that answers a question about its subject
    title: str = ""  # the text's `own_title`

    def values(self, slot: str) -> list[str]:
        return list(dict.fromkeys(getattr(self, f"_{slot}")()))

    def not_in(self, plain: str) -> list[str]:
        """The foods and subjects that a plain sentence leaves out."""
        kept = {item.food for item in foods_named(plain, self.context.language, self.context.today).values()}
        strange = [one for one in self._tagged if not self._foods_in(one) and one not in plain]
        lost = [said for said, item in self.items.items() if item.food not in kept and (kept or item.quantity.amount)]
        return lost + strange if kept else lost

    @cached_property
    def items(self) -> dict[str, Item]:
        return self._foods_in(self.text) or self._foods_in(self.before)

    @cached_property
    def _tagged(self) -> list[str]:
        if self.title and self.label.startswith(OF_A_DISH):
            return [self.title]
        return [self.answer] if self.answer else subjects(self.text, self.label, self.context.language)

    def _foods_in(self, text: str) -> dict[str, Item]:
        return foods_named(text, self.context.language, self.context.today)

    def _subject(self) -> list[str]:
        """Any words, such as the name of a dish."""
        return sorted(self._tagged, key=len)[-1:]

    def _things(self) -> Iterator[str]:
        """A list as it was typed, or the subjects, where all are foods or look like names; then the foods alone."""
        language, first = self.context.language, self.text.find(self._tagged[0]) if self._tagged else -1
        listed = [self.text[first:]] if first >= 0 and self.text.count(",", first) >= _A_LIST else []
        for things in (*listed, ", ".join(self._tagged)):
            read = read_items(things, language, self.context.today)
            names = [item.food for item in (*read.items, *(doubt.item for doubt in read.doubts))]
            if names and all(could_be_sold(one, language) for one in names if one.startswith(OWN)) and not read.unread:
                yield things
        yield from self._foods()

    def _foods(self) -> Iterator[str]:
        """A long list is handed on as it was typed, so that a strange line in it is named and not lost."""
        if len(self.items) > _MOST_PICKED_OUT:
            yield self.text[max(0, self.text.find(next(iter(self.items)))) :]
        yield from _as_a_list(self.items)

    def _food(self) -> list[str]:
        """One food: the subject's, or else the first."""
        return [*self._foods_in(", ".join(self._tagged)), *self.items][:1]

    def _other(self) -> list[str]:
        return [said for said in self.items if said not in self._food()][:1]

    def _stocked(self) -> Iterator[str]:
        """Things of which one at least is in the pantry. As they were said first, for the sake of "half the rice"."""
        is_plain = all(any(map(one.endswith, self._foods_in(one))) for one in self._tagged)
        for things in (", ".join(self._tagged) * is_plain, *self._things()):
            own = read_items(things, self.context.language, self.context.today).items
            if any(self.context.pantry.kinds_of(item.food) for item in (*own, *self._foods_in(things).values())):
                yield things

    def _counted(self) -> list[str]:
        return _as_a_list(said for said, item in self.items.items() if item.quantity.amount)

    def _listed(self) -> list[str]:
        """The list knows its own names, however odd."""
        shopping, foods = self.context.shopping, self._foods_in(", ".join(self._tagged)) or self.items
        own = (line.food.removeprefix(OWN) for line in shopping.lines.values() if line.food.startswith(OWN))
        named = [said for said, item in foods.items() if shopping.meant(item.food)]
        return _as_a_list(named + [name for name in own if holds(self.text, name)])

    def _who(self) -> list[str]:
        words = re.findall(r"\w+", self.text)
        return _as_a_list(word for word in words if those_called(self.context.diners, word)) or self._subject()

    def _days(self) -> list[tuple[str, date]]:
        words = split_servings(self.text.strip(" ?.!"))[0].replace("'s", "").replace(",", "").split()
        return [found] if (found := day_among(words, self.context.language, self.context.today)) else []

    def _day(self) -> list[str]:
        return [words for words, _ in self._days()]

    def _later(self) -> list[str]:
        """A day after today."""
        return [words for words, day in self._days() if day > self.context.today]

    def _today(self) -> list[str]:
        """Nothing, where no later day is named. The next four also only rule a sentence in or out."""
        return [] if self._later() else [""]

    def _card(self) -> list[str]:
        return [""] if self.context.cards else []

    def _shopping(self) -> list[str]:
        return [""] if self.context.shopping.lines else []

    def _named(self) -> list[str]:
        return [""] if self._tagged else []

    def _nothing(self) -> list[str]:
        return [] if self._tagged else [""]

    def _number(self) -> list[str]:
        words = re.findall(r"\w+", fold(self.text))
        counts = [str(count) for word in words if (count := whole_number(word, self.context.language))]
        return counts if len(counts) == 1 else []

    def _money(self) -> list[str]:
        """From the first figure to the last, as in "64 euro e 30"; or else the longest."""
        figures = re.findall(_FIGURE, self.text)
        return re.findall(rf"{_FIGURE}.*\d", self.text) + sorted(figures, key=len)[-1:]

    def _minutes(self) -> list[str]:
        length = find_duration(self.text, self.context.language)
        return [f"{length.total_seconds() / 60:.0f}"] if length and length.total_seconds() % 60 == 0 else []

    def _seconds(self) -> list[str]:
        length = find_duration(self.text, self.context.language)
        return [f"{length.total_seconds():.0f}"] if length else []


def _as_a_list(names: Iterable[str]) -> list[str]:
    return [listed] if (listed := ", ".join(names)) else []


def own_title(text: str, context: Context) -> str:
    """The household's recipe that the text names: two words of its title at least, and all but one."""
    said, titles = _stems(text), (page.recipe.title for page in context.book.pages.values())
    named = (title for title in titles if len(said & _stems(title)) >= max(2, len(_stems(title)) - 1))
    return max(named, key=lambda title: len(said & _stems(title)), default="")


@lru_cache(maxsize=MOST_RECIPES)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stems(text))


def _propose(said: Said) -> Actions:
    wishes = (*said.values("subject"), *said.values("foods"))
    wish = next((one for one in wishes if is_plain_wish(one, said.context.language)), "")
    text, language = said.text[:LONGEST], said.context.language
    if left_out(text, language) != left_out(wish, language):
        wish = text  # "something fast" must not lose its "with no meat"
    proposal = ProposeDinner(wish=wish, instead=True, diners=split_servings(text.strip(" ?.!"))[1])
    return [proposal] if wish and said.values("today") else []


def _bought_a_stranger(said: Said) -> Actions:
    """No plain sentence books a lone name that he does not know, since it may be anything."""
    context, names = said.context, [] if said.items else said.values("things")
    read = read_items(names[0], context.language, context.today) if names else None
    return [AddStock(items=read.items)] if read and read.is_whole and not is_no_food(names[0]) else []


def _remind(said: Said) -> Actions:
    """In "a reminder for Friday" the day is the reminder's own, though it would not be in "bread for Friday"."""
    text, context = said.text[:LONGEST].strip(" ?"), said.context
    ways = (read_errand(text, context.language, context.now, loosely=one) for one in (False, True))
    errand = max(ways, key=lambda one: bool(one.due))
    if not (parts := [said.answer] if said.answer else subjects(errand.text, said.label, context.language)):
        return []
    start, end = errand.text.find(parts[0]), errand.text.rfind(parts[-1]) + len(parts[-1])
    return [AddTask(**dict(errand.but(text=errand.text[start:end] if start >= 0 else parts[0])))]


def _delete_task(said: Said) -> Actions:
    tasks = [task for task in said.context.tasks for what in said.values("subject") if holds(task.text, what)]
    return [DeleteTask.of(tasks[0])] if len(tasks) == 1 and not tasks[0].done else []


# The labels that no plain sentence says, or not always. Where these find nothing, the plain sentences are tried.
UNSAYABLE: Mapping[str, Callable[[Said], Actions]] = {
    "dinner.propose": _propose,
    "dinner.question": lambda said: [ShowCard()] if said.context.cards else [],
    "pantry.add": _bought_a_stranger,
    "tasks.add": _remind,
    "tasks.delete": _delete_task,
    "timer.check": lambda _: [Greet(reply="about_timers")],
}
