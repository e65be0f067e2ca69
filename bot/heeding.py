"""The one check that every message passes: a restriction that it mentions is recorded by its end, or else held.

So is a diner whom it names and who has no place at the table: they are seated by its end, or else asked about.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.execute import execute
from bot.inbox_entry import Hearing
from bot.turn import Turn
from kitchen import catalogue
from kitchen.actions.action import Action, Risk, Source
from kitchen.actions.table import CountIn
from kitchen.grammar.diners import evening_in, named_in, speaks_of, speaks_of_a_visit
from kitchen.grammar.language import language_of
from kitchen.grammar.mention import Mention, gravely, left_out, mentioned, with_its_dislikes
from kitchen.grammar.news import names_someone, news_in
from kitchen.grammar.phrases import LONGEST
from kitchen.people.diner import Diner
from kitchen.people.holds import Hold, beyond
from kitchen.restrictions import NOTHING, Restrictions, union
from storage.records import holds
from storage.records.holds import PROVISIONAL
from storage.records.table import eats, everyone, for_tonight

_OF_A_MEAL = ("dinner.", "tonight.")  # how the names of such actions start


@dataclass(frozen=True, slots=True)
class Held:
    """Notice: a message has left a new hold on the table."""

    id: str
    hold: Hold


def hear(turn: Turn, text: str) -> None:
    """Call it before anything reads the text. The record is read only where a hold may come of it, or go."""
    earlier = turn.job.hearing
    if earlier and earlier.mention:  # a voice note may have a caption
        text = f"{earlier.text}\n{text}"
    is_a_bare_command = text.startswith("/") and len(text.split()) == 1
    mention = Mention() if is_a_bare_command else mentioned(text, _language(turn, text))
    is_watched = mention or any(hold.is_unclear for hold in holds.standing(turn).values())
    before = (earlier and earlier.before) or (_on_record(turn) if is_watched else {})
    turn.job.hearing = Hearing(text, mention, before)
    if mention:
        _keep_the_news(turn, turn.job.hearing, ())
    elif not is_a_bare_command:
        _guard_its_card(turn, text, mention)


def read_whole_as(turn: Turn, actions: Sequence[Action]) -> None:
    """The foods that these actions account for are not held, unless the words warn.

    A guess, or a message that names someone, accounts for them only where no word leaves a food out, or only out of
    a product; and never for the food that is left out.
    """
    if not (hearing := turn.job.hearing) or not (mention := hearing.mention):
        return
    is_calm = mention.is_faint or mention.is_of_products
    if turn.is_guessing:  # one that only shows is never confirmed
        actions = [action for action in actions if is_calm and action.risk is not Risk.READS]
    is_of_no_one = not (mention.warns or names_someone(hearing.text, _language(turn, hearing.text), _diners(turn)))
    changes = [action for action in actions if action.risk is not Risk.READS and not turn.is_guessing]
    keeps_the_books = any(name in catalogue.foods() for action in changes for name in action.accounts_for())
    if mention.is_faint and (keeps_the_books or (changes and mention.is_unclear)):
        hearing.mention = Mention()
        _guard_its_card(turn, hearing.text, hearing.mention)
    elif mention.is_faint or mention.avoids == NOTHING or (is_of_no_one and not (turn.is_guessing and actions)):
        _keep_the_news(turn, hearing, actions)
    elif is_calm:
        _keep_the_news(turn, hearing, actions, but=left_out(hearing.text, _language(turn, hearing.text)))


def will_be_held(turn: Turn) -> bool:
    """Whether the check will answer this message, if nothing more is recorded."""
    return bool(turn.job.hearing and _left_over(turn, turn.job.hearing))


async def hold_what_is_left(turn: Turn) -> None:
    """Call it once the message has been read or refused."""
    if not (hearing := turn.job.hearing):
        return
    holds.release(turn, PROVISIONAL)
    await _offer_a_place(turn, hearing.text)
    if not hearing.before:
        return
    if _recorded(turn, hearing) or mentioned(hearing.text, _language(turn, hearing.text)).avoids != NOTHING:
        for hold_id, hold in holds.standing(turn).items():
            if hold.is_unclear and hold.teller == turn.person_id:  # "which food?" has its answer
                holds.release(turn, hold_id)
    for hold in _left_over(turn, hearing):
        await turn.announce(Held(holds.place(turn, hold), hold))


def _keep_the_news(turn: Turn, hearing: Hearing, actions: Sequence[Action], but: Restrictions = NOTHING) -> None:
    """What is known only of someone who is not counted tonight still keeps off this message's own card."""
    diners = _as_they_were(turn, hearing)
    eating = [one if eats(turn, one) else one.but(restrictions=NOTHING) for one in diners]
    news = _news(turn, hearing, diners, actions)
    for_a_card = news if eating == diners else _news(turn, hearing, eating, actions)
    if but != NOTHING:  # no action explains these away
        kept = _news(turn, hearing, diners, ()).avoids & but
        news, for_a_card = (replace(one, avoids=one.avoids | kept) for one in (news, for_a_card))
    hearing.mention = replace(news, wishes=for_a_card.wishes)
    _guard_its_card(turn, hearing.text, for_a_card)


