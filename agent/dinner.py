"""From "what's for dinner?" to a card: the team's recipe, or else the cookbook's. Nothing here lowers the stock."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from agent.lazy_agents import runners
from agent.model.budget import NoAnswer, Trouble
from agent.ticket import Ticket
from kitchen import catalogue, cookbook
from kitchen.audit import Verdict, audit
from kitchen.cookbook.wish import Wish, is_plain_wish
from kitchen.food import FoodId
from kitchen.grammar.mention import kept_off
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.people.sitting import AT_THE_TABLE
from kitchen.plan.reserving import set_aside, stocked
from kitchen.recipe import MealKind, Order, Recipe
from kitchen.recipes.portions import dishes_with_portions
from kitchen.recipes.proposal import Asked, Proposal
from kitchen.recipes.revising import has_all, like, reworked
from kitchen.restrictions import NOTHING
from storage.records.holds import unanswered
from storage.records.proposals import beside, open_proposal, stop_waiting, turned_down, waiting
from storage.records.table import order_for
from storage.request_context import RequestContext

_DUE_IN_DAYS = 1


@dataclass(slots=True)
class DinnerWanted:
    """Notice: a meal of `order.kind` is about to be chosen, and listeners may steer it."""

    order: Order
    wish: str = ""
    avoid: list[str] = field(default_factory=list)  # by id or title
    banned: list[str] = field(default_factory=list)  # not even for want of anything else
    liked: list[str] = field(default_factory=list)
    chosen: list[Recipe] = field(default_factory=list)  # asked for by name: the team is not troubled
    spare: list[Recipe] = field(default_factory=list)  # before the cookbook, where the team gives nothing
    asked: Asked = field(default_factory=Asked)


@dataclass(frozen=True, slots=True)
class Proposed:
    """Notice: a card is to be shown. `trouble` is why the cookbook answered instead of the team."""

    proposal: Proposal
    trouble: Trouble | None = None
    is_rewritten: bool = False  # its message is there already


@dataclass(frozen=True, slots=True)
class NothingToCook:
    """Notice: no dinner can be made. `nearest` are the dishes that need the least shopping."""

    order: Order
    nearest: list[tuple[Recipe, tuple[Item, ...]]]
    left_out: list[FoodId]  # in the pantry, but past its date or not for this table
    asked: Asked


@dataclass(frozen=True, slots=True)
class CardWaits:
    """Notice: no card is shown, since someone has spoken of a restriction and not yet said which food."""

    hold_id: str


async def propose(request: RequestContext, asked: Asked, after: Recipe | None = None) -> Recipe | None:
    """Show a card, or what is lacking for one. It comes `after` a dish that was turned down."""
    if await _must_wait(request):
        return None
    kind, order = asked.sitting.kind, await order_of(request, asked)
    wish = asked.wish or (request.tonight.wish if kind is MealKind.DINNER else "")
    wanted = DinnerWanted(order, wish, turned_down(request, kind), asked=asked)
    if not asked.wish:  # asking again is asking for something else
        wanted.avoid += [card.title for card in waiting(request).values()]
    elif not isinstance(asked, Proposal):  # to name a dish anew is a change of mind
        is_named, dishes = Wish.read(wish, request.language).wanted.is_in_the_title, cookbook.dishes()
        wanted.avoid = [one for one in wanted.avoid if not (one in dishes and is_named(dishes[one]))]
    await request.announce(wanted)
    order, pantry = wanted.order, await pantry_for(request, asked)
    if after and "quick" in Wish.read(wish, request.language).wanted.tags:
        quicker = replace(order, minutes=min(order.minutes, after.minutes - 1))
        order = quicker if any(cookbook.dinners(pantry, quicker)) else order
    kindly = order.without(_worth_sparing(order, wanted.wish, pantry))
    others = tuple(one.recipe.title for one in await beside(request, asked.meal))
    ticket = Ticket(pantry, order, wanted.wish, (*wanted.banned, *wanted.avoid), beside=others)
    edible, recipes, trouble = ticket.edible(), wanted.chosen, None
    has_food = any("seasoning" not in catalogue.food(food).tags and food not in order.staples for food in edible)
    if not recipes and (order.will_shop or has_food):
        recipes, trouble = await from_the_team(request, ticket)
    from_the_book = (
        recipe
        for one in ([order] if kindly == order else [kindly, order])
        for recipe in cookbook.dinners(
            pantry, one, avoid=[*wanted.avoid, *others], liked=wanted.liked, wish=wanted.wish
        )
    )
    with_portions = dishes_with_portions(pantry, order, wanted.wish)
    banned = {dish.casefold() for dish in wanted.banned}
    for recipe in chain(recipes, with_portions, wanted.spare if kind in AT_THE_TABLE else (), from_the_book):
        is_banned = recipe not in wanted.chosen and not banned.isdisjoint((recipe.dish, recipe.title.casefold()))
        if not is_banned and (await offer(request, recipe, order, asked, trouble=trouble)).passed:
            return recipe
    left_out = [food for food in pantry.foods() if food not in edible]
    nearest = cookbook.nearest(pantry, replace(order, will_shop=False))
    await request.announce(NothingToCook(order, nearest, left_out, asked))
    return None


async def revise(request: RequestContext, card: Proposal, change: str) -> bool:
    """Write a card again, in place where it has an id. False where neither the team nor the cookbook can."""
    if await _must_wait(request):
        return True
    wish = Wish.read(change, request.language)
    without = {food for food in card.without if not wish.wanted.has_food(food)} | wish.unwanted.foods
    card, pantry, old = card.but(without=frozenset(without)), await pantry_for(request, card), card.recipe
    order = await order_of_card(request, card)
    order = replace(order, restrictions=order.restrictions | kept_off(change, request.language))
    recipes, trouble = await from_the_team(request, Ticket(pantry, order, revising=old, change=change))
    adding = wish.wanted.foods
    if adding and not (card.sitting.minutes or request.tonight.minutes):  # rice is slower than pasta
        order = replace(order, minutes=2 * order.minutes)
    is_plain = is_plain_wish(change, request.language)
    is_about_foods = bool(adding or wish.unwanted.foods or kept_off(change, request.language) != NOTHING)
    same = reworked(old, pantry, order, adding) if is_about_foods and not wish.wanted.tags else ()
    like_it = change if wish.wanted.tags else f"{old.title}, {change}"
    another = cookbook.dinners(pantry, order, avoid=[old.dish], wish=like_it) if is_about_foods or is_plain else ()
    others = (one for one in another if has_all(one, adding) and one.dish != old.dish)
    for recipe in chain(recipes, same, others if wish.wanted.tags else like(old, others, order, adding)):
        asked = card if recipe.dish == old.dish else only_its_rules(card, request.language)
        if (await offer(request, recipe, order, asked, trouble=trouble, in_place_of=card.id)).passed:
            return True
    return False


async def offer(
    request: RequestContext,
    recipe: Recipe,
    order: Order,
    asked: Asked | None = None,
    *,
    trouble: Trouble | None = None,
    in_place_of: str = "",
) -> Verdict:
    """The one way for a recipe to reach the chat: as a card, and only where its verdict has passed."""
    asked, dish = asked or Asked(), cookbook.dishes().get(recipe.dish)
    if dish and dish.tin:
        order = replace(order, servings=dish.servings_for(order.servings))
    for other in await beside(request, asked.meal, but=in_place_of):
        if recipe.dish and (other.recipe.dish, other.sitting) == (recipe.dish, asked.sitting):  # it is shown again
            stop_waiting(request.chat, other.id)
    pantry, sitting = await pantry_for(request, asked, but=in_place_of), asked.sitting
    if dish and sitting.kind is MealKind.DINNER and dish.meals.isdisjoint(AT_THE_TABLE):  # a cake is nobody's dinner
        sitting = sitting.but(
            kind=next(kind for kind in reversed(MealKind) if kind in dish.meals), diners=order.servings
        )
        order = replace(order, restrictions=order.restrictions | (await order_for(request, sitting)).restrictions)
    verdict = audit(recipe, pantry, order)
    if verdict.passed and not await _must_wait(request):
        unmeasured = tuple(
            need.food
            for need in verdict.needs
            if pantry.is_unmeasured(need.food) and "seasoning" not in catalogue.food(need.food).tags
        )
        proposal = Proposal(
            id=in_place_of,
            recipe=verdict.recipe,
            missing=verdict.missing,
            unmeasured=unmeasured,
            wish=asked.wish,
            will_shop=order.will_shop,
            sitting=sitting,
            without=asked.without,
            meal=asked.meal,
            limits=limits_of(await order_for(request, sitting)),
        )
        await request.announce(Proposed(await open_proposal(request, proposal), trouble, bool(in_place_of)))
    return verdict


async def order_of(request: RequestContext, asked: Asked) -> Order:
    order = (await order_for(request, asked.sitting, will_shop=asked.will_shop)).without(asked.without)
    appliances = order.appliances | Wish.read(asked.wish, request.language).appliances()  # who asks for one has one
    return replace(
        order, restrictions=order.restrictions | kept_off(asked.wish, request.language), appliances=appliances
    )


async def order_of_card(request: RequestContext, card: Proposal) -> Order:
    """A card may have been asked for beyond its meal's limits, and keeps them until its meal's own change."""
    order, recipe = await order_of(request, card), card.recipe
    servings = recipe.servings if order.servings == card.limits.get("servings") else order.servings
    return replace(
        order, servings=servings, minutes=max(order.minutes, recipe.minutes), pans=max(order.pans, recipe.pans)
    )


def only_its_rules(card: Proposal, language: str) -> Proposal:
    """For a card that goes on with another dish: of "vegan lasagne", "vegan" still holds."""
    words, rules = card.wish.split(), kept_off(card.wish, language)
    for at in reversed(range(len(words))):
        if kept_off(" ".join(words[:at] + words[at + 1 :]), language) == rules:
            del words[at]
    return card.but(wish=" ".join(words))


async def pantry_for(request: RequestContext, asked: Asked, but: str = "") -> Pantry:
    """Less what the meal's other dishes take."""
    if not (others := await beside(request, asked.meal, but or (asked.id if isinstance(asked, Proposal) else ""))):
        return request.home.pantry
    rest, order = request.home.pantry.copy(), await order_for(request)
    set_aside(stocked((one for other in others for one in other.recipe.ingredients), order), rest, order.today)
    return rest


async def from_the_team(request: RequestContext, ticket: Ticket) -> tuple[list[Recipe], Trouble | None]:
    """The one recipe that has passed the audit, or why there is none."""
    try:
        return [await (await runners()).cook(request, ticket)], None
    except NoAnswer as silence:
        return [], silence.trouble


def _worth_sparing(order: Order, wish: str, pantry: Pantry) -> Iterator[FoodId]:
    """What a child dislikes is cooked when it is asked for, or would otherwise be thrown away."""
    wanted = Wish.read(wish, order.language).wanted
    for food in order.children_dislike:
        lots = (lot for kind in pantry.kinds_of(food) for lot in pantry.lots_of(kind))
        is_due = any(lot.expires and (lot.expires - order.today).days <= _DUE_IN_DAYS for lot in lots)
        if not (is_due or wanted.has_food(food) or any(catalogue.is_a(one, food) for one in wanted.foods)):
            yield food


def limits_of(order: Order) -> dict[str, int]:
    return {"servings": order.servings, "minutes": order.minutes, "pans": order.pans}


async def _must_wait(request: RequestContext) -> bool:
    if hold_id := next(iter(await unanswered(request)), None):
        await request.announce(CardWaits(hold_id))
    return hold_id is not None
