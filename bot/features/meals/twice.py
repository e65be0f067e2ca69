"""A dinner that is told in words and then confirmed on its card would leave the pantry twice."""

from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.settling import cooked, take_as_told
from bot.notices.meals import CardConfirmed
from bot.turn import Turn
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.days import past_days
from kitchen.grammar.phrases import phrases
from kitchen.ledger import Reason
from kitchen.lot import Item
from kitchen.pantry import merged
from kitchen.recipes.proposal import Proposal
from storage.records.proposals import still_open, unsettled
from storage.visit import Signed

feature = Feature()


@feature.hears(Signed)
async def note_what_went_into_a_dish(turn: Turn, signed: Signed) -> None:
    text = turn.update.message and turn.update.message.text
    if signed.entry.reason is Reason.USED and text and (cards := still_open(turn)) and _tells_of_a_dish(turn, text):
        for card_id in cards:
            if proposal := await unsettled(turn, card_id):
                await turn.keep(proposal.but(told=(*proposal.told, signed.entry.id)), card_id)


@feature.hears(CardConfirmed)
async def ask_whether_it_is_the_same(turn: Turn, confirmed: CardConfirmed) -> None:
    proposal, words = confirmed.proposal, turn.words
    if told := await _already_taken(turn, proposal):
        same, other = (
            Button(words(f"dinner.twice.{answer}"), f"twice_{answer}", proposal.id) for answer in ("same", "other")
        )
        turn.say(words("dinner.twice.question", items=told, title=proposal.recipe.title), [[same], [other]])
        confirmed.done = True


@feature.button("twice_same")
async def take_the_rest(turn: Turn, card_id: str) -> None:
    turn.take_buttons()
    if proposal := await unsettled(turn, card_id):
        told = [item.food for item in await _already_taken(turn, proposal)]
        await take_as_told(turn, proposal, but={food for one in told for food in _its_like(proposal, one)})


@feature.button("twice_other")
async def take_it_all(turn: Turn, card_id: str) -> None:
    turn.take_buttons()
    if proposal := await unsettled(turn, card_id):
        await turn.keep(proposal.but(told=()), card_id)
        await cooked(turn, card_id)


def _tells_of_a_dish(turn: Turn, text: str) -> bool:
    wordings = (text, *(rest for _, rest in past_days(text, turn.language, turn.today)))
    return any(phrase.intent == "cooked_dish" for said in wordings for phrase in phrases(said, turn.language))


async def _already_taken(turn: Turn, proposal: Proposal) -> list[Item]:
    entries = filter(None, [await turn.home.unless_undone(entry_id) for entry_id in proposal.told])
    changes = (move.change for entry in entries for move in entry.moves if _its_like(proposal, move.food))
    return [item.but(quantity=item.quantity.times(-1)) for item in merged(changes) if item.quantity.amount]


def _its_like(proposal: Proposal, food: FoodId) -> list[FoodId]:
    return [one.food for one in proposal.recipe.ingredients if catalogue.is_a(food, one.food)]
