"""Renaming a food, and saying that two names are one thing or that they are not."""

from collections.abc import Callable
from typing import TypeVar

from bot.execute import NeedsAYes
from bot.feature import Feature
from bot.notices.conversation import Arrived
from bot.notices.household import Importing
from bot.notices.people import TableChanged
from bot.rendering.markup import Html, plain
from bot.turn import Turn
from bot.views.names import would_be_served
from kitchen import catalogue
from kitchen.actions.action import Source
from kitchen.actions.names import DeclareFree, JoinNames, RenameFood, SplitNames, TellApart
from kitchen.food import OWN, FoodId, Label, own_food
from kitchen.grammar.groceries import LONGEST_NAME, food_called
from kitchen.ledger import Reason
from kitchen.lexicon.kinship import head_of, short_names
from kitchen.lexicon.names import exact
from kitchen.lot import Keeping, Lot
from kitchen.recipe import Ingredient
from kitchen.region import name_key, stems
from kitchen.shopping.shopping_list import ListLine
from kitchen.stock.booking import meant
from kitchen.stock.leftovers import is_leftover
from kitchen.value import Refusal
from storage.home import ADDRESS, LABELS, MEANINGS, NAMES
from storage.records.recipes import recipe_book
from storage.records.shopping import MINIMUMS, shopping_list
from storage.redis.versioned_hash import ValueField
from storage.request_context import Signed

feature = Feature()

Thing = TypeVar("Thing", Lot, ListLine, Ingredient)
# From a food and the name that it is shown by, to what they become; None leaves it alone.
Refiling = Callable[[FoodId, str], tuple[FoodId, str] | None]

MOST_MEANINGS = 500
_FOODS_KNOWN = ValueField("foods_known", 0, journaled=False)  # by the catalogue, when the own foods were last looked up


@feature.does(RenameFood)
async def rename(turn: Turn, said: RenameFood) -> None:
    """A new name that is another food's makes it that food."""
    old, named = food_called(said.called, turn.language), food_called(_checked(said.to), turn.language)
    if len(held := meant(turn.home.pantry, old)) > 1:
        raise Refusal("names.which", foods=[*map(catalogue.food, held)])
    old = held[0] if held else old
    new = old if named.startswith(OWN) and named not in turn.home.pantry else named
    is_one_of_several = any(stems(lot.name) == stems(said.called) for lot in turn.home.pantry.lots_of(old))

    def renamed(food: FoodId, name: str) -> tuple[FoodId, str] | None:
        is_it = food == old and (not is_one_of_several or stems(name) == stems(said.called))
        return (new, said.to) if is_it else None

    await _teach(turn, old, new, said.to, renamed)
    turn.home.state.map(NAMES)[name_key(new, turn.language)] = said.to
    turn.say(turn.words("names.renamed", called=said.called, to=said.to))


@feature.describes(DeclareFree)
async def what_would_be_served(turn: Turn, said: DeclareFree) -> Html:
    _, name = _free_kind(turn, said)
    return turn.words("names.action.free", food=catalogue.food(said.food), to=name)


@feature.does(DeclareFree)
async def declare_free(turn: Turn, said: DeclareFree) -> None:
    """Only the lots that are there: the next pack may be the usual kind."""
    (old, name), home = _free_kind(turn, said), turn.home
    new, labels = food_called(name, turn.language), home.state.map(LABELS)
    if new.startswith(OWN):  # its name still answers for all else that the food holds
        labels[new] = labels.get(new, Label()) | Label(allergens=frozenset(), origin=catalogue.food(old).origin)
    if old in labels:
        labels[new] = labels.get(new, Label()) | labels[old]
    for lot in home.pantry.lots_of(old):
        home.pantry.replace(lot, lot.but(food=new, name=name))
    await turn.sign(Reason.MOVED)
    turn.say(turn.words("names.is_free", to=name))
    await turn.announce(TableChanged())


def _free_kind(turn: Turn, said: DeclareFree) -> tuple[FoodId, str]:
    """The food in stock, and its name as that kind."""
    if len(held := meant(turn.home.pantry, said.food)) != 1 or held[0].startswith(OWN):
        raise Refusal("names.no_such_kind", food=catalogue.food(said.food))
    name = plain(turn.words(f"names.free_of.{said.free_of}", food=catalogue.food(held[0]).name(turn.language)))
    new = food_called(name, turn.language)
    if new.startswith(OWN) and held[0] not in short_names(new):
        raise Refusal("names.no_such_kind", food=catalogue.food(said.food))
    return held[0], name


@feature.does(JoinNames)
async def join_names(turn: Turn, said: JoinNames) -> None:
    """An unknown name may have been taken for the food that it ends in, and is not joined to itself."""
    old = food_called(_checked(said.called), turn.language)
    new = (head_of(old) if said.food == old else None) or said.food
    await _teach(turn, old, new, said.called, _called(said.called, new))
    turn.say(turn.words("names.joined", called=said.called, food=turn.words.name(new)))


@feature.does(SplitNames)
async def split_names(turn: Turn, said: SplitNames) -> None:
    old, own = food_called(_checked(said.called), turn.language), own_food(said.called)
    names, key = turn.home.state.map(NAMES), name_key(old, turn.language)
    await _teach(turn, old, own, said.called, _called(said.called, own))
    if stems(names.get(key, "")) == stems(said.called):
        del names[key]
    turn.say(turn.words("names.split", called=said.called))


