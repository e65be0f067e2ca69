"""Reading what is said of dinner: asking for one, answering its card, and telling how it went."""

from datetime import timedelta
from functools import partial

from kitchen import catalogue
from kitchen.actions.action import Action, Risk
from kitchen.actions.conversation import Confirm
from kitchen.actions.meals import (
    AskAmounts,
    ChooseCard,
    ConfirmCooked,
    CookedByName,
    GoBackToCard,
    NoCooking,
    ProposeDinner,
    RateDinner,
    RecallDinner,
    RejectCard,
    ShowDinners,
    TakeCard,
    WishFor,
)
from kitchen.actions.pantry import UseStock
from kitchen.actions.people import SetTonight
from kitchen.actions.plan import CookPlanned
from kitchen.actions.recipes import CheckRecipe
from kitchen.cookbook import dishes
from kitchen.cookbook.wish import Wish, goes_by, is_plain_wish
from kitchen.food import Aisle, FoodId
from kitchen.grammar.about import read_dinner
from kitchen.grammar.amending import dishes_told, is_a_booking, read_changes
from kitchen.grammar.bookings import read_booking, read_sentence
from kitchen.grammar.breaks import breaks_in
from kitchen.grammar.days import days_off, may_name_a_day, past_days
from kitchen.grammar.dish_names import (
    is_a_dinner,
    is_a_remark,
    is_an_outing,
    is_only_a_food,
    meal_goes_by,
    title_goes_by,
)
from kitchen.grammar.in_stock import is_a_dish, read_portions
from kitchen.grammar.phrases import phrases
from kitchen.importers.recipes.words import split_servings
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity, Unit
from kitchen.recall.terms import holds
from kitchen.recipe import MealKind, Recipe
from kitchen.recipes import browsing
from kitchen.recipes.dinner_log import Liking
from kitchen.recipes.proposal import Changes, Proposal
from kitchen.stock.booking import meant
from kitchen.stock.leftovers import dish_of, is_leftover
from kitchen.stock.verb import Verb
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, by_template, readers
from kitchen.understanding.slots import own_title
from kitchen.value import Refusal

_STILL_TALKED_OF, _STILL_CHOOSING = timedelta(hours=30), timedelta(hours=1)


@readers.phrase("cook_with")
def cook_with(slots: Slots, context: Context) -> Actions:
    return [ProposeDinner(wish=slots["foods"], instead=True)] if context.items(slots["foods"]) else []


@readers.phrase("cook_wish")
def cook_wish(slots: Slots, context: Context) -> Actions:
    is_plain = is_plain_wish(slots["wish"], context.language)
    return _wished(slots["wish"], context) if is_plain else cook_dish(slots, context)


@readers.phrase("cook_dish")
def cook_dish(slots: Slots, context: Context) -> Actions:
    """Of a dish, and not of a mere food: "we want milk" is shopping."""
    (wish, servings), language = split_servings(slots["wish"]), context.language
    is_one = is_a_dinner(wish, context.book, language)
    if is_an_outing(wish, language):  # "pizza" may be cooked, but not "pizza at Gino's"
        is_one = bool(browsing.named(wish, context.book, language))
    if not is_one or may_name_a_day(wish, language, context.today):
        return []
    return [CheckRecipe(dish=slots["wish"])] if servings else _wished(wish, context)


@readers.phrase("ready_tonight")
def ready_tonight(slots: Slots, context: Context) -> Actions:
    """A frozen pizza needs no recipe, but leaves the pantry."""
    items = context.items(slots["wish"])
    if len(items) != 1 or (food := items[0].food) not in context.pantry:
        return cook_dish(slots, context)
    if is_plain_wish(slots["wish"], context.language) and catalogue.food(food).aisle is not Aisle.FROZEN:
        return [WishFor(wish=slots["wish"])]
    item, unit = items[0], context.pantry.held(food)[0].unit
    if item.quantity.amount is None and unit in (Unit.PIECE, Unit.CONTAINER):
        item = item.but(quantity=Quantity.of(1, unit))
    return [Confirm(actions=(UseStock(items=(item,)),))]


@readers.phrase("cook_with_portions")
def cook_with_portions(slots: Slots, context: Context) -> Actions:
    """ "Le penne col ragù che ho congelato" is no news of the freezer."""
    foods = Wish.read(slots["portions"], context.language).wanted.foods
    is_put_by = any(is_leftover(food) and holds(dish_of(food), slots["portions"]) for food in context.pantry.foods())
    wish = f"{slots['wish']} {slots['portions']}"
    return (
        [ProposeDinner(wish=wish, instead=True)]
        if foods and is_put_by and is_plain_wish(wish, context.language)
        else []
    )


@readers.phrase("cook_quicker")
def too_slow(_: Slots, context: Context) -> Actions:
    return [ProposeDinner(wish="quick", instead=True)] if _tonights(context) else []


