"""Describes API routes in terms of msgspec types, which drf-spectacular cannot read by itself.

`schema_for` marks a type's place in the OpenAPI document. Once all routes are listed, `describe_structs` puts msgspec's
own schemas there. It does them all in one go, so that two structs of one name get distinct components.
"""

import json
import re
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, TypeVar, get_origin

import msgspec
from drf_spectacular import openapi
from drf_spectacular.utils import OpenApiParameter, extend_schema

from sitekit.api import LARGEST_QUERY_NUMBER, MAX_PAGE_SIZE, PAGE_SIZE, Error, Page

Method = TypeVar("Method", bound=Callable[..., Any])

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", str, OpenApiParameter.HEADER, description="A repeat with the same key adds nothing."
)

_PAGE_PARAMETERS = [
    OpenApiParameter("limit", {"type": "integer", "minimum": 1, "maximum": MAX_PAGE_SIZE, "default": PAGE_SIZE}),
    OpenApiParameter("offset", {"type": "integer", "minimum": 0, "maximum": LARGEST_QUERY_NUMBER, "default": 0}),
]
_ERRORS = {"4XX": "Refused", "503": "The site cannot reach or write to its database. Send it again after `Retry-After`"}
_REFERENCE = "#/components/schemas/{name}"


def describe(
    summary: str | None = None,
    *,
    takes: Any = None,
    gives: Any = None,
    status: int = 200,
    parameters: Sequence[OpenApiParameter] = (),
    description: str | None = None,
) -> Callable[[Method], Method]:
    """Describes a view's method by the types of its JSON body and reply. One that gives nothing answers 204.

    For anything else, `takes` is a dict of schemas by media type, and `gives` one by status.
    """
    if get_origin(gives) is Page or (isinstance(gives, type) and issubclass(gives, Page)):
        parameters = [*parameters, *_PAGE_PARAMETERS]
    if takes is not None and not isinstance(takes, dict):
        takes = {"application/json": schema_for(takes)}
    if not isinstance(gives, dict):
        gives = {204: None} if gives is None else {status: schema_for(gives)}
    return extend_schema(
        summary=summary, description=description, request=takes, responses=gives, parameters=parameters
    )


def schema_for(*types: Any) -> dict[str, Any]:
    """Several types are alternatives that no one union could hold, such as two games' entries of the same name."""
    return {"msgspec": types}


def upload_of(file: str, **fields: str) -> dict[str, Any]:
    """The body that uploads a file under this name. `fields` gives the JSON type of each that may come with it."""
    properties = {file: {"type": "string", "format": "binary"}} | {name: {"type": fields[name]} for name in fields}
    return {"multipart/form-data": {"type": "object", "properties": properties, "required": [file]}}


def number_parameter(name: str, description: str, *, least: int, most: int = LARGEST_QUERY_NUMBER) -> OpenApiParameter:
    """Describes what `query_number` reads."""
    return OpenApiParameter(name, {"type": "integer", "minimum": least, "maximum": most}, description=description)


def describe_structs(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A post-processing hook of drf-spectacular."""
    operations = [operation for methods in result["paths"].values() for operation in methods.values()]
    requests = [operation["requestBody"] for operation in operations if "requestBody" in operation]
    replies = [reply for operation in operations for reply in operation["responses"].values()]
    forms = [form for body in (*requests, *replies) for form in body.get("content", {}).values()]
    marked = [form for form in forms if "msgspec" in form["schema"]]
    types = [each for form in marked for each in form["schema"]["msgspec"]]
    schemas, structs = msgspec.json.schema_components(types, ref_template=_REFERENCE)
    in_order = iter(schemas)
    for form in marked:
        alternatives = [next(in_order) for _ in form["schema"]["msgspec"]]
        form["schema"] = {"anyOf": alternatives} if len(alternatives) > 1 else alternatives[0]
    for body in requests:
        body["required"] = not all(_may_be_empty(form["schema"], structs) for form in body["content"].values())
    result["components"]["schemas"] = structs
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


class AutoSchema(openapi.AutoSchema):
    """Adds what holds for every route, so that a view describes only its own bodies."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            if "summary" not in operation and "description" in operation:  # It has a docstring instead.
                summary, _, operation["description"] = " ".join(operation["description"].split()).partition(". ")
                operation["summary"] = summary.removesuffix(".")
            for status, meaning in _ERRORS.items():
                described = {"description": meaning, "content": {"application/json": {"schema": schema_for(Error)}}}
                operation["responses"].setdefault(status, described)
        return operation

    def get_operation_id(self) -> str:
        """Keeps the path's variables, which tell a collection from its members."""
        route = self.path.removeprefix("/api/v1/").replace("{", "by_").replace("}", "").replace("-", "_")
        return "_".join([self.method.lower(), *filter(None, route.split("/"))])