@feature.does(TellApart)
async def tell_apart(turn: Turn, said: TellApart) -> None:
    turn.say(turn.words("names.apart", one=said.one, other=said.other))


@feature.hears(Signed)
async def learn_names(turn: Turn, signed: Signed) -> None:
    """Who buys "zucchini" reads "zucchini" everywhere. "Vidalia onions" is the name of those lots alone."""
    names, meanings, language = turn.home.state.map(NAMES), turn.home.state.map(MEANINGS), turn.language
    is_new = signed.entry.reason in (Reason.BOUGHT, Reason.COUNTED)
    for lot in (move.lot for move in signed.entry.moves if is_new and not move.before and move.lot.name):
        usual = {*stems(turn.home.dialect.usual_names(catalogue.food(lot.food), language).plural).split()}
        is_alone = all(stems(other.name) == stems(lot.name) for other in turn.home.pantry.lots_of(lot.food))
        is_no_brand = lot.name.islower()
        if food_called(lot.name, language) == own_food(lot.name) != lot.food and len(meanings) < MOST_MEANINGS:
            meanings[stems(lot.name)] = lot.food  # they were asked which food it is, and are not asked again
        elif {*stems(lot.name).split()} == usual:
            names.pop(name_key(lot.food, language), None)
        elif (
            is_alone
            and is_no_brand
            and usual.isdisjoint(stems(lot.name).split())
            and exact(lot.name, language) == lot.food
        ):
            names[name_key(lot.food, language)] = lot.name


@feature.hears(Arrived)
async def catch_up_with_the_catalogue(turn: Turn, _: Arrived) -> None:
    """A food of the household's own that the catalogue has since learnt becomes that food, and keeps its name."""
    home = turn.home.state
    if home[_FOODS_KNOWN] == len(catalogue.foods()):
        return
    home[_FOODS_KNOWN] = len(catalogue.foods())

    def learnt(food: FoodId, name: str) -> tuple[FoodId, str] | None:
        now = food_called(food.removeprefix(OWN), home[ADDRESS].language) if food.startswith(OWN) else food
        return None if now == food or now.startswith(OWN) or is_leftover(food) else (now, name)

    await _refile(turn, learnt)


@feature.hears(Importing)
async def look_again(turn: Turn, _: Importing) -> None:
    """The export may be older than the catalogue."""
    turn.home.state[_FOODS_KNOWN] = 0


async def _teach(turn: Turn, old: FoodId, new: FoodId, name: str, refiling: Refiling) -> None:
    if turn.source is not Source.CONFIRMED and await would_be_served(turn, old, new, turn.home.labels):
        raise NeedsAYes
    meanings = turn.home.state.map(MEANINGS)
    if len(meanings) >= MOST_MEANINGS:
        raise Refusal("names.too_many", most=MOST_MEANINGS)
    before = turn.home.pantry.lots_of(old) if old != new else []
    await _refile(turn, refiling)
    if keeping := Keeping.of(catalogue.food(new)):  # what was only estimated is estimated again
        for lot in (turn.home.pantry.lots[one.id] for one in before if one.estimated or not one.expires):
            if lot.food == new:
                turn.home.pantry.replace(lot, keeping.learnt(lot, catalogue.food(old)))
        await turn.sign(Reason.MOVED)
    if food_called(name, turn.language) != new:
        meanings[stems(name)] = new
    await turn.announce(TableChanged())


async def _refile(turn: Turn, refiling: Refiling) -> None:
    """In the pantry, on the list and in the recipes. An own food's label and minimum go with it."""
    home, words, became = turn.home, turn.words, dict[FoodId, FoodId]()

    def refiled(thing: Thing) -> Thing:
        usual = words.dialect.usual_names(catalogue.food(thing.food), turn.language).plural
        if not (new := refiling(thing.food, thing.name or usual)):
            return thing
        became[thing.food] = new[0]
        return thing.but(food=new[0], name=new[1])

    for lot in list(home.pantry.lots.values()):
        home.pantry.replace(lot, refiled(lot))
    await turn.sign(Reason.MOVED)
    shopping = shopping_list(home)
    shopping.lines.update({line.id: refiled(line) for line in shopping.lines.values() if line.is_food})
    shopping.join_twins()
    pages = (await recipe_book(turn)).pages
    for page in list(pages.values()):
        if (ingredients := tuple(map(refiled, page.recipe.ingredients))) != page.recipe.ingredients:
            pages[page.id] = page.but(recipe=page.recipe.but(ingredients=ingredients))
    labels, minimums = home.state.map(LABELS), home.state.map(MINIMUMS)
    for food in [FoodId(food) for food in (*labels, *minimums) if food.startswith(OWN)]:
        refiled(Ingredient(food=food))
    for old, new in became.items():
        if old != new and old in labels:
            labels[new] = labels.get(new, Label()) | labels[old]
        if old.startswith(OWN) and old in minimums:
            minimums.setdefault(new, minimums.pop(old))


def _called(called: str, food: FoodId) -> Refiling:
    return lambda _, name: (food, name) if stems(name) == stems(called) else None


def _checked(name: str) -> str:
    if len(name) > LONGEST_NAME or not any(map(str.isalpha, name)):
        raise Refusal("names.no_name", most=LONGEST_NAME)
    return name
