"""How the table, and a child or a guest at it, are shown."""

from bot.buttons import Button, Keyboard
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import choices, cook_button, table_button, tick_box
from bot.views.people import restriction_lines, tonight_line
from kitchen.actions.people import DropTonightDiets, SetTonight
from kitchen.actions.table import (
    AskWho,
    CountIn,
    CountOut,
    MergeDiners,
    RemoveDiner,
    SetFamily,
    SetRegular,
    ShowDiners,
    ShowTable,
)
from kitchen.people.diner import Diner, is_called
from kitchen.people.tonight import MOST_DINERS, USUAL_MINUTES
from kitchen.restrictions import OBSERVED, Diet, Restrictions
from storage.records.table import DINERS, FAMILY_SIZE, diners, doubles, eats, everyone, order_for, shown_here, unnamed

MOST_SHOWN = 40
_MOST_ON_DINNER = 12
_A_SMALL_TABLE = 4


def who_eats(turn: Turn) -> Html:
    words, out = turn.words, who_is_out(turn)
    eating = [diner.name for diner in diners(turn)[:MOST_SHOWN]] or [words("talk.someone")]
    if (others := min(unnamed(turn), (turn.tonight.diners or MOST_DINERS) - len(eating))) > 0:
        eating.append(words("table.others", count=others))
    return join([words("table.eating", names=eating), words("table.out", names=out) if out else None])


def who_is_out(turn: Turn) -> list[str]:
    return [diner.name for diner in everyone(turn) if diner.regular and not eats(turn, diner)][:MOST_SHOWN]


async def table_page(turn: Turn, *, unfolded: bool = False) -> tuple[Html, Keyboard]:
    """Every guest there ever was would fill the screen, so at a large table they wait behind a button."""
    words, people = turn.words, everyone(turn)[:MOST_SHOWN]
    details = [
        Button(words("table.button.about", name=diner.name), ShowDiners(who=(diner.id,)), anew=True)
        for diner in everyone(turn)
        if diner.id in turn.home.state.map(DINERS) and diner.id not in turn.home.members.keys() - {turn.person_id}
    ]
    if len(people) > _A_SMALL_TABLE and not unfolded:
        people = [diner for diner in people if diner.regular or eats(turn, diner)]
        details = [Button(words("table.button.all"), ShowTable(unfolded=True))]
    switches = [_switch(turn, diner, "all" if unfolded else "") for diner in people] if len(people) > 1 else []
    servings = words("table.servings", count=(await order_for(turn)).servings)
    same = [[same_person_button(turn, guest, member)] for guest, member in doubles(turn)]
    fewer = Button(words("table.button.fewer"), SetFamily(size=turn.home.state[FAMILY_SIZE] - 1, on_page=True))
    last = [Button(words("table.button.add"), AskWho()), *([fewer] if unnamed(turn) else [])]
    return join([who_eats(turn), servings, words("table.hint") if switches else None]), [switches, details, *same, last]


async def tonight_page(turn: Turn) -> tuple[Html, Keyboard]:
    """Each button holds the value that it sets, so a second tap changes nothing more."""
    words, order, tonight, setting = turn.words, await order_for(turn), turn.tonight, SetTonight(on_page=True)
    counts = [
        Button(words(label), setting.but(diners=count))
        for label, count in (("tonight.button.fewer", order.servings - 1), ("tonight.button.more", order.servings + 1))
        if 1 <= count <= MOST_DINERS
    ]
    minutes = {count: words("tonight.minutes", count=count) for count in USUAL_MINUTES}
    times = choices(words, setting, "minutes", minutes, order.minutes)
    diets = [_diet_box(turn, diet) for diet in Diet if diet in tonight.diets or diet not in OBSERVED]
    people = [diner for diner in everyone(turn) if diner.regular or eats(turn, diner)][:_MOST_ON_DINNER]
    switches = [_switch(turn, diner, "dinner") for diner in people] if len(people) > 1 else []
    no_wish = [Button(words("tonight.button.no_wish"), setting.but(wish=""))] if tonight.wish else []
    text = join([await tonight_line(turn), who_eats(turn) if switches else None, words("tonight.hint")])
    return text, [counts, switches, [table_button(turn)], times, diets, no_wish, [cook_button(turn)]]


def diner_card(turn: Turn, diner: Diner, just_told: Restrictions | None = None) -> tuple[Html, Keyboard]:
    """Of another member it shows only what was just told, and they can deny it."""
    words, is_member = turn.words, diner.id in turn.home.members
    is_someone_else = is_member and diner.id != turn.person_id
    lines = restriction_lines(words, just_told if is_someone_else and just_told else shown_here(turn, diner))
    warning, remove = label_warning(turn, just_told) if just_told else None, RemoveDiner(who=diner.id)
    if is_member:
        deny = Button(words("table.button.deny", name=diner.name), remove, style="danger")
        return join([words("table.said_of", name=diner.name), *lines, warning]), [[deny]]
    heading = words("table.regular" if diner.regular else "table.visitor", name=diner.name)
    hint = None if lines else words("table.any_needs", name=diner.name)
    change = words("table.button.visitor" if diner.regular else "table.button.regular")
    buttons = [
        Button(change, SetRegular(who=(diner.id,), regular=not diner.regular)),
        Button(words("table.button.remove"), remove, style="danger"),
    ]
    return join([heading, *lines, hint, warning, who_eats(turn)]), [buttons]


def label_warning(turn: Turn, told: Restrictions) -> Html | None:
    """Only with the table's first allergy."""
    known = [one.restrictions.allergens | one.restrictions.foods for one in turn.home.state.map(DINERS).values()]
    is_first = [one for one in known if one] == [told.allergens | told.foods]
    return turn.words("person.read_the_label") if is_first else None


def same_person_button(turn: Turn, guest: Diner, member: Diner) -> Button:
    key = "table.button.same" if is_called(member.name, guest.name) else "table.button.is"
    return Button(turn.words(key, name=member.name), MergeDiners(guest=guest.id, into=member.id), anew=True)


def _switch(turn: Turn, diner: Diner, page: str) -> Button:
    key, kind = ("table.button.eats", CountOut) if eats(turn, diner) else ("table.button.out", CountIn)
    return Button(turn.words(key, name=diner.name), kind(who=(diner.id,)).but(page=page))


def _diet_box(turn: Turn, diet: Diet) -> Button:
    is_on, diets = diet in turn.tonight.diets, frozenset({diet})
    action = DropTonightDiets(diets=diets) if is_on else SetTonight(diets=diets, on_page=True)
    return tick_box(turn.words, turn.words(f"person.diet.{diet}"), is_on, action)
