"""A food that is named beside what was taken, and is not taken: "ho fatto gli gnocchi con 2 pomodori"."""

from collections.abc import Sequence

from bot.buttons import Button, rows
from bot.feature import Feature
from bot.features.pantry.questions import go_on, pending_of
from bot.turn import Turn
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.bookings import Booking
from kitchen.grammar.groceries import Groceries
from kitchen.lexicon.names import mentions
from kitchen.lot import Item
from kitchen.stock.booking import meant
from kitchen.stock.verb import Verb
from storage.records.table import order_for

feature = Feature()

_MOST_FOODS = 4


async def point_out_the_rest(turn: Turn, text: str, bookings: Sequence[Booking]) -> None:
    if not any(booking.verb is Verb.USED for booking in bookings):
        return
    pantry = turn.home.pantry
    items = (item for one in bookings for item in (*one.groceries.items, *one.shares))
    booked = {food for item in items for food in (item.food, *meant(pantry, item.food))}
    named = (one.food for one in mentions(text, turn.language) if one.food not in booked)
    foods = [food for food in dict.fromkeys(named) if (held := meant(pantry, food)) and booked.isdisjoint(held)]
    staples = (await order_for(turn)).staples if foods else frozenset[FoodId]()
    if foods := [food for food in foods if food in catalogue.foods() and food not in staples][:_MOST_FOODS]:
        words = turn.words
        buttons = [Button(words("stock.this_too", food=catalogue.food(food)), "used_too", food) for food in foods]
        turn.say(words("stock.untouched", foods=list(map(catalogue.food, foods))), rows(buttons, 1))


@feature.button("used_too")
async def used_too(turn: Turn, food: str) -> None:
    await go_on(turn, pending_of(turn, Verb.USED, Groceries(items=(Item(food=FoodId(food)),))))