@readers.phrase("cook_for")
def cook_for(slots: Slots, context: Context) -> Actions:
    heard = read_dinner(slots["dinner"], context.language)
    if not heard or heard.unsure or heard.sure.but(dinner=heard.unsure.dinner) or heard.sure.dinner.drop_diets:
        return []
    return [SetTonight.model_validate(dict(heard.sure.dinner)), ProposeDinner(instead=True, kind=MealKind.DINNER)]


@readers.phrase("something_else")
def something_else(_: Slots, context: Context) -> Actions:
    cards = _meant(context)
    return [RejectCard(another=True, card=cards[-1].id) if cards else ProposeDinner()]


def _go_back(number: int | None, _: Slots, context: Context) -> Actions:
    is_choosing = context.cards or any(context.lately(RejectCard, _STILL_CHOOSING))
    return [GoBackToCard(number=number)] if is_choosing else []


for _name, _number in (("first", 1), ("second", 2), ("previous", None)):
    readers.phrase(f"back_to.{_name}")(partial(_go_back, _number))


@readers.phrase("no")
def no(_: Slots, context: Context) -> Actions:
    card = _replied_to(context) or context.last_card
    return [RejectCard(card=card.id)] if card else []


@readers.phrase("will_cook_it")
def will_cook_it(_: Slots, context: Context) -> Actions:
    card = _replied_to(context) or context.last_card
    return [ChooseCard(card=card.id)] if card else []


@readers.phrase("yes")
def yes(slots: Slots, context: Context) -> Actions:
    return cooked(slots, context) if context.last_card or _replied_to(context) else []


@readers.phrase("done")
def done(slots: Slots, context: Context) -> Actions:
    """Once the talk has moved on it is only a guess, and none at all where a task or the shopping may be meant."""
    has_a_rival = context.is_shopping or any(it.due and it.due <= context.now and not it.done for it in context.tasks)
    guess = [] if has_a_rival or context.replied_to or not _tonights(context) else cooked(slots, context)
    return yes(slots, context) or ([Confirm(actions=tuple(guess))] if guess else [])


@readers.phrase("cooked_it")
def cooked(slots: Slots, context: Context) -> Actions:
    if cards := _meant(context):
        return [ConfirmCooked(card=_only(cards))]
    return [] if context.replied_to else cooked_dinner(slots, context)


@readers.phrase("cooked_dinner")
def cooked_dinner(_: Slots, context: Context) -> Actions:
    """It may be tonight's card or its planned dish, so he asks."""
    meal = context.plan.on(context.evening)
    recipes = [meal.recipe] if meal and meal.recipe and not meal.cooked else []
    recipes += [card.recipe for card in _tonights(context)]
    return [CookedByName(dish=recipes[-1].title)] if recipes else []


@readers.phrase("cooked_instead")
def cooked_instead(slots: Slots, context: Context) -> Actions:
    named = read_portions(slots["dish"], context.language, context.today)
    is_one = named.names_a_dish and not named.is_marked and _is_a_known_dish(named.dish, context)
    return [CookedByName(dish=named.dish)] if is_one else []


@readers.phrase("cooked_all")
def cooked_all(_: Slots, context: Context) -> Actions:
    cards = _meant(context)
    return [ConfirmCooked(card=cards[-1].id, whole_meal=True)] if cards and not context.is_shopping else []


@readers.phrase("cooked_otherwise")
@readers.phrase("cooked_dish_otherwise")
def cooked_otherwise(slots: Slots, context: Context) -> Actions:
    """Booked as foods used, it would leave the card open, and a later tap would take them again."""
    cards = [card for card in _meant(context) if "dish" not in slots or holds(card.recipe.title, slots["dish"])]
    if not cards or "changes" not in slots:
        return [AskAmounts(card=_only(cards))] if cards else []
    read = _changes(slots["changes"], context)
    card = cards[-1].id if "dish" in slots else _only(cards)
    if read and not read[1]:
        return [ConfirmCooked(changes=read[0], card=card)]
    is_amended = read or any(phrases(slots["changes"], context.language, "amendment"))
    return [AskAmounts(card=card)] if is_amended and not context.has_model else []


@readers.phrase("cooked_yesterday")
def cooked_yesterday(_: Slots, context: Context) -> Actions:
    """Said of tonight's card, "we made that yesterday" asks for another."""
    if earlier := [card for card in context.cards if card.evening == context.evening - timedelta(days=1)]:
        return [ConfirmCooked(card=earlier[-1].id)]
    return [RejectCard(another=True, card=card.id) for card in _tonights(context)[-1:]]


