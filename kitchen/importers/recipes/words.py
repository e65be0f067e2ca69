"""A recipe's words, and what they say of its language, its time and its servings."""

import html
import math
import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import Any

from kitchen.data import LANGUAGES, read_toml
from kitchen.lexicon.text import fold, tidy
from kitchen.recipes.recipe_book import MOST_SERVINGS
from kitchen.value import Refusal

_NUMBER = r"(?:\d{1,4} )?\d/[1-9]|(?:\d{1,4} ?)?[¼½¾]|\d{1,4}(?:[.,]\d{1,2})?"
_ISO = re.compile(rf"p(?:0+y)?(?:0+m)?(?:({_NUMBER})d)?(?:t(?:({_NUMBER})h)?(?:(\d{{1,5}})m)?(?:([\d.]{{1,9}})s)?)?")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
_BREAK = re.compile(r"<br ?/?>|</(?:p|li)>", re.IGNORECASE)
_MINUTES_IN = {"days": 1440, "hours": 60, "minutes": 1}
_QUARTERS_IN = {"three_quarters": 3, "a_quarter": 1, "half_an_hour": 2, "an_hour": 4}


@cache
def _words(language: str) -> dict[str, Any]:
    return read_toml(language, "recipe_text.toml")


@cache
def any_of(*kinds: str, languages: tuple[str, ...] = tuple(LANGUAGES)) -> str:
    """A pattern for the words of these kinds in every language: a recipe's is not known before it is read."""
    return "(?:{})".format("|".join(word for code in languages for kind in kinds for word in _words(code)[kind]))


def plain(text: str) -> str:
    """Without the HTML that sites and apps leave in their fields."""
    text = text.replace("℃", "°C").replace("℉", "°F")  # or they would go with the emoji
    return tidy(re.sub(r"[\x00-\x08\x0e-\x1f]", " ", html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))))


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def minutes_of(duration: str) -> int | None:
    """Of a field that holds nothing but a time: "PT1H30M", "90", "1:30", "1 ora e mezza"."""
    folded = fold(duration).strip()
    if re.fullmatch(r"\d{1,4}(?:\.\d{1,2})?", folded):
        return math.ceil(Fraction(folded)) or None
    if clock := re.fullmatch(r"(\d{1,2}):(\d\d)(?::\d\d)?", folded):
        return int(clock[1]) * 60 + int(clock[2]) or None
    if iso := _ISO.fullmatch(folded):
        days, hours, minutes, seconds = (_number(part or "0") for part in (*iso.groups()[:3], _whole(iso[4])))
        return math.ceil(days * 1440 + hours * 60 + minutes + seconds / 60) or None
    return minutes_in(re.sub(r"(?<=\d)'", " m", folded))


def minutes_of_all(*durations: str) -> int | None:
    return sum(minutes_of(duration) or 0 for duration in durations) or None


def minutes_in(text: str) -> int | None:
    """Every time that the text names, summed. A range counts at its longer end."""
    total = Fraction(0)
    for found in durations().finditer(fold(text)):
        unit = next((size for kind, size in _MINUTES_IN.items() if found[kind]), 60)
        quarters = sum(size for kind, size in _QUARTERS_IN.items() if found[kind])
        count = _number(found["count"]) if found["count"] else Fraction(quarters, 4)
        total += (count + Fraction(bool(found["more"]), 2)) * unit + int(found["past"] or 0)
    return math.ceil(total) or None


def servings_of(text: str) -> int | None:
    """How many people: "4-6 servings" feeds four, and "2 dozen", "1 loaf" and "24 cm" do not say."""
    folded = fold(text[:200])
    for code in LANGUAGES:
        for number, word in enumerate(_words(code)["numbers"], 1):
            folded = re.sub(rf"\b{word}\b", str(number), folded)
    count = rf"(?<![\d.,/])(\d+)(?:[.,]\d+)?(?: ?(?:[-–/]|{any_of('to')}) ?\d+)?"
    patterns = (rf"{count} ?(?:\w+ )?{any_of('people')}", rf"\b{any_of('for')}\W+{count}", rf"^\D*{count}\W*(?:\(.*)?$")
    found = next(filter(None, (re.search(pattern, folded) for pattern in patterns)), None)
    return int(found[1]) if found and 0 < int(found[1]) <= MOST_SERVINGS else None


def split_servings(text: str) -> tuple[str, int | None]:
    """ "Carbonara per 6 persone" is a name and a number."""
    count, people = rf"(\d{{1,9}}|{any_of('numbers')})", any_of("people")
    ending = rf"(?:^|\s)(?:(?:{any_of('for')} |x ?){count}(?: {people})?|{count} {people})$"
    if not (found := re.search(ending, fold(text := text[:200].strip(" .!")))):
        return text, None
    if not (servings := servings_of(found[1] or found[2])):
        raise Refusal("recipes.servings", most=MOST_SERVINGS)
    return text[: found.start()].strip(" ,"), servings


def duration_alone(text: str) -> int | None:
    """The minutes of a text that says nothing else."""
    rest = re.sub(rf"\b{any_of('and', 'total')}\b", "", durations().sub("", fold(text)))
    return None if re.search(r"\w", rest) else minutes_in(text)


@cache
def durations() -> re.Pattern[str]:
    units = "|".join(f"(?P<{kind}>{any_of(kind)})" for kind in _MINUTES_IN)
    shorter = rf"(?:(?:{_NUMBER}) ?(?:[-–]|{any_of('to')}) ?)?"
    counted = rf"{shorter}(?P<count>{_NUMBER}) ?(?:{units})"
    spelled = "|".join(f"(?P<{kind}>{any_of(kind)})" for kind in _QUARTERS_IN)
    rest = rf" (?P<more>{any_of('and_a_half')})|(?P<past>\d\d)(?: ?{any_of('minutes')})?\b"
    return re.compile(rf"(?<![\w.,/])(?:{counted}|{spelled})(?![a-z])(?:{rest})?")


def _number(text: str) -> Fraction:
    spelled = re.sub("[¼½¾]", lambda mark: " " + unicodedata.normalize("NFKC", mark[0]).replace("⁄", "/"), text)
    return sum(map(Fraction, spelled.replace(",", ".").split()), Fraction(0))


def _whole(seconds: str | None) -> str:
    return (seconds or "").partition(".")[0]
