"""One day: pinning, swapping, moving and dropping its dinner, and how many eat it."""

import asyncio
from dataclasses import replace

from agent.dinner import from_the_team
from agent.ticket import Ticket
from bot.execute import NeedsAYes, do
from bot.feature import Feature
from bot.features.plan.editor import PlanEditor
from bot.features.plan.sheet import ask_where_to, day_name, title
from bot.rendering.markup import Html
from bot.turn import Turn
from kitchen import catalogue, cookbook
from kitchen.actions.action import Source
from kitchen.actions.plan import DropMeal, MoveMeal, PinMeal, SetDayDiners, SetPinned, SwapMeal, WriteMeal
from kitchen.cookbook.wish import Wish
from kitchen.grammar.dish_names import dishes_named
from kitchen.grammar.in_stock import read_portions
from kitchen.people.sitting import Sitting
from kitchen.plan.checking import resized, unfit_foods, unfit_parts
from kitchen.plan.meal import LONGEST_NOTE, Meal, checked_day
from kitchen.plan.planner import as_wished, best_of
from kitchen.recipe import MealKind
from kitchen.recipes.browsing import servings_for, title_of, unhurried
from kitchen.recipes.recipe_book import OwnRecipe, scaled
from kitchen.value import Refusal
from storage.records.plan import PLAN, household, laid_for, with_its_tastes
from storage.records.recipes import recipe_book
from storage.records.shopping import shopping_list
from storage.records.table import find

feature = Feature()


@feature.describes(PinMeal, SwapMeal)
async def which_dinner(turn: Turn, action: PinMeal | SwapMeal) -> Html:
    old, day = turn.home.state[PLAN].on(action.day, action.kind), day_name(turn, action.day)
    if not action.dish:
        wish = action.wish[:LONGEST_NOTE] if isinstance(action, SwapMeal) else ""
        return turn.words("plan.action.wish" if wish else "plan.action.swap", day=day, wish=wish)
    if old and old.pinned and old.has_a_dish and not (isinstance(action, PinMeal) and action.also):
        return turn.words("plan.action.replace", day=day, dish=action.dish[:LONGEST_NOTE], old=title(turn, old))
    return turn.words("plan.action.pin", day=day, dish=action.dish[:LONGEST_NOTE])


@feature.does(PinMeal)
async def pin(turn: Turn, action: PinMeal) -> None:
    """In place of what a person pinned it is a swap, which the model can only ask for."""
    there = turn.home.state[PLAN].on(checked_day(action.day, turn.today), action.kind)
    if not action.dish.strip():
        turn.ask(turn.words("plan.which_dish", day=day_name(turn, action.day)), about=action)
    elif there and there.pinned and there.has_a_dish and not (action.also or action.only_for or action.not_for):
        if action.diners:
            await do(turn, SetDayDiners(day=action.day, diners=action.diners, kind=action.kind))
        await do(turn, SwapMeal(day=action.day, dish=action.dish, as_note=action.as_note, kind=action.kind))
    else:
        await _pin(editor := await PlanEditor.open(turn), action)
        await editor.show_day(action.day)


@feature.does(SwapMeal)
async def swap(turn: Turn, action: SwapMeal) -> None:
    editor = await PlanEditor.open(turn)
    if editor.is_stale(action.meal):
        return
    if action.dish.strip() or action.wish.strip():
        await (_pin if action.dish.strip() else _grant)(editor, action)
        await editor.show_day(action.day)
        return
    meal = editor.meal_on(action.day, action.meal, action.kind)
    if meal.course:
        raise Refusal("plan.no_other")
    editor.plan = editor.plan.passing_over([meal])
    if not await editor.fill([meal], never=[meal.dish]):
        raise Refusal("plan.no_other")
    await editor.show_day(meal.day)


