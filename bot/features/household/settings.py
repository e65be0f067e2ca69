"""`/settings`: the household's rules and clock, the speaker's language, and for the owner the installation's rules."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, Final
from zoneinfo import ZoneInfo

from bot.access import is_owner
from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.notices.household import Exporting, Importing, SettingsDrawn, TimezoneChanged
from bot.notices.meals import CardDrawn
from bot.notices.people import TableChanged
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.buttons import choices, tick_box
from kitchen import catalogue
from kitchen.actions.action import Source
from kitchen.actions.household import SetHouseRules, SetLanguage, SetRegion, SetTimezone, ShareHouseRules, ShowSettings
from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.grammar.house import read_zone, zones
from kitchen.grammar.regions import read_country, read_currency
from kitchen.importers.restoring import section
from kitchen.people.house import HouseRules
from kitchen.quantity import CUSTOMARY
from kitchen.region import Measures, Region
from kitchen.value import Refusal
from storage.home import ADDRESS, CURRENCY, REGION
from storage.records.person import speaker
from storage.request_context import PERSON, RULES

feature = Feature()

_PAGES: Final = ("staples", "zone", "region")
_USUAL_MINUTES = (15, 30, 45, 60)
_LONGEST_SIGN = 4
_USUAL_PANS = (1, 2, 3)
_USUAL_STAPLES = tuple(
    map(
        FoodId,
        ("salt", "black_pepper", "oil", "vinegar", "sugar", "flour", "butter", "garlic", "oregano", "stock_cube"),
    )
)
_USUAL_ZONES = (
    *("Europe/London", "Europe/Rome", "Europe/Athens", "America/New_York", "America/Chicago"),
    *("America/Los_Angeles", "America/Sao_Paulo", "Asia/Kolkata", "Asia/Singapore", "Australia/Sydney"),
)


@feature.does(ShowSettings)
async def show(turn: Turn, action: ShowSettings) -> None:
    if action.page == "zone":
        _ask_for_the_zone(turn, turn.words("house.ask.zone"))
    elif action.page == "region":
        turn.edit(*_region(turn))
    else:
        turn.edit(*(_staples(turn) if action.page else await _panel(turn)))


@feature.does(SetHouseRules)
async def set_rules(turn: Turn, action: SetHouseRules) -> None:
    home, old = turn.home.state, turn.rules.staples
    staples, before = (old | {*action.more_staples}) - {*action.fewer_staples}, home[RULES]
    change = HouseRules(minutes=action.minutes, pans=action.pans, staples=None if staples == old else staples)
    home[RULES] = HouseRules() if action.reset else before.changed(change)
    if turn.redraws and (action.more_staples or action.fewer_staples):
        turn.edit(*_staples(turn))
    elif turn.source is Source.MODEL and action == SetHouseRules(minutes=action.minutes):  # one part of an introduction
        turn.say(turn.words("table.usual_time", count=turn.rules.minutes))
    elif home[RULES] != before or not turn.tapped:
        turn.edit(*await _panel(turn))
    await turn.announce(TableChanged())


@feature.does(SetTimezone)
async def set_zone(turn: Turn, action: SetTimezone) -> None:
    if not (zone := read_zone(action.zone)):
        _ask_for_the_zone(turn, turn.words("house.no_such_zone", zone=action.zone[:40]))
        return
    address = turn.home.state[ADDRESS]
    turn.home.settle_in(turn.home.state[REGION].moved(address.timezone, zone))
    turn.home.state[ADDRESS] = address.but(timezone=zone)
    await turn.announce(TimezoneChanged())
    turn.edit(*await _panel(turn))
    await turn.announce(TableChanged())  # it may now be another day


@feature.does(SetRegion)
async def set_region(turn: Turn, action: SetRegion) -> None:
    home, country, sign = turn.home, read_country(action.country or ""), read_currency(action.currency or "")
    if (action.country and not country) or (action.currency and not sign):
        raise Refusal("house.no_such_region", text=(action.country or action.currency or "")[:40])
    chosen = action.model_dump(exclude_none=True, exclude={"country", "currency"})
    home.settle_in((Region.of(country) if country else home.state[REGION]).but(**chosen, is_guessed=False))
    home.state[CURRENCY] = sign or home.state[CURRENCY]
    if country and country != Region.guessed(home.state[ADDRESS].timezone).country:
        turn.say(_region(turn)[0])
        _ask_for_the_zone(turn, turn.words("house.ask.zone"))
    else:
        turn.edit(*_region(turn))


@feature.hears(CardDrawn)
async def offer_their_measures(turn: Turn, drawn: CardDrawn) -> None:
    """To a household that buys by the pound, and has never chosen."""
    region, lots = turn.home.state[REGION], turn.home.pantry.lots
    is_unchosen = (region.is_guessed or region == Region()) and region.measures is Measures.METRIC
    if is_unchosen and sum(lot.quantity.given in CUSTOMARY for lot in lots.values()) > 1:
        drawn.lines.append(turn.words("house.region.offer"))


@feature.does(SetLanguage)
async def set_language(turn: Turn, action: SetLanguage) -> None:
    home = turn.home.state
    turn.profile[PERSON] = speaker(turn).but(language=action.language or None)
    if home[ADDRESS].chat == turn.caller.chat and turn.caller.in_private:
        home[ADDRESS] = home[ADDRESS].but(language=turn.language)
    if turn.tapped:
        turn.edit(*await _panel(turn))
    else:
        turn.say(turn.words("house.speaking"))


@feature.does(ShareHouseRules)
async def for_every_household(turn: Turn, _: ShareHouseRules) -> None:
    """This household's rules become the installation's, and it goes back to following them."""
    if not await is_owner(turn):
        raise Refusal("house.owner_only")
    if (own := turn.home.state[RULES]) != HouseRules():
        turn.installation[RULES] = turn.installation[RULES].changed(own)
        del turn.home.state[RULES]
        text, buttons = await _panel(turn)
        turn.edit(join([turn.words("house.for_all"), text], "\n\n"), buttons)


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["rules"] = turn.home.state[RULES].model_dump(mode="json")
    exporting.sections["timezone"] = turn.home.state[ADDRESS].timezone
    exporting.sections["currency"] = turn.home.state[CURRENCY]


@feature.hears(Importing)
async def import_rules(turn: Turn, importing: Importing) -> None:
    """A clock that this household has set for itself stays."""
    home, sections = turn.home.state, importing.sections
    home[RULES] = home[RULES].changed(section(sections, "rules", HouseRules, HouseRules()))
    is_unchosen = home[CURRENCY] == (home[REGION].currency or CURRENCY.default)
    if 0 < len(sign := section(sections, "currency", str, "")) <= _LONGEST_SIGN and is_unchosen:
        home[CURRENCY] = sign
    zone = section(sections, "timezone", str, "")
    if zone in zones() and zone != home[ADDRESS].timezone == turn.app.settings.ubaldo_timezone:
        home[ADDRESS] = home[ADDRESS].but(timezone=zone)
        home[REGION] = Region.guessed(zone) if home[REGION].is_guessed else home[REGION]
        await turn.announce(TimezoneChanged())


def _ask_for_the_zone(turn: Turn, question: Html) -> None:
    def clock(zone: str) -> Button:
        city = zone.rpartition("/")[2].replace("_", " ")
        return Button(f"{turn.words.clock(turn.moment.astimezone(ZoneInfo(zone)))} {city}", SetTimezone(zone=zone))

    turn.edit(question, [*rows([*map(clock, _USUAL_ZONES)], 2), _back(turn)])
    turn.ask("", about=SetTimezone(zone=""))


def _back(turn: Turn) -> list[Button]:
    return [Button(turn.words("house.button.back"), ShowSettings())]


def _staples(turn: Turn) -> tuple[Html, Keyboard]:
    words, staples = turn.words, turn.rules.staples

    def switch(food: FoodId) -> Button:
        action = SetHouseRules(fewer_staples=(food,)) if food in staples else SetHouseRules(more_staples=(food,))
        return tick_box(words, words.of(catalogue.food(food)), food in staples, action)

    switches = [switch(food) for food in (*_USUAL_STAPLES, *sorted(staples - {*_USUAL_STAPLES, "water"}))]
    return words("house.ask.staples"), [*rows(switches, 2), _back(turn)]


def _region(turn: Turn) -> tuple[Html, Keyboard]:
    words, now = turn.words, {**dict(turn.home.state[REGION]), "currency": turn.home.state[CURRENCY]}
    options: dict[str, Mapping[Any, Html]] = {
        "measures": {one: words(f"house.region.{one}") for one in Measures},
        "month_first": {False: words("house.region.day_first"), True: words("house.region.month_first")},
        "fahrenheit": {False: Html("°C"), True: Html("°F")},
        "american_names": {False: words("house.region.british"), True: words("house.region.american")},
        "currency": {sign: words.of(sign) for sign in ("€", "$", "£")},
    }
    said = [labels.get(now[name], now[name]) for name, labels in options.items()]
    buttons = [choices(words, SetRegion(), name, labels, now[name]) for name, labels in options.items()]
    return words("house.region.panel", chosen=join(map(words.of, said), " · ")), [*buttons, _back(turn)]


async def _panel(turn: Turn) -> tuple[Html, Keyboard]:
    words, rules = turn.words, turn.rules
    await turn.announce(more := SettingsDrawn())
    staples = sorted(words.of(catalogue.food(food)) for food in rules.staples)
    text = words(
        "house.panel",
        minutes=rules.minutes,
        pans=rules.pans,
        staples=staples or words("house.no_staples"),
        zone=turn.home.state[ADDRESS].timezone,
        time=turn.words.clock(turn.now),
    )
    minutes = {count: words("house.minutes", count=count) for count in _USUAL_MINUTES}
    pans = {count: words("house.pans_count", count=count) for count in _USUAL_PANS}
    languages = {language: Words(language)("house.own_name") for language in LANGUAGES}
    languages[""] = words("house.any_language")
    others = [Button(words(f"house.button.{name}"), ShowSettings(page=name)) for name in _PAGES]
    own = [Button(words("house.button.reset"), SetHouseRules(reset=True), style="danger")]
    if await is_owner(turn):
        own.append(Button(words("house.button.for_all"), ShareHouseRules(), style="success"))
    return join([text, *more.lines]), [
        choices(words, SetHouseRules(), "minutes", minutes, rules.minutes),
        choices(words, SetHouseRules(), "pans", pans, rules.pans),
        choices(words, SetLanguage(language=""), "language", languages, turn.person.language or ""),
        [*others, *chain(*more.buttons)],
        own if turn.home.state[RULES] != HouseRules() else [],
    ]
