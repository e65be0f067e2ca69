"""Reading what is asked of the recipe book, and a recipe or a link that is sent to it."""

from kitchen.actions.plan import CookPlanned
from kitchen.actions.recipes import (
    AddRecipes,
    CheckRecipe,
    EditRecipe,
    ImportRecipes,
    OpenRecipe,
    PreviewRecipes,
    SearchRecipes,
)
from kitchen.grammar.amending import is_a_booking
from kitchen.grammar.diets import diet
from kitchen.grammar.dish_names import meal_goes_by
from kitchen.grammar.phrases import phrases
from kitchen.importers.recipes import is_recipe, lists_amounts
from kitchen.importers.recipes.correcting import corrected
from kitchen.importers.recipes.words import split_servings
from kitchen.lexicon.names import exact
from kitchen.recipes import browsing
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers


@readers.command("recipes")
def recipes(text: str, context: Context) -> Actions:
    """Here a recipe is meant, so one without headings is read too."""
    is_one = "\n" in text.strip() or lists_amounts(text)
    asked = ImportRecipes(text=text) if is_one else SearchRecipes(query=text)
    return link(text, context) or pasted(text, context) or [asked]


def link(text: str, _: Context) -> Actions:
    return [ImportRecipes(text=text)] if browsing.shared_link(text) else []


def pasted(text: str, _: Context) -> Actions:
    return [ImportRecipes(text=text)] if is_recipe(text) else []


@readers.phrase("show_recipe")
def show_recipe(slots: Slots, context: Context) -> Actions:
    return _planned_today(slots, context) or ([SearchRecipes(query=slots["dish"])] if _named(slots, context) else [])


def _planned_today(slots: Slots, context: Context) -> Actions:
    """It comes before the books."""
    today = (meal for meal in context.plan.to_cook(context.today) if meal.day == context.today and meal.recipe)
    meant = [meal for meal in today if meal_goes_by(meal, slots["dish"], context.language)]
    return [CookPlanned(day=meal.day, kind=meal.kind, meal=meal.id) for meal in meant[:1]]


@readers.phrase("recipe_for_so_many")
def for_so_many(slots: Slots, context: Context) -> Actions:
    query = f"{slots['dish']} for {slots['count']}"
    return show_recipe({"dish": query}, context) if split_servings(query)[1] else []


@readers.phrase("recipes_of_a_kind")
def of_a_kind(slots: Slots, context: Context) -> Actions:
    """Any words fit before "recipes", so they must be a diet, a food or a dish."""
    kind, language = slots["dish"], context.language
    return [SearchRecipes(query=kind)] if diet(kind, language) or exact(kind, language) else show_recipe(slots, context)


@readers.phrase("find_recipe")
def find_recipe(slots: Slots, context: Context) -> Actions:
    """A model may know a dish that no book has, and reads a long wish better than a search does."""
    found: Actions = of_a_kind(slots, context) if context.has_model else [SearchRecipes(query=slots["dish"])]
    return _planned_today(slots, context) or found


@readers.phrase("can_i_make")
def can_i_make(slots: Slots, context: Context) -> Actions:
    return [CheckRecipe(dish=slots["dish"])] if _named(slots, context) or not context.has_model else []


@readers.phrase("change_recipe")
def change_recipe(slots: Slots, context: Context) -> Actions:
    """Its page has the buttons that correct and delete it."""
    own = [dish for dish in _named(slots, context) if dish in context.book.pages]
    if own and "count" in slots:
        return [EditRecipe(dish=own[0], correction=f"{slots['count']} servings")]
    return [OpenRecipe(dish=own[0])] if own else []


@readers.answer(EditRecipe)
def correction(text: str, asked: EditRecipe, context: Context) -> Actions:
    page = context.book.pages.get(asked.dish)
    return [asked.but(correction=text)] if page and corrected(page, text, context.language) else []


@readers.answer(PreviewRecipes)
def correction_of_a_preview(text: str, shown: PreviewRecipes, context: Context) -> Actions:
    if any(phrases(text, context.language, "preview.yes")):
        return [AddRecipes(found=shown.found)]
    if is_a_booking(text, context.language, context.today):
        return []
    return [PreviewRecipes(found=(page,))] if (page := corrected(shown.found[0], text, context.language)) else []


def _named(slots: Slots, context: Context) -> list[str]:
    return browsing.named(split_servings(slots["dish"])[0], context.book, context.language)
