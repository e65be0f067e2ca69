"""The verbs of a sentence about groceries. Their words are in `data/<language>/grammar/sentences.toml`."""

from collections.abc import Iterator, Mapping
from functools import cache
from string import ascii_lowercase
from typing import Literal

from kitchen.grammar.parts import Part
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.words import Vocabulary, Words, expand, spoken, templates
from kitchen.stock.verb import Verb

Side = Literal["before", "after", "someone"]
SIDES: tuple[Side, ...] = ("before", "after", "someone")


# By the keys of the data. A key that is not here means nothing alone: the "no" of "no eggs left".
VERBS: Mapping[str, Verb] = {verb.value: verb for verb in Verb} | {
    "added": Verb.BOUGHT,  # may as well be about a recipe, so it needs an amount, a place or a list
    "shopped": Verb.BOUGHT,  # "I did the shopping", which need not be followed by foods
    "gift": Verb.BOUGHT,  # from anyone
    "eaten": Verb.USED,  # so "a coffee" is a cup, and not a pack
    "had": Verb.USED,  # eaten, or once in stock
    "made": Verb.USED,  # followed by a raw food, or by a dish and what it was made of
    "put": Verb.USED,  # into a dish
    "put_in": Verb.USED,  # "added": to a dish, or else to the pantry
    "removed": Verb.USED,
    "took": Verb.USED,  # from the fridge
    "given": Verb.USED,
    "broken": Verb.WASTED,  # an egg or a bottle: a dropped apple is picked up
    "without": Verb.FINISHED,  # "we have no", which with a purpose means "not enough"
    "expired": Verb.WASTED,  # and perhaps thrown away
    "lacking": Verb.FINISHED,  # "there's no rice", which may be said of a recipe
    "looked": Verb.LEFT,  # "I checked", which need not be followed by foods
    "counted": Verb.LEFT,  # "le uova sono 7"
    "found": Verb.HAVE,  # perhaps on top of what is known
}
NEEDING_AMOUNTS = frozenset({"had", "made", "put", "removed", "took", "given", "broken", "counted"})
# A verb on either side of the foods.
AROUND: Mapping[tuple[str, str], Verb] = {
    **{(before, "left"): Verb.LEFT for before in ("have", "left", "bought", "found")},
    **{(before, "left"): Verb.FINISHED for before in ("none", "lacking", "without", "finished")},
    **{(before, "wasted"): Verb.WASTED for before in ("wasted", "broken", "put")},
    **{(before, "to_use"): Verb.HAVE for before in ("have", "bought")},
    ("wasted", "away"): Verb.WASTED,
    ("removed", "away"): Verb.USED,
    ("took", "away"): Verb.USED,
    ("given", "away"): Verb.USED,
    ("put", "away"): Verb.BOUGHT,
    ("used", "up"): Verb.FINISHED,
    ("finished", "up"): Verb.FINISHED,
    ("added", "bought"): Verb.BOUGHT,
    ("added", "that_were_bought"): Verb.BOUGHT,
    ("added", "used"): Verb.USED,
    ("added", "finished"): Verb.FINISHED,
    ("removed", "used"): Verb.USED,
}


@cache
def verbs(language: str, side: Side) -> Vocabulary[str]:
    return Vocabulary(templates(language, "sentences", side))


def role(words: Words, verb: Part, side: Side) -> str:
    """The verb's key in that table; empty where it cannot stand on that side."""
    found = verbs(words.language, side).at(words, verb.start)
    return found[0] if found and found[1] == verb.end else ""


def mend_slips(words: Words) -> None:
    """Read "comprto" and "bougth" as the verbs that were meant, and "nn" as "non"."""
    slips = _slips(words.language)
    words.folded[:] = [slips.get(word, word) for word in words.folded]


@cache
def _slips(language: str) -> Mapping[str, str]:
    files = spoken(language, "sentences")
    meant = [word for file in files for word in expand(file["often_mistyped"], file)]
    known = {
        *meant,
        *food_words(language).vocabulary,
        *(word for file in files for word in expand(file["not_slips"], file)),
    }
    slips = {slip: word for word in meant for slip in _near(word) if slip not in known}
    return slips | {short: word for file in files for short, word in file["short_forms"].items()}


def _near(word: str) -> Iterator[str]:
    """Only slips that leave the ending, which tells "comprato" from "comprano"."""
    for at in range(1, len(word) - 1):
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        yield word[:at] + word[at + 1 :]
        yield word[:at] + word[at] + word[at:]
        if at < len(word) - 2:
            yield from (word[:at] + letter + word[at + 1 :] for letter in ascii_lowercase)
