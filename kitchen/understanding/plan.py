"""Reading what is said of the week's plan, of one day of it, and of days away."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import date, timedelta
from itertools import islice

from kitchen.actions import plan
from kitchen.actions.action import Action
from kitchen.actions.conversation import Confirm
from kitchen.actions.meals import ProposeDinner
from kitchen.cookbook.wish import Wish, is_plain_wish
from kitchen.grammar.breaks import breaks_in
from kitchen.grammar.days import days_off, may_name_a_day, read_day
from kitchen.grammar.dish_names import (
    bare,
    is_a_dinner,
    is_a_remark,
    is_at_someones,
    is_only_a_food,
    meal_goes_by,
    meal_named,
)
from kitchen.grammar.groceries import exactly_called
from kitchen.grammar.in_stock import read_portions
from kitchen.grammar.meal_words import after, before, says
from kitchen.grammar.phrases import Phrase, is_a_set_phrase, phrases
from kitchen.grammar.plan import Request, read_absence, read_count, read_meals, read_request, read_target
from kitchen.grammar.sitting import read_details
from kitchen.grammar.splitting import parts
from kitchen.lexicon import names
from kitchen.plan.meal import checked_day
from kitchen.recipe import MealKind
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, read_as, readers
from kitchen.understanding.sittings import several_dishes
from kitchen.value import Refusal


@readers.command("plan")
def command(text: str, context: Context) -> Actions:
    """After the command may come a length, a day, days and their dinners, or any of the plan's sentences."""
    said = (one for one in phrases(text, context.language) if one.intent.startswith(("plan_", "plan.")))
    readings = (read_as(one.intent, one.slots, context) for one in said)
    if actions := asked_for({"args": text}, context) or next(filter(None, readings), []) or _pins(text, context):
        return actions
    raise Refusal("plan.usage")


@readers.phrase("plan")
def asked_for(slots: Slots, context: Context) -> Actions:
    text = slots.get("args", "")
    request, meals, also = read_request(text, context.language, context.today), tuple[MealKind, ...](), False
    if not request:  # "three dinners" is a length, and says nothing of lunch
        meals, also, rest = read_meals(text, context.language)
        request = read_request(rest, context.language, context.today) if meals else None
        if (
            not request
            and says("until", rest, context.language)
            and (span := read_absence(rest, context.language, context.today))
        ):
            request = Request((span.last - span.first).days + 1, start=span.first)
    if request:
        return [plan.MakePlan(**asdict(request), meals=meals, also=also)]
    return [plan.ShowPlan(day=day)] if (day := _day(text, context)) else []


@readers.phrase("plan_day")
def asked_about_a_day(slots: Slots, context: Context) -> Actions:
    """Tonight is `/cook`'s to answer, and it looks at the plan."""
    day = _day(slots["day"], context)
    return [plan.ShowPlan(day=day)] if day and day > context.today else []


@readers.phrase("plan_when")
def asked_when(slots: Slots, context: Context) -> Actions:
    days = [
        one.day for one in context.plan.to_cook(context.today) if meal_goes_by(one, slots["what"], context.language)
    ]
    is_asked = days or _is_a_dinner(slots["what"], context)
    return [plan.ShowPlan(day=days[0] if len(days) == 1 else None)] if is_asked else []


@readers.phrase("plan_on")
def asked_what_is_on(slots: Slots, context: Context) -> Actions:
    """ "What's on Saturday?" is about dinner only where one is planned."""
    day = _day(slots["day"], context)
    return asked_about_a_day(slots, context) if day and context.plan.on(day) else []


@readers.phrase("plan_tonight")
def asked_about_tonight(_: Slots, context: Context) -> Actions:
    return [plan.ShowPlan(day=context.today) if context.plan.on(context.today) else ProposeDinner()]


readers.phrase("plan_unpin")(lambda slots, context: _on(slots, context, plan.SetPinned, pinned=False))
readers.phrase("plan_pin")(lambda slots, context: _on(slots, context, plan.SetPinned) or _pins(slots["what"], context))


@readers.phrase("plan_drop")
def drop(slots: Slots, context: Context) -> Actions:
    """One dinner, or those of "Friday and Saturday"."""
    each = parts(slots["what"], breaks_in(slots["what"], context.language))
    days = [_on({"what": part}, context, plan.DropMeal) for part in each]
    return _on(slots, context, plan.DropMeal) or ([one for day in days for one in day] if all(days) else [])


@readers.phrase("plan_shift")
def a_day_later(_: Slots, context: Context) -> Actions:
    days = [meal.day for meal in context.plan.to_cook(context.today) if meal.is_the_dinner]
    return [plan.MoveMeal(day=day, to=checked_day(day + timedelta(days=1), context.today)) for day in reversed(days)]


@readers.phrase("plan_write")
def a_dish_to_write(slots: Slots, context: Context) -> Actions:
    said = read_details(slots["what"], context.language)
    ways = () if said.diners or said.minutes else days_off(said.rest, context.language, context.today)
    return [plan.WriteMeal(day=day, dish=dish, kind=said.kind or MealKind.DINNER) for day, dish in islice(ways, 1)]


