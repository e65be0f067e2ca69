"""Whether a message speaks of something that someone must not eat, whatever else it says and whoever reads it.

Whether it does is learned from `data/<language>/examples/mention/`, and errs towards yes. A plain statement of an
allergy is found by rule, whatever was learned. Which foods it means comes from the catalogue.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, pairwise

from kitchen import catalogue
from kitchen.data import FALLBACK
from kitchen.food import FoodId, Origin
from kitchen.grammar import diets, masking, roster
from kitchen.grammar.masking import CONDITION, CUES, FOOD, LABEL, NO_FOOD, Token, Tokens, expression, is_word
from kitchen.lexicon import kinship
from kitchen.lexicon.classifier import trained
from kitchen.restrictions import NOTHING, Restrictions, union

_STRANGE = "STRANGE"  # a word that no example has, and so perhaps a food
_COPIED = ("milk", "yogurt", "yogurts", "cream", "cheese")  # what plants stand in for, in the catalogue's names
_PASSAGE = 30  # tokens; a longer text is judged in passages that overlap, lest the rest drown what matters
_SHORT = 12  # tokens
# The least chance of a restriction that counts. Set on sentences in `tests/kitchen/mentions/`, never trained on.
_LIKELY = 0.3
_LIKELY_WITH_A_CUE = 0.15  # beside a symptom, a doctor or a ban
_LIKELY_UNMARKED = 0.45  # with no word of eating or refusing either, as most talk of food is
_LIKELY_IN_PART = 0.95  # for a part and the whole added up, since the rest may explain the part away
_LIKELY_UNNAMED = 0.6  # where no food is named, since that stops every card
_ALL_BUT_SURE = 0.9  # for what is unmarked, and is long or names no food
_CONCEIVABLE = 0.1  # beside two warnings, and for the other foods of a message that does tell of one
_NOT_RULED_OUT = 0.005  # for a food beside an allergy or a harm, which people seldom speak of idly
_ALARMING = ("HARM", "DANGER")


@dataclass(frozen=True, slots=True)
class Mention:
    avoids: Restrictions = NOTHING  # someone must not eat these
    wishes: Restrictions = NOTHING  # asked of one meal: "no onions tonight"
    is_unclear: bool = False  # there is a restriction, and no food can be told
    is_grave: bool = False  # a matter of health, which a dislike does not cover
    warns: bool = False  # it speaks of eating, of health or of a ban
    is_faint: bool = False  # it does not, and leaves no food out: it only sounds like a restriction
    is_of_products: bool = False  # it does not, and all that it leaves out is a product's: "egg-free biscuits"

    def __bool__(self) -> bool:
        return self.is_unclear or self.avoids | self.wishes != NOTHING


@lru_cache(maxsize=256)
def mentioned(text: str, language: str) -> Mention:
    """The restrictions that a text tells of, and those that it asks of one meal. A command is read with its name."""
    return mention_in(masking.clauses(text, language), language)


def mention_in(clauses: list[Tokens], language: str) -> Mention:
    """A food that is no news counts towards whether they tell of a restriction, but is not kept off."""
    warns = any(map(warns_of_someone, clauses))
    found = [_in_passage(passage, language) for passage in _passages(clauses)]
    avoids = union(one.avoids for one in found)
    return Mention(
        avoids=avoids,
        wishes=union(one.wishes for one in found),
        is_unclear=any(one.is_unclear for one in found) and avoids == NOTHING,
        is_grave=any(one.is_grave for one in found),
        warns=warns,
        is_faint=any(found) and not (warns or _left_out(clauses)),
        is_of_products=any(found) and not warns and all(map(_only_labels_products, clauses)),
    )


@lru_cache(maxsize=256)
def kept_off(wish: str, language: str) -> Restrictions:
    """What a wish for a meal rules out: "vegetarian", "egg-free pasta", "senza cipolla", "Leo can't have eggs"."""
    return _as_a_wish(_left_out(masking.clauses(wish, language))) | mentioned(wish, language).avoids


def left_out(text: str, language: str) -> Restrictions:
    """What its labels and its "without"s rule out."""
    return _avoided(_left_out(masking.clauses(text, language)))


def gravely(text: str, language: str) -> Restrictions | None:
    """What its statements about health name. One that names nothing may be about any food of its sentence.

    None where that names none either.
    """
    found, is_grave = list[Token](), False
    for sentence in masking.sentences(text, language):
        for part in (part for clause in sentence for part in cut_at_ands(clause)):
            is_of_health = any(it.text == CONDITION or it.text in CUES or is_word("allergy", it.text) for it in part)
            about = [*chain(*sentence)] if is_of_health and not any(one.avoids for one in part) else [*part]
            if is_of_health and not any(one.avoids for one in about):
                return None
            is_grave = is_of_health or (is_grave and _is_a_list(part))
            found += about if is_grave else ()
    return _avoided(found) if found else None


def foods_in(answer: str, language: str) -> Restrictions:
    """All that an answer to "which food?" names."""
    return _avoided(_respelt(token, language) for clause in masking.clauses(answer, language) for token in clause)


def with_its_dislikes(recorded: Restrictions) -> Restrictions:
    """Each dislike as the restriction of the same name, which is how a mention of it is read."""
    names = (catalogue.food(food).name(FALLBACK) for food in recorded.dislikes)
    return recorded | union(diets.intolerance(name, FALLBACK) or NOTHING for name in names)


def is_no_food(name: str) -> bool:
    """Pollen, cats, penicillin."""
    return NO_FOOD in masking.masked(name, FALLBACK)


def warns_of_someone(clause: Tokens) -> bool:
    """People speak of eating all day, so that warns only beside a no, an if or an except."""
    is_refusing = any(is_word(kind, one.text) for one in clause for kind in ("without", "denial", "limiting"))
    wary = (one for one in clause if is_word("wary", one.text) and (is_refusing or not is_word("eating", one.text)))
    return any(one.text == CONDITION or one.text in CUES for one in clause) or any(wary)


def cut_at_ands(clause: Tokens) -> Iterator[Tokens]:
    """Cuts at an "and" that has foods on both sides."""
    start = 0
    for at, token in enumerate(clause):
        if is_word("and", token.text) and all(
            any(one.avoids for one in side) for side in (clause[start:at], clause[at:])
        ):
            yield clause[start:at]
            start = at
    yield clause[start:]


def is_strange(token: Token) -> bool:
    """A word that no example has."""
    is_a_word = token.text.islower() and not is_word("wary", token.text)
    return is_a_word and not trained("mention").knows(*masking.plain_words([token]))


def _passages(clauses: list[Tokens]) -> Iterator[list[Tokens]]:
    passage: list[Tokens] = []
    for clause in clauses:
        for at in range(0, max(1, len(clause) - _PASSAGE // 2), _PASSAGE // 2):
            piece = clause[at : at + _PASSAGE]
            if passage and sum(map(len, passage)) + len(piece) > _PASSAGE and not _is_a_list(piece):
                yield passage
                passage = passage[-1:]
            passage.append(piece)
    if passage:
        yield passage


def _in_passage(clauses: list[Tokens], language: str) -> Mention:
    is_wary = any(is_word("wary", token.text) for token in chain(*clauses))
    if is_wary or any(token.text in CUES for token in chain(*clauses)):
        clauses = [tuple(_respelt(token, language) for token in clause) for clause in clauses]
    elif not any(token.avoids for token in chain(*clauses)):
        return Mention()
    whole, is_plain = tuple(chain(*clauses)), _is_plain(clauses)
    parts = [*clauses, *(one + other for one, other in pairwise(clauses))]
    telling = whole if _is_likely(whole) else max(parts, key=lambda part: (_is_likely(part), _chance(part)))
    chance, chances = _chance(telling), _chances(telling)
    is_told = is_plain or (_is_likely(telling) and (telling is whole or chance + _chance(whole) >= _LIKELY_IN_PART))
    if not is_plain and (left_out := _left_out(clauses)):
        wish = _chances(whole)["wish"]
        is_wished = wish >= _LIKELY or wish + max(_chances(part)["wish"] for part in parts) >= _LIKELY_IN_PART
        if is_wished and (wish > chance or not is_told):
            return Mention(wishes=_as_a_wish(left_out))
    if not is_told:
        return Mention()
    is_of_health = chances["health"] > chances["restriction"]
    is_grave = is_of_health or any(is_word("allergy", token.text) or token.text == CONDITION for token in whole)
    named = _spoken_of([tuple(_respelt(token, language) for token in clause) for clause in clauses])
    if not named:
        surest = max(chance, *map(_chance, clauses)) if is_grave else chance
        is_unclear = is_plain or surest >= (_LIKELY_UNNAMED if is_wary else _ALL_BUT_SURE)
        return Mention(is_unclear=is_unclear, is_grave=is_unclear and is_grave)
    suspects = NOTHING if is_plain else _suspects(named, is_grave)
    suspects |= _stood_in_for(clauses)
    kin = _cross_reacting(named) if is_grave else NOTHING
    return Mention(avoids=_avoided(named) | suspects | kin, is_grave=is_grave)


@lru_cache(maxsize=256)
def _chances(clause: Tokens) -> dict[str, float]:
    return trained("mention").chances(masking.plain_words(clause))


def _chance(clause: Tokens) -> float:
    return _chances(clause)["restriction"] + _chances(clause)["health"]


def _is_likely(clause: Tokens) -> bool:
    """The more its words warn, the less the classifier need be sure."""
    words = {token.text for token in clause}
    if _names_a_danger(clause):
        return _chance(clause) >= _NOT_RULED_OUT
    if CONDITION in words or len(words & CUES) + any(is_word("allergy", word) for word in words) > 1:
        return _chance(clause) >= _CONCEIVABLE
    if words & CUES:
        return _chance(clause) >= _LIKELY_WITH_A_CUE
    if _warns(clause):
        return _chance(clause) >= _LIKELY
    return _chance(clause) >= (_LIKELY_UNMARKED if len(clause) <= _SHORT else _ALL_BUT_SURE)


def _names_a_danger(clause: Tokens) -> bool:
    """A statement with a food beside a word of allergy or harm, or with a bare diet beside a doctor or a faith.

    Where the allergy is denied, there must be a second food.
    """
    words = [token.text for token in clause]
    is_alarming = any(is_word("allergy", word) or word in _ALARMING for word in words)
    at = next((at for at, word in enumerate(words) if is_word("allergy", word)), 0)
    is_denied = any(is_word("denial", word) for word in words[:at])
    is_prescribed = LABEL in words and FOOD not in words and not CUES.isdisjoint(words)
    return words[-1] != "?" and (is_prescribed or (is_alarming and words.count(FOOD) > is_denied))


def _warns(clause: Tokens) -> bool:
    is_refusing = any(
        one.text == LABEL or is_word("without", one.text) or is_word("denial", one.text) for one in clause
    )
    return is_refusing or warns_of_someone(clause)


def _is_plain(clauses: list[Tokens]) -> bool:
    """Whether an allergy is stated outright: not asked about, denied, or the cat's."""
    stated, unsaid = _plain_patterns()
    told = (clause for clause in clauses if clause[-1].text != "?")
    texts = (" ".join(_STRANGE if is_strange(one) else one.text for one in clause) for clause in told)
    return any(not unsaid.search(text, 0, found.start()) for text in texts for found in stated.finditer(text))


