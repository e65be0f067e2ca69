"""The household, its settings, and who may come in."""

from typing import Literal

from pydantic import Field

from kitchen.actions.action import Action, Risk
from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.region import Measures


class ShowSettings(Action):
    """Show the house rules, the time zone, the region and the language."""

    name = "settings.show"
    risk = Risk.READS
    page: Literal["", "staples", "zone", "region"] = ""


class SetHouseRules(Action):
    """Change what holds for every dinner: the usual minutes, the pans, the staples that are always in the house."""

    name = "house.rules"
    risk = Risk.REVERSIBLE
    minutes: int | None = None
    pans: int | None = None
    more_staples: tuple[FoodId, ...] = ()
    fewer_staples: tuple[FoodId, ...] = ()
    reset: bool = False


class SetTimezone(Action):
    """Set the household's clock, by a time zone's name or a big city."""

    name = "house.zone"
    risk = Risk.REVERSIBLE
    zone: str


class SetRegion(Action):
    """Change the household's measures, order of dates, temperatures, food names or money. A `country` sets them all."""

    name = "house.region"
    risk = Risk.REVERSIBLE
    country: str | None = None  # its name, or its two letters
    measures: Measures | None = None
    month_first: bool | None = None
    fahrenheit: bool | None = None
    american_names: bool | None = None
    currency: str | None = None  # its sign, its name or its three letters


class SetLanguage(Action):
    """Answer the speaker in the language of this two-letter code; if it is empty, in whichever they write."""

    name = "house.language"
    risk = Risk.REVERSIBLE
    personal = True
    language: str = Field(pattern=f"^(|{'|'.join(LANGUAGES)})$")


class ShareHouseRules(Action):
    """Make this household's rules those of every household that has none of its own."""

    name = "house.for_all"
    risk = Risk.REVERSIBLE
    personal = True
    no_tool = "only the owner changes the installation"


class Export(Action):
    """Send all that is kept of the household, as a file."""

    name = "store.export"
    risk = Risk.READS


class ShowHousehold(Action):
    """Show who is in the household, and which others this chat can use."""

    name = "home.show"
    risk = Risk.READS


class Access(Action):
    """An action about who reaches which household."""

    can_be_undone = False
    no_tool = "only a person changes who gets in, and to what"


class SwitchHousehold(Access):
    """Use a group's household from this private chat; with none, the speaker's own."""

    name = "family.switch"
    risk = Risk.REVERSIBLE
    home: str = ""


class MergeHouseholds(Access):
    """Bring all that the speaker had alone into a group's household, and use that from this private chat."""

    name = "family.merge"
    risk = Risk.TAKES_AWAY
    own: str
    home: str


class DeleteHousehold(Access):
    """Send the household's export, then erase it."""

    name = "family.delete"
    risk = Risk.GRAVE
    personal = True


class ShowInvitations(Access):
    """Show the invitations that the speaker may revoke."""

    name = "invite.show"
    risk = Risk.READS
    can_be_undone = True


class Invite(Access):
    """Make a link that lets one person in."""

    name = "access.invite"
    risk = Risk.ADDS


class RevokeInvitation(Access):
    """Stop a link from working."""

    name = "access.revoke"
    risk = Risk.TAKES_AWAY
    code: str


class ShowInstallation(Access):
    """Show the owner everyone who has come in, or every household."""

    name = "owner.show"
    is_recorded = False
    risk = Risk.READS
    can_be_undone = True
    homes: bool = False
    page: int = 0


class BarPerson(Access):
    """Shut someone out of every chat."""

    name = "owner.bar"
    is_recorded = False
    risk = Risk.GRAVE
    person: str


class ReadmitPerson(Access):
    """Let someone who was shut out back in."""

    name = "owner.readmit"
    is_recorded = False
    risk = Risk.ADDS
    person: str


class CloseHousehold(Access):
    """Delete any household, as the owner."""

    name = "owner.close"
    is_recorded = False
    risk = Risk.GRAVE
    home: str
