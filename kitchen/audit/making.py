"""What a recipe makes from its own ingredients, as against what a step brings in.

A food that is not listed is made if it is a form of a listed one, or if the recipe has what it takes and a step says
to make it or refers to it ("the gravy"). One that a step adds ("add the gravy") must have been put together first.
The words are in `data/<language>/cooking.toml`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import dropwhile

from kitchen import catalogue
from kitchen.food import Aisle, Allergen, FoodId
from kitchen.lexicon import kinship, wording
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import Named

_FLESH = frozenset({Aisle.MEAT, Aisle.FISH})
_NEVER_OF_DOUGH = (Aisle.CONDIMENTS, Aisle.DRINKS)
_FLOURY = 20  # grams of carbohydrate in 100
_WATER, _STOCK, _STARCH = FoodId("water"), FoodId("stock"), FoodId("cornflour")
Test = Callable[[FoodId], bool]


@dataclass(frozen=True, slots=True)
class Passage:
    """The title or a step, and the foods that it names."""

    text: str
    foods: Sequence[Named]

    def says(self, key: str) -> bool:
        return bool(wording.pattern(key).search(fold(self.text)))

    def up_to(self, named: Named) -> "Passage":
        return Passage(self.text[: named.start], [one for one in self.foods if one.end <= named.start])


class Work(IntEnum):
    """How much one step has done with what a preparation is made of."""

    NONE, NAMED, ONE_WORKED, COMBINED, NEVER_ENOUGH = range(5)

    @classmethod
    def of(cls, makings: int, is_worked: bool) -> "Work":
        if makings + is_worked > 2:
            return cls.COMBINED
        return (cls.ONE_WORKED if is_worked else cls.NAMED) if makings else cls.NONE


class Making:
    """Reads a recipe in order, since a thing must be made before it is used."""

    def __init__(self, text: Sequence[Passage], listed: Sequence[FoodId], is_listed: Test, is_unfit: Test) -> None:
        self._title, *self._steps = title, *steps = text
        self._listed, self._is_listed, self._is_unfit = listed, is_listed, is_unfit
        said = {named.food for step in steps for named in step.foods}
        self.unsaid = [food for food in listed if said.isdisjoint(_names_of(food))]
        self._has_flour = any(map(_is_flour, listed))
        self._has_a_dough = any(step.says("forming") or self._is_a_dough(step) for step in steps)
        self._made, self._words = set[FoodId](), set[str]()
        self._promised = {named.food for named in title.foods}
        for head in filter(self.is_promised, _heads(title)):
            self._note(head)

    def makes(self, named: Named, step: int) -> bool:
        """Whether this mention, in that step, is of something that the recipe has made by then."""
        food, here = named.food, self._steps[step]
        is_bought = named.follows("bought") or named.precedes("bought_after")
        earlier = [*self._steps[:step], here.up_to(named)]
        is_real = named.follows("boiled") and self._is_a_shape(food) and not any(s.says("kneading") for s in earlier)
        if is_bought or is_real or (_is_of_dough(food) and named.follows("another_one")):
            return False
        is_made = (
            food in self._made
            or self._is_a_form(named, here)
            or self._is_a_result(named, here)
            or self._is_called_so(named, earlier)
            or _is_what_is_in_the_pot(named, earlier)
            or (self._can_make(named, here) and self._is_made_here(named, here, earlier))
        )
        if is_made:
            self._note(named)
        return is_made

    def is_promised(self, named: Named) -> bool:
        """For a food of the title, once the steps are read. "Pasta al pesto" need not say "pesto" again."""
        title = self._title
        is_mock_meat = catalogue.food(named.food).aisle is Aisle.MEAT and named.precedes("all_of")  # "salame di tonno"
        is_named_after = self._is_a_form(named, title) or bool(is_mock_meat and self._qualifier(named, title))
        return named.food in self._made or named.word in self._words or is_named_after or self._can_make(named, title)

    def _is_a_form(self, named: Named, passage: Passage) -> bool:
        """The cream of "cashew cream" and the rice of "cauliflower rice" only say what was done to a listed food."""
        return (source := self._qualifier(named, passage)) is not None and kinship.is_a_form_of(named.food, source)

    def _is_a_shape(self, food: FoodId) -> bool:
        return any(kinship.is_a_form_of(food, one) for one in self._listed)

    def _is_called_so(self, named: Named, earlier: Sequence[Passage]) -> bool:
        """By that very word: courgettes cut "like spaghetti" are then "the spaghetti", but never "the pasta"."""
        is_plain, word = _is_plain(named.food), wording.whole_words(named.word)
        pictures = [self._title] if is_plain else [self._title, *earlier]
        is_pictured = self._is_a_shape(named.food) and any(word.search(fold(one.text)) for one in pictures)
        is_added = named.follows("taking_in") or (is_plain and (named.follows("beside") or named.follows("amount")))
        return (named.word in self._words or is_pictured) and not is_added

    def _is_a_result(self, named: Named, here: Passage) -> bool:
        """Anything is blended "to a cream". "Into cream" pours some in, unless it is said of what can become that."""
        sources = self._used(here.up_to(named)) if _is_plain(named.food) else self._listed
        return named.follows("turning_into") and (
            (named.is_an_outcome and kinship.has_forms(named.food))
            or (" " not in named.word and any(kinship.is_a_form_of(named.food, one) for one in sources))
            or self._can_make(named, here)
        )

    def _is_made_here(self, named: Named, here: Passage, earlier: Sequence[Passage]) -> bool:
        food, brought = named.food, named.is_brought
        is_announced = (
            not brought and named.follows("a_new_one") and (named.precedes("made_with") or self._qualifier(named, here))
        )
        if is_announced or named.follows("making") or named.precedes("made_after"):
            return True
        if brought and (named.follows("a_new_one") or named.follows("amount")):
            return False
        if catalogue.is_a(food, _STOCK):
            return self._is_a_pot_of(named, here, earlier)
        if not _is_of_dough(food):
            return self._work_done(named, here, earlier) >= self._work_needed(named, here)
        is_homely, shown_by = food in kinship.group("from_dough"), "forming" if food in self._promised else "kneading"
        is_formed = any(map(_is_of_dough, self._made - self._promised)) or any(
            one.says(shown_by) or (is_homely and self._is_a_dough(one)) for one in earlier
        )
        return is_formed and (not brought or (is_homely and named.follows("definite")))

    def _work_done(self, named: Named, here: Passage, earlier: Sequence[Passage]) -> Work:
        """By the step that has done most. What no step names must be in something, unless this is poured in."""
        counts = [(len(self._makings(named, here, self._used(one))), one.says("working")) for one in earlier]
        if not (named.follows("taking_in") or named.follows("pouring")):
            unsaid = len(self._makings(named, here, self.unsaid))
            counts.append((unsaid, unsaid > 1))
        return max(Work.of(*one) for one in counts)

    def _work_needed(self, named: Named, here: Passage) -> Work:
        """More for what is added, usually bought or harmful if bought, and less for what the dish is named after."""
        food, is_added = named.food, named.follows("taking_in")
        is_suspect = food in kinship.group("usually_bought") or self._is_unfit(food)
        if food in self._promised or self._qualifier(named, here):
            return Work.ONE_WORKED if is_added or (named.is_brought and is_suspect) else Work.NAMED
        if not kinship.is_dish(food):
            return Work.NEVER_ENOUGH if is_added else Work.COMBINED
        is_there = named.follows("definite") and not is_added and not is_suspect
        if not named.is_brought:
            return Work.NAMED if is_there or named.follows("a_new_one") else Work.ONE_WORKED
        if kinship.can_make(food, _WATER):  # anything makes a salad, so "with the salad" is another one
            return Work.NEVER_ENOUGH
        return Work.NAMED if is_there else Work.COMBINED

    def _is_a_pot_of(self, stock: Named, here: Passage, earlier: Sequence[Passage]) -> bool:
        """An onion is in every dish that calls for a stock, so something must have been left to cook in water."""
        begun = [*dropwhile(lambda one: not self._makings(stock, here, self._used(one)), earlier)]
        pot = begun if begun and (stock.follows("taking_in") or stock.follows("cooking_in")) else earlier
        has_water = any(_WATER in self._used(one) and not one.says("a_splash") for one in pot)
        is_poached = any(one.says("poaching") for one in begun)
        return (has_water or is_poached) and not any(one.says("draining") for one in pot)

    def _can_make(self, named: Named, passage: Passage) -> bool:
        if _is_of_dough(food := named.food):
            return self._can_form(named, passage)
        return not _is_plain(food) and bool(self._makings(named, passage, self._listed))

    def _can_form(self, named: Named, passage: Passage) -> bool:
        """Flour makes anything of dough. Potatoes make a "potato pizza", and no other."""
        if any(kinship.can_make(named.food, one) and not _is_flour(one) for one in self._listed):  # a pizza on pitta
            return True
        qualifier = self._qualifier(named, passage)
        has_body = qualifier is not None and not kinship.group("give_body").isdisjoint(catalogue.lineage(qualifier))
        is_assembled = named.food not in kinship.group("from_dough") and any(map(_is_of_dough, self._listed))
        if is_assembled and len(self._makings(named, passage, self._listed)) > 1:  # a tiramisu of biscuits
            return True
        return (self._has_flour or has_body) and (
            self._has_a_dough or named.follows("making") or any(map(_is_of_dough, self._made))
        )

    def _makings(self, named: Named, passage: Passage, among: Sequence[FoodId]) -> set[FoodId]:
        """Those of these foods that go into it; none where they lack what it cannot do without."""
        food, qualifier = named.food, self._qualifier(named, passage)
        inside = (catalogue.food(food).contains | kinship.short_names(food)) - {food, "spices"}  # salt is one
        found = {one for one in among if not inside.isdisjoint(_called(one) | _its_one_source(one))}
        if not kinship.is_dish(food):
            flesh = _FLESH.intersection(catalogue.food(one).aisle for one in inside if food.startswith(one))
            return found if flesh <= {catalogue.food(one).aisle for one in self._listed} else set()  # "beef stock"
        essential = {one for one in among if kinship.can_make(food, one) or qualifier in _names_of(one)}
        return essential and essential | found

    def _qualifier(self, named: Named, passage: Passage) -> FoodId | None:
        """The listed food in "chickpea salad" or "pesto di rucola"."""
        comes_first = wording.vocabulary(named.language)["dish_comes_first"]
        for other in passage.foods:
            gap = passage.text[named.end : other.start] if comes_first else passage.text[other.end : named.start]
            if gap and wording.fits("made_of", named.language, fold(gap)) and self._is_listed(other.food):
                return other.food
        return None

    def _used(self, passage: Passage) -> list[FoodId]:
        """The listed foods that it names, and the water."""
        named = {one.food for one in passage.foods if self._is_listed(one.food) or one.food == _WATER}
        meant = {one for one in self._listed if not named.isdisjoint(_called(one))}
        return [*meant, *(food for food in named if not any(food in _called(one) for one in meant))]

    def _is_a_dough(self, passage: Passage) -> bool:
        """Flour meets something wet, and is not just a thickener or a coat for meat."""
        names = {name for food in self._used(passage) if food != _STARCH for name in _names_of(food)}
        has_both = all(not names.isdisjoint(kinship.group(one)) for one in ("make_dough", "bind_dough"))
        return has_both and names.isdisjoint({"meat", "fish"})

    def _note(self, named: Named) -> None:
        """A pound cake is also "the cake". What only looks like a food keeps the one word that it was given."""
        self._words.add(named.word)
        if not _is_plain(food := named.food) and (self._has_flour or not self._is_a_shape(food)):
            self._made |= _names_of(food)
            self._made |= {name for name in kinship.short_names(food) if kinship.is_dish(name) or _is_of_dough(name)}


def _is_what_is_in_the_pot(named: Named, earlier: Sequence[Passage]) -> bool:
    """Once something has simmered, "skim the broth" asks for none. "Ladle in the broth" does."""
    is_asked_for = named.is_brought or named.follows("pouring") or named.follows("cooking_in")
    is_there = named.food == _STOCK and named.follows("definite") and not is_asked_for
    return is_there and any(one.says("simmering") for one in earlier)


@lru_cache(maxsize=4096)
def _is_plain(food_id: FoodId) -> bool:
    """Whether no home cook could make it of other foods."""
    food = catalogue.food(food_id)
    if kinship.is_dish(food_id) or _is_of_dough(food_id):
        return False
    is_made_of_others = bool(food.contains or kinship.short_names(food_id) - {food_id})
    return not is_made_of_others or food.aisle in {Aisle.PRODUCE, *_FLESH} or kinship.is_raw(food_id)


def _is_of_dough(food_id: FoodId) -> bool:
    food = catalogue.food(food_id)
    if food_id in kinship.group("from_dough"):
        return True
    is_floury = Allergen.GLUTEN in (food.allergens or ()) and food.nutrients and food.nutrients.carbohydrate > _FLOURY
    is_a_grain = "cereal" in _names_of(food_id) or _is_flour(food_id)
    return bool(is_floury) and not (is_a_grain or kinship.is_dish(food_id) or food.aisle in _NEVER_OF_DOUGH)


def _is_flour(food: FoodId) -> bool:
    return not kinship.group("make_dough").isdisjoint(_names_of(food))


def _names_of(food: FoodId) -> set[FoodId]:
    return {*catalogue.lineage(food), *kinship.loose_names(food)}


def _called(food: FoodId) -> set[FoodId]:
    return _names_of(food) | kinship.short_names(food)


def _its_one_source(food: FoodId) -> frozenset[FoodId]:
    """Passata will do for the tomato of a sauce, and cornmeal for the corn of an arepa."""
    inside = catalogue.food(food).contains
    return inside if len(inside) == 1 else frozenset()


def _heads(title: Passage) -> Iterator[Named]:
    """What the title says that the dish is: the soup of "tomato soup with croutons"."""
    for named in title.foods:
        if wording.vocabulary(named.language)["dish_comes_first"]:
            if len(named.before.split()) < 2 and not named.follows("beside"):
                yield named
        elif named.precedes("ends_a_name") and not named.follows("after_the_name"):
            yield named
