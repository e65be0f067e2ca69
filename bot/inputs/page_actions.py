"""The actions that a page may send, and the version that keeps a stale page from overwriting a change."""

import hashlib
from collections.abc import Mapping

from bot.turn import Turn
from kitchen.actions import household, imports, keeping, pantry, people, plan, recipes, screen, shopping, table, tasks
from kitchen.actions.action import Action
from kitchen.importers.preview import Preview
from storage.home import ADDRESS
from storage.records.dinners import dinner_log
from storage.records.plan import PLAN
from storage.records.recipes import recipe_book
from storage.records.shopping import shopping_list
from storage.request_context import CHAT, RULES

_ON_THE_LIST = (shopping.AddToList, shopping.ChangeList, shopping.RemoveFromList, shopping.TickList)
_OF_THE_STOCK = (pantry.UseStock, pantry.FinishStock, pantry.WasteStock, pantry.CountStock, keeping.HandleFood)

# The commands that a box of free text may be for, each with what else a sentence in that box may ask.
SAID_IN_A_BOX: Mapping[str, tuple[type[Action], ...]] = {
    "add": (pantry.AddStock, keeping.SaveLeftovers, keeping.EatLeftovers, *_OF_THE_STOCK, *_ON_THE_LIST),
    "buy": _ON_THE_LIST,
    "guest": (table.AddDiners, table.CountIn, table.CountOut),
}

# Each with the fields that a person fills in. The others must come back as the page was given them.
ALLOWED: Mapping[type[Action], set[str]] = {
    screen.EditLots: {"tickets", "amount", "expires", "place"},
    screen.LabelFoods: {"foods", "allergens", "origin"},
    screen.RewriteRecipe: {"title", "servings", "minutes", "ingredients", "steps"},
    screen.EditLine: {"amount"},
    screen.CookedAsShown: set(),
    screen.CloseScreens: set(),
    keeping.RemoveLots: {"tickets"},
    shopping.TickLine: {"ticked"},
    shopping.RemoveFromList: set(),
    shopping.PutAway: set(),
    shopping.ListShortfall: set(),
    plan.MakePlan: set(),
    plan.MoveMeal: {"to"},
    plan.SwapMeal: set(),
    plan.PinMeal: {"dish"},
    plan.SetPinned: set(),
    plan.DropMeal: set(),
    plan.ShopForPlan: set(),
    recipes.CookRecipe: set(),
    recipes.StarRecipe: set(),
    recipes.DeleteRecipe: set(),
    tasks.StartTimer: set(),
    imports.FixRow: {"words"},
    imports.SwapColumns: set(),
    imports.ShowPreview: set(),
    imports.BookPreview: set(),
    imports.DiscardPreview: set(),
    people.SetName: {"called"},
    people.PickRestriction: {"holds"},
    people.LiftHold: set(),
    people.ClaimHold: set(),
    table.SetRegular: set(),
    table.RemoveDiner: set(),
    table.CountIn: set(),
    table.CountOut: set(),
    household.SetHouseRules: {"minutes", "pans"},
    household.SetLanguage: {"language"},
    household.SetRegion: {"measures"},
    household.SetTimezone: {"zone"},
}


async def version(turn: Turn, action: Action) -> str:
    """It changes with what the action would overwrite, and only this chat's secret can make it."""
    fixed = action.model_dump_json(exclude=ALLOWED[type(action)])
    text = f"{turn.person_id}\n{action.name}\n{fixed}\n{await _at_stake(turn, action)!a}"
    return hashlib.blake2s(text.encode(), key=turn.chat[CHAT].seal.encode(), digest_size=9).hexdigest()


async def _at_stake(turn: Turn, action: Action) -> object:
    """A lot's ticket is a version already, and a tick says which way it goes."""
    state = turn.home.state
    match action:
        case shopping.PutAway():
            return sorted(line.model_dump_json() for line in shopping_list(turn.home).ticked())
        case shopping.RemoveFromList():
            lines = shopping_list(turn.home).lines.values()
            return sorted(line.model_dump_json() for line in lines if line.food in action.foods)
        case plan.MoveMeal() | plan.SwapMeal() | plan.PinMeal() | plan.SetPinned() | plan.DropMeal():
            # A move may land on any day, but takes nothing away there.
            meals = state[PLAN].meals if isinstance(action, plan.MoveMeal) else state[PLAN].dishes(action.day)
            return [(meal.day == action.day and meal.id, meal.day, meal.pinned, meal.cooked) for meal in meals]
        case screen.EditLine():
            line = shopping_list(turn.home).lines.get(action.line)
            return line and line.model_dump_json(exclude={"ticked"})
        case screen.CookedAsShown():
            return [dinner.at for dinner in dinner_log(turn.home).in_order()]
        case screen.RewriteRecipe() | recipes.DeleteRecipe():
            page = (await recipe_book(turn)).pages.get(action.dish)
            return page and page.recipe.model_dump_json()
        case imports.FixRow():
            preview = await turn.kept(Preview, action.card)
            return preview and [_of_a_row(preview, at) for at in range(len(preview.rows))[action.row : action.row + 1]]
        case imports.BookPreview() | imports.SwapColumns() | imports.DiscardPreview():
            preview = await turn.kept(Preview, action.card)
            return preview and [_of_a_row(preview, at) for at in range(len(preview.rows))]
        case household.SetHouseRules():
            return state[RULES].minutes, state[RULES].pans
        case household.SetRegion():
            return turn.home.dialect.region.measures
        case household.SetTimezone():
            return state[ADDRESS].timezone
    return None


def _of_a_row(preview: Preview, at: int) -> tuple[str, bool]:
    """A label holds sets, whose order differs from one process to the next."""
    return preview.rows[at].model_dump_json(exclude={"label"}), at in preview.dropped
