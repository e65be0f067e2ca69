"""Cooklang: steps in which `@food{amount%unit}`, `#pan{}` and `~{time}` are marked."""

import re
from dataclasses import replace
from decimal import Decimal

from kitchen.importers.recipes.apps import draft_of_fields
from kitchen.importers.recipes.draft import Draft
from kitchen.importers.recipes.ingredients import Fields
from kitchen.importers.record import Record

_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_OLD_METADATA = re.compile(r"^>>(.*)$", re.MULTILINE)
_COMMENT = re.compile(r"\[-.*?(?:-\]|\Z)|^[ \t]*+--(?!-)[^\n]*\n?|(?<!-)--(?!-)[^\n]*", re.DOTALL | re.MULTILINE)
_MARKED = re.compile(
    r"(?<!\\)(?P<kind>[@#~])(?P<modifiers>[?&+@-]{0,3})"
    r"(?:(?P<name>(?:[^\s@#~{}][^@#~{}]{0,100})?)\{(?P<amount>[^{}]{0,100})\}|(?P<word>[\w\U0001f300-\U0001faff]++))"
    r"(?:\((?P<note>[^()]{0,200})\))?"
)
_SIGNATURE = re.compile(r"@[^\s@#~{}][^@#~{}\n]{0,100}\{[^{}\n]{0,100}\}")


def is_cooklang(text: str) -> bool:
    return bool(_SIGNATURE.search(text))


def front_matter(text: str) -> tuple[Record, str]:
    """The metadata, and the rest. It is read line by line: much of it, as people write it, is not valid YAML."""
    front, parent = _FRONT_MATTER.match(text), ""
    fields: dict[str, str] = {}
    for line in [*(front[1].splitlines() if front else ()), *map(str.strip, _OLD_METADATA.findall(text))]:
        key, _, value = line.partition(":")
        if item := re.match(r"\s*-\s+(.*)", line):
            fields[parent] = f"{fields.get(parent, '')}\n{item[1]}"
        elif key.strip():
            parent = parent if key[0].isspace() else key
            fields[f"{parent}.{key.strip()}" if key[0].isspace() else key] = value.strip().strip("\"'")
    return Record(fields), _OLD_METADATA.sub("", text[front.end() if front else 0 :])


def draft_of_cooklang(text: str, title: str) -> Draft:
    """`title` is the file's name, which the metadata may overrule."""
    metadata, body = front_matter(text)
    facts, body = draft_of_fields(metadata), _COMMENT.sub("", body)
    # A section's title stands alone even with no blank line around it.
    body = re.sub(r"^=++([^=\n]*+)=*+[ \t]*$", "\n\n", body, flags=re.MULTILINE)
    paragraphs = [" ".join(paragraph.split()) for paragraph in re.split(r"\n[ \t]*+\n", body)]
    notes = [paragraph.lstrip("> ").replace(" > ", " ") for paragraph in paragraphs if paragraph.startswith(">")]
    steps = [paragraph for paragraph in paragraphs if paragraph and not paragraph.startswith(">")]
    marks = [mark for step in steps for mark in _MARKED.finditer(step) if _is_ingredient(mark)]
    prose = [re.sub(r"\\(?=[@#~])", "", _MARKED.sub(_plain, step)) for step in steps]
    return replace(facts, title=facts.title or title, lines=[*map(_line, marks)], steps=prose, tip=" ".join(notes))


def _name(mark: re.Match[str]) -> str:
    """The last part of a path to another recipe, and the name before an alias."""
    name: str = (mark["name"] or mark["word"] or "").partition("|")[0].strip()
    return name.rpartition("/")[2] if name.startswith(".") else name


def _is_ingredient(mark: re.Match[str]) -> bool:
    """`@&flour{}` points back at flour that is listed already, and `@&(1)dough{}` at what a step made."""
    points_back = "&" in mark["modifiers"] and (_name(mark).startswith("(") or not (mark["amount"] or "").strip())
    return mark["kind"] == "@" and bool(_name(mark)) and not points_back


def _line(mark: re.Match[str]) -> Fields:
    amount, _, unit = (mark["amount"] or "").partition("%")
    amount = re.sub(r" ?/ ?", "/", amount.partition("|")[0].strip(" =*"))
    number = Decimal(amount) if re.fullmatch(r"\d+\.\d+", amount) else amount
    return Fields(number, unit.strip(), _name(mark), mark["note"] or "", optional="?" in mark["modifiers"])


def _plain(mark: re.Match[str]) -> str:
    time = " ".join((mark["amount"] or "").replace("%", " ").split()) if mark["kind"] == "~" else ""
    return (time or _name(mark)) + (f" ({mark['note']})" if mark["note"] else "")
