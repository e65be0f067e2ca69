"""Sentences about other people at the table: "mio figlio Luca è allergico alle noci", "Sara, who is vegan"."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

from kitchen.grammar import diets
from kitchen.grammar.days import day_among, may_name_a_day
from kitchen.grammar.language import language_of
from kitchen.grammar.phrases import LONGEST, phrases
from kitchen.grammar.roster import Someone, is_a, most_words_of_a_roster, pieces, read_roster
from kitchen.grammar.splitting import best_split
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.wording import folded_with_is
from kitchen.lexicon.words import word_list
from kitchen.people.diner import Diner, Newcomer, is_called
from kitchen.restrictions import NOTHING, Restrictions, union

_MOST_WORDS_OF_NAMES = 14
_MOST_GAPS = 12
_WORD = re.compile(r"[^\s,:;()]+")
_READERS: dict[str, diets.Reader] = {
    "diner.diet": diets.followed,
    "diner.allergy": diets.allergy,
    "diner.intolerance": diets.intolerance,
    "diner.avoids": diets.not_eaten,
    "diner.dislikes": diets.dislike,
}


@dataclass(frozen=True, slots=True)
class Company:
    people: tuple[Someone, ...]
    needs: Restrictions
    for_tonight: bool = False
    is_set_off: bool = False  # a comma comes before the needs, which may then be the last one's alone

    @property
    def is_sure(self) -> bool:
        return all(one.is_sure for one in self.people)

    @property
    def has_capitals(self) -> bool:
        """Where a name is not a sure one."""
        return all(one.is_sure or one.name[0].isupper() for one in self.people)


def read_company(
    text: str,
    language: str,
    known: Collection[str],
    *,
    is_command: bool = False,
    children: Sequence[str] = (),
    speaker: str = "",
) -> Company | None:
    """One or more people, and then what they do not eat; None unless all of it is understood.

    "The kids" are the `children`, and the "I" of "Tom and I" is the `speaker`.
    """
    text = tidy(text).strip(" .!")
    if len(text) > LONGEST or "?" in text:
        return None
    tonight = [piece.text for piece in pieces(text, language) if piece.kind == "tonight"]
    for said in tonight:
        text = re.sub(rf"[\s,]*\b{re.escape(said)}\b", "", text).strip(" ,")
    for word in list(_WORD.finditer(text))[: min(most_words_of_a_roster(text, language, known), _MOST_WORDS_OF_NAMES)]:
        roster, rest = read_roster(text[: word.end()], language, known), text[word.end() :].strip(" ,:;()")
        people = _one_by_one(roster, known, children, speaker) if roster else ()
        if not people or not _is_said_of(people, rest, language):
            continue
        if (needs := _needs(rest, language, is_command=is_command) if rest else NOTHING) is not None:
            is_set_off = text[word.end() :].lstrip(")").startswith(",")
            return Company(aged(people, rest, language), needs, bool(tonight), is_set_off)
    return None


def read_needs(text: str, language: str) -> Restrictions | None:
    """What follows a name: "è celiaco", "who is allergic to fish". An age, or whose friend it is, adds nothing."""
    return _needs(tidy(text).strip(" ,.!"), language, is_command=False)


def newcomer(one: Someone, *, lives_here: bool) -> Newcomer:
    """ "Aunt Jo" and "Grandma" are names, but "my aunt Jo" is Jo."""
    is_titled = one.whose != "mine" and one.kind in ("relation", "partner")
    name = f"{one.role} {one.name}".strip() if is_titled else one.name
    role = one.role.lower() if not is_titled and one.kind != "self" else ""
    return Newcomer(name=name[:1].upper() + name[1:], role=role, is_child=one.is_child, lives_here=lives_here)


def aged(people: Sequence[Someone], said: str, language: str) -> tuple[Someone, ...]:
    """With the age that is among what is said of one person: "allergic to nuts, he's six"."""
    ages = [piece.numbers[0] for piece in pieces(said, language) if piece.kind == "age"]
    return (replace(people[0], age=ages[0]),) if len(people) == len(ages) == 1 else tuple(people)


def speaks_of(kind: str, text: str, language: str) -> bool:
    """Of the "children", or of "tonight"."""
    return any(piece.kind == kind for piece in pieces(text, language))


def speaks_of_a_visit(text: str, language: str) -> bool:
    words = re.findall(r"\w+", text[:LONGEST])
    return any(is_a("visiting", word) for word in words) or speaks_of("tonight", text[:LONGEST], language)


def named_in(text: str, diners: Sequence[Diner]) -> list[Diner]:
    """By any word of their name: "Zia Pina" is also Pina. Where "no" or "not" is said, only those who are visitors."""
    words = set(re.findall(r"[^\W\d_]{2,}", fold(text)))
    named = [one for one in diners if not words.isdisjoint(_own_words(one))]
    return [one for one in named if not (one.regular and any(is_a("absent", word) for word in words))]


def evening_in(text: str, language: str, tonight: date) -> date | None:
    """The later day that it names anywhere, unless it speaks of tonight too. "For 2" is no date, nor an age."""
    text = text[:LONGEST]
    for age in (piece for piece in pieces(text, language) if piece.kind == "age"):
        text = text.replace(age.text, "")
    words = [word for word in re.findall(r"[\w/]+", text) if not word.isdecimal()]
    if not may_name_a_day(text, language, tonight) or any(is_a("this_evening", word) for word in words):
        return None
    _, day = day_among(words, language, tonight) or ("", tonight)
    return day if day > tonight else None


def names_the_speaker(clause: str) -> bool:
    """After someone's name, "allergic to nuts" and "sono celiaci" are said of them; "and I am" is not."""
    words = [word for word in re.findall(r"\w+", clause) if not is_a("pieces.and", word)]
    return bool(words) and is_a("of_oneself", words[0])


