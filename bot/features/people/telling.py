"""What someone says of themselves or of tonight: saying it back, and asking where it needs a yes."""

from agent.tools.person import Noted
from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.meals.proposing import replace_unfit_cards
from bot.inputs import text as router
from bot.notices.conversation import Talked
from bot.readers import Reader
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.people import diet_names, restriction_lines, tables_protected, tonight_line
from kitchen.food import OWN
from kitchen.grammar.about import find_about
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.mention import is_no_food
from kitchen.grammar.phrases import phrases
from kitchen.people.holds import NOTHING, Hold
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import Diet, Restrictions
from kitchen.value import Refusal, Value, new_id
from storage.records import holds
from storage.records.person import carry_out, take_in
from storage.records.proposals import move_on, waiting_tonight
from storage.records.table import DINERS, FAMILY_SIZE
from storage.redis.versioned_hash import Shelf, Slot

feature = Feature()

_MOST_QUESTIONS = 10


class _Asked(Value):
    told: Told
    session: str


# In the person's own drawer rather than a card's, so that it is forgotten with them.
_ASKED = Shelf("asked", _Asked)
_CARDS_MAY_NOT_FIT = Slot("cards_may_not_fit", False)


@feature.sentence(Reader.ONESELF_OR_TONIGHT)
async def about_oneself_or_tonight(turn: Turn, text: str) -> bool:
    for opening, heard, rest in find_about(text, turn.language):
        if all(needs_no_model(turn, part) for part in (opening, rest) if part):
            # A dinner is chosen once it is known what it must fit.
            asks_first = not rest and any(phrase.intent == "cook" for phrase in phrases(opening, turn.language))
            before, after = ("", opening) if asks_first else (opening, rest)
            if before:
                await router.read(turn, before)
            await _show(turn, await take_in(turn, heard), is_last=not after)
            if after:
                await router.read(turn, after)
            await replace_unfit_cards(turn)
            return True
    return False


async def tell(turn: Turn, heard: Heard) -> None:
    await _show(turn, await take_in(turn, heard))
    await replace_unfit_cards(turn)


@feature.hears(Noted)
async def noted_by_the_model(turn: Turn, noted: Noted) -> None:
    """Open cards are looked at once the model has finished, since it may yet propose another."""
    turn.session[_CARDS_MAY_NOT_FIT] = True
    await _show(turn, noted.heard)


@feature.hears(Talked)
async def look_at_the_cards(turn: Turn, _: Talked) -> None:
    if turn.session[_CARDS_MAY_NOT_FIT]:
        del turn.session[_CARDS_MAY_NOT_FIT]
        await replace_unfit_cards(turn)


@feature.button("told_yes")
async def confirmed(turn: Turn, question: str) -> None:
    if not (asked := turn.seat.shelf(_ASKED).pop(question, None)):
        turn.take_buttons()
        return
    if asked.told.dinner != DinnerChange() and asked.session != turn.session_id:
        raise Refusal("tonight.over")
    holds.release(turn, question)
    await carry_out(turn, asked.told)
    turn.edit(await _said_back(turn, asked.told), _next_step(turn, asked.told))
    await replace_unfit_cards(turn)


@feature.button("told_no")
async def declined(turn: Turn, question: str) -> None:
    if turn.seat.shelf(_ASKED).pop(question, None):
        holds.release(turn, question)
        turn.edit(turn.words("person.unchanged"))


@feature.answer("told")
async def answered_in_words(turn: Turn, question: str, text: str) -> bool:
    intents = {phrase.intent for phrase in phrases(text, turn.language)}
    if question not in turn.seat.shelf(_ASKED) or not intents & {"yes", "no"}:
        return False
    if "no" not in intents and turn.seat.shelf(_ASKED)[question].told.allows != Restrictions():
        turn.say(turn.words("person.needs_a_tap"))
        return True
    turn.take_buttons(tag=question)
    await (declined if "no" in intents else confirmed)(turn, question)
    return True


