"""Who is eating, and so what a dinner must fit."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from kitchen.grammar.mention import kept_off
from kitchen.people.diner import Diner, is_called, those_called
from kitchen.people.person import MOST_FOODS, is_name
from kitchen.people.sitting import COOKED_AHEAD, TONIGHTS, Sitting
from kitchen.people.tonight import MOST_DINERS, Tonight
from kitchen.recipe import MealKind, Order
from kitchen.restrictions import NOTHING, Restrictions, union
from kitchen.value import Refusal, Value, new_id
from storage import scopes
from storage.home import ADDRESS, Home
from storage.records.holds import at_the_table, this_evening
from storage.records.link import LINK
from storage.redis import keys
from storage.redis.versioned_hash import MapField, ValueField
from storage.request_context import CHAT, PERSON, TONIGHT, RequestContext

MOST_GUESTS = 20
_PORTIONS_AHEAD, _MINUTES_AHEAD, _PANS_AHEAD = 8, 240, 3  # for a bake or a batch
_SATURDAY, _AFTERNOON = 5, 16


class _Answer(Value):
    evening: date
    eats: bool


DINERS = MapField("diners", Diner)  # by id; a member's is their person's
# The household's and not a session's, so that the group and the private chats linked to it lay one table.
_ANSWERS = MapField("answers", _Answer)  # by diner
_AHEAD = MapField("answers_ahead", _Answer)  # for a later evening, by diner and evening
FAMILY_SIZE = ValueField("family_size", 0)  # as it was told, whether or not they all have names


async def order_for(
    request: RequestContext, sitting: Sitting = TONIGHTS, *, will_shop: bool = False, day: date | None = None
) -> Order:
    """The order for one meal, today's unless it is another `day`'s, under the rules of all who may eat it."""
    day = day or this_evening(request)
    is_tonight = sitting.kind is MealKind.DINNER and day == this_evening(request)
    tonight = request.tonight if is_tonight else Tonight()
    table, eating = at_table(request, sitting.kind, day), eaters(request, sitting, day)
    # An evening's guest may well be there by lunch, and what is asked for as "dinner" at noon may be the lunch.
    is_early = day == request.today and request.now.hour < _AFTERNOON
    around = [
        one for one in everyone(request) if eats(request, one, day) or (is_early and _visits(request.home, one, day))
    ]
    guests = [] if sitting.only_for else [one for one in around if sitting.feeds(one.id) and one not in eating]
    if sitting.kind is MealKind.BATCH:  # it is checked again when it is served, but an allergen stays in the kitchen
        guests = [one.but(restrictions=one.restrictions.but(diets=frozenset(), dislikes=frozenset())) for one in guests]
    order = await usual_order(request, [*eating, *guests], day)
    if sitting.kind in COOKED_AHEAD:
        order = replace(order, servings=_PORTIONS_AHEAD, minutes=_MINUTES_AHEAD, pans=max(order.pans, _PANS_AHEAD))
    elif sitting.only_for:
        order = replace(order, servings=len(eating))
    else:
        count = (tonight.diners or len(table) + unnamed(request)) - (len(table) - len(eating))
        order = replace(order, servings=min(max(count, 1), MOST_DINERS))
    return replace(
        order,
        kind=sitting.kind,
        servings=sitting.diners or order.servings,
        minutes=sitting.minutes or tonight.minutes or order.minutes,
        restrictions=order.restrictions | for_tonight(request) if is_tonight else order.restrictions,
        will_shop=will_shop,
    )


def at_table(request: RequestContext, kind: MealKind, day: date | None = None) -> list[Diner]:
    """Who is out is said of the evening. Any other meal is for those who live here, and for its own guests."""
    if kind is MealKind.DINNER:
        return diners(request, day)
    return [
        one
        for one in everyone(request)
        if one.regular or _visits(request.home, one, day or this_evening(request), kind)
    ]


def eaters(request: RequestContext, sitting: Sitting, day: date | None = None) -> list[Diner]:
    """Whom a dish is for. Where one who was named is no longer known, it is for the whole table."""
    named = [diner for diner in everyone(request) if diner.id in sitting.only_for]
    if named and len(named) == len(set(sitting.only_for)):
        return named
    return named + [
        one for one in at_table(request, sitting.kind, day) if one.id not in sitting.not_for and one not in named
    ]


def for_tonight(request: RequestContext) -> Restrictions:
    """What this chat has asked of tonight's dinner."""
    return Restrictions(diets=request.tonight.diets) | kept_off(request.tonight.wish, request.language)


