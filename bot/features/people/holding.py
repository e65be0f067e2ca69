"""What is held off the table until someone says whose it is, or that it is nobody's.

Only actions that read place a hold: they are not journaled, so no Undo lifts one.
"""

from dataclasses import replace

from agent.dinner import CardWaits, DinnerWanted
from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.heeding import Held
from bot.notices.household import Exporting, HouseholdsMerged, Importing
from bot.notices.meals import CardDrawn
from bot.notices.people import Forgetting, TableChanged
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import cook_button, table_button
from bot.views.people import dinner_change, restriction_lines, restriction_names, restriction_words, tables_protected
from bot.views.table import diner_card
from kitchen.actions.action import Source
from kitchen.actions.people import (
    AddRestrictions,
    AskIfMeant,
    AskWhose,
    ClaimHold,
    DoubtHolds,
    ItWasMeant,
    LiftHold,
    NameHeldFoods,
    OwnHolds,
    ShowHolds,
    ShowMe,
)
from kitchen.actions.question import Choice
from kitchen.actions.table import AddDiners
from kitchen.food import OWN, Allergen, FoodId
from kitchen.grammar.mention import is_no_food, with_its_dislikes
from kitchen.importers.restoring import section
from kitchen.lexicon.kinship import cross_reacting
from kitchen.people.diner import Diner
from kitchen.people.holds import Hold, beyond
from kitchen.people.told import Heard
from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import NOTHING, Restrictions
from kitchen.understanding.people import actions_of
from kitchen.value import Refusal, new_id
from storage.records import holds
from storage.records.holds import HOLDS, PROVISIONAL
from storage.records.person import changed_by
from storage.records.table import DINERS, eats, everyone, find, note_needs, seat, seat_ahead, shown_here

feature = Feature()

_MOST_NAMES = 4
_MOST_SHOWN = 5


@feature.hears(Held)
async def say_what_is_held(turn: Turn, held: Held) -> None:
    await _ask(turn, held.id, held.hold)
    await turn.announce(TableChanged(is_only_held=True))


@feature.hears(DinnerWanted)
async def note_that_a_wish_is_served(turn: Turn, _: DinnerWanted) -> None:
    if turn.job.hearing:
        turn.job.hearing.wish_was_served = True


@feature.hears(CardWaits)
async def ask_before_a_card(turn: Turn, waits: CardWaits) -> None:
    words = turn.words
    if waits.hold_id == PROVISIONAL:  # the question follows, once the whole message has been read
        turn.say(words("hold.card_waits"))
    elif waits.hold_id in holds.told_here(turn):
        await _ask(turn, waits.hold_id, Hold())
    else:
        turn.say(words("hold.asked_elsewhere"), [[Button(words("hold.button.go_on"), LiftHold(hold=waits.hold_id))]])


@feature.hears(CardDrawn)
async def remind_on_a_card(turn: Turn, drawn: CardDrawn) -> None:
    if any(not hold.evening for hold in holds.standing(turn).values()):
        drawn.lines.append(turn.words("hold.on_a_card"))
        drawn.buttons.append(Button(turn.words("hold.button.settle"), ShowHolds(), style="primary"))


@feature.does(ShowHolds)
async def show(turn: Turn, _: ShowHolds) -> None:
    if not (held := holds.standing(turn)):
        raise Refusal("hold.settled")
    for hold_id, hold in list(held.items())[:_MOST_SHOWN]:
        await _ask(turn, hold_id, hold)


@feature.does(AskWhose)
async def ask_whose(turn: Turn, asked: AskWhose) -> None:
    turn.ask(turn.words("hold.whose"), about=asked)


@feature.does(NameHeldFoods)
async def name_the_foods(turn: Turn, named: NameHeldFoods) -> None:
    holds.release(turn, named.hold)
    hold = Hold(avoids=named.needs)
    await say_what_is_held(turn, Held(holds.place(turn, hold), hold))


@feature.does(ClaimHold)
async def claim(turn: Turn, claim: ClaimHold) -> None:
    """Saying whose it is must not take a visitor's restriction off tonight's table."""
    if not (hold := holds.release(turn, claim.hold)):
        raise Refusal("hold.settled")
    needs = hold.avoids | claim.needs
    day = hold.guest_comes if hold.guest_comes and hold.guest_comes > holds.this_evening(turn) else None
    if not claim.who:
        people = tuple(one.but(lives_here=one.is_child) if hold.is_a_guests else one for one in claim.people)
        await do(turn, AddDiners(people=people, needs=needs, day=day) if people else AddRestrictions(needs=needs))
        return
    diner = note_needs(turn, find(turn, claim.who), needs)
    if day and not diner.regular:
        seat_ahead(turn, diner, day, eating=True)
    elif not diner.regular:
        seat(turn, diner, eating=True)
    turn.edit(*diner_card(turn, diner, needs))
    await turn.announce(TableChanged())


