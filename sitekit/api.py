"""The API's conventions: bodies read into structs, lists in pages, and one shape for every error."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast, overload

import msgspec
from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db.models import QuerySet
from django.http import Http404, QueryDict
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from rules_core.documents import check_storable
from rules_core.refusal import Refusal, abridged
from rules_core.sizes import check_size
from sitekit.codec import TooLarge
from sitekit.rates import TooFast

T = TypeVar("T")

BODY_KB = 500
PAGE_SIZE = 50
MAX_PAGE_SIZE = 200
LARGEST_QUERY_NUMBER = 2**31 - 1


class Error(msgspec.Struct, frozen=True):
    """`code` is for programs, `message` for people. A refusal adds its rule and whether it can be overridden."""

    code: str
    message: str
    source: str | msgspec.UnsetType = msgspec.UNSET
    overridable: bool | msgspec.UnsetType = msgspec.UNSET


class Page(msgspec.Struct, Generic[T], frozen=True):
    """Part of a list. `next` is the address of the part that follows."""

    count: int
    next: str | None
    results: list[T]


class Conflict(exceptions.APIException):
    """The request was made against a state that has since changed."""

    status_code = 409
    default_code = "conflict"


@overload
def read_body(request: Request, body_type: type[T], *, holds_a_file: bool = False) -> T: ...
@overload
def read_body(request: Request, body_type: Any, *, holds_a_file: bool = False) -> Any: ...
def read_body(request: Request, body_type: Any, *, holds_a_file: bool = False) -> Any:
    """The request's body as `body_type`, or a 400 that names the field at fault.

    One that `holds_a_file`, such as a pasted roster, is left to that reader's own limits.
    """
    beside_upload = isinstance(request.data, QueryDict)
    fields = request.POST.dict() if beside_upload else request.data
    if not holds_a_file:
        check_size(fields, "The body", most_kb=BODY_KB)
    try:
        if beside_upload:  # These fields are all text.
            check_storable(fields, "The body")
            return msgspec.convert(fields, body_type, strict=False)
        return msgspec.json.decode(msgspec.json.encode(fields), type=body_type)
    except msgspec.ValidationError as error:
        raise exceptions.ParseError(f"{error}. See /api/v1/docs/ for this body's fields.", "invalid") from None


def sent_field(request: Request, name: str) -> Any:
    """A field of a body that `read_body` has accepted, as it was sent: so with no defaults filled in."""
    return cast(dict[str, Any], request.data)[name]


def query_number(request: Request, name: str, *, least: int = 0, most: int = LARGEST_QUERY_NUMBER) -> int | None:
    """A whole number from the query string, or None if it is not given."""
    typed = request.query_params.get(name)
    if typed is None:
        return None
    if typed.isdecimal() and len(typed) <= len(str(most)) and least <= int(typed) <= most:
        return int(typed)
    raise exceptions.ParseError(f"`{name}` must be a whole number from {least} to {most}.", "invalid")


def paged(request: Request, rows: QuerySet[Any] | Sequence[Any], present: Callable[[Any], T]) -> Page[T]:
    """The part of `rows`, which must be ordered, that `?limit=` and `?offset=` ask for."""
    limit = query_number(request, "limit", least=1, most=MAX_PAGE_SIZE) or PAGE_SIZE
    offset = query_number(request, "offset") or 0
    count = rows.count() if isinstance(rows, QuerySet) else len(rows)
    end = offset + limit
    following = replace_query_param(request.build_absolute_uri(), "offset", end) if end < count else None
    return Page(count=count, next=following, results=[present(row) for row in rows[offset:end]])


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """DRF's exception handler. Anything it does not know is a fault of ours, and left to become a 500."""
    match error:
        case Refusal():
            return Response(Error(error.code, error.in_detail, error.source, error.overridable), status=400)
        case TooFast():
            return Response(Error("too_fast", str(error)), status=429, headers={"Retry-After": str(error.wait)})
        case Http404():
            error = exceptions.NotFound("There is nothing here, or it is not yours to see. Check the address.")
        case PermissionDenied():
            error = exceptions.PermissionDenied(str(error) or None)
        case RequestDataTooBig():
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            error = TooLarge(f"The body's text fields are over {most:,} bytes. Send less, or send it as a file.")
        case TooManyFieldsSent():
            most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
            error = exceptions.ParseError(f"The request has over {most:,} fields. Send fewer.", "invalid")
        case TooManyFilesSent():
            error = exceptions.ParseError("The request has too many files. Send one at a time.", "invalid")
        case exceptions.NotAuthenticated():
            error.detail = exceptions.ErrorDetail("Send the header `Authorization: Token ...`, or sign in.")
        case exceptions.UnsupportedMediaType():
            error = exceptions.UnsupportedMediaType("", f"{error.detail} Send `Content-Type: application/json`.")
    if not isinstance(error, exceptions.APIException):
        return None
    code = getattr(error.detail, "code", None) or error.default_code
    # As plain data, since the schema view has renderers of its own.
    response = Response(msgspec.to_builtins(Error(code, abridged(str(error.detail)))), status=error.status_code)
    if challenge := getattr(error, "auth_header", None):
        response["WWW-Authenticate"] = challenge
    return response
