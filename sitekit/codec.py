"""JSON in and out of the API, by msgspec, so that a response may hold structs."""

import codecs
from collections.abc import Mapping
from typing import IO, Any

import msgspec
from django.conf import settings
from django.utils.functional import Promise
from rest_framework.exceptions import APIException, ParseError
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer

from rules_core.documents import check_storable
from rules_core.sizes import count_values

MAX_NESTING = 40  # Less than in a file, which wraps what was sent in levels of its own.


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"


class JsonParser(BaseParser):
    media_type = "application/json"
    most_bytes: int | None = None  # By default, as for any request.
    most_values: int | None = None  # For a body so large that parsing it could fill the memory.

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        limit = self.most_bytes or settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        raw = stream.read(limit + 1)
        if len(raw) > limit:
            raise TooLarge(f"The body is over {limit:,} bytes. Send less at once.")
        if self.most_values and count_values(raw) > self.most_values:
            raise TooLarge(f"The body has over {self.most_values:,} values. Send less at once.")
        try:
            data = msgspec.json.decode(raw.removeprefix(codecs.BOM_UTF8))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise ParseError(f"The body is not readable JSON ({error}). Send one JSON value in UTF-8.") from None
        check_storable(data, "The body", deepest=MAX_NESTING)
        return data


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Mapping[str, Any] | None = None
    ) -> bytes:
        return b"" if data is None else msgspec.json.encode(data, enc_hook=_as_builtin)


def _as_builtin(value: object) -> object:
    if isinstance(value, str | Promise):
        return str.__str__(str(value))  # msgspec takes no subclass of str, and Django has several.
    if isinstance(value, Mapping):
        return dict(value)
    raise NotImplementedError(f"Cannot put a {type(value).__name__} in a response.")
