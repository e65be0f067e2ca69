"""Changing the recipe on an open card: for everyone, as a variant for some, or for another number."""

from functools import partial

from agent.dinner import revise
from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.cards import again, open_card
from bot.features.meals.splitting import ids_of, make_room, reseat
from bot.features.meals.wishes import why_not_with
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.card import faults
from kitchen.actions.meals import RescaleCard, ReviseDinner
from kitchen.actions.question import Choice
from kitchen.people.sitting import Sitting
from kitchen.people.tonight import LONGEST_WISH
from kitchen.recall.terms import holds
from kitchen.recipes.proposal import Proposal
from kitchen.value import Refusal
from storage.records.proposals import waiting
from storage.records.table import eaters

feature = Feature()

_USUAL_SERVINGS = (1, 2, 3, 4, 6, 8)


@feature.does(ReviseDinner)
async def revise_the_card(turn: Turn, asked: ReviseDinner) -> None:
    change, only_for = asked.change[:LONGEST_WISH], ids_of(turn, asked.only_for)
    card = await _meant(turn, asked, only_for)
    theirs = Sitting(kind=card.sitting.kind, minutes=card.sitting.minutes, only_for=only_for)
    is_a_variant = bool(only_for) and card.sitting.beside(theirs, [one.id for one in eaters(turn, card.sitting)])
    if is_a_variant:
        await make_room(turn, card.meal, theirs)
        # Until the message has been read, a food that it rules out for some is held off the whole table.
        turn.afterwards(partial(make_room, turn, card.meal, theirs, only=card.id))
        card = card.but(id="", sitting=theirs, limits={})
    if not await revise(turn, card, change):
        why = await why_not_with(turn, card, change)
        refusal = Refusal("dinner.cannot_revise", title=turn.words.dish(card.recipe.title), why=join(why, " "))
        if is_a_variant:  # the others' card must not stay without them
            raise refusal
        another = again(card).but(wish=change, instead=True)
        turn.refuse(turn.words.refusal(refusal), [[Button(turn.words("dinner.button.another"), another, anew=True)]])
    elif not is_a_variant and (now := await open_card(turn, card.id)).recipe != card.recipe:
        key = "dinner.revised" if now.recipe.dish in ("", card.recipe.dish) else "dinner.revised_to_another"
        turn.say(turn.words(key, title=turn.words.dish(now.recipe.title), old=turn.words.dish(card.recipe.title)))
    elif not is_a_variant:
        turn.say(turn.words("dinner.is_so_already", title=turn.words.dish(card.recipe.title)))


@feature.does(RescaleCard)
async def rescale(turn: Turn, asked: RescaleCard) -> None:
    """What more people would lack goes under "to buy"."""
    card, words = await open_card(turn, asked.card), turn.words
    if asked.servings is None:
        choices = (Choice.of(str(count), RescaleCard(servings=count, card=card.id)) for count in _USUAL_SERVINGS)
        turn.ask(words("dinner.how_many"), choices)
        return
    sitting = card.sitting.but(diners=asked.servings).checked()
    verdict = await reseat(turn, card, sitting)
    if not verdict.passed and verdict.missing:
        verdict = await reseat(turn, card.but(will_shop=True), sitting)
    if verdict.passed:
        turn.say(words("dinner.rescaled", count=verdict.recipe.servings))
    else:
        why = words("dinner.cannot_rescale", title=turn.words.dish(card.recipe.title), count=asked.servings)
        turn.refuse(join([why, faults(words, verdict.faults)]))


async def _meant(turn: Turn, asked: ReviseDinner, only_for: tuple[str, ...]) -> Proposal:
    """The latest card of that name, or that those diners eat from."""
    cards = [key for key, card in waiting(turn).items() if holds(card.title, asked.dish)] if asked.dish else []
    for key in [asked.card] if asked.card else reversed(cards or waiting(turn)):
        card = await open_card(turn, key)
        if asked.card or all(map(card.sitting.feeds, only_for)):
            return card
    return await open_card(turn)