@feature.does(WriteMeal)
async def have_it_written(turn: Turn, action: WriteMeal) -> None:
    """The Chef sees what no other meal needs, and may shop for the rest."""
    editor = await PlanEditor.open(turn)
    if editor.is_stale(action.meal):
        return
    if action.dish.strip():
        there = editor.plan.on(action.day, action.kind)
        is_taken = there and there.pinned and there.has_a_dish and there.note.casefold() != action.dish.casefold()
        if is_taken and turn.source is Source.MODEL:
            raise NeedsAYes
        await _pin(editor, PinMeal(day=action.day, dish=action.dish, as_note=True, kind=action.kind))
    meal = editor.meal_on(action.day, action.meal, action.kind)
    if not meal.note or meal.dish:
        raise Refusal("plan.nothing_to_write")
    home = editor.home = await laid_for(turn, editor.home, [meal])
    ticket = Ticket(editor.reservation.free, unhurried(home.order_of(meal)), meal.note)
    if not (recipes := (await from_the_team(turn, ticket))[0]):
        editor.news.append(turn.words("plan.no_chef", title=meal.note))
    else:
        before = editor.reservation.shortfall
        editor.plan = editor.plan.holding([meal.but(recipe=OwnRecipe.of(recipes[0]).recipe)])
        if listed := shopping_list(turn.home).top_up(one for one in editor.reservation.shortfall if one not in before):
            editor.news.append(turn.words("plan.listed", items=listed))
    await editor.show_day(meal.day)


@feature.does(SetPinned)
async def keep(turn: Turn, action: SetPinned) -> None:
    editor = await PlanEditor.open(turn)
    if meal := editor.meal(action):
        editor.plan = editor.plan.holding([meal.but(pinned=action.pinned)])
        editor.show_week()


@feature.does(DropMeal)
async def drop(turn: Turn, action: DropMeal) -> None:
    editor = await PlanEditor.open(turn)
    if meal := editor.meal(action):
        editor.plan = editor.plan.without([meal])
        editor.show_week()


@feature.does(MoveMeal)
async def move(turn: Turn, action: MoveMeal) -> None:
    editor = await PlanEditor.open(turn)
    if (meal := editor.meal(action)) and action.to:
        editor.plan = editor.plan.moved(meal, checked_day(action.to, turn.today))
        await editor.check()  # the other day may have another table
        editor.show_week()
    elif meal:
        ask_where_to(turn, meal)


@feature.does(SetDayDiners)
async def seat(turn: Turn, action: SetDayDiners) -> None:
    """Whoever lives alone and is out leaves the day empty."""
    day, plan, home = checked_day(action.day, turn.today), turn.home.state[PLAN], await household(turn)
    if action.kind is not MealKind.DINNER:
        meals = plan.dishes(day, action.kind) or [Meal(day=day, sitting=Sitting(kind=action.kind), pinned=True)]
        count = (await laid_for(turn, home, meals)).order_of(meals[0]).servings + action.more
        sitting = meals[0].sitting.but(diners=count if action.diners is None else action.diners).checked()
        turn.home.state[PLAN] = plan.holding(meal.but(sitting=sitting) for meal in meals)
        await (await PlanEditor.open(turn)).show_day(day)
        return
    usual = (home if action.more < 0 else replace(home, tables={})).order(day).servings
    diners = usual + action.more if action.diners is None else action.diners
    if diners > 0 or action.diners is not None:
        turn.home.state[PLAN] = plan.seating(day, diners)
    elif plan.on(day):
        await do(turn, DropMeal(day=day))
        return
    await (await PlanEditor.open(turn)).show_day(day)


