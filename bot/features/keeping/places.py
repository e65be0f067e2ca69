"""A household's own places: naming one, looking in it, and emptying it into another."""

from datetime import date

from bot.feature import Feature
from bot.features.keeping.handling import sign_and_tell
from bot.rendering.markup import Html
from bot.turn import Turn
from bot.views.lists import some_of
from bot.views.lots import briefly, where
from kitchen.actions.keeping import MoveEverything, NamePlace, ShowPlace
from kitchen.food import Place
from kitchen.lexicon.names import exact
from kitchen.lot import Lot
from kitchen.stock.keeping import move
from kitchen.value import Refusal
from storage.home import PLACES

feature = Feature()

_MOST_PLACES = 30
_LONGEST_NAME = 30
_MOST_LISTED = 60


@feature.does(NamePlace)
async def name_place(turn: Turn, said: NamePlace) -> None:
    places, spot = turn.home.state.map(PLACES), " ".join(said.spot.lower().split())
    if not spot[:1].isalpha() or len(spot) > _LONGEST_NAME or exact(spot, turn.language) or len(places) >= _MOST_PLACES:
        raise Refusal("keeping.place.no_name", most=_MOST_PLACES)
    places[spot] = said.place
    turn.say(turn.words("keeping.place.named", spot=spot, where=where(turn.words, said.place, "")))


@feature.does(ShowPlace)
async def show_place(turn: Turn, show: ShowPlace) -> None:
    lots = _lots_in(turn, show.place, show.spot)
    lots.sort(key=lambda lot: lot.expires or date.max)
    lines = [briefly(turn, lot, says_where=False) for lot in lots]
    turn.say(turn.words.bullets(some_of(turn.words, lines, _MOST_LISTED)))


@feature.does(MoveEverything)
async def move_everything(turn: Turn, asked: MoveEverything) -> None:
    lots = [lot for lot in _lots_in(turn, asked.from_place, asked.from_spot) if lot.spot == asked.from_spot.lower()]
    moved = move(turn.home.pantry, lots, asked.place, asked.spot.lower()[:_LONGEST_NAME], turn.today)
    await sign_and_tell(turn, moved)
    if spoilt := [lot for lot in lots if asked.place is Place.FREEZER and not lot.is_safe(turn.today)]:
        turn.refuse(turn.words("keeping.place.not_frozen", lots=some_of(turn.words, spoilt)))


@feature.describes(MoveEverything)
async def describe_move(turn: Turn, asked: MoveEverything) -> Html:
    source, target = where(turn.words, asked.from_place, asked.from_spot), where(turn.words, asked.place, asked.spot)
    return turn.words("keeping.action.move_all", source=source, target=target)


def _lots_in(turn: Turn, place: Place, spot: str) -> list[Lot]:
    """With no spot, those of every place of that kind."""
    lots = [lot for lot in turn.home.pantry.lots.values() if lot.place is place and spot.lower() in ("", lot.spot)]
    if not lots:
        raise Refusal("keeping.place.empty", where=where(turn.words, place, spot))
    return lots
