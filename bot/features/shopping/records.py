"""The list and the minimums in an export, and when two households become one."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field, JsonValue

from bot.feature import Feature
from bot.notices.household import Exporting, HouseholdsMerged, Importing
from bot.turn import Turn
from kitchen import catalogue
from kitchen.food import OWN, FoodId, Place, own_food
from kitchen.grammar.groceries import LONGEST_NAME
from kitchen.importers.export_rows import row
from kitchen.importers.restoring import section
from kitchen.lexicon.names import find
from kitchen.quantity import Quantity, Unit
from kitchen.shopping.restocking import MOST_MINIMUMS
from kitchen.shopping.shopping_list import LONGEST_NOTE, ListLine
from kitchen.value import Value
from storage.records.shopping import MINIMUMS, minimums, shopping_list

feature = Feature()

_DETAILS = {"is_need", "is_food", "place", "note", "ticked", "shop"}
_LARGEST = 10**9


def _exactly(amount: object) -> Fraction:
    """From the digits, so that 0.1 is a tenth."""
    text = str(amount)
    if len(text) > 40 or "e" in text.lower():
        raise ValueError("not an amount")
    try:
        return Fraction(text)
    except ZeroDivisionError as error:
        raise ValueError("not an amount") from error


class _Row(Value):
    food: str = Field("", max_length=LONGEST_NAME + len(OWN))
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    amount: Annotated[Fraction, BeforeValidator(_exactly), Field(gt=0, le=_LARGEST)] | None = None
    unit: Unit = Unit.PIECE
    is_need: bool = False
    is_food: bool = True
    place: Place | None = None
    note: str = Field("", max_length=LONGEST_NOTE)
    ticked: bool = False
    called: str = Field("", max_length=LONGEST_NAME)
    given: str = Field("", max_length=LONGEST_NAME)
    shop: str = Field("", max_length=LONGEST_NAME)

    def line(self, language: str) -> ListLine:
        if self.food in catalogue.foods():
            food = FoodId(self.food)
        else:
            food = (
                own_food(self.food.removeprefix(OWN)) if self.food.startswith(OWN) else find(self.name, language).food
            )
        amount = catalogue.food(food).storable(Quantity(amount=self.amount, unit=self.unit))
        return ListLine(
            food=food, amounts=(amount.but(given=self.given),), name=self.called, **self.model_dump(include=_DETAILS)
        )


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["shopping"] = [
        row(line.food, amount, turn.language)
        | line.model_dump(mode="json", include=_DETAILS, exclude_defaults=True)
        | {"name": turn.words.name(line.food, line.name)}
        | {key: word for key, word in (("called", line.name), ("given", amount.given)) if word}
        for line in shopping_list(turn.home).in_walking_order(turn.language)
        for amount in line.amounts
    ]
    exporting.sections["minimums"] = [row(food, least, turn.language) for food, least in minimums(turn.home).items()]


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    lines, least = (_lines(turn, importing.sections, name) for name in ("shopping", "minimums"))
    _join(turn, lines, {line.food: line.amounts[0] for line in least})


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    _join(turn, shopping_list(merged.source).lines.values(), minimums(merged.source))


def _join(turn: Turn, lines: Iterable[ListLine], least: Mapping[FoodId, Quantity]) -> None:
    """What the household has already stays as it is, so a file that is sent twice does not double the list."""
    shopping, minimums = shopping_list(turn.home), turn.home.state.map(MINIMUMS)
    listed = {line.food for line in shopping.lines.values()}
    shopping.add(line for line in lines if line.food not in listed)
    for food in least:
        if len(minimums) < MOST_MINIMUMS:
            minimums.setdefault(food, least[food])


def _lines(turn: Turn, sections: Mapping[str, JsonValue], name: str) -> list[ListLine]:
    return [one.line(turn.language) for one in section(sections, name, list[_Row], [])]
