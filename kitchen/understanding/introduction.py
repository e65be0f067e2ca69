"""A household that introduces itself in one breath: "we're four, Leo is six and allergic to nuts, we have an oven"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from kitchen.actions.table import AddDiners, Introduce, SetFamily
from kitchen.data import languages_from
from kitchen.grammar import diets
from kitchen.grammar.about import read_about
from kitchen.grammar.days import may_name_a_day
from kitchen.grammar.diners import aged, names_the_speaker, newcomer, read_needs, speaks_of
from kitchen.grammar.house import read_zone
from kitchen.grammar.phrases import LONGEST, phrases, with_its_mark
from kitchen.grammar.roster import Someone, is_a, read_roster
from kitchen.grammar.sitting import read_appliances
from kitchen.grammar.splitting import Gap, Stretch, best_split
from kitchen.lexicon.durations import read_minutes
from kitchen.lexicon.templates import Wording, matches
from kitchen.lexicon.timewords import whole_number
from kitchen.lexicon.wording import folded_with_is
from kitchen.lexicon.words import tree, word_list
from kitchen.people.diner import is_called
from kitchen.people.told import Heard, Told
from kitchen.recipe import Appliance
from kitchen.restrictions import NOTHING, Restrictions
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Slots
from kitchen.understanding.table import family_of

_MOST_GAPS = 24
_PAUSE = re.compile(r"(?:[;!\n]|[,.:](?!\d)|(?<!\d)[,.:]| [-–—] )[\s,;.!]*")
_FOR_GOOD = ("size", "couple", "alone", "usual_minutes")


@dataclass(frozen=True, slots=True)
class _Clause:
    told: Introduce = Introduce()  # noqa: RUF009 - it is frozen
    people: Sequence[Someone] = ()  # whom it names
    needs: Restrictions = NOTHING  # theirs, or else of those whom it `leans_on`
    leans_on: str = ""  # on the clause before, for "them" all, "he_or_she", the "last" or "whoever"
    is_for_good: bool = False  # it could not be about tonight


_Read = tuple[tuple[int, int], _Clause | None]  # where it starts and ends


def read_introduction(text: str, context: Context) -> tuple[Introduce, list[tuple[int, int]]] | None:
    """What it tells, and the stretches that are about something else. None unless it is surely one."""
    if len(text) > LONGEST or len(gaps := _gaps(text)) >= _MOST_GAPS:
        return None
    clauses = _with_subjects(_split(text, gaps, context), text, context.language)
    parts = [told for _, one in clauses if one and (told := _as_told(one)) != Introduce()]
    rest = [span for span, one in clauses if not one]
    is_apart = all(_is_a_question_or_a_place(text[start:end], context.language) for start, end in rest)
    is_enough = (
        (parts and is_apart)
        or len(parts) > bool(rest)
        or any(one and one.is_for_good and one.told.family.size for _, one in clauses)
    )
    if not is_enough or any(_is_of_one_day(text[start:end], context) for start, end in rest):
        return None
    whole = reduce(_together, parts)
    if whole.family.size and len({one.name for one in whole.family.people}) > whole.family.size:
        return None
    # "We're four, Sofia is vegan" is about tonight, except as the first words of a household that has told nothing yet.
    is_new = context.usual_diners <= len(context.members) and not (context.dinners.dinners or context.cards)
    says_more = whole.but(family=SetFamily(), minutes=None) != Introduce()
    has_a_child = any(one.is_child for add in whole.others for one in add.people)
    is_lasting = (whole.family != SetFamily() and says_more) or (len(parts) > 1 and (whole.has or has_a_child))
    is_an_opening = is_new and is_lasting and any(one for _, one in clauses[:2])
    return (whole, rest) if is_an_opening or any(one and one.is_for_good for _, one in clauses) else None


def _is_a_question_or_a_place(text: str, language: str) -> bool:
    places = (phrase.slots["value"] for phrase in phrases(text, language, "house.place"))
    return with_its_mark(text, language).endswith("?") or any(map(read_zone, places))


def _is_of_one_day(text: str, context: Context) -> bool:
    words, language = re.sub(r"\d", "", text), context.language  # "the 2 of us" is no date
    return "?" not in text and (speaks_of("tonight", text, language) or may_name_a_day(words, language, context.today))


def _gaps(text: str) -> list[Gap]:
    """Wherever a clause may end: at a pause, at an "and", and before a word that opens one."""
    gaps = {gap.start(): gap.end() for gap in _PAUSE.finditer(text) if gap.start()}
    for word in re.finditer(r" (\w+|[&+])(?=( )|')", text):
        said = folded_with_is(word[1])
        before = next((start for start, end in gaps.items() if end == word.start(1)), word.start())
        if said in word_list("introducing", "joins") and word[2]:
            gaps[before] = word.end() + 1
        elif said in word_list("introducing", "opens"):
            gaps.setdefault(before, word.start(1))
    return list(gaps.items())


def _split(text: str, gaps: list[Gap], context: Context) -> list[_Read]:
    """The split that leaves least unread, then keeps best to the punctuation, then has the fewest clauses.

    So "we're four, Sofia and Leo are vegan" comes apart at its comma, though "we're four, Sofia" could be read.
    """
    resumes = {len(text): len(text), **dict(gaps)}

    def cost(split: list[Stretch[_Read]]) -> tuple[int, int, int]:
        unread = sum(resumes[end] - start for start, end, (_, clause) in split if not clause)
        bare_cuts = sum(end < resumes[end] and not _PAUSE.match(text, end) for _, end, _ in split)
        return unread, bare_cuts + sum(text.count(". ", start, end) for start, end, _ in split), len(split)

    split = best_split(text, gaps, lambda start, end: ((start, end), _read(text[start:end], context)), cost)
    return [one.said for one in split or ()]


def _with_subjects(clauses: list[_Read], text: str, language: str) -> list[_Read]:
    """A clause with no subject takes the one before it. Where that leaves a doubt, it is not read."""
    found: list[_Read] = []
    for (start, end), clause in clauses:
        earlier, before = found[-1] if found else ((0, 0), _Clause())
        if not (clause and clause.leans_on):
            found.append(((start, end), clause))
        elif not before:  # which may have named anyone
            found[-1] = ((earlier[0], end), None)
        elif people := _meant(clause.leans_on, before.people):
            found.append(((start, end), replace(clause, people=aged(people, text[start:end], language))))
        else:
            found.append(((start, end), None))
    return found


def _meant(leans_on: str, before: Sequence[Someone]) -> Sequence[Someone]:
    """Nobody, where it could be one or another. What is said of no one in particular holds for all."""
    others = [one for one in before if one.kind != "self"]
    children = [one for one in others if one.is_child]
    if leans_on == "he_or_she":
        meant = [] if len(others) > 1 else others or [Someone()]
    elif leans_on == "them":
        meant = next((some for some in (children, others) if len(some) > 1), list(before))
    elif leans_on == "last" or (others and others[-1].age is not None):
        meant = others[-1:] if leans_on == "last" or len(children) < 2 else []
    else:
        meant = list(before)
    if any(one.is_a_group for one in meant):
        return []
    return meant if before or leans_on in ("he_or_she", "last") else [Someone(kind="all")]


def _as_told(clause: _Clause) -> Introduce:
    kinds, told = {one.kind for one in clause.people}, clause.told
    people = tuple(newcomer(one, lives_here=True) for one in clause.people if one.kind not in ("self", "all"))
    if told.family != SetFamily() or not kinds:
        return told
    others = (AddDiners(people=people, needs=clause.needs),) if people else ()
    own, everyone = (clause.needs if kind in kinds else NOTHING for kind in ("self", "all"))
    return told.but(others=others, own=told.own | own, everyone=everyone)


def _read(clause: str, context: Context) -> _Clause | None:
    language = context.language
    if "?" in clause:
        return None
    for kind, slots in _fits(clause, language):
        if found := _by_kind(kind, slots, context):
            return found
    if (needs := read_needs(clause, language)) and not names_the_speaker(clause) and not _is_own(clause, language):
        first, *_ = re.findall(r"\w+", clause)
        leans_on = next((kind for kind in ("he_or_she", "last", "them") if is_a(kind, first)), "whoever")
        return _Clause(needs=needs, leans_on=leans_on)
    heard = read_about(clause, language)
    if heard and heard == Heard(sure=Told(name=heard.sure.name, avoids=heard.sure.avoids), unsure=heard.unsure):
        is_sure = heard.unsure == Told() or heard.sure.avoids != NOTHING  # the rest is held, and asked about
        return (
            _Clause(Introduce(called=heard.sure.name, own=heard.sure.avoids), [Someone(kind="self")])
            if is_sure
            else None
        )
    company = context.company(clause)
    if not company or company.for_tonight or (company.is_set_off and len(company.people) > 1):
        return None
    has_a_verb = company.needs != NOTHING and len(clause.split()) > 2  # "Mostly vegetarian" names nobody
    has_an_age = any(one.age is not None for one in company.people)
    is_told = (company.is_sure or (has_a_verb and company.has_capitals)) and (company.needs != NOTHING or has_an_age)
    return (
        _Clause(people=company.people, needs=company.needs, is_for_good=company.needs == NOTHING) if is_told else None
    )


def _is_own(clause: str, language: str) -> bool:
    """ "Sono celiaca" is the speaker's, and "sono celiaci" is not."""
    kinds = {kind for kind, _ in _fits(clause, language)}
    return "of_oneself" in kinds and "of_others" not in kinds