def another_dish(text: str, context: Context) -> Actions:
    """ "Tacos tonight"; the title of a recipe of their own; or "no, tacos" of the card just shown."""
    if browsing.titled(text, context.book) and not is_only_a_food(text, context.language):
        return _wished(text, context)
    for day, dish in days_off(text.rstrip("?"), context.language, context.today):
        is_for_tonight = day == context.evening and not is_a_remark(dish, context.language)
        is_refused = Wish.read(dish, context.language).unwanted.stems
        if is_for_tonight and not is_refused and cook_dish({"wish": dish}, context):
            return ready_tonight({"wish": dish}, context)
    first, _, dish = text.partition(",")
    is_a_no = context.last_card and any(phrases(first, context.language, "no"))
    is_a_wish = is_a_no and is_plain_wish(dish, context.language)
    return (
        [WishFor(wish=dish.strip())] if is_a_wish and is_a_dinner(dish.strip(), context.book, context.language) else []
    )


def cooked_and_more(text: str, context: Context) -> Actions:
    """ "Made it, delicious", "made the tacos, used all the beef": the rest is about that dish."""
    language = context.language
    for end, start in () if "?" in text else breaks_in(text, language):
        told, rest = text[:end], text[start:]
        evening, dish = next(dishes_told(told, language, context.today), (None, ""))
        is_it = any(phrases(told, language, "cooked_it", *(["done"] if context.last_card else [])))
        if not (dish or is_it):
            continue
        cards = [card for card in _meant(context) if is_it or title_goes_by(card.recipe.title, dish, language)]
        if card := _only(cards):
            cooked = ConfirmCooked(card=card, dish="" if is_it else cards[0].recipe.title)
            intents = {one.intent for one in phrases(rest, language)}
            if liking := next((one for one in Liking if f"rate.{one}" in intents), None):
                return [cooked, RateDinner(liking=liking, card=card)]
            if "amendment" in intents and (read := _changes(rest, context)) and not read[1]:
                return [cooked.but(changes=read[0])]
        own = (context.book.pages.get(one) for one in browsing.named(dish, context.book, language))
        recipe = next(iter([*(one.recipe for one in cards), *(page.recipe for page in own if page)]), None)
        if recipe and not context.has_model and _only_tells_what_went_in(rest, recipe, context):
            return by_template(text, context) or [CookedByName(dish=recipe.title, evening=evening)]
    return []


def cooked_by_name(text: str, context: Context) -> Actions:
    language, today = context.language, context.today
    for day, words in () if "?" in text else dishes_told(text, language, today):
        if (named := read_portions(words, language, today)).names_a_dish and not named.is_marked:
            dish = own_title(named.dish, context) or named.dish  # "the whole pot of turkey chili"
            if _is_a_known_dish(dish, context) and not read_sentence(text, language, today):
                return [CookedByName(dish=dish, evening=day)]
            break
    return []


@readers.answer(TakeCard)
def other_amounts(text: str, asked: TakeCard, context: Context) -> Actions:
    return [asked.but(changes=changes)] if (changes := _answered(text, context)) else []


@readers.answer(CookedByName)
def what_went_in(text: str, _: CookedByName, context: Context) -> Actions:
    changes = _answered(text, context)
    return [UseStock(items=items)] if changes and (items := changes.used + changes.added) else []


@readers.phrase("recall")
def recall(slots: Slots, context: Context) -> Actions:
    """Only where some dish is spoken of: "give me the list again" is not."""
    dish, said = slots.get("dish", ""), " ".join(slots.values())
    days = [day for day, _ in past_days(f"- {said}", context.language, context.today)]
    wanted = Wish.read(dish, context.language).wanted
    is_of_a_dish = wanted.foods or is_a_dish(dish, context.language) or any(map(wanted.words_of, dishes().values()))
    is_of_a_dish = is_of_a_dish or any(holds(one.title, dish) for one in context.dinners.in_order())
    return [RecallDinner(dish=dish, day=days[0] if days else None)] if is_of_a_dish or days else []


@readers.phrase("dinners")
def dinners(_: Slots, context: Context) -> Actions:
    return [ShowDinners()] if context.dinners.dinners or not context.has_model else []


def _rating(liking: Liking, _: Slots, context: Context) -> Actions:
    """Of the last dinner; with a card open since, the words may be about that."""
    is_recent = any(context.now - one.at <= _STILL_TALKED_OF for one in context.dinners.in_order()[-1:])
    return [RateDinner(liking=liking)] if is_recent and not _tonights(context) else []


for _liking in Liking:
    readers.phrase(f"rate.{_liking}")(partial(_rating, _liking))


def _wished(wish: str, context: Context) -> Actions:
    """Until a card is open, "the soup" is the one that is planned for tonight."""
    meal = context.plan.on(context.today)
    is_planned = meal and meal.recipe and not meal.cooked and meal_goes_by(meal, wish, context.language)
    return [CookPlanned(day=context.today) if is_planned and not _tonights(context) else WishFor(wish=wish)]


