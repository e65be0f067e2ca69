"""Recipes from files, pages and pasted text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from kitchen.importers.archive import Allowance, Archive, gunzip, is_gzip, is_zip
from kitchen.importers.decoding import decode
from kitchen.importers.recipes.apps import draft_of_fields, draft_of_record, drafts_of_table, recipes_of_backup
from kitchen.importers.recipes.cooklang import draft_of_cooklang, front_matter, is_cooklang
from kitchen.importers.recipes.draft import MOST_CHARACTERS, Draft
from kitchen.importers.recipes.text import (
    draft_of_text,
    has_a_method,
    has_ingredient_heading,
    is_announced,
    is_called_a_recipe,
)
from kitchen.importers.recipes.web import drafts_of_page, drafts_of_schema
from kitchen.importers.record import Record
from kitchen.importers.safe_json import read_json
from kitchen.recipes.recipe_book import MOST_RECIPES, OwnRecipe
from kitchen.value import Refusal, Value

_ONLY_RECIPES = (".paprikarecipes", ".paprikarecipe", ".cook", ".jsonld")
_NOTES = (".txt", ".md")
_MEMBERS = (*_ONLY_RECIPES, *_NOTES, ".json", ".zip", ".html", ".htm", ".csv")
_ENDS_AN_IMPORT = ("file.unpacks_too_big", "file.too_many_members")
_DEEPEST = 2  # Tandoor's export is a zip of zips, and a person may zip that again
_JSON = re.compile(r"(?:```\w*+\s++|(?://|#)[^\n]*+\s++){0,9}(?:\{|\[\s*+\{)")
_PAGE = re.compile(r"<(?:!doctype html|html|head|body|script|div|article)\b", re.IGNORECASE)


class Skipped(Value):
    name: str
    reason: str  # of the refusal


@dataclass(frozen=True, slots=True)
class Recipes:
    found: tuple[OwnRecipe, ...]
    skipped: tuple[Skipped, ...] = ()


def read_recipes(name: str, content: bytes, language: str) -> Recipes | None:
    """None where the file is something else. One bad recipe among others is skipped; alone, it is refused."""
    try:
        drafts = _bounded(drafts_in(name, content, Allowance()))
    except Refusal as refusal:
        if name.lower().endswith(_ONLY_RECIPES) or refusal.reason.startswith(("recipes.", *_ENDS_AN_IMPORT)):
            raise
        return None
    if any(isinstance(draft, Draft) or draft.name.lower().endswith(_ONLY_RECIPES) for draft in drafts):
        return _finished(drafts, name, language)
    if name.lower().endswith(_ONLY_RECIPES):
        raise Refusal("recipes.none")
    return None


def read_page(address: str, content: bytes, language: str) -> Recipes:
    """What a link led to: a page, or a file of recipes."""
    if _PAGE.search(content[:4096].decode("latin-1")):
        return _finished([*drafts_of_page(decode(content), address)], "", language)
    if recipes := read_recipes(PurePosixPath(address.partition("?")[0]).name, content, language):
        return recipes
    raise Refusal("recipes.none")


def is_recipe(text: str) -> bool:
    """Whether a text is a recipe even though nobody said so."""
    if len(text) > MOST_CHARACTERS:
        return False
    if not has_ingredient_heading(text):
        return (is_announced(text) and may_be_a_recipe(text)) or (is_called_a_recipe(text) and lists_amounts(text))
    draft = draft_of_text(text)
    return bool(draft.lines and (draft.steps or (draft.title and len(draft.lines) > 1)))


def lists_amounts(text: str) -> bool:
    """Whether a title is followed by measured ingredients, as a search or a wish is not."""
    draft = draft_of_text(text[:MOST_CHARACTERS])
    return bool(draft.title) and sum(any(map(str.isdigit, str(line))) for line in draft.lines) > 1


def may_be_a_recipe(text: str) -> bool:
    """Whether a text with no headings has the shape of one: ingredients, then steps."""
    if len(text) > MOST_CHARACTERS:
        return False
    draft = draft_of_text(text)
    is_laid_out = text.count("\n") > 1 or (bool(draft.title) and "?" not in text and has_a_method(draft))
    return is_laid_out and len(draft.lines) > 1 and bool(draft.steps)


def read_text(text: str, language: str) -> Recipes:
    """A text that is meant as a recipe, with headings or without."""
    if is_cooklang(text):
        title, _, rest = text.strip().partition("\n")
        draft = draft_of_cooklang(text, "") if re.search(r"[@#~]|^---|^>>", title) else draft_of_cooklang(rest, title)
    else:
        draft = draft_of_text(text[: MOST_CHARACTERS * 2])
    if not draft.lines:
        raise Refusal("recipes.none")
    return Recipes((draft.finished(language),))


def _bounded(drafts: Iterator[Draft | Skipped]) -> list[Draft | Skipped]:
    kept = []
    for draft in drafts:
        kept.append(draft)
        if len(kept) > MOST_RECIPES:
            raise Refusal("recipes.full", most=MOST_RECIPES)
    return kept


def _finished(drafts: list[Draft | Skipped], name: str, language: str) -> Recipes:
    found: dict[str, OwnRecipe] = {}
    skipped = [draft for draft in drafts if isinstance(draft, Skipped)]
    for draft in drafts:
        if isinstance(draft, Draft):
            try:
                page = draft.finished(language)
                found[page.id] = page
            except Refusal as refusal:
                if len(drafts) == 1:
                    raise
                skipped.append(Skipped(name=(draft.title or name)[:100], reason=refusal.reason))
    return Recipes(tuple(found.values()), tuple(skipped))


def drafts_in(name: str, content: bytes, allowance: Allowance, depth: int = 0) -> Iterator[Draft | Skipped]:
    """The recipes of any file, still in words."""
    if is_zip(content):
        yield from _members(Archive(content, allowance), depth) if depth <= _DEEPEST else ()
        return
    text = decode(gunzip(content, allowance) if is_gzip(content) else content).lstrip()
    path = PurePosixPath(name)
    title = path.stem.replace("_", " ").replace("-", " ").strip()
    title = title[:1].upper() + title[1:]
    if path.suffix.lower() == ".cook" and not _PAGE.match(text):
        if len(text) > MOST_CHARACTERS * 2:
            yield Draft(title, [], [text])
        elif (draft := draft_of_cooklang(text, title)).lines:
            yield draft
        elif is_recipe(text):
            yield draft_of_text(text)
    elif _JSON.match(text):
        yield from _documents(read_json(text))
    elif text.startswith("<") and _PAGE.search(text[:4096]):
        yield from drafts_of_page(text, "")
    elif path.suffix.lower() in ("", *_NOTES) and len(text) <= MOST_CHARACTERS and is_cooklang(text):
        yield draft_of_cooklang(text, title)
    elif rows := drafts_of_table(text):
        yield from rows
    elif len(text) <= MOST_CHARACTERS:  # a note; Chowdown's are all front matter
        metadata, body = front_matter(text)
        facts = draft_of_fields(metadata)
        if (draft := draft_of_text(body) if is_recipe(body) else facts).lines:
            said = {
                field: getattr(facts, field) or getattr(draft, field) for field in ("servings", "minutes", "source")
            }
            yield replace(draft, title=facts.title or draft.title or title, **said)


def _members(archive: Archive, depth: int) -> Iterator[Draft | Skipped]:
    for name in archive.names():
        if name.lower().endswith(_MEMBERS):
            short = PurePosixPath(name).name[-100:]
            try:
                drafts = _bounded(drafts_in(name, archive.read(name), archive.allowance, depth + 1))
            except Refusal as refusal:
                if refusal.reason in (*_ENDS_AN_IMPORT, "recipes.full"):
                    raise
                drafts = [Skipped(name=short, reason=refusal.reason)]
            # Every recipe of Tandoor's is a `recipe.json`: the zip around it has the name that tells which.
            if name.lower().endswith(".zip") and len(drafts) == 1 and isinstance(drafts[0], Skipped):
                drafts = [drafts[0].but(name=short)]
            yield from drafts or [Skipped(name=short, reason="recipes.none")]


def _documents(document: object) -> Iterator[Draft]:
    record = Record(document)
    if record.has("pantry"):  # Ubaldo's own export, which has its own reader
        return
    if record.has("recipes_ingredients"):
        records = list(recipes_of_backup(record))
    else:
        listed = document if isinstance(document, list) else record.each("items") + record.each("recipes")
        records = [record, *map(Record, listed)]
    is_schema = any(entry.has("@type", "@graph") and not entry.has("slug") for entry in records)
    drafts = [] if is_schema else list(filter(None, map(draft_of_record, records)))
    yield from drafts or drafts_of_schema(document)
