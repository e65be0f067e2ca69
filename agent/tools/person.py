"""Tonight and the speaker: what the model is told of them, and what it may note."""

from typing import Annotated

from pydantic import Field

from agent.prompts import language_name
from agent.tools import Answer, ask_for, fact, tool
from kitchen import catalogue
from kitchen.actions.household import SetLanguage
from kitchen.actions.people import DropRestrictions, Forget, RememberFact, ShowTonight
from kitchen.food import FoodId
from kitchen.grammar import diets
from kitchen.grammar.about import could_be_a_name
from kitchen.people.preference import Category
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import Diet, Restrictions
from kitchen.understanding.people import actions_of
from kitchen.value import Refusal
from storage.records.table import order_for
from storage.request_context import RequestContext

_READERS = {"diet": diets.diet, "intolerance": diets.intolerance, "dislike": diets.dislike}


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
    intolerance, dislike, or else a short label in their language."""
    kind = diets.meaning("keys", key)
    if kind == "language" and (chosen := diets.meaning("languages", value)):
        return await ask_for(request, SetLanguage.model_validate({"language": chosen}))
    if kind and kind in (*_READERS, "allergy") and diets.meaning("answers", value) == "none":
        return await ask_for(
            request, DropRestrictions.model_validate({"all_of": kind.replace("intolerance", "allergy")})
        )
    if heard := _heard(request, kind, value):
        return await ask_for(request, *actions_of(heard))
    if diets.speaks_of_allergy(f"{key} {value}"):
        raise Refusal("not_kept", why="give the speaker's own allergy as key `allergy` and the bare food as value")
    if kind == "dislike":  # one more, not a new value
        key, value = "", f"{key}: {value}"
    heading = Category(category.lower()) if category.lower() in set(Category) else Category.OTHER
    return await ask_for(request, RememberFact(key=key, value=value, category=heading))


@tool
async def ask_to_forget(request: RequestContext, what: str) -> Answer:
    """Offer to drop a fact, diet, allergy or task of the speaker's, named in a word or two, or `everything`."""
    return await ask_for(request, Forget(what=what[:100]))


@fact
async def language(request: RequestContext) -> str:
    return language_name(request.language)


@fact
async def now(request: RequestContext) -> str:
    return f"{request.now:%A %Y-%m-%d %H:%M}"


@fact
async def tonight(request: RequestContext) -> Answer:
    order = await order_for(request)
    said = {"diners": order.servings, "minutes": order.minutes, "diets": sorted(request.tonight.diets)}
    return {name: value for name, value in (said | {"wish": request.tonight.wish}).items() if value}


@fact
async def about_the_speaker(request: RequestContext) -> Answer:
    person = request.person
    avoided = person.restrictions if request.caller.in_private else Restrictions()  # it may have been told in private

    def named(foods: frozenset[FoodId]) -> list[str]:
        return sorted(catalogue.food(food).name(request.language) for food in foods)

    preferences: dict[str, list[str]] = {}
    for one in person.preferences_in(request.caller.chat):
        preferences.setdefault(one.category, []).append(f"{one.key}: {one.value}" if one.key else one.value)
    known = {
        "name": request.name,
        "diets": sorted(avoided.diets),
        "allergies": [*sorted(avoided.allergens), *named(avoided.foods)],
        "dislikes": named(avoided.dislikes),
        "preferences": preferences,
    }
    return {name: value for name, value in known.items() if value}


def _heard(request: RequestContext, kind: str | None, value: str) -> Heard | None:
    if kind == "name":
        if not could_be_a_name(value.strip()):
            raise Refusal("not_a_name")
        return Heard(sure=Told(name=value))
    if kind in _READERS and (found := diets.read_list(value, request.language, _READERS[kind])):
        return Heard(sure=Told(avoids=found))
    return diets.read_allergies(value, request.language) if kind in ("allergy", "intolerance") else None
