""" "Anna può mangiare il pesto?" is answered by the rule that audits a dinner."""

from collections.abc import Mapping

from bot.feature import Feature
from bot.features.family.table import named
from bot.turn import Turn
from kitchen import catalogue
from kitchen.diets import objections
from kitchen.grammar import diets, names
from kitchen.restrictions import Restrictions
from storage.table import Diner, diners, shown_here, usual_order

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

    cannot = [diner.name for diner in people if objects(await _known_here(turn, diner))]
    is_out = objects((await usual_order(turn, [*people, *diners(turn)])).restrictions)
    key = "no" if cannot else "not_everyone" if is_out else "yes"
    turn.say(turn.words(f"table.may_eat.{key}", food=catalogue.food(food), names=cannot))
    return True


async def _known_here(turn: Turn, diner: Diner) -> Restrictions:
    is_ones_own = diner.id == turn.person_id and turn.caller.in_private
    return (await usual_order(turn, [diner])).restrictions if is_ones_own else shown_here(turn, diner)
