"""What "have", "bought", "used" and the rest do to a pantry. Commands, sentences and tools all end here."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import OWN, Aisle, FoodId, Place
from kitchen.ledger import Entry, Move, Reason
from kitchen.lexicon.kinship import head_of, is_raw, short_names
from kitchen.lexicon.names import known_as
from kitchen.lexicon.qualifiers import variant_of
from kitchen.lot import Item, Lot
from kitchen.pantry import Pantry, summed
from kitchen.quantity import SOME, Unit
from kitchen.region import is_its_plural, stems
from kitchen.stock.leftovers import is_leftover, leftovers_in, put_by
from kitchen.stock.verb import Verb

REASONS = {
    Verb.BOUGHT: Reason.BOUGHT,
    Verb.HAVE: Reason.COUNTED,
    Verb.LEFT: Reason.COUNTED,
    Verb.USED: Reason.USED,
    Verb.FINISHED: Reason.USED,
    Verb.WASTED: Reason.WASTED,
}
TAKING = frozenset({Verb.USED, Verb.FINISHED, Verb.WASTED})
_PULSES = FoodId("pulses")
_MANY = 20  # pieces
_A_BAG = 500  # grams


def meant(pantry: Pantry, food: FoodId, name: str = "") -> list[FoodId]:
    """The foods in stock that someone may mean: "pasta" is the spaghetti, and "spaghetti" may be the pasta.

    Failing that, those whose name ends in the `name` that was said: "the thighs", "the chuck", "the beer".
    """
    if food in pantry:
        return [food]
    if namesakes := [held for held in pantry.foods() if food in known_as(held) or is_its_plural(food, held)]:
        return namesakes
    if kin := pantry.kinds_of(food) or [family for family in catalogue.lineage(food)[1:2] if family in pantry]:
        return kin
    is_another_word = name and stems(name) != stems(catalogue.food(food).name("en"))  # "milk" is no coconut milk
    word = stems(name if is_another_word else food.removeprefix(OWN) if food.startswith(OWN) else "")
    ending_so = list(dict.fromkeys(lot.food for lot in pantry.lots.values() if word in _last_words(lot)))
    return ending_so or [held for held in pantry.foods() if head_of(held) == food and not is_raw(food)]


def _meant_raw_or_cooked(pantry: Pantry, food: FoodId, name: str = "") -> list[FoodId]:
    """Beside the thighs, "the chicken" may as well be the roast chicken."""
    if not (foods := meant(pantry, food, name)) or food in foods or not is_raw(food):
        return foods
    cooked = (held for held in pantry.foods() if held.endswith(f"_{food}") and not is_raw(held))
    return list(dict.fromkeys((*foods, *cooked)))


def _last_words(lot: Lot) -> set[str]:
    """Of its names that have several."""
    names = () if is_leftover(lot.food) else (catalogue.food(lot.food).name("en"), lot.name)
    return {stems(name.split()[-1]) for name in names if " " in name}


def akin_to(pantry: Pantry, food: FoodId) -> list[FoodId]:
    """Other foods in stock with its name in theirs, to ask about: "salmon" may be the smoked salmon."""
    return [other for other in pantry.foods() if food in short_names(other)]


def candidates(pantry: Pantry, verb: Verb, item: Item) -> tuple[list[Item], bool]:
    """What an item may be under the pantry's own names, and whether it is surely that one. What comes in is as said."""
    if verb in (Verb.BOUGHT, Verb.HAVE) and (frozen := _frozen_instead(pantry, item)):
        return [item.but(food=frozen)], True
    if verb is Verb.FINISHED and not (item.place or item.quantity.amount):
        places = [lot.place for food in meant(pantry, item.food, item.name) for lot in pantry.lots_of(food)]
        thawed = {*places} - {Place.FREEZER}  # nobody finishes what is frozen along with the rest
        item = item.but(place=thawed.pop()) if len(thawed) == 1 and Place.FREEZER in places else item
    is_held = verb in TAKING or verb is Verb.LEFT or item.food.startswith(OWN)
    foods = _meant_raw_or_cooked(pantry, item.food, item.name) if is_held else []
    if verb in TAKING and foods and item.food not in pantry:  # beside the frozen corn, "the corn" may be the ears
        fresh = (one for one in akin_to(pantry, item.food) if catalogue.food(one).aisle is Aisle.PRODUCE)
        foods = list(dict.fromkeys((*foods, *fresh)))
    akin = akin_to(pantry, item.food) if verb in TAKING and not foods else []
    is_only_minced = akin == [f"minced_{item.food}"]
    items = [item if food == item.food else item.but(food=food, name=pantry.name_of(food)) for food in foods or akin]
    return items or [item], len(foods) <= 1 and (not akin or is_only_minced)


