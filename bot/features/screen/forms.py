"""What a form changes at once: some lots, a line of the list, the labels of some foods, or a whole recipe."""

from fractions import Fraction

from bot.execute import do
from bot.feature import Feature
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import some_of
from bot.views.lots import described, unchanged
from bot.views.screen import amount_box, ingredient_line, places
from bot.views.shopping import telling
from kitchen import catalogue
from kitchen.actions.keeping import LabelFood
from kitchen.actions.meals import TakeCard
from kitchen.actions.screen import CookedAsShown, EditLine, EditLots, LabelFoods, RewriteRecipe
from kitchen.food import FoodId, Label, Place
from kitchen.grammar.amounts import Amount, read_quantity
from kitchen.grammar.groceries import read_items
from kitchen.importers.recipes.draft import Draft
from kitchen.importers.recipes.ingredients import read_ingredients
from kitchen.ledger import Reason
from kitchen.lot import Item, Lot
from kitchen.quantity import Quantity
from kitchen.recipe import Ingredient
from kitchen.recipes.proposal import Proposal
from kitchen.recipes.recipe_book import MOST_SERVINGS
from kitchen.stock.keeping import move, redate
from kitchen.value import Refusal
from storage.records.proposals import open_proposal
from storage.records.recipes import recipe_book
from storage.records.shopping import shopping_list

feature = Feature()

_LIKELY_A_SLIP = 100_000  # grams were typed into a box of kilos


@feature.describes(EditLots)
async def which_lots(turn: Turn, edit: EditLots) -> Html:
    return turn.words("screen.action.edit_lots", lots=some_of(turn.words, _as_shown(turn, edit)))


@feature.does(EditLots)
async def edit_lots(turn: Turn, edit: EditLots) -> None:
    """A box that still reads as it was shown changes nothing, so what was rounded or estimated stays so."""
    pantry, words, lots = turn.home.pantry, turn.words, _as_shown(turn, edit)
    if edit.amount.strip():
        lots = [counted for lot in lots if (counted := _recount(turn, lot, edit.amount.strip()))]
        await turn.sign(Reason.COUNTED)
    for at, lot in enumerate(lots):
        if edit.expires not in (None, lot.expires):
            (lots[at],) = redate(pantry, Item(food=lot.food, expires=edit.expires), [lot])
    place, spot = places(words).get(edit.place, (None, ""))
    spoilt = [lot for lot in lots if place is Place.FREEZER and not lot.is_safe(turn.today)]
    moved = {lot.id: lot for lot in move(pantry, lots, place, spot, turn.today)} if place else {}
    await turn.sign(Reason.MOVED)
    now = [described(turn, moved.get(lot.id, lot)) for lot in lots]
    is_refrozen = place is Place.FREEZER and any(lot.thawed for lot in moved.values())
    turn.say(
        join(
            [
                words.bullets(some_of(words, now)) or words("screen.none_left"),
                words("keeping.refrozen") if is_refrozen else None,
            ]
        )
    )
    if spoilt:
        turn.refuse(words("keeping.place.not_frozen", lots=some_of(words, spoilt)))


@feature.does(EditLine)
async def edit_line(turn: Turn, edit: EditLine) -> None:
    lines = shopping_list(turn.home).lines
    line = lines[edit.line]  # the page's version holds the line
    amount = _sound(_in_words(turn, line.food, edit.amount), line.food, edit.amount)
    lines[line.id] = line = line.but(amounts=(amount,), is_need=False)
    turn.say(telling(turn.words, "screen.list.now", [line]))


@feature.does(CookedAsShown)
async def cooked(turn: Turn, said: CookedAsShown) -> None:
    proposal = await open_proposal(turn, Proposal(recipe=said.recipe))
    await do(turn, TakeCard(card=proposal.id))


@feature.does(LabelFoods)
async def label_foods(turn: Turn, said: LabelFoods) -> None:
    if not (foods := [food for food in said.foods if food in turn.home.pantry]):
        raise Refusal("screen.pick_some")
    for food in foods:
        await do(turn, LabelFood(food=food, label=Label(allergens=said.allergens, origin=said.origin)))


