"""A household's region and its own words, in an export."""

from typing import Annotated

from pydantic import Field

from bot.feature import Feature
from bot.notices.household import Exporting, HouseholdsMerged, Importing
from bot.turn import Turn
from kitchen.food import FoodId, Place
from kitchen.grammar.groceries import LONGEST_NAME
from kitchen.importers.restoring import section
from kitchen.lot import Keeping
from kitchen.quantity import Quantity
from kitchen.region import Region
from kitchen.value import Value
from storage.home import KEEPS, MEANINGS, NAMES, PACKS, PLACES, REGION, SHOPS, Home

feature = Feature()

_Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
_MAPS = NAMES, MEANINGS, PLACES, PACKS, SHOPS, KEEPS


class _OwnWords(Value):
    names: dict[str, _Name] = Field({}, max_length=5000)
    meanings: dict[_Name, FoodId] = Field({}, max_length=5000)
    places: dict[_Name, Place] = Field({}, max_length=5000)
    packs: dict[str, Quantity] = Field({}, max_length=5000)
    shops: dict[str, _Name] = Field({}, max_length=5000)
    keeps: dict[str, Keeping] = Field({}, max_length=5000)


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    region = turn.home.state[REGION]
    exporting.sections["region"] = None if region.is_guessed else region.model_dump(mode="json", exclude_defaults=True)
    exporting.sections["own_words"] = _of(turn.home).model_dump(mode="json", exclude_defaults=True)


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    """What this household has chosen for itself stays."""
    if importing.sections.get("region") and turn.home.state[REGION].is_guessed:
        turn.home.state[REGION] = section(importing.sections, "region", Region, Region())
    _join(turn.home, section(importing.sections, "own_words", _OwnWords, _OwnWords()))


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    _join(turn.home, _of(merged.source))


def _of(home: Home) -> _OwnWords:
    return _OwnWords().but(**{field.name: home.state.map(field) for field in _MAPS})


def _join(home: Home, brought: _OwnWords) -> None:
    for field in _MAPS:
        home.state.map(field).update(getattr(brought, field.name) | home.state.map(field))
