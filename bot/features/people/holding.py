"""Saying what is held off the table, and the taps that settle it: whose it is, or that it is nobody's."""

from agent.dinner import CardWaits, DinnerWanted
from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.meals.rechecking import table_changed
from bot.features.people.guest_card import guest_card
from bot.features.people.guests import known_as
from bot.features.people.table import company_in
from bot.features.people.telling import tell
from bot.heeding import PROVISIONAL, Held
from bot.notices.household import Exporting, HouseholdsMerged, Importing
from bot.notices.meals import CardDrawn
from bot.notices.people import Forgetting
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.people import restriction_names, tables_protected
from kitchen.grammar.mention import foods_in
from kitchen.grammar.phrases import phrases
from kitchen.importers.restoring import section
from kitchen.people.diner import Diner
from kitchen.people.holds import NOTHING, Hold
from kitchen.people.told import Heard, Told
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal
from storage.records import holds
from storage.records.holds import HOLDS
from storage.records.households import groups_of
from storage.records.table import everyone, note_needs, seat, welcome

feature = Feature()

_MOST_NAMES = 4
_MOST_SHOWN = 5
_LONGEST_ANSWER = 8  # words; more than that is about something else


@feature.hears(Held)
async def say_what_is_held(turn: Turn, held: Held) -> None:
    await _ask(turn, held.id, held.hold)
    await table_changed(turn)


@feature.hears(DinnerWanted)
async def note_that_a_wish_is_served(turn: Turn, _: DinnerWanted) -> None:
    if turn.errand.hearing:
        turn.errand.hearing.wish_was_served = True


@feature.hears(CardWaits)
async def ask_before_a_card(turn: Turn, waits: CardWaits) -> None:
    words = turn.words
    if waits.hold_id == PROVISIONAL:  # the question follows, once the whole message has been read
        turn.say(words("hold.card_waits"))
    elif waits.hold_id in holds.told_here(turn):
        await _ask(turn, waits.hold_id, Hold())
    else:
        turn.say(words("hold.asked_elsewhere"), [[Button(words("hold.button.go_on"), "hold.go_on", waits.hold_id)]])


@feature.hears(CardDrawn)
async def remind_on_a_card(turn: Turn, drawn: CardDrawn) -> None:
    if any(key != PROVISIONAL and not hold.evening for key, hold in holds.told_here(turn).items()):
        drawn.lines.append(turn.words("hold.on_a_card"))
        drawn.buttons.append(Button(turn.words("hold.button.settle"), "hold.show", style="primary"))


@feature.button("hold.show")
async def show(turn: Turn, _: str) -> None:
    if not (standing := holds.told_here(turn)):
        raise Refusal("hold.settled")
    for hold_id, hold in list(standing.items())[:_MOST_SHOWN]:
        await _ask(turn, hold_id, hold)


@feature.button("hold.mine")
async def mine(turn: Turn, hold_id: str) -> None:
    needs = _take(turn, hold_id).avoids
    turn.take_buttons()
    await tell(turn, Heard(sure=Told(avoids=needs)))


@feature.button("hold.theirs")
async def theirs(turn: Turn, argument: str) -> None:
    hold_id, _, diner_id = argument.partition(":")
    if not (diner := next((diner for diner in everyone(turn) if diner.id == diner_id), None)):
        raise Refusal("table.too_old")
    needs = _take(turn, hold_id).avoids
    turn.edit(*guest_card(turn, _seated(turn, note_needs(turn, diner, needs)), needs))
    await table_changed(turn)


@feature.button("hold.other")
async def ask_whose(turn: Turn, hold_id: str) -> None:
    turn.say(join([turn.words("hold.whose"), _how_to_answer(turn)]))
    turn.expect("hold.whose", hold_id)


@feature.answer("hold.whose")
async def told_whose(turn: Turn, hold_id: str, text: str) -> bool:
    is_something_else = any(not phrase.slots for phrase in phrases(text, turn.language))
    if is_something_else or not (company := company_in(turn, text, is_command=True)):
        return False
    needs = _take(turn, hold_id).avoids | company.needs
    for name in company.names:
        diner = welcome(turn, known_as(turn, name), needs, regular=name.lives_here or not company.for_tonight)
        turn.say(*guest_card(turn, _seated(turn, diner), needs))
    await table_changed(turn)
    return True