def ask(turn: Turn, told: Told) -> None:
    words, asked, question = turn.words, turn.seat.shelf(_ASKED), new_id()
    asked[question] = _Asked(told=told, session=turn.session_id)
    for old in list(asked)[:-_MOST_QUESTIONS]:
        del asked[old]
    _hold_meanwhile(turn, told, question)
    dropped, added = restriction_lines(words, told.allows), restriction_lines(words, told.avoids)
    lines = [
        words("person.ask.name", name=told.name) if told.name else None,
        join([words("person.ask.add"), *added]) if added else None,
        words("person.only_by_name") if any(food.startswith(OWN) for food in told.avoids.foods) else None,
        words("tonight.ask", what=join(_change(turn, told.dinner), " · ")) if told.dinner != DinnerChange() else None,
        join([words("person.ask.drop"), *dropped]) if dropped else None,
    ]
    if dropped:
        yes = Button(words("person.button.drop"), "told_yes", question, "danger", personal=True)
        no = Button(words("person.button.keep"), "told_no", question, personal=True)
    else:
        yes = Button(words("talk.yes"), "told_yes", question, "success", personal=True)
        no = Button(words("talk.no"), "told_no", question, "danger", personal=True)
    turn.say(join(lines), [[yes, no]], tag=question)
    turn.expect("told", question)
    move_on(turn)


def _hold_meanwhile(turn: Turn, told: Told, question: str) -> None:
    """An unanswered question protects as a yes would."""
    avoids = told.avoids.but(foods=frozenset(food for food in told.avoids.foods if not is_no_food(food)))
    tonight = Restrictions(diets=told.dinner.diets)
    if avoids | tonight != NOTHING:
        evening = holds.this_evening(turn) if avoids == NOTHING else None
        holds.place(turn, Hold(avoids=avoids | tonight, evening=evening), question)


async def _show(turn: Turn, heard: Heard, *, is_last: bool = True) -> None:
    if heard.sure:
        turn.say(await _said_back(turn, heard.sure), _next_step(turn, heard.sure) if is_last else ())
    if heard.unsure:
        ask(turn, heard.unsure)
    if not (heard.sure or heard.unsure):
        turn.say(turn.words("person.nothing_to_change"))


def _next_step(turn: Turn, told: Told) -> Keyboard:
    """An open card is kept or replaced by itself. The first number of diners that a house gives may be its size."""
    wants_a_card = turn.home.pantry.lots and not told.name and not waiting_tonight(turn)
    cook = [Button(turn.words("dinner.button.cook"), "cook")] if wants_a_card else []
    count, is_unknown = (
        told.dinner.diners or 0,
        not turn.home.drawer.shelf(DINERS) and not turn.home.drawer[FAMILY_SIZE],
    )
    always = Button(turn.words("table.button.always", count=count), "table.size", count)
    return [[always, *cook] if is_unknown and count > len(turn.home.members) else cook]


async def _said_back(turn: Turn, told: Told) -> Html:
    words = turn.words
    dropped, added = restriction_lines(words, told.allows), restriction_lines(words, told.avoids)
    is_allergy = told.avoids.allergens or told.avoids.foods
    lines = [
        words("person.named", name=turn.name) if told.name else None,
        join([words("person.added"), *added]) if added else None,
        words("person.read_the_label") if is_allergy else None,
        await tables_protected(turn) if is_allergy or Diet.GLUTEN_FREE in told.avoids.diets else None,
        join([words("person.dropped"), *dropped]) if dropped else None,
        await tonight_line(turn) if told.dinner != DinnerChange() else None,
    ]
    return join(lines)


def _change(turn: Turn, change: DinnerChange) -> list[Html | None]:
    words, more = turn.words, change.add_diners
    return [
        words("tonight.diners", count=change.diners) if change.diners else None,
        words("tonight.more" if more > 0 else "tonight.fewer", count=abs(more)) if more else None,
        words("tonight.minutes", count=change.minutes) if change.minutes else None,
        *diet_names(words, change.diets),
        *(words("tonight.no_longer", diet=diet) for diet in diet_names(words, change.drop_diets)),
        words("tonight.wish", wish=change.wish) if change.wish else None,
    ]


def needs_no_model(turn: Turn, text: str) -> bool:
    """A template with a slot may yet turn the text down, so it does not count."""
    known = turn.app.features.phrases.keys() | turn.app.features.commands.keys()
    intents = {phrase.intent for phrase in phrases(text, turn.language) if not phrase.slots}
    return bool((intents - {"yes", "no"}) & known or read_booking(text, turn.language, turn.today))
