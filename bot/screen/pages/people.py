"""Who eats here, what the person looking does not eat, and the household's settings."""

import htpy as h

from bot.rendering.markup import join
from bot.rendering.words import Words
from bot.screen.parts import Drawn, View, chip, choosing, group, rich
from bot.views.people import restriction_lines, restriction_names
from kitchen.actions.action import Action
from kitchen.actions.household import SetHouseRules, SetLanguage, SetRegion, SetTimezone
from kitchen.actions.people import ClaimHold, LiftHold, PickRestriction, SetName
from kitchen.actions.screen import CloseScreens
from kitchen.actions.table import CountIn, CountOut, RemoveDiner, SetRegular
from kitchen.data import LANGUAGES
from kitchen.food import Allergen
from kitchen.people.diner import Diner
from kitchen.people.holds import Hold
from kitchen.people.house import MOST_PANS
from kitchen.region import Measures
from kitchen.restrictions import Diet
from storage.home import ADDRESS
from storage.records import holds
from storage.records.table import eats, everyone, shown_here


async def household(view: View) -> Drawn:
    turn, mine = view.turn, view.turn.person.restrictions

    async def setting(name: str, action: Action, field: h.Node) -> h.Element:
        return h.form(await view.does(action), id=name, data_auto=True, data_tell="briefly")[field]

    async def picks(kind: str, choices: list[str]) -> h.Element:
        forms = [
            await setting(
                f"pick-{one}",
                PickRestriction(which=one, holds=True),
                chip(view.text(f"person.{kind}.{one}"), "holds", checked=one in mine.diets | mine.allergens),
            )
            for one in choices
        ]
        return h.fieldset[h.legend[view(f"people.{kind}")], forms]

    def box(name: str, value: object, kind: str = "text", **limits: int) -> h.Element:
        return h.label(".field")[
            view(f"people.{name}"), h.input(type=kind, name=name, value=str(value), required=True, **limits)
        ]

    rules = turn.rules
    languages = {"": view.text("house.any_language")} | {one: Words(one)("house.own_name") for one in LANGUAGES}
    language = choosing(view("people.language"), "language", languages, turn.person.language or "")
    me = [
        await setting("called", SetName(called=""), box("called", turn.name)),
        await setting("language", SetLanguage(language=""), language),
        await picks("diet", [*Diet]),
        await picks("allergen", [*Allergen]),
    ]
    measures = {one.value: view.text(f"house.region.{one}") for one in Measures}
    measured = choosing(view("people.measures"), "measures", measures, turn.home.dialect.region.measures)
    house = [
        await setting("minutes", SetHouseRules(), box("minutes", rules.minutes, "number", min=1)),
        await setting("pans", SetHouseRules(), box("pans", rules.pans, "number", min=1, max=MOST_PANS)),
        await setting("measures", SetRegion(), measured),
        await setting("zone", SetTimezone(zone=""), box("zone", turn.home.state[ADDRESS].timezone)),
    ]
    held = [await _hold(view, key, hold) for key, hold in holds.standing(turn).items() if not hold.is_unclear]
    body = [
        group(view("people.table"), [await _diner(view, diner) for diner in everyone(turn)]),
        view.adding("guest", view("people.example")),
        group(view("people.held"), held) if held else None,
        h.section[h.h2[view("people.me")], h.div(".card.padded.details")[me, h.small[view("people.private")]]],
        h.section[h.h2[view("people.house")], h.div(".card.padded.details")[house]],
        await view.button(view("button.close"), CloseScreens(), "danger"),
    ]
    return Drawn(view("tab.people"), body)


async def _diner(view: View, diner: Diner) -> h.Element:
    """Of anyone else it shows only what was said before the whole household, or what the person looking told."""
    turn = view.turn
    is_theirs = diner.confided_by == {turn.person_id} or turn.home.state[ADDRESS].chat >= 0
    told = shown_here(turn, diner) if is_theirs else diner.said_aloud
    needs = told | turn.person.restrictions if diner.id == turn.person_id else told
    is_in = eats(turn, diner)
    switch = (CountOut if is_in else CountIn)(who=(diner.id,))
    notes, others = [*restriction_lines(turn.words, needs)], None
    if diner.id not in turn.home.members:
        notes.insert(0, turn.words("screen.people.regular" if diner.regular else "screen.people.visitor"))
        staying = SetRegular(who=(diner.id,), regular=not diner.regular)
        others = h.div(".details")[
            await view.button(view.text("table.button.visitor" if diner.regular else "table.button.regular"), staying),
            await view.button(view.text("table.button.remove"), RemoveDiner(who=diner.id), "danger"),
        ]
    return h.li(id=f"diner-{diner.id}")[
        h.span(".what")[diner.name, h.small[rich(join(notes, " · "))]],
        await view.button(view("people.eats" if is_in else "people.out"), switch, aria_pressed=str(is_in).lower()),
        others,
    ]


async def _hold(view: View, key: str, hold: Hold) -> h.Element:
    """One that lasts only tonight is a wish, which is nobody's to claim."""
    return h.li(id=f"hold-{key}")[
        h.span(".what")[view("people.hold", names=restriction_names(view.turn.words, hold.avoids))],
        None if hold.evening else await view.button(view.text("hold.button.mine"), ClaimHold(hold=key)),
        await view.button(view.text("hold.button.lift"), LiftHold(hold=key), "danger"),
    ]