@feature.does(DoubtHolds)
async def offer_to_lift(turn: Turn, doubt: DoubtHolds) -> None:
    """What is recorded as someone's is no hold, and stays."""
    for hold_id in (meant := _meant(turn, doubt.needs)):
        await do(turn, LiftHold(hold=hold_id), Source.GUESS)
    if not meant:
        turn.say(turn.words("hold.none"), [[table_button(turn)]])


@feature.does(OwnHolds)
async def own(turn: Turn, own: OwnHolds) -> None:
    """ "The nut allergy" points at what was told of it, and adds no peanuts to that."""
    meant = [key for key in _meant(turn, own.needs) if not holds.standing(turn)[key].is_unclear]
    told = (known_here(turn, one) for one in everyone(turn) if one.id == turn.person_id)
    known = turn.person.restrictions | next(told, NOTHING)
    if meant[1:] and own.needs == NOTHING:
        await do(turn, ShowHolds())
    elif meant:
        for hold_id in meant:
            await do(turn, ClaimHold(hold=hold_id))
    elif own.needs == NOTHING:
        raise Refusal("hold.settled")
    else:
        await do(turn, AddRestrictions(needs=own.needs) if beyond(own.needs, known) == own.needs else ShowMe())
    if hearing := turn.job.hearing:
        hearing.mention = replace(hearing.mention, avoids=beyond(hearing.mention.avoids, own.needs), is_unclear=False)


def _meant(turn: Turn, needs: Restrictions) -> list[str]:
    held = holds.standing(turn).items()
    return [key for key, hold in held if needs == NOTHING or beyond(needs, with_its_dislikes(hold.avoids)) != needs]


@feature.describes(LiftHold)
async def what_to_lift(turn: Turn, lift: LiftHold) -> Html:
    names = restriction_names(turn.words, holds.standing(turn).get(lift.hold, Hold()).avoids)
    return turn.words("hold.action.lift_these" if names else "hold.action.lift", names=names)


@feature.does(LiftHold)
async def lift(turn: Turn, lift: LiftHold) -> None:
    if not (hold := holds.release(turn, lift.hold) or await holds.stop_waiting(turn, lift.hold)):
        raise Refusal("hold.settled")
    words = turn.words
    names, by = restriction_names(words, hold.avoids), turn.name or words("talk.someone")
    turn.edit(
        words("hold.not_waiting" if hold.is_unclear else "hold.lifted", names=names, by=by), [[cook_button(turn)]]
    )


@feature.does(AskIfMeant)
async def ask_if_meant(turn: Turn, asked: AskIfMeant) -> None:
    """An unanswered question protects as a yes would."""
    words, told, hold_id = turn.words, asked.told, new_id()
    await changed_by(turn, told)  # nobody is asked about what would then be refused
    avoids = told.avoids.but(foods=frozenset(food for food in told.avoids.foods if not is_no_food(food)))
    if is_held := (held := avoids | Restrictions(diets=told.dinner.diets)) != NOTHING:
        holds.place(turn, Hold(avoids=held, evening=holds.this_evening(turn) if avoids == NOTHING else None), hold_id)
        await turn.announce(TableChanged())
    added = restriction_lines(words, told.avoids)
    lines = [
        words("person.ask.name", name=told.name) if told.name else None,
        join([words("person.ask.add"), *added]) if added else None,
        words("person.only_by_name") if any(food.startswith(OWN) for food in told.avoids.foods) else None,
        words("tonight.ask", what=dinner_change(words, told.dinner)) if told.dinner != DinnerChange() else None,
    ]
    yes = Choice.of(words("talk.yes"), ItWasMeant(told=told, hold=hold_id, session=turn.session_id), word="yes")
    turn.ask(join(lines), [yes, Choice.of(words("talk.no"), *([LiftHold(hold=hold_id)] if is_held else []), word="no")])


@feature.describes(ItWasMeant)
async def what_was_meant(turn: Turn, meant: ItWasMeant) -> Html:
    words, told = turn.words, meant.told
    parts = [words.of(told.name), *restriction_names(words, told.avoids), dinner_change(words, told.dinner)]
    return words("person.action.meant", what=join(parts, " · "))