def _frozen_instead(pantry: Pantry, item: Item) -> FoodId | None:
    """The corn in the freezer is no tin, unless some was moved there."""
    if item.place is not Place.FREEZER or catalogue.food(item.food).aisle is not Aisle.TINS:
        return None
    is_moved = any(lot.place is Place.FREEZER for lot in pantry.lots_of(item.food))
    return None if is_moved else variant_of(item.food, "frozen")


def changes_of(entry: Entry) -> Iterator[Item]:
    """What came in, or went out as a negative amount. A lot that changed its unit went out and came in again."""
    for move in entry.moves:
        if move.before and move.after and move.before.quantity.unit is not move.after.quantity.unit:
            yield from (Move(before=move.before).change, Move(after=move.after).change)
        else:
            yield move.change


def is_a_recount(pantry: Pantry, item: Item) -> bool:
    """Whether it gives another amount than the pantry knows of."""
    known = [held for held in pantry.held(item.food) if held.amount is not None]
    return item.quantity.amount is not None and known not in ([], [item.quantity])


def would_lower(pantry: Pantry, count: Item, today: date) -> bool:
    trial = pantry.part([count.food])
    trial.count(count, today)
    held = pantry.held(count.food)
    return bool(held and trial.shortages(Item(food=count.food, quantity=one) for one in held))


def shares_of(pantry: Pantry, shares: Sequence[Item]) -> tuple[Item, ...]:
    """What "half the milk" comes to. Of a food that is not plainly one in stock it is "some", to be asked about."""
    items: list[Item] = []
    for share in shares:
        foods = _meant_raw_or_cooked(pantry, share.food)
        if len(foods) == 1 and share.quantity.amount and not pantry.is_unmeasured(foods[0]):
            items += (Item(food=foods[0], quantity=held.times(share.quantity.amount)) for held in pantry.held(foods[0]))
        else:
            items.append(Item(food=share.food))
    return tuple(items)


