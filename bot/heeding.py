"""The one check that every message passes: a restriction that it mentions is recorded by its end, or else held."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from bot.inbox_entry import Hearing
from bot.turn import Turn
from kitchen.actions.action import Action
from kitchen.actions.imports import FixRow, FixRows
from kitchen.actions.meals import ReviseDinner
from kitchen.actions.pantry import AddStock, HaveStock
from kitchen.actions.plan import Replan
from kitchen.actions.recipes import EditRecipe, PreviewRecipes
from kitchen.actions.table import Introduce
from kitchen.grammar.language import language_of
from kitchen.grammar.mention import Mention, mentioned, with_its_dislikes
from kitchen.lexicon.food_words import words_of
from kitchen.lexicon.names import mentions
from kitchen.people.holds import NOTHING, Hold, beyond
from kitchen.restrictions import Restrictions
from storage.records import holds
from storage.records.holds import PROVISIONAL
from storage.records.table import everyone, for_tonight

# The areas of actions that only keep the books.
_BOOKKEEPING = frozenset({"pantry", "keeping", "leftovers", "label", "list", "minimum", "plan", "usual"})
_CORRECTIONS = (FixRow, FixRows, PreviewRecipes, EditRecipe)  # their "no pecorino" is about a row, not about anyone


@dataclass(frozen=True, slots=True)
class Held:
    """Notice: a message has left a new hold on the table."""

    id: str
    hold: Hold


def hear(turn: Turn, text: str) -> None:
    """Call it before anything reads the text."""
    is_a_bare_command = text.startswith("/") and len(text.split()) == 1
    mention = Mention() if is_a_bare_command else mentioned(text, language_of(text) or turn.language)
    earlier = turn.job.hearing
    if earlier and earlier.mention:  # a voice note may have a caption
        text = f"{earlier.text}\n{text}"
        mention = mentioned(text, language_of(text) or turn.language)
    turn.job.hearing = Hearing(text, mention, earlier.before if earlier else _on_record(turn))
    if mention:
        holds.place(turn, Hold(avoids=mention.avoids | mention.wishes), PROVISIONAL)


def read_whole_as(turn: Turn, actions: Sequence[Action]) -> None:
    """Where code or the model took it all for bookkeeping and no word warns, no room is left for a restriction."""
    areas = {action.name.partition(".")[0] for action in actions}
    if not (hearing := turn.job.hearing):
        return
    mention, is_for_the_week = hearing.mention, any(isinstance(one, Replan) and one.without for one in actions)
    if (mention.is_faint and areas and areas <= _BOOKKEEPING) or (is_for_the_week and mention.avoids == NOTHING):
        hearing.mention = Mention(is_unclear=mention.is_unclear and not mention.is_faint)
        holds.release(turn, PROVISIONAL)


def will_be_held(turn: Turn) -> bool:
    """Whether the check will answer this message, if nothing more is recorded."""
    return bool(turn.job.hearing and _left_over(turn, turn.job.hearing))


async def hold_what_is_left(turn: Turn) -> None:
    """Call it once the message has been read or refused."""
    if not (hearing := turn.job.hearing):
        return
    holds.release(turn, PROVISIONAL)
    if _changed(hearing, _on_record(turn)) or hearing.mention.avoids != NOTHING:  # it answers "which food?"
        for hold_id, hold in holds.told_here(turn).items():
            if hold.is_unclear and hold.teller == turn.person_id:
                holds.release(turn, hold_id)
    for hold in _left_over(turn, hearing):
        await turn.announce(Held(holds.place(turn, hold), hold))


def _left_over(turn: Turn, hearing: Hearing) -> list[Hold]:
    """That another diner has the same allergy does not count: they may be out tomorrow."""
    if not (mention := hearing.mention):
        return []
    if not mention.is_grave and any(isinstance(action, _CORRECTIONS) for action in turn.done):
        return []
    now, said, standing = _on_record(turn), set(words_of(hearing.text)), _standing(turn)
    changed = _changed(hearing, now)
    mention = _apart_from_the_stock(turn, hearing) if changed else mention
    is_told_apart = any(isinstance(one, Introduce) and not one.left_out for one in turn.done)  # clause by clause
    if mention.is_unclear:
        is_waiting = any(hold.is_unclear for hold in standing.values())
        return [] if changed or is_waiting or is_told_apart else [Hold()]
    named = {diner.id for diner in everyone(turn) if said.intersection(words_of(diner.name))}
    recorded = reduce(or_, (now[who] for who in {turn.person_id, *named, *changed}))
    is_dislike_enough = is_told_apart or not mention.is_grave
    covered = with_its_dislikes(recorded) if is_dislike_enough else recorded.but(dislikes=frozenset())
    avoids = beyond(mention.avoids, covered)
    # Each hold stands by itself, since another may be lifted; only the very same is not asked about twice.
    if any(not hold.evening and hold.avoids | avoids == hold.avoids for hold in standing.values()):
        avoids = NOTHING
    tonight = reduce(or_, (hold.avoids for hold in standing.values()), recorded | avoids | for_tonight(turn))
    is_served = hearing.wish_was_served or any(isinstance(one, ReviseDinner) for one in turn.done)
    wishes = NOTHING if is_served else beyond(mention.wishes, with_its_dislikes(tonight))
    left = [Hold(avoids=avoids), Hold(avoids=wishes, evening=holds.this_evening(turn))]
    return [hold for hold in left if hold.avoids != NOTHING]


def _apart_from_the_stock(turn: Turn, hearing: Hearing) -> Mention:
    """Where one message has its restriction recorded and also fills the pantry, those foods are accounted for."""
    stocked = {item.food for one in turn.done if isinstance(one, AddStock | HaveStock) for item in one.items}
    text, language = hearing.text, language_of(hearing.text) or turn.language
    for named in reversed(mentions(text, language) if stocked else []):
        text = text[: named.start] + text[named.end :] if named.food in stocked else text
    return mentioned(text, language) if stocked else hearing.mention


def _changed(hearing: Hearing, now: dict[str, Restrictions]) -> set[str]:
    return {who for who, needs in now.items() if needs != hearing.before.get(who, NOTHING)}


def _standing(turn: Turn) -> dict[str, Hold]:
    return {key: hold for key, hold in holds.told_here(turn).items() if key != PROVISIONAL}


def _on_record(turn: Turn) -> dict[str, Restrictions]:
    """By diner or hold; tonight's own diets are under the empty id."""
    record = {diner.id: diner.restrictions for diner in everyone(turn)}
    record[turn.person_id] = record.get(turn.person_id, NOTHING) | turn.person.restrictions
    return record | {key: hold.avoids for key, hold in _standing(turn).items()} | {"": for_tonight(turn)}
