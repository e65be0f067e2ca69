"""Fields out of JSON that someone else wrote."""

from decimal import Decimal, InvalidOperation
from typing import Any


class Record:
    """A JSON object that may hold anything. Mealie spells a key `recipeYield` or `recipe_yield`; both are found."""

    def __init__(self, found: object) -> None:
        pairs = found.items() if isinstance(found, dict) else ()
        self._fields = {_key(name): value for name, value in pairs}

    def has(self, *names: str) -> bool:
        return any(_key(name) in self._fields for name in names)

    def get(self, name: str) -> Any:
        return self._fields.get(_key(name))

    def text(self, *names: str) -> str:
        """The first that is filled in."""
        values = (value for value in map(self.get, names) if isinstance(value, str | int | Decimal) and value)
        return next(filter(None, (str(value).strip() for value in values)), "")

    def named(self, name: str) -> str:
        """A food or a unit, which is an object or only its name."""
        return Record(self.get(name)).text("name") or self.text(name)

    def number(self, name: str) -> Decimal | str:
        try:
            number = Decimal(self.text(name)[:40] or 0)
        except InvalidOperation:
            return self.text(name)
        return number if number.is_finite() and abs(number.adjusted()) < 20 else self.text(name)

    def each(self, *names: str) -> list[Any]:
        value = next(filter(None, map(self.get, names)), None)
        return value if isinstance(value, list) else value.splitlines() if isinstance(value, str) else []


def _key(name: str) -> str:
    return "".join(str(name).lower().replace("_", " ").replace("-", " ").split())
