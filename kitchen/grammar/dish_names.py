"""Which dishes a person's words name."""

import re
from datetime import date

from kitchen import cookbook
from kitchen.cookbook.wish import Wish, is_a_dish_first
from kitchen.grammar.days import days_off
from kitchen.grammar.meal_words import Rest, after, before, says
from kitchen.lexicon import names
from kitchen.lexicon.text import fold
from kitchen.plan.meal import Meal
from kitchen.plan.writing import title_in
from kitchen.recall.terms import holds
from kitchen.recipes import browsing
from kitchen.recipes.recipe_book import RecipeBook

_MOST_WORDS_IN_A_FOOD = 3


def dishes_named(text: str, book: RecipeBook, language: str) -> list[str]:
    """One for "carbonara"; several for "risotto". Their own first, then a title, then an alias."""
    if is_at_someones(text, language):
        return []
    name = fold(bare(text, language))
    titles = {dish: fold(browsing.title_of(dish, book, language)) for dish in browsing.named(text, book, language)}
    own = [dish for dish in titles if dish not in cookbook.dishes()]
    exact = [dish for dish in own or titles if name in (dish, titles[dish])]
    if exact or own or is_an_outing(text, language):  # "pizza" is not the nearest dish to one
        return (exact or own)[:1]
    shared = {dish: len(_words(name) & _words(title)) for dish, title in titles.items()}
    return [dish for dish, count in shared.items() if count == max(shared.values())]


def is_a_dinner(text: str, book: RecipeBook, language: str) -> bool:
    """A dish or an evening out. A bare food may be shopping, or a date on a pack."""
    is_a_dish = bool(dishes_named(text, book, language)) and not _names_only_a_food(text, language)
    return is_a_dish or is_an_outing(text, language)


def is_an_outing(text: str, language: str) -> bool:
    """A dinner that nobody cooks, with where, with whom or why. With anything else it is talk: "sushi is cheap"."""
    if (rest := after("outing", text, language)) is None:
        return is_at_someones(after("having_dinner", text, language) or "", language)
    is_somewhere = (place := after("at", rest, language)) and after("no_host", place, language) is None
    goes_on = not rest[:1].isalnum() or is_somewhere or after("goes_on", rest, language) is not None
    return bool(goes_on) or any(names.exact(said, language) for said in (text, rest))  # pizza margherita


def is_at_someones(text: str, language: str) -> bool:
    host = after("at", text, language)
    return bool(host and not host[0].isdigit() and after("no_host", host, language) is None)


def is_only_a_food(text: str, language: str) -> bool:
    """Eggs are; lasagne are a dish too."""
    name = bare(before("is_meant", text, language) or text, language)
    food = names.exact(name, language)
    return food is not None and {food, fold(name)}.isdisjoint(cookbook.dishes()) and not is_a_dish_first(name)


def is_a_remark(text: str, language: str) -> bool:
    """Of a dish and a day: "the pizza was Friday's" plans nothing."""
    rest = Rest(text, language)
    rest.take("no_remark")
    return says("remark", rest.text, language) or before("of", text, language) is not None


def meal_named(text: str, meals: list[Meal], language: str, today: date) -> Meal | None:
    """The one meal with all these words in its title. Not by a bare food: "drop the eggs" may mean the pantry's."""
    for day, rest in days_off(text, language, today, trailing=True):
        if found := [meal for meal in meals if meal.day == day and meal_goes_by(meal, rest, language)]:
            return found[0]
    found = [meal for meal in meals if not meal.cooked and meal_goes_by(meal, text, language)]
    found = [meal for meal in found if meal.pinned] or found
    return found[0] if len(found) == 1 and not is_only_a_food(text, language) else None


def meal_goes_by(meal: Meal, text: str, language: str) -> bool:
    said = set(re.findall(r"\w{3,}", fold(bare(text, language))))
    return bool(said) and said <= set(re.findall(r"\w+", fold(f"{title_in(meal, language)} {meal.note}")))


def title_goes_by(title: str, text: str, language: str) -> bool:
    """By its words, or by another name for a food in it: "the brats"."""
    dish = bare(text, language)
    return holds(title, dish) or names.exact(dish, language) in Wish.read(title, language).wanted.foods


def bare(text: str, language: str) -> str:
    """Without its article."""
    return after("article", text, language) or text


def _names_only_a_food(text: str, language: str) -> bool:
    """The search for a dish skips idle words, so to it "we'll want bread" is "bread"."""
    words, sought = text.split(), Wish.read(text, language).wanted.stems
    spans = (" ".join(words[at : at + 1 + more]) for at in range(len(words)) for more in range(_MOST_WORDS_IN_A_FOOD))
    foods = (span for span in spans if is_only_a_food(span, language))
    return is_only_a_food(text, language) or any(Wish.read(food, language).wanted.stems == sought for food in foods)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text))
