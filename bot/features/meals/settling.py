"""What becomes of a card: cooked, cooked with other amounts, refused, or swapped for another."""

from collections.abc import Container, Mapping

from agent.dinner import propose
from agent.tools.dinner import ConfirmationWanted, Cooked, NoLongerFits, audit_again, consume_recipe, mark_cooked
from bot.buttons import Button, rows
from bot.feature import Feature
from bot.features.meals.proposing import close, replace_unfit_cards
from bot.features.pantry.echo import undo_button
from bot.notices.meals import CardConfirmed, CardCooked
from bot.readers import Reader
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.card import card, faults
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.amending import read_amendment
from kitchen.lexicon.names import exact
from kitchen.lot import Item
from kitchen.pantry import Short
from kitchen.recipes.proposal import Proposal
from kitchen.recipes.verdict import FOR_THE_DINERS
from kitchen.value import Refusal
from storage.records.proposals import being_answered, move_on, pass_over_the_rest, turn_down, unsettled, waiting
from storage.records.table import order_for, this_evening

feature = Feature()

_MOST_CHOICES = 5
_MOST_FINISHED = 2
_BESIDE = "+"  # after the id, on a button that is about a card but not on it


@feature.button("cooked")
async def cooked(turn: Turn, card_id: str) -> None:
    if proposal := await _open_card(turn, card_id):
        await turn.announce(confirmed := CardConfirmed(proposal))
        if not confirmed.done:
            turn.confirmed = proposal.id
            await consume_recipe(turn)


@feature.button("refuse")
async def refuse(turn: Turn, card_id: str) -> None:
    if proposal := await _open_card(turn, card_id):
        turn_down(turn, proposal.recipe)
        await close(turn, proposal, "dinner.settled.refused")


@feature.button("another")
async def another(turn: Turn, card_id: str) -> None:
    if proposal := await _open_card(turn, card_id):
        await refuse(turn, proposal.id)
        await propose(turn, proposal.wish, will_shop=proposal.will_shop)


@feature.button("amounts")
async def ask_for_amounts(turn: Turn, card_id: str) -> None:
    if proposal := await _open_card(turn, card_id):
        turn.say(turn.words("dinner.which_amounts"))
        turn.expect("amounts", proposal.id)


@feature.answer("amounts")
async def cooked_with_other_amounts(turn: Turn, card_id: str, text: str) -> bool:
    proposal = await unsettled(turn, card_id)
    amendment = read_amendment(text, turn.home.pantry, turn.language, turn.today)
    if not proposal or not amendment:
        return False
    await take_as_told(turn, proposal.but(recipe=amendment.applied_to(proposal.recipe)))
    return True


async def take_as_told(turn: Turn, proposal: Proposal, but: Container[FoodId] = ()) -> None:
    """What a person says went into the pot is taken even where the audit would object."""
    staples, found = (await order_for(turn)).staples, (await audit_again(turn, proposal)).faults
    needs = [
        Item(food=one.food, quantity=one.quantity)
        for one in proposal.recipe.ingredients
        if one.quantity.amount and one.food not in but and staples.isdisjoint(catalogue.lineage(one.food))
    ]
    try:
        turn.home.pantry.take(needs)
    except Short as short:
        turn.say(join([turn.words.refusal(short), turn.words("dinner.which_amounts")]))
        turn.expect("amounts", proposal.id)
    else:
        if unsafe := [fault for fault in found if fault.kind in FOR_THE_DINERS]:  # it is cooked, but maybe not served
            turn.say(join([turn.words("dinner.before_serving"), faults(turn.words, unsafe)]))
        await mark_cooked(turn, proposal, tuple(needs))


@feature.phrase("cooked_it")
async def said_cooked(turn: Turn, _: Mapping[str, str]) -> bool:
    cards = _cards_meant(turn)
    if len(cards) == 1:
        await cooked(turn, cards[0])
    elif cards:
        _ask_which(turn, "cooked")
    return bool(cards)


@feature.phrase("cooked_otherwise")
async def said_cooked_otherwise(turn: Turn, slots: Mapping[str, str]) -> bool:
    cards = _cards_meant(turn)
    if len(cards) == 1 and "changes" in slots:
        return await cooked_with_other_amounts(turn, cards[0], slots["changes"])
    if len(cards) == 1:
        await ask_for_amounts(turn, cards[0])
    elif cards:
        _ask_which(turn, "amounts")
    return bool(cards)


@feature.phrase("dinner_without")
async def said_without(turn: Turn, slots: Mapping[str, str]) -> bool:
    food = exact(slots["foods"], turn.language)
    proposal = await unsettled(turn, next(reversed(waiting(turn)))) if food and _follows_a_card(turn) else None
    if not (food and proposal and any(catalogue.is_a(one.food, food) for one in proposal.recipe.ingredients)):
        return False
    await refuse(turn, proposal.id)
    await propose(turn, proposal.wish, will_shop=proposal.will_shop, without=food)
    return True


@feature.sentence(Reader.NO_ANSWER_TO_A_CARD)
async def change_the_subject(turn: Turn, _: str) -> bool:
    """Whatever this is, it may be answered with a question, and the next "yes" would be to that."""
    move_on(turn, perhaps=True)
    return False


