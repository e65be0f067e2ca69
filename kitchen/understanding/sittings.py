"""Reading a request for a meal of any kind, for several dishes or a split table, and a change to an open card."""

from kitchen.actions.meals import ProposeDinner, RescaleCard, ReviseDinner, ShowCard
from kitchen.actions.people import SetTonight
from kitchen.cookbook.page import words
from kitchen.cookbook.wish import is_plain_wish
from kitchen.grammar.breaks import breaks_in
from kitchen.grammar.days import may_name_a_day
from kitchen.grammar.diets import diet
from kitchen.grammar.dish_names import is_a_remark
from kitchen.grammar.meal_words import Rest, after, found
from kitchen.grammar.phrases import phrases
from kitchen.grammar.sitting import Details, read_details, wish_in
from kitchen.grammar.splitting import parts
from kitchen.lexicon.timewords import whole_number
from kitchen.people.diner import those_called
from kitchen.recipe import MealKind
from kitchen.recipes import browsing
from kitchen.recipes.proposal import Proposal
from kitchen.recipes.revising import has_all
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers


@readers.command("cook")
def cook(text: str, context: Context) -> Actions:
    said = read_details(text, context.language)
    if browsing.titled(text, context.book):  # "Pan supper" names no meal
        return [ProposeDinner(wish=text)]
    if split := several_dishes(text, context):
        return split
    return _asked(said, wish_in(said.rest, context.language) if said.kind else said.rest, context)


def another_meal(text: str, context: Context) -> Actions:
    """ "What's for lunch?", "pranzo per uno", "a batch of ragù". Another day's is the plan's."""
    said = read_details(text, context.language)
    if said.kind in (None, MealKind.DINNER):
        return []
    wish = wish_in(said.rest, context.language)
    if not wish:
        return _asked(said, "", context)
    is_asked_for = wish != said.rest or said.kind is MealKind.BATCH or said.diners or said.alone
    is_today = not (is_a_remark(text, context.language) or may_name_a_day(wish, context.language, context.today))
    is_stock = said.kind is MealKind.BATCH and any(map(context.pantry.kinds_of, context.foods(wish)))
    is_frozen = any(
        one.after and wish.endswith(one.after.strip("?")) for one in found("freezing", text, context.language)
    )
    is_one = is_asked_for and is_today and not (is_stock or is_frozen) and _is_a_wish(wish, context)
    return _asked(said, wish, context) if is_one else []


def several_dishes(text: str, context: Context) -> Actions:
    """ "Pollo con le patate, a Sofia faccio il tofu"; with a card open, the second half will do."""
    language, has_a_card = context.language, bool(_card(context))
    for end, start in [*reversed(breaks_in(text, language)), (0, 0)]:
        if not (theirs := _for_some(text[start:], context, is_beside=bool(end))):
            continue
        if not end and has_a_card:
            return [theirs]
        (rest := Rest(text[:end], language)).take("for_the_rest")
        said = read_details(rest.text, language)
        wish = next((one.slots["wish"] for one in phrases(said.rest, language, "cook_wish")), said.rest)
        wish, kind = wish_in(wish, language), said.kind or MealKind.DINNER
        if isinstance(theirs, ProposeDinner) and (_is_a_wish(wish, context) if end else not theirs.wish):
            main = ProposeDinner(wish=wish, kind=kind, minutes=said.minutes, not_for=theirs.only_for, instead=True)
            return [main, theirs.but(kind=kind)]
    return []


@readers.phrase("side_dish")
def side_dish(slots: Slots, context: Context) -> Actions:
    wish = slots.get("wish") or words(context.language)["moods"]["side"].split()[0].replace("_", " ")
    return [ProposeDinner(wish=wish, also=True)] if _card(context) and _is_a_wish(wish, context) else []


@readers.phrase("revise_bare")
def revise_the_last(slots: Slots, context: Context) -> Actions:
    """Once the talk has moved on, "no eggs" may be news of the pantry, and "add bacon" of the list."""
    return revise(slots, context) if context.last_card else []


