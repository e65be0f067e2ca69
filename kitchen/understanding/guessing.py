"""The fallback for what neither the exact readers nor a model has read.

The classifier names the likely action, and the readers' own parts find its foods, people and times. A guess never
changes anything by itself: it is carried out as `Source.GUESS`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from kitchen import catalogue
from kitchen.actions import facts, plan
from kitchen.actions.action import Action, Risk
from kitchen.actions.conversation import Choose
from kitchen.actions.help import AskFor, Greet
from kitchen.actions.keeping import AskFreezable, AskLeftovers
from kitchen.actions.meals import ProposeDinner
from kitchen.actions.pantry import FinishStock, HaveStock
from kitchen.actions.people import SetTonight
from kitchen.actions.recipes import SearchRecipes
from kitchen.actions.shopping import AddToList, ClearList, RemoveFromList, ShowList
from kitchen.actions.tasks import AddTask, DeleteTask, ShowTasks, StartTimer
from kitchen.cookbook.wish import is_plain_wish
from kitchen.food import OWN
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.breaks import breaks_in
from kitchen.grammar.likely import FOREIGN, errand_named, foods_named, is_only_foods, likely, things_named, written_in
from kitchen.grammar.phrases import LONGEST, is_a_known_sentence, is_a_name, phrases
from kitchen.grammar.plan import read_day
from kitchen.grammar.shopping import Wanted, read_wanted
from kitchen.grammar.when import read_errand
from kitchen.lexicon.durations import find_duration
from kitchen.lexicon.text import fold, is_latin
from kitchen.lexicon.timewords import whole_number
from kitchen.lot import Item
from kitchen.people.diner import those_called
from kitchen.recall.terms import holds
from kitchen.stock.verb import Verb
from kitchen.understanding.context import Context
from kitchen.understanding.facts import QUESTIONS
from kitchen.understanding.readers import Actions, Readers, read_as
from kitchen.understanding.understand import Reading
from kitchen.value import Refusal

readers = Readers()

_LEAST_CHANCE = 0.25
_SURE = 0.6  # of a clause by itself, or of a label with nothing in the sentence to fill it
_SURE_OF_THE_WAY = 0.7  # that food came in and did not go out, or the other way round
_RIVAL = 0.75  # of the likeliest label's chance
_MOST_WORDS_IN_A_DAY = 4
_MOST_PICKED_OUT = 6  # foods
_OTHER_WAY = {"pantry.add": "pantry.use", "pantry.use": "pantry.add", "pantry.waste": "pantry.use"}


@dataclass(frozen=True, slots=True)
class _Said:
    text: str
    label: str
    context: Context

    @property
    def things(self) -> str:
        return things_named(self.text, self.label, self.context.language)

    @property
    def items(self) -> dict[str, Item]:
        return foods_named(self.text, self.context.language, self.context.today)

    @property
    def foods(self) -> str:
        return ", ".join(self.items)

    @property
    def day(self) -> tuple[str, date] | None:
        """The longest words that name one."""
        words, context = self.text.strip(" ?.!").replace("'s", "").split(), self.context
        sizes = range(_MOST_WORDS_IN_A_DAY, 0, -1)
        stretches = (" ".join(words[at : at + size]) for size in sizes for at in range(len(words) - size + 1))
        days = ((one, read_day(one, context.language, context.today)) for one in stretches)
        return next(((one, day) for one, day in days if day), None)

    def read_as(self, intent: str, **slots: str) -> Actions:
        """None where a slot is empty."""
        return read_as(intent, slots, self.context) if all(slots.values()) else []

    def ask(self) -> Actions:
        return [AskFor(label=self.label, said=self.text[:LONGEST])]


def guess(text: str, reading: Reading, context: Context) -> tuple[Actions, list[str]]:
    """The likely actions, and the clauses that they leave out.

    What the exact readers made of some clauses is only a guess too, since the others may change what they mean.
    """
    if not is_latin(text):
        return [Greet(reply=FOREIGN)], []
    context = replace(context, language=written_in(text, context.language))
    if not any(map(_changes, reading.actions)) and (
        found := _in_two_clauses(text, context) or _likeliest(text, context)
    ):
        return found, _foods_left_out(text, found, context)
    actions, strange = list(reading.actions), []
    for clause in reading.unread if actions else ():
        more = _likeliest(clause, context, _SURE)
        if more and isinstance(more[0], AskFor):  # "we're out of milk; put it down"
            more = FILLERS[more[0].label](_Said(text, more[0].label, context))
        if more and not isinstance(more[0], AskFor | Choose | Greet):
            actions += [action for action in more if action not in actions]
        else:
            strange.append(clause)
    return actions, strange


@readers.answer(AskFor)
def missing_value(text: str, asked: AskFor, context: Context) -> Actions:
    """A sentence that means something by itself is no answer."""
    has_a_verb = any(one.verb is not Verb.HAVE for one in read_booking(text, context.language, context.today))
    if "?" in text or has_a_verb or is_a_known_sentence(text, context.language):
        return []
    actions = FILLERS[asked.label](_Said(f"{asked.said.strip(' ?')} {text}", asked.label, context))
    return [] if any(isinstance(action, AskFor) for action in actions) else actions


def _foods_left_out(text: str, actions: Actions, context: Context) -> list[str]:
    """A change of some foods says which others it does not touch."""
    named, dumped = (
        foods_named(text, context.language, context.today),
        "".join(one.model_dump_json() for one in actions),
    )
    left = [said for said, item in named.items() if f'"{item.food}"' not in dumped and said.lower() not in dumped]
    return left if any(map(_changes, actions)) and len(left) < len(named) else []


def _in_two_clauses(text: str, context: Context) -> Actions:
    """Two changes of different kinds: "take off the eggs and add milk"."""
    for end, start in reversed(breaks_in(text, context.language)):
        first, second = (_likeliest(part, context, _SURE) for part in (text[:end], text[start:]))
        if first and second and _changes(first[0]) and _changes(second[0]) and first[0].name != second[0].name:
            return first + second
    return []


def _likeliest(text: str, context: Context, least: float = _LEAST_CHANCE) -> Actions:
    """A label that nothing in the sentence fills leaves its chance to the next. Two likely changes are a question."""
    (label, chance), (rival, its_chance) = likely(text, context.language)[:2]
    if chance < least or label not in FILLERS or is_only_foods(text, context.language):
        return []
    actions, others = _filled(label, text, context), _filled(rival, text, context)
    if not actions or isinstance(actions[0], AskFor):
        is_next = others and not isinstance(others[0], AskFor) and its_chance >= max(_SURE * (1 - chance), least / 2)
        return others if is_next else actions if chance >= _SURE else []
    if chance < _SURE and isinstance(actions[0], AddToList) and not any(one.is_familiar for one in actions[0].things):
        return []
    if least < _SURE and chance < _SURE_OF_THE_WAY and label in _OTHER_WAY:
        ways = [*actions, *_filled(_OTHER_WAY[label], text, context)]
        if len(actions) == 1 and len(ways) == 2 and all(map(_changes, ways)):
            return [Choose(readings=tuple(ways))]
    is_a_rival = its_chance >= _RIVAL * chance and len(actions) == len(others) == 1 and actions != others
    return [Choose(readings=(*actions, *others))] if is_a_rival and all(map(_changes, actions + others)) else actions


def _filled(label: str, text: str, context: Context) -> Actions:
    try:
        return FILLERS[label](_Said(text, label, context)) if label in FILLERS else []
    except Refusal:
        return []


def _fits(text: str, intent: str, context: Context) -> bool:
    """A template's verb says what is asked, even where its reader found nothing to do it to."""
    return any(phrase.intent == intent for phrase in phrases(text, context.language))


