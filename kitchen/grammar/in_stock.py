"""Foods that are already in the pantry, as people name them: "the pasta", "half the chicken", "the leftovers"."""

import re
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import OWN, Aisle, FoodId, Place, own_food
from kitchen.grammar.clauses import gaps
from kitchen.grammar.dates import read_date
from kitchen.grammar.food_spans import food_at
from kitchen.grammar.groceries import Groceries, Unread, read_items
from kitchen.grammar.places import read_place
from kitchen.grammar.shopping import pattern
from kitchen.grammar.units import MEASURES
from kitchen.lexicon.kinship import short_names
from kitchen.lexicon.names import exact
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.words import Words, own
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity
from kitchen.stock.booking import meant
from kitchen.stock.leftovers import dish_of, is_leftover

_WORD = re.compile(r"[^\W_]+")
_LONGEST_PORTIONS = 160
_MOST_WORDS_A_DISH = 8
_NOT_EATEN_AS_IT_IS = (Aisle.CONDIMENTS, Aisle.GRAINS)


@dataclass(frozen=True, slots=True)
class Named:
    item: Item  # as it was typed
    foods: tuple[FoodId, ...]  # what it may be, of what is in stock
    is_misspelt: bool = False
    is_half: bool = False

    @property
    def is_sure(self) -> bool:
        return len(self.foods) == 1 and not self.is_misspelt

    @property
    def is_a_food(self) -> bool:
        return not self.is_misspelt and (bool(self.foods) or not self.item.food.startswith(OWN))


@dataclass(frozen=True, slots=True)
class Portions:
    """Part of a dish: "2 porzioni di lasagne", "the leftovers"."""

    count: Fraction | None = None
    dish: str = ""
    is_marked: bool = False  # by a word such as "portions" or "leftovers"
    says_leftovers: bool = False
    namesake: FoodId | None = None  # "il riso" is the dry rice, where there is any

    @property
    def names_a_dish(self) -> bool:
        """Not where it runs on into a date, another food or another sentence."""
        words = _WORD.findall(self.dish)
        return 0 < len(words) <= _MOST_WORDS_A_DISH and not re.search(r"[\n?/,;.\d]", self.dish)

    def may_be(self, dish: str) -> bool:
        """With no word to mark it as a dish, only the whole name will do: "la pasta" is not "pasta e ceci"."""
        said, named = (set(_WORD.findall(fold(one))) for one in (self.dish, dish))
        return said <= named if self.is_marked else said == named

    def among(self, pantry: Pantry) -> list[FoodId]:
        """The leftovers in stock that these may be."""
        if not self.is_marked and self.namesake and meant(pantry, self.namesake):
            return []
        foods = [food for food in pantry.foods() if is_leftover(food) and self.may_be(dish_of(food))]
        return [food for food in foods if fold(dish_of(food)) == fold(self.dish)] or foods


def read_in_stock(text: str, pantry: Pantry, language: str, today: date) -> tuple[list[Named], tuple[Unread, ...]]:
    if dish := leftovers_named(text, pantry, language, today):
        return [dish], ()
    text, is_half = _without_half(text)
    groceries = read_items(text, language, today)
    return as_in_stock(groceries, pantry, is_half=is_half), groceries.unread


def as_in_stock(groceries: Groceries, pantry: Pantry, *, is_half: bool = False) -> list[Named]:
    found = [Named(item, tuple(meant(pantry, item.food)), is_half=is_half) for item in groceries.items]
    for doubt in groceries.doubts:
        is_kept = doubt.item.food in pantry
        foods = [doubt.item.food] if is_kept else [food for one in doubt.choices for food in meant(pantry, one.food)]
        found.append(Named(doubt.item, tuple(dict.fromkeys(foods)), not is_kept, is_half))
    return found


def leftovers_named(text: str, pantry: Pantry, language: str, today: date) -> Named | None:
    """Where the words name a cooked dish that is in stock, or one name that they say is left over."""
    if not may_mean_leftovers(text, pantry):
        return None
    text, is_half = _without_half(text)
    text, place, is_a_source = _without_its_place(text, language)
    portions = read_portions(text, language, today)
    dishes = portions.among(pantry) or _called_for_short(portions, pantry)
    if place:  # the bolognese in the freezer is not the jar in the cupboard
        there = {lot.food for lot in pantry.lots.values() if lot.place is place}
        is_a_jar = portions.namesake and not there.isdisjoint(meant(pantry, portions.namesake))
        # With an "in", the place may be where a food is going: only the dish's whole name will do.
        named = replace(portions, is_marked=portions.is_marked or is_a_source, namesake=None).among(pantry)
        dishes = [one for one in named if one in there and (dishes or not is_a_jar)] or dishes
    is_one_name = (portions.names_a_dish or not portions.dish) and not gaps(text, language)
    if not (dishes or (portions.says_leftovers and (is_one_name or read_weighed(text, language, today)))):
        return None
    item = Item(food=own_food(text[:80]), quantity=Quantity(amount=portions.count), place=place)
    return Named(item, tuple(dishes), is_half=is_half)


def dish_like(text: str, pantry: Pantry, language: str, today: date) -> Named | None:
    """Who ate "the chili" ate Mom's chili, and not the spice; nor is "the ziti" a box of dry pasta."""
    items = read_items(text, language, today).items if may_mean_leftovers(text, pantry) else ()
    if len(items) != 1 or items[0].quantity.amount:
        return None
    if any(catalogue.food(food).aisle not in _NOT_EATEN_AS_IT_IS for food in meant(pantry, items[0].food)):
        return None
    names = filter(None, (items[0].name, catalogue.food(items[0].food).name(language)))
    dishes = next(filter(None, (Portions(dish=name, is_marked=True).among(pantry) for name in names)), list[FoodId]())
    return Named(items[0], tuple(dishes)) if len(dishes) == 1 else None


