"""A card that was cooked, as written or otherwise, leaves the pantry."""

from collections.abc import Container, Sequence
from datetime import timedelta

from agent.second_audit import Cooked, NoLongerFits, audit_again
from bot.buttons import Button, rows
from bot.execute import do
from bot.feature import Feature
from bot.features.meals.cards import open_card, the_one_meant
from bot.features.meals.rechecking import withdraw_unfit_cards
from bot.notices.meals import CardCooked
from bot.rendering.markup import Html, join
from bot.telegram.updates import replied_to
from bot.turn import Turn
from bot.views.buttons import another_button
from bot.views.card import card, faults
from kitchen import catalogue
from kitchen.actions.conversation import Confirm
from kitchen.actions.meals import AskAmounts, ConfirmCooked, CookedByName, TakeCard
from kitchen.actions.pantry import FinishStock, HaveStock
from kitchen.actions.question import Choice
from kitchen.audit.verdict import FOR_THE_DINERS, Fault, FaultKind
from kitchen.food import Aisle, FoodId
from kitchen.grammar.amending import dishes_told
from kitchen.ledger import Entry, Reason
from kitchen.lot import Item
from kitchen.pantry import Short, merged
from kitchen.quantity import Unit
from kitchen.recall.terms import holds
from kitchen.recipe import MealKind
from kitchen.recipes.proposal import Proposal
from kitchen.stock.keeping import open_what_was_begun
from storage.records.holds import this_evening
from storage.records.proposals import (
    another_dish_came_up,
    beside,
    pass_over_the_rest,
    settle,
    still_open,
    unsettled,
    waiting,
)
from storage.request_context import Signed

feature = Feature()

_MOST_FINISHED = 2


@feature.does(ConfirmCooked)
async def confirm(turn: Turn, asked: ConfirmCooked) -> None:
    if asked.whole_meal and not asked.changes:
        last = await open_card(turn, asked.card)
        for dish in await beside(turn, last.meal) or [last]:
            await do(turn, TakeCard(card=dish.id))
    elif asked.dish and not asked.card and not any(holds(one.title, asked.dish) for one in waiting(turn).values()):
        await do(turn, CookedByName(dish=asked.dish, changes=asked.changes))
    elif proposal := await the_one_meant(turn, asked, asked.card, asked.dish):
        taking, shown = TakeCard(card=proposal.id, changes=asked.changes), still_open(turn).get(proposal.id)
        is_pointed_at = asked.dish or turn.tapped or (turn.update.message and replied_to(turn.update.message))
        await do(turn, Confirm(actions=(taking,)) if shown and shown.is_overtaken and not is_pointed_at else taking)


@feature.does(AskAmounts)
async def ask_for_amounts(turn: Turn, asked: AskAmounts) -> None:
    if proposal := await the_one_meant(turn, asked, asked.card):
        turn.ask(turn.words("dinner.which_amounts"), about=TakeCard(card=proposal.id))


@feature.describes(TakeCard)
async def what_would_be_taken(turn: Turn, asked: TakeCard) -> Html:
    title, changes = (await open_card(turn, asked.card)).recipe.title, asked.changes
    if not changes:
        return turn.words("dinner.action.take", title=title)
    without = [turn.words("dinner.without", food=catalogue.food(food)) for food in changes.left_out]
    return turn.words("dinner.action.take_otherwise", title=title, changes=[*changes.used, *changes.added, *without])


@feature.does(TakeCard)
async def take(turn: Turn, asked: TakeCard) -> None:
    """A card that was followed is audited again, and taken whole or not at all, but for what it said was to buy."""
    proposal, words = await open_card(turn, asked.card), turn.words
    told = [] if asked.changes or asked.was_told is False else await _already_taken(turn, proposal)
    if asked.changes and (vague := asked.changes.unmeasured_in(proposal.recipe, turn.home.pantry)):
        how_much = words("dinner.how_much", foods=[*map(catalogue.food, vague)])
        turn.ask(join([how_much, words("dinner.which_amounts")]), about=TakeCard(card=proposal.id))
    elif asked.changes:
        measured = {one.food for one in (*asked.changes.used, *asked.changes.added) if one.quantity.amount}
        await _take_as_told(turn, proposal.but(recipe=asked.changes.applied_to(proposal.recipe)), exactly=measured)
    elif told and asked.was_told:
        await _take_as_told(turn, proposal, but={food for one in told for food in _its_like(proposal, one.food)})
    elif told:
        same = Choice.of(words("dinner.twice.same"), asked.but(was_told=True), word="yes")
        other = Choice.of(words("dinner.twice.other"), asked.but(was_told=False), word="no")
        turn.ask(
            words("dinner.twice.question", items=told, title=turn.words.dish(proposal.recipe.title)), [same, other]
        )
    elif (verdict := await audit_again(turn, proposal)).passed:
        turn.home.pantry.take(verdict.needs, turn.today)
        await _mark_cooked(turn, proposal, verdict.needs)
    elif asked.what_there_is or _was_shopped_for(turn, proposal, verdict.faults):
        await _take_as_told(turn, proposal)
    else:
        amounts = Button(words("dinner.button.amounts"), AskAmounts(card=proposal.id))
        is_off = any(fault.shortage for fault in verdict.faults)
        anyway = [Button(words("dinner.button.what_there_is"), asked.but(what_there_is=True))] if is_off else []
        turn.say(
            join([words("dinner.no_longer"), faults(words, verdict.faults)]),
            [anyway, [another_button(turn, proposal.id), amounts]],
        )
        await turn.announce(NoLongerFits(proposal, verdict.faults))


