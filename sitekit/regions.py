"""The parts of a page that are drawn apart. A phone names those it has by their hashes, and is sent the others.

A plus after a hash says that the phone has kept that drawing's text. It is then sent only the lines that differ.
"""

import hashlib
import threading
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, ClassVar

import msgspec
from cachetools import LRUCache
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString, mark_safe

from sitekit.patches import patch

REGIONS = "X-Regions"
# Stands in for the hidden fields that differ with every request. No player's text can pass for it, being escaped.
ENVELOPE = mark_safe("<!-- envelope -->")

_lock = threading.Lock()
_hashes: LRUCache[bytes, str] = LRUCache(30_000)  # Of each drawing, by the digest of the plain data behind it.
_drawings: LRUCache[str, tuple[str, str]] = LRUCache(2**24, getsizeof=lambda kept: len(kept[1]))  # Ids and texts.
_patch = lru_cache(32)(patch)  # A battle's phones mostly need the same ones.


@dataclass
class Region:
    """With `plain_data`, a context that has been drawn before, for any phone, is not drawn again."""

    folder: ClassVar[str]  # Of the templates. Each page's subclass gives its own.

    id: str
    template: str
    context: dict[str, Any]
    plain_data: bool = False
    _hash: str = ""

    @property
    def hash(self) -> str:
        if not self._hash and self.plain_data:
            digest = self.digest
            with _lock:
                self._hash = _hashes.get(digest, "")
            if not self._hash:
                self._draw()
                with _lock:
                    _hashes[digest] = self._hash
        if not self._hash:
            self._draw()
        return self._hash

    @property
    def digest(self) -> bytes:
        return hashlib.sha256(_encode((self.id, self.folder, self.template, self.context))).digest()

    @property
    def drawing(self) -> str:
        kept = _kept(self.hash)
        return kept[1] if kept else self._draw()

    def html(self, envelope: str = ENVELOPE) -> SafeString:
        return mark_safe(self.drawing.replace(ENVELOPE, envelope))

    def _draw(self) -> str:
        drawing = render_to_string(f"{self.folder}/{self.template}.html", self.context | {"envelope": ENVELOPE})
        # Keyed, or a player could work out the hash of an opponent's secret, and see whether the site knows it.
        digest = hashlib.blake2b((self.id + drawing).encode(), key=_key(), digest_size=6).digest()
        self._hash = urlsafe_b64encode(digest).decode()
        if len(drawing) <= _drawings.maxsize:
            with _lock:
                _drawings[self._hash] = (self.id, drawing)
        return drawing


def changed(regions: Iterable[Region], named: list[str]) -> list[Region]:
    held = {name.removesuffix("+") for name in named}
    return [region for region in regions if region.hash not in held]


def sent(regions: Iterable[Region], named: list[str]) -> dict[str, dict[str, Any]]:
    """Each region's `hash`, with its whole `html` or a `patch`."""
    earlier = dict(filter(None, (_kept(name[:-1]) for name in named if name.endswith("+"))))
    return {
        each.id: {"hash": each.hash}
        | ({"patch": _patch(earlier[each.id], each.drawing)} if each.id in earlier else {"html": each.drawing})
        for each in regions
    }


def _kept(drawing_hash: str) -> tuple[str, str] | None:
    with _lock:
        return _drawings.get(drawing_hash)


@cache
def _key() -> bytes:
    return salted_hmac("sitekit.regions", "", algorithm="sha256").digest()


def _undrawn(value: object) -> object:
    """The digest leaves out only the function that finishes an offer's entry."""
    if isinstance(value, SafeString):
        return str.__str__(value)
    if isinstance(value, range):
        return value.start, value.stop
    if not callable(value):
        raise NotImplementedError(f"A region's plain data cannot hold a {type(value).__name__}.")
    return None


_encode = msgspec.json.Encoder(enc_hook=_undrawn).encode
