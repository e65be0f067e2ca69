"""How much of a mention is news: not what is on record for whom it is said of, nor what a request accounts for."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar import masking, roster
from kitchen.grammar.masking import CONDITION, CUES, FOOD, LABEL, Token, Tokens, expression, is_word
from kitchen.grammar.mention import (
    Mention,
    cut_at_ands,
    is_strange,
    kept_off,
    mention_in,
    mentioned,
    warns_of_someone,
    with_its_dislikes,
)
from kitchen.lexicon.text import fold
from kitchen.people.diner import Diner, those_called
from kitchen.people.holds import beyond
from kitchen.restrictions import NOTHING, Diet, Restrictions, union

_STRANGER = Diner(id="", name="")  # someone who is spoken of, and of whom nothing is known
_CAPITALISED = re.compile(r"(?<=[\w,:;(] )[A-ZÀ-Ý][a-zà-ÿ]+")  # within a sentence
_NICKNAME = 4  # letters in common
_BARE = 5  # tokens; whoever writes only "she is coeliac" is telling, not reminding


def news_in(text: str, language: str, diners: Sequence[Diner], speaker: str, accounted: Iterable[str] = ()) -> Mention:
    """What the text mentions, less what is on record for these diners or explained by `accounted` foods and dishes.

    Those explain nothing in a statement that warns. Where no word of the text does, one explains its whole statement.
    """
    whole, said = mentioned(text, language), masking.clauses(text, language)
    wanted, served = _accounted_for(accounted, language)
    whom = _Subjects(text, said, diners, speaker)
    marked, unlabelled = list[Tokens](), list[Tokens]()
    for clause in said:
        tokens = list[Token]()
        for part in cut_at_ands(clause):
            is_on_record = whom.knows(part, is_grave=whole.is_grave)
            is_calm = not warns_of_someone(tuple(one for one in part if one.text != CONDITION))
            is_all_one = whole.is_faint and any(_is_among(one, wanted) for token in part for one in token.avoids)
            for at, token in enumerate(part):
                is_a_thing = is_calm and any(one.text == FOOD for one in part[max(0, at - 1) : at + 2])
                old = {one for one in token.avoids if is_on_record(one) or (is_a_thing and _is_among(one, wanted))}
                tokens.append(replace(token, old=frozenset(token.avoids if is_all_one else old)))
        marked.append(tuple(tokens))
        unlabelled += filter(None, [tuple(one for one in tokens if one.text not in (LABEL, CONDITION) or one.news)])
    news = mention_in(marked, language)
    if news and unlabelled != marked and not whom.adds_to_it:  # the known diet may be all that sounded like one
        news = replace(mention_in(unlabelled, language), is_unclear=news.is_unclear)
    words = [token.text for token in chain(*said)]
    if len(words) <= _BARE and not (whole.warns or any(is_word("oneself", word) for word in words)):  # "but no onion"
        news = replace(news, avoids=beyond(news.avoids, with_its_dislikes(Restrictions(dislikes=served.dislikes))))
    return replace(news, wishes=beyond(news.wishes, with_its_dislikes(served)), is_grave=whole.is_grave)


def names_someone(text: str, language: str, diners: Sequence[Diner]) -> bool:
    said = masking.clauses(text, language)
    whole = tuple(chain(*said))
    return bool(_Subjects(text, said, diners, "").others(whole)) or any(is_word("myself", one.text) for one in whole)


class _Subjects:
    """Whom each statement of a message is about. In doubt that is a stranger, for whom all is news."""

    def __init__(self, text: str, said: list[Tokens], diners: Sequence[Diner], speaker: str) -> None:
        self._diners, self._capitalised = diners, set(map(fold, _CAPITALISED.findall(text)))
        self._speaker = next((one for one in diners if one.id == speaker), _STRANGER)
        self._whole = tuple(chain(*said))
        self._last: list[list[Diner]] = []
        # "Giulia is coeliac, and so is Marco" is about both, whichever clause has the diet.
        self.adds_to_it = any(is_word("also", token.text) for token in self._whole)

    def knows(self, part: Tokens, *, is_grave: bool) -> Callable[[Restrictions], bool]:
        """Tells whether something is on record for all whom it is about. Call it for each statement in turn."""
        own = [[self._speaker]] if any(is_word("oneself", token.text) for token in part) else []
        said_of = self.named(self._whole if self.adds_to_it else part) or own or self._last
        if said_of != own or warns_of_someone(self._whole):  # "I have sausages, gluten-free" is not about the speaker
            self._last = said_of
        about = said_of or self.named(self._whole) or [self._by_default()]
        return lambda one: all(any(_has(diner, one, is_grave=is_grave) for diner in either) for either in about)

    def named(self, part: Tokens) -> list[list[Diner]]:
        is_of_oneself = _of_oneself().search(" ".join(token.text for token in part))
        return [*self.others(part), *([[self._speaker]] if is_of_oneself else [])]

    def others(self, part: Tokens) -> list[list[Diner]]:
        """For each word that points at someone, the diners whom it may mean."""
        return [either for at in range(len(part)) if (either := self._meant(part, at))]

    def _meant(self, part: Tokens, at: int) -> list[Diner]:
        word, beside = part[at].text, [one.text for one in part[max(0, at - 1) : at + 2]]
        if not word.islower() or is_word("alike.day", word) or is_word("oneself", word):
            return []
        is_young = roster.is_a("pieces.child", word) or roster.is_a("pieces.children", word)
        is_related = roster.is_a("pieces.relation", word) or roster.is_a("pieces.partner", word)
        if is_young or is_related or is_word("alike.kin", word) or is_word("alike.guest", word):
            if any(one != word and those_called(self._diners, one) for one in beside[-1:]):
                return []  # "my son Leo" is Leo
            children = [one for one in self._diners if one.is_child and is_young]
            return those_called(self._diners, word) or children or [_STRANGER]
        is_a_subject = is_strange(part[at]) and part[at + 1 :] and is_word("be", part[at + 1].text)
        is_a_name = roster.is_a("names", word) or word in self._capitalised or is_a_subject
        called = [one for one in self._diners if word in fold(one.name).split()[:1]] if len(word) > 1 else []
        if not called and len(word) > _NICKNAME:  # Tommi is Tommaso
            called = [one for one in self._diners if fold(one.name).startswith(word[:_NICKNAME])]
        return called or ((those_called(self._diners, word) or [_STRANGER]) if is_a_name else [])

    def _by_default(self) -> list[Diner]:
        """With nobody named, it is about whoever lives here and has it."""
        words = [token.text for token in self._whole]
        is_of_another = any(is_word("alike.she", word) for word in words)
        if len(words) <= _BARE or self.adds_to_it or not CUES.isdisjoint(words):
            return [_STRANGER if is_of_another else self._speaker]
        return [one for one in self._diners if one.regular and not (is_of_another and one == self._speaker)]


def _has(diner: Diner, one: Restrictions, *, is_grave: bool) -> bool:
    """A dislike does not cover an illness, and a lactose intolerance does not explain one from cheese."""
    needs = diner.restrictions
    if is_grave:
        needs = needs.but(dislikes=frozenset(), diets=needs.diets - ({Diet.LACTOSE_FREE} if one.foods else set()))
    return needs != NOTHING and beyond(one, with_its_dislikes(needs)) == NOTHING


def _accounted_for(names: Iterable[str], language: str) -> tuple[set[Restrictions], Restrictions]:
    """What these foods and dishes are made of, and what a meal may do without on their account."""
    wanted, served = set[Restrictions](), NOTHING
    for name in names:
        is_a_food = name in catalogue.foods()
        words = catalogue.food(FoodId(name)).name(language) if is_a_food else name.rpartition(":")[2].replace("_", " ")
        if is_a_food or mentioned(words, language).avoids == NOTHING:  # a wish may have an allergy in it
            without = Restrictions(dislikes=frozenset({name})) if is_a_food else kept_off(words, language)
            named = {one for token in chain(*masking.clauses(words, language)) for one in token.avoids}
            wanted |= {one for one in named if is_a_food or beyond(one, with_its_dislikes(without)) != NOTHING}
            if is_a_food:  # its bare name may stand for a whole allergen
                wanted.add(Restrictions(foods=frozenset({FoodId(name)})))
            served |= without
    return wanted, served


def _is_among(one: Restrictions, wanted: Collection[Restrictions]) -> bool:
    """ "Tuna" may have been taken for the tin, and "the cheese" for cheddar."""
    foods = union(wanted).foods
    return one in wanted or (len(one.foods) == 1 and any(catalogue.is_a(food, *one.foods) for food in foods))


@cache
def _of_oneself() -> re.Pattern[str]:
    """Beside someone else's name, "I got bread for Giulia" is not about the speaker, but "I'm coeliac too" is."""
    told = rf"(?:\w+ )?(?:{CONDITION}|{LABEL}|{expression('allergic')})"
    return re.compile(rf"\b(?:{expression('myself')}|{expression('i_am')} {told})\b")
