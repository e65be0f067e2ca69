"""Who eats here."""

from datetime import date
from typing import Annotated, Literal

from kitchen.actions.action import Action, Risk
from kitchen.food import FoodId
from kitchen.people.diner import Diner, Newcomer
from kitchen.recipe import Appliance, MealKind
from kitchen.restrictions import Restrictions

Who = Annotated[str, "the name or the id of someone whom the table knows"]


class ShowTable(Action):
    """Show who eats tonight."""

    name = "table.show"
    risk = Risk.READS
    unfolded: bool = False


class ShowDiners(Action):
    """Show what these children or guests do not eat."""

    name = "table.about"
    risk = Risk.READS
    who: tuple[Who, ...]


class AskMayEat(Action):
    """Say whether these people can eat a food; with no `who`, whether all tonight's diners can."""

    name = "table.may_eat"
    risk = Risk.READS
    who: tuple[Who, ...] = ()
    food: FoodId


class AskMayEatDish(Action):
    """The same of a dish, by its id, as it is usually made."""

    name = "table.may_eat_dish"
    risk = Risk.READS
    no_tool = "the model knows what goes into a dish"
    who: tuple[Who, ...]
    dish: str


class AskWho(Action):
    """Ask who is to be added; or who the children are, where a `sentence` spoke of them."""

    name = "table.ask"
    risk = Risk.READS
    no_tool = "the model asks in its own words"
    sentence: str = ""


class AddDiners(Action):
    """Lay a place for children or guests, or add to what someone other than the speaker does not eat. `comes`: they eat
    here tonight, or on `day`. `kind`: where guests come for another meal, and not for dinner."""

    name = "table.add"
    risk = Risk.ADDS
    people: tuple[Newcomer, ...]
    needs: Restrictions = Restrictions()
    comes: bool = True
    day: date | None = None
    kind: MealKind = MealKind.DINNER


class Attendance(Action):
    """An action on who eats tonight, or on a later `day`."""

    who: tuple[Who, ...]
    day: date | None = None
    page: Literal["", "all", "dinner"] = ""


class CountIn(Attendance):
    """These people eat here tonight, or on `day`."""

    name = "table.in"
    risk = Risk.REVERSIBLE


class CountOut(Attendance):
    """These people are out tonight, or on `day`."""

    name = "table.out"
    risk = Risk.TAKES_AWAY


class CountOnly(Action):
    """Nobody but these people eats here tonight."""

    name = "table.only"
    risk = Risk.TAKES_AWAY
    who: tuple[Who, ...]


class SetRegular(Action):
    """From tomorrow these children or guests eat here every night, or only when someone says so."""

    name = "table.regular"
    risk = Risk.TAKES_AWAY
    who: tuple[Who, ...]
    regular: bool


class SetFamily(Action):
    """Note who lives here besides the speaker, and their number with the speaker where it was said."""

    name = "table.family"
    risk = Risk.REVERSIBLE
    size: int | None = None
    on_page: bool = False
    people: tuple[Newcomer, ...] = ()
    unnamed_children: int = 0
    unnamed_adults: int = 0


class Introduce(Action):
    """Note at once all that a household says of itself. `left_out` is what could not be read of it."""

    name = "table.introduce"
    risk = Risk.REVERSIBLE
    personal = True
    no_tool = "the model has a tool for each part"
    family: SetFamily = SetFamily()
    others: tuple[AddDiners, ...] = ()
    called: str = ""
    own: Restrictions = Restrictions()
    everyone: Restrictions = Restrictions()
    eats_anything: bool = False
    minutes: int | None = None
    has: tuple[Appliance, ...] = ()
    lacks: tuple[Appliance, ...] = ()
    left_out: tuple[str, ...] = ()

    @property
    def tells_all(self) -> bool:
        return not self.left_out


class RestrictEveryone(Action):
    """Nobody who lives here eats this. A diet holds only tonight, unless it is `for_good`."""

    name = "table.everyone"
    risk = Risk.ADDS
    needs: Restrictions
    for_good: bool = False


class DropDinerRestrictions(Action):
    """Drop some of a child's or a guest's diets, allergies or dislikes."""

    name = "table.allow"
    risk = Risk.GRAVE
    who: Who
    needs: Restrictions


class RemoveDiner(Action):
    """Take a child or a guest off the table for good, with their diets and allergies."""

    name = "table.remove"
    risk = Risk.GRAVE
    who: Who


class MergeDiners(Action):
    """A guest and someone else at the table are one person, who takes on all that was told of both."""

    name = "table.merge"
    risk = Risk.TAKES_AWAY
    guest: Who
    into: Who


class SeatApart(Action):
    """Give their place back to someone who was taken for the member of the same name."""

    name = "table.seat_apart"
    risk = Risk.ADDS
    no_tool = "only the button that comes with that guess knows whom it was"
    guest: Diner