def _changes(action: Action) -> bool:
    return action.risk is not Risk.READS


def _wanted(said: _Said) -> tuple[Wanted, ...]:
    """Foods and household things as they were named; anything else only where it looks like a name."""
    language, today = said.context.language, said.context.today
    things, unread = read_wanted(said.things, language, today)
    if (
        unread
        or len(things) < max(1, len(said.items))
        or not all(is_a_name(one.line.food, language) or one.line.food in catalogue.foods() for one in things)
    ):
        things, _ = read_wanted(said.foods, language, today)
    return tuple(things)


def _add_to_list(said: _Said) -> Actions:
    return [AddToList(things=things)] if (things := _wanted(said)) else said.ask()


def _take_off_list(said: _Said) -> Actions:
    """The list knows its own names, however odd."""
    shopping = said.context.shopping
    named = [*(one.line.food for one in _wanted(said)), *(item.food for item in said.items.values())]
    own = [line.food for line in shopping.lines.values() if line.food.startswith(OWN)]
    named += [food for food in own if holds(said.text, food.removeprefix(OWN))]
    foods = tuple(dict.fromkeys(food for food in named if shopping.meant(food)))
    return [RemoveFromList(foods=foods)] if foods else [ShowList()] if named else said.ask()


def _clear_list(said: _Said) -> Actions:
    return [ClearList() if said.context.shopping.lines else ShowList()]