async def _pin(editor: PlanEditor, action: PinMeal | SwapMeal) -> None:
    turn, day, text = editor.turn, action.day, " ".join(action.dish.split())
    if len(text) > LONGEST_NOTE:
        raise Refusal("plan.too_long", most=LONGEST_NOTE)
    dishes = editor.plan.dishes(checked_day(day, turn.today), action.kind)
    there = next((one for one in dishes if isinstance(action, SwapMeal) and one.id == action.meal), None)
    there = there or next(iter(dishes), None)
    meal = Meal(
        day=day, sitting=there.sitting if there else Sitting(kind=action.kind), course=there.course if there else 0
    )
    if isinstance(action, PinMeal) and (action.only_for or action.not_for):
        meal = _for_some(editor, action)
    elif isinstance(action, PinMeal) and action.also and there and there.has_a_dish:
        meal = meal.but(course=dishes[-1].course + 1)
    elif there and there.cooked:
        raise Refusal("plan.already_cooked")
    if isinstance(action, PinMeal) and action.diners is not None:
        meal = meal.but(sitting=meal.sitting.but(diners=action.diners).checked())
    editor.home = await laid_for(turn, editor.home, [meal])
    said = read_portions(text, turn.language, turn.today)
    said = replace(said, is_marked=True) if action.kind is MealKind.LUNCH and said.dish else said  # what a batch is for
    portions = [] if action.as_note else said.among(editor.home.pantry)
    named = [] if action.as_note or portions else dishes_named(text, await recipe_book(turn), turn.language)
    meal = await _written_out(editor, meal, named, text) if named else meal.but(leftover=next(iter(portions), None))
    editor.plan = editor.plan.holding([meal.but(note=text, pinned=True)])
    editor.home = await laid_for(turn, editor.home, editor.to_cook)
    editor.plan = resized(editor.plan, editor.home)
    # The same dish, proposed for another day, would now come twice.
    await editor.fill([other for other in editor.proposed if named and other.dish == meal.dish])


def _for_some(editor: PlanEditor, action: PinMeal) -> Meal:
    """A blank in place of what those diners were to eat. Whoever gets a dish of their own leaves the others."""
    turn, dishes = editor.turn, editor.plan.dishes(action.day, action.kind)
    only_for, not_for = (tuple(find(turn, name).id for name in names) for names in (action.only_for, action.not_for))
    there = next((one for one in dishes if one.sitting.only_for == only_for), None)
    if there and (there.cooked or (there.pinned and there.has_a_dish)):
        raise Refusal("plan.taken", day=day_name(turn, action.day), title=title(turn, there))
    shared = (one for one in dishes if not one.sitting.only_for)
    editor.plan = editor.plan.holding(
        one.but(sitting=one.sitting.but(not_for=tuple(dict.fromkeys((*one.sitting.not_for, *only_for)))))
        for one in shared
    )
    course = there.course if there else max((one.course + 1 for one in dishes), default=0)
    return Meal(day=action.day, sitting=Sitting(kind=action.kind, only_for=only_for, not_for=not_for), course=course)


async def _grant(editor: PlanEditor, action: SwapMeal) -> None:
    """It is pinned, since the plan would not choose it again."""
    turn, blank = editor.turn, editor.plan.blank(checked_day(action.day, editor.turn.today), action.kind)
    if any(one.cooked for one in editor.plan.dishes(action.day, action.kind)):
        raise Refusal("plan.already_cooked")
    editor.home = await laid_for(turn, editor.home, [blank])
    home = await with_its_tastes(turn, editor.home)
    if not (meal := await asyncio.to_thread(as_wished, action.wish, editor.plan, blank, home)):
        raise Refusal("plan.no_other")
    editor.plan = editor.plan.holding([meal.but(pinned=True)])


async def _written_out(editor: PlanEditor, empty: Meal, named: list[str], text: str) -> Meal:
    """Whoever names a dish has found the time and the pans; the table's diets still hold."""
    turn, home, book = editor.turn, editor.home, await recipe_book(editor.turn)
    if (dish := named[0]) in cookbook.dishes():
        meal = await asyncio.to_thread(best_of, named, editor.plan, empty, home)
        if meal and not all(map(meal.has, Wish.read(text, turn.language).wanted.foods)):  # pork, in a dish for chicken
            meal = await asyncio.to_thread(as_wished, text, editor.plan, empty, home) or meal
    else:
        order = home.order_of(empty)
        is_counted = empty.sitting.diners or (empty.is_the_dinner and empty.day in home.tables)
        servings = order.servings if is_counted else max(order.servings, servings_for(dish, book, order))
        meal = empty.but(recipe=scaled(book.page(dish).recipe, servings), is_whole=servings > order.servings)
    unfit = unfit_foods(meal, home) if meal else unfit_parts(cookbook.dishes()[dish], home.order_of(empty))
    if unfit or not meal:
        reason = "plan.cannot_pin" if unfit else "plan.cannot_write"
        raise Refusal(reason, title=title_of(dish, book, turn.language), foods=[*map(catalogue.food, unfit)])
    return meal
