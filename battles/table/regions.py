"""The parts of the page that are drawn apart. A phone names those it has by their hashes, and is sent the others."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

# Stands in for the hidden fields that differ with every request. No player's text can pass for it, being escaped.
ENVELOPE = mark_safe("<!-- envelope -->")


@dataclass(frozen=True)
class Region:
    """With `plain_data`, the context is hashed and not the drawing, so a region that is unchanged is never drawn."""

    id: str
    template: str
    context: dict[str, Any]
    plain_data: bool = False

    @cached_property
    def hash(self) -> str:
        content = msgspec.json.encode(self.context, enc_hook=_undrawn) if self.plain_data else self._drawing.encode()
        return hashlib.sha256(self.id.encode() + content).hexdigest()[:12]

    def html(self, envelope: str) -> SafeString:
        return mark_safe(self._drawing.replace(ENVELOPE, envelope))

    @cached_property
    def _drawing(self) -> str:
        return render_to_string(f"battles/table/{self.template}.html", self.context | {"envelope": ENVELOPE})


def changed(regions: Iterable[Region], held: Collection[str], envelope: str) -> dict[str, dict[str, str]]:
    return {each.id: {"hash": each.hash, "html": each.html(envelope)} for each in regions if each.hash not in held}


def _undrawn(value: object) -> object:
    """The hash leaves out only the function that finishes an offer's entry."""
    if isinstance(value, range):
        return value.start, value.stop
    if not callable(value):
        raise NotImplementedError(f"A region's plain data cannot hold a {type(value).__name__}.")
    return None
