"""Reading a change of the settings, and the commands about the household and who gets in."""

from collections.abc import Callable, Mapping

from kitchen.actions import household
from kitchen.actions.action import Action
from kitchen.actions.conversation import Confirm
from kitchen.actions.household import SetHouseRules, SetLanguage, SetRegion, SetTimezone
from kitchen.food import FoodId
from kitchen.grammar import diets
from kitchen.grammar.house import read_zone
from kitchen.grammar.phrases import is_a_known_sentence, phrases
from kitchen.grammar.regions import read_country, read_currency
from kitchen.lexicon import names
from kitchen.lexicon.durations import read_minutes
from kitchen.lexicon.timewords import whole_number
from kitchen.region import Measures
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots
from kitchen.value import Refusal

readers = Readers()

readers.command("export")(lambda *_: [household.Export()])
readers.command("home")(lambda *_: [household.ShowHousehold()])
readers.phrase("home.delete")(lambda *_: [household.DeleteHousehold()])
readers.command("invite")(
    lambda _, context: [household.Invite() if context.in_private else household.ShowInvitations()]
)
readers.phrase("invite.list")(lambda *_: [household.ShowInvitations()])
readers.command("people")(lambda *_: [household.ShowInstallation()])
readers.phrase("owner.homes")(lambda *_: [household.ShowInstallation(homes=True)])


@readers.command("settings")
def settings(text: str, context: Context) -> Actions:
    """After the command, a bare length of time, language or city is enough."""
    if not text:
        return [household.ShowSettings()]
    alone = (_change(intent, text, context.language) for intent in ("house.minutes", "house.language"))
    if actions := in_plain_words(text, context, is_command=True) or next(filter(None, alone), []):
        return actions
    if actions := ways_to_measure({"value": text}, context):
        return actions
    if not read_zone(text) and (actions := _change("house.country", text, context.language)):
        return actions
    if not read_zone(text):
        raise Refusal("house.how")
    return [SetTimezone(zone=text)]


def in_plain_words(text: str, context: Context, *, is_command: bool = False) -> Actions:
    """An intent that ends in `_bare` is too short to be sure of, except after the command."""
    for phrase in phrases(text, context.language):
        intent = phrase.intent.removesuffix("_bare") if is_command else phrase.intent
        if intent in _CHANGES and (actions := _change(intent, phrase.slots.get("value", ""), phrase.language)):
            return actions
    return []


@readers.phrase("house.use")
def ways_to_measure(slots: Slots, context: Context) -> Actions:
    """ "Use ounces and Fahrenheit" is one change."""
    chosen: dict[str, object] = {}
    for item in diets.items(slots["value"]):
        intents = (phrase.intent.removesuffix("_bare") for phrase in phrases(item, context.language))
        if not (way := next(filter(None, map(_WAYS.get, intents)), None)):
            return []
        chosen |= way
    return [SetRegion.model_validate(chosen)] if chosen else []


@readers.phrase("house.place")
def where_they_live(slots: Slots, _: Context) -> Actions:
    """Only offered, since they may be there for a week."""
    place = slots["value"]
    action = SetTimezone(zone=place) if read_zone(place) else SetRegion(country=read_country(place))
    return [Confirm(actions=(action,))] if action != SetRegion() else []


@readers.phrase("house.clock")
def which_clock(slots: Slots, _: Context) -> Actions:
    return [SetTimezone(zone=said)] if "time" in (said := slots["value"]).lower().split() and read_zone(said) else []


readers.phrase("house.american")(lambda *_: [SetRegion(country="US")])


@readers.answer(SetTimezone)
def which_zone(text: str, _: SetTimezone, context: Context) -> Actions:
    language = context.language
    is_a_name = len(text.split()) <= 2 and not (is_a_known_sentence(text, language) or names.mentions(text, language))
    return [SetTimezone(zone=text)] if is_a_name or read_zone(text) else []


def _change(intent: str, text: str, language: str) -> Actions:
    kind, field, read = _CHANGES[intent]
    return [] if (value := read(text, language)) is None else [kind.model_validate({field: value})]


def _minutes(text: str, language: str) -> int | None:
    return bare if (bare := whole_number(text, language)) is not None else read_minutes(text, language)


def _foods(text: str, language: str) -> list[FoodId | None] | None:
    foods = [names.exact(item, language) for item in diets.items(text)]
    return foods if foods and all(foods) else None


_WAYS: Mapping[str, dict[str, object]] = {
    "house.metric": {"measures": Measures.METRIC},
    "house.us_measures": {"measures": Measures.US},
    "house.uk_measures": {"measures": Measures.UK},
    "house.month_first": {"month_first": True},
    "house.day_first": {"month_first": False},
    "house.fahrenheit": {"fahrenheit": True},
    "house.celsius": {"fahrenheit": False},
    "house.american_names": {"american_names": True},
    "house.british_names": {"american_names": False},
}
_CHANGES: Mapping[str, tuple[type[Action], str, Callable[[str, str], object]]] = {
    "house.minutes": (SetHouseRules, "minutes", _minutes),
    "house.usual_time": (SetHouseRules, "minutes", read_minutes),
    "house.pans": (SetHouseRules, "pans", whole_number),
    "house.more_staples": (SetHouseRules, "more_staples", _foods),
    "house.fewer_staples": (SetHouseRules, "fewer_staples", _foods),
    "house.reset": (SetHouseRules, "reset", lambda *_: True),
    "house.country": (SetRegion, "country", lambda text, _: read_country(text)),
    "house.currency": (SetRegion, "currency", lambda text, _: read_currency(text)),
    "house.zone": (SetTimezone, "zone", lambda text, _: text),
    "house.language": (SetLanguage, "language", lambda text, _: diets.meaning("languages", text)),
}
