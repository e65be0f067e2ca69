""" "Anna può mangiare il pesto?" is answered by the rule that audits a dinner."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.rechecking import table_changed
from bot.features.people.table import named
from bot.turn import Turn
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar import diets
from kitchen.lexicon import names
from kitchen.people.diets import objections
from kitchen.people.diner import Diner
from kitchen.people.holds import Hold, families_in_doubt
from kitchen.restrictions import Restrictions
from storage.records import holds
from storage.records.table import DINERS, diners, shown_here, this_evening, usual_order

feature = Feature()


@feature.phrase("table.may_eat")
async def asked_whether_they_may(turn: Turn, slots: Mapping[str, str]) -> bool:
    """What was told in private rules the food out, but is never said to be theirs."""
    said = diets.items(slots["food"])
    food = names.exact(said[0], turn.language) if len(said) == 1 else None
    if not food or not (people := named(turn, slots["who"])):
        return False

    def objects(needs: Restrictions) -> bool:
        return bool(objections(food, needs, turn.home.labels))

    cannot = [diner.name for diner in people if objects(_known_here(turn, diner))]
    is_out = objects((await usual_order(turn, [*people, *diners(turn)], this_evening(turn))).restrictions)
    if not cannot and any(_asks_about_its_family(turn, diner, food) for diner in people):
        await table_changed(turn)
        return True
    key = "no" if cannot else "not_everyone" if is_out else "yes"
    turn.say(turn.words(f"table.may_eat.{key}", food=catalogue.food(food), names=cannot))
    return True


def _asks_about_its_family(turn: Turn, diner: Diner, food: FoodId) -> bool:
    """Once for each diner and family, which is held until the answer comes."""
    if not (family := min(families_in_doubt(food, _known_here(turn, diner)) - diner.asked_about, default=None)):
        return False
    turn.home.drawer.shelf(DINERS)[diner.id] = diner.but(asked_about=diner.asked_about | {family})
    words, hold_id = turn.words, holds.place(turn, Hold(avoids=Restrictions(allergens=frozenset({family}))))
    buttons = [
        Button(words("hold.button.all"), "hold.theirs", f"{hold_id}:{diner.id}", "success"),
        Button(words("hold.button.not_all"), "hold.lift", hold_id, "danger"),
    ]
    named_family = words(f"person.allergen.{family}")
    turn.say(words("hold.whole_family", food=catalogue.food(food), name=diner.name, family=named_family), [buttons])
    return True


def _known_here(turn: Turn, diner: Diner) -> Restrictions:
    is_ones_own = diner.id == turn.person_id and turn.caller.in_private
    return shown_here(turn, diner) | (turn.person.restrictions if is_ones_own else Restrictions())