@feature.hears(Signed)
async def note_what_went_into_a_dish(turn: Turn, signed: Signed) -> None:
    """A dinner that is told in words and then confirmed on its card would leave the pantry twice."""
    text = turn.update.message and turn.update.message.text
    if signed.entry.reason is Reason.USED and text and (cards := still_open(turn)):
        for card_id in cards if any(dishes_told(text, turn.language, turn.today)) else ():
            if proposal := await unsettled(turn, card_id):
                await turn.keep(proposal.but(told=(*proposal.told, signed.entry.id)), card_id)


def _was_shopped_for(turn: Turn, proposal: Proposal, found: Sequence[Fault]) -> bool:
    """Whether it lacks only what its card said to buy, and there has been time to cook it since."""
    shown, to_buy = still_open(turn).get(proposal.id), {item.food for item in proposal.missing}
    has_had_time = not shown or turn.moment - shown.since >= timedelta(minutes=proposal.recipe.minutes)
    return has_had_time and all(one.kind is FaultKind.SHORT and one.food in to_buy for one in found)


async def _take_as_told(
    turn: Turn, proposal: Proposal, but: Container[FoodId] = (), exactly: Container[FoodId] = ()
) -> None:
    """What went into the pot is taken as far as it is there, even where the audit would object.

    An amount that the person gave `exactly` and the pantry cannot cover may be a slip, and is asked about.
    """
    words, pantry, verdict = turn.words, turn.home.pantry, await audit_again(turn, proposal)
    needs = [item for item in verdict.needs if item.food not in but]
    if short := [one for one in pantry.shortages(needs) if one.held and one.food in exactly]:
        turn.ask(join([words.refusal(Short(short)), words("dinner.which_amounts")]), about=TakeCard(card=proposal.id))
        return
    taken, absent = pantry.within(needs)
    pantry.take(taken)
    if unsafe := [one for one in verdict.faults if one.kind in FOR_THE_DINERS]:  # it is cooked, but maybe not served
        turn.say(join([words("dinner.before_serving"), faults(words, unsafe)]))
    if absent:
        turn.say(words("dinner.not_in_the_pantry", items=absent))
    await _mark_cooked(turn, proposal, tuple(taken))


async def _mark_cooked(turn: Turn, proposal: Proposal, taken: tuple[Item, ...]) -> None:
    words, is_late = turn.words, proposal.evening not in (None, this_evening(turn))
    open_what_was_begun(turn.home.pantry, turn.today)
    await settle(turn, proposal)
    pass_over_the_rest(turn, proposal)
    another_dish_came_up(turn, proposal.meal)
    entry = await turn.sign(Reason.COOKED, note=proposal.recipe.title)
    await turn.announce(Cooked(proposal, taken, entry))
    by_whom = words("dinner.settled.cooked", name=turn.name or words("talk.someone"))
    turn.edit(card(words, proposal.but(unmeasured=(), missing=(), will_shop=False), [by_whom]), tag=proposal.id)

    names = {move.food: move.lot.name for move in reversed(entry.moves if entry else ())}
    items = [item.but(name=names[item.food] or item.name) for item in merged(taken) if item.food in names]
    more, said = CardCooked(proposal), "taken_late" if is_late else "taken"
    is_a_batch = proposal.sitting.kind is MealKind.BATCH
    if not is_a_batch and any(isinstance(one, TakeCard) for one in turn.done):  # a meal is asked about once
        said = "taken_too"
    else:
        await turn.announce(more)
        said = said if proposal.sitting.kind is MealKind.DINNER else "taken_by_day"
    finished = [
        Button(words("dinner.button.finished", food=catalogue.food(food)), FinishStock(items=(Item(food=food),)))
        for food in proposal.unmeasured
        if food in turn.home.pantry
    ][:_MOST_FINISHED]
    reckoned = _emptied_by_a_guess(turn, entry, taken)[:_MOST_FINISHED]
    left = [Button(words("dinner.button.some_left", item=one), HaveStock(items=(one,)), once=True) for one in reckoned]
    lone = [*(row[0] for row in more.buttons if len(row) == 1), *finished, *left]
    taken_out = words(f"dinner.{said if items else 'nothing_taken'}", items=items, title=proposal.recipe.title)
    turn.say(
        join([taken_out, words("dinner.reckoned_gone", items=reckoned) if reckoned else None, *more.lines]),
        [*(row for row in more.buttons if len(row) > 1), *rows(lone, 2)],
    )
    if is_late:  # tonight's card may have counted on what this one took
        await withdraw_unfit_cards(turn)


def _emptied_by_a_guess(turn: Turn, entry: Entry | None, taken: Sequence[Item]) -> list[Item]:
    """What was weighed out of packs of unknown size, and is gone if they were the usual ones. Tins mostly are."""
    weighed = {item.food for item in taken if item.quantity.unit is not Unit.CONTAINER}
    lots = (move.before for move in (entry.moves if entry else ()) if move.before and move.food in weighed)
    return list(
        dict.fromkeys(
            Item(food=lot.food, name=lot.name, place=lot.place, spot=lot.spot)
            for lot in lots
            if lot.quantity.unit is Unit.CONTAINER and lot.food not in turn.home.pantry
            if catalogue.food(lot.food).aisle is not Aisle.TINS
        )
    )


async def _already_taken(turn: Turn, proposal: Proposal) -> list[Item]:
    entries = filter(None, [await turn.home.unless_undone(entry_id) for entry_id in proposal.told])
    changes = (move.change for entry in entries for move in entry.moves if _its_like(proposal, move.food))
    return [item.but(quantity=item.quantity.times(-1)) for item in merged(changes) if item.quantity.amount]


def _its_like(proposal: Proposal, food: FoodId) -> list[FoodId]:
    return [one.food for one in proposal.recipe.ingredients if catalogue.is_a(food, one.food)]
