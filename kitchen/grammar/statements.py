"""What one clause says of the pantry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import groupby

from kitchen import catalogue
from kitchen.food import OWN, Aisle, FoodId, Place
from kitchen.grammar.about import is_a_first_name
from kitchen.grammar.clauses import BARE, HEADINGS, Clause, gaps
from kitchen.grammar.groceries import Doubt, Groceries, without_article
from kitchen.grammar.in_stock import Named, Portions, dish_like, is_a_dish, leftovers_named
from kitchen.grammar.phrases import phrases
from kitchen.grammar.places import read_place
from kitchen.grammar.shopping import pattern
from kitchen.grammar.things import Thing, Unnamed, is_a_name, read_things
from kitchen.grammar.units import MEASURES
from kitchen.lexicon.names import exact
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Words, own
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.region import stems
from kitchen.stock.booking import TAKING, meant
from kitchen.stock.keeping import TO_PLACE, Handling
from kitchen.stock.verb import Verb

ASKED = "asked"  # the sense of a topic whose foods were only asked about
COUNTING = (Verb.HAVE, Verb.LEFT)
_A_CLAUSE = 3  # the most foods that are likely to follow a verb in the middle of a list
_EGG = FoodId("egg")

# By the keys of `[clauses]`. What is moved, flung or fetched takes its verb from the place.
VERBS: Mapping[str, Verb | Handling] = {
    **dict.fromkeys(("bought", "taken", "added", "to_add", "shop", "likewise"), Verb.BOUGHT),
    **dict.fromkeys(("have", "there", "found", BARE), Verb.HAVE),
    **dict.fromkeys(("used", "eaten", "had", "cooked", "made", "dish", "amended"), Verb.USED),
    **dict.fromkeys(("finished", "without", "lacking", "none"), Verb.FINISHED),
    **dict.fromkeys(("wasted", "expired", "broken"), Verb.WASTED),
    **dict.fromkeys(("left", "weighed"), Verb.LEFT),
    "opened": Handling.OPEN,
    "frozen": Handling.FREEZE,
    **dict.fromkeys(("thawed", "taken_out"), Handling.THAW),
}
_DENYING = ("without", "lacking", "none")
_UNSURE = ("lacking", "expired", "flung", "weighed")
_NEEDING_A_NAME = (
    "have",
    "there",
    "found",
    "made",
    "had",
    "likewise",
    "none",
    "weighed",
)  # "I have 2" is about anything


@dataclass(frozen=True, slots=True)
class Booking:
    verb: Verb | Handling
    groceries: Groceries
    sense: str = ""  # of the clause that said it
    shares: tuple[Item, ...] = ()  # "half the milk": each amount is a fraction of what there is
    leftovers: str = ""  # the words, where they name a cooked dish
    unnamed: Unnamed | None = None
    day: date | None = None
    place: tuple[Place, str] | None = None  # where it went or is, and the household's name for that
    total: Fraction | None = None  # that the whole shop cost
    may_be_part: bool = False  # "2 boiled eggs", a bare list, "threw away some": perhaps not all of these foods
    is_unsure: bool = False  # the likelier of two readings, for a person to confirm
    who: str = ""  # "Priya bought" and "bought for Priya" are sure only where there is a Priya
    for_whom: str = ""
    corrects: bool = False  # "actually I used 3 eggs"

    @property
    def stands_alone(self) -> bool:
        """Whether its verb and groceries are all that it says."""
        more = self.shares, self.leftovers, self.total, self.is_unsure, self.who, self.for_whom, self.corrects
        return isinstance(self.verb, Verb) and not any(more)

    def placed(self, reading: Item | Doubt) -> Item | Doubt:
        """A move says its kind of place by its verb: on the item, that would tell which lot is meant."""
        is_needed = self.place and (self.place[1] or isinstance(self.verb, Verb))
        return changed(reading, place=self.place[0], spot=self.place[1]) if self.place and is_needed else reading


@dataclass(frozen=True, slots=True)
class ClauseReader:
    language: str
    today: date
    pantry: Pantry

    def read(self, clause: Clause) -> tuple[int, list[Booking]] | None:
        """How many strange words a clause holds, and what it books. None where it is not about this pantry."""
        if clause.sense == "idiom":
            return 0, []
        if not self._are_plausible(clause.slots) or not (booking := self._circumstances(clause)):
            return None
        if clause.sense in HEADINGS and not clause.is_bare:
            return 0, []
        slots = clause.slots
        text = ", ".join(slots[name].removesuffix("'s") for name in ("foods", "more") if name in slots)
        amount = slots.get("amount", "")
        if amount and gaps(
            slots.get("foods", ""), self.language
        ):  # before the foods, it would be the first one's alone
            if booking.verb is not Verb.USED or read_things(amount, self.language, self.today) != Unnamed(is_all=True):
                return None
            amount, booking = "", replace(booking, verb=Verb.FINISHED)
        text = f"{amount} {text}".strip()
        if booking.verb in COUNTING and "place" in slots:  # the grocery grammar knows that "the pantry" is anywhere
            text, booking = f"in {slots['place']} {text}", replace(booking, place=None)
        if text and (dish := self._leftovers(booking, text)):
            return 0, [dish]
        end, start = [(0, 0), *gaps(text, self.language, marks=";")][-1]
        if not (booking.verb in TAKING and (pack := self._which_pack(text[start:]))):
            return self._of_foods(clause, booking, text)
        if not end:
            return self._of_foods(clause, replace(booking, groceries=pack), text)
        said = self._of_foods(clause, booking, text[:end])
        verb = Verb.USED if booking.verb is Verb.FINISHED else booking.verb
        return said and (said[0], [*said[1], replace(booking, verb=verb, groceries=pack)])

    def _which_pack(self, text: str) -> Groceries | None:
        """ "A whole tin" may be of any food that is kept in tins."""
        said = read_things(text, self.language, self.today)
        if not isinstance(said, Unnamed) or (pack := said.quantity).unit is not Unit.CONTAINER:
            return None
        lots = [lot for lot in self.pantry.lots.values() if lot.quantity.unit is Unit.CONTAINER]
        lots = [lot for lot in lots if lot.quantity.given == pack.given] or lots
        items = tuple(Item(food=food, quantity=pack) for food in dict.fromkeys(lot.food for lot in lots))
        return Groceries(doubts=(Doubt(text, items[0], items),)) if items else None

    def _of_foods(self, clause: Clause, booking: Booking, text: str) -> tuple[int, list[Booking]] | None:
        said = read_things(text, self.language, self.today) if text else Unnamed()
        if isinstance(said, Unnamed):
            return _of_no_name(clause, booking, said)
        things = self._as_groceries(said or (), booking)
        if not things or not self._suits(clause, booking, things):
            return None
        if booking.verb in TAKING or isinstance(booking.verb, Handling):
            as_held = tuple(map(self._as_its_ingredient, things))
            things, booking = as_held, replace(booking, is_unsure=booking.is_unsure or as_held != things)
        *others, last = things
        if booking.verb is Verb.BOUGHT and others and last.ends_in_a_sum and not any(one.item.price for one in others):
            things = (*others, replace(last, reading=changed(last.reading, price=None)))
            booking = replace(booking, total=last.item.price)
        booking = replace(
            booking,
            is_unsure=booking.is_unsure or self._is_unsure(clause, booking, things),
            may_be_part=self._may_be_part(clause, booking.verb, things),
            sense="bought" if clause.sense == "taken" and "shop" in clause.around else booking.sense,
        )
        strange = sum(thing.strange_words for thing in things if not self._is_kept(thing))
        return (strange, bookings) if (bookings := self._fates(clause, booking, things)) else None

    def _are_plausible(self, slots: Mapping[str, str]) -> bool:
        return all(self._is_plausible(slot, text) for slot, text in slots.items() if slot not in ("foods", "more"))

    def _is_plausible(self, slot: str, text: str) -> bool:
        language, today = self.language, self.today
        match slot:
            case "amount" | "was":
                return isinstance(read_things(text, language, today), Unnamed)
            case "place":
                return read_place(text, language) is not None
            case "who":  # whether it is a name, only the household can tell
                return text.isalpha() and not exact(text, language) and is_a_name(text, language, today)
            case "dish" if not is_a_dish(without_article(text, language), language):
                return False
            case "purpose" if gaps(text, language):
                return False
        return is_a_name(text, language, today)

    def _circumstances(self, clause: Clause) -> Booking | None:
        """All but the foods: who, when, where and what for, where the verb allows them."""
        language, today, slots, around, sense = self.language, self.today, clause.slots, clause.around, clause.sense
        place = read_place(slots["place"], language) if "place" in slots else None
        if sense not in VERBS and not place:
            return None
        if place and sense == "fetched":
            verb: Verb | Handling = Handling.THAW if place[0] is Place.FREEZER else Verb.USED
        else:
            verb = TO_PLACE[place[0]] if place and sense not in VERBS else VERBS[sense]
        verb = Verb.BOUGHT if sense == BARE and "shop" in around else verb
        day = clause.day
        is_of_a_use = verb is Verb.BOUGHT or isinstance(verb, Handling) or (verb in TAKING and verb is not Verb.WASTED)
        if (
            (around & {"shop", "to_freeze"} and verb is not Verb.BOUGHT)  # "no eggs left at Tesco"
            or (around & {"meal", "purpose"} and (not is_of_a_use or sense in _DENYING))  # "no eggs for the cake"
            or (
                day and day < today and Words(clause.text, language).has("sentences", "present")
            )  # "freeze it on Friday"
            or (day and verb is Verb.HAVE)  # "we have chicken tonight"
            or (sense == BARE and (day or around) and "shop" not in around)
        ):
            return None
        purpose = without_article(slots.get("purpose", ""), language) if verb is Verb.BOUGHT else ""
        is_ours = is_a_dish(purpose, language) or Words(purpose, language).has("sentences", "occasion")
        is_more = Words(slots.get("foods", ""), language).has("sentences", "partly")  # "sorry, I used 2 more"
        return Booking(
            verb,
            Groceries(),
            sense,
            day=day if day != today else None,
            place=(Place.FREEZER, "") if "to_freeze" in around else place if sense != "fetched" else None,
            # With a shop and no verb, it may as well be what is to be bought there.
            is_unsure=sense in _UNSURE or (sense == BARE and "shop" in around and not day),
            who=slots.get("who", ""),
            for_whom="" if is_ours else purpose,
            corrects=bool(around & {"rather", "instead"}) and not is_more,
        )

    def _leftovers(self, booking: Booking, text: str) -> Booking | None:
        is_taken = booking.verb in TAKING and booking.sense not in ("made", "dish", "cooked", "broken")
        if booking.sense == "taken_out" or not (
            is_taken or isinstance(booking.verb, Handling) or booking.verb is Verb.LEFT
        ):
            return None
        words = Words(text, self.language)
        start = words.skip("sentences", "the_rest", 0)
        text = words.cut(start, words.count)
        named = leftovers_named(text, self.pantry, self.language, self.today)
        is_unsure = booking.is_unsure or not named
        if not named and (booking.sense == "eaten" or isinstance(booking.verb, Handling)):
            named = dish_like(text, self.pantry, self.language, self.today)
        elif not named and pattern("also_a_dish").fullmatch(fold(text)):  # "the chili is gone" is not of the jalapeños
            dishes = Portions(dish=without_article(text, self.language), is_marked=True).among(self.pantry)
            named = Named(Item(food=dishes[0]), tuple(dishes)) if dishes else None
        if not named or not named.is_sure:
            return replace(booking, leftovers=text) if named and booking.verb is not Verb.LEFT else None
        item = named.item.but(
            food=named.foods[0], quantity=Quantity.of("1/2") if named.is_half else named.item.quantity
        )
        is_some = any(words.opens("amounts", key, 0) for key in ("some", "partitive"))
        verb, is_part = booking.verb, is_some or item.quantity != SOME
        if verb in (Verb.USED, Verb.FINISHED):
            verb = Verb.USED if is_part else Verb.FINISHED
        is_unsure |= booking.sense == "had" and not (is_part or start)
        booking = replace(booking, verb=verb, is_unsure=is_unsure, may_be_part=is_some)
        if named.is_half:
            return replace(booking, shares=(item,))
        return replace(booking, groceries=Groceries.of([booking.placed(item)]))

    def _is_kept(self, thing: Thing) -> bool:
        """Whether the pantry has it under this very name."""
        item, lots = thing.item, self.pantry.lots_of(thing.item.food)
        if item.food.startswith(OWN):
            return bool(meant(self.pantry, item.food))
        return any(lot.name and stems(lot.name) == stems(item.name) for lot in lots)

    def _as_its_ingredient(self, thing: Thing) -> Thing:
        """Where "the chili" could only be the jalapeños, it goes by their name, for a person to confirm."""
        foods = meant(self.pantry, thing.item.food) if thing.may_be_a_dish and not self._is_kept(thing) else []
        if len(foods) != 1 or pattern("also_a_dish").search(fold(catalogue.food(foods[0]).name(self.language))):
            return thing
        name = self.pantry.lots_of(foods[0])[0].name
        return replace(thing, reading=changed(thing.reading, food=foods[0], name=name), may_be_a_dish=False)

    def _as_groceries(self, things: Sequence[Thing], booking: Booking) -> tuple[Thing, ...]:
        """With a doubt for each that only its company makes a food; nothing where too few are sure."""
        checked, sure = [], 0
        may_be_a_brand = booking.verb is Verb.BOUGHT and not own(self.language, "sentences")["head_first"]
        for thing in (one for one in things if one.may_be_a_clause and not self._is_kept(one)):
            if not may_be_a_brand or any(phrases(thing.text, self.language, "list_need")):
                return ()  # what follows it may be its own: "ho usato 2 uova, compra latte e 2 limoni"
        for thing in things:
            if isinstance(booking.verb, Handling) and thing.item.food.startswith(OWN) and not self._is_kept(thing):
                return ()
            is_asked = isinstance(thing.reading, Doubt) and booking.sense != BARE
            is_worth_asking = is_asked and (thing.is_counted or booking.verb is not Verb.HAVE)
            is_sure = (
                self._is_kept(thing)
                or (thing.is_food and (booking.verb is Verb.BOUGHT or not thing.is_a_phrase))
                or (thing.is_like_a_food and (booking.verb is Verb.BOUGHT or is_worth_asking))
            )
            if not (is_sure or thing.may_be_food):
                return ()
            is_chilled = booking.sense == "have" and thing.item.place in (Place.FRIDGE, Place.FREEZER)
            sure += is_sure or is_chilled  # what is kept there is worth a question, whatever its name
            is_settled = thing.is_food or self._is_kept(thing) or (is_sure and thing.is_numbered)
            is_settled |= isinstance(thing.reading, Doubt)
            checked.append(thing if is_settled else replace(thing, reading=Doubt(thing.text, thing.item, ())))
        if sure > _A_CLAUSE and booking.verb not in TAKING:  # among so many foods, a word with a capital is a brand
            checked[1:] = (
                said if _is_a_proper_name(said) else one for said, one in zip(things[1:], checked[1:], strict=True)
            )
        is_a_shop = booking.sense == "bought" and sure > 1
        return tuple(checked) if is_a_shop or 2 * sure >= len(things) + (booking.sense == BARE) else ()

    def _suits(self, clause: Clause, booking: Booking, things: Sequence[Thing]) -> bool:
        """Whether the verb has what it needs to be about the pantry at all."""
        items, counted = [thing.item for thing in things], [thing.is_counted for thing in things]
        if booking.verb is not Verb.WASTED and any(thing.is_spoilt for thing in things):
            return False
        match clause.sense:
            case "listed":  # "una pizza" is a wish, and "il latte scade domani" is no count
                is_dated = any(item.quantity == SOME and (item.expires or item.opened or item.price) for item in items)
                is_a_pair = len(things) == 2 and (not things[1].follows_an_and or all(item.place for item in items))
                is_parted = bool(gaps(clause.slots["foods"], self.language))
                chief = things[0 if own(self.language, "sentences")["head_first"] else -1]
                is_a_title = not is_parted and Words(chief.text, self.language).has(
                    "sentences", "dish"
                )  # "chicken rice soup"
                is_a_list = (len(things) > 2 and not is_a_title) or (is_a_pair and is_parted)
                return not is_dated and (is_a_list or any(thing.is_numbered for thing in things))
            case "without" | "lacking" | "none":  # "non ho 3 uova" does not say how many there are
                return not any(counted)
            case "added" | "to_add" | "found":  # "add the beans" may be about a recipe
                return any(counted) or any(item.place for item in items) or (clause.sense != "found" and len(items) > 2)
            case "moved":  # "2 eggs in the fridge" is a count
                return not (clause.opens_with_foods and any(counted))
            case "taken_out":  # of the freezer, where that is where all of it is
                lots = [
                    [lot for food in meant(self.pantry, one.food) for lot in self.pantry.lots_of(food)] for one in items
                ]
                return all({lot.place for lot in its} == {Place.FREEZER} for its in lots)
            case "weighed":  # "milk is 4" may be its price
                return all(one.quantity.unit in MEASURES and meant(self.pantry, one.food) for one in items)
            case "had":
                return any(counted) or "meal" in clause.around
            case "cooked" | "dish":
                return all(counted)
            case "made":
                return all(counted) and self._is_raw(items[0])
            case "broken":  # a dropped apple is picked up
                return all(counted) and all(
                    catalogue.is_a(one.food, _EGG) or one.quantity.unit is not Unit.PIECE for one in items
                )
        return True

    def _is_raw(self, item: Item) -> bool:
        """Whether it went into the pan, as "200 g of rice" does; "a salad" and "3 jars of sauce" came out."""
        food = catalogue.food(item.food)
        is_one = item.quantity == Quantity.of(1) and food.name(self.language) == food.name(self.language, one=True)
        return food.is_an_ingredient and not (is_one or (food.aisle is Aisle.TINS and food.contains))

    def _is_unsure(self, clause: Clause, booking: Booking, things: Sequence[Thing]) -> bool:
        unkept = [thing for thing in things if not self._is_kept(thing)]
        is_a_list = len(things) > _A_CLAUSE  # where a phrase that is asked about need not hold up the rest
        if any(one.is_a_phrase and not (is_a_list and isinstance(one.reading, Doubt)) for one in unkept):
            return True  # "got butter on the sofa"
        if any(one.may_be_a_clause and one.text.islower() and one in unkept for one in things[1:-1][-_A_CLAUSE:]):
            return True  # "bought eggs, order milk and 2 lemons"
        if booking.verb is Verb.FINISHED and any(thing.is_described for thing in unkept):
            return True  # neither the boiled eggs nor Giulia's bread are all that there is
        if booking.verb in TAKING and any(one.strange_words and not one.item.food.startswith(OWN) for one in unkept):
            return True
        if clause.opens_with_foods and not clause.is_bare and things[1:] and not things[-1].follows_an_and:
            return True  # "eggs, milk finished" may be said of the milk alone
        if clause.sense == "had":  # eaten, or once in stock
            is_one_each = all(thing.item.quantity.amount == 1 or thing.is_all for thing in things)
            is_a_snack = is_one_each or clause.day == self.today
            return not (is_a_snack or "meal" in clause.around) or not all(thing.is_counted for thing in things)
        if clause.sense == "taken":
            return len(things) == 1 and _is_a_serving(things[0].item) and not meant(self.pantry, things[0].item.food)
        return booking.verb is Verb.USED and clause.sense == "fetched" and not all(one.is_counted for one in things)

    def _may_be_part(self, clause: Clause, verb: Verb | Handling, things: Sequence[Thing]) -> bool:
        if verb is Verb.WASTED:
            return any(one.is_some or (one.is_described and catalogue.food(one.item.food).is_counted) for one in things)
        if verb is Verb.LEFT and any(thing.is_some for thing in things):
            return True
        is_picked_out = any(one.is_described or one.item.expires or one.item.opened for one in things)
        says_so = clause.sense in (BARE, "found") or Words(clause.text, self.language).has("sentences", "partly")
        return verb in COUNTING and ((is_picked_out and "more" not in clause.slots) or says_so)

    def _is_a_share(self, clause: Clause, item: Item) -> bool:
        """ "Metà insalata" is half of what there is, where that is weighed and is less than half a head."""
        held = self.pantry.held(item.food)
        is_weighed = item.quantity == Quantity.of("1/2") and bool(held) and held[0].unit in MEASURES
        return (
            is_weighed
            and Words(clause.text, self.language).has("sentences", "share")
            and bool(self.pantry.shortages([item]))
        )

    def _fates(self, clause: Clause, booking: Booking, things: Sequence[Thing]) -> list[Booking]:
        """One booking, or more where its foods fare differently: "used 2 eggs and the last of the milk"."""
        fates: list[tuple[Verb | Handling, Item | Doubt, bool]] = []
        for thing in things:
            verb, reading, is_a_share = booking.verb, thing.reading, False
            if thing.share:
                if verb is Verb.BOUGHT or isinstance(reading, Doubt) or reading.quantity != SOME:
                    return []
                reading, is_a_share = reading.but(quantity=Quantity.of(thing.share)), not thing.is_one_piece
            elif verb in TAKING and self._is_a_share(clause, thing.item):
                is_a_share = True
            elif thing.is_all and thing.item.quantity == SOME and verb in COUNTING:  # "down to our last onion"
                if not thing.is_one_piece:
                    return []
                reading = changed(reading, quantity=Quantity.of(1))
            elif thing.is_all and thing.item.quantity == SOME and verb is Verb.USED:
                verb = Verb.FINISHED
            elif clause.sense in ("eaten", "had") and _is_a_serving(thing.item):
                return []
            is_part = thing.is_some and clause.sense == "finished"  # "finished some of the milk"
            if verb is Verb.FINISHED and (thing.share or thing.item.quantity != SOME or is_part):
                verb = Verb.USED
            if verb is Verb.WASTED:
                reading = changed(reading, expires=None, use_by=None)
            fates.append((verb, booking.placed(reading), is_a_share))
        bookings = []
        for verb, run in groupby(fates, lambda fate: fate[0]):
            its = list(run)
            shares = tuple(one for _, one, is_a_share in its if is_a_share and isinstance(one, Item))
            groceries = Groceries.of(one for _, one, is_a_share in its if not is_a_share)
            bookings.append(replace(booking, verb=verb, groceries=groceries, shares=shares))
        return bookings


def _of_no_name(clause: Clause, booking: Booking, unnamed: Unnamed) -> tuple[int, list[Booking]] | None:
    """ "Ne ho usate 2", "threw it away"."""
    verb, is_counted = booking.verb, unnamed.quantity != SOME
    if clause.is_bare or clause.sense in _NEEDING_A_NAME or "made" in clause.slots:
        return None
    if not is_counted and (verb in COUNTING or verb is Verb.BOUGHT):
        return None
    if verb in (Verb.USED, Verb.FINISHED) and (is_counted or unnamed.is_all):
        verb = Verb.USED if is_counted else Verb.FINISHED
    return 0, [replace(booking, verb=verb, unnamed=unnamed)]


def _is_a_proper_name(thing: Thing) -> bool:
    return thing.item.name[:1].isupper() and not (thing.is_a_phrase or is_a_first_name(thing.item.name))


def _is_a_serving(item: Item) -> bool:
    """Who drank "a coffee" did not drink the pack."""
    food = catalogue.food(item.food)
    is_in_pieces = item.quantity != SOME and item.quantity.unit is Unit.PIECE
    return is_in_pieces and not food.is_own and Unit.PIECE not in food.grams


def changed(reading: Item | Doubt, **changes: object) -> Item | Doubt:
    if isinstance(reading, Item):
        return reading.but(**changes)
    return Doubt(reading.text, reading.item.but(**changes), tuple(one.but(**changes) for one in reading.choices))
