"""The speaker, tonight, holds and forgetting."""

from typing import Literal

from kitchen.actions.action import Action, Risk
from kitchen.people.diner import Newcomer
from kitchen.people.preference import Category
from kitchen.people.told import Told
from kitchen.restrictions import Diet, Restrictions


class ShowMe(Action):
    """Show what is known of the speaker."""

    name = "me.show"
    risk = Risk.READS


class RecallFacts(Action):
    """Answer a question from what the speaker has told of themselves."""

    name = "person.recall"
    risk = Risk.READS
    no_tool = "the model has those facts in its prompt"
    question: str


class AskName(Action):
    """Ask what to call the speaker."""

    name = "person.ask_name"
    risk = Risk.READS
    personal = True
    no_tool = "the model asks in its own words"


class SetName(Action):
    """Call the speaker by this name."""

    name = "person.name"
    risk = Risk.REVERSIBLE
    personal = True
    called: str


class RememberFact(Action):
    """Keep what is always true of the speaker, under a short `key`. Dinners are not checked against it."""

    name = "person.remember"
    risk = Risk.ADDS
    personal = True
    value: str
    key: str = ""
    category: Category = Category.OTHER
    is_liked: bool = False


class ShowRestrictions(Action):
    """Show the diets or the allergens for the speaker to choose from."""

    name = "diet.show"
    risk = Risk.READS
    personal = True
    kind: Literal["diet", "allergy"] = "diet"


class PickRestriction(Action):
    """Tick or untick one diet or allergen of that page."""

    name = "diet.pick"
    risk = Risk.READS
    personal = True
    no_tool = "it chooses between AddRestrictions and DropRestrictions"
    which: str
    holds: bool


class AddRestrictions(Action):
    """Note the speaker's own diets, allergies or dislikes, for good."""

    name = "person.restrict"
    risk = Risk.ADDS
    personal = True
    needs: Restrictions
    on_page: bool = False


class DropRestrictions(Action):
    """Drop some of the speaker's own diets, allergies or dislikes, or `all_of` one kind."""

    name = "person.allow"
    risk = Risk.GRAVE
    personal = True
    needs: Restrictions = Restrictions()
    all_of: Literal["", "diet", "allergy", "dislike"] = ""


class AskIfMeant(Action):
    """Ask about a maybe or a guess. Any restriction in it is held until the answer comes."""

    name = "person.maybe"
    risk = Risk.READS
    no_tool = "the model asks in its own words"
    told: Told


class ItWasMeant(Action):
    """Note what was asked about, in place of its hold."""

    name = "person.meant"
    risk = Risk.REVERSIBLE
    personal = True
    no_tool = "only a person answers a question"
    told: Told
    hold: str
    session: str


class ShowTonight(Action):
    """Show how many eat tonight, in how long, and on what diet."""

    name = "tonight.show"
    risk = Risk.READS


class SetTonight(Action):
    """Set what was said of tonight only; the rest is kept. `diners` is the total, `add_diners` how many more, or fewer
    if negative."""

    name = "tonight.set"
    risk = Risk.REVERSIBLE
    diners: int | None = None
    add_diners: int = 0
    minutes: int | None = None
    diets: frozenset[Diet] = frozenset()
    wish: str | None = None
    on_page: bool = False


class DropTonightDiets(Action):
    """Tonight's dinner need no longer follow these diets."""

    name = "tonight.allow"
    risk = Risk.GRAVE
    diets: frozenset[Diet]


class NewEvening(Action):
    """Start tonight and the conversation afresh."""

    name = "tonight.new"
    risk = Risk.TAKES_AWAY


class AboutAHold(Action):
    """An action on a restriction that was mentioned and that nobody has claimed."""

    no_tool = "only a person settles a hold"


class ShowHolds(AboutAHold):
    """Show the restrictions that were overheard and are nobody's yet, with buttons to claim or lift each."""

    name = "hold.show"
    no_tool = ""
    risk = Risk.READS


class DoubtHolds(AboutAHold):
    """Offer to lift what was overheard about these `needs`, or all of it: the person says that it is nobody's."""

    name = "hold.doubt"
    risk = Risk.READS
    denies = True
    needs: Restrictions = Restrictions()


class OwnHolds(AboutAHold):
    """What was overheard about these `needs`, or all of it, is the speaker's."""

    name = "hold.mine"
    risk = Risk.READS
    personal = True
    needs: Restrictions = Restrictions()


class AskWhose(AboutAHold):
    """Ask for the name of whoever has the restriction."""

    name = "hold.whose"
    risk = Risk.READS
    hold: str


class NameHeldFoods(AboutAHold):
    """Hold these foods, in place of a restriction whose food could not be told."""

    name = "hold.foods"
    risk = Risk.READS  # holds are placed outside the journal, so that no Undo lifts one
    hold: str
    needs: Restrictions = Restrictions()


class ClaimHold(AboutAHold):
    """Record a hold as a known diner's, as some newcomers', or else as the speaker's."""

    name = "hold.claim"
    risk = Risk.ADDS
    hold: str
    who: str = ""
    people: tuple[Newcomer, ...] = ()
    needs: Restrictions = Restrictions()


class LiftHold(AboutAHold):
    """It is nobody's restriction."""

    name = "hold.lift"
    risk = Risk.TAKES_AWAY  # not grave: a hold is placed on a mere mention, so one tap must lift it
    hold: str


class Forget(Action):
    """Offer to forget a fact, diet, allergy or task of the speaker's, named in a word or two, or `everything`."""

    name = "forget.find"
    is_recorded = False
    risk = Risk.READS
    personal = True
    what: str = ""
    at_once: bool = False


class ShowForgettable(Action):
    """List what is known of the speaker, for them to pick what to forget."""

    name = "forget.show"
    is_recorded = False
    risk = Risk.READS
    personal = True
    page: int = 0


class Erasure(Action):
    """An action that leaves no copy of what it deletes."""

    risk = Risk.GRAVE
    personal = True
    can_be_undone = False
    is_recorded = False
    no_tool = "reached through Forget"


class EraseFact(Erasure):
    """Forget the speaker's name, or one of their preferences or tasks."""

    name = "forget.fact"
    risk = Risk.TAKES_AWAY
    fact: str  # a digest, so that no button holds its words


class EraseRestrictions(Erasure):
    """Forget some of the speaker's diets, allergies or dislikes, or `all_of` one kind."""

    name = "forget.restrictions"
    needs: Restrictions = Restrictions()
    all_of: str = ""


class EraseTalk(Erasure):
    """Forget the speaker's exchanges that hold all of these words."""

    name = "forget.talk"
    words: str


class EraseMe(Erasure):
    """Forget all about the speaker, in every chat."""

    name = "forget.me"
