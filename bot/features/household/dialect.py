"""A household's region and its own words, in an export."""

from typing import Annotated

from pydantic import Field

from bot.feature import Feature
from bot.notices.household import Exporting, Importing
from bot.turn import Turn
from kitchen.food import FoodId, Place
from kitchen.grammar.groceries import LONGEST_NAME
from kitchen.importers.restoring import section
from kitchen.lot import Keeping
from kitchen.quantity import Quantity
from kitchen.region import Region
from storage.home import KEEPS, MEANINGS, NAMES, NOT_FOOD, PACKS, PLACES, REGION, SHOPS

feature = Feature()

_Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
_MOST = 5000

feature.keeps("own_words.names", dict[str, _Name], NAMES, most=_MOST)
feature.keeps("own_words.meanings", dict[_Name, FoodId], MEANINGS, most=_MOST)
feature.keeps("own_words.not_food", dict[_Name, bool], NOT_FOOD, most=_MOST)
feature.keeps("own_words.places", dict[_Name, Place], PLACES, most=_MOST)
feature.keeps("own_words.packs", dict[str, Quantity], PACKS, most=_MOST)
feature.keeps("own_words.shops", dict[str, _Name], SHOPS, most=_MOST)
feature.keeps("own_words.keeps", dict[str, Keeping], KEEPS, most=_MOST)


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    region = turn.home.state[REGION]
    exporting.sections["region"] = None if region.is_guessed else region.model_dump(mode="json", exclude_defaults=True)


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    """What this household has chosen for itself stays."""
    if importing.sections.get("region") and turn.home.state[REGION].is_guessed:
        turn.home.state[REGION] = section(importing.sections, "region", Region, Region())
