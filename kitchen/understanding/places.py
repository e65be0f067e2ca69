"""Reading a household's own places: naming one, looking in it, and moving food to it."""

from kitchen.actions.keeping import MoveEverything, NamePlace, ShowPlace
from kitchen.grammar.groceries import without_article
from kitchen.grammar.places import read_place
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers


@readers.phrase("place.name")
def name_it(slots: Slots, context: Context) -> Actions:
    kind, name = read_place(slots["kind"], context.language), without_article(slots["name"], context.language)
    return [NamePlace(spot=name, place=kind[0])] if kind and len(name.split()) <= 3 else []


@readers.phrase("place.show")
def look_in(slots: Slots, context: Context) -> Actions:
    found = read_place(slots["place"], context.language)
    return [ShowPlace(place=found[0], spot=found[1])] if found and found[1] else []


@readers.phrase("place.move_all")
def move_everything(slots: Slots, context: Context) -> Actions:
    source, target = (read_place(slots[key], context.language) for key in ("source", "place"))
    if not (source and target):
        return []
    return [MoveEverything(from_place=source[0], from_spot=source[1], place=target[0], spot=target[1])]
