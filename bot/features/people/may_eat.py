"""Whether someone can eat a food or a dish."""

from bot.feature import Feature
from bot.features.people.holding import asks_about_its_family, known_here
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.people import restriction_lines
from kitchen import catalogue
from kitchen.actions.table import AskMayEat, AskMayEatDish
from kitchen.cookbook import dishes
from kitchen.food import FoodId
from kitchen.grammar.asking import in_stock
from kitchen.objections import objections
from kitchen.people.diner import Diner
from kitchen.recipes.browsing import title_of
from kitchen.restrictions import Restrictions, union
from storage.records import holds
from storage.records.recipes import recipe_book
from storage.records.table import diners, find, usual_order

feature = Feature()


@feature.does(AskMayEat)
async def may_they_eat(turn: Turn, asked: AskMayEat) -> None:
    """Where it is out, a kind of it that is in the house may do: gluten-free pasta."""
    people, food = [find(turn, who) for who in asked.who] or diners(turn), asked.food
    if not _who_cannot(turn, people, [food]):
        for diner in people:
            if await asks_about_its_family(turn, diner, food):
                return
    name, *others = {lot.name for lot in turn.home.pantry.lots_of(food)} or {""}
    rules = await _say_if_it_suits(
        turn, people, turn.words.of(name if name and not others else catalogue.food(food)), [food]
    )
    kinds = [one for one in in_stock(turn.home.pantry, food) if not objections(one, rules, turn.home.labels)]
    if kinds and objections(food, rules, turn.home.labels):
        turn.say(turn.words("table.may_eat.instead", foods=[*map(catalogue.food, kinds)]))


@feature.does(AskMayEatDish)
async def may_they_eat_a_dish(turn: Turn, asked: AskMayEatDish) -> None:
    people = [find(turn, who) for who in asked.who] or diners(turn)
    book, known = await recipe_book(turn), dishes().get(asked.dish)
    foods = sorted(known.usual_foods() if known else {one.food for one in book.page(asked.dish).recipe.ingredients})
    rules = await _say_if_it_suits(turn, people, turn.words.of(title_of(asked.dish, book, turn.language)), foods)
    out = [food for food in foods if objections(food, rules, turn.home.labels)]
    turn.say(turn.words("table.may_eat.made_with", foods=[*map(catalogue.food, out or foods)]))


async def _say_if_it_suits(turn: Turn, people: list[Diner], name: Html, foods: list[FoodId]) -> Restrictions:
    """Returns the rules that apply. What was told in private rules a food out, but is never said to be theirs."""

    def is_out(rules: Restrictions) -> bool:
        return any(objections(food, rules, turn.home.labels) for food in foods)

    is_own = [one.id for one in people] == [turn.person_id]
    eating = people if is_own and turn.caller.in_private else [*people, *diners(turn)]
    rules = (await usual_order(turn, eating, holds.this_evening(turn))).restrictions
    cannot = _who_cannot(turn, people, foods)
    known = [(kind, one) for diner in people for kind, some in known_here(turn, diner) for one in some]
    why = union(filter(is_out, (Restrictions(**{kind: frozenset({one})}) for kind, one in known)))
    out = "ask_in_private" if is_own and not turn.caller.in_private else "not_everyone"
    key = "no" if cannot else out if is_out(rules) else "all" if people[1:] else "yes"
    turn.say(join([turn.words(f"table.may_eat.{key}", food=name, names=cannot), *restriction_lines(turn.words, why)]))
    return rules


def _who_cannot(turn: Turn, people: list[Diner], foods: list[FoodId]) -> list[str]:
    labels = turn.home.labels
    return [one.name for one in people if any(objections(food, known_here(turn, one), labels) for food in foods)]
