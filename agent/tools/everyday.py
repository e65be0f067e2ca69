"""Everyday tools that stand for several actions each, and choose among them as the readers do."""

from typing import Annotated, Literal

from pydantic import Field

from agent.tools import Answer, ask_for, current_calls, tool
from kitchen.actions.household import SetLanguage
from kitchen.actions.pantry import AddStock, CountStock, FinishStock, HaveStock, UseStock, WasteStock
from kitchen.actions.people import DropRestrictions, RememberFact, SetName, SetTonight, ShowTonight
from kitchen.actions.recipes import ImportRecipes
from kitchen.actions.tasks import AddTask
from kitchen.grammar import diets
from kitchen.grammar.about import could_be_a_name
from kitchen.grammar.groceries import read_items
from kitchen.grammar.when import read_due
from kitchen.people.preference import Category
from kitchen.people.task import Errand, Priority
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import Diet
from kitchen.stock.verb import Verb
from kitchen.understanding.pantry_actions import actions_of_groceries, actions_of_leftovers
from kitchen.understanding.people import actions_of
from kitchen.understanding.readers import Actions
from kitchen.value import Refusal
from storage.request_context import RequestContext

ASKED_FOR_BY_HAND = (
    *(AddStock, HaveStock, CountStock, UseStock, FinishStock, WasteStock),
    *(SetTonight, RememberFact, SetName, AddTask, ImportRecipes),
)

_READERS = {"diet": diets.diet, "intolerance": diets.intolerance, "dislike": diets.dislike}
_DUE = "Only if they gave a time: a local ISO date and time, or their words if it repeats."


@tool
async def record_stock(
    request: RequestContext, what: Literal["bought", "have", "used", "finished", "wasted"], foods: list[str]
) -> Answer:
    """Food came into the house in any way (bought), was counted or its amount corrected (have: the total), was partly
    eaten (used), ran out (finished) or was thrown away (wasted). Each food with the amount, place, date and price that
    were said: '6 eggs', '500 g peas in the freezer', 'leftover lasagne'."""
    context, verb = current_calls.get().context, Verb(what)
    actions: Actions = []
    plain = []
    for food in foods:
        try:
            leftovers = actions_of_leftovers(verb, food, context)
        except Refusal:
            if verb is not Verb.HAVE:
                raise
            leftovers = []  # half a sausage that is left over is a food like any other
        actions += leftovers
        plain += [] if leftovers else [food]
    groceries = read_items("\n".join(plain), context.language, context.today)
    if groceries.unread or not foods:
        raise Refusal("could_not_read", lines=[f"{line.text}: {line.reason}" for line in groceries.unread])
    return await ask_for(request, *actions, *actions_of_groceries(verb, groceries, context.pantry))


@tool
async def update_dinner(
    request: RequestContext,
    diners: int | None = None,
    add_diners: int = 0,
    minutes: int | None = None,
    diet: Annotated[str, Field(description=f"{', '.join(Diet)} or none")] = "",
    wish: str | None = None,
) -> Answer:
    """Set what they said of tonight only. `diners` is the total; `add_diners` is how many more, or fewer if
    negative."""
    change, unsure = DinnerChange(diners=diners, add_diners=add_diners, minutes=minutes, wish=wish), DinnerChange()
    if diets.meaning("answers", diet) == "none":
        unsure = DinnerChange(drop_diets=request.tonight.diets)
    elif diet:
        if not (found := diets.read_list(diet, request.language, diets.diet)):
            raise Refusal("unknown_diet", known=list(Diet))
        change = change.but(diets=found.diets)
    actions = actions_of(Heard(sure=Told(dinner=change), unsure=Told(dinner=unsure)))
    return await ask_for(request, *(actions or [ShowTonight()]))


@tool
async def remember(
    request: RequestContext,
    key: str,
    value: str,
    category: Annotated[str, Field(description=", ".join(Category))] = Category.OTHER,
) -> Answer:
    """Keep what is always true of the speaker, never a plan or a maybe. `key`: name, language, diet, allergy,
    intolerance, dislike (or a food that they choose not to eat), or else a short label in their language."""
    kind = diets.meaning("keys", key)
    if kind == "language" and (chosen := diets.meaning("languages", value)):
        return await ask_for(request, SetLanguage(language=chosen))
    if kind and kind in (*_READERS, "allergy") and diets.meaning("answers", value) == "none":
        dropped = DropRestrictions.model_validate({"all_of": kind.replace("intolerance", "allergy")})
        return await ask_for(request, dropped)
    if heard := _heard(kind, value, request.language):
        return await ask_for(request, *actions_of(heard))
    if diets.speaks_of_allergy(f"{key} {value}"):
        raise Refusal("not_kept", why="give the speaker's own allergy as key `allergy` and the bare food as value")
    if kind == "dislike":  # one more, not a new value
        key, value = "", f"{key}: {value}"
    heading = Category(category.lower()) if category.lower() in set(Category) else Category.OTHER
    return await ask_for(request, RememberFact(key=key, value=value, category=heading))


@tool
async def add_task(
    request: RequestContext,
    text: str,
    due: Annotated[str, Field(description=_DUE)] = "",
    priority: Priority = Priority.MEDIUM,
) -> Answer:
    """Note something that the speaker has to do, and remind them when it is `due`."""
    if not (errand := read_due(due.strip(), request.language, request.now) if due.strip() else Errand(text="")):
        raise Refusal("bad_due", expected=_DUE)
    errand = errand.but(text=text, priority=priority)
    errand.check(request.now)
    return await ask_for(request, AddTask(**dict(errand)))


@tool
async def keep_their_recipe(request: RequestContext) -> Answer:
    """Their latest message is itself a recipe, with its ingredients, and they want it in their book."""
    return await ask_for(request, ImportRecipes(text=current_calls.get().message))  # a model's own would skip the audit


def _heard(kind: str | None, value: str, language: str) -> Heard | None:
    if kind == "name":
        if not could_be_a_name(value.strip()):
            raise Refusal("not_a_name")
        return Heard(sure=Told(name=value))
    if kind in _READERS and (found := diets.read_list(value, language, _READERS[kind])):
        return Heard(sure=Told(avoids=found))
    return diets.read_allergies(value, language) if kind in ("allergy", "intolerance") else None
