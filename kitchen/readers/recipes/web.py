"""Recipes on web pages: the sites that recipe-scrapers knows, schema.org on any other, and at last the page's words."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from kitchen.quantity import Unit
from kitchen.readers.recipes.draft import Draft
from kitchen.readers.recipes.text import draft_of_text, has_ingredient_heading
from kitchen.readers.recipes.words import minutes_of, servings_of
from kitchen.readers.safe_json import read_json
from kitchen.recipe_book import MOST_RECIPES
from kitchen.value import Refusal

MOST_TAGS = 60_000
_MOST_SCRIPTS = 50
_NO_SITE = "https://recipe.invalid/"
# A PropertyValue gives its unit as a UN/CEFACT code.
_UNIT_CODES = {
    "G21": Unit.CUP,
    "G24": Unit.TBSP,
    "G25": Unit.TSP,
    "GRM": Unit.G,
    "MLT": Unit.ML,
    "KGM": "kg",
    "LTR": "l",
    "DLT": "dl",
    "CLT": "cl",
    "ONZ": "oz",
    "LBR": "lb",
    "C62": "",
    "H87": "",
}
_UNIT_CODE = re.compile(rf"(?<=\d )({'|'.join(_UNIT_CODES)})\b")
_BLOCKS = ("p", "li", "br", "tr", "div", "h1", "h2", "h3", "h4", "h5", "h6")
_NOT_THE_RECIPE = ("script", "style", "nav", "footer", "aside", "form", "noscript", "template", "svg")

T = TypeVar("T")


def drafts_of_schema(document: object) -> list[Draft]:
    """Every schema.org Recipe in a JSON-LD document."""
    recipes = _recipes(document)
    if len(recipes) > MOST_RECIPES:
        raise Refusal("recipes.full", most=MOST_RECIPES)
    drafts = [_of_node(node) for node in recipes]
    # Beside a whole recipe, a bare name is a link to another page.
    return [draft for draft in drafts if draft.lines or draft.steps] or drafts


def draft_of_page(page: str, address: str) -> Draft:
    if page.count("<") > MOST_TAGS:
        raise Refusal("recipes.page_too_big", most=MOST_TAGS)
    for draft in _readings(page, address):
        if draft.lines:
            return replace(draft, source=address or draft.source)
    raise Refusal("recipes.none")


def _readings(page: str, address: str) -> Iterator[Draft]:
    from bs4 import BeautifulSoup
    from bs4.element import PreformattedString
    from recipe_scrapers import scraper_exists_for

    if address and scraper_exists_for(address):
        yield _scraped(page, address)
    soup = BeautifulSoup(page, "lxml")
    for script in soup.select('script[type*="ld+json" i]', limit=_MOST_SCRIPTS):
        with suppress(Refusal):
            yield from map(_of_node, islice(_recipes(read_json(script.get_text())), _MOST_SCRIPTS))
    if "itemscope" in page:
        yield _scraped(page, _NO_SITE)
    for tag in soup.find_all(_NOT_THE_RECIPE):
        tag.extract()
    title = soup.find("h1") or soup.find("title")
    body = soup.find("article") or soup.find("main") or soup
    text = "".join(
        re.sub(r"\s+", " ", node) if isinstance(node, str) else "\n" * (getattr(node, "name", "") in _BLOCKS)
        for node in body.descendants
        if not isinstance(node, PreformattedString)  # a comment or a declaration
    )
    if title and has_ingredient_heading(text):
        yield replace(draft_of_text(text), title=title.get_text(" "))


def _recipes(document: object) -> list[dict[str, Any]]:
    """The parts of a recipe that share an `@id` are put together."""
    recipes: dict[object, dict[str, Any]] = {}
    for node in _recipe_nodes(document):
        key = str(node["@id"]) if node.get("@id") else len(recipes)
        recipes[key] = node | recipes.get(key, {})
    return list(recipes.values())


def _recipe_nodes(node: object) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and re.search(r"\brecipe\b", str(node.get("@type")), re.IGNORECASE):
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _recipe_nodes(child)


def _of_node(node: dict[str, Any]) -> Draft:
    """recipe-scrapers knows the many shapes of schema.org, and reads them only from a page."""
    alone = {key: value for key, value in node.items() if key != "image"}
    alone |= {"@context": "https://schema.org", "@type": "Recipe"}
    if isinstance(lines := alone.get("recipeIngredient"), str):
        alone["recipeIngredient"] = lines.splitlines()
    script = json.dumps(alone, default=str).replace("<", "\\u003c")
    draft = _scraped(f'<script type="application/ld+json">{script}</script>', _NO_SITE)
    return replace(draft, source=node["url"] if isinstance(node.get("url"), str) else "")


def _scraped(page: str, address: str) -> Draft:
    from recipe_scrapers import scrape_html

    scraper: Any = _or(None, lambda: scrape_html(page, address, supported_only=False, best_image=False))
    fields: dict[str, Any] = _or({}, lambda: dict(scraper.schema.data))
    # The library takes the longer end of "4-6", and does not know "1 ora".
    yields = fields.get("recipeYield") or _or("", lambda: scraper.yields())
    total, *phases = (minutes_of(str(fields.get(key) or "")) or 0 for key in ("totalTime", "prepTime", "cookTime"))
    lines: list[str] = _or([], lambda: list(map(str, scraper.ingredients())))
    return Draft(
        title=str(_or("", lambda: scraper.title())),
        lines=[_UNIT_CODE.sub(lambda code: _UNIT_CODES[code[1]], line) for line in lines],
        steps=_or([], lambda: list(map(str, scraper.instructions_list()))),
        servings=next(
            filter(None, (servings_of(str(y)) for y in (yields if isinstance(yields, list) else [yields]))), None
        ),
        minutes=total or sum(phases) or minutes_of(str(_or("", lambda: scraper.total_time()))),
    )


def _or(nothing: T, read: Callable[[], Any]) -> T:
    """A scraper tells of a missing field with whatever exception its code happens to hit."""
    try:
        found: T = read()
    except Exception:
        return nothing
    return found or nothing
