"""Finds what a new OpenAPI document would break for a program that was written against an old one.

The new API must accept all that the old one did, and send all that it did. It may add routes, optional inputs, fields
of replies, values of an enumeration and kinds of a tagged union. Names of components are not compared.
"""

import json
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_PROSE = {"description", "summary", "title", "tags", "discriminator"}
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def snapshot_of(document: Json) -> str:
    """JSON without the prose, with a line for each path and each component, so that two releases can be compared."""

    def lines(named: Json) -> str:
        return ",\n".join(f'"{name}":{_compact(_without_prose(each))}' for name, each in sorted(named.items()))

    paths, schemas = lines(document["paths"]), lines(document["components"]["schemas"])
    return f'{{"paths":{{\n{paths}\n}},"components":{{"schemas":{{\n{schemas}\n}}}}}}\n'


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _without_prose(node: Any) -> Any:
    if isinstance(node, list):
        return [_without_prose(item) for item in node]
    if not isinstance(node, dict):
        return node
    kept = {key: value for key, value in node.items() if key not in _PROSE}
    for key, value in kept.items():
        if key == "properties":  # A field may be called "title".
            kept[key] = {name: _without_prose(field) for name, field in value.items()}
        elif key != "default":
            kept[key] = _without_prose(value)
    return kept


def breaks(old: Json, new: Json) -> list[str]:
    """A line for each breaking change."""
    inputs, outputs = _Inputs(old, new), _Outputs(old, new)
    return [
        f"{method.upper()} {path}: {fault}"
        for path, operations in old["paths"].items()
        for method, operation in operations.items()
        for fault in _operation_breaks(operation, new["paths"].get(path, {}).get(method), inputs, outputs)
    ]


def _operation_breaks(old: Json, new: Json | None, inputs: "_Inputs", outputs: "_Outputs") -> Iterator[str]:
    if new is None:
        yield "is gone"
        return
    if old["operationId"] != new["operationId"]:
        yield "has another operationId"
    yield from (
        f"no longer takes {list(way) or 'anonymous callers'}" for way in _ways_in(old) if way not in _ways_in(new)
    )
    yield from (f"parameters{fault}" for fault in inputs.compare(_parameters(old), _parameters(new)))
    old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
    if new_body.get("required") and not old_body.get("required"):
        yield "needs a body"
    yield from (f"request{fault}" for fault in inputs.compare_content(old_body, new_body))
    for status, reply in old["responses"].items():
        if status in new["responses"]:
            yield from (f"reply {status}{fault}" for fault in outputs.compare_content(reply, new["responses"][status]))
        else:
            yield f"reply {status} is gone"


def _ways_in(operation: Json) -> list[Json]:
    return list(operation.get("security") or [{}])


def _parameters(operation: Json) -> Json:
    """As the fields of an object, which have the same rules."""
    named = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "type": "object",
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


class _Comparer:
    """Each fault begins with the way to its place, as in `.sides[].force is gone`."""

    def __init__(self, old: Json, new: Json) -> None:
        self._old, self._new = old["components"]["schemas"], new["components"]["schemas"]
        self._known: dict[tuple[str, str], list[str]] = {}

    def compare_content(self, old: Json, new: Json) -> Iterator[str]:
        for media_type, form in old.get("content", {}).items():
            if media_type in new.get("content", {}):
                yield from self.compare(form["schema"], new["content"][media_type]["schema"])
            else:
                yield f" is no longer {media_type}"

    def compare(self, old: Json, new: Json) -> list[str]:
        pair = _compact(old), _compact(new)
        if pair not in self._known:
            self._known[pair] = []  # A shape may hold itself.
            self._known[pair] = list(self._unions(list(_options(old, self._old)), list(_options(new, self._new))))
        return self._known[pair]

    def _unions(self, olds: list[Json], news: list[Json]) -> Iterator[str]:
        for old in olds:
            # Several games may each have an entry of one type.
            tried = [list(self._alike(old, new)) for new in news if _kind(new) == _kind(old)]
            if tried:
                label = f"({_tag(old)})" if _tag(old) and len(olds) > 1 else ""
                yield from (label + fault for fault in min(tried, key=len))
            else:
                yield from self._kind_lost(old, news)
        for new in news:
            if _kind(new) not in map(_kind, olds):
                yield from self._kind_gained(new, olds)

    def _alike(self, old: Json, new: Json) -> Iterator[str]:
        yield from self._limits(old, new)
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from (f".{name}{fault}" for fault in self.compare(field, new["properties"][name]))
            else:
                yield f".{name} is gone"
        for keyword, step in (("items", "[]"), ("additionalProperties", ".*")):
            was, now = old.get(keyword, {}), new.get(keyword, {})
            if isinstance(was, dict) and isinstance(now, dict) and (was or now):
                yield from (step + fault for fault in self.compare(was, now))
        if len(old.get("prefixItems", ())) > len(new.get("prefixItems", ())):
            yield " is shorter"
        for index, pair in enumerate(zip(old.get("prefixItems", ()), new.get("prefixItems", ()), strict=False)):
            yield from (f"[{index}]{fault}" for fault in self.compare(*pair))

    def _kind_lost(self, old: Json, news: list[Json]) -> Iterator[str]:
        raise NotImplementedError

    def _kind_gained(self, new: Json, olds: list[Json]) -> Iterator[str]:
        yield from ()  # It can break only a reply.

    def _limits(self, old: Json, new: Json) -> Iterator[str]:
        raise NotImplementedError