@feature.does(RewriteRecipe)
async def rewrite_recipe(turn: Turn, said: RewriteRecipe) -> None:
    """A line that was left as it was shown keeps its exact ingredient, and is not read again."""
    book, lines = await recipe_book(turn), [line.strip() for line in said.ingredients.splitlines()]
    page = book.page(said.dish)
    if not 0 < said.servings <= MOST_SERVINGS:
        raise Refusal("recipes.servings", most=MOST_SERVINGS)
    draft = Draft(said.title, lines, [said.steps], said.servings, max(said.minutes, 0), page.recipe.tip, page.source)
    new = draft.finished(page.recipe.language)
    shown = {ingredient_line(turn.words, one): one for one in page.recipe.ingredients}
    ingredients, unread, left_out = list[Ingredient](), list[str](), [*page.left_out]
    for line in lines:
        listed = read_ingredients([] if line in shown else [line], new.recipe.language)
        found = [shown[line]] if line in shown else listed.ingredients
        ingredients += [one for one in found if one.quantity.amount or one not in ingredients]
        unread += listed.unread
        left_out += listed.left_out
    written = {name: getattr(new.recipe, name) for name in ("title", "language", "servings", "minutes", "steps")}
    recipe = page.recipe.but(ingredients=tuple(ingredients), **written)
    book.pages[page.id] = new.but(
        recipe=recipe, unread=tuple(unread), left_out=tuple(left_out), favourite=page.favourite
    )
    words = turn.words
    doubt = words("recipes.page.unread", count=recipe.servings, lines=words.bullets(unread)) if unread else None
    turn.say(join([words("recipes.import.saved", count=1, title=recipe.title), doubt]))


def _as_shown(turn: Turn, edit: EditLots) -> list[Lot]:
    tickets = set(edit.tickets)
    lots = [lot for ticket in sorted(tickets) if (lot := unchanged(turn, ticket))]
    if not tickets or len(lots) < len(tickets):
        raise Refusal("screen.stale" if tickets else "screen.pick_some")
    return lots


def _recount(turn: Turn, lot: Lot, typed: str) -> Lot | None:
    """None where nothing is left."""
    food, box = catalogue.food(lot.food), amount_box(turn.words, lot)
    if typed == box.number:
        return lot
    if "0" in typed and not typed.strip("0.,"):
        turn.home.pantry.replace(lot, None)
        return None
    if any(map(str.isalpha, typed)):
        quantity = _in_words(turn, lot.food, typed)
    else:  # read as grams, of which there may be more than of pieces
        number = read_quantity(f"{typed} g", turn.language)
        quantity = box.one.times(number.amount) if number and number.amount else None
        quantity = None if quantity and (quantity.amount or 0) >= _LIKELY_A_SLIP else quantity
    quantity = _sound(quantity, lot.food, typed)
    rate = food.convert(quantity.but(amount=Fraction(1)), lot.quantity.unit)
    counted = lot.but(quantity=quantity, unit_price=lot.unit_price * rate if lot.unit_price and rate else None)
    turn.home.pantry.replace(lot, counted)
    return counted


def _in_words(turn: Turn, food: FoodId, typed: str) -> Quantity | None:
    """An amount alone, or in the food's own words: "5 bananas", "1 loaf"."""
    if quantity := read_quantity(typed, turn.language):
        return quantity
    for text in (typed, f"{typed} {turn.words.name(food)}"):
        read = read_items(text, turn.language, turn.today)
        if [item.food for item in read.items] == [food] and not (read.unread or read.doubts):
            return read.items[0].quantity
    return None


def _sound(quantity: Quantity | None, food: FoodId, typed: str) -> Quantity:
    if not quantity or not quantity.amount or Amount(quantity.amount, quantity.unit).reason:
        raise Refusal("screen.not_an_amount", text=typed[:40])
    return catalogue.food(food).storable(quantity)