@cache
def _plain_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    allergic, allergy, has, to, be, linking, also, denial = map(
        expression, ("allergic", "allergy", "has", "to", "be", "linking", "and", "denial")
    )
    to_food = rf"{to} (?:(?:{NO_FOOD}|{linking}) )*(?:{FOOD}|{_STRANGE})"
    stated = (
        rf"{allergic} {to_food}|{FOOD} (?:{allergic}|{allergy})"
        rf"|(?:{be} (?:{CONDITION}|{allergic})|NUMBER (?:{CONDITION}|{LABEL}))$"
        rf"|{has} (?:(?!{denial} |{NO_FOOD} )\w+ ){{0,2}}(?:{allergy} {to_food}|{allergy}$)"
        rf"|(?<=^/ ){expression('commands')} (?:(?:{linking}|{expression('without')}) )*(?:{FOOD}|{LABEL}|{CONDITION})"
    )
    unsaid = rf"\b(?:{denial} (?:(?!{also} )\w+ ){{0,3}}(?:{be} )?|^(?:\w+ ){{0,3}}{NO_FOOD} (?:{be} )?)$"
    return re.compile(rf"\b(?:{stated})\b"), re.compile(unsaid)


def _spoken_of(clauses: list[Tokens]) -> list[Token]:
    """Every food and diet that is named, less those of a part that is clearly about something else."""
    parts = [part for clause in clauses for part in cut_at_ands(clause) if any(token.avoids for token in part)]
    telling = [part for part in parts if _is_plain([part]) or _chance(part) >= _LIKELY]
    if telling:
        first = parts.index(telling[0])
        lists = [part for part in parts[0 if telling[0][0].avoids else first :] if _is_a_list(part)]
        parts = [one for one in parts if one in (*telling, *lists) or _warns(one) or _chance(one) >= _CONCEIVABLE]
    else:  # "/cook pasta, my guest has allergies" does not say to what
        parts = [part for part in parts if part[0].text != "/" or _left_out([part]) or _chance(part) >= _CONCEIVABLE]
    return [token for part in parts for at, token in enumerate(part) if token.avoids and not _is_the_dish(part, at)]