class _Inputs(_Comparer):
    def compare(self, old: Json, new: Json) -> list[str]:
        changed = "default" in old and not _keeps(old["default"], new.get("default"))
        return super().compare(old, new) + [" has another default"] * changed

    def _kind_lost(self, old: Json, news: list[Json]) -> Iterator[str]:
        if not any(_covers(new, old) for new in news):
            yield f" no longer takes {_kind(old)}"

    def _limits(self, old: Json, new: Json) -> Iterator[str]:
        yield from (
            f".{name} is now required" for name in new.get("required", ()) if name not in old.get("required", ())
        )
        if "enum" in new and ("enum" not in old or any(value not in new["enum"] for value in old["enum"])):
            yield " takes fewer values"
        tighter = [key for key in _FLOORS if key in new and (key not in old or new[key] > old[key])]
        tighter += [key for key in _CEILINGS if key in new and (key not in old or new[key] < old[key])]
        tighter += [key for key in ("pattern", "format") if key in new and new[key] != old.get(key)]
        yield from (f" has a stricter {key}" for key in tighter)
        if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
            yield " now refuses unknown fields"


class _Outputs(_Comparer):
    def _kind_lost(self, old: Json, news: list[Json]) -> Iterator[str]:
        if _tag(old):
            yield f" is never {_kind(old)}"

    def _kind_gained(self, new: Json, olds: list[Json]) -> Iterator[str]:
        if not (any(_covers(old, new) for old in olds) or (_tag(new) and any(map(_tag, olds)))):
            yield f" may now be {_kind(new)}"

    def _limits(self, old: Json, new: Json) -> Iterator[str]:
        optional = new.get("properties", {}).keys() - set(new.get("required", ()))
        yield from (f".{name} may now be absent" for name in old.get("required", ()) if name in optional)
        if "enum" in new and any(value not in new["enum"] for value in old.get("enum", ())):
            yield " has lost a value"
        if "format" in old and old["format"] != new.get("format"):
            yield " has another format"


def _options(schema: Json, named: Json) -> Iterator[Json]:
    if "$ref" in schema:
        yield from _options(named[schema["$ref"].rpartition("/")[2]], named)
    elif members := schema.get("anyOf") or schema.get("oneOf"):
        for member in members:
            yield from _options(member, named)
    else:
        yield schema


def _tag(schema: Json) -> str:
    """What tells it from the others of its union: the one value of its `type` field, or of its first item."""
    values = (schema.get("prefixItems") or [schema.get("properties", {}).get("type", {})])[0].get("enum", ())
    return str(values[0]) if len(values) == 1 else ""


def _kind(schema: Json) -> str:
    if tag := _tag(schema):
        return f"“{tag}”"
    if "enum" in schema and "type" not in schema:
        return "string" if isinstance(schema["enum"][0], str) else "integer"
    return str(schema.get("type", "anything"))


def _covers(wide: Json, narrow: Json) -> bool:
    return _kind(wide) == "anything" or (_kind(wide), _kind(narrow)) == ("number", "integer")


def _keeps(old: object, new: object) -> bool:
    """Whether a default is as it was. One that is an object may gain fields, as the object itself may."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and _keeps(value, new[name]) for name, value in old.items())
    return old == new