@feature.answer("hold.which")
async def told_which(turn: Turn, hold_id: str, text: str) -> bool:
    """A whole sentence is left to the readers, and to the check that follows them."""
    is_short = len(text.split()) <= _LONGEST_ANSWER and hold_id in holds.told_here(turn)
    if not is_short or (needs := foods_in(text, turn.language)) == NOTHING:
        return False
    holds.release(turn, hold_id)
    hold = Hold(avoids=needs)
    await say_what_is_held(turn, Held(holds.place(turn, hold), hold))
    return True


@feature.button("hold.lift")
async def lift(turn: Turn, hold_id: str) -> None:
    hold, words = _take(turn, hold_id), turn.words
    names, by = restriction_names(words, hold.avoids), turn.name or words("talk.someone")
    turn.edit(words("hold.not_waiting" if hold.is_unclear else "hold.lifted", names=names, by=by), _cook(turn))


@feature.button("hold.go_on")
async def go_on(turn: Turn, hold_id: str) -> None:
    await holds.stop_waiting(turn, hold_id)
    turn.edit(turn.words("hold.not_waiting"), _cook(turn))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    if lasting := [hold.avoids for hold in holds.told_here(turn).values() if not hold.evening]:
        exporting.sections["holds"] = [avoids.model_dump(mode="json") for avoids in lasting]


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    held = section(importing.sections, "holds", list[Restrictions], [])
    standing = {hold.avoids for hold in holds.told_here(turn).values() if not hold.evening}
    for avoids in dict.fromkeys(held):
        if avoids not in standing:
            holds.place(turn, Hold(avoids=avoids))


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    turn.home.drawer.shelf(HOLDS).update(merged.source.drawer.shelf(HOLDS))


@feature.hears(Forgetting)
async def forget(turn: Turn, _: Forgetting) -> None:
    """What they told in private goes with their profile. What they told a group may be anyone's, so it stays."""
    for home in await groups_of(turn.work, turn.person_id):
        shelf = home.drawer.shelf(HOLDS)
        shelf.update({key: hold.but(teller="") for key, hold in shelf.items() if hold.teller == turn.person_id})


async def _ask(turn: Turn, hold_id: str, hold: Hold) -> None:
    words = turn.words
    names = restriction_names(words, hold.avoids)
    lift_it = Button(
        words("hold.button.none" if hold.is_unclear else "hold.button.lift"), "hold.lift", hold_id, "danger"
    )
    if hold.is_unclear:
        turn.say(join([words("hold.which"), _how_to_answer(turn)]), [[lift_it]])
        turn.expect("hold.which", hold_id)
    elif hold.evening:
        turn.say(words("hold.tonight", names=names), [[lift_it]])
    else:
        others = [diner for diner in everyone(turn) if diner.regular and diner.id != turn.person_id]
        whose = [
            Button(words("hold.button.mine"), "hold.mine", hold_id, "success"),
            *(Button(diner.name, "hold.theirs", f"{hold_id}:{diner.id}") for diner in others[:_MOST_NAMES]),
            Button(words("hold.button.other"), "hold.other", hold_id),
        ]
        turn.say(join([words("hold.held", names=names), await tables_protected(turn)]), [whose, [lift_it]])


def _take(turn: Turn, hold_id: str) -> Hold:
    if not (hold := holds.release(turn, hold_id)):
        raise Refusal("hold.settled")
    return hold


def _seated(turn: Turn, diner: Diner) -> Diner:
    """Saying whose it is must not take a visitor's restriction off tonight's table."""
    if not diner.regular:
        seat(turn, diner, eating=True)
    return diner


def _how_to_answer(turn: Turn) -> Html | None:
    return None if turn.caller.in_private else turn.words("family.reply_here")


def _cook(turn: Turn) -> Keyboard:
    return [[Button(turn.words("dinner.button.cook"), "cook")]]