def _is_the_dish(clause: Tokens, at: int) -> bool:
    """The pasta of "gluten-free pasta" and of "pasta without eggs"."""
    before, after = [one.text for one in clause[:at]], [one.text for one in clause[at + 1 : at + 3]]
    if clause[at].text != FOOD or len(clause[at].avoids) > 1 or _is_plain([clause[: at + 1]]):
        return False
    is_without = after[1:] == [FOOD] and is_word("without", after[0])
    is_refused = bool(before) and is_word("without", before[-1])
    return not is_refused and (is_without or LABEL in (*before[-1:], *after[:1]))


def _only_labels_products(clause: Tokens) -> bool:
    texts = ["", *(token.text for token in clause), ""]
    return all(
        FOOD in (before, after) if word == LABEL else before == after == FOOD
        for before, word, after in zip(texts, texts[1:], texts[2:], strict=False)
        if word == LABEL or is_word("without", word) or is_word("denial", word)
    )


def _is_a_list(clause: Tokens) -> bool:
    return any(token.avoids for token in clause) and all(one.avoids or is_word("linking", one.text) for one in clause)


def _left_out(clauses: Iterable[Tokens]) -> list[Token]:
    """Labels, and the foods that are listed after a "without"."""
    found, is_open = [], False
    for clause in clauses:
        is_open = is_open and _is_a_list(clause)
        for token in clause:
            if token.text == LABEL or (is_open and token.avoids):
                found.append(token)
            is_open = is_word("without", token.text) or (
                is_open and (token.text == FOOD or is_word("linking", token.text) or is_word("putting", token.text))
            )
    return found


