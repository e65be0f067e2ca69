"""The snapshot that readers are given."""

from bot.buttons import ANEW, IN_PLACE, action_in
from bot.telegram.updates import replied_to
from bot.turn import Turn
from kitchen.actions.action import Action
from kitchen.understanding.context import Context
from storage.records import journal, pending, proposals
from storage.records.dinners import dinner_log
from storage.records.holds import this_evening
from storage.records.plan import PLAN
from storage.records.recipes import recipe_book
from storage.records.shopping import is_shopping, minimums, shopping_list
from storage.records.table import everyone, unnamed


async def context_of(turn: Turn) -> Context:
    home, last = turn.home, proposals.being_answered(turn)
    cards = [card for card_id in proposals.still_open(turn) if (card := await proposals.unsettled(turn, card_id))]
    return Context(
        language=turn.language,
        now=turn.now,
        evening=this_evening(turn),
        in_private=turn.caller.in_private,
        has_model=turn.app.agents is not None,
        speaker=turn.person_id,
        name=turn.name,
        person=turn.person,
        tasks=turn.person.tasks_in(turn.caller.chat),
        diners=everyone(turn),
        members=frozenset(home.members),
        usual_diners=sum(diner.regular for diner in everyone(turn)) + unnamed(turn) or 1,
        tonight=turn.tonight,
        pantry=home.pantry,
        shopping=shopping_list(home),
        is_shopping=is_shopping(turn),
        minimums=minimums(home),
        labels=home.labels,
        plan=home.state[PLAN],
        book=await recipe_book(turn),
        dinners=dinner_log(home),
        cards=cards,
        last_card=next((card for card in cards if card.id == last), None),
        question=await pending.open_to_words(turn),
        replied_to=_replied_to(turn),
        recent=[line.earlier for line in journal.lines(turn) if line.topic == turn.caller.topic],
    )


def _replied_to(turn: Turn) -> list[Action]:
    replied = turn.update.message and replied_to(turn.update.message)
    keyboard = replied.reply_markup.inline_keyboard if replied and replied.reply_markup else ()
    contents = filter(None, (turn.seal.read(str(button.callback_data)) for row in keyboard for button in row))
    return list(filter(None, (action_in(*content) for content in contents if content[0][:1] in (IN_PLACE, ANEW))))
