"""A household as a case speaks of it: each fact under a dotted name, such as `pantry.egg` or `tonight.diners`."""

from collections.abc import Iterable, Iterator, Mapping

from kitchen import catalogue
from kitchen.ledger import Reason, standing
from kitchen.pantry import summed
from kitchen.quantity import Quantity, Unit
from kitchen.restrictions import Restrictions
from storage import scopes
from storage.records.plan import PLAN
from storage.records.shopping import shopping_list
from storage.records.table import everyone, order_for
from storage.request_context import PERSON, RequestContext

State = Mapping[str, str]  # a fact that is absent reads as ""


async def state_of(request: RequestContext, names: Mapping[str, str]) -> State:
    """`names` is what the case calls each person, by id."""
    order, ledger = await order_for(request), await request.home.ledger()
    entries = standing(ledger)
    wasted = {move.food for entry in entries if entry.reason is Reason.WASTED for move in entry.moves}
    lines = shopping_list(request.home).lines.values()
    facts = {
        **dict(_pantry(request)),
        **{f"list.{line.food}": _amounts(line.amounts) for line in lines},
        "foods": str(len(request.home.pantry.foods())),
        "lines": str(len(lines)),
        "tonight.diners": str(order.servings),
        "tonight.minutes": str(order.minutes),
        "tonight.diets": _listed(request.tonight.diets),
        "cooked": str(sum(entry.reason is Reason.COOKED for entry in entries)),
        "wasted": _listed(wasted),
        "planned": _listed(str(meal.day) for meal in request.home.state[PLAN].to_cook(request.today)),
    }
    dues = []
    for diner in everyone(request):
        name, rules = names.get(diner.id, diner.name), diner.restrictions
        if diner.id in names:
            person = (await request.work.hash(scopes.profile(diner.id)))[PERSON]
            facts[f"name.{name}"], rules = person.name, rules | person.restrictions
            dues += [task.due for task in person.tasks if not task.done]
        facts |= _rules(name, rules)
    facts["tasks"] = _listed(
        f"{due.astimezone(request.now.tzinfo):%Y-%m-%d %H:%M}" if due else "some day" for due in dues
    )
    return {name: value for name, value in facts.items() if value}


def _pantry(request: RequestContext) -> Iterator[tuple[str, str]]:
    pantry = request.home.pantry
    for food in pantry.foods():
        lots = pantry.lots_of(food)
        yield f"pantry.{food}", _amounts(summed(lot.quantity for lot in lots))
        yield f"place.{food}", _listed({lot.place for lot in lots} - {catalogue.food(food).place})
        yield f"expires.{food}", _listed({str(lot.expires) for lot in lots if lot.expires and not lot.estimated})


def _rules(name: str, rules: Restrictions) -> dict[str, str]:
    avoided = _listed([*rules.diets, *rules.allergens, *rules.foods])
    return {f"avoids.{name}": avoided, f"dislikes.{name}": _listed(rules.dislikes)}


def _amounts(quantities: Iterable[Quantity]) -> str:
    return _listed(
        "some" if one.amount is None else str(one.amount) if one.unit is Unit.PIECE else f"{one.amount} {one.unit}"
        for one in quantities
    )


def _listed(values: Iterable[str]) -> str:
    return ", ".join(sorted(values))
