"""A household that introduces itself in one breath: "we're four, Leo is six and allergic to nuts, we have an oven"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce

from kitchen.actions.table import Introduce, SetFamily
from kitchen.data import languages_from, read_toml
from kitchen.grammar import diets
from kitchen.grammar.about import gaps_in, read_about
from kitchen.grammar.days import may_name_a_day
from kitchen.grammar.diners import opens_with_oneself, speaks_of_tonight, with_ages_as
from kitchen.grammar.mention import mentioned
from kitchen.grammar.phrases import LONGEST, phrases
from kitchen.grammar.roster import read_roster, with_the_speaker
from kitchen.grammar.sitting import read_appliances
from kitchen.lexicon.durations import read_minutes
from kitchen.lexicon.templates import Template, Tree, Wording, grown, matches
from kitchen.lexicon.timewords import whole_number
from kitchen.people.diner import is_called
from kitchen.people.holds import NOTHING
from kitchen.people.told import Heard, Told
from kitchen.recipe import Appliance
from kitchen.restrictions import Restrictions
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Slots
from kitchen.understanding.table import adding, company_in, family_of

_MOST_GAPS = 24


@dataclass(frozen=True, slots=True)
class _Clause:
    start: int
    end: int
    told: Introduce | None = None  # None where it was not read
    is_for_good: bool = False  # it could not be about tonight


def read_introduction(text: str, context: Context) -> tuple[Introduce, list[tuple[int, int]]] | None:
    """What it tells, and the stretches that are about something else. None unless it is surely one."""
    gaps = gaps_in(text)
    if len(text) > LONGEST or len(gaps) > _MOST_GAPS:
        return None
    clauses = _split(text, [*gaps, (len(text), len(text))], context)
    parts = [one.told for one in clauses if one.told and one.told != Introduce()]
    rest = [(one.start, one.end) for one in clauses if not one.told]
    if len(parts) < (2 if rest else 1) or any(_is_of_one_day(text[start:end], context) for start, end in rest):
        return None
    whole = reduce(_together, parts)
    if whole.family.size and len({one.name for one in whole.family.people}) > whole.family.size:
        return None
    # "We're four, Sofia is vegan" is about tonight, except as the first words of a household that has told nothing yet.
    is_new = context.usual_diners <= len(context.members) and not (context.dinners.dinners or context.cards)
    says_more = whole.but(family=SetFamily(), minutes=None) != Introduce()
    has_a_child = any(one.is_child for add in whole.others for one in add.people)
    is_lasting = (whole.family != SetFamily() and says_more) or (len(parts) > 1 and (whole.has or has_a_child))
    is_an_opening = is_new and clauses[0].told and is_lasting
    return (whole, rest) if is_an_opening or any(one.is_for_good for one in clauses) else None


def _is_of_one_day(text: str, context: Context) -> bool:
    words = re.sub(r"\d", "", text)  # "the 2 of us" is no date
    return "?" not in text and (speaks_of_tonight(text) or may_name_a_day(words, context.language, context.today))


def _split(text: str, gaps: list[tuple[int, int]], context: Context) -> list[_Clause]:
    """The split that leaves least unread, then cuts at the fewest bare "and"s, then has the fewest clauses.

    So "we're four, Sofia and Leo are vegan" comes apart at its comma, though "we're four, Sofia" could be read.
    """
    best: dict[int, tuple[tuple[int, int, int], list[_Clause]]] = {len(text): ((0, 0, 0), [])}
    for start in sorted({0, *(after for _, after in gaps)} - {len(text)}, reverse=True):
        ways = []
        for end, after in (gap for gap in gaps if gap[0] > start):
            (unread, cuts, count), later = best[after]
            clause = _Clause(start, end, *_read(text[start:end], context))
            is_bare = end < after and text[end:after].replace(" ", "").isalpha()
            ways.append(((unread + (0 if clause.told else after - start), cuts + is_bare, count + 1), [clause, *later]))
        best[start] = min(ways, key=lambda way: way[0])
    return best[0][1]


def _read(clause: str, context: Context) -> tuple[Introduce | None, bool]:
    if "?" in clause:
        return None, False
    for kind, slots in _fits(clause, context.language):
        if kind == "of_others":
            return None, False
        if told := _by_kind(kind, slots, clause, context):
            family = told.family
            has_kin = (
                family.unnamed_children
                or family.unnamed_adults
                or any(one.role or one.is_child for one in family.people)
            )
            is_usual = any(one.intent == "house.usual_time" for one in phrases(clause, context.language))
            return told, kind in ("size", "couple", "alone") or bool(has_kin) or is_usual
    heard = read_about(clause, context.language) if opens_with_oneself(clause, context.language) else None
    if heard and heard == Heard(sure=Told(name=heard.sure.name, avoids=heard.sure.avoids), unsure=heard.unsure):
        is_sure = heard.unsure == Told() or heard.sure.avoids != NOTHING  # the rest is held, and asked about
        return Introduce(called=heard.sure.name, own=heard.sure.avoids) if is_sure else None, False
    company = company_in(clause.replace(". ", ", "), context)
    if not company or company.for_tonight or len(set(company.names)) < len(company.names):
        return None, False
    has_a_verb = company.needs != NOTHING and len(clause.split()) > 2  # "Mostly vegetarian" names nobody
    is_someone = all(one.is_sure or (has_a_verb and one.text in clause) for one in company.names)
    gives_an_age = "§" in with_ages_as("§", clause, context.language)
    is_told = is_someone and (company.needs != NOTHING or gives_an_age)
    return Introduce(
        others=(adding(company),)
    ) if is_told else None, gives_an_age and company.needs == NOTHING and is_told


def _by_kind(kind: str, slots: Slots, clause: str, context: Context) -> Introduce | None:
    language, what = context.language, slots.get("what", "")
    match kind:
        case "size" | "count" | "roster":
            return Introduce(family=family) if (family := _family(slots, context)) else None
        case "alone" | "couple":
            return Introduce(family=SetFamily(size=1 if kind == "alone" else 2))
        case "all_follow" | "all_avoid":
            needs = diets.read_list(what, language, diets.diet if kind == "all_follow" else diets.not_eaten)
            return Introduce(everyone=needs) if needs else None
        case "condition":
            needs = mentioned(clause, language).avoids
            if "who" not in slots:
                return Introduce(own=needs)
            company = company_in(slots["who"], context)
            return (
                Introduce(others=(adding(company).but(needs=needs),)) if company and len(company.names) == 1 else None
            )
        case "minutes":
            return Introduce(minutes=minutes) if (minutes := read_minutes(slots["time"], language)) else None
        case "has" | "has_only" | "lacks":
            if not (found := read_appliances(what, language)):
                return None
            others = tuple(one for one in Appliance if one not in found and kind == "has_only")
            return Introduce(lacks=found) if kind == "lacks" else Introduce(has=found, lacks=others)
    return Introduce(eats_anything=kind == "no_needs")


def _family(slots: Slots, context: Context) -> SetFamily | None:
    language = context.language
    size = whole_number(slots["number"], language) if "number" in slots else None if slots else 1
    kin = read_roster(slots["who"], language) if "who" in slots else []
    if kin is None or ("number" in slots and not size):
        return None
    if size:  # the two of "we're two adults and a child" is not the household's number
        return family_of(kin, size) if all(one.heads or one.is_child for one in kin) else None
    is_a_household = any(one.role or one.is_child or not one.names for one in kin) or with_the_speaker(slots["who"])
    names_the_speaker = len(kin) > 1 and any(is_called(context.name, name) for one in kin for name in one.names)
    return family_of(kin) if is_a_household or names_the_speaker else None


def _together(first: Introduce, second: Introduce) -> Introduce:
    """Lists add up, and of two values the first stands."""

    def both(one: object, other: object) -> object:
        if isinstance(one, SetFamily) and isinstance(other, SetFamily):
            return SetFamily.model_validate({key: both(value, getattr(other, key)) for key, value in one})
        if isinstance(one, tuple) and isinstance(other, tuple):
            return one + other
        return one | other if isinstance(one, Restrictions) and isinstance(other, Restrictions) else one or other

    return Introduce.model_validate({key: both(value, getattr(second, key)) for key, value in first})


def _fits(clause: str, language: str) -> Iterator[tuple[str, Slots]]:
    """In the file's order, and with slots as short as can be."""
    wording = Wording(clause)
    for spoken in languages_from(language):
        found = matches(_templates(spoken), wording, 0)
        for (_, kind), end, slots in sorted(found, key=lambda one: (one[0], sum(b - a for _, a, b in one[2]))):
            if end == len(wording.words):
                yield kind, {name: wording.cut(first, last) for name, first, last in slots}


@cache
def _templates(language: str) -> Tree:
    file = read_toml(language, "introducing.toml")
    kinds = [(at, kind) for at, kind in enumerate(file) if kind != "rules"]
    return grown([(Template.of(text, file).pieces, kind) for kind in kinds for text in file[kind[1]]])
