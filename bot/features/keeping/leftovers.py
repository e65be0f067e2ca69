"""`/leftovers`: portions put by after cooking."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.buttons import Button
from bot.feature import Feature
from bot.features.keeping import leftovers_eaten
from bot.features.keeping.expiring import listing
from bot.features.keeping.putting_by import EVENING, MOST_SHOWN, PutBy, left_of, portions_in, record, tonights_card
from bot.notices.meals import CardCooked
from bot.turn import Turn
from kitchen.food import Place
from kitchen.grammar.in_stock import read_portions
from kitchen.ledger import Reason
from kitchen.lexicon import kinship
from kitchen.recipes.proposal import Proposal
from kitchen.stock.leftovers import leftover, leftovers_in
from kitchen.value import Refusal
from storage.visit import Signed

feature = Feature()

# Programs import these from here too.
eaten = leftovers_eaten.eaten
named_in_a_command = leftovers_eaten.named_in_a_command
offer_leftovers_first = leftovers_eaten.offer_leftovers_first
picked = leftovers_eaten.picked
said_eaten = leftovers_eaten.said_eaten
said_wasted = leftovers_eaten.said_wasted


_MOST_PORTION_BUTTONS = 4


@feature.command("leftovers")
async def leftovers(turn: Turn, text: str) -> None:
    if text.strip():
        await record(turn, read_portions(text, turn.language, turn.today))
    elif lots := leftovers_in(turn.home.pantry):
        turn.say(*listing(turn, turn.words("leftovers.title"), lots[:MOST_SHOWN]))
    else:
        turn.say(turn.words("leftovers.none"))


@feature.phrase("leftovers_made")
async def said_left_over(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Sono avanzate 2 uova" is a count, and goes on to the groceries."""
    portions = portions_in(turn, slots["what"])
    if understood := portions.is_marked and (portions.names_a_dish or not portions.dish):
        await record(turn, portions)
    return understood


@feature.phrase("leftovers_of_a_dish")
async def said_made_and_left(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "I made a big chilli, 3 portions left"."""
    portions, dish = portions_in(turn, slots["what"]), portions_in(turn, slots["dish"])
    if understood := bool(portions.is_marked and portions.count and not portions.dish and dish.names_a_dish):
        await record(turn, replace(dish, count=portions.count, is_marked=True))
    return understood


@feature.phrase("leftovers_half")
async def said_half_left(turn: Turn, _: Mapping[str, str]) -> bool:
    if tonights := await tonights_card(turn):
        await left_of(turn, tonights, Fraction(tonights.recipe.servings, 2))
    return tonights is not None


@feature.phrase("leftovers_some")
async def said_some_left(turn: Turn, _: Mapping[str, str]) -> bool:
    if tonights := await tonights_card(turn):
        await ask_how_many(turn, tonights.id)
    elif leftovers_in(turn.home.pantry):
        await leftovers(turn, "")
    else:
        raise Refusal("leftovers.of_what")
    return True


async def said_stored(turn: Turn, slots: Mapping[str, str], place: Place) -> bool:
    """Portions that he has not heard of. Moving those that he knows is the same as moving any food."""
    portions = portions_in(turn, slots["what"])
    if not portions.is_marked or portions.among(turn.home.pantry):
        return False
    if understood := portions.names_a_dish or bool(not portions.dish and await tonights_card(turn)):
        await record(turn, portions, place)
    return understood


@feature.phrase("leftovers_in_the_fridge")
async def said_in_the_fridge(turn: Turn, slots: Mapping[str, str]) -> bool:
    portions = portions_in(turn, slots["what"])
    if understood := portions.is_marked and (portions.names_a_dish or not portions.dish):
        await record(turn, portions, Place.FRIDGE)
    return understood


feature.phrase("leftovers_stored")(partial(said_stored, place=Place.FRIDGE))
feature.phrase("leftovers_frozen")(partial(said_stored, place=Place.FREEZER))


@feature.phrase("leftovers_named")
async def said_leftovers(turn: Turn, slots: Mapping[str, str]) -> bool:
    portions = replace(portions_in(turn, slots["what"]), is_marked=True)
    if portions.names_a_dish:
        await record(turn, portions)
    return portions.names_a_dish


@feature.phrase("leftovers_dish")
async def said_of_a_dish(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "È avanzata della pasta al forno". A bare food is a count, and what names no food may be no dish."""
    portions = portions_in(turn, slots["what"])
    foods = kinship.short_names(leftover(portions.dish, turn.language))
    is_a_dish = len(foods) == 1 and not portions.namesake and portions.count is None
    return is_a_dish and await said_leftovers(turn, slots)


@feature.hears(CardCooked)
async def ask_for_leftovers(turn: Turn, cooked: CardCooked) -> None:
    turn.session[EVENING] = turn.session[EVENING].but(cooked=cooked.proposal.id)
    cooked.buttons.append([Button(turn.words("leftovers.button.any"), "leftover_ask", cooked.proposal.id)])


@feature.button("leftover_ask")
async def ask_how_many(turn: Turn, card: str) -> None:
    if not (proposal := await turn.kept(Proposal, card)):
        raise Refusal("dinner.card_gone")
    words, counts = turn.words, range(1, min(proposal.recipe.servings, _MOST_PORTION_BUTTONS) + 1)
    turn.say(
        words("leftovers.any", title=proposal.recipe.title),
        [[Button(words("leftovers.button.left", count=n), "leftover", f"{card}:{n}") for n in counts]],
    )


@feature.hears(Signed)
async def go_with_the_dinner(turn: Turn, signed: Signed) -> None:
    """A dinner that was never cooked has left nothing over. What has been eaten of it since stays eaten."""
    if not signed.entry.undoes or not (left := await turn.kept(PutBy, f"leftof{signed.entry.undoes}")):
        return
    if entry := await turn.home.unless_undone(left.entry):
        for lot in filter(None, [turn.home.pantry.lots.get(move.lot.id) for move in entry.moves]):
            turn.home.pantry.replace(lot, None)
        await turn.sign(Reason.UNDONE, note=entry.note, undoes=entry.id)


@feature.button("leftover")
async def portions_tapped(turn: Turn, argument: str) -> None:
    card, _, count = argument.partition(":")
    if not (proposal := await turn.kept(Proposal, card)):
        raise Refusal("dinner.card_gone")
    await left_of(turn, proposal, Fraction(count))
