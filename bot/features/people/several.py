"""What cannot be read at once: several things about the table in one sentence, or "the kids" with no names yet."""

from collections.abc import Callable, Mapping

from bot.feature import Feature
from bot.features.people.guests import company_coming, company_with_needs
from bot.features.people.roster import FAMILY_READERS
from bot.features.people.table import named
from bot.features.people.telling import needs_no_model
from bot.inputs import text as router
from bot.readers import Reader
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen.grammar.about import clause_breaks, read_about
from kitchen.grammar.diners import people_words, read_company, speaks_of_children
from kitchen.grammar.phrases import phrases
from kitchen.grammar.roster import read_roster
from kitchen.lexicon.text import fold, tidy
from kitchen.restrictions import Restrictions
from storage.records.table import describe, everyone, welcome

feature = Feature()

_READERS: Mapping[str, Callable[[Turn, Mapping[str, str]], object]] = {
    **FAMILY_READERS,
    "table.comes": company_coming,
    "table.out": lambda turn, slots: named(turn, slots["who"]),
    "table.only": lambda turn, slots: named(turn, slots["who"]),
}


@feature.sentence(Reader.SEVERAL_PEOPLE)
async def several_things(turn: Turn, text: str) -> bool:
    """ "Sofia è celiaca e Tommaso odia i funghi": all of it, or none."""
    text = tidy(text)
    if not (breaks := clause_breaks(text)) or not _names_someone(turn, text):
        return False
    clauses = _clauses(turn, text, [*breaks, (len(text), len(text))], 0, set())
    if not clauses or len(clauses) == 1 or not any(_is_of_the_table(turn, clause) for clause in clauses):
        return False
    for clause in clauses:
        if all(phrase.intent != "greeting.hello" for phrase in phrases(clause, turn.language)):
            await router.read(turn, clause)
    return True


@feature.sentence(Reader.CHILDREN)
async def ask_who_the_children_are(turn: Turn, text: str) -> bool:
    if not speaks_of_children(text) or any(diner.is_child and diner.regular for diner in everyone(turn)):
        return False
    out = [phrase.slots["who"] for phrase in phrases(text, turn.language) if phrase.intent == "table.out"]
    if not any(read_company(said, turn.language, (), children=[turn.name]) for said in (text, *out)):
        return False
    words = turn.words
    turn.say(join([words("table.which_children"), None if turn.caller.in_private else words("family.reply_here")]))
    turn.expect("children", text)
    return True


@feature.answer("children")
async def told_their_names(turn: Turn, sentence: str, text: str) -> bool:
    is_something_else = any(not phrase.slots for phrase in phrases(text, turn.language))
    kin = None if is_something_else else read_roster(text, turn.language)
    if not (names := [name for one in kin or () for name in one.names]):
        return False
    for name in names:
        describe(turn, welcome(turn, name, Restrictions(), regular=True), is_child=True)
    await router.read(turn, sentence)
    return True


def _names_someone(turn: Turn, text: str) -> bool:
    """A cheap look, so that plain chat is not taken apart."""
    said = set(fold(text).replace(",", " ").split())
    kinds = ("names", "also_words", "relations", "children", "all_children", "couples")
    known = {word for diner in everyone(turn) for word in fold(diner.name).split()}
    return any(not said.isdisjoint(words) for words in (known, *map(people_words, kinds)))


def _clauses(turn: Turn, text: str, breaks: list[tuple[int, int]], start: int, dead_ends: set[int]) -> list[str] | None:
    """The longest clause first, so that "Luca e Sara sono vegani" stays whole."""
    if start == len(text):
        return []
    for end, after in reversed([gap for gap in breaks if gap[0] > start and gap[1] not in dead_ends]):
        clause = text[start:end]
        is_ones_own = (not start or _names_the_speaker(clause)) and read_about(clause, turn.language)
        is_read = is_ones_own or _is_of_the_table(turn, clause) or needs_no_model(turn, clause)
        if is_read and (rest := _clauses(turn, text, breaks, after, dead_ends)) is not None:
            return [clause, *rest]
    dead_ends.add(start)
    return None


def _is_of_the_table(turn: Turn, clause: str) -> bool:
    readings = (phrase for phrase in phrases(clause, turn.language) if phrase.intent in _READERS)
    return any(_READERS[one.intent](turn, one.slots) for one in readings) or bool(company_with_needs(turn, clause))


def _names_the_speaker(clause: str) -> bool:
    """After someone's name, "allergic to nuts" and "sono celiaci" are said of them."""
    return fold(clause).replace("'", " ").split()[0] in people_words("of_oneself")
