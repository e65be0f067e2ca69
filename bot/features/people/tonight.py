"""`/dinner` and `/new`."""

from dataclasses import dataclass, field

from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.meals.proposing import replace_unfit_cards
from bot.features.people.telling import tell
from bot.notices.household import Exporting
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.people import ticked, tonight_line
from kitchen.grammar.about import read_dinner
from kitchen.grammar.diets import speaks_of_allergy
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import MOST_DINERS, DinnerChange
from kitchen.restrictions import Diet
from kitchen.value import Refusal
from storage.records.person import carry_out
from storage.records.proposals import move_on
from storage.records.table import order_for

feature = Feature()

USUAL_MINUTES = (15, 30, 45, 60)


@dataclass(frozen=True, slots=True)
class TonightDrawn:
    """Notice: tonight's dinner is about to be shown, and listeners add lines and rows of buttons."""

    lines: list[str] = field(default_factory=list)
    buttons: list[list[Button]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class StartedOver:
    """Notice: someone has ended the session with /new."""


@feature.command("dinner")
async def dinner(turn: Turn, text: str) -> None:
    if not text:
        turn.say(*await tonight_panel(turn))
    elif heard := read_dinner(text, turn.language):
        await tell(turn, heard)
    elif any(map(str.isdigit, text)) or speaks_of_allergy(text):
        raise Refusal("tonight.how")
    else:
        await tell(turn, Heard(sure=Told(dinner=DinnerChange(wish=text))))


@feature.button("tonight")
async def tapped(turn: Turn, argument: str) -> None:
    """Each button holds the value that it sets, so a second tap changes nothing more."""
    name, _, value = argument.partition("=")
    before = turn.tonight
    change = DinnerChange.model_validate({name: [value] if name.endswith("diets") else value})
    await carry_out(turn, Told(dinner=change))
    if turn.tonight != before:
        turn.edit(*await tonight_panel(turn))
        await replace_unfit_cards(turn)


@feature.command("new")
async def new(turn: Turn, _: str) -> None:
    move_on(turn)
    await turn.new_session()
    await turn.announce(StartedOver())
    turn.say(turn.words("tonight.new"))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["tonight"] = turn.tonight.model_dump(mode="json")


async def tonight_panel(turn: Turn) -> tuple[Html, Keyboard]:
    words, order, tonight = turn.words, await order_for(turn), turn.tonight
    diners = [
        Button(words(label), "tonight", f"diners={count}")
        for label, count in (("tonight.button.fewer", order.servings - 1), ("tonight.button.more", order.servings + 1))
        if 1 <= count <= MOST_DINERS
    ]
    minutes = [
        Button(
            ticked(words, words("tonight.minutes", count=count), count == order.minutes), "tonight", f"minutes={count}"
        )
        for count in USUAL_MINUTES
    ]
    diets = [
        Button(
            ticked(words, words(f"person.diet.{diet}"), diet in tonight.diets),
            "tonight",
            f"drop_diets={diet}" if diet in tonight.diets else f"diets={diet}",
        )
        for diet in Diet
    ]
    no_wish = [Button(words("tonight.button.no_wish"), "tonight", "wish=")] if tonight.wish else []
    cook = [Button(words("dinner.button.cook"), "cook")]
    await turn.announce(more := TonightDrawn())
    text = join([await tonight_line(turn), *more.lines, words("tonight.hint")])
    return text, [diners, *more.buttons, minutes, diets, no_wish, cook]
