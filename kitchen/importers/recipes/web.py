"""Recipes on web pages: the sites that recipe-scrapers knows, schema.org on any other, and at last the page's words."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.importers.recipes.apps import draft_of_fields
from kitchen.importers.recipes.draft import MOST_INGREDIENTS, Draft
from kitchen.importers.recipes.text import draft_of_text, has_ingredient_heading
from kitchen.importers.recipes.words import minutes_of, plain, servings_of
from kitchen.importers.record import Record
from kitchen.importers.safe_json import read_json
from kitchen.lexicon.names import mentions
from kitchen.recipes.recipe_book import MOST_RECIPES
from kitchen.value import Refusal

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

MOST_TAGS = 60_000
_MOST_SCRIPTS = 50
_AN_INGREDIENT = re.compile(r"[\d¼½¾⅓⅔][^=]{,80}|[^:\d]{,40} [\d,]+ ?\w{,2}")  # and not a step, or "Sugar: 3 g"
_NO_SITE = "https://recipe.invalid/"
_OWN_ADDRESS = 'link[rel="canonical"], meta[property="og:url"], meta[name="og:url"], base[href], link[hreflang]'
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|\n *url: )(\S+)")  # as browsers and SingleFile note it
# A PropertyValue gives its unit as a UN/CEFACT code.
_UNIT_CODES = {"G21": "cup", "G24": "tbsp", "G25": "tsp", "GRM": "g", "KGM": "kg", "ONZ": "oz", "LBR": "lb"}
_UNIT_CODES |= {"MLT": "ml", "CLT": "cl", "DLT": "dl", "LTR": "l", "C62": "", "H87": ""}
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


def drafts_of_page(page: str, address: str) -> list[Draft]:
    """The one recipe of a page, or all those of an app's export. A saved page has its address inside it."""
    from bs4 import BeautifulSoup

    is_an_export = re.search(r'itemprop="recipeDirections"|id ?= ?"recipeIngredient_header"', page)
    if page.count("<") > MOST_TAGS * (5 if is_an_export else 1):
        raise Refusal("recipes.page_too_big", most=MOST_TAGS)
    soup = BeautifulSoup(page, "lxml")
    if is_an_export and (exported := soup.select("body > div.recipe, div.recipe-details")):
        return [draft_of_fields(_fields_in(recipe)) for recipe in exported]
    stated = (str(tag.get("href") or tag.get("content")) for tag in soup.select(_OWN_ADDRESS))
    addresses = [it for it in (address, *_SAVED_FROM.findall(page[:4096]), *stated) if it.startswith("http")]
    marked = next((draft for draft in _marked_up(page, soup, addresses) if draft.lines), None)
    shown = _shown(soup)
    draft = _completed(marked, shown) if marked and shown else marked or shown
    if not draft or not draft.lines:
        raise Refusal("recipes.none")
    return [replace(draft, source=next(iter(addresses), draft.source))]


def _fields_in(recipe: "Tag") -> Record:
    """Copy Me That names a field by its id, and Recipe Keeper by its itemprop."""
    return Record(
        {
            str(tag.get("itemprop") or tag["id"]): tag.get("content")
            or "\n".join(" ".join(part.get_text(" ").split()) for part in tag.select("li, p") or [tag])
            for tag in reversed(recipe.select("[itemprop], [id]"))
        }
    )


def _completed(marked: Draft, shown: Draft) -> Draft:
    """Some sites mark up only a part of what they show: a measured food that the markup lacks is added."""

    def foods(line: object) -> set[FoodId]:
        return {mention.food for language in LANGUAGES for mention in mentions(str(line), language)}

    def is_measured(line: object) -> bool:
        return any(map(str.isnumeric, str(line)))

    listed = {food for line in marked.lines[:MOST_INGREDIENTS] for food in foods(line)}
    # With no steps to end it, the list runs on into the rest of the page.
    lines = shown.lines if shown.steps and len(shown.lines) <= MOST_INGREDIENTS else []
    if not any(map(is_measured, marked.lines)) and any(map(is_measured, lines)):
        covered = {food for line in lines for food in foods(line)}
        return replace(marked, lines=[*lines, *(line for line in marked.lines if foods(line) - covered)])
    lacking = [
        line
        for line in lines
        if _AN_INGREDIENT.fullmatch(str(line)) and (named := foods(line)) and named.isdisjoint(listed)
    ]
    return replace(marked, lines=[*marked.lines, *lacking])


def _marked_up(page: str, soup: "BeautifulSoup", addresses: Sequence[str]) -> Iterator[Draft]:
    from recipe_scrapers import scraper_exists_for

    if address := next((it for it in addresses if _or(False, partial(scraper_exists_for, it))), None):
        yield _scraped(page, address)
    for script in soup.select('script[type*="ld+json" i]', limit=_MOST_SCRIPTS):
        with suppress(Refusal):
            yield from map(_of_node, islice(_recipes(read_json(script.get_text())), _MOST_SCRIPTS))
    if "itemscope" in page:
        yield _scraped(page, _NO_SITE)
    # A page that does not say where it is from links mostly to its own site.
    for host, _ in Counter(re.findall(r"//(?:\w{1,20}\.)?([\w-]{1,63}\.[a-z.]{2,10})/", page)).most_common(3):
        if not address and scraper_exists_for(f"https://{host}/"):
            yield _scraped(page, f"https://{host}/")


def _shown(soup: "BeautifulSoup") -> Draft | None:
    """The recipe as a reader sees it, by the page's headings."""
    from bs4.element import PreformattedString

    for tag in soup.find_all(_NOT_THE_RECIPE):
        tag.extract()
    title = soup.find("h1") or soup.find("title")
    body = soup.find("article") or soup.find("main") or soup
    text = "".join(
        re.sub(r"\s+", " ", node) if isinstance(node, str) else "\n" * (getattr(node, "name", "") in _BLOCKS)
        for node in body.descendants
        if not isinstance(node, PreformattedString)  # a comment or a declaration
    )
    return replace(draft_of_text(text), title=title.get_text(" ")) if title and has_ingredient_heading(text) else None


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
    lines = max(lines, _lines_within(fields.get("recipeIngredient") or fields.get("ingredients")), key=len)
    return Draft(
        title=str(_or("", lambda: scraper.title())),
        lines=[_UNIT_CODE.sub(lambda code: _UNIT_CODES[code[1]], line) for line in lines],
        steps=_or([], lambda: list(map(str, scraper.instructions_list()))),
        servings=servings_of(max(map(str, yields if isinstance(yields, list) else [yields]), key=len)),  # "24 cookies"
        minutes=total or sum(phases) or minutes_of(str(_or("", lambda: scraper.total_time()))),
    )


def _lines_within(field: object) -> list[str]:
    """The lines of a field that holds several in one text, which the library would run together."""
    texts = field if isinstance(field, list) else [field]
    if not all(isinstance(text, str) for text in texts):
        return []
    # In one item of several, only a tag is a break: a newline is how the source was wrapped.
    whole = "\n".join(" ".join(str(text).split()) if len(texts) > 1 else str(text) for text in texts)
    lines = [line for line in plain(whole).splitlines() if line.strip()]
    return lines if len(lines) > len(texts) else []


def _or(nothing: T, read: Callable[[], Any]) -> T:
    """A scraper tells of a missing field with whatever exception its code happens to hit."""
    try:
        found: T = read()
    except Exception:
        return nothing
    return found or nothing