def _by_kind(kind: str, slots: Slots, context: Context) -> _Clause | None:
    language, what, told = context.language, slots.get("what", ""), None
    match kind:
        case "size" | "count" | "roster":
            return _family(slots, context, is_for_good=kind in _FOR_GOOD)
        case "by_name" if (people := read_roster(slots["who"], language)) and people[1:]:
            is_own = any(is_called(context.name, one.name) for one in people)  # so the other words are names too
            if is_own and all(one.name for one in people):
                return _family({"who": ", ".join(one.name.title() for one in people)}, context, is_for_good=True)
        case "alone" | "couple":
            told = Introduce(family=SetFamily(size=1 if kind == "alone" else 2))
        case "all_follow" | "all_avoid" | "without":
            reader = {"all_follow": diets.followed, "all_avoid": diets.not_eaten}.get(kind, diets.kept_out)
            needs, whose = diets.read_list(what, language, reader), "who" in slots and context.company(slots["who"])
            if needs and whose and whose.has_capitals and whose.needs == NOTHING:
                return _Clause(people=whose.people, needs=needs)
            told = Introduce(everyone=needs) if needs and "who" not in slots else None
        case "one_of_them" | "own" if (needs := read_needs(what, language)) and needs != NOTHING:
            if any(
                is_a("he_or_she", word) and word not in word_list("people", "pieces.and")
                for word in re.findall(r"\w+", what)[1:]
            ):
                return None  # "I'm vegan and he's coeliac"
            return _Clause(people=[Someone(kind="self" if kind == "own" else "")], needs=needs)
        case "minutes" | "usual_minutes":
            told = Introduce(minutes=minutes) if (minutes := read_minutes(slots["time"], language)) else None
        case "has" | "has_only" | "lacks" if found := read_appliances(what, language):
            others = tuple(one for one in Appliance if one not in found and kind == "has_only")
            told = Introduce(lacks=found) if kind == "lacks" else Introduce(has=found, lacks=others)
        case "only_a_hob":
            told = Introduce(lacks=tuple(Appliance))
        case "no_needs" | "idle":
            told = Introduce(eats_anything=kind == "no_needs")
    return _Clause(told, is_for_good=kind in _FOR_GOOD) if told else None