@readers.phrase("plan_target")
def a_daily_target(slots: Slots, context: Context) -> Actions:
    kcal, protein = read_target(slots["target"], context.language)
    return [] if kcal is protein is None else [plan.SetTarget(kcal=kcal, protein=protein)]


@readers.phrase("plan_without")
def without_a_food(slots: Slots, context: Context) -> Actions:
    food = exactly_called(bare(slots["food"], context.language), context.language)
    return [plan.Replan(without=food)] if food and context.plan.to_cook(context.today) else []


@readers.phrase("plan_cook")
def cook(slots: Slots, context: Context) -> Actions:
    return _on(slots, context, plan.CookPlanned) if slots else [plan.CookPlanned(day=context.today)]


@readers.phrase("plan_move")
def move(slots: Slots, context: Context) -> Actions:
    ways = days_off(slots["what"], context.language, context.today, trailing=True)
    moves = (_on({"what": rest}, context, plan.MoveMeal, to=day) for day, rest in ways)
    return next(filter(None, moves), []) or _on(slots, context, plan.MoveMeal)


@readers.phrase("plan_swap")
def swap(slots: Slots, context: Context) -> Actions:
    """ "Change Friday", or "change Friday to carbonara"; "swap Friday with Monday" is a move."""
    if actions := _on(slots, context, plan.SwapMeal):
        return actions
    for day, rest in days_off(slots["what"], context.language, context.today, leading=True):
        if dish := after("instead", rest, context.language):
            if any(phrases(dish, context.language, "cook_with", "cook_wish")):
                return [plan.SwapMeal(day=day, wish=dish)]
            return move(slots, context) if _day(dish, context) else [plan.PinMeal(day=day, dish=dish)]
    return []


@readers.phrase("plan_put")
def put(slots: Slots, context: Context) -> Actions:
    """With no word of the plan, "put X on Friday" is about it only if X is a dinner."""
    return _dinners(slots["what"], context, lambda _, dish: dish if _is_a_dinner(dish, context) else None)


@readers.phrase("plan_away")
def one_is_out(slots: Slots, context: Context) -> Actions:
    day = _day(slots["what"], context)
    is_planned = day and day > context.today and context.plan.to_cook(context.today)
    return [plan.SetDayDiners(day=day, more=-1)] if day and is_planned else []


def as_on_a_calendar(text: str, context: Context) -> Actions:
    """ "Sabato siamo in sei", "venerdì pizza da Gino", "pizza on Monday". What is said of tonight is a wish."""
    language = context.language

    def dinner(day: date, said: str) -> str | None:
        dish = before("for_dinner", said, language) or said
        eaten = after("eating", dish, language) or (dish if dish != said else "")
        is_a_food = names.exact(eaten, language) and (dish != said or not says("a", eaten, language))  # "I have a date"
        is_one = is_a_food or is_at_someones(eaten, language) or _is_a_dinner(eaten or dish, context)
        return eaten or dish if day > context.today and is_one and not is_a_remark(said, language) else None

    if not may_name_a_day(text, language, context.today):
        return []
    if (wished := _wished(text, context)) or "?" in text or says("deadline", text, language):
        return wished
    if other := _another_meal(text, context):
        return other
    for day, rest in days_off(text, language, context.today):
        diners, guests = read_count("we_are", rest, language), read_count("guests", rest, language)
        if day > context.today and (diners is not None or guests):
            return [plan.SetDayDiners(day=day, diners=diners, more=guests or 0)]
        split = [one for one in several_dishes(rest, context) if isinstance(one, ProposeDinner) and one.wish]
        if day > context.today and len(split) > 1:
            return [plan.PinMeal(day=day, dish=one.wish, only_for=one.only_for, not_for=one.not_for) for one in split]
    return _dinners(text, context, dinner)


@readers.answer(plan.PinMeal)
def which_dish(text: str, asked: plan.PinMeal, context: Context) -> Actions:
    """A question, or a sentence that means something else whole, is not the answer."""
    is_other_talk = "?" in text or is_a_set_phrase(text, context.language)
    return [] if is_other_talk and not _is_a_dinner(text, context) else [asked.but(dish=text)]


@readers.phrase("holiday")
def we_are_away(slots: Slots, context: Context) -> Actions:
    absence = read_absence(" ".join(slots.values()), context.language, context.today)
    return [plan.SetAway(first=absence.first, last=absence.last)] if absence else []


@readers.phrase("holiday_at")
def we_are_somewhere(slots: Slots, context: Context) -> Actions:
    """Only its capital tells "a Roccaraso" from "a dieta"."""
    return we_are_away({"since": slots["since"]}, context) if slots["place"][:1].isupper() else []


@readers.phrase("holiday_alone")
def i_am_away(slots: Slots, context: Context) -> Actions:
    """In a bigger household the others stay, and eat."""
    return we_are_away(slots, context) if (context.plan.servings or context.usual_diners) == 1 else []