async def usual_order(request: RequestContext, eating: Sequence[Diner], evening: date | None = None) -> Order:
    """For these diners and the family's unnamed ones, by the house's rules, on that evening or on any."""
    people = [diner.id for diner in eating if diner.id in request.home.members]
    profiles = [request.profile] if request.person_id not in request.home.members else []
    profiles += await request.work.hashes(*map(scopes.profile, people))
    children = [diner for diner in eating if diner.is_child and not all(one.is_child for one in eating)]
    rules = [profile[PERSON].restrictions for profile in profiles]
    rules += [one.restrictions.but(dislikes=frozenset()) if one in children else one.restrictions for one in eating]
    rules += [hold.avoids for hold in (await at_the_table(request, evening)).values()]
    rules += [diner.restrictions for diner in await _told_of_in_private(request, evening)]
    house = request.rules
    return Order(
        today=request.today,
        language=request.language,
        servings=min(len(eating) + unnamed(request), MOST_DINERS) or 1,
        minutes=(house.weekend_minutes if evening and evening.weekday() >= _SATURDAY else None) or house.minutes,
        pans=house.pans,
        restrictions=union(rules),
        staples=house.staples,
        labels=request.home.labels,
        appliances=house.appliances,
        children_dislike=frozenset(food for child in children for food in child.restrictions.dislikes),
    )


async def _told_of_in_private(request: RequestContext, evening: date | None) -> list[Diner]:
    """The children and guests whom this group's members have told of elsewhere. They are never shown here."""
    if request.home.state[ADDRESS].chat >= 0:
        return []
    people, found = sorted(request.home.members), []
    for person, chat in zip(people, await request.work.hashes(*(keys.key("chat", one) for one in people)), strict=True):
        for home_id in sorted({chat[CHAT].home, chat[LINK].own} - {"", request.home.id}):
            home = await Home.open(request.work, home_id)
            is_their_own = home.state[ADDRESS].chat >= 0
            found += [
                diner
                for diner in home.state.map(DINERS).values()
                if diner.id not in home.members and (is_their_own or person in diner.confided_by)
                if (_eats_at(home, diner, evening) or _visits(home, diner, evening) if evening else diner.regular)
            ]
    return found


def everyone(request: RequestContext) -> list[Diner]:
    """The members by name, then the children and guests."""
    members, told = request.home.members, request.home.state.map(DINERS)
    found = [
        told[who].but(name=one.name) if who in told else Diner(id=who, name=one.name) for who, one in members.items()
    ]
    found += [diner for diner in told.values() if diner.id not in members]
    return sorted(found, key=lambda diner: (diner.id not in members, diner.name, diner.id))


def diners(request: RequestContext, evening: date | None = None) -> list[Diner]:
    """Those who eat tonight, or on that evening."""
    return [diner for diner in everyone(request) if eats(request, diner, evening)]


def eats(request: RequestContext, diner: Diner, evening: date | None = None) -> bool:
    return _eats_at(request.home, diner, evening or this_evening(request))


def _eats_at(home: Home, diner: Diner, evening: date) -> bool:
    state = home.state
    answers = state.map(_ANSWERS).get(diner.id), state.map(_AHEAD).get(f"{diner.id} {evening}")
    return next((answer.eats for answer in answers if answer and answer.evening == evening), diner.regular)


def unnamed(request: RequestContext) -> int:
    """How many of the family are known only by their number."""
    size = request.home.state[FAMILY_SIZE]
    return max(0, size - sum(diner.regular for diner in everyone(request))) if size else 0