def _put_away(said: _Said) -> Actions:
    return said.read_as("list_bought_all_but", things=said.foods) if said.items else said.read_as("list_bought_all")


def _show_pantry(said: _Said) -> Actions:
    """Not all of it to someone who asks after one thing that is no food."""
    is_a_stranger = said.things[:1].isupper() and not said.items
    return said.read_as("how_much", food=said.foods) or ([] if is_a_stranger else said.read_as("pantry"))


def _add_stock(said: _Said) -> Actions:
    """A long list is handed on as it was typed, so that a strange line in it is named and not lost."""
    items = said.items
    is_long = len(items) > _MOST_PICKED_OUT
    return said.read_as("add", args=said.text[max(0, said.text.find(next(iter(items)))) :] if is_long else said.foods)


def _in_stock(command: str) -> Callable[[_Said], Actions]:
    def fill(said: _Said) -> Actions:
        is_there = any(said.context.pantry.kinds_of(item.food) for item in said.items.values())
        return said.read_as(command, args=said.foods) if is_there else []

    return fill


def _count(said: _Said) -> Actions:
    counted = tuple(item for item in said.items.values() if item.quantity.amount)
    return [HaveStock(items=counted)] if counted else []


def _finish(said: _Said) -> Actions:
    foods = tuple(Item(food=one.food) for one in said.items.values() if said.context.pantry.kinds_of(one.food))
    return [FinishStock(items=foods)] if foods else []


def _propose(said: _Said) -> Actions:
    if (day := said.day) and day[1] > said.context.today:
        return [plan.ShowPlan(day=day[1])]
    wish = next((one for one in (said.things, said.foods) if one and is_plain_wish(one, said.context.language)), "")
    return [ProposeDinner(wish=wish, instead=bool(wish))]


def _on_a_day(intent: str) -> Callable[[_Said], Actions]:
    return lambda said: said.read_as(intent, what=day[0]) if (day := said.day) else []


def _pin(said: _Said) -> Actions:
    day = said.day
    return said.read_as("plan_put", what=f"{said.things} {day[0]}") if day and said.things else []


def _remind(said: _Said) -> Actions:
    """In "a reminder for Friday" the day is the reminder's own, though it would not be in "bread for Friday"."""
    if _fits(said.text, "tasks.moved_to", said.context):
        return [ShowTasks()] if said.context.tasks else []
    ways = (
        read_errand(said.text[:LONGEST].strip(" ?"), said.context.language, said.context.now, loosely=one)
        for one in (False, True)
    )
    errand = max(ways, key=lambda one: bool(one.due))
    text = errand_named(errand.text, said.label, said.context.language)
    return [AddTask(**dict(errand.but(text=text)))] if text else said.ask()


def _delete_task(said: _Said) -> Actions:
    what = errand_named(said.text, said.label, said.context.language)
    found = [task for task in said.context.tasks if what and not task.done and holds(task.text, what)]
    return [DeleteTask.of(found[0]) if len(found) == 1 else ShowTasks()]


def _timer(said: _Said) -> Actions:
    length = find_duration(said.text, said.context.language)
    return [StartTimer(length=length, label=said.foods)] if length else said.ask()


def _at_table(intent: str, of_oneself: str) -> Callable[[_Said], Actions]:
    def fill(said: _Said) -> Actions:
        words = said.text.replace("'", " ").replace(",", " ").split()
        who = ", ".join(word for word in words if those_called(said.context.diners, word)) or said.things
        if (day := said.day) and day[1] > said.context.today:
            return said.read_as(intent, who=who, day=day[0])
        return said.read_as(intent, who=who) or ([] if who[:1].isupper() else said.read_as(of_oneself))

    return fill


def _tonight(said: _Said) -> Actions:
    language, day = said.context.language, said.day
    if length := find_duration(said.text, language):
        return [SetTonight(minutes=round(length.total_seconds() / 60))]
    counts = [count for word in fold(said.text).split() if (count := whole_number(word.strip(",.!"), language))]
    if len(counts) != 1:
        return []
    is_later = day and day[1] > said.context.today and not any(map(str.isdigit, day[0]))
    return [plan.SetDayDiners(day=day[1], diners=counts[0]) if day and is_later else SetTonight(diners=counts[0])]


