"""A dinner of one's own choosing on a day: a recipe by name, or any note."""

import asyncio
from collections.abc import Mapping
from datetime import date

from bot.feature import Feature
from bot.features.plan.desk import Desk
from bot.features.plan.sheet import day_name
from bot.readers import Reader
from bot.turn import Turn
from kitchen import cookbook
from kitchen.grammar.phrases import phrases
from kitchen.grammar.plan import after, is_a_dated_pack, is_a_remark, is_only_a_food, splits
from kitchen.lexicon import names
from kitchen.lexicon.text import fold
from kitchen.plan.checking import unfit_foods
from kitchen.plan.meal import LONGEST_NOTE, Meal, checked_day
from kitchen.plan.planner import best_of
from kitchen.recipes import browsing
from kitchen.recipes.recipe_book import scaled
from kitchen.value import Refusal
from storage.records.recipes import recipe_book

feature = Feature()


async def pin(turn: Turn, day: date, text: str) -> None:
    text, desk = " ".join(text.split()), await Desk.open(turn)
    if len(text) > LONGEST_NOTE:
        raise Refusal("plan.too_long", most=LONGEST_NOTE)
    if (there := desk.plan.on(checked_day(day, turn.today))) and there.cooked:
        raise Refusal("plan.already_cooked")
    named = await _dishes_named(turn, text)
    meal = await _written_out(desk, day, named) if named else Meal(day=day)
    desk.plan = desk.plan.holding([meal.but(note=text, pinned=True)])
    # The same dish, proposed for another day, would now come twice.
    twins = [other for other in desk.to_cook if named and other.dish == meal.dish and not other.pinned]
    await desk.fill([twin.day for twin in twins])
    if named:
        desk.show_day(day)
    else:
        desk.show_week()


async def is_a_dinner(turn: Turn, text: str) -> bool:
    """A dish or an evening out. A bare food may be shopping, or a date on a pack."""
    if (rest := after("outing", text, turn.language)) is not None and _goes_on_as_an_outing(turn, text, rest):
        return True
    return not is_only_a_food(text, turn.language) and bool(await _dishes_named(turn, text))


@feature.button("plan_own")
async def ask_which(turn: Turn, day: str) -> None:
    turn.say(turn.words("plan.which_dish", day=day_name(turn, checked_day(date.fromisoformat(day), turn.today))))
    turn.expect("plan_own", day)


@feature.answer("plan_own")
async def answered(turn: Turn, day: str, text: str) -> bool:
    """A question, or a sentence that means something else whole, is not the answer."""
    is_other_talk = "?" in text or any(not phrase.slots for phrase in phrases(text, turn.language))
    if is_other_talk and not await is_a_dinner(turn, text):
        return False
    await pin(turn, date.fromisoformat(day), text)
    return True


@feature.button("plan_note")
async def only_a_note(turn: Turn, meal_id: str) -> None:
    desk = await Desk.open(turn)
    if meal := desk.meal(meal_id):
        desk.plan = desk.plan.holding([Meal(day=meal.day, note=meal.note, pinned=True)])
    desk.show_week()


@feature.phrase("plan_put")
async def put(turn: Turn, slots: Mapping[str, str]) -> bool:
    """With no word of the plan, "put X on Friday" is about it only if X is a dinner."""
    for day, text in splits(slots["what"], turn.language, turn.today):
        if await is_a_dinner(turn, text):
            await pin(turn, day, text)
            return True
    return False


@feature.sentence(Reader.DAY_AND_DINNER)
async def day_and_dinner(turn: Turn, text: str) -> bool:
    """As on a calendar: "venerdì pizza da Gino", "pizza on Monday". What is said of tonight is a wish for `/cook`."""
    for day, rest in () if "?" in text else splits(text, turn.language, turn.today):
        if is_a_dated_pack(text, turn.language) or is_a_remark(rest, turn.language):
            return False
        eaten = after("eating", rest, turn.language)
        is_said_to_be = eaten and (names.exact(eaten, turn.language) or after("at_someones", eaten, turn.language))
        if day > turn.today and (is_said_to_be or await is_a_dinner(turn, eaten or rest)):
            await pin(turn, day, eaten or rest)
            return True
    return False


def _goes_on_as_an_outing(turn: Turn, text: str, rest: str) -> bool:
    has_a_host = after("at_someones", text.removesuffix(rest).split()[-1] + " ", turn.language) is not None
    names_it = any(names.exact(said, turn.language) for said in (text, rest))  # pizza margherita
    return has_a_host or names_it or after("outing_goes_on", rest, turn.language) is not None


async def _dishes_named(turn: Turn, text: str) -> list[str]:
    """One for "carbonara" or a recipe of the household's; several for "risotto"."""
    if after("at_someones", text, turn.language) is not None:
        return []
    book, name = await recipe_book(turn), fold(after("article", text, turn.language) or text)
    named = browsing.named(text, book, turn.language)
    own = [dish for dish in named if dish not in cookbook.dishes()]
    exact = [dish for dish in named if name in (dish, fold(browsing.title_of(dish, book, turn.language)))]
    is_ordered_in = after("outing", text, turn.language) is not None  # "pizza" is not the nearest dish to one
    return (exact or own)[:1] or ([] if is_ordered_in else named)


async def _written_out(desk: Desk, day: date, named: list[str]) -> Meal:
    """Whoever names a dish has found the time and the pans; the table's diets still hold."""
    turn, home, book = desk.turn, desk.home, await recipe_book(desk.turn)
    if (dish := named[0]) in cookbook.dishes():
        meal = await asyncio.to_thread(best_of, named, desk.plan, day, home)
    else:
        meal = Meal(day=day, recipe=scaled(book.page(dish).recipe, home.order(day).servings))
    if not meal or unfit_foods(meal, home):
        raise Refusal("plan.cannot_pin", title=browsing.title_of(dish, book, turn.language))
    return meal