def _suspects(named: list[Token], is_grave: bool) -> Restrictions:
    """What may be the real cause: all that is in a food that did harm, or else what several foods have in common."""
    foods = {food for token in named if token.text == FOOD for one in token.news for food in one.foods}
    causes = Counter(cause for food in foods for cause in _causes(food))
    return union(cause for cause, count in causes.items() if is_grave or count > 1)


def _stood_in_for(clauses: list[Tokens]) -> Restrictions:
    """Milk, in "I got soy milk, the ordinary kind makes me ill": the trouble is told apart from the substitute."""
    telling = max(clauses, key=_chance)
    aside = _avoided(token for clause in clauses if clause is not telling for token in clause if token.text == FOOD)
    names = (one.name(FALLBACK).split() for one in map(catalogue.food, aside.foods) if one.origin is Origin.PLANT)
    return union(diets.intolerance(head, FALLBACK) or NOTHING for *kind, head in names if kind and head in _COPIED)


def _cross_reacting(named: list[Token]) -> Restrictions:
    """All fish for salmon, and all nuts for cashews."""
    foods = _avoided(token for token in named if token.text == FOOD).foods
    return Restrictions(allergens=kinship.cross_reacting(foods))


def _causes(food: FoodId) -> set[Restrictions]:
    """Its allergens, its families and what it is made of."""
    known = catalogue.food(food)
    parts = known.contains.union(catalogue.lineage(food)[1:]) - kinship.group("vague")
    return {Restrictions(allergens=frozenset({one})) for one in known.allergens or ()} | {
        diets.intolerance(catalogue.food(part).name(FALLBACK), FALLBACK) or NOTHING for part in parts
    }


def _respelt(token: Token, language: str) -> Token:
    """A word that no example has may be a mistyped food."""
    may_be_one = is_strange(token) and not roster.is_a("names", token.text)  # Peppe is no pepper
    avoids = masking.misspelt_food(token.text, language) if may_be_one else None
    return Token(FOOD, (avoids,)) if avoids else token


def _as_a_wish(named: list[Token]) -> Restrictions:
    """ "No onions" is no allergy, and does not rule out every food of unknown contents."""
    avoids = _avoided(named)
    return avoids.but(foods=frozenset(), dislikes=avoids.foods)


def _avoided(named: Iterable[Token]) -> Restrictions:
    return union(one for token in named for one in token.news)