@readers.phrase("revise")
def revise(slots: Slots, context: Context) -> Actions:
    card, foods = context.last_card or _card(context), {slot: context.foods(said) for slot, said in slots.items()}
    if not (card and all(foods.values()) and has_all(card.recipe, foods.get("without", ()))):
        return []
    leads = {"adding": words(context.language)["turns"], "without": words(context.language)["refusals"]}
    change = ", ".join(f"{leads[slot].split()[0]} {said}" for slot, said in slots.items())
    return [ReviseDinner(change=change, card=card.id)]


@readers.phrase("revise_for")
def for_another_number(slots: Slots, context: Context) -> Actions:
    card, count = _card(context), whole_number(slots["count"], context.language)
    return [RescaleCard(servings=count, card=card.id)] if card and count is not None else []


@readers.phrase("revise_double")
def doubled(_: Slots, context: Context) -> Actions:
    return [RescaleCard(servings=2 * card.recipe.servings, card=card.id)] if (card := _card(context)) else []


@readers.phrase("revise_whole")
def as_written(_: Slots, context: Context) -> Actions:
    card = _card(context)
    page = card and context.book.pages.get(card.recipe.dish)
    return [RescaleCard(servings=page.recipe.servings if page else None, card=card.id)] if card else []


@readers.phrase("not_again")
def not_that_again(slots: Slots, context: Context) -> Actions:
    card, foods = context.last_card, context.foods(slots["without"])
    wish = f"{words(context.language)['refusals'].split()[0]} {slots['without']}"
    return [ProposeDinner(wish=wish, instead=True)] if card and foods and has_all(card.recipe, foods) else []


@readers.phrase("show_card")
def show_card(_: Slots, context: Context) -> Actions:
    return [ShowCard()] if context.cards else []


def _asked(said: Details, wish: str, context: Context) -> Actions:
    """The number at dinner is the evening's, so that whatever else is cooked tonight follows it."""
    action = ProposeDinner(wish=wish, kind=said.kind, also=said.also, only_for=(context.speaker,) if said.alone else ())
    if said.kind not in (None, MealKind.DINNER):
        return [action.but(diners=said.diners, minutes=said.minutes)]
    is_told = said.diners is not None or said.minutes is not None
    return [SetTonight(diners=said.diners, minutes=said.minutes), action] if is_told else [action]


def _for_some(text: str, context: Context, *, is_beside: bool) -> ProposeDinner | ReviseDinner | None:
    """A dish or a change to the open one, and whom it is for. "For Leo pasta" is a dish only beside another."""
    language = context.language
    for phrase in phrases(text, language, "dish_for", "variant_for"):
        if not (who := _who(phrase.slots["who"], context)):
            continue
        wish = phrase.slots["wish"]
        changes = (one.slots for one in phrases(wish, language, "revise", "revise_bare"))
        for change in (one for slots in changes for one in revise_the_last(slots, context)):
            if isinstance(change, ReviseDinner):
                return change.but(only_for=who)
        is_a_dish = phrase.intent == "dish_for" or is_beside
        if after("another", wish, language) == "" or (is_beside and diet(wish_in(wish, language), language)):
            return ProposeDinner(only_for=who)
        if is_a_dish and "," not in wish and _is_a_wish(wish, context):
            return ProposeDinner(wish=wish, only_for=who)
    return None


def _who(text: str, context: Context) -> tuple[str, ...]:
    called = [those_called(context.diners, name) for name in parts(text, breaks_in(text, context.language))]
    return tuple(one[0].id for one in called) if all(len(one) == 1 for one in called) else ()


def _is_a_wish(text: str, context: Context) -> bool:
    return is_plain_wish(text, context.language) or bool(browsing.named(text, context.book, context.language))


def _card(context: Context) -> Proposal | None:
    return next((card for card in reversed(context.cards) if card.evening == context.evening), None)
