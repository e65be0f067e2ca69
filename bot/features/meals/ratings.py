"""One tap after a dinner, and what it does to the next proposals."""

from collections.abc import Iterator
from datetime import datetime, time

from agent.dinner import DinnerWanted
from agent.second_audit import Cooked
from bot.buttons import Button
from bot.feature import Feature
from bot.notices.household import Exporting, HouseholdsMerged, Importing
from bot.notices.meals import CardCooked
from bot.notices.people import Forgetting
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.card import save_button
from bot.views.tasks import day_name
from kitchen.actions.meals import RateDinner, ShowDinners, TakeCard
from kitchen.cookbook.wish import Wish
from kitchen.importers.restoring import owner_of, section
from kitchen.recipes.dinner_log import Dinner, Liking
from kitchen.recipes.proposal import Proposal
from kitchen.value import Refusal
from storage.records.dinners import dinner_log
from storage.records.holds import this_evening
from storage.records.recipes import recipe_book
from storage.request_context import Signed

feature = Feature()

_DINNER_TIME = time(20)
_MOST_LISTED = 7


@feature.hears(Cooked)
async def note_the_dinner(turn: Turn, cooked: Cooked) -> None:
    recipe, entry = cooked.proposal.recipe, cooked.entry and cooked.entry.id
    evening = cooked.proposal.evening
    at = (
        datetime.combine(evening, _DINNER_TIME, turn.now.tzinfo)
        if evening and evening < this_evening(turn)
        else turn.now
    )
    dinner = Dinner(at=at, title=recipe.title, dish=recipe.dish, entry=entry, kind=cooked.proposal.sitting.kind)
    dinner_log(turn.home).add({cooked.proposal.id: dinner})


@feature.hears(Signed)
async def strike_an_undone_dinner(turn: Turn, signed: Signed) -> None:
    """The journal leaves a dinner that was rated since, and does not reach an old entry."""
    if signed.entry.undoes:
        dinner_log(turn.home).strike(signed.entry.undoes)


@feature.hears(CardCooked)
async def ask_how_it_was(turn: Turn, shown: CardCooked) -> None:
    async def unless_told() -> None:
        if not any(isinstance(action, RateDinner) for action in turn.done):
            turn.say(words("memory.how_was_it"))

    words, card = turn.words, shown.proposal.id
    turn.afterwards(unless_told)
    shown.buttons.append(
        [Button(words(f"memory.button.{one}"), RateDinner(liking=one, card=card)) for one in reversed(Liking)]
    )


@feature.does(RateDinner)
async def rate(turn: Turn, asked: RateDinner) -> None:
    """The buttons stay, for the others at the table and for a change of mind."""
    log, liking, words = dinner_log(turn.home), asked.liking, turn.words
    told_with = next((one.card for one in turn.done if isinstance(one, TakeCard)), "")  # taken or not
    card = asked.card or told_with or max(log.dinners, key=lambda card: log.dinners[card].at, default="")
    if not (dinner := log.dinners.get(card)):
        raise Refusal("memory.no_such_dinner")
    if dinner.likings.get(turn.person_id) != liking:
        log.rate(card, turn.person_id, liking)
        overruled = liking is not Liking.FLOP and log.dinners[card].liking is Liking.FLOP
        loved = await turn.kept(Proposal, card) if liking is Liking.LOVED else None
        save = save_button(words, loved, await recipe_book(turn)) if loved else []
        turn.say(words(f"memory.noted.{'overruled' if overruled else liking}", title=dinner.title), [save])
    elif not turn.tapped:
        turn.say(words("memory.noted.again"))


@feature.does(ShowDinners)
async def list_the_last(turn: Turn, _: ShowDinners) -> None:
    words, dinners = turn.words, dinner_log(turn.home).in_order()[-_MOST_LISTED:]
    if not dinners:
        raise Refusal("memory.no_dinners")
    lines = [words("memory.dinner", day=day_name(turn, one.at.date()), title=one.title) for one in reversed(dinners)]
    turn.say(join([words("memory.dinners"), words.bullets(lines)]))


@feature.hears(DinnerWanted)
async def steer(turn: Turn, wanted: DinnerWanted) -> None:
    """A dish that is asked for by name may be had, whatever its past."""

    def names(dinners: list[Dinner]) -> Iterator[str]:
        return (name for dinner in dinners if not dinner.is_asked_for(wish) for name in dinner.names)

    log, wish = dinner_log(turn.home), Wish.read(wanted.wish, turn.language)
    wanted.avoid[:0] = names(log.recent(turn.now))
    wanted.banned.extend(names(log.judged(Liking.FLOP)))
    wanted.liked.extend(names(log.judged(Liking.LOVED)))


@feature.hears(Forgetting)
async def forget_their_ratings(turn: Turn, forgetting: Forgetting) -> None:
    for home in forgetting.homes:
        dinner_log(home).forget(turn.person_id)


@feature.hears(HouseholdsMerged)
async def bring_their_dinners(turn: Turn, merged: HouseholdsMerged) -> None:
    _take_in(turn, dict(dinner_log(merged.source).dinners))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    dinners = dinner_log(turn.home).dinners
    exporting.sections["dinners"] = {
        card: one.model_dump(mode="json", exclude={"entry"}) for card, one in dinners.items()
    }


@feature.hears(Importing)
async def import_(turn: Turn, importing: Importing) -> None:
    """The verdicts of the export's owner become the speaker's."""
    dinners, theirs = section(importing.sections, "dinners", dict[str, Dinner], {}), owner_of(importing.sections)
    for card, dinner in dinners.items():
        likings = {turn.person_id if who == theirs else who: liking for who, liking in dinner.likings.items()}
        dinners[card] = dinner.but(likings=likings)
    _take_in(turn, dinners)


def _take_in(turn: Turn, dinners: dict[str, Dinner]) -> None:
    """Their entries are in another ledger."""
    log = dinner_log(turn.home)
    log.add({card: dinner.but(entry=None) for card, dinner in dinners.items() if card not in log.dinners})
