"""What holds for tonight's dinner alone."""

from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.notices.household import Exporting
from bot.notices.people import TableChanged
from bot.rendering.markup import Html
from bot.turn import Turn
from bot.views.buttons import cook_button
from bot.views.people import diet_names, dinner_change, tonight_line
from bot.views.table import tonight_page
from kitchen.actions.people import DropTonightDiets, NewEvening, SetTonight, ShowTonight
from kitchen.actions.table import SetFamily
from kitchen.people.person import stricter_than
from kitchen.people.told import Told
from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal
from storage.home import ADDRESS
from storage.records.person import carry_out
from storage.records.proposals import move_on, waiting_tonight
from storage.records.table import DINERS, FAMILY_SIZE, clear_answers

feature = Feature()


@feature.does(ShowTonight)
async def show(turn: Turn, _: ShowTonight) -> None:
    turn.edit(*await tonight_page(turn))


@feature.describes(SetTonight)
async def what_changes(turn: Turn, told: SetTonight) -> Html:
    return turn.words("tonight.action.set", what=dinner_change(turn.words, _change(told)))


@feature.does(SetTonight)
async def set_tonight(turn: Turn, told: SetTonight) -> None:
    """A looser diet takes a stricter one's place only after a yes."""
    stricter = turn.tonight.diets & stricter_than(Restrictions(diets=told.diets)).diets
    await carry_out(turn, Told(dinner=_change(told).but(diets=told.diets | stricter)))
    if stricter:
        await do(turn, DropTonightDiets(diets=stricter))
    if told.on_page:
        turn.edit(*await tonight_page(turn))
    else:
        turn.say(await tonight_line(turn), [_next_steps(turn, told.diners or 0)])
    await turn.announce(TableChanged())


@feature.describes(DropTonightDiets)
async def which_diets(turn: Turn, drop: DropTonightDiets) -> Html:
    if not (held := drop.diets & turn.tonight.diets):
        raise Refusal("tonight.no_such_diet")
    return turn.words("tonight.action.allow", diets=diet_names(turn.words, held))


@feature.does(DropTonightDiets)
async def drop_diets(turn: Turn, drop: DropTonightDiets) -> None:
    await carry_out(turn, Told(dinner=DinnerChange(drop_diets=drop.diets)))
    turn.say(await tonight_line(turn))
    await turn.announce(TableChanged())


@feature.does(NewEvening)
async def start_over(turn: Turn, _: NewEvening) -> None:
    move_on(turn)
    await turn.new_session()
    if turn.caller.chat == turn.home.state[ADDRESS].chat:
        clear_answers(turn)
    turn.say(turn.words("tonight.new"))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["tonight"] = turn.tonight.model_dump(mode="json")


def _change(told: SetTonight) -> DinnerChange:
    return DinnerChange(**told.model_dump(exclude={"on_page"}))


def _next_steps(turn: Turn, count: int) -> list[Button]:
    """An open card is kept or replaced by itself. The first number of diners that a house gives may be its size."""
    cook = [cook_button(turn)] if turn.home.pantry.lots and not waiting_tonight(turn) else []
    is_unknown = not turn.home.state.map(DINERS) and not turn.home.state[FAMILY_SIZE]
    always = Button(turn.words("table.button.always", count=count), SetFamily(size=count), anew=True)
    return [always, *cook] if is_unknown and count > len(turn.home.members) else cook
