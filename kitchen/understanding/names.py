"""Reading what a household calls things: "rename wraps to tortillas", "scallions are the same as green onions"."""

from functools import partial
from typing import Literal

from kitchen import catalogue
from kitchen.actions.conversation import Confirm
from kitchen.actions.names import DeclareFree, JoinNames, LikenFood, NotFood, RenameFood, SplitNames, TellApart
from kitchen.actions.pantry import AskWhichFood, stock_change
from kitchen.food import OWN, FoodId
from kitchen.grammar.groceries import exactly_called, food_called, without_article
from kitchen.grammar.phrases import phrases
from kitchen.grammar.shopping import pattern
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.names import exact
from kitchen.lexicon.text import fold
from kitchen.region import stems
from kitchen.stock.booking import meant
from kitchen.stock.leftovers import is_leftover
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, read_as, readers


@readers.phrase("names.rename")
def rename(slots: Slots, context: Context) -> Actions:
    called, to = (without_article(slots[key], context.language) for key in ("one", "other"))
    lots = (lot for food in context.pantry.foods() for lot in context.pantry.lots_of(food))
    called = next((lot.name for lot in lots if stems(lot.name) == stems(called)), called)  # it may be shown as a plural
    food = food_called(called, context.language)
    return [RenameFood(called=called, to=to)] if not food.startswith(OWN) or _is_kept(food, context) else []


@readers.phrase("names.form")
def another_form(slots: Slots, context: Context) -> Actions:
    """ "The corn is fresh, not canned"."""
    language, called = context.language, without_article(slots["one"], context.language)
    to = f"{slots['other']} {called}" if food_words(language).head_is_last else f"{called} {slots['other']}"
    old, new = food_called(called, language), exactly_called(to, language)
    return [RenameFood(called=called, to=to)] if new and new != old and meant(context.pantry, old) else []


def is_free(free_of: Literal["gluten", "lactose"], slots: Slots, context: Context) -> Actions:
    """Of a food in stock: "Leo is gluten-free" is about Leo."""
    food = exactly_called(slots["one"], context.language)
    return [DeclareFree(food=food, free_of=free_of)] if food and meant(context.pantry, food) else []


readers.phrase("names.gluten_free")(partial(is_free, "gluten"))
readers.phrase("names.lactose_free")(partial(is_free, "lactose"))


@readers.phrase("names.join")
def same_thing(slots: Slots, context: Context) -> Actions:
    """The name that the catalogue knows stands behind the other."""
    names = [without_article(slots[key], context.language) for key in ("one", "other")]
    foods = [food_called(name, context.language) for name in names]
    if foods[1].startswith(OWN) and not foods[0].startswith(OWN):
        names.reverse()
        foods.reverse()
    is_a_name = len(names[0].split()) <= 2 or _is_kept(foods[0], context) or not foods[0].startswith(OWN)
    is_a_food = not foods[1].startswith(OWN) or _is_kept(foods[1], context)
    return [JoinNames(called=names[0], food=foods[1])] if is_a_name and is_a_food else []


@readers.phrase("names.is")
def just_is(slots: Slots, context: Context) -> Actions:
    """ "Jif is peanut butter", of a name in stock or one that means it already: "dinner is pizza" names nothing."""
    called, other = (without_article(slots[key], context.language) for key in ("one", "other"))
    food, known = food_called(called, context.language), exact(other, context.language)
    is_strange = _is_a_stranger(food, context)
    if is_strange and not known and pattern("not_food").search(fold(other)):
        return [NotFood(food=food)]
    is_another_name = food == known and stems(called) != stems(other)
    return [JoinNames(called=called, food=known)] if known and (is_strange or is_another_name) else []


@readers.phrase("names.split")
def two_things(slots: Slots, context: Context) -> Actions:
    """Two names that were run into one lot come apart."""
    one, other = (without_article(slots[key], context.language) for key in ("one", "other"))
    for lot in context.pantry.lots.values():
        for first, second in ((one, other), (other, one)):
            if stems(lot.name) == stems(f"{first} {second}"):
                return [RenameFood(called=lot.name, to=first), *read_as("add", {"args": second}, context)]
    foods = {food_called(name, context.language): name for name in (one, other)}
    strange = [name for food, name in foods.items() if food.startswith(OWN) and not _is_kept(food, context)]
    are_two = len(foods) == 2 and len(" ".join(strange).split()) <= 1  # one word may be a brand
    return [TellApart(one=one, other=other)] if are_two else not_the_same(slots, context)


def not_the_same(slots: Slots, context: Context) -> Actions:
    """The catalogue's own name stays with its food."""
    one, other = (without_article(slots[key], context.language) for key in ("one", "other"))
    food = food_called(one, context.language)
    if food != food_called(other, context.language) or stems(one) == stems(other):
        return []
    is_the_catalogues = stems(one) == stems(catalogue.food(food).name(context.language))
    return [SplitNames(called=other if is_the_catalogues else one)]


@readers.phrase("names.split_perhaps")
def is_not(slots: Slots, context: Context) -> Actions:
    """ "The milk isn't whole milk" may only tell of one carton."""
    return [Confirm(actions=tuple(actions))] if (actions := not_the_same(slots, context)) else []


@readers.phrase("names.like")
def is_like(slots: Slots, context: Context) -> Actions:
    food = food_called(without_article(slots["one"], context.language), context.language)
    return (
        most_like(slots["other"], LikenFood(food=food), context)
        if food.startswith(OWN) and _is_kept(food, context)
        else []
    )


@readers.phrase("names.not_food")
def not_food(slots: Slots, context: Context) -> Actions:
    food = food_called(without_article(slots["one"], context.language), context.language)
    return [NotFood(food=food)] if _is_a_stranger(food, context) else []


@readers.answer(LikenFood)
def most_like(text: str, asked: LikenFood, context: Context) -> Actions:
    if like := _what_it_is(text, context):
        return [asked.but(like=like)]
    return [NotFood(food=asked.food)] if _is_no_food(text, context) else []


@readers.answer(AskWhichFood)
def what_was_meant(text: str, asked: AskWhichFood, context: Context) -> Actions:
    """It keeps the name that it was given."""
    item, food = asked.doubt.item, _what_it_is(text, context)
    name = item.name or catalogue.food(item.food).name(context.language)
    return [stock_change(asked.verb, [item.but(food=food, name=name)])] if food else []


def _is_a_stranger(food: FoodId, context: Context) -> bool:
    """The household keeps it under a name that the catalogue lacks."""
    return food.startswith(OWN) and not is_leftover(food) and _is_kept(food, context)


def _what_it_is(text: str, context: Context) -> FoodId | None:
    """ "Hummus", "it's ice cream"."""
    said = next((one.slots["other"] for one in phrases(text, context.language, "it_is")), text)
    food = food_called(without_article(said, context.language), context.language)
    return None if food.startswith(OWN) or "?" in text else food


def _is_no_food(text: str, context: Context) -> bool:
    """ "Not food", "it's dish soap"."""
    said = next((one.slots["other"] for one in phrases(text, context.language, "it_is")), "")
    return any(phrases(text, context.language, "no_food")) or bool(pattern("not_food").search(fold(said)))


def _is_kept(food: FoodId, context: Context) -> bool:
    if meant(context.pantry, food) or context.shopping.meant(food) or food in context.labels:
        return True
    return any(one.food == food for page in context.book.pages.values() for one in page.recipe.ingredients)