def set_family_size(request: RequestContext, size: int) -> None:
    if not 0 <= size <= MOST_DINERS:
        raise Refusal("tonight.too_few" if size < 0 else "tonight.too_many", most=MOST_DINERS)
    request.home.state[FAMILY_SIZE] = size


def called(request: RequestContext, name: str) -> list[Diner]:
    return those_called(everyone(request), name)


def find(request: RequestContext, who: str) -> Diner:
    """By id or by name; raises unless that is exactly one person."""
    found = [diner for diner in everyone(request) if diner.id == who] or (called(request, who) if is_name(who) else [])
    if len(found) != 1:
        raise Refusal("table.namesakes" if found else "table.unknown", name=who)
    return found[0]


def shown_here(request: RequestContext, diner: Diner) -> Restrictions:
    """What was told in private is not repeated in the group."""
    return diner.restrictions if request.caller.in_private else diner.said_aloud


def seat(request: RequestContext, diner: Diner, *, eating: bool) -> None:
    """Say whether someone eats tonight. A number of diners that was given follows."""
    if eats(request, diner) == eating:
        return
    if not eating and max(len(diners(request)) + unnamed(request), request.tonight.diners or 0) == 1:
        raise Refusal("table.nobody_left")
    _answer(request, diner, eating=eating)
    if given := request.tonight.diners:
        # A guest who is named now may be one of those who were counted.
        count = max(given, len(diners(request))) if eating and not diner.regular else given + (1 if eating else -1)
        request.session[TONIGHT] = request.tonight.but(diners=max(1, min(count, MOST_DINERS)))


def _answer(request: RequestContext, diner: Diner, *, eating: bool) -> None:
    """A message that arrives late is about its own evening, and leaves alone what was said of a later one."""
    answers, evening = request.home.state.map(_ANSWERS), this_evening(request)
    if diner.id in answers and answers[diner.id].evening > evening:
        seat_ahead(request, diner, evening, eating=eating)
    else:
        answers[diner.id] = _Answer(evening=evening, eats=eating)


def clear_the_place_of(request: RequestContext, name: str) -> None:
    """Tonight's unnamed guest is not the last one: what that one did not eat is not carried over."""
    for earlier in called(request, name):
        if earlier.name == name and not earlier.regular and not eats(request, earlier):
            del request.home.state.map(DINERS)[earlier.id]


def is_expected(request: RequestContext, diner: Diner) -> bool:
    """On some later evening."""
    answers = request.home.state.map(_AHEAD).items()
    return any(key.split()[0] == diner.id and one.eats and one.evening > this_evening(request) for key, one in answers)


def seat_ahead(
    request: RequestContext, diner: Diner, evening: date, *, eating: bool, kind: MealKind = MealKind.DINNER
) -> None:
    """Say whether someone eats on a later evening, or at another meal of that day."""
    answers = request.home.state.map(_AHEAD)
    for past in [key for key, answer in answers.items() if answer.evening < this_evening(request)]:
        del answers[past]
    answers[_seat(diner, evening, kind)] = _Answer(evening=evening, eats=eating)


def _seat(diner: Diner, day: date, kind: MealKind) -> str:
    return f"{diner.id} {day}" if kind is MealKind.DINNER else f"{diner.id} {day} {kind}"


def _visits(home: Home, diner: Diner, day: date, *kinds: MealKind) -> bool:
    """Whether a guest comes for one of these meals of that day, or for any but dinner."""
    others = () if diner.regular else (kind for kind in kinds or MealKind if kind is not MealKind.DINNER)
    return any(_seat(diner, day, kind) in home.state.map(_AHEAD) for kind in others)


