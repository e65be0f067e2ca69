"""All that a reader may know besides the words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import TypeVar

from kitchen import catalogue
from kitchen.actions.action import Action, AnyAction
from kitchen.actions.question import Question
from kitchen.food import FoodId, Label
from kitchen.grammar.diners import Company, read_company
from kitchen.grammar.groceries import read_items
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.people.diner import Diner, those_called
from kitchen.people.person import Person
from kitchen.people.task import Task
from kitchen.people.tonight import Tonight
from kitchen.plan.meal import Plan
from kitchen.quantity import Quantity
from kitchen.recipes.dinner_log import DinnerLog
from kitchen.recipes.proposal import Proposal
from kitchen.recipes.recipe_book import RecipeBook
from kitchen.restrictions import NOTHING
from kitchen.shopping.shopping_list import ShoppingList
from kitchen.value import Refusal, Value

A = TypeVar("A", bound=Action)


class Earlier(Value):
    """One of the speaker's last messages or taps, as the actions that it led to."""

    step: str
    at: datetime
    actions: tuple[AnyAction, ...] = ()
    changed: bool = False


@dataclass(frozen=True, slots=True)
class Context:
    """The kitchen as it was when the message came. The clauses of one message do not see each other's changes."""

    language: str
    now: datetime  # in the household's time zone
    evening: date  # still yesterday in the small hours
    in_private: bool
    has_model: bool

    speaker: str  # their id, as a diner
    name: str
    person: Person
    tasks: Sequence[Task]  # the speaker's, in this chat
    diners: Sequence[Diner]  # everyone whom the table knows
    members: frozenset[str]  # the ids of those who are on Telegram
    usual_diners: int  # the regulars, and the family's unnamed ones
    tonight: Tonight

    pantry: Pantry
    shopping: ShoppingList
    is_shopping: bool  # the list was opened or ticked in this chat in the last hours
    minimums: Mapping[FoodId, Quantity]
    labels: Mapping[FoodId, Label]
    plan: Plan
    book: RecipeBook
    dinners: DinnerLog

    cards: Sequence[Proposal]  # the recipe cards that are open here, oldest first
    last_card: Proposal | None  # one of them, where nothing was said after it
    question: tuple[str, Question] | None  # the one that words may answer, and its id
    replied_to: Sequence[Action]  # what the buttons do of the message that this one replies to
    recent: Sequence[Earlier]  # latest first; a bare look at a page is not among them

    @property
    def today(self) -> date:
        return self.now.date()

    def lately(self, kind: type[A], within: timedelta) -> Iterator[tuple[Earlier, A]]:
        """The speaker's last actions of this kind, latest first."""
        for earlier in self.recent:
            if self.now - earlier.at <= within:
                yield from ((earlier, action) for action in reversed(earlier.actions) if isinstance(action, kind))

    def knows(self, food: FoodId) -> bool:
        """Whether it is in the catalogue, or the household has it, keeps it in or has labelled it."""
        return any(food in there for there in (catalogue.foods(), self.pantry, self.minimums, self.labels))

    def items(self, text: str) -> tuple[Item, ...]:
        """None unless the text is only known foods, and leaves no doubt."""
        said = read_items(text, self.language, self.today)
        return said.items if said.is_whole and all(self.knows(item.food) for item in said.items) else ()

    def foods(self, text: str) -> tuple[FoodId, ...]:
        """The same, where they have no amounts."""
        items = self.items(text)
        return tuple(item.food for item in items) if all(item.quantity.amount in (None, 1) for item in items) else ()

    def company(self, text: str, *, is_command: bool = False) -> Company | None:
        known = [name for diner in self.diners for name in (diner.name, *diner.aliases)]
        children = [diner.name for diner in self.diners if diner.is_child and diner.regular]
        speaker = self.name if self.speaker in self.members else ""
        return read_company(text, self.language, known, is_command=is_command, children=children, speaker=speaker)

    def diners_called(self, text: str) -> tuple[str, ...]:
        """Their ids, where the text is nothing but the names of people whom the table knows."""
        if not (company := self.company(text)) or company.needs != NOTHING:
            return ()
        found = [those_called(self.diners, one.name or one.role) for one in company.people]
        if namesakes := next((same for same in found if len(same) > 1), None):
            raise Refusal("table.namesakes", name=namesakes[0].name)
        return tuple(same[0].id for same in found) if all(found) else ()
