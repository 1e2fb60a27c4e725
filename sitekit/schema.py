"""OpenAPI descriptions of msgspec types, which drf-spectacular cannot read by itself.

`schema_for` gives a stand-in serializer. Once all routes are listed, `describe_structs` swaps the stand-ins for
msgspec's own schemas. It does them all in one go, so that two structs of one name get distinct components.
"""

import json
import re
from functools import cache
from operator import itemgetter
from typing import Any

import msgspec
from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import OpenApiParameter
from rest_framework.serializers import Serializer

from sitekit.api import LARGEST_QUERY_NUMBER, Error

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", str, OpenApiParameter.HEADER, description="A repeat with the same key adds nothing."
)

_ERRORS = {"4XX": "Refused", "503": "The site cannot reach or write to its database. Send it again after `Retry-After`"}
_REFERENCE = "#/components/schemas/{name}"
_described: dict[str, tuple[Any, ...]] = {}


class StandIn(Serializer):
    """Marks the place of a msgspec type."""


class StandInExtension(OpenApiSerializerExtension):
    target_class = StandIn
    match_subclasses = True

    def map_serializer(self, auto_schema: openapi.AutoSchema, direction: Any) -> dict[str, Any]:
        # A required field, or drf-spectacular would take the body to be empty or optional.
        return {"type": "object", "properties": {"stand-in": {}}, "required": ["stand-in"]}

    def get_name(self, auto_schema: openapi.AutoSchema, direction: Any) -> str:
        return type(self.target).__name__


@cache
def schema_for(*described: Any) -> type[StandIn]:
    """Describe a struct, union or list of them, for `extend_schema(request=..., responses=...)`.

    Several are alternatives that no one union could hold, such as two games' entries of the same type.
    """
    name = f"StandIn{len(_described)}"
    _described[name] = described
    return type(name, (StandIn,), {})


def number_parameter(name: str, description: str, *, least: int, most: int = LARGEST_QUERY_NUMBER) -> OpenApiParameter:
    """Describes what `query_number` reads."""
    return OpenApiParameter(name, {"type": "integer", "minimum": least, "maximum": most}, description=description)


def describe_structs(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A post-processing hook of drf-spectacular."""
    components = result["components"].setdefault("schemas", {})
    # PATCH routes get a copy of their component under a longer name.
    stand_ins = {name: own for name in components if (own := name.removeprefix("Patched")) in _described}
    schemas, structs = msgspec.json.schema_components(
        [shape for own in stand_ins.values() for shape in _described[own]], ref_template=_REFERENCE
    )
    for name in stand_ins:
        del components[name]
    components.update(structs)
    in_order, real = iter(schemas), {}
    for name, own in stand_ins.items():
        alternatives = [next(in_order) for _ in _described[own]]
        real[_REFERENCE.format(name=name)] = {"anyOf": alternatives} if len(alternatives) > 1 else alternatives[0]
    result = _swap(result, real)
    for operations in result["paths"].values():
        for body in filter(None, (operation.get("requestBody") for operation in operations.values())):
            body["required"] = not all(_may_be_empty(form["schema"], structs) for form in body["content"].values())
    return _renamed(result, _plain_names(list(structs)))


def _plain_names(names: list[str]) -> dict[str, str]:
    """msgspec writes `Page_Row_` for a generic, and the whole module before a name that two structs share."""
    plain = {name: name for name in names if name.isalnum()}
    for name in sorted(set(names) - plain.keys()):
        generic = re.fullmatch(r"([A-Z][^_]*)_(.+)_", name)
        *qualifiers, own = (f"{generic[2]}.{generic[1]}" if generic else name).removeprefix("rules_core.").split(".")
        words = ["".join(part[:1].upper() + part[1:] for part in word.split("_")) for word in qualifiers]
        longer = ("".join(words[:length]) + own for length in range(1, len(words) + 1))
        plain[name] = next((option for option in longer if option not in plain.values()), name)
    return plain


def _renamed(document: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    """As text, since a discriminator's mapping holds references too."""
    opening = _REFERENCE.format(name="")
    text = re.sub(f'(?<={opening})[^"]+', lambda old: names[old[0]], json.dumps(document, default=str))
    renamed: dict[str, Any] = json.loads(text)
    schemas = renamed["components"]["schemas"]
    renamed["components"]["schemas"] = {
        new: schemas[old] | {"title": new} for old, new in sorted(names.items(), key=itemgetter(1))
    }
    return renamed


def _may_be_empty(schema: dict[str, Any], structs: dict[str, Any]) -> bool:
    """An absent body is read as `{}`, which suits a struct whose fields all have defaults."""
    struct = structs.get(schema.get("$ref", "").rpartition("/")[2])
    return struct is not None and not struct.get("required")


def _swap(node: Any, real: dict[str, Any]) -> Any:
    if isinstance(node, list):
        return [_swap(item, real) for item in node]
    if not isinstance(node, dict):
        return node
    if isinstance(node.get("$ref"), str) and node["$ref"] in real:
        return real[node["$ref"]]
    return {key: _swap(value, real) for key, value in node.items()}


class AutoSchema(openapi.AutoSchema):
    """Adds what holds for every route, so that a view describes only its own bodies."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            if "summary" not in operation and "description" in operation:  # It has a docstring instead.
                summary, _, operation["description"] = " ".join(operation["description"].split()).partition(". ")
                operation["summary"] = summary.removesuffix(".")
            error = self.resolve_serializer(schema_for(Error)(), "response").ref
            for status, meaning in _ERRORS.items():
                described = {"description": meaning, "content": {"application/json": {"schema": error}}}
                operation["responses"].setdefault(status, described)
        return operation

    def map_parsers(self) -> list[Any]:
        """A form cannot hold a struct's nesting. A route that takes an upload names its own media types."""
        return ["application/json"]

    def get_operation_id(self) -> str:
        """Keeps the path's variables, which tell a collection from its members."""
        route = self.path.removeprefix("/api/v1/").replace("{", "by_").replace("}", "").replace("-", "_")
        return "_".join([self.method.lower(), *filter(None, route.split("/"))])
