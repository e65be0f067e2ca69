"""Which dishes a person's words name."""

import re

from kitchen import cookbook
from kitchen.cookbook.wish import Wish
from kitchen.grammar.plan import after, is_only_a_food
from kitchen.lexicon import names
from kitchen.lexicon.text import fold
from kitchen.recipes import browsing
from kitchen.recipes.recipe_book import RecipeBook

_MOST_WORDS_IN_A_FOOD = 3


def dishes_named(text: str, book: RecipeBook, language: str) -> list[str]:
    """One for "carbonara" or a recipe of the household's; several for "risotto". A title counts before an alias."""
    if after("at_someones", text, language) is not None:
        return []
    name = fold(after("article", text, language) or text)
    titles = {dish: fold(browsing.title_of(dish, book, language)) for dish in browsing.named(text, book, language)}
    own = [dish for dish in titles if dish not in cookbook.dishes()]
    exact = [dish for dish, title in titles.items() if name in (dish, title)]
    if exact or own or after("outing", text, language) is not None:  # "pizza" is not the nearest dish to one
        return (exact or own)[:1]
    shared = {dish: len(_words(name) & _words(title)) for dish, title in titles.items()}
    return [dish for dish, count in shared.items() if count == max(shared.values())]


def is_a_dinner(text: str, book: RecipeBook, language: str) -> bool:
    """A dish or an evening out. A bare food may be shopping, or a date on a pack."""
    if (rest := after("outing", text, language)) is not None and _goes_on_as_an_outing(text, rest, language):
        return True
    return bool(dishes_named(text, book, language)) and not _names_only_a_food(text, language)


def _names_only_a_food(text: str, language: str) -> bool:
    """The search for a dish skips idle words, so to it "we'll want bread" is "bread"."""
    words, sought = text.split(), Wish.read(text, language).wanted.stems
    spans = (" ".join(words[at : at + 1 + more]) for at in range(len(words)) for more in range(_MOST_WORDS_IN_A_FOOD))
    foods = (span for span in spans if is_only_a_food(span, language))
    return is_only_a_food(text, language) or any(Wish.read(food, language).wanted.stems == sought for food in foods)


def _goes_on_as_an_outing(text: str, rest: str, language: str) -> bool:
    has_a_host = after("at_someones", text.removesuffix(rest).split()[-1] + " ", language) is not None
    names_it = any(names.exact(said, language) for said in (text, rest))  # pizza margherita
    return has_a_host or names_it or after("outing_goes_on", rest, language) is not None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text))
