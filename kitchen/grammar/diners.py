"""Sentences about other people at the table: "mio figlio Luca è allergico alle noci", "Sara, who is vegan"."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache

from kitchen.data import LANGUAGES, read_toml
from kitchen.grammar import diets
from kitchen.grammar.language import language_of
from kitchen.grammar.phrases import LONGEST, phrases
from kitchen.lexicon import names
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.timewords import whole_number
from kitchen.people.diner import is_called
from kitchen.people.person import is_name
from kitchen.restrictions import Diet, Restrictions

_MOST_WORDS_OF_NAMES = 8
_MOST_WORDS_OF_A_NAME = 2
_MOST_CLAUSES = 6
_GROWN_UP = 18
_APPOSED = re.compile(r"(?P<name>\w+), (?P<whose>\w+) (?P<relation>\w+)(?=,|$)")
_LETTERS = re.compile(r"[^\W\d_]+")
_READERS: dict[str, diets.Reader] = {
    "diner.diet": diets.diet,
    "diner.allergy": diets.allergy,
    "diner.intolerance": diets.intolerance,
    "diner.avoids": diets.not_eaten,
    "diner.dislikes": diets.dislike,
}


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    is_sure: bool = True  # else it is only a word that could be a name
    is_child: bool = False
    is_kinship: bool = False  # "my daughter", and no name
    lives_here: bool = False  # "my son Leo", but not "Leo, aged 6"


@dataclass(frozen=True, slots=True)
class Company:
    names: tuple[Name, ...]
    needs: Restrictions
    for_tonight: bool = False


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
    young = [one for age in _age().findall(text) for one in _are_young(age, language)]
    text, tonights = _tonight().subn("", _APPOSED.sub(_as_one_name, _aside().sub("", _age().sub("", text))))
    ends = [word.end() for word in re.finditer(r"[^\s,:;()]+", text)][:_MOST_WORDS_OF_NAMES]
    for end in ends:
        if not (found := _names(text[:end], language, known, children, speaker)):
            continue
        rest = text[end:].strip(" ,:;()")
        if len(found) == 1 and not _is_of_one(rest, language) and not speaks_of_children(text[:end]):
            continue
        if len(found) == len(young):
            found = tuple(replace(one, is_child=True) if young[at] else one for at, one in enumerate(found))
        if (needs := _needs(rest, language, is_command=is_command) if rest else Restrictions()) is not None:
            return Company(found, needs, for_tonight=bool(tonights))
    return None


def read_needs(text: str, language: str) -> Restrictions | None:
    """What follows a name: "è celiaco", "who is allergic to fish"."""
    return _needs(tidy(text).strip(" ,.!"), language, is_command=False)


def speaks_of_children(text: str) -> bool:
    return not people_words("all_children").isdisjoint(_LETTERS.findall(fold(text)))


def names_the_speaker(clause: str) -> bool:
    """After someone's name, "allergic to nuts" and "sono celiaci" are said of them; "and I am" is not."""
    words = [word for word in _LETTERS.findall(fold(clause)) if word not in people_words("and")]
    return bool(words) and words[0] in people_words("of_oneself")


def opens_with_oneself(clause: str, language: str) -> bool:
    """As `names_the_speaker`, where no name has come before: "sono celiaca", "non mangio pesce"."""
    first = _LETTERS.findall(fold(clause))[:1]
    return names_the_speaker(clause) or not _not_of_one(language).isdisjoint(first) or not read_needs(clause, language)


def speaks_of_tonight(text: str) -> bool:
    return bool(_tonight().search(text))


def with_ages_as(mark: str, text: str, language: str) -> str:
    """Each child's age becomes the mark, and an adult's goes."""
    return _age().sub(lambda age: mark * sum(_are_young(age[0], language)), text)


def _are_young(ages: str, language: str) -> list[bool]:
    numbers = (whole_number(word, language) for word in re.findall(r"\w+", ages))
    is_in_months = not people_words("months").isdisjoint(_LETTERS.findall(ages))
    return [is_in_months or number < _GROWN_UP for number in numbers if number is not None]


def _as_one_name(found: re.Match[str]) -> str:
    """ "Marta, nostra figlia" is "nostra figlia Marta"."""
    is_kin = fold(found["relation"]) in people_words("children") | people_words("relations")
    is_mine = is_kin and fold(found["whose"]) in people_words("possessives")
    is_a_name = found["name"].istitle() and fold(found["name"]) not in people_words("relations")
    return found.expand(r"\g<whose> \g<relation> \g<name>") if is_mine and is_a_name else found[0]


def _is_of_one(rest: str, language: str) -> bool:
    """By the sentence's own language: the English "I" is an Italian article."""
    spoken = language_of(rest) or next((phrase.language for phrase in phrases(rest, language)), language)
    return _not_of_one(spoken).isdisjoint(_LETTERS.findall(fold(rest)))