def _family(slots: Slots, context: Context, *, is_for_good: bool) -> _Clause | None:
    language = context.language
    size = whole_number(slots["number"], language) if "number" in slots else None if slots else 1
    said = slots.get("who") or slots.get("others")
    people = read_roster(said, language, [one.name for one in context.diners]) if said else []
    speaker = [Someone(kind="self")] if "others" in slots else []
    if (
        people is None
        or ("number" in slots and not size)
        or not (family := family_of([*speaker, *people], size, context.name))
    ):
        return None
    is_a_list = len(people) > 1 or any(one.name or one.count for one in people)  # a bare "my wife" tells nothing
    has_kin = is_a_list and any(one.is_child or one.kind in ("partner", "adults") for one in people)
    is_among_them = len(people) > 1 and any(one.kind == "self" or is_called(context.name, one.name) for one in people)
    is_lasting = is_for_good or has_kin or (is_among_them and all(one.name for one in people))
    is_a_household = size or has_kin or is_among_them or (is_for_good and people)
    return _Clause(Introduce(family=family), people, is_for_good=is_lasting) if is_a_household else None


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
        found = matches(tree("introducing", "clauses", spoken), wording, 0)
        for (_, kind), end, slots in sorted(found, key=lambda one: (one[0], sum(b - a for _, a, b in one[2]))):
            if end == len(wording.words):
                yield kind, {name: wording.cut(first, last) for name, first, last in slots}
