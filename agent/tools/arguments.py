"""Typed values as a model gives them. It writes foods, amounts and diets in words, and the grammar reads those."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, create_model

from kitchen.food import OWN, FoodId, Label
from kitchen.grammar import diets
from kitchen.grammar.in_stock import read_in_stock
from kitchen.grammar.shopping import Wanted
from kitchen.lexicon import names
from kitchen.lot import Item
from kitchen.people.task import Repeat
from kitchen.quantity import Quantity
from kitchen.restrictions import Diet, Restrictions, union
from kitchen.understanding.context import Context
from kitchen.understanding.values import BY_TYPE

Fields = Mapping[str, tuple[Any, bool]]  # each one's type, and whether it is required

_MOST_ITEMS = 100
_CONFIG = ConfigDict(allow_inf_nan=False, str_max_length=4096, coerce_numbers_to_str=True, extra="forbid")
_KEYWORDS = ("type", "enum", "description", "required", "minimum", "maximum")  # those that every provider takes


class Arguments:
    """The arguments of one tool or action."""

    def __init__(self, fields: Fields) -> None:
        self._fields = fields

    @cached_property
    def model(self) -> type[BaseModel]:
        wired: dict[str, Any] = {
            name: (_wired(kind), ... if is_required else None) for name, (kind, is_required) in self._fields.items()
        }
        return create_model("arguments", __config__=_CONFIG, **wired)

    def schema(self) -> dict[str, Any]:
        schema = self.model.model_json_schema()
        return _lean(schema, schema.get("$defs", {}))

    def read(self, given: Mapping[str, Any], context: Context) -> dict[str, Any]:
        """Those that were given, as typed values. One that has no use is an error, unless it is empty."""
        said = {name: value for name, value in given.items() if value or (name in self._fields and value is not None)}
        strange, first = said.keys() - self._fields, next((name for name in self._fields if name not in said), "")
        if len(strange) == 1 and first and (self._fields[first][1] or len(said) == 1):  # a slip with one reading
            said[first] = said.pop(strange.pop())
        return _given(self.model.model_validate(said, context=context))


def fields_of(kind: type[BaseModel]) -> Fields:
    hints = get_type_hints(kind)
    return {name: (hints[name], field.is_required()) for name, field in kind.model_fields.items()}


class _Needs(BaseModel):
    diets: list[Diet] = []
    allergies: list[str] = []
    dislikes: list[str] = []


def _item(text: str, context: Context) -> Item:
    """Leftovers and the household's own foods are found by their short names."""
    named, unread = read_in_stock(text, context.pantry, context.language, context.today)
    if unread or len(named) != 1 or named[0].is_half:
        raise ValueError(f"could not read {text!r}: give one food, with its amount in figures")
    item, foods = named[0].item, named[0].foods
    return item.but(food=foods[0]) if len(foods) == 1 and (foods[0].startswith(OWN) or named[0].is_misspelt) else item


def _food(text: str, context: Context) -> FoodId:
    try:
        return _item(text, context).food
    except ValueError:
        return names.find(text[:80], context.language).food


def _needs(needs: _Needs, context: Context) -> Restrictions:
    """An allergy to something that the catalogue lacks is kept by its name."""

    def allergy(text: str) -> Restrictions:
        read = diets.read_list(text, context.language, diets.allergy)
        return (
            read or diets.intolerance(text, context.language) or Restrictions(foods=frozenset({_food(text, context)}))
        )

    dislikes = frozenset(_food(text, context) for text in needs.dislikes)
    return Restrictions(diets=frozenset(needs.diets), dislikes=dislikes) | union(map(allergy, needs.allergies))


def _as(kind: Any, read: Callable[[Any, Context], object], hint: str = "") -> Any:
    def validate(value: Any, info: Any) -> object:
        if (found := read(value, info.context)) is None:
            raise ValueError(f"could not read {value!r}")
        return found

    return Annotated[kind, Field(description=hint or None), AfterValidator(validate)]


def _text(kind: type, hint: str) -> Any:
    return Annotated[kind, WithJsonSchema({"type": "string", "description": hint})]


# A template must leave a strange name alone, but what a model calls a food or a diet is one.
_WIRED: dict[Any, Any] = {
    FoodId: _as(str, _food),
    Item: _as(str, _item, "food with its amount"),
    Wanted: _as(str, BY_TYPE[Wanted]),
    Quantity: _as(str, BY_TYPE[Quantity]),
    Label: _as(str, BY_TYPE[Label], "ingredients, allergens"),
    Restrictions: _as(_Needs, _needs),
    Repeat: _as(str, BY_TYPE[Repeat], "in words"),
    timedelta: _as(Annotated[float, Field(gt=0, le=100_000)], lambda count, _: timedelta(minutes=count), "minutes"),
    datetime: _as(_text(str, "YYYY-MM-DDTHH:MM"), BY_TYPE[datetime]),
    date: _text(date, "YYYY-MM-DD"),
    time: _text(time, "HH:MM"),
}


def _wired(kind: Any) -> Any:
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part not in (NoneType, ...)]
    if origin is Annotated:
        return Annotated[_wired(parts[0]), *parts[1:]]
    if origin in (Union, UnionType):
        return _wired(parts[0])
    if origin in (tuple, frozenset, list):
        as_list = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
        return Annotated[list[_wired(parts[0])], Field(max_length=_MOST_ITEMS), as_list, AfterValidator(origin)]  # type: ignore[misc]
    if kind in _WIRED:
        wired = _WIRED[kind]
    elif isinstance(kind, type) and issubclass(kind, BaseModel):
        wired = Annotated[Arguments(fields_of(kind)).model, AfterValidator(lambda value: kind(**_given(value)))]
    else:
        wired = kind
    return Annotated[wired, BeforeValidator(_the_only_one)]


def _the_only_one(value: Any) -> Any:
    """Where actions share an argument's name and one takes several, the tool asks for a list."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _given(value: BaseModel) -> dict[str, Any]:
    return {name: getattr(value, name) for name in value.model_fields_set}


def _lean(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without references, titles, defaults or lengths: fewer tokens, and a shape that every provider takes."""
    if "$ref" in schema:
        meant = definitions[schema["$ref"].rpartition("/")[2]]
        schema = {name: part for name, part in meant.items() if name != "description"} | schema
    lean = {name: part for name, part in schema.items() if name in _KEYWORDS and part is not None}
    if "const" in schema or "enum" in schema:
        lean["enum"] = [one for one in schema.get("enum") or [schema["const"]] if one != ""]
    if "items" in schema:
        lean["items"] = _lean(schema["items"], definitions)
    if "properties" in schema:
        lean["properties"] = {name: _lean(part, definitions) for name, part in schema["properties"].items()}
    return lean
