"""A meal and its cards."""

from datetime import date

from kitchen.actions.action import Action, Risk
from kitchen.recipe import Appliance, MealKind
from kitchen.recipes.dinner_log import Liking
from kitchen.recipes.proposal import Asked, Changes


class ProposeDinner(Action):
    """Have the team cook one dish from the pantry, for today, and show the recipe. `wish`: what they fancy.
    `will_shop`: only if they offer to buy things. `instead`: they turn the open recipe down. `kind`: where it is not
    dinner; a batch is cooked ahead. `diners` (or portions) and `minutes` hold for this meal alone. Where some eat
    something else, call once for each dish, with their names in `only_for` and in `not_for`. `also`: a side or another
    course, beside the open recipe."""

    name = "dinner.propose"
    waits_with = "table"  # any action of that area
    risk = Risk.READS
    comes_last = True
    wish: str = ""
    will_shop: bool = False
    instead: bool = False
    kind: MealKind | None = None
    diners: int | None = None
    minutes: int | None = None
    only_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()
    also: bool = False


class ReviseDinner(Action):
    """Have the Chef change the open recipe. `change`: in their words, such as "without onion" or "with rice instead".
    `only_for`: the names of those who get this as a variant, while the others keep the recipe. `dish`: which, of
    several."""

    name = "dinner.revise"
    risk = Risk.READS
    comes_last = True
    change: str
    only_for: tuple[str, ...] = ()
    dish: str = ""
    card: str = ""


class WishFor(Action):
    """Propose this in place of the open recipe; of a dish that cannot be had tonight, say what it would take."""

    name = "dinner.wish"
    risk = Risk.READS
    comes_last = True
    no_tool = "it chooses between ProposeDinner and CheckRecipe"
    wish: str


class GoToTheTrouble(Action):
    """Cook the dish that meets a wish, in place of the card that did not, whatever time or shopping it takes."""

    name = "dinner.trouble"
    risk = Risk.READS
    no_tool = "the model asks again, with more minutes or with shopping"
    dish: str
    asked: Asked
    card: str = ""


class ShowCard(Action):
    """Show the open recipe again."""

    name = "dinner.show"
    risk = Risk.READS


class GoBackToCard(Action):
    """Return to a recipe that was shown earlier today. `number`: 1 for the first; none for the one before the last."""

    name = "dinner.back"
    risk = Risk.READS
    number: int | None = None


class UnfoldCard(Action):
    """Show all the buttons of a card."""

    name = "dinner.unfold"
    risk = Risk.READS
    no_tool = "it only changes buttons"
    card: str


class ChooseCard(Action):
    """They will cook the open recipe, and have not yet."""

    name = "dinner.choose"
    risk = Risk.READS
    card: str = ""


class RejectCard(Action):
    """Turn the open recipe down. `another`: propose the next for the same wish."""

    name = "dinner.reject"
    risk = Risk.READS
    another: bool = False
    card: str = ""


class RescaleCard(Action):
    """Weigh the open recipe out for another number of people."""

    name = "dinner.rescale"
    risk = Risk.READS
    servings: int | None = None
    card: str = ""


class ConfirmCooked(Action):
    """They have cooked a dish. `dish`: its name, unless it is the one open recipe. `whole_meal`: all of its meal.
    `changes`: only where they did not follow it; a food `used` with no amount takes that of the one `left_out`."""

    name = "dinner.cooked"
    risk = Risk.READS  # it finds the card for TakeCard
    dish: str = ""
    changes: Changes | None = None
    card: str = ""
    whole_meal: bool = False


class TakeCard(Action):
    """Take a card's ingredients from the pantry, and log the dinner."""

    name = "dinner.take"
    risk = Risk.TAKES_AWAY
    no_tool = "reached through ConfirmCooked"
    card: str
    changes: Changes | None = None
    was_told: bool | None = None  # whether the foods told of a dish while the card was open went into this one
    what_there_is: bool = False  # of a food that falls short, all that the pantry has by then


class AskAmounts(Action):
    """They cooked the open recipe with other amounts, and have not said which."""

    name = "dinner.amounts"
    risk = Risk.READS
    card: str = ""


class CookedByName(Action):
    """They cooked a dish that is no open recipe. What it took is shown or asked for before anything is taken."""

    name = "dinner.cooked_dish"
    risk = Risk.READS
    dish: str
    evening: date | None = None
    changes: Changes | None = None


class NoCooking(Action):
    """Nobody cooks tonight, or nobody did `yesterday`: close that evening's recipes."""

    name = "dinner.night_off"
    risk = Risk.READS
    comes_last = True  # tonight's dinner may be moved, before it is dropped
    yesterday: bool = False


class RateDinner(Action):
    """Note how the speaker liked the last dinner."""

    name = "dinner.rate"
    waits_with = "dinner.take"
    risk = Risk.REVERSIBLE
    liking: Liking
    card: str = ""


class ShowDinners(Action):
    """Show the latest dinners."""

    name = "dinner.latest"
    risk = Risk.READS


class RecallDinner(Action):
    """Bring back a recipe that they once cooked, by some words of its title, by its day, or by both."""

    name = "dinner.recall"
    risk = Risk.READS
    comes_last = True
    dish: str = ""
    day: date | None = None


class ShowKitchen(Action):
    """Show the appliances and the weekend's minutes, to tick."""

    name = "dinner.show_kitchen"
    risk = Risk.READS
    no_tool = "a page of the settings"


class SetKitchen(Action):
    """Note which appliances the kitchen `has` or `lacks`, or the minutes that there are to cook at weekends."""

    name = "dinner.kitchen"
    risk = Risk.REVERSIBLE
    has: tuple[Appliance, ...] = ()
    lacks: tuple[Appliance, ...] = ()
    weekend_minutes: int | None = None
