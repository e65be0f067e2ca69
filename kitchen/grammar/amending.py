"""What a cook says of a dish that is done: which it was, and what went in that its card did not say."""

from collections.abc import Iterator
from datetime import date

from kitchen import catalogue
from kitchen.food import OWN
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.days import past_days
from kitchen.grammar.groceries import Groceries, read_items
from kitchen.grammar.phrases import phrases
from kitchen.grammar.splitting import CLAUSE_ENDS
from kitchen.grammar.things import is_a_name, read_things
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import Unit
from kitchen.recipes.proposal import Changes
from kitchen.stock.booking import candidates
from kitchen.stock.verb import Verb


def dishes_told(text: str, language: str, today: date) -> Iterator[tuple[date | None, str]]:
    """The readings of "I made risotto on Saturday": the day, where one is named, and the words for the dish."""
    for day, said in ((None, text), *past_days(text, language, today))[::-1]:
        yield from ((day, one.slots["dish"]) for one in phrases(said, language, "cooked_dish"))


def read_changes(text: str, pantry: Pantry, language: str, today: date) -> tuple[Changes, list[str]] | None:
    """ "3 uova, niente ceci": the changes, and the clauses that are unclear. None for a sentence of another kind."""
    found: dict[str, list[Item]] = {"used": [], "added": [], "without": []}
    unclear, verb, speaks_of_food = list[str](), "used", False
    for clause in filter(None, map(str.strip, CLAUSE_ENDS.split(text))):
        fitting = list(phrases(clause, language, "amendment", "substitution"))
        swap = next((phrase.slots for phrase in fitting if phrase.intent == "substitution"), None)
        said = swap or (fitting[0].slots if fitting else None)
        if "?" in clause or not (said or speaks_of_food or not is_a_booking(clause, language, today)):
            return None
        for slot, foods in (said or {verb: clause}).items():
            groceries, verb = read_items(foods, language, today), "added" if slot == "added" else "used"
            if parts := _parts_of_the_stock(foods, pantry, language, today) if slot != "without" else []:
                groceries = Groceries(tuple(parts))
            items = [_in_stock(item, pantry) for item in groceries.items]
            # Any word can pass for a food that is counted, but not for one that is measured.
            are_foods = not groceries.unread and all(
                item.food in pantry
                or item.food in catalogue.foods()
                or (item.quantity.unit is not Unit.PIECE and is_a_name(item.food.removeprefix(OWN), language, today))
                for item in items
            )
            if (
                are_foods
                and not groceries.doubts
                and (swap or slot == "without" or all(it.quantity.amount for it in items))
            ):
                found[slot] += items
            else:
                unclear.append(clause)
            speaks_of_food |= are_foods and (clause not in unclear or text.strip().startswith(clause))
    left_out = tuple(item.food for item in found["without"])
    changes = Changes(used=tuple(found["used"]), added=tuple(found["added"]), left_out=left_out)
    return (changes, unclear) if speaks_of_food else None


def is_a_booking(text: str, language: str, today: date) -> bool:
    """A bare "2 eggs" may answer a question, but "I bought 2 eggs" means what it always does."""
    listed = read_items(text, language, today)
    return any(booking.groceries != listed for booking in read_booking(text, language, today))


def _in_stock(item: Item, pantry: Pantry) -> Item:
    items, is_sure = candidates(pantry, Verb.USED, item)
    return items[0] if is_sure else item


def _parts_of_the_stock(text: str, pantry: Pantry, language: str, today: date) -> list[Item]:
    """ "All the spaghetti and half the beef", in amounts. Nothing unless each is a food whose stock is measured."""
    things, items = read_things(text, language, today), list[Item]()
    for thing in things if isinstance(things, tuple) else ():
        item = _in_stock(thing.item, pantry)
        if thing.item.quantity.amount is None:
            share = thing.share or thing.is_all
            if not share or item.food not in pantry or pantry.is_unmeasured(item.food):
                return []
            items += (item.but(quantity=held.times(share)) for held in pantry.held(item.food))
        else:
            items.append(item)
    is_of_parts = isinstance(things, tuple) and any(one.is_all or one.share for one in things)
    return items if is_of_parts else []
