"""What a recipe makes from its own ingredients, as against what a step brings in.

A food that is not listed is made only where it is a preparation, the recipe has what it takes, and the text shows it
being made: it is the dish itself, or a step says to make it, or a step works its makings and a later one speaks of it
as already there. The words are in `data/<language>/cooking.toml`.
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

_SOLD_AS_THEY_GROW = (Aisle.PRODUCE, Aisle.MEAT, Aisle.FISH)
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


class Making:
    """Reads a recipe in order, since a thing must be made before it is used."""

    def __init__(
        self, title: Passage, steps: Sequence[Passage], listed: Sequence[FoodId], is_listed: Callable[[FoodId], bool]
    ) -> None:
        self._listed, self._is_listed, self._title, self._steps = listed, is_listed, title, steps
        self._has_a_dough = any(_says("forming", step) or self._is_a_dough(step) for step in steps)
        self._made: set[FoodId] = set()
        self._promised = {named.food for named in title.foods}
        for head in filter(self.is_promised, _heads(title)):
            self._note(head.food)

    def makes(self, named: Named, step: int) -> bool:
        """Whether this mention, in that step, is of something that the recipe has made by then."""
        if named.follows("bought") or named.precedes("bought_after"):
            return False
        if named.food in self._made:
            return not (_is_of_dough(named.food) and named.follows("another_one"))
        # Whatever the foods in the pan turn into, nothing has been added to them.
        is_a_result = named.follows("turning_into") and not kinship.is_raw(named.food)
        if is_made := is_a_result or (is_a_preparation(named.food) and self._is_made_here(named, step)):
            self._note(named.food)
        return is_made

    def is_promised(self, named: Named) -> bool:
        """For a food of the title, once the steps are read. "Pasta al pesto" need not say "pesto" again."""
        return named.food in self._made or (is_a_preparation(named.food) and self._can_make(named, self._title))

    def _is_made_here(self, named: Named, step: int) -> bool:
        food, here = named.food, self._steps[step]
        earlier = [
            *self._steps[:step],
            Passage(here.text[: named.start], [one for one in here.foods if one.end <= named.start]),
        ]
        is_announced, is_the_result = named.follows("making"), named.follows("becoming")
        if named.follows("a_new_one") and named.precedes("made_with"):
            is_announced = not (named.follows("beside") or named.follows("taking_in"))
        if named.follows("pointed_at") and not _is_of_dough(food):
            return any(map(self._used, earlier))
        if _is_of_dough(food):
            is_ours = is_announced or is_the_result or (named.follows("definite") and not named.follows("taking_in"))
            shown_by = "forming" if food in self._promised else "kneading"
            is_formed = (
                is_announced or is_the_result or any(_says(shown_by, one) or self._is_a_dough(one) for one in earlier)
            )
            return is_ours and is_formed and not named.follows("beside") and self._can_form(named, here)
        if is_the_result and any(self._used(one) for one in earlier):
            is_a_shape = kinship.is_dish(food) and kinship.is_a_shape(food)
            return is_a_shape or _says("working", earlier[-1]) or self._can_make(named, here)
        if is_announced:
            return self._can_make(named, here)
        return named.follows("definite") and self._was_worked(named, here, earlier)

    def _was_worked(self, named: Named, here: Passage, earlier: Sequence[Passage]) -> bool:
        """One step has made it of its makings. It takes less to believe so where the dish is named after it."""
        food = named.food
        is_expected = _is_a_dish_or_sauce(food) and (food in self._promised or self._qualifier(named, here) is not None)
        if not is_expected and (named.follows("taking_in") or (_is_of_anything(food) and named.follows("beside"))):
            return False
        if catalogue.is_a(food, _STOCK):
            return not named.follows("pouring") and self._is_a_pot_of(named, here, earlier)
        within = kinship.short_names(food) - {food}  # the garlic and the butter of garlic butter
        for passage in earlier:
            makings = self._makings(named, here, used := self._used(passage))
            is_all_there = bool(within) and within <= {it for one in used for it in _called(one)}
            is_alike = not kinship.is_dish(food) and bool(_sharing(food, used))
            is_enough = is_all_there or len(makings) > 1 or (is_expected and (bool(makings) or is_alike))
            if len(makings) > (0 if _is_of_anything(food) else 2) or (is_enough and _says("working", passage)):
                return True
        return False

    def _is_a_pot_of(self, stock: Named, here: Passage, earlier: Sequence[Passage]) -> bool:
        """An onion is in every dish that calls for a stock, so it must have been covered in water, and left in it."""
        begun = [*dropwhile(lambda one: not self._makings(stock, here, self._used(one)), earlier)]
        has_water = any(_WATER in self._used(one) and not _says("a_splash", one) for one in begun)
        return has_water and not any(_says("draining", one) for one in begun)

    def _can_make(self, named: Named, passage: Passage) -> bool:
        if _is_of_dough(named.food):
            return self._can_form(named, passage)
        is_alike = not kinship.is_dish(named.food) and len(_sharing(named.food, self._listed)) > 1
        return is_alike or bool(self._makings(named, passage, self._listed))

    def _can_form(self, named: Named, passage: Passage) -> bool:
        """Flour makes anything of dough. Potatoes make a "potato pizza", and no other."""
        if kinship.is_dish(named.food) and any(_is_a_base(named.food, one) for one in self._listed):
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
        self._made |= {food, *filter(is_a_preparation, (*catalogue.lineage(food), *kinship.loose_names(food)))}
        self._made |= {name for name in kinship.short_names(food) if kinship.is_dish(name)}


@lru_cache(maxsize=4096)
def is_a_preparation(food_id: FoodId) -> bool:
    """Whether a home cook could make it of other foods."""
    food = catalogue.food(food_id)
    if kinship.is_dish(food_id) or _is_of_dough(food_id):
        return True
    is_made_of_others = bool(food.contains or kinship.short_names(food_id) - {food_id})
    return is_made_of_others and food.aisle not in _SOLD_AS_THEY_GROW and not kinship.is_raw(food_id)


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


def _is_a_dish_or_sauce(food: FoodId) -> bool:
    return kinship.is_dish(food) or catalogue.food(food).aisle is Aisle.CONDIMENTS


def _is_of_anything(food: FoodId) -> bool:
    return kinship.is_dish(food) and kinship.can_make(food, _WATER)


def _sharing(food: FoodId, among: Iterable[FoodId]) -> set[FoodId]:
    """Those that carry what it carries: the milk and the eggs of an ice cream."""
    carried = (catalogue.food(food).allergens or frozenset()) & _TELLING
    return {one for one in among if not carried.isdisjoint(catalogue.food(one).allergens or ())}


def _names_of(food: FoodId) -> set[FoodId]:
    return {*catalogue.lineage(food), *kinship.loose_names(food)}


def _called(food: FoodId) -> set[FoodId]:
    return _names_of(food) | kinship.short_names(food)


def _says(key: str, passage: Passage) -> bool:
    return bool(wording.pattern(key).search(fold(passage.text)))


def _heads(title: Passage) -> Iterator[Named]:
    """What the title says that the dish is: the soup of "tomato soup with croutons"."""
    for named in title.foods:
        if wording.vocabulary(named.language)["dish_comes_first"]:
            if len(named.before.split()) < 2 and not named.follows("beside"):
                yield named
        elif named.precedes("ends_a_name") and not named.follows("after_the_name"):
            yield named