def _own_words(diner: Diner) -> list[str]:
    """ "Anna's sister" is "my sister", and is not Anna."""
    words = re.findall(r"\w+", fold(diner.name))
    return [word for word in words if is_a("pieces.relation", word)] if "s" in words or "di" in words else words


def _one_by_one(
    roster: list[Someone], known: Collection[str], children: Sequence[str], speaker: str
) -> tuple[Someone, ...]:
    """Nobody, unless each is one certain person. In "Anna e Ciro, Luca è celiaco" the list has ended before Luca."""
    joins, people = [one.follows for one in roster], list[Someone]()
    if len({(one.name, one.role) for one in roster}) < len(roster) or (
        "and" in joins and "," in joins[joins.index("and") :]
    ):
        return ()
    for one in roster:
        if one.kind == "self" and speaker and len(roster) > 1:
            people.append(Someone(name=speaker))
        elif one.is_a_group and one.is_child and children and one.count in (None, len(children)):
            people += [Someone(name=child, kind="children") for child in children]
        elif one.kind == "self" or one.is_a_group or (one.count and not one.name):
            return ()
        elif one.kind == "partner" and one.whose != "mine" and people and not one.name:  # Anna e il marito
            people.append(Someone(name=f"{one.role} ({people[-1].name or people[-1].role})"))
        elif not one.name and any(is_called(name, one.role) for name in known):
            people.append(replace(one, name=one.role, role="", kind=""))
        else:
            people.append(one)
    return tuple(people)


def _is_said_of(people: Sequence[Someone], rest: str, language: str) -> bool:
    """Not "mum, I am allergic", nor "Tom, and Ann is vegan". The English "I" is an Italian article."""
    words = re.findall(r"\w+", fold(rest))
    if len(people) > 1 or people[0].kind == "children":
        return len(people) == 1 or not any(
            is_a("of_one", word) and word not in word_list("people", "pieces.and")
            for word in re.findall(r"[\w']+", rest.lower())[:2]
        )
    spoken = language_of(rest) or next((phrase.language for phrase in phrases(rest, language)), language)
    return set(words).isdisjoint(word_list("people", "not_of_one", spoken))


def _needs(text: str, language: str, *, is_command: bool) -> Restrictions | None:
    """The longest clause first, so that "allergico a noci e latte" stays whole."""
    marks = re.finditer(r"[,;.]|(?<=\s)\w+(?=\s)|[&+]", folded_with_is(text))
    gaps = [mark.span() for mark in marks if mark[0] in ",;." or mark[0] in word_list("people", "pieces.and")]
    split = best_split(
        text, gaps[:_MOST_GAPS], lambda start, end: _clause(text[start:end].strip(), language, is_command=is_command)
    )
    return union(one.said for one in split) if split else None


def _clause(text: str, language: str, *, is_command: bool) -> Restrictions | None:
    if [piece.kind for piece in pieces(text, language) if piece.kind != "and"] == ["age"]:
        return NOTHING
    for phrase in phrases(text, language):
        if phrase.intent == "diner.friend" and " " not in phrase.slots["whose"] and phrase.slots["whose"][0].isupper():
            return NOTHING
        if phrase.intent == "diner.fine" and diets.read_list(phrase.slots["what"], phrase.language, diets.anything):
            return NOTHING
        reader = _READERS.get(phrase.intent)
        if reader and (found := diets.read_list(phrase.slots["what"], phrase.language, reader)):
            return found
    bare = text.partition(" ")[2] if is_a("no", text.partition(" ")[0]) else text
    return diets.read_list(bare, language, diets.allergy) if is_command else None
