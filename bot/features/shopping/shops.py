"""Where things are bought, in what packs, and what a trip cost."""

from bot.execute import NeedsAYes
from bot.feature import Feature
from bot.rendering.markup import Html
from bot.turn import Turn
from kitchen import catalogue
from kitchen.actions.action import Source
from kitchen.actions.shopping import NoteTrip, SetUsualShop
from kitchen.grammar.shops import any_shop
from kitchen.shopping.spending import LARGEST_TOTAL, MOST_TRIPS, Trip, spending
from kitchen.stock.waste import first_monday
from kitchen.value import Refusal, new_id
from storage.home import SHOPS
from storage.records.shopping import TRIPS, keep_the_currency

feature = Feature()
feature.keeps("trips", dict[str, Trip], TRIPS, most=MOST_TRIPS)


@feature.does(SetUsualShop)
async def set_usual_shop(turn: Turn, said: SetUsualShop) -> None:
    shop = any_shop(said.shop, turn.language)
    if not shop:
        raise Refusal("list.no_shop", text=said.shop[:40])
    turn.home.state.map(SHOPS).update(dict.fromkeys(said.foods, shop))
    turn.say(turn.words("list.usual_shop", foods=[*map(catalogue.food, said.foods)], shop=shop))


@feature.does(NoteTrip)
async def note_trip(turn: Turn, said: NoteTrip) -> None:
    if not 0 < said.total <= LARGEST_TOTAL:
        raise Refusal("list.no_total")
    keep_the_currency(turn.home, turn.update.message.text if turn.update.message else "")
    words, trips = turn.words, turn.home.state.map(TRIPS)
    if said.corrects:
        if turn.source is Source.MODEL:
            raise NeedsAYes
        shop = any_shop(said.shop, turn.language)
        if wrong := max(reversed([*trips]), key=lambda key: (trips[key].shop == shop, trips[key].day), default=None):
            old = trips.pop(wrong)
            said = said.but(shop=shop or old.shop, day=said.day or old.day)
    trips[new_id()] = Trip(
        day=min(said.day or turn.today, turn.today), total=said.total, shop=any_shop(said.shop, turn.language)
    )
    if len(trips) > MOST_TRIPS:
        del trips[min(trips, key=lambda key: trips[key].day)]
    week = spending(trips.values(), {}, first_monday(turn.today, 1)).total
    turn.say(words("list.trip_noted", trip=_trip(turn, said), week=words.price(week)))


@feature.describes(NoteTrip)
async def describe_trip(turn: Turn, said: NoteTrip) -> Html:
    return turn.words("list.action.correct_trip" if said.corrects else "list.action.trip", trip=_trip(turn, said))


def _trip(turn: Turn, said: NoteTrip) -> Html:
    money = turn.words.price(said.total)
    return turn.words("stock.line", item=money, notes=said.shop) if said.shop else money