@feature.does(ItWasMeant)
async def note_what_was_meant(turn: Turn, meant: ItWasMeant) -> None:
    if meant.told.dinner != DinnerChange() and meant.session != turn.session_id:
        raise Refusal("tonight.over")
    holds.release(turn, meant.hold)
    for action in actions_of(Heard(sure=meant.told)):
        await do(turn, action)


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    """A group's has only what was told in the group."""
    if lasting := [one for one in holds.told_here(turn).values() if not one.evening]:
        exporting.sections["holds"] = [hold.avoids.model_dump(mode="json") for hold in lasting]


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    """They stay the sender's own wherever the file is sent: a group is protected by them, and not shown them."""
    own = turn.profile.map(HOLDS)
    known = {hold.avoids for hold in (own | holds.told_here(turn)).values() if not hold.evening}
    for avoids in set(section(importing.sections, "holds", list[Restrictions], [])) - known:
        own[new_id()] = Hold(avoids=avoids, teller=turn.person_id)


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    turn.home.state.map(HOLDS).update(merged.source.state.map(HOLDS))


@feature.hears(Forgetting)
async def forget(turn: Turn, forgetting: Forgetting) -> None:
    """What they told in private goes with their profile. What they told a group may be anyone's, so it stays."""
    for home in forgetting.homes:
        stored = home.state.map(HOLDS)
        stored.update({key: hold.but(teller="") for key, hold in stored.items() if hold.teller == turn.person_id})


async def _ask(turn: Turn, hold_id: str, hold: Hold) -> None:
    """In a message of its own, whose buttons stand for as long as the hold does."""
    words, names = turn.words, restriction_names(turn.words, hold.avoids)
    label = words("hold.button.none" if hold.is_unclear else "hold.button.lift")
    whose, lift_it = [], Button(label, LiftHold(hold=hold_id), style="danger")
    if hold.is_unclear:
        text = join([words("hold.which"), None if turn.caller.in_private else words("talk.reply_here")])
        turn.ask("", about=NameHeldFoods(hold=hold_id))
    elif hold.evening:
        text = words("hold.tonight", names=names)
    elif diner := _may_be_theirs(turn, hold):
        if known := turn.home.state.map(DINERS).get(diner.id):
            turn.home.state.map(DINERS)[diner.id] = known.but(asked_about=known.asked_about | hold.avoids.allergens)
        text = words("hold.whole_family", name=diner.name, family=restriction_words(words, hold.avoids))
        claim = ClaimHold(hold=hold_id, who="" if diner.id == turn.person_id else diner.id)
        whose = [Button(words("hold.button.all"), claim, style="success")]
        lift_it = Button(words("hold.button.not_all"), LiftHold(hold=hold_id), style="danger")
    else:
        text = join([words("hold.held", names=names), await tables_protected(turn)])
        others = [one for one in everyone(turn) if (one.regular or eats(turn, one)) and one.id != turn.person_id]
        others.sort(key=lambda diner: diner.regular)  # tonight's guests first
        whose = [
            Button(words("hold.button.mine"), ClaimHold(hold=hold_id), style="success"),
            *(Button(diner.name, ClaimHold(hold=hold_id, who=diner.id)) for diner in others[:_MOST_NAMES]),
            Button(words("hold.button.other"), AskWhose(hold=hold_id)),
        ]
    turn.say(text, [whose, [lift_it]], tag=f"hold{hold_id}")


def _may_be_theirs(turn: Turn, hold: Hold) -> Diner | None:
    """Whoever is allergic to prawns, where the hold is on all crustaceans."""
    if (families := hold.avoids.allergens) and hold.avoids == Restrictions(allergens=families):
        return next((one for one in everyone(turn) if families <= _in_doubt(turn, one)), None)
    return None


def _in_doubt(turn: Turn, diner: Diner) -> frozenset[Allergen]:
    needs = known_here(turn, diner)
    return cross_reacting(needs.foods) - needs.allergens


async def asks_about_its_family(turn: Turn, diner: Diner, food: FoodId) -> bool:
    """Once for each diner and family, which is held until the answer comes."""
    if not (families := _in_doubt(turn, diner) & cross_reacting([food]) - diner.asked_about):
        return False
    hold = Hold(avoids=Restrictions(allergens=families))
    await say_what_is_held(turn, Held(holds.place(turn, hold), hold))
    return True


def known_here(turn: Turn, diner: Diner) -> Restrictions:
    is_ones_own = diner.id == turn.person_id and turn.caller.in_private
    return shown_here(turn, diner) | (turn.person.restrictions if is_ones_own else NOTHING)
