"""Cooklang: steps in which `@food{amount%unit}`, `#pan{}` and `~{time}` are marked."""

import re
from decimal import Decimal

from kitchen.importers.recipes.draft import Draft
from kitchen.importers.recipes.ingredients import Fields
from kitchen.importers.recipes.words import minutes_of, minutes_of_all, servings_of

_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_OLD_METADATA = re.compile(r"^>>(.*)$", re.MULTILINE)
_COMMENT = re.compile(r"\[-.*?(?:-\]|\Z)|^[ \t]*+--(?!-)[^\n]*\n?|(?<!-)--(?!-)[^\n]*", re.DOTALL | re.MULTILINE)
_MARKED = re.compile(
    r"(?<!\\)(?P<kind>[@#~])(?P<modifiers>[?&+@-]{0,3})"
    r"(?:(?P<name>(?:[^\s@#~{}][^@#~{}]{0,100})?)\{(?P<amount>[^{}]{0,100})\}|(?P<word>[\w\U0001f300-\U0001faff]++))"
    r"(?:\((?P<note>[^()]{0,200})\))?"
)
_SIGNATURE = re.compile(r"@[^\s@#~{}][^@#~{}\n]{0,100}\{[^{}\n]{0,100}\}")
_KEYS = {
    "servings": ("servings", "serves", "yield"),
    "total": ("time", "time required", "duration", "total time"),
    "phases": ("prep time", "cook time", "time.prep", "time.cook", "prep", "cook"),
    "source": ("source", "source.url", "url"),
}


def is_cooklang(text: str) -> bool:
    return bool(_SIGNATURE.search(text))


def draft_of_cooklang(text: str, title: str) -> Draft:
    """`title` is the file's name, which the metadata may overrule."""
    front = _FRONT_MATTER.match(text)
    metadata = _metadata([*(front[1].splitlines() if front else ()), *_OLD_METADATA.findall(text)])
    body = _COMMENT.sub("", _OLD_METADATA.sub("", text[front.end() if front else 0 :]))
    # A section's title stands alone even with no blank line around it.
    body = re.sub(r"^=++([^=\n]*+)=*+[ \t]*$", "\n\n", body, flags=re.MULTILINE)
    paragraphs = [" ".join(paragraph.split()) for paragraph in re.split(r"\n[ \t]*+\n", body)]
    notes = [paragraph.lstrip("> ").replace(" > ", " ") for paragraph in paragraphs if paragraph.startswith(">")]
    steps = [paragraph for paragraph in paragraphs if paragraph and not paragraph.startswith(">")]
    marks = [mark for step in steps for mark in _MARKED.finditer(step) if _is_ingredient(mark)]
    phases = minutes_of_all(*(metadata.get(key, "") for key in _KEYS["phases"]))
    return Draft(
        title=metadata.get("title") or title,
        lines=[_line(mark) for mark in marks],
        steps=[re.sub(r"\\(?=[@#~])", "", _MARKED.sub(_plain, step)) for step in steps],
        servings=servings_of(_first(metadata, "servings")),
        minutes=minutes_of(_first(metadata, "total")) or phases,
        tip=" ".join(notes),
        source=_first(metadata, "source"),
    )


def _metadata(lines: list[str]) -> dict[str, str]:
    """Flat `key: value` lines: the specification's own examples are not all valid YAML."""
    pairs = (line.partition(":") for line in lines)
    return {key.strip().lower().replace("_", " "): value.strip().strip("\"'") for key, _, value in pairs}


def _first(metadata: dict[str, str], meaning: str) -> str:
    return next(filter(None, map(metadata.get, _KEYS[meaning])), "")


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
