"""What is said of everyone at once: "siamo tutti vegetariani", "none of us eat liver"."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.rechecking import table_changed
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.people import restriction_lines, tonight_line
from kitchen.grammar import diets
from kitchen.people.told import Told
from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal
from storage.records.person import carry_out
from storage.records.table import everyone, note_needs

feature = Feature()


@feature.phrase("table.everyone")
async def nobody_here_eats(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "We're all vegetarian" may be said with guests at the door: a diet holds tonight, and for good at a tap."""
    (kind, what), words = next(iter(slots.items())), turn.words
    if not (needs := diets.read_list(what, turn.language, diets.diet if kind == "diets" else diets.not_eaten)):
        return False
    card = await turn.keep(needs)
    if needs.but(diets=frozenset()) != Restrictions():
        await for_everyone(turn, card)
        return True
    await carry_out(turn, Told(dinner=DinnerChange(diets=needs.diets)))
    turn.say(await tonight_line(turn), [[Button(words("table.button.for_good"), "table.everyone", card, "success")]])
    await table_changed(turn)
    return True


@feature.button("table.everyone")
async def for_everyone(turn: Turn, card: str) -> None:
    if not (needs := await turn.kept(Restrictions, card)):
        raise Refusal("table.too_old")
    await carry_out(turn, Told(avoids=needs))
    regulars = [diner for diner in everyone(turn) if diner.regular]
    for diner in regulars:
        if diner.id != turn.person_id:
            note_needs(turn, diner, needs)
    heading = turn.words("table.of_several", names=[diner.name for diner in regulars])
    turn.edit(join([heading, *restriction_lines(turn.words, needs)]))
    await table_changed(turn)
