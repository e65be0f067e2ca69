"""`/settings`: the household's rules and clock, the speaker's language, and for the owner the installation's rules."""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from bot.access import is_owner
from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.features.meals.proposing import replace_unfit_cards
from bot.features.people.tonight import USUAL_MINUTES
from bot.notices.household import Exporting, Importing, SettingsDrawn, TimezoneChanged
from bot.readers import Reader
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.people import ticked
from kitchen import catalogue
from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.grammar.house import Setting, read_setting, read_zone
from kitchen.grammar.phrases import is_a_known_sentence
from kitchen.importers.restoring import section
from kitchen.lexicon.names import mentions
from kitchen.people.house import HouseRules, RulesInForce
from kitchen.value import Refusal
from storage.home import ADDRESS, CURRENCY
from storage.records.person import speaker
from storage.visit import PERSON, RULES

feature = Feature()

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


@feature.command("settings")
async def settings(turn: Turn, text: str) -> None:
    if not text:
        turn.say(*await _panel(turn))
    elif setting := read_setting(text, turn.language, is_command=True):
        await _change(turn, setting)
    elif read_zone(text, _zones()):
        await _change(turn, Setting(zone=text))
    else:
        raise Refusal("house.how")


@feature.sentence(Reader.SETTINGS)
async def in_plain_words(turn: Turn, text: str) -> bool:
    if setting := read_setting(text, turn.language, is_command=False):
        await _change(turn, setting)
    return setting is not None


@feature.button("setting")
async def tapped(turn: Turn, argument: str) -> None:
    name, _, value = argument.partition("=")
    turn.take_question()
    before = await _panel(turn)
    await _apply(turn, Setting.model_validate({name: value}))
    if (after := await _panel(turn)) != before or name == "zone":  # that tap came from another page
        turn.edit(*after)
        await replace_unfit_cards(turn)


@feature.button("setting_ask")
async def ask_for(turn: Turn, name: str) -> None:
    if name == "staples":
        turn.edit(*_staples(turn))
    else:
        turn.edit(*_ask_for_the_zone(turn, turn.words("house.ask.zone")))


@feature.button("setting_staple")
async def staple_tapped(turn: Turn, argument: str) -> None:
    change, _, food = argument.partition("=")
    await _apply(turn, Setting.model_validate({f"{change}_staples": [food]}))
    turn.edit(*_staples(turn))
    await replace_unfit_cards(turn)


@feature.button("setting_back")
async def back_to_the_panel(turn: Turn, _: str) -> None:
    turn.take_question()
    turn.edit(*await _panel(turn))


@feature.answer("zone")
async def told_the_zone(turn: Turn, _: str, text: str) -> bool:
    is_a_name = len(text.split()) <= 2 and not (
        is_a_known_sentence(text, turn.language) or mentions(text, turn.language)
    )
    if is_one := is_a_name or read_zone(text, _zones()) is not None:
        await _change(turn, Setting(zone=text))
    return is_one


@feature.button("setting_all")
async def for_every_household(turn: Turn, _: str) -> None:
    """This household's rules become the installation's, and it goes back to following them."""
    if not await is_owner(turn):
        raise Refusal("house.owner_only")
    if (own := turn.home.drawer[RULES]) != HouseRules():
        turn.house[RULES] = turn.house[RULES].changed(own)
        del turn.home.drawer[RULES]
        text, buttons = await _panel(turn)
        turn.edit(join([turn.words("house.for_all"), text], "\n\n"), buttons)


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["rules"] = turn.home.drawer[RULES].model_dump(mode="json")
    exporting.sections["timezone"] = turn.home.drawer[ADDRESS].timezone
    exporting.sections["currency"] = turn.home.drawer[CURRENCY]


@feature.hears(Importing)
async def import_rules(turn: Turn, importing: Importing) -> None:
    """A clock that this household has set for itself stays."""
    home, sections = turn.home.drawer, importing.sections
    home[RULES] = home[RULES].changed(section(sections, "rules", HouseRules, HouseRules()))
    if len(sign := section(sections, "currency", str, "")) == 1 and home[CURRENCY] == CURRENCY.default:
        home[CURRENCY] = sign
    zone = section(sections, "timezone", str, "")
    if zone in _zones() and zone != home[ADDRESS].timezone == turn.app.settings.ubaldo_timezone:
        home[ADDRESS] = home[ADDRESS].but(timezone=zone)
        await turn.announce(TimezoneChanged())