def likely_amounts(pantry: Pantry, verb: Verb, item: Item, today: date, may_be_part: bool = False) -> tuple[Item, ...]:
    """What to offer where nobody said how much, all of it last; nothing where there is no need to ask."""
    if item.quantity.amount is not None or item.food not in pantry:
        return ()
    lots = pantry.singled_out(item, today)
    if verb is Verb.WASTED and len({lot.expires for lot in lots}) > 1 and lots[0].quantity != SOME:
        return item.but(quantity=lots[0].quantity), item  # the oldest, or the fresh one too
    if verb is not Verb.USED and not (may_be_part and verb in (Verb.WASTED, Verb.LEFT)):
        return ()
    held = summed(lot.quantity for lot in lots)[0]
    if held.amount is None:
        amounts = []
    elif held.unit in (Unit.PIECE, Unit.CONTAINER):
        amounts = [Fraction(count) for count in (1, 2) if count < held.amount] or [held.amount / 2]
    else:
        amounts = [Fraction(tens * 10) for share in (4, 2) if (tens := held.amount / share // 10)]
    parts = tuple(item.but(quantity=held.but(amount=amount)) for amount in dict.fromkeys(amounts))
    return parts if verb is Verb.LEFT else (*parts, item)


def dried_instead(item: Item) -> Item | None:
    """ "500 g of lentils" is a bag of dried ones sooner than it is tins, and those must be cooked."""
    amount = item.quantity.amount
    if not amount or item.quantity.unit is not Unit.G or amount % _A_BAG or not catalogue.is_a(item.food, _PULSES):
        return None
    dried = variant_of(item.food, "dried")
    return item.but(food=dried) if dried else None


def as_it_is_held(pantry: Pantry, answer: Item) -> tuple[Item, ...]:
    """Asked how much flour, "half" is half of it and "200" is grams."""
    amount, held = answer.quantity.amount, pantry.held(answer.food)
    if not amount or answer.quantity.unit is not Unit.PIECE or not held or pantry.is_unmeasured(answer.food):
        return (answer,)
    is_weighed = held[0].unit in (Unit.G, Unit.ML)
    if amount < 1 and (is_weighed or not catalogue.food(answer.food).is_counted):
        return shares_of(pantry, [answer])
    return (answer.but(quantity=held[0].but(amount=amount)),) if is_weighed and amount >= _MANY else (answer,)


def book(pantry: Pantry, verb: Verb, items: Sequence[Item], today: date) -> None:
    """All of it, or a refusal and none."""
    if verb is Verb.BOUGHT:
        pantry.add(items, today)
    elif verb in TAKING:
        _take_from_their_lots(pantry, verb, items, today)
    else:
        _count(pantry, items, today)


def _count(pantry: Pantry, items: Sequence[Item], today: date) -> None:
    """ "2 onions and 300 g of onions" is one count. So much in the fridge and so much in the freezer are two."""
    trial = pantry.part(item.food for item in items)
    for at, item in enumerate(items):
        if any(_covers(earlier, item) for earlier in items[:at]):
            trial.add([item], today)
        else:
            trial.count(item, today)
    for lot in leftovers_in(trial):  # portions that turn up keep as any others do
        if not lot.expires and lot.place is not Place.FREEZER and lot.quantity.amount:
            trial.replace(lot, None)
            put_by(trial, lot.food, lot.quantity.amount, (), today)
    pantry.follow(trial)


def _covers(count: Item, other: Item) -> bool:
    sides = {(one.place is Place.FREEZER, one.spot) for one in (count, other)}
    return count.food == other.food and (not (count.place and other.place) or len(sides) == 1)


def _take(pantry: Pantry, verb: Verb, items: Sequence[Item]) -> None:
    """With no amount, all of it is gone. Finishing what was never there is no error: it is true all the same."""
    items = [item.but(quantity=SOME) if _is_the_open_pack(pantry, item) else item for item in items]
    pantry.take([item for item in items if item.quantity.amount is not None or verb is not Verb.FINISHED])
    for item in items:
        if item.quantity.amount is None:
            pantry.finish(item.food)


def _take_from_their_lots(pantry: Pantry, verb: Verb, items: Sequence[Item], today: date) -> None:
    """The bread in the freezer is not the bread on the table, nor the old milk the new."""
    if all(len(pantry.singled_out(item, today)) == len(pantry.lots_of(item.food)) for item in items):
        _take(pantry, verb, items)
        return
    trial = pantry.part(item.food for item in items)
    for item in items:
        lots = trial.lots_of(item.food)
        there = Pantry({lot.id: lot for lot in trial.singled_out(item, today)})
        if there.shortages([item]):
            there = Pantry({lot.id: lot for lot in lots})
        _take(there, verb, [item.but(place=None)])
        trial.follow(there)
    pantry.follow(trial)


def _is_the_open_pack(pantry: Pantry, item: Item) -> bool:
    """Who emptied "the bottle" when 400 ml were left is not short of a bottle."""
    if item.quantity.unit is not Unit.CONTAINER or item.quantity.amount != 1 or item.food not in pantry:
        return False
    return all(held.unit in (Unit.G, Unit.ML) for held in pantry.held(item.food)) and bool(pantry.shortages([item]))