def is_a_dish(name: str, language: str) -> bool:
    """Whether its chief word is a food or a way to cook one: "polpette al sugo", but not "cadere le uova"."""
    words = Words(name, language)
    end = next((at for at in range(words.count) if words.opens("sentences", "function_words", at)), words.count)
    end = min(end, 1) if own(language, "sentences")["head_first"] else end
    return any(food_at(words, at) or words.opens("sentences", "dish", at) for at in range(end))


def read_weighed(text: str, language: str, today: date) -> Item | None:
    """ "200 g di pollo avanzato" is so much of a food, and not 200 portions of a dish."""
    groceries = read_items(pattern("leftovers").sub("", fold(text)), language, today)
    if len(groceries.items) != 1 or not groceries.is_whole:
        return None
    (item,) = groceries.items
    return item if item.quantity.unit in MEASURES and item.food in catalogue.foods() else None


def may_mean_leftovers(text: str, pantry: Pantry) -> bool:
    """A quick look, to spare most bookings a second reading."""
    if len(text) > _LONGEST_PORTIONS:
        return False
    return bool(pattern("leftovers").search(fold(text))) or any(map(is_leftover, pantry.foods()))


def read_portions(text: str, language: str, today: date) -> Portions:
    if len(text) > _LONGEST_PORTIONS:
        return Portions()
    text, count = tidy(text).strip(" .!"), None
    if says_leftovers := pattern("leftovers").search(fold(text)):
        text = f"{text[: says_leftovers.start()].rstrip('( ')} {text[says_leftovers.end() :].lstrip('): ')}".strip()
    text = _without_links(text)
    if says_portions := pattern("portions").search(fold(text)):
        before, after = text[: says_portions.start()].strip(), text[says_portions.end() :]
        count = _count(_between_links(before, language), language, today) if before else Fraction(1)
        if count is None and not pattern("linking").match(fold(after.strip())):  # "lasagne 2 porzioni"
            dish, _, number = before.rpartition(" ")
            count, after = _count(number, language, today), dish.strip(" ,:") + after
        if count is None:
            return Portions(dish=text, says_leftovers=bool(says_leftovers))
        text = after
    elif (some := pattern("some_of").match(fold(text))) and (count := _count(text.split()[0], language, today)):
        text = _singular(text[some.end() :], language)
    elif text[:1].isdecimal() or (says_leftovers and text):
        number, _, rest = text.partition(" ")
        if (count := _count(number, language, today)) is not None:
            text = rest
    dish = _without_links(text)
    return Portions(count, dish, bool(says_portions or says_leftovers), bool(says_leftovers), exact(dish, language))


def read_dating(text: str, food: FoodId, language: str, today: date) -> Item | None:
    """A date for a food that is understood: "3/1", "best before March"."""
    if day := read_date(text, language, today):
        return Item(food=food, expires=day)
    items = read_items(f"{own(language, 'shopping')['countable']} {text}", language, today).items
    is_a_date = len(items) == 1 and items[0].food in catalogue.foods() and items[0].expires and "?" not in text
    return Item(food=food, expires=items[0].expires, use_by=items[0].use_by) if is_a_date else None


def _without_half(text: str) -> tuple[str, bool]:
    half = pattern("half").match(fold(text := tidy(text)))
    return (text[half.end() :].strip(), True) if half else (text, False)


def _without_its_place(text: str, language: str) -> tuple[str, Place | None, bool]:
    """ "One of the curries from the freezer", and whether it was taken from there."""
    words = Words(text, language)
    for at in range(1, words.count):
        is_announced = words.opens("groceries", "before_a_place", at)
        if is_announced and (place := read_place(words.cut(at, words.count), language)):
            return words.cut(0, at), place[0], words.opens("sentences", "source", at)
    return text, None, False


def _called_for_short(portions: Portions, pantry: Pantry) -> list[FoodId]:
    """With no sheets in stock, "lasagne" are the leftover "lasagne al forno". "Chicken" is not the chicken curry."""
    if not portions.namesake or meant(pantry, portions.namesake):
        return []
    return [food for food in replace(portions, is_marked=True).among(pantry) if len(short_names(food)) == 1]


def _without_links(text: str) -> str:
    text = text.strip()
    while link := pattern("linking").match(fold(text)):
        text = text[link.end() :].strip(" :")
    return text


def _between_links(text: str, language: str) -> str:
    """The number of "tutte e 8 le porzioni" or "all 8 of the portions"."""
    words = text.split()
    while words[1:] and re.fullmatch(own(language, "sentences")["joins"], words[0]):
        del words[0]
    while words[1:] and pattern("linking").fullmatch(fold(words[-1])):
        del words[-1]
    return " ".join(words)


def _count(text: str, language: str, today: date) -> Fraction | None:
    """Any number that the grammar reads before a food: "2", "due", "a couple of", "mezza"."""
    groceries = read_items(f"{text} {own(language, 'shopping')['countable']}", language, today)
    if groceries.unread and not any(letter.isalpha() for letter in text):
        return Fraction(0)  # a number that makes no sense, which the rules refuse
    items = groceries.items
    return items[0].quantity.amount if len(items) == 1 and items[0].food in catalogue.foods() else None


def _singular(dish: str, language: str) -> str:
    endings = own(language, "shopping")["plurals"].items()
    return next((dish.removesuffix(many) + one for many, one in endings if dish.endswith(many)), dish)