def welcome(
    request: RequestContext, name: str, needs: Restrictions, *, regular: bool, is_tonight: bool = True
) -> Diner:
    """Add to what is known of whoever has this name, or else lay them a place."""
    known, by_id = called(request, name), request.home.state.map(DINERS)
    if len(known) > 1:
        raise Refusal("table.namesakes", name=name)
    if not known and len(by_id.keys() - request.home.members.keys()) >= MOST_GUESTS:
        raise Refusal("table.too_many_guests", most=MOST_GUESTS)
    diner = known[0] if known else Diner(id=f"g{new_id()}", name=name, regular=False, only_confided=True)
    if needs != NOTHING or diner.id not in request.home.members:
        diner = note_needs(request, diner, needs)
    if not known:
        seat(request, diner, eating=is_tonight)
        diner = by_id[diner.id] = diner.but(regular=regular)
    return diner


def note_needs(request: RequestContext, diner: Diner, needs: Restrictions) -> Diner:
    aloud = needs if request.caller.chat == request.home.state[ADDRESS].chat else Restrictions()
    diner = diner.but(restrictions=diner.restrictions | needs, said_aloud=diner.said_aloud | aloud)
    diner = diner.but(only_confided=diner.only_confided and request.caller.in_private)
    if aloud != needs or diner.only_confided:
        diner = diner.but(confided_by=diner.confided_by | {request.person_id})
    if max(len(diner.restrictions.foods), len(diner.restrictions.dislikes)) > MOST_FOODS:
        raise Refusal("table.too_many_foods", most=MOST_FOODS)
    request.home.state.map(DINERS)[diner.id] = diner
    return diner


def allow(request: RequestContext, diner: Diner, dropped: Restrictions) -> Diner:
    diner = diner.but(restrictions=diner.restrictions - dropped, said_aloud=diner.said_aloud - dropped)
    request.home.state.map(DINERS)[diner.id] = diner
    return diner


def describe(request: RequestContext, diner: Diner, *, is_child: bool = False, alias: str = "") -> Diner:
    """Add to the ways in which someone may be spoken of."""
    aliases = diner.aliases | {alias} if alias else diner.aliases
    described = diner.but(is_child=diner.is_child or is_child, aliases=aliases)
    if described != diner:
        request.home.state.map(DINERS)[diner.id] = described
    return described


def doubles(request: RequestContext) -> list[tuple[Diner, Diner]]:
    """Each guest with the member of the same name, who may be one person told of before they joined."""
    members = [diner for diner in everyone(request) if diner.id in request.home.members]
    guests = [diner for diner in everyone(request) if diner.id not in request.home.members]
    return [(guest, member) for guest in guests for member in members if is_called(member.name, guest.name)]


def unite(request: RequestContext, guest: Diner, member: Diner) -> None:
    """They are one person: the member takes on all that was told of the guest."""
    by_id = request.home.state.map(DINERS)
    del by_id[guest.id]
    by_id[member.id] = member.joined_by(guest.but(aliases=guest.aliases | {guest.name}))


def bring_diners(home: Home, source: Home) -> None:
    """With the evenings on which they eat. A namesake is the same person, and nothing of them was said aloud here."""
    ours, ids = home.state.map(DINERS), {}
    for guest in (one.but(said_aloud=Restrictions()) for one in source.state.map(DINERS).values()):
        namesakes = (one for one in ours.values() if one.name == guest.name and one.id not in home.members)
        same = ours.get(guest.id) or next(namesakes, guest)
        ours[same.id], ids[guest.id] = same.joined_by(guest), same.id
    for key, answer in (*source.state.map(_ANSWERS).items(), *source.state.map(_AHEAD).items()):
        if answer.eats and (who := ids.get(key.split()[0])):
            home.state.map(_AHEAD)[f"{who} {answer.evening}"] = answer


def set_regular(request: RequestContext, guest: Diner, *, regular: bool) -> None:
    """From tomorrow on: tonight stays as it is."""
    _answer(request, guest, eating=eats(request, guest))
    request.home.state.map(DINERS)[guest.id] = guest.but(regular=regular)


def clear_answers(request: RequestContext) -> None:
    """Those who were out are back. A guest stays: taking their allergy off the table needs a tap of its own."""
    answers = request.home.state.map(_ANSWERS)
    for diner_id in [key for key, one in answers.items() if not one.eats and one.evening <= this_evening(request)]:
        del answers[diner_id]
