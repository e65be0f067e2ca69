"""What a day's meals come to, and the target that a person has for it."""

from datetime import date

from pydantic import Field, ValidationError

from bot.feature import Feature
from bot.notices.household import Exporting, Importing
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.actions.plan import SetTarget
from kitchen.food import Label
from kitchen.importers.restoring import section
from kitchen.nutrition import Serving, per_serving
from kitchen.people.sitting import COOKED_AHEAD, Sitting
from kitchen.recipes.proposal import Proposal
from kitchen.value import Refusal, Value
from storage.records.dinners import dinner_log
from storage.records.plan import PLAN
from storage.redis.versioned_hash import ValueField

feature = Feature()

_UNKNOWN = Serving(0, 0, 0, complete=False)


class _Target(Value):
    kcal: int | None = Field(None, ge=800, le=8000)
    protein: int | None = Field(None, ge=10, le=400)


_TARGET = ValueField("target", _Target())  # in a person's profile
_TOLD_IN = ValueField("target_told_in", 0)  # the only group that may see it


@feature.does(SetTarget)
async def set_target(turn: Turn, action: SetTarget) -> None:
    told, words = {name: amount or None for name, amount in action if amount is not None}, turn.words
    try:
        target = _Target(**dict(turn.profile[_TARGET]) | told)
    except ValidationError:
        raise Refusal("plan.target.how_much") from None
    # A group hears back only what was said in it.
    is_all_told_here = turn.profile[_TOLD_IN] == turn.caller.chat or all(name in told for name, one in target if one)
    turn.profile[_TARGET], turn.profile[_TOLD_IN] = target, turn.caller.chat if is_all_told_here else 0
    parts = [words(f"plan.target.{name}", amount=amount) for name, amount in told.items() if amount]
    turn.say(words("plan.target.set", target=parts) if parts else words("plan.target.none"))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    if target := _shown_here(turn).model_dump(exclude_defaults=True):
        exporting.sections["target"] = target


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    if turn.caller.in_private and turn.profile[_TARGET] == _Target():
        turn.profile[_TARGET] = section(importing.sections, "target", _Target, _Target())


async def the_days_total(turn: Turn, day: date) -> Html | None:
    """For the speaker: a serving of each dish that is planned or was cooked, but for those made for someone else."""
    words, whole = turn.words, [one for sitting, one in await _servings(turn, day) if _is_eaten(turn, sitting)]
    total = {"kcal": round(sum(one.kcal for one in whole), -1), "protein": sum(one.protein for one in whole)}
    if not total["kcal"]:
        return None
    shares = [
        words(f"plan.total.{name}", share=round(100 * total[name] / target), target=target)
        for name, target in _shown_here(turn)
        if target
    ]
    said = words("plan.total.said" if all(one.complete for one in whole) else "plan.total.at_least", **total)
    return join([said, words("plan.total.target", name=turn.name, shares=shares) if shares else None])


async def _servings(turn: Turn, day: date) -> list[tuple[Sitting, Serving]]:
    """What has been cooked counts as its card had it, and not as it was planned."""
    logged = (card for card, dinner in dinner_log(turn.home).dinners.items() if dinner.at.date() == day)
    found = [(one.sitting, per_serving(one.recipe)) for card in logged if (one := await turn.kept(Proposal, card))]
    for meal in turn.home.state[PLAN].dishes(day):
        if meal.leftover:
            portion = turn.home.labels.get(meal.leftover, Label()).portion
            found.append((meal.sitting, Serving(**dict(portion), complete=True) if portion else _UNKNOWN))
        elif not meal.cooked:
            found.append((meal.sitting, per_serving(meal.recipe) if meal.recipe else _UNKNOWN))
    return found


def _is_eaten(turn: Turn, sitting: Sitting) -> bool:
    return sitting.kind not in COOKED_AHEAD and sitting.feeds(turn.person_id)


def _shown_here(turn: Turn) -> _Target:
    is_known_here = turn.caller.in_private or turn.profile[_TOLD_IN] == turn.caller.chat
    return turn.profile[_TARGET] if is_known_here else _Target()
