"""Foods that the catalogue lacks: the model proposes what they are, or else a person says what they are like."""

from collections.abc import Iterable, Sequence
from functools import partial

from agent.identify import identify
from agent.model.budget import NoAnswer
from bot.buttons import Button, Keyboard
from bot.execute import do
from bot.feature import Feature
from bot.notices.people import TableChanged
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.people import allergen_names
from kitchen import catalogue
from kitchen.actions.action import Source
from kitchen.actions.keeping import ShowLabel
from kitchen.actions.names import IdentifyFoods, Identity, JoinNames, LikenFood, NotFood, SettleFoods
from kitchen.actions.question import Choice
from kitchen.food import OWN, Allergen, FoodId, Label, Origin
from kitchen.grammar.labelling import is_unknown
from kitchen.ledger import Reason
from kitchen.lexicon.kinship import head_of, short_names
from kitchen.lot import Keeping
from kitchen.objections import label_of
from kitchen.region import stems
from kitchen.stock.leftovers import is_leftover
from kitchen.value import Refusal
from storage.home import KEEPS, LABELS, NOT_FOOD
from storage.records.recipes import recipe_book
from storage.records.shopping import name_in_use, shopping_list
from storage.request_context import Signed

feature = Feature()

_STRANGERS = "strangers"  # those of all of a message's bookings
_ON_A_CARD = 12
_MOST_BUTTONS = 4


@feature.hears(Signed)
async def notice_strangers(turn: Turn, signed: Signed) -> None:
    """One card for a whole shop. A change that the model made has had its one call."""
    if signed.entry.reason in (Reason.BOUGHT, Reason.COUNTED):
        new = (move.food for move in signed.entry.moves if not move.before and move.food not in turn.home.pantry.keeps)
        if foods := _unknown(turn, new):
            turn.job.results.setdefault(_STRANGERS, []).extend(foods)
            turn.afterwards(partial(_offer_together, turn, may_ask_the_model=turn.source is not Source.MODEL))


@feature.does(IdentifyFoods)
async def identify_foods(turn: Turn, asked: IdentifyFoods) -> None:
    in_recipes = (one.food for recipe in (await recipe_book(turn)).recipes() for one in recipe.ingredients)
    if foods := _unknown(turn, asked.foods or (*turn.home.pantry.foods(), *in_recipes)):
        await _offer(turn, foods, may_ask_the_model=True)
    elif not asked.foods:
        turn.say(turn.words("label.all_known"))


@feature.does(LikenFood)
async def liken(turn: Turn, said: LikenFood) -> None:
    """It takes the other's dates and warnings at once. That it holds nothing more is for a person to say."""
    words, food = turn.words, catalogue.food(said.food)
    if not food.is_own or (said.like and said.like.startswith(OWN)):
        raise Refusal("names.not_unknown", food=food)
    if not said.like:
        likely = sorted(short_names(said.food))[:_MOST_BUTTONS]
        choices = [Choice.of(words.of(words.name(one)), said.but(like=one)) for one in likely]
        turn.ask(words("names.most_like", food=food), [*choices, Choice.of(words("stock.skip"), word="no")], about=said)
        return
    like = catalogue.food(said.like)
    keeping = Keeping.of(like)
    await _note(turn, [Identity(food=food.id, label=Label(contains=frozenset({like.id})), keeping=keeping)])
    same = Identity(food=food.id, label=label_of([like.id], {}))
    buttons = [
        Button(words("names.button.just_so"), SettleFoods(foods=(same,)), style="success"),
        Button(words("names.button.more"), ShowLabel(food=food.id), anew=True),
    ]
    it_is = SettleFoods(foods=(same.but(same_as=like.id),))
    lines = [
        words("names.likened", food=food, like=words.name(like.id), keeps=_keeps(turn, keeping)),
        words("names.holds_the_same", like=words.name(like.id), holds=_holds(turn, same.label)),
    ]
    turn.say(join(lines), [buttons, [Button(words("names.button.use_as", like=words.name(like.id)), it_is)]])


@feature.does(SettleFoods)
async def settle(turn: Turn, accepted: SettleFoods) -> None:
    await _note(turn, foods := [one for one in accepted.foods if one.is_food])
    if new := [catalogue.food(one.food) for one in foods if not one.same_as]:
        turn.say(turn.words("names.settled", foods=new))
    for one in accepted.foods:
        if not one.is_food:
            await do(turn, NotFood(food=one.food))
        elif one.same_as:
            await do(
                turn, JoinNames(called=turn.words.name(one.food, name_in_use(turn.home, one.food)), food=one.same_as)
            )