@feature.phrase("yes")
async def said_yes(turn: Turn, slots: Mapping[str, str]) -> bool:
    return _follows_a_card(turn) and await said_cooked(turn, slots)


@feature.phrase("will_cook_it")
async def said_they_will(turn: Turn, _: Mapping[str, str]) -> bool:
    card_id = being_answered(turn)
    if not card_id or not (proposal := await unsettled(turn, card_id)):
        return False
    pass_over_the_rest(turn, proposal)
    turn.say(turn.words("dinner.get_cooking", button=turn.words("dinner.button.cooked")))
    return True


@feature.phrase("no")
async def said_no(turn: Turn, _: Mapping[str, str]) -> bool:
    if _follows_a_card(turn):
        await refuse(turn, next(reversed(waiting(turn))))
        turn.say(turn.words("dinner.as_you_like"), [[Button(turn.words("dinner.button.another"), "cook")]])
        return True
    return False


@feature.phrase("something_else")
async def said_something_else(turn: Turn, _: Mapping[str, str]) -> bool:
    if cards := waiting(turn):
        await another(turn, next(reversed(cards)))
    else:
        await propose(turn)
    return True


@feature.hears(ConfirmationWanted)
async def ask_to_confirm(turn: Turn, wanted: ConfirmationWanted) -> None:
    proposal = wanted.proposal
    turn.say(turn.words("dinner.did_you_cook", title=proposal.recipe.title), [confirm_buttons(turn, proposal)])


def confirm_buttons(turn: Turn, proposal: Proposal) -> list[Button]:
    """For a message that asks whether a card was cooked."""
    return [
        Button(turn.words("dinner.button.cooked"), "cooked", proposal.id + _BESIDE, "success"),
        Button(turn.words("talk.no"), "refuse", proposal.id + _BESIDE, "danger"),
    ]


@feature.hears(NoLongerFits)
async def say_why_not(turn: Turn, unfit: NoLongerFits) -> None:
    words, card_id = turn.words, unfit.proposal.id + _BESIDE
    buttons = [
        Button(words("dinner.button.another"), "another", card_id),
        Button(words("dinner.button.amounts"), "amounts", card_id),
    ]
    turn.say(join([words("dinner.no_longer"), faults(words, unfit.faults)]), [buttons])


@feature.hears(Cooked)
async def show_cooked(turn: Turn, done: Cooked) -> None:
    proposal, words = done.proposal, turn.words
    settled = words("dinner.settled.cooked", name=turn.name or words("talk.someone"))
    turn.edit(
        join([card(words, proposal.but(unmeasured=(), missing=(), will_shop=False)), settled], "\n\n"), tag=proposal.id
    )
    await turn.announce(more := CardCooked(proposal))
    lowered = {move.food for move in done.entry.moves} if done.entry else set()
    items = [item for item in done.taken if item.food in lowered]
    is_late = proposal.evening not in (None, this_evening(turn))
    taken = words("dinner.taken_late" if is_late else "dinner.taken", items=items)
    finished = [
        Button(words("stock.all_of_it", item=catalogue.food(food)), "finished", food)
        for food in proposal.unmeasured[:_MOST_FINISHED]
        if len(food.encode()) < 40
    ]
    undo = [undo_button(turn, done.entry)] if done.entry else []
    lone = [*(row[0] for row in more.buttons if len(row) == 1), *finished, *undo]
    turn.say(
        join([taken if items else words("dinner.nothing_taken"), *more.lines]),
        [*(row for row in more.buttons if len(row) > 1), *rows(lone, 2)],
    )
    pass_over_the_rest(turn, proposal)
    if is_late:  # tonight's card may have counted on what this one took
        await replace_unfit_cards(turn)


async def _open_card(turn: Turn, card_id: str) -> Proposal | None:
    """A second tap on a settled card is passed over in silence."""
    if card_id.endswith(_BESIDE):
        card_id = card_id.removesuffix(_BESIDE)
        turn.take_buttons()
    if not await turn.kept(Proposal, card_id):
        raise Refusal("dinner.card_gone")
    return await unsettled(turn, card_id)


def _cards_meant(turn: Turn) -> list[str]:
    """The card that the message replies to, or else those that are open."""
    replied = turn.update.message and turn.update.message.replied_to
    keyboard = replied.reply_markup.inline_keyboard if replied and replied.reply_markup else []
    pressed = [turn.seal.read(button.callback_data) for row in keyboard for button in row]
    meant = [found[1].removesuffix(_BESIDE) for found in pressed if found and found[0] == "cooked"]
    return meant or list(_choices(turn).values())


def _choices(turn: Turn) -> dict[str, str]:
    """By title: of a dish that was proposed twice, the later card."""
    return {card.title: key for key, card in waiting(turn).items()}


def _ask_which(turn: Turn, action: str) -> None:
    cards = list(_choices(turn).items())[-_MOST_CHOICES:]
    turn.say(turn.words("dinner.which_card"), [[Button(title, action, key + _BESIDE)] for title, key in cards])


def _follows_a_card(turn: Turn) -> bool:
    return being_answered(turn) is not None
