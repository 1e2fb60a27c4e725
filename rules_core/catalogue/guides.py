"""How the card editor should lay out one of a card's structs, where its type alone would make a poor form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Wording(NamedTuple):
    """For one field. What it leaves out is taken from the field's type."""

    label: str
    hint: str | None = None
    choices: Mapping[str, str] = {}  # By value. They make a text a list to pick from, and a list a row of boxes.
    empty: str = ""  # What picking nothing means.


@dataclass(frozen=True, kw_only=True)
class Guide:
    noun: str  # As in “Add a part”.
    usual: Mapping[str, Wording]  # By field, in order. Any other field is folded away until it is used.
    rare: Mapping[str, Wording] = field(default_factory=dict)
    in_words: Callable[[Any], str] | None = None  # Says what such a struct does.

    def wording(self, name: str) -> Wording | None:
        return self.usual.get(name) or self.rare.get(name)