def _about_a_food(ask: Callable[[Item], Action]) -> Callable[[_Said], Actions]:
    return lambda said: [ask(item) for item in said.items.values()][:1] or said.ask()


def _substitute(said: _Said) -> Actions:
    """Of two foods, either may be the one that is lacking."""
    if _fits(said.text, "names.rename", said.context):
        return []
    foods = [item.food for item in said.items.values()][:2]
    return [facts.AskSubstitute(food=foods[0], other=foods[1] if foods[1:] else None)] if foods else said.ask()


def _plainly(intent: str) -> Callable[[_Said], Actions]:
    return lambda said: said.read_as(intent)


def _greeting(reply: str) -> Callable[[_Said], Actions]:
    return lambda _: [Greet(reply=reply)]


_SMALL_TALK = ("hello", "welcome", "at_hand", "as_you_like", "simply", "no_harm", "put_it_right", "praised", "bye")

# By label, which is the name of its file of examples. A label that is not here asks for nothing.
FILLERS: Mapping[str, Callable[[_Said], Actions]] = {
    "list.add": _add_to_list,
    "list.remove": _take_off_list,
    "list.clear": _clear_list,
    "list.show": _plainly("list"),
    "list.put_away": _put_away,
    "list.sold_out": lambda said: said.read_as("list_sold_out", things=said.foods),
    "pantry.count": _count,
    "leftovers.eat": lambda said: said.read_as("leftovers_eaten", what=said.things) or said.read_as("leftovers"),
    "pantry.show": _show_pantry,
    "pantry.add": _add_stock,
    "pantry.use": _in_stock("use"),
    "pantry.finish": _finish,
    "pantry.waste": _in_stock("waste"),
    "keeping.open": _in_stock("open"),
    "keeping.freeze": _in_stock("freeze"),
    "keeping.thaw": _in_stock("thaw"),
    "keeping.date": lambda said: said.read_as("keeping_expires", foods=said.foods, when=(said.day or ("",))[0]),
    "expiring.show": lambda said: said.read_as("expiring_when", foods=said.foods) or said.read_as("expiring"),
    "freezer.show": _plainly("expiring_frozen"),
    "leftovers.show": _plainly("leftovers"),
    "leftovers.save": lambda said: said.read_as("leftovers_named", what=said.things) or [AskLeftovers()],
    "waste.report": _plainly("report"),
    "dinner.propose": _propose,
    "dinner.reject": lambda said: said.read_as("something_else") if said.context.cards else [],
    "dinner.choose": lambda said: said.read_as("will_cook_it") or [Greet(reply="at_hand")],
    "dinner.cooked": _plainly("cooked_it"),
    "dinner.amounts": _plainly("cooked_otherwise"),
    "dinner.recall": _plainly("dinners"),
    "dinner.night_off": _plainly("no_cooking"),
    "dinner.loved": _plainly("rate.loved"),
    "dinner.disliked": _plainly("rate.flop"),
    "recipes.search": lambda said: [SearchRecipes(query=said.things)],
    "plan.make": _plainly("plan"),
    "plan.show": lambda said: [plan.ShowPlan(day=day[1] if (day := said.day) else None)],
    "plan.pin": _pin,
    "plan.swap": _on_a_day("plan_swap"),
    "plan.drop": _on_a_day("plan_drop"),
    "plan.move": lambda said: said.read_as("plan_move", what=f"{said.things} {(said.day or ('',))[0]}".strip()),
    "plan.redo": _plainly("plan_redo"),
    "tasks.add": _remind,
    "tasks.show": _plainly("tasks"),
    "tasks.delete": _delete_task,
    "timer.start": _timer,
    "timer.check": _greeting("about_timers"),
    "table.out": _at_table("table.out", "table.me_out"),
    "table.in": _at_table("table.comes", "table.me_in"),
    "table.show": _plainly("table"),
    "tonight.set": _tonight,
    **{label: _about_a_food(ask) for label, ask in QUESTIONS.items()},
    "food.freezes": _about_a_food(lambda item: AskFreezable(food=item.food)),
    "food.substitute": _substitute,
    "help.show": _plainly("help"),
    "household.show": _plainly("home"),
    "settings.show": _plainly("settings"),
    "import.help": _plainly("import"),
    "talk.undo": _plainly("undo"),
    FOREIGN: _greeting(FOREIGN),
    **{f"greeting.{reply}": _greeting(reply) for reply in _SMALL_TALK},
}
