"""A recipe's text, held against its ingredients."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from kitchen import catalogue
from kitchen.audit.making import Making, Passage
from kitchen.audit.pinning import is_staple
from kitchen.food import OWN, Aisle, Allergen, Food, FoodId, Label
from kitchen.lexicon import kinship, wording
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import Named
from kitchen.pantry import Pantry
from kitchen.recipe import Order, Recipe

_NO_LABEL = Label()
_CLAUSE = re.compile(r"(?:^|(?<=[.!?]) |[,;:] | [-–—] |—)((?:(?![,;:.!?] | [-–—] |—).)+[.!?]?)")


class Method:
    """Sorts the foods that a recipe names into the listed, the `unlisted` and those `to_check` against the diners.

    `steps`, `tip` and `note` are as they may be shown. A model's remark about a food that is not in the dish ("cream is
    for cowards") is cut from its step: that costs no second draft, and if it was an order after all, nobody gets it.
    """

    def __init__(self, recipe: Recipe, listed: Sequence[FoodId], pantry: Pantry, order: Order) -> None:
        self.unlisted: list[FoodId] = []
        self.to_check: list[FoodId] = []
        self._order, self._listed, self._is_a_draft = order, listed, not recipe.dish
        self._left_out = [one.food for one in recipe.ingredients if one.optional and one.food not in listed]
        self._families = {family for food in listed for family in catalogue.lineage(food)}
        self._loose = {name for food in listed for name in kinship.loose_names(food)}
        put_by = (food for food in listed if order.labels.get(food, _NO_LABEL).portion)
        self._loose.update(name for food in put_by for name in kinship.short_names(food))
        self._short = {name for food in listed if not is_staple(food, order) for name in self._short_names(food)}

        texts = [wording.visible(text) for text in (recipe.title, *recipe.steps, recipe.tip, recipe.note)]
        language = wording.language_of(" ".join(texts[:-2]), recipe.language)
        own = wording.own_in(texts, (*listed, *self._left_out, *pantry.foods(), *avoidable(order)))
        title, *steps, tip, note = (Passage(text, wording.read(text, language, own)) for text in texts)
        self._making = Making((title, *steps), listed, self._goes_by, self._is_unfit)

        self.steps = tuple(map(self._step, recipe.steps, steps, count()))
        inside = {one for food in listed for one in catalogue.food(food).contains if not kinship.is_raw(one)}
        promised = [named for named in title.foods if named.food in inside or self._making.is_promised(named)]
        lacking = [one.food for one in title.foods if one not in promised and not self._is_accounted_for(one)]
        self.unlisted += lacking
        self.to_check += lacking
        self.tip = recipe.tip if self._is_harmless(tip) else wording.vocabulary(language)["any_tip"]
        self.note = recipe.note if self._is_harmless(note) else ""
        own_names = [food.removeprefix(OWN) for food in listed if food.startswith(OWN)]
        self.not_food = wording.not_food("\n".join((*texts[:-2], *own_names)))

    def _step(self, written: str, step: Passage, index: int) -> str:
        """Says "if you have any" of an optional food that is not there, and "ours" of what must not be bought."""
        text, gaps = step.text, list[tuple[int, int, str]]()
        for named in step.foods:
            words, rest = wording.vocabulary(named.language), named.precedes("rest_of_name")
            end = named.end + (rest.end() if rest else 0)
            if not self._is_listed(named) and self._making.makes(named, index):
                mark = f" {words['made_here']}"
                if self._is_unfit(named.food) and not text.startswith(mark, end):
                    gaps.append((end, end, mark))
            elif self._is_accounted_for(named):
                continue
            elif self._is_a_draft and not self._was_optional(named.food) and (remark := _remark(named, step)):
                gaps.append(remark)
            else:
                self.to_check.append(named.food)
                hedge, said = f" {words['if_there']}", named.precedes("hedge")
                if kinship.is_raw(named.food) or not (text.startswith(hedge, end) or self._was_optional(named.food)):
                    self.unlisted.append(named.food)
                elif not text.startswith(hedge, end):
                    gaps.append((end, named.end + said.end() if said else end, hedge))
        pieces, at = [], 0
        for start, end, words_added in sorted(gaps):
            pieces += [text[at:start], words_added] if start >= at else []
            at = max(at, end)
        return "".join(pieces) + text[at:] if gaps else written

    def _is_listed(self, named: Named) -> bool:
        """Under its own name, a wider one, or that of a state which cooking brings it to: "the cooked rice"."""
        said, language = named.word, named.language
        if any(
            one in self._families or one in self._loose
            for one in (named.food, wording.without_its_state(said, language))
        ):
            return True
        if wording.fits("an_omelette", language, said):
            return not self._families.isdisjoint(kinship.group("set_like_eggs"))
        head = 0 if wording.vocabulary(language)["dish_comes_first"] else -1
        # "The tortillas" are whichever are listed. "The butter" is butter, whatever butter of peanuts is.
        return said not in _its_names(named.food, language) and any(
            said == name.split()[head] for food in self._listed for name in _its_names(food, language)
        )

    def _goes_by(self, food: FoodId) -> bool:
        return food in self._families or food in self._loose or food in self._short or is_staple(food, self._order)

    def _is_accounted_for(self, named: Named) -> bool:
        food = named.food
        if self._is_listed(named) or (is_staple(food, self._order) and is_small_talk(food, self._order)):
            return True
        # These may be another food than the one listed, so the diners have their say.
        within = kinship.short_names(food) - {food}
        is_a_blend = len(within) > 1 and all(map(self._goes_by, within))  # garlic butter
        is_a_kind = any(kinship.may_stand_for(general, food) for general in self._listed)
        if self._goes_by(food) or is_a_blend or is_a_kind or named.is_a_figure or self._is_a_nickname(named):
            self.to_check.append(food)
            return True
        return False

    def _is_a_nickname(self, named: Named) -> bool:
        """With kimchi listed and never named, "the cabbage" is the kimchi. So is "the melon" the watermelon."""
        return named.follows("definite") and any(_is_akin(named, catalogue.food(food)) for food in self._making.unsaid)

    def _is_harmless(self, advice: Passage) -> bool:
        """A tip may speak of any food that the table can eat."""
        foreign = (one.food for one in advice.foods if one.food not in self._families)
        is_unfit = any(self._is_unfit(food) and not is_small_talk(food, self._order) for food in foreign)
        return not is_unfit and not wording.not_food(advice.text)

    def _is_unfit(self, food: FoodId) -> bool:
        return not self._order.allows(food)

    def _was_optional(self, food: FoodId) -> bool:
        return any(
            catalogue.is_a(one, food) or food in kinship.loose_names(one) or food in kinship.short_names(one)
            for one in self._left_out
        )

    def _short_names(self, food: FoodId) -> frozenset[FoodId]:
        return kinship.short_names(food) | self._order.labels.get(food, _NO_LABEL).contains


def brought_in(suspects: Iterable[str], recipe: Recipe, order: Order) -> list[str]:
    """Of the words that a second reader takes for extra foods, those that a step does say and no ingredient goes by.

    The audit knows only the catalogue's foods, so it cannot see "add the frosting" by itself.
    """
    listed = [one.food for one in recipe.ingredients]
    its_own = {name for food in listed for name in (*catalogue.lineage(food), *kinship.loose_names(food))}
    names = fold(" ".join(catalogue.food(food).name(recipe.language) for food in listed))
    steps = fold(" ".join(recipe.steps))

    def is_extra(words: str) -> bool:
        said, foods = wording.whole_words(words), wording.foods_named(words, recipe.language)
        is_listed = foods and all(food in its_own or is_staple(food, order) for food in foods)
        return bool(words and said.search(steps)) and not (is_listed or said.search(names))

    return [words for words in map(wording.visible, suspects) if is_extra(words)]


def _is_akin(named: Named, listed: Food) -> bool:
    food, name = catalogue.food(named.food), _its_names(listed.id, named.language)[0]
    is_its_vegetable = food.aisle is Aisle.PRODUCE and any(catalogue.is_a(one, food.id) for one in listed.contains)
    are_of_wheat = all(one.aisle is Aisle.GRAINS and Allergen.GLUTEN in (one.allergens or ()) for one in (food, listed))
    return (" " not in name and named.word[:-1] in name) or (
        (is_its_vegetable or are_of_wheat) and not named.is_brought
    )


def _remark(named: Named, step: Passage) -> tuple[int, int, str] | None:
    """How to cut the clause that names it, if that clause gives no order and the step can do without it."""
    clauses = list(_CLAUSE.finditer(step.text))
    at = sum(clause.start() <= named.start for clause in clauses) - 1
    opens_a_sentence = step.text[: clauses[at].start()].endswith((".", "!", "?"))
    last = next((one for one in clauses[at:] if one[1][-1] in ".!?"), clauses[-1]) if opens_a_sentence else clauses[at]
    start, end = clauses[at].start(), last.end()
    words = wording.folded_with_is(step.text[clauses[at].start(1) : end])
    is_a_topic = named.start == clauses[at].start(1) and named.precedes("is_talked_of")
    is_no_order = is_a_topic or wording.pattern("remark", named.language).match(words)
    if not start or not is_no_order or named.is_brought or any(map(str.isdigit, words)):
        return None
    return start, end, step.text[end - 1] if not opens_a_sentence and step.text[end - 1] in ".!?" else ""


def _its_names(food: FoodId, language: str) -> tuple[str, ...]:
    return tuple(fold(catalogue.food(food).name(language, one=one)) for one in (True, False))


def avoidable(order: Order) -> tuple[FoodId, ...]:
    """The foods that an order knows by name, some of which the catalogue does not."""
    return (*order.labels, *order.restrictions.foods, *order.restrictions.dislikes)


def is_small_talk(food: FoodId, order: Order) -> bool:
    """Advice to eat some fruit offers nobody the one fruit that they avoid."""
    return food in kinship.group("small_talk") and food not in order.restrictions.foods
