"""What a recipe makes from its own ingredients, as against what a step brings in.

A food that is not listed is made if it is what the others turn into, or if the recipe has what it takes and a step
says to make it or refers to it ("the gravy"). One that a step brings in ("add the gravy") must have been worked first.
The words are in `data/<language>/cooking.toml`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile

from kitchen import catalogue
from kitchen.food import Aisle, Allergen, FoodId
from kitchen.lexicon import kinship, wording
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import Named

_NEVER_MADE = (Aisle.PRODUCE, Aisle.MEAT, Aisle.FISH)
_NEVER_OF_DOUGH = (Aisle.CONDIMENTS, Aisle.DRINKS)
_FLOURY = 20  # grams of carbohydrate in 100
_TELLING = frozenset(
    {Allergen.GLUTEN, Allergen.MILK, Allergen.EGGS, Allergen.FISH, Allergen.NUTS, Allergen.SESAME, Allergen.SOY}
)
_WATER, _STOCK = FoodId("water"), FoodId("stock")


@dataclass(frozen=True, slots=True)
class Passage:
    """The title or a step, and the foods that it names."""

    text: str
    foods: Sequence[Named]

    def says(self, key: str) -> bool:
        return bool(wording.pattern(key).search(fold(self.text)))

    def up_to(self, named: Named) -> "Passage":
        return Passage(self.text[: named.start], [one for one in self.foods if one.end <= named.start])


class Making:
    """Reads a recipe in order, since a thing must be made before it is used."""

    def __init__(
        self, title: Passage, steps: Sequence[Passage], listed: Sequence[FoodId], is_listed: Callable[[FoodId], bool]
    ) -> None:
        self._listed, self._is_listed, self._title, self._steps = listed, is_listed, title, steps
        self._has_a_dough = any(step.says("forming") or self._is_a_dough(step) for step in steps)
        said = {named.food for step in steps for named in step.foods}
        self.unsaid = [food for food in listed if said.isdisjoint(_names_of(food))]
        self._made: set[FoodId] = set()
        self._promised = {named.food for named in title.foods}
        for head in filter(self.is_promised, _heads(title)):
            self._note(head.food)

    def makes(self, named: Named, step: int) -> bool:
        """Whether this mention, in that step, is of something that the recipe has made by then."""
        food, here = named.food, self._steps[step]
        if named.follows("bought") or named.precedes("bought_after"):
            return False
        if self._is_a_form(named, here) or named.follows("turning_into"):  # nothing has been added to the pan
            is_made = True
        elif food in self._made:
            return not (named.follows("another_one") if _is_of_dough(food) else _is_plain(food) and is_brought(named))
        else:
            earlier = [*self._steps[:step], here.up_to(named)]
            is_made = _was_pictured(named, here, earlier) or (
                self._can_make(named, here) and self._is_made_here(named, here, earlier)
            )
        if is_made:
            self._note(food)
        return is_made

    def is_promised(self, named: Named) -> bool:
        """For a food of the title, once the steps are read. "Pasta al pesto" need not say "pesto" again."""
        return named.food in self._made or self._is_a_form(named, self._title) or self._can_make(named, self._title)

    def _is_a_form(self, named: Named, passage: Passage) -> bool:
        """The cream of "cashew cream" and the rice of "cauliflower rice" only say what was done to a listed food."""
        qualifier = self._qualifier(named, passage)
        return qualifier is not None and kinship.is_a_form_of(named.food, qualifier)

    def _is_made_here(self, named: Named, here: Passage, earlier: Sequence[Passage]) -> bool:
        food, brought = named.food, is_brought(named)
        is_announced = not brought and named.follows("a_new_one") and named.precedes("made_with")
        if is_announced or named.follows("making"):
            return True
        if brought and not named.follows("definite"):
            return False
        if _is_of_dough(food):
            is_homely = food in kinship.group("from_dough") or catalogue.food(food).aisle is Aisle.BAKERY
            shown_by = "forming" if food in self._promised else "kneading"
            is_formed = any(one.says(shown_by) or (is_homely and self._is_a_dough(one)) for one in earlier)
            return is_formed and (not brought or (food in kinship.group("from_dough") and not named.follows("taking_in")))
        if catalogue.is_a(food, _STOCK) and (brought or named.follows("pouring") or named.follows("cooking_in")):
            return self._is_a_pot_of(named, here, earlier)
        # What no step names must be in something.
        is_poured = named.follows("taking_in") or named.follows("pouring")
        unsaid = set() if is_poured else self._makings(named, here, self.unsaid)
        if brought or not (kinship.is_dish(food) or catalogue.is_a(food, _STOCK)):
            return len(unsaid) > 1 or self._was_worked(named, here, earlier)
        return bool(unsaid) or any(self._makings(named, here, self._used(one)) for one in earlier)

    def _was_worked(self, named: Named, here: Passage, earlier: Sequence[Passage]) -> bool:
        """One step has made it of its makings. It takes less to believe so where the dish is named after it."""
        food = named.food
        is_expected = food in self._promised or self._qualifier(named, here) is not None
        if not is_expected and (named.follows("taking_in") or kinship.can_make(food, _WATER)):
            return False
        least = 1 if is_expected else 2
        counts = ((len(self._makings(named, here, self._used(one))), one) for one in earlier)
        return any(count > 2 or (count >= least and one.says("working")) for count, one in counts)

    def _is_a_pot_of(self, stock: Named, here: Passage, earlier: Sequence[Passage]) -> bool:
        """An onion is in every dish that calls for a stock, so it must have been covered in water, and left in it."""
        begun = [*dropwhile(lambda one: not self._makings(stock, here, self._used(one)), earlier)]
        has_water = any(
            (_WATER in self._used(one) and not one.says("a_splash")) or one.says("poaching") for one in begun
        )
        return has_water and not any(one.says("draining") for one in begun)

    def _can_make(self, named: Named, passage: Passage) -> bool:
        food = named.food
        if _is_of_dough(food):
            return self._can_form(named, passage)
        is_alike = not kinship.is_dish(food) and len(_sharing(food, self._listed)) > 1
        return not _is_plain(food) and (is_alike or bool(self._makings(named, passage, self._listed)))

    def _can_form(self, named: Named, passage: Passage) -> bool:
        """Flour makes anything of dough. Potatoes make a "potato pizza", and no other."""
        if any(_is_a_base(named.food, one) for one in self._listed):
            return True
        qualifier = self._qualifier(named, passage)
        has_body = qualifier is not None and not kinship.group("give_body").isdisjoint(catalogue.lineage(qualifier))
        is_assembled = named.food not in kinship.group("from_dough") and any(map(_is_of_dough, self._listed))
        if is_assembled and len(self._makings(named, passage, self._listed)) > 1:  # a tiramisu of biscuits
            return True
        has_flour = any(not kinship.group("make_dough").isdisjoint(_names_of(one)) for one in self._listed)
        return self._has_a_dough and (has_flour or has_body)

    def _makings(self, named: Named, passage: Passage, among: Sequence[FoodId]) -> set[FoodId]:
        """Those of these foods that go into it; none where they lack what it cannot do without."""
        food, qualifier = named.food, self._qualifier(named, passage)
        inside = (catalogue.food(food).contains | kinship.short_names(food)) - {food}
        found = {one for one in among if not inside.isdisjoint(_called(one))}
        if not kinship.is_dish(food):
            return found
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
        """Flour meets something wet, and is not just a coat for meat."""
        names = {name for food in self._used(passage) for name in _names_of(food)}
        has_both = all(not names.isdisjoint(kinship.group(one)) for one in ("make_dough", "bind_dough"))
        return has_both and names.isdisjoint({"meat", "fish"})

    def _note(self, food: FoodId) -> None:
        """A pound cake is also "the cake", and banana muffins "the cakes"."""
        self._made |= {food, *(one for one in _names_of(food) if not _is_plain(one))}
        self._made |= {name for name in kinship.short_names(food) if kinship.is_dish(name)}


def is_brought(named: Named) -> bool:
    """Whether the words around it put it into the dish or beside it, or give it an amount."""
    before = ("taking_in", "beside", "amount", "insisted")
    return any(map(named.follows, before)) or named.precedes("going_in") is not None


def _was_pictured(named: Named, here: Passage, earlier: Sequence[Passage]) -> bool:
    """After "cut the courgettes like spaghetti", the spaghetti are the courgettes."""
    word = wording.whole_words(here.text[named.start : named.end])
    is_a_likeness = any(word.search(fold(one.text)) for one in earlier) and all(
        other.food != named.food for one in earlier for other in one.foods
    )
    return is_a_likeness and not _is_plain(named.food) and not is_brought(named)


@lru_cache(maxsize=4096)
def _is_plain(food_id: FoodId) -> bool:
    """Whether no home cook could make it of other foods."""
    food = catalogue.food(food_id)
    if kinship.is_dish(food_id) or _is_of_dough(food_id):
        return False
    is_made_of_others = bool(food.contains or kinship.short_names(food_id) - {food_id})
    return not is_made_of_others or food.aisle in _NEVER_MADE or kinship.is_raw(food_id)


def _is_of_dough(food_id: FoodId) -> bool:
    food = catalogue.food(food_id)
    if food_id in kinship.group("from_dough"):
        return True
    is_floury = Allergen.GLUTEN in (food.allergens or ()) and food.nutrients and food.nutrients.carbohydrate > _FLOURY
    is_a_grain = not _names_of(food_id).isdisjoint({"cereal", *kinship.group("make_dough")})
    return bool(is_floury) and not (is_a_grain or kinship.is_dish(food_id) or food.aisle in _NEVER_OF_DOUGH)


def _is_a_base(dish: FoodId, food: FoodId) -> bool:
    """A pitta does for a pizza with no kneading."""
    return kinship.can_make(dish, food) and kinship.group("make_dough").isdisjoint(_names_of(food))


def _sharing(food: FoodId, among: Iterable[FoodId]) -> set[FoodId]:
    """Those that carry what it carries: the milk and the eggs of an ice cream."""
    carried = (catalogue.food(food).allergens or frozenset()) & _TELLING
    return {one for one in among if not carried.isdisjoint(catalogue.food(one).allergens or ())}


def _names_of(food: FoodId) -> set[FoodId]:
    return {*catalogue.lineage(food), *kinship.loose_names(food)}


def _called(food: FoodId) -> set[FoodId]:
    return _names_of(food) | kinship.short_names(food)


def _heads(title: Passage) -> Iterator[Named]:
    """What the title says that the dish is: the soup of "tomato soup with croutons"."""
    for named in title.foods:
        if wording.vocabulary(named.language)["dish_comes_first"]:
            if len(named.before.split()) < 2 and not named.follows("beside"):
                yield named
        elif named.precedes("ends_a_name") and not named.follows("after_the_name"):
            yield named