def _names(text: str, language: str, known: Collection[str], children: Sequence[str], speaker: str) -> tuple[Name, ...]:
    parts, found = [part.strip() for part in _between().split(tidy(text).strip())], list[Name | None]()
    joins = [gap.strip() in ",;" for gap in _between().findall(tidy(text).strip())]
    if any(is_a_comma and not all(joins[:at]) and parts[at + 1] for at, is_a_comma in enumerate(joins)):
        return ()  # in "Anna e Ciro, Luca è celiaco" the list has ended before Luca
    for part in parts:
        *leading, last = fold(part).split() or [""]
        is_bare = people_words("before_several").issuperset(leading)
        if speaker and len(parts) > 1 and not leading and last in people_words("selves"):
            found.append(Name(speaker))
        elif is_bare and last in people_words("all_children"):
            found += [Name(child, is_child=True) for child in children] or [None]
        elif found and found[-1] and last in people_words("partners") and _is_not_mine(leading):
            found.append(Name(f"{last} ({found[-1].text})", is_sure=True))  # Anna e il marito
        elif is_bare and last in _couples():
            found += [_name(one, language, known) for one in _couples()[last]]
        else:
            found.append(_name(part, language, known))
    return () if None in found else tuple(filter(None, found))


def _is_not_mine(leading: list[str]) -> bool:
    return len(leading) <= 2 and people_words("theirs").issuperset(leading)


def _name(text: str, language: str, known: Collection[str]) -> Name | None:
    text = re.sub(r"(?<=\w)'s$", "", text)  # "Ella's away"
    words, is_mine = re.sub(r"^(\w{1,2}')(?=\w)", r"\1 ", text).split(), False
    if any(map(str.isdigit, text)):
        return None
    while len(words) > 1 and fold(words[0]) in _before_a_name(language):
        is_mine |= fold(words.pop(0)) in people_words("possessives")
    if words and any(is_called(name, " ".join(words)) for name in known):
        return Name(" ".join(words))
    relation = (
        fold(words[0]) if words and fold(words[0]) in people_words("children") | people_words("relations") else None
    )
    title = [words.pop(0)] if relation else []
    name = " ".join(words if is_mine and words else title + words)
    folded = [fold(word) for word in words]
    if len(words) > _MOST_WORDS_OF_A_NAME or not is_name(name) or people_words("not_names").intersection(folded):
        return None
    is_a_first_name = bool(folded) and (
        folded[0] in people_words("names") or (folded[0] in people_words("also_words") and words[0][0].isupper())
    )
    needs_capitals = words if relation and not is_a_first_name else words[1:]
    if not all(word[0].isupper() for word in needs_capitals):
        return None
    if not (relation or is_a_first_name) and names.exact(name, language):
        return None
    return Name(
        name.title() if name[0].islower() else name,
        is_sure=bool(relation) or is_a_first_name,
        is_child=relation in people_words("children"),
        is_kinship=is_mine and not words,
        lives_here=relation in people_words("children"),
    )


def _needs(text: str, language: str, *, is_command: bool, depth: int = 0) -> Restrictions | None:
    """The longest clause first, so that "allergico a noci e latte" stays whole."""
    if found := _clause(text, language, is_command=is_command):
        return found
    for gap in reversed(list(_between().finditer(text))[:_MOST_CLAUSES]) if depth < _MOST_CLAUSES else ():
        if first := _clause(text[: gap.start()], language, is_command=is_command):
            rest = _needs(text[gap.end() :].strip(), language, is_command=is_command, depth=depth + 1)
            return rest and first | rest
    return None


def _clause(text: str, language: str, *, is_command: bool) -> Restrictions | None:
    for phrase in phrases(text, language):
        if phrase.intent == "diner.coeliac":
            return Restrictions(diets=frozenset({Diet.GLUTEN_FREE}))
        reader = _READERS.get(phrase.intent)
        if reader and (found := diets.read_list(phrase.slots["what"], phrase.language, reader)):
            return found
    return diets.read_list(text, language, diets.allergy) if is_command else None


@cache
def people_words(kind: str) -> frozenset[str]:
    """Of every language, since a name travels."""
    files = [read_toml(language, file) for language in LANGUAGES for file in ("diners.toml", "introductions.toml")]
    lists = [file.get(kind, []) for file in files]
    return frozenset(word for words in lists for word in (words.split() if isinstance(words, str) else words))


@cache
def _before_a_name(language: str) -> frozenset[str]:
    own = read_toml(language, "diners.toml").get("to_whom", ())
    return people_words("articles") | people_words("possessives") | frozenset(own)


@cache
def _not_of_one(language: str) -> frozenset[str]:
    return frozenset(read_toml(language, "diners.toml")["not_of_one"])


@cache
def _couples() -> dict[str, list[str]]:
    return {
        both: each
        for language in LANGUAGES
        for both, each in read_toml(language, "diners.toml").get("couples", {}).items()
    }


@cache
def _between() -> re.Pattern[str]:
    return re.compile(rf"[,;]|\s(?:{'|'.join(people_words('and'))})\s", re.IGNORECASE)


@cache
def _tonight() -> re.Pattern[str]:
    choices = "|".join(sorted(people_words("tonight"), key=len, reverse=True))
    return re.compile(rf"^(?:{choices})\b[\s,]*|[\s,]*\b(?:{choices})\b", re.IGNORECASE)


@cache
def _aside() -> re.Pattern[str]:
    return re.compile("|".join(read_toml(language, "diners.toml")["aside"] for language in LANGUAGES), re.IGNORECASE)


@cache
def _age() -> re.Pattern[str]:
    files = [read_toml(language, "diners.toml") for language in LANGUAGES]
    choices = "|".join(file["age"].replace("<n>", rf"(?:\d{{1,2}}|{file['years']})") for file in files)
    return re.compile(rf",? \(?(?:{choices})\b\)?", re.IGNORECASE)
