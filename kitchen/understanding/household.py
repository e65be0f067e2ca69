"""Reading a change of the settings, and the commands about the household and who gets in."""

from kitchen.actions import household
from kitchen.actions.conversation import Confirm
from kitchen.actions.household import SetRegion, SetTimezone
from kitchen.grammar import diets
from kitchen.grammar.house import read_zone
from kitchen.grammar.phrases import is_a_known_sentence, phrases
from kitchen.grammar.regions import read_country
from kitchen.lexicon import names
from kitchen.lexicon.durations import read_minutes
from kitchen.lexicon.timewords import whole_number
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, read_as, readers
from kitchen.value import Refusal

readers.always("export", household.Export())
readers.always("home", household.ShowHousehold())
readers.command("invite")(
    lambda _, context: [household.Invite() if context.in_private else household.ShowInvitations()]
)
readers.always("people", household.ShowInstallation())


@readers.command("settings")
def settings(text: str, context: Context) -> Actions:
    """After the command, an intent that ends in `_bare` will do, and so will a time, a language or a city."""
    if not text:
        return [household.ShowSettings()]
    said = [(one.intent.replace("_bare", ""), one.slots) for one in phrases(text, context.language)]
    said += [("house.minutes", {"value": text}), ("house.language", {"language": text}), ("house.use", {"value": text})]
    said += [("house.zone", {"zone": text}) if read_zone(text) else ("house.region", {"country": text})]
    for intent, slots in said:
        if intent.startswith("house.") and (actions := read_as(intent, slots, context)):
            return actions
    raise Refusal("house.how")


@readers.phrase("house.minutes")
def usual_minutes(slots: Slots, context: Context) -> Actions:
    """After the command, a number needs no unit."""
    number = whole_number(slots["value"], context.language)
    minutes = read_minutes(slots["value"], context.language) if number is None else number
    return [] if minutes is None else [household.SetHouseRules(minutes=minutes)]


@readers.phrase("house.use")
def ways_to_measure(slots: Slots, context: Context) -> Actions:
    """ "Use ounces and Fahrenheit" is one change."""
    constants = []
    for item in diets.items(slots["value"]):
        ways = (one.intent.partition("house.region_bare ")[2] for one in phrases(item, context.language))
        constants.append(next(filter(None, ways), ""))
    return read_as(" ".join(["house.region", *constants]), {}, context) if constants and all(constants) else []


@readers.phrase("house.place")
def where_they_live(slots: Slots, _: Context) -> Actions:
    """Only offered, since they may be there for a week."""
    place = slots["value"]
    action = SetTimezone(zone=place) if read_zone(place) else SetRegion(country=read_country(place))
    return [Confirm(actions=(action,))] if action != SetRegion() else []


@readers.phrase("house.clock")
def which_clock(slots: Slots, _: Context) -> Actions:
    return [SetTimezone(zone=slots["value"])] if read_zone(slots["value"]) else []


@readers.answer(SetTimezone)
def which_zone(text: str, _: SetTimezone, context: Context) -> Actions:
    language = context.language
    is_a_name = len(text.split()) <= 2 and not (is_a_known_sentence(text, language) or names.mentions(text, language))
    return [SetTimezone(zone=text)] if is_a_name or read_zone(text) else []