async def _change(turn: Turn, setting: Setting) -> None:
    if setting.zone and not read_zone(setting.zone, _zones()):
        turn.say(*_ask_for_the_zone(turn, turn.words("house.no_such_zone", zone=setting.zone[:40])))
        return
    await _apply(turn, setting)
    if setting.language is not None:
        turn.say(turn.words("house.speaking"))
        return
    turn.say(*await _panel(turn))
    await replace_unfit_cards(turn)


async def _apply(turn: Turn, setting: Setting) -> None:
    home = turn.home.drawer
    if setting.language is not None:
        turn.profile[PERSON] = speaker(turn).but(language=setting.language or None)
        if home[ADDRESS].chat == turn.caller.chat and turn.caller.in_private:
            home[ADDRESS] = home[ADDRESS].but(language=turn.language)
    if setting.zone and (zone := read_zone(setting.zone, _zones())):
        home[ADDRESS] = home[ADDRESS].but(timezone=zone)
        await turn.announce(TimezoneChanged())
    staples = (_rules(turn).staples | setting.more_staples) - setting.fewer_staples
    change = HouseRules(
        minutes=setting.minutes, pans=setting.pans, staples=None if staples == _rules(turn).staples else staples
    )
    home[RULES] = HouseRules() if setting.reset else home[RULES].changed(change)


def _rules(turn: Turn) -> RulesInForce:
    return turn.home.drawer[RULES].over(turn.house[RULES])


@cache
def _zones() -> frozenset[str]:
    """Of places only: "EST" knows no summer time, and "Etc/GMT+1" is an hour behind Greenwich."""
    return frozenset(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")) | {"UTC"}


def _ask_for_the_zone(turn: Turn, question: Html) -> tuple[Html, Keyboard]:
    def clock(zone: str) -> Button:
        city = zone.rpartition("/")[2].replace("_", " ")
        return Button(f"{turn.moment.astimezone(ZoneInfo(zone)):%H:%M} {city}", "setting", f"zone={zone}")

    turn.expect("zone")
    how = None if turn.caller.in_private else turn.words("family.reply_here")
    return join([question, how]), [*rows([*map(clock, _USUAL_ZONES)], 2), _back(turn)]


def _back(turn: Turn) -> list[Button]:
    return [Button(turn.words("importing.button.back"), "setting_back")]


def _staples(turn: Turn) -> tuple[Html, Keyboard]:
    words, staples = turn.words, _rules(turn).staples

    def switch(food: FoodId) -> Button:
        label = ticked(words, words.of(catalogue.food(food)), food in staples)
        return Button(label, "setting_staple", f"{'fewer' if food in staples else 'more'}={food}")

    switches = [switch(food) for food in (*_USUAL_STAPLES, *sorted(staples - {*_USUAL_STAPLES, "water"}))]
    return words("house.ask.staples"), [*rows(switches, 2), _back(turn)]


async def _panel(turn: Turn) -> tuple[Html, Keyboard]:
    words, rules = turn.words, _rules(turn)
    await turn.announce(more := SettingsDrawn())
    staples = sorted(words.of(catalogue.food(food)) for food in rules.staples)
    text = words(
        "house.panel",
        minutes=rules.minutes,
        pans=rules.pans,
        staples=staples or words("house.no_staples"),
        zone=turn.home.drawer[ADDRESS].timezone,
        time=f"{turn.now:%H:%M}",
    )

    def choices(name: str, labels: Mapping[Any, Html], chosen: object) -> list[Button]:
        return [
            Button(ticked(words, label, value == chosen), "setting", f"{name}={value}")
            for value, label in labels.items()
        ]

    languages = {language: Words(language)("house.own_name") for language in LANGUAGES}
    languages[""] = words("house.any_language")
    others = [Button(words(f"house.button.{name}"), "setting_ask", name) for name in ("staples", "zone")]
    own = [Button(words("house.button.reset"), "setting", "reset=1", "danger")]
    if await is_owner(turn):
        own.append(Button(words("house.button.for_all"), "setting_all", style="success", personal=True))
    return join([text, *more.lines]), [
        choices("minutes", {count: words("house.minutes", count=count) for count in USUAL_MINUTES}, rules.minutes),
        choices("pans", {count: words("house.pans_count", count=count) for count in _USUAL_PANS}, rules.pans),
        choices("language", languages, turn.person.language or ""),
        [*others, *chain(*more.buttons)],
        own if turn.home.drawer[RULES] != HouseRules() else [],
    ]
