"""Reading a household's own places: naming one, looking in it, and moving food to it."""

from kitchen.actions.keeping import MoveEverything, NamePlace, ShowPlace
from kitchen.actions.pantry import ShowPantry
from kitchen.food import Place
from kitchen.grammar.groceries import without_article
from kitchen.grammar.places import read_place
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers

_A_PAGE = 30  # foods


@readers.phrase("place.name")
def name_it(slots: Slots, context: Context) -> Actions:
    kind, name = read_place(slots["kind"], context.language), without_article(slots["name"], context.language)
    return [NamePlace(spot=name, place=kind[0])] if kind and len(name.split()) <= 3 else []


@readers.phrase("place.show")
def look_in(slots: Slots, context: Context) -> Actions:
    """ "What's in the fridge?" asks for all that there is, until that is more than a page."""
    place, spot = read_place(slots["place"], context.language) or (None, "")
    if place is Place.FRIDGE and not spot:
        return [ShowPlace(place=place) if len(context.pantry.foods()) > _A_PAGE else ShowPantry()]
    return [ShowPlace(place=place, spot=spot)] if place and spot else []


@readers.phrase("place.move_all")
def move_everything(slots: Slots, context: Context) -> Actions:
    source, target = (read_place(slots[key], context.language) for key in ("source", "place"))
    if not (source and target):
        return []
    return [MoveEverything(from_place=source[0], from_spot=source[1], place=target[0], spot=target[1])]