@readers.phrase("holiday_over")
def back_home(_: Slots, context: Context) -> Actions:
    return [plan.EndAway()] if context.plan.away and context.plan.away.first <= context.today else []


def _day(text: str, context: Context) -> date | None:
    return read_day(text, context.language, context.today)


def _is_a_dinner(text: str, context: Context) -> bool:
    return is_a_dinner(text, context.book, context.language)


def _on(slots: Slots, context: Context, kind: type[Action], **fields: object) -> Actions:
    """The action, for the day that is named or whose dinner is. With no plan, "skip Friday" is about something else."""
    if not (meals := context.plan.since(context.today)):
        return []
    said = read_details(slots["what"], context.language)
    if said.kind and (day := _day(said.rest, context)):
        fields["kind"] = said.kind
    elif not (day := _day(slots["what"], context)):
        meal = meal_named(slots["what"], meals, context.language, context.today)
        day = meal.day if meal else None
        fields |= {"meal": meal.id} if meal and not meal.is_the_dinner else {}
    return [kind.model_validate({"day": checked_day(day, context.today), **fields})] if day else []


def _wished(text: str, context: Context) -> Actions:
    """What would change tonight's card, said of a later day."""
    for day, rest in days_off(text.strip("?"), context.language, context.today):
        for said in phrases(rest, context.language) if day > context.today else ():
            if action := _for_that_day(said, rest, day, context):
                return [action]
    return []


def _for_that_day(said: Phrase, text: str, day: date, context: Context) -> Action | None:
    language, meal = context.language, context.plan.on(day)
    if said.intent in ("cook_wish", "cook_dish", "day_wish"):
        wish = said.slots["wish"]
        wanted, is_plain = Wish.read(wish, language).wanted, is_plain_wish(wish, language)
        if is_plain and wanted.tags and not any(wanted.others.values()):
            return plan.SwapMeal(day=day, wish=wish)
        if _is_a_dinner(wish, context):
            return plan.PinMeal(day=day, dish=bare(wish, language))
        if is_plain and said.intent != "cook_dish":  # a bare food may be shopping, so he asks
            return Confirm(actions=(plan.SwapMeal(day=day, wish=wish),))
    leaves_out = said.intent.startswith("revise") and [*said.slots] == ["without"]
    if meal and leaves_out and (food := exactly_called(bare(said.slots["without"], language), language)):
        return plan.SwapMeal(day=day, wish=text) if meal.has(food) else plan.ShowPlan(day=day)
    return plan.SwapMeal(day=day) if meal and said.intent == "something_else" else None


def _pins(text: str, context: Context) -> Actions:
    """Where the plan is named, any words will do for a dinner."""
    other = _another_meal(text, context, any_words=True)
    return other or _dinners(text, context, lambda _, dish: before("for_dinner", dish, context.language) or dish)


def _another_meal(text: str, context: Context, *, any_words: bool = False) -> Actions:
    """ "Carbonara for lunch on Saturday", "Sunday lunch for six", "sabato a cena anche l'insalata"."""
    language, said = context.language, read_details(text, context.language)
    kind = said.kind or MealKind.DINNER
    if kind is MealKind.DINNER and not said.also:
        return []
    only = _day(said.rest, context)
    for day, dish in [(only, "")] if only else days_off(said.rest, language, context.today):
        dish = after("eating", dish, language) or dish
        if day <= context.today and not any_words:
            break
        if not dish and said.diners is not None:
            return [plan.SetDayDiners(day=day, diners=said.diners, kind=kind)]
        is_left_over = read_portions(dish, language, context.today).among(context.pantry)
        is_food = any_words or is_left_over or _is_a_dinner(dish, context) or is_only_a_food(dish, language)
        if dish and is_food and not is_a_remark(dish, language):
            return [plan.PinMeal(day=day, dish=dish, kind=kind, diners=said.diners, also=said.also)]
    return []


def _dinners(text: str, context: Context, dinner: Callable[[date, str], str | None]) -> Actions:
    """One for each day that is named. Among days that mostly have dinners, a bare food is one too."""
    pins, foods_alone = list[Action](), 0
    for entry in _entries(text, context):
        ways = list(days_off(entry, context.language, context.today))
        found = [(day, dish) for day, rest in ways if (dish := dinner(day, rest))]
        foods = [(day, rest) for day, rest in ways if not found and is_only_a_food(rest, context.language)]
        if not (found or foods):
            return []
        day, dish = (found or foods)[0]
        pins.append(plan.PinMeal(day=day, dish=dish))
        foods_alone += not found
    return pins if 2 * foods_alone < len(pins) else []


def _entries(text: str, context: Context) -> Iterator[str]:
    """The text, cut wherever one day's words end and another's begin: not within "pasta e ceci"."""
    language, today, start = context.language, context.today, 0
    for end, resumes in breaks_in(text, language):
        entry, rest = text[start:end], text[resumes:]
        if all(any(days_off(part, language, today, leading=True)) for part in (entry, rest)) or (
            any(days_off(entry, language, today, trailing=True)) and may_name_a_day(rest, language, today)
        ):
            yield entry
            start = resumes
    yield text[start:]
