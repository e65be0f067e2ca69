"""What a cook is asked about a food: how long it keeps, what replaces it, what it gives, when it is done."""

from fractions import Fraction

from bot.execute import do
from bot.feature import Feature
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen import catalogue, facts
from kitchen.actions.facts import AskBoilingTime, AskDoneness, AskNutrients, AskShelfLife, AskSubstitute
from kitchen.actions.keeping import ShowExpiring
from kitchen.food import FoodId
from kitchen.quantity import Quantity, Unit
from kitchen.value import Refusal
from storage.records.table import order_for

feature = Feature()

_MOST_STAND_INS = 3
_USUAL_AMOUNT = Quantity.of(100, Unit.G)
_SPANS = ((730, 365, "years"), (60, 30, "months"), (21, 7, "weeks"), (0, 1, "days"))  # from so many days on


@feature.does(AskShelfLife)
async def shelf_life(turn: Turn, ask: AskShelfLife) -> None:
    """The household's own lots follow, with their dates."""
    words, food = turn.words, catalogue.food(ask.food)
    is_in_stock = bool(turn.home.pantry.kinds_of(ask.food))
    if not (food.keeps or is_in_stock):
        raise Refusal("facts.unknown", food=food)
    if food.keeps:
        spans = [*food.keeps.items(), ("opened", food.keeps_opened)]
        lines = words.bullets(words(f"facts.where.{where}", span=_span(words, days)) for where, days in spans if days)
        turn.say(join([words("facts.keeps", food=food), lines, words("facts.use_by") if food.use_by else None]))
    if is_in_stock:
        await do(turn, ShowExpiring(foods=(ask.food,)))


@feature.does(AskSubstitute)
async def substitute(turn: Turn, ask: AskSubstitute) -> None:
    words, order, pantry = turn.words, await order_for(turn), turn.home.pantry.safe(turn.today)
    if ask.other and (stand_in := _stands_in(ask.other, ask.food) or _stands_in(ask.food, ask.other)):
        pair = [catalogue.food(ask.food), catalogue.food(ask.other)]
        unsafe = [food for food in pair if not order.allows(food.id)]
        caution = words("talk.not_for_this_table", foods=unsafe) if unsafe else None
        other = next(food for food in pair if food.id != stand_in)
        turn.say(join([words("facts.can_replace", food=catalogue.food(stand_in), other=other), caution]))
        return
    known = facts.stand_ins(ask.food)
    held = [kind for one in known for kind in pantry.kinds_of(one) if not catalogue.is_a(kind, ask.food)]
    at_home = [*map(catalogue.food, filter(order.allows, dict.fromkeys(held)))][:_MOST_STAND_INS]
    to_buy = [catalogue.food(one) for one in known if order.allows(one) and not pantry.kinds_of(one)][:_MOST_STAND_INS]
    if not (at_home or to_buy):
        raise Refusal("facts.none_safe" if known else "facts.no_stand_in", food=catalogue.food(ask.food))
    lines = [words(f"facts.{key}", foods=foods) for key, foods in (("at_home", at_home), ("to_buy", to_buy)) if foods]
    turn.say(join([words("facts.instead_of", food=catalogue.food(ask.food)), *lines]))


@feature.does(AskNutrients)
async def nutrients(turn: Turn, ask: AskNutrients) -> None:
    """Of the amount that was named where it can be weighed, and else of 100 g."""
    food = catalogue.food(ask.item.food)
    if not (per_100 := food.nutrients):
        raise Refusal("facts.unknown", food=food)
    grams = food.convert(ask.item.quantity, Unit.G)
    share = grams / 100 if grams else Fraction(1)
    turn.say(
        turn.words(
            "facts.nutrients",
            item=ask.item if grams else ask.item.but(quantity=_USUAL_AMOUNT),
            kcal=round(per_100.kcal * share),
            **{name: round(getattr(per_100, name) * share, 1) for name in ("protein", "fat", "carbohydrate")},
        )
    )


@feature.does(AskBoilingTime)
async def boiling_time(turn: Turn, ask: AskBoilingTime) -> None:
    food = catalogue.food(ask.food)
    if not (minutes := facts.boiling_minutes(ask.food)):
        raise Refusal("facts.no_boiling", food=food)
    key = "facts.boil_egg" if ask.food == "egg" else "facts.boil"
    turn.say(turn.words(key, food=food, least=minutes[0], most=minutes[1]))


@feature.does(AskDoneness)
async def doneness(turn: Turn, ask: AskDoneness) -> None:
    food = catalogue.food(ask.food)
    if not (degrees := facts.done_at(ask.food)):
        raise Refusal("facts.unknown", food=food)
    turn.say(turn.words("facts.done_at", food=food, temperature=turn.words.temperatures(f"{degrees} °C")))


def _stands_in(one: FoodId, for_: FoodId) -> FoodId | None:
    return one if any(catalogue.is_a(one, kind) for kind in facts.stand_ins(for_)) else None


def _span(words: Words, days: int) -> Html:
    """Rounded down, since it is advice on safety."""
    length, unit = next((length, unit) for least, length, unit in _SPANS if days >= least)
    return words(f"facts.{unit}", count=days // length)