def _guard_its_card(turn: Turn, text: str, mention: Mention) -> None:
    """From what the message mentions, and from what those whom it names do not eat."""
    avoids = mention.avoids | mention.wishes | union(one.restrictions for one in _unseated(turn, text))
    holds.release(turn, PROVISIONAL)
    if mention or avoids != NOTHING:
        holds.place(turn, Hold(avoids=NOTHING if mention.is_unclear else avoids), PROVISIONAL)


def _unseated(turn: Turn, text: str) -> list[Diner]:
    """Those whom it names, and who do not eat here on the evening that it speaks of."""
    return [one for one in named_in(text, everyone(turn)) if not eats(turn, one, _later_day(turn, text))]


def _later_day(turn: Turn, text: str) -> date | None:
    return evening_in(text, _language(turn, text), holds.this_evening(turn))


async def _offer_a_place(turn: Turn, text: str) -> None:
    """Unless some action has dealt with them, or the message was about something else: "Dave gave us eggs"."""
    if not (unseated := _unseated(turn, text)):
        return
    actions = [*turn.done, *(action for action, _ in turn.reply.unconfirmed)]
    others = [action for action in actions if not action.name.startswith(_OF_A_MEAL)]
    if actions and len(others) == len(actions) and not speaks_of_a_visit(text, turn.language):
        return
    said = [text for action in others for text in action.texts()]
    if lost := [one.id for one in unseated if one.id not in said and not named_in(", ".join(said), [one])]:
        await execute(turn, [CountIn(who=tuple(lost), day=_later_day(turn, text))], Source.GUESS)


def _news(turn: Turn, hearing: Hearing, diners: Sequence[Diner], actions: Sequence[Action]) -> Mention:
    accounted = [name for action in actions for name in action.accounts_for()]
    return news_in(hearing.text, _language(turn, hearing.text), diners, turn.person_id, accounted)


def _left_over(turn: Turn, hearing: Hearing) -> list[Hold]:
    """That another diner has the same allergy does not count: they may be out tomorrow."""
    mention, held = hearing.mention, holds.standing(turn).values()
    is_quoted = any(one.quotes for one in turn.done)
    actions = [*turn.done, *(action for action, _ in turn.reply.unconfirmed)]
    is_denied = actions and not turn.is_guessing and all(one.denies for one in actions)
    if not mention or is_denied or (is_quoted and not mention.is_grave):
        return []
    recorded = _recorded(turn, hearing)
    is_read_out = any(action.tells_all for action in turn.done)
    if mention.is_unclear:
        return [] if recorded or is_read_out or any(hold.is_unclear for hold in held) else [Hold()]
    if recorded:  # the warning is explained, so the message's other foods may be too
        mention = _news(turn, hearing, _as_they_were(turn, hearing), turn.done)
    covered = union(recorded)
    grave = gravely(hearing.text, _language(turn, hearing.text)) if mention.is_grave else None
    is_explained = grave is not None and beyond(grave, covered.but(dislikes=frozenset())) == NOTHING
    is_dislike_enough = is_read_out or not mention.is_grave or is_explained
    avoids = beyond(
        mention.avoids, with_its_dislikes(covered) if is_dislike_enough else covered.but(dislikes=frozenset())
    )
    # Each hold stands by itself, since another may be lifted; only the very same is not asked about twice.
    if any(not hold.evening and hold.avoids | avoids == hold.avoids for hold in held):
        avoids = NOTHING
    tonight = covered | avoids | for_tonight(turn) | union(hold.avoids for hold in held)
    wishes = NOTHING if hearing.wish_was_served else beyond(mention.wishes, with_its_dislikes(tonight))
    text = hearing.text[:LONGEST] if avoids != NOTHING else ""
    day = _later_day(turn, text) if speaks_of_a_visit(text, turn.language) else None
    is_a_guests = bool(day) or speaks_of("tonight", text, turn.language)
    left = [
        Hold(avoids=avoids, is_a_guests=is_a_guests, guest_comes=day),
        Hold(avoids=wishes, evening=holds.this_evening(turn)),
    ]
    return [hold for hold in left if hold.avoids != NOTHING]


def _recorded(turn: Turn, hearing: Hearing) -> list[Restrictions]:
    """The whole record of each diner or hold that the message has changed."""
    return [needs for who, needs in _on_record(turn).items() if needs != hearing.before.get(who, NOTHING)]


def _on_record(turn: Turn) -> dict[str, Restrictions]:
    """By diner or hold; tonight's own diets are under the empty id."""
    held = {key: hold.avoids for key, hold in holds.standing(turn).items()}
    return {diner.id: diner.restrictions for diner in _diners(turn)} | held | {"": for_tonight(turn)}


def _diners(turn: Turn) -> list[Diner]:
    """The speaker with what they have told of themselves, even where they are no member."""
    found = {diner.id: diner for diner in everyone(turn)}
    speaker = found.get(turn.person_id, Diner(id=turn.person_id, name=""))
    return [*(found | {speaker.id: speaker.but(restrictions=speaker.restrictions | turn.person.restrictions)}).values()]


def _as_they_were(turn: Turn, hearing: Hearing) -> list[Diner]:
    return [one.but(restrictions=hearing.before.get(one.id, NOTHING)) for one in _diners(turn)]


def _language(turn: Turn, text: str) -> str:
    return language_of(text) or turn.language
