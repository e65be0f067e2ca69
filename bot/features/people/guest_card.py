"""How a child, a guest, and what was just told of them are shown."""

from bot.buttons import Button, Keyboard
from bot.features.people.table import same_person_button, who_eats
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.people import restriction_lines
from kitchen.grammar.diners import Name
from kitchen.people.diner import Diner
from kitchen.people.person import Person
from kitchen.restrictions import Restrictions
from storage.records.table import DINERS, everyone, shown_here

_MOST_GUESSES = 3


def guest_card(turn: Turn, diner: Diner, just_told: Restrictions | None = None) -> tuple[Html, Keyboard]:
    words, is_member = turn.words, diner.id in turn.home.members
    is_someone_else = is_member and diner.id != turn.person_id
    lines = restriction_lines(words, just_told if is_someone_else and just_told else shown_here(turn, diner))
    warning = words("person.read_the_label") if just_told and _is_the_first_allergy(turn, just_told) else None
    if is_member:
        deny = Button(words("table.button.deny", name=diner.name), "guest.remove", diner.id, "danger")
        return join([words("table.said_of", name=diner.name), *lines, warning]), [[deny]]
    heading = words("table.regular" if diner.regular else "table.visitor", name=diner.name)
    hint = None if lines else words("table.any_needs", name=diner.name)
    change = words("table.button.visitor" if diner.regular else "table.button.regular")
    buttons = [
        Button(change, "guest.regular", f"{diner.id}:{int(not diner.regular)}"),
        Button(words("table.button.remove"), "guest.remove", diner.id, "danger"),
    ]
    return join([heading, *lines, hint, warning, who_eats(turn)]), [buttons]


async def say_added(turn: Turn, before: Diner, needs: Restrictions) -> None:
    """Its button takes back only what was new, so that undoing a joke leaves a real allergy."""
    words, new = turn.words, Person(restrictions=needs).allowing(before.restrictions).restrictions
    undo = Button(words("table.button.undo"), "guest.drop", await turn.keep(before.but(restrictions=new)), "danger")
    warning = words("person.read_the_label") if _is_the_first_allergy(turn, needs) else None
    seated = None if before.regular else who_eats(turn)
    lines = [words("table.of_several", names=[before.name]), *restriction_lines(words, needs), warning, seated]
    turn.say(join(lines), [[undo]])


def say_welcomed(turn: Turn, name: Name, diner: Diner, needs: Restrictions) -> None:
    """ "My husband" may be a member of the group already, and "my daughter" a child who is known by name."""
    text, buttons = guest_card(turn, diner, needs)
    alike = [one for one in everyone(turn) if (one.is_child if name.is_child else one.id in turn.home.members)]
    others = [one for one in alike if one.id not in (turn.person_id, diner.id)]
    may_be = others[:_MOST_GUESSES] if name.is_kinship and diner.id not in turn.home.members else []
    turn.say(text, [[same_person_button(turn, diner, member) for member in may_be], *buttons])


def _is_the_first_allergy(turn: Turn, told: Restrictions) -> bool:
    def allergies(restrictions: Restrictions) -> frozenset[str]:
        return restrictions.allergens | restrictions.foods

    known = [allergies(diner.restrictions) for diner in turn.home.drawer.shelf(DINERS).values()]
    return [one for one in known if one] == [allergies(told)]