def _only_tells_what_went_in(text: str, recipe: Recipe, context: Context) -> bool:
    """Too loosely to be taken out, so the recipe's amounts are shown instead."""
    wish, language, today = Wish.read(text, context.language), context.language, context.today
    has = {food for one in recipe.ingredients for food in goes_by(one.food)}
    verbs = {one.verb for one in read_booking(text, language, today) if is_a_booking(text, language, today)}
    is_other_talk = wish.unwanted.stems or verbs - {Verb.USED, Verb.FINISHED} or by_template(text, context)
    return bool(wish.wanted.foods) and wish.wanted.foods <= has and not is_other_talk


def _is_a_known_dish(dish: str, context: Context) -> bool:
    recipes = (*(card.recipe for card in context.cards), *(meal.recipe for meal in context.plan.meals if meal.recipe))
    titles = (*(one.title for one in recipes), *(one.title for one in context.dinners.in_order()))
    is_known = any(holds(title, dish) for title in titles) or is_a_dish(dish, context.language)
    return is_known or bool(browsing.named(dish, context.book, context.language))


def _changes(text: str, context: Context) -> tuple[Changes, list[str]] | None:
    """ "All the beef" is as much as the pantry has."""
    pantry, bookings = context.pantry, read_booking(text, context.language, context.today)
    said = bookings[0].groceries if [one.verb for one in bookings] == [Verb.FINISHED] else None
    if said and said.items and said.is_whole:
        used = [_all_of(item.food, pantry) for item in said.items]
        if all(len(one) == 1 and one[0].quantity.amount for one in used):
            return Changes(used=tuple(one[0] for one in used)), []
    return read_changes(text, pantry, context.language, context.today)


def _all_of(said: FoodId, pantry: Pantry) -> list[Item]:
    foods = meant(pantry, said) or [food for food in pantry.foods() if said in goes_by(food)]
    return [Item(food=food, quantity=held) for food in foods for held in pantry.held(food)]


def _answered(text: str, context: Context) -> Changes | None:
    """A list with an unclear line is refused: passed on, it would be taken for food that has come in."""
    read = _changes(text, context)
    if read and read[1]:
        raise Refusal("dinner.unclear_amounts", clauses=", ".join(read[1]))
    return read[0] if read else None


def _replied_to(context: Context) -> Proposal | None:
    ids = [action.card for action in context.replied_to if isinstance(action, TakeCard)]
    return next((card for card in context.cards if card.id in ids), None)


def _meant(context: Context) -> list[Proposal]:
    """The cards that "it" can mean. A reply to a card means that one, or none where it is no longer open."""
    if any(isinstance(action, TakeCard) for action in context.replied_to):
        return [card] if (card := _replied_to(context)) else []
    cards = [card for card in context.cards if not card.evening or (context.evening - card.evening).days <= 1]
    return [card for card in cards if not context.last_card or card.sitting.kind is context.last_card.sitting.kind]


def _tonights(context: Context) -> list[Proposal]:
    return [card for card in context.cards if card.evening in (None, context.evening)]


def _only(cards: list[Proposal]) -> str:
    """Empty where the person has to be asked which."""
    return cards[0].id if len(cards) == 1 else ""


def _with_its_amounts(actions: Actions, context: Context) -> Actions:
    """ "Made it, but I used 2 eggs" gives the card's eggs, and not two more."""
    cooked, cards = [one for one in actions if isinstance(one, ConfirmCooked)], _meant(context)
    if len(cooked) != 1 or cooked[0].changes or len(cards) != 1:
        return actions
    on_it = {food for one in cards[0].recipe.ingredients for food in goes_by(one.food)}
    told = [
        one
        for one in actions
        if isinstance(one, UseStock) and one.items and all(it.food in on_it and it.quantity.amount for it in one.items)
    ]
    if not (used := tuple(item for one in told for item in one.items)):
        return actions
    return [cooked[0].but(changes=Changes(used=used)) if one in cooked else one for one in actions if one not in told]


def as_one_request(actions: Actions, context: Context) -> Actions:
    """Beside a request that says what to cook, a bare "no" or "what do you suggest?" only leads in or out."""

    def is_bare(action: Action) -> bool:
        return action == ProposeDinner() or (isinstance(action, RejectCard) and not action.another)

    actions = _with_its_amounts(actions, context)
    says_what = any(
        isinstance(one, ProposeDinner | WishFor | RejectCard | NoCooking) and not is_bare(one) for one in actions
    )
    if any(isinstance(one, UseStock) for one in actions):  # what went in is told, and must not be taken twice
        actions = [one for one in actions if not isinstance(one, CookedByName)]
    once = (one for at, one in enumerate(actions) if one.risk is not Risk.READS or one not in actions[:at])
    return [one for one in once if not (is_bare(one) and says_what)]
