"""Swapping, moving, dropping and pinning one day, by button or in words."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date

from bot.feature import Feature
from bot.features.plan.desk import Desk
from bot.features.plan.pinning import pin
from bot.features.plan.sheet import ask_where_to
from bot.readers import Reader
from bot.turn import Turn
from kitchen.grammar.plan import after, meal_named, read_day, read_diners, read_guests, splits
from kitchen.plan.meal import Meal, checked_day
from kitchen.value import Refusal
from storage.records.plan import PLAN, household

feature = Feature()

Change = Callable[[Desk, Meal], Awaitable[None]]


def on_a_meal(action: str, *, in_words: bool = True) -> Callable[[Change], Change]:
    """Make a change the button `action`, and the sentences of that intent. A stale button only shows the week."""

    def register(change: Change) -> Change:
        async def tapped(turn: Turn, meal_id: str) -> None:
            desk = await Desk.open(turn)
            if meal := desk.meal(meal_id):
                await change(desk, meal)
            else:
                desk.show_week()

        async def said(turn: Turn, slots: Mapping[str, str]) -> bool:
            return await _change_named(turn, slots["what"], change)

        feature.button(action)(tapped)
        if in_words:
            feature.phrase(action)(said)
        return change

    return register


@on_a_meal("plan_swap", in_words=False)
async def swap(desk: Desk, meal: Meal) -> None:
    desk.plan = desk.plan.passing_over([meal])
    if not await desk.fill([meal.day], never=[meal.dish]):
        raise Refusal("plan.no_other")
    desk.show_day(meal.day)


@on_a_meal("plan_drop")
async def drop(desk: Desk, meal: Meal) -> None:
    desk.plan = desk.plan.without([meal])
    desk.show_week()


@on_a_meal("plan_pin", in_words=False)
async def keep(desk: Desk, meal: Meal) -> None:
    desk.plan = desk.plan.holding([meal.but(pinned=True)])
    desk.show_week()


@on_a_meal("plan_unpin")
async def let_go(desk: Desk, meal: Meal) -> None:
    desk.plan = desk.plan.holding([meal.but(pinned=False)])
    desk.show_week()


@on_a_meal("plan_move", in_words=False)
async def ask_where(desk: Desk, meal: Meal) -> None:
    ask_where_to(desk.turn, meal)


@feature.button("plan_move_to")
async def move_tapped(turn: Turn, argument: str) -> None:
    meal_id, _, day = argument.partition(":")
    desk = await Desk.open(turn)
    if meal := desk.meal(meal_id):
        await _move(desk, meal, date.fromisoformat(day))
    else:
        desk.show_week()


@feature.phrase("plan_move")
async def move_said(turn: Turn, slots: Mapping[str, str]) -> bool:
    for day, rest in splits(slots["what"], turn.language, turn.today, trailing=True):
        if source := day_meant(turn, rest):
            desk = await Desk.open(turn)
            await _move(desk, desk.meal_on(source), day)
            return True
    return await _change_named(turn, slots["what"], ask_where)


@feature.phrase("plan_swap")
async def swap_said(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Change Friday", or "change Friday to carbonara"; "swap Friday with Monday" is a move."""
    if await _change_named(turn, slots["what"], swap):
        return True
    for day, dish in _instead(turn, slots["what"]):
        if read_day(dish, turn.language, turn.today):
            return await move_said(turn, slots)
        await pin(turn, day, dish)
        return True
    return False


@feature.phrase("plan_pin")
async def pin_said(turn: Turn, slots: Mapping[str, str]) -> bool:
    if await _change_named(turn, slots["what"], keep):
        return True
    if dated := next(splits(slots["what"], turn.language, turn.today), None):
        await pin(turn, *dated)
    return dated is not None


@feature.phrase("plan_away")
async def away(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Whoever lives alone leaves the day empty; in a bigger household there is one fewer at that table."""
    day = read_day(slots["what"], turn.language, turn.today)
    if not day or day <= turn.today or not turn.home.drawer[PLAN].to_cook(turn.today):
        return False
    desk = await Desk.open(turn)
    if others := desk.home.usual.servings - 1:
        await _seat(turn, day, others)
    elif meal := desk.plan.on(day):
        await drop(desk, meal)
    else:
        desk.show_week()
    return True


@feature.sentence(Reader.DAY_AND_DINERS)
async def day_and_diners(turn: Turn, text: str) -> bool:
    """ "Sabato siamo in sei"."""
    for day, rest in () if "?" in text else splits(text, turn.language, turn.today):
        if day > turn.today and (diners := read_diners(rest, turn.language)) is not None:
            await _seat(turn, day, diners)
            return True
        if day > turn.today and (guests := read_guests(rest, turn.language)):
            await _seat(turn, day, replace(await household(turn), tables={}).order(day).servings + guests)
            return True
    return False


async def _seat(turn: Turn, day: date, diners: int) -> None:
    turn.home.drawer[PLAN] = turn.home.drawer[PLAN].seating(checked_day(day, turn.today), diners)
    (await Desk.open(turn)).show_day(day)


def day_meant(turn: Turn, text: str) -> date | None:
    """By its name or by its dinner's. With no plan, "skip Friday" is about something else."""
    if not (meals := turn.home.drawer[PLAN].since(turn.today)):
        return None
    if day := read_day(text, turn.language, turn.today):
        return checked_day(day, turn.today)
    meal = meal_named(text, meals, turn.language, turn.today)
    return meal.day if meal else None


async def _change_named(turn: Turn, text: str, change: Change) -> bool:
    if day := day_meant(turn, text):
        desk = await Desk.open(turn)
        await change(desk, desk.meal_on(day))
    return day is not None


def _instead(turn: Turn, text: str) -> Iterator[tuple[date, str]]:
    for day, rest in splits(text, turn.language, turn.today, leading=True):
        if dish := after("instead", rest, turn.language):
            yield day, dish


async def _move(desk: Desk, meal: Meal, day: date) -> None:
    """Opened again, since the other day may have another table."""
    desk.plan = desk.plan.moved(meal, checked_day(day, desk.turn.today))
    moved = await Desk.open(desk.turn)
    moved.news[:0] = desk.news
    moved.show_week()
