from dataclasses import dataclass

import pytest

from tests.rig.people import Seat


@dataclass
class Casa:
    """A couple's seats in their group, and each one's private chat. Anna made the group."""

    anna: Seat
    marco: Seat
    anna_alone: Seat
    marco_alone: Seat


@pytest.fixture
async def casa(trattoria, anna):
    marco = trattoria.person("Marco")
    return Casa(*await trattoria.group(anna, marco), anna, marco)
