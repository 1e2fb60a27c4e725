"""Puts a JSON schema into words, for the reference."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules_core.documents import Json

_NOTHING: tuple[object, ...] = (None, "", [], {})
_FORMATS = {"binary": "file", "date-time": "time (ISO 8601)", "uuid": "UUID"}
_BOUNDS = {"": ("minimum", "maximum"), " characters": ("minLength", "maxLength"), " items": ("minItems", "maxItems")}


class Word(NamedTuple):
    text: str
    is_shape: bool = False  # It names one, and so links to its page.


@dataclass(frozen=True)
class ShapeField:
    name: str
    type: list[Word]
    required: bool
    description: str
    default: str  # As JSON, where there is one worth saying.


@dataclass(frozen=True)
class Shape:
    """An object has `fields`, and a union of objects has `choices`. Anything else has only its `type`."""

    name: str
    description: str
    type: list[Word]
    fields: list[ShapeField]
    choices: list[tuple[str, str]]  # The value of each one's `type` field, and its name.


def shape_of(schema: Json, named: dict[str, Json]) -> Shape:
    name = _name_in(schema)
    schema = named[name] if name else schema
    required = schema.get("required", ())
    fields = [field_of(key, each, required=key in required) for key, each in schema.get("properties", {}).items()]
    members = [_name_in(each) for each in _alternatives(schema)]
    return Shape(
        name=name,
        description=schema.get("description", ""),
        type=list(_words(schema)),
        fields=sorted(fields, key=lambda field: not field.required),
        choices=sorted((_tag_of(named[member]), member) for member in set(members)) if all(members) else [],
    )


def field_of(name: str, schema: Json, *, required: bool, description: str = "") -> ShapeField:
    default = json.dumps(schema["default"], ensure_ascii=False) if schema.get("default") not in _NOTHING else ""
    return ShapeField(name, list(_words(schema)), required, description or schema.get("description", ""), default)


def _name_in(schema: Json) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]


def _tag_of(schema: Json) -> str:
    return str(schema.get("properties", {}).get("type", {}).get("enum", [""])[0])


def _alternatives(schema: Json) -> Iterator[Json]:
    if "anyOf" not in schema:
        yield schema
    for each in schema.get("anyOf", ()):
        yield from _alternatives(each)


def _words(schema: Json) -> Iterator[Word]:
    if name := _name_in(schema):
        yield Word(name, is_shape=True)
    elif "anyOf" in schema:
        yield from _joined(list(_alternatives(schema)), " or ")
    elif "enum" in schema:
        yield Word(" or ".join(json.dumps(value, ensure_ascii=False) for value in schema["enum"]))
    elif "prefixItems" in schema:
        yield from (Word("["), *_joined(schema["prefixItems"], ", "), Word("]"))
    elif schema.get("items"):
        yield from (Word("list of "), *_bracketed(schema["items"]), Word(_bounds(schema)))
    elif isinstance(values := schema.get("additionalProperties"), dict) and values:
        yield from (Word("map of "), *_bracketed(values))
    else:
        kind = _FORMATS.get(schema.get("format", "")) or str(schema.get("type", "anything"))
        yield Word(("list" if kind == "array" else kind) + _bounds(schema))


def _joined(schemas: list[Json], between: str) -> Iterator[Word]:
    for index, schema in enumerate(schemas):
        if index:
            yield Word(between)
        yield from _words(schema)


def _bracketed(schema: Json) -> list[Word]:
    return [Word("("), *_words(schema), Word(")")] if "anyOf" in schema else list(_words(schema))


def _bounds(schema: Json) -> str:
    for unit, (low, high) in _BOUNDS.items():
        if high in schema:
            return f" ({f'{schema[low]:,}' if low in schema else 'up'} to {schema[high]:,}{unit})"
        if low in schema:
            return f" ({schema[low]:,} or more{unit})"
    return ""
