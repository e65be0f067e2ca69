"""`/diet` and `/allergy`. In a group they show nothing that the person has not just said there."""

from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.meals.proposing import replace_unfit_cards
from bot.features.people.telling import ask, tell
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.people import restriction_lines, tables_protected, ticked
from kitchen.food import Allergen
from kitchen.grammar import diets
from kitchen.grammar.about import read_about
from kitchen.grammar.mention import mentioned
from kitchen.grammar.phrases import LONGEST
from kitchen.people.told import Heard, Told
from kitchen.restrictions import Diet, Restrictions
from kitchen.value import Refusal
from storage.records.person import speaker, take_in

feature = Feature()


@feature.command("diet")
async def diet(turn: Turn, text: str) -> None:
    await _command(turn, "diet", text)


@feature.command("allergy")
async def allergy(turn: Turn, text: str) -> None:
    await _command(turn, "allergy", text)


@feature.button("diet_choose")
async def choose(turn: Turn, kind: str) -> None:
    turn.say(*await _panel(turn, kind))


@feature.button("diet_avoid")
async def avoid(turn: Turn, name: str) -> None:
    before, heard = turn.person, Heard(sure=Told(avoids=_named(name)))
    if not turn.caller.in_private:
        await tell(turn, heard)
        return
    unsure = (await take_in(turn, heard)).unsure
    if turn.person != before:
        turn.edit(*await _panel(turn, "diet" if name in set(Diet) else "allergy"))
        if unsure:
            ask(turn, unsure)
        await replace_unfit_cards(turn)


@feature.button("diet_allow")
async def allow(turn: Turn, name: str) -> None:
    """It asks first: on a keyboard of fourteen, a finger slips."""
    await tell(turn, Heard(sure=Told(allows=_named(name))))


async def _command(turn: Turn, kind: str, text: str) -> None:
    if not text:
        turn.say(*await _panel(turn, kind))
    elif len(text) <= LONGEST and (heard := _read(turn, kind, text)):
        await tell(turn, heard)
    else:
        raise Refusal(f"person.how.{kind}")


def _read(turn: Turn, kind: str, text: str) -> Heard | None:
    language = turn.language
    if diets.meaning("answers", text) == "none":
        return Heard(sure=Told(allows=turn.person.restrictions_called(kind)))
    if found := diets.read_list(text, language, diets.diet, loosely=True):
        return Heard(sure=Told(avoids=found))
    if dropped := diets.read_dropped(text, language):
        return Heard(sure=Told(allows=dropped))
    if heard := read_about(text, language):
        return heard
    if kind == "allergy":
        return diets.read_allergies(text, language, loosely=True)
    named = mentioned(f"/diet {text}", language).avoids  # "dairy free", "halal"
    return Heard(unsure=Told(avoids=named)) if named != Restrictions() else None


def _named(name: str) -> Restrictions:
    return Restrictions.model_validate({"diets" if name in set(Diet) else "allergens": [name]})


async def _panel(turn: Turn, kind: str) -> tuple[Html, Keyboard]:
    words, person = turn.words, speaker(turn)
    theirs = person.restrictions_called(kind) if turn.caller.in_private else Restrictions()
    chosen = theirs.diets | theirs.allergens
    table, choices = ("diet", list(Diet)) if kind == "diet" else ("allergen", list(Allergen))
    buttons = [
        Button(
            ticked(words, words(f"person.{table}.{one}"), one in chosen),
            "diet_allow" if one in chosen else "diet_avoid",
            one,
            personal=True,
        )
        for one in choices
    ]
    where = await tables_protected(turn) if chosen else None
    return join([*restriction_lines(words, theirs), where, words(f"person.choose.{kind}")]), [buttons]
