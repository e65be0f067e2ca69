"""A recipe's text, held against its ingredients."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from kitchen import catalogue
from kitchen.food import OWN, FoodId, Label
from kitchen.lexicon import kinship
from kitchen.lexicon.text import fold
from kitchen.pantry import Pantry
from kitchen.recipe import Order, Recipe
from kitchen.recipes import wording
from kitchen.recipes.pinning import is_staple
from kitchen.recipes.wording import Named

_NO_LABEL = Label()


class Method:
    """Sorts the foods that a recipe names into the listed, the `unlisted` and those `to_check` against the diners."""

    def __init__(self, recipe: Recipe, listed: Sequence[FoodId], pantry: Pantry, order: Order) -> None:
        self.unlisted: list[FoodId] = []
        self.to_check: list[FoodId] = []
        self._order, self._listed = order, listed
        self._left_out = [one.food for one in recipe.ingredients if one.optional and one.food not in listed]
        self._families = {family for food in listed for family in catalogue.lineage(food)}
        self._loose = {name for food in listed for name in kinship.loose_names(food)}
        self._short = {name for food in listed if not is_staple(food, order) for name in self._short_names(food)}

        texts = [wording.visible(text) for text in (recipe.title, *recipe.steps, recipe.tip, recipe.note)]
        language = wording.language_of(" ".join(texts[:-2]), recipe.language)
        known = (*listed, *self._left_out, *pantry.foods(), *avoidable(order))
        own = wording.own_in(texts, known)
        readings = [wording.read(text, language, own) for text in texts]
        title, *steps, tip, note = readings
        self._made = {*self._dishes_of_title(title), *self._dishes(texts[:-2], readings)}
        self._made |= {name for dish in self._made for name in kinship.short_names(dish) if kinship.is_dish(name)}

        self.unlisted += [named.food for named in title if not self._is_accounted_for(named.food)]
        self.to_check += self.unlisted
        self.steps = tuple(map(self._step, recipe.steps, texts[1:], steps))
        self._made.update(self._dishes(texts[-2:], (tip, note)))
        self.to_check += [named.food for named in (*tip, *note) if self._is_suggested(named.food)]
        own_names = [food.removeprefix(OWN) for food in listed if food.startswith(OWN)]
        self.not_food = wording.not_food("\n".join((*texts, *own_names)))

    def _step(self, step: str, text: str, foods: Sequence[Named]) -> str:
        """The step, saying "if you have any" of an optional food that is not there."""
        gaps: list[tuple[int, int, str]] = []
        for named in foods:
            if self._is_accounted_for(named.food):
                continue
            self.to_check.append(named.food)
            hedge = " " + wording.vocabulary(named.language)["if_there"]
            rest, said = named.precedes("rest_of_name"), named.precedes("hedge")
            end = named.end + (rest.end() if rest else 0)
            if kinship.is_raw(named.food) or not (text.startswith(hedge, end) or self._was_optional(named.food)):
                self.unlisted.append(named.food)
            elif not text.startswith(hedge, end):
                gaps.append((end, named.end + said.end() if said else end, hedge))
        for start, end, hedge in reversed(gaps):
            text = text[:start] + hedge + text[end:]
        return text if gaps else step

    def _is_accounted_for(self, food: FoodId) -> bool:
        if food in self._families or food in self._loose or self._is_home_made(food):
            return True
        if is_staple(food, self._order) and is_small_talk(food, self._order):
            return True
        # These may be another food than the one listed, so the diners have their say.
        akin = food in self._short or self._is_made(food) or self._is_mixed(food) or is_staple(food, self._order)
        if akin or any(kinship.may_stand_for(general, food) for general in self._listed):
            self.to_check.append(food)
            return True
        return False

    def _is_suggested(self, food: FoodId) -> bool:
        return food not in self._families and not self._is_home_made(food) and not is_small_talk(food, self._order)

    def _is_home_made(self, food: FoodId) -> bool:
        return self._is_made(food) and food not in kinship.group("sold_in_jars")

    def _is_made(self, food: FoodId) -> bool:
        return food in self._made and (food not in kinship.group("from_dough") or self._can_make(food))

    def _is_mixed(self, food: FoodId) -> bool:
        return food in kinship.group("mixed_at_home") and not self._families.isdisjoint(catalogue.food(food).contains)

    def _can_make(self, dish: FoodId) -> bool:
        return any(kinship.can_make(dish, food) for food in self._listed)

    def _was_optional(self, food: FoodId) -> bool:
        return any(
            catalogue.is_a(one, food) or food in kinship.loose_names(one) or food in kinship.short_names(one)
            for one in self._left_out
        )

    def _short_names(self, food: FoodId) -> frozenset[FoodId]:
        return kinship.short_names(food) | self._order.labels.get(food, _NO_LABEL).contains

    def _dishes_of_title(self, title: Sequence[Named]) -> Iterable[FoodId]:
        for named in title:
            if kinship.is_dish(named.food) and not named.follows("beside") and self._can_make(named.food):
                yield named.food

    def _dishes(self, texts: Sequence[str], readings: Sequence[Sequence[Named]]) -> Iterable[FoodId]:
        """What the recipe makes of its own foods: "shape into burgers", "chickpea salad", "pesto di rucola"."""
        for text, foods in zip(texts, readings, strict=False):
            yield from (named.food for named in foods if kinship.is_dish(named.food) and named.follows("making"))
            for pair in pairwise(foods):
                language = pair[0].language
                dish, food = pair if wording.vocabulary(language)["dish_comes_first"] else reversed(pair)
                gap = fold(text[pair[0].end : pair[1].start])
                is_listed = food.food in self._families or food.food in self._loose or food.food in self._short
                if kinship.is_dish(dish.food) and is_listed and wording.fits("made_of", language, gap):
                    yield dish.food


def avoidable(order: Order) -> tuple[FoodId, ...]:
    """The foods that an order knows by name, some of which the catalogue does not."""
    return (*order.labels, *order.restrictions.foods, *order.restrictions.dislikes)


def is_small_talk(food: FoodId, order: Order) -> bool:
    """Advice to eat some fruit offers nobody the one fruit that they avoid."""
    return food in kinship.group("small_talk") and food not in order.restrictions.foods