@feature.does(NotFood)
async def keep_out_of_the_pantry(turn: Turn, said: NotFood) -> None:
    food, shopping = catalogue.food(said.food), shopping_list(turn.home)
    if not food.is_own or is_leftover(food.id):
        raise Refusal("names.is_food", food=food)
    turn.say(turn.words("names.not_food", food=food))
    turn.home.state.map(NOT_FOOD)[stems(food.name(turn.language))] = True
    shopping.lines.update({line.id: line.but(is_food=False) for line in shopping.lines_for(food.id)})
    turn.home.pantry.finish(food.id)
    await turn.sign(Reason.COUNTED)


@feature.describes(SettleFoods)
async def describe_settling(turn: Turn, accepted: SettleFoods) -> Html:
    return turn.words("names.action.settle", foods=[catalogue.food(one.food) for one in accepted.foods])


def _unknown(turn: Turn, foods: Iterable[FoodId]) -> list[FoodId]:
    own = [food for food in dict.fromkeys(foods) if food.startswith(OWN) and not is_leftover(food)]
    return [food for food in own if is_unknown(food, turn.home.labels)][:_ON_A_CARD]


async def _offer_together(turn: Turn, *, may_ask_the_model: bool) -> None:
    if foods := _unknown(turn, turn.job.results.pop(_STRANGERS, ())):
        await _offer(turn, foods, may_ask_the_model=may_ask_the_model)


async def _offer(turn: Turn, foods: Sequence[FoodId], *, may_ask_the_model: bool) -> None:
    words = turn.words
    if not may_ask_the_model:
        _ask_about(turn, foods, [[Button(words("names.button.identify"), IdentifyFoods(foods=tuple(foods)))]])
        return
    recipes = (await recipe_book(turn)).recipes()
    dishes = {one.food: recipe.title for recipe in recipes for one in recipe.ingredients if one.food in foods}
    try:
        proposed = await identify(foods, dishes, turn.home.pantry, turn.language)
    except NoAnswer:
        proposed = []
    identities = tuple(identity for identity, _ in proposed)
    if proposed:
        lines = [_proposal(turn, one, what) for one, what in proposed]
        accept = Button(words("names.button.accept"), SettleFoods(foods=identities), style="success", once=True)
        differs = Button(words("names.button.differs"), ShowLabel(), anew=True)
        turn.say(join([words("names.proposed"), words.bullets(lines)]), [[accept, differs]])
    if rest := [food for food in foods if all(food != one.food for one in identities)]:
        _ask_about(turn, rest, [_likenings(turn, food) for food in rest[:_MOST_BUTTONS]])


def _proposal(turn: Turn, one: Identity, what: str) -> Html:
    words, food = turn.words, catalogue.food(one.food)
    if not one.is_food:
        return words("names.proposal_not_food", food=food)
    what = words("names.used_as", like=catalogue.food(one.same_as)) if one.same_as else what
    return words("names.proposal", food=food, what=what, holds=_holds(turn, one.label), keeps=_keeps(turn, one.keeping))


def _ask_about(turn: Turn, foods: Sequence[FoodId], buttons: Keyboard) -> None:
    """Of one food, the next words may be the answer."""
    turn.say(turn.words("names.strangers", count=len(foods), foods=[*map(catalogue.food, foods)]), buttons)
    if not (foods[1:] or turn.reply.questions):
        turn.ask("", about=LikenFood(food=foods[0]))


def _likenings(turn: Turn, food: FoodId) -> list[Button]:
    """ "Chipped ham is like…", and beside it "ham"."""
    ask = Button(turn.words("names.button.like", food=catalogue.food(food)), LikenFood(food=food))
    head = head_of(food)
    if head:
        return [ask, Button(turn.words.name(head), LikenFood(food=food, like=head))]
    return [ask, Button(turn.words("names.button.not_food"), NotFood(food=food), anew=True)]


async def _note(turn: Turn, identities: Iterable[Identity]) -> None:
    """A label only grows, and a lot that has a date keeps it."""
    labels, pantry = turn.home.state.map(LABELS), turn.home.pantry
    for one in identities:
        labels[one.food] = labels.get(one.food, Label()) | one.label
        if one.keeping:
            turn.home.state.map(KEEPS)[one.food] = one.keeping
            for lot in pantry.lots_of(one.food):
                pantry.replace(lot, one.keeping.learnt(lot, catalogue.food(lot.food)))
    await turn.sign(Reason.MOVED)
    await turn.announce(TableChanged())


def _holds(turn: Turn, label: Label) -> Html:
    words = turn.words
    # After "milk and eggs", "dairy, egg" would read as more allergens.
    is_told = label.origin is Origin.ANIMAL and not {Allergen.MILK, Allergen.EGGS}.isdisjoint(label.allergens or ())
    origin = words(f"label.origin.{label.origin}") if label.origin and not is_told else None
    return join([words.listed(allergen_names(words, label.allergens)) or words("label.none"), origin], "; ")


def _keeps(turn: Turn, keeping: Keeping | None) -> Html:
    if not keeping:
        return turn.words("names.no_date")
    return turn.words("names.keeps", count=keeping.days, place=turn.words(f"stock.place.{keeping.place}"))
