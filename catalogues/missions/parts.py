"""A form that holds lists of smaller forms, such as a mission's objectives and each objective's bands."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from django import forms

from rules_core.catalogue.cards import FieldFlaw, Path
from rules_core.ruleset import Ruleset

Typed: TypeAlias = dict[str, Any]  # What stands in each field, and under each list's name the same for its rows.


@dataclass(frozen=True)
class Rows:
    name: str
    parts: list[Any]
    most: int

    def __iter__(self) -> Iterator[Any]:
        return iter(self.parts)

    def __len__(self) -> int:
        return len(self.parts)

    @property
    def full(self) -> bool:
        return len(self.parts) >= self.most

    @property
    def faulty(self) -> bool:
        return any(part.faulty for part in self.parts)


class Part(forms.Form):
    """It is always bound. A field that is at fault is missing from `cleaned_data`, and the others are still read."""

    lists: ClassVar[dict[str, tuple[type["Part"], int]]] = {}  # The form for each list's rows, and the most rows.
    fresh: ClassVar[Typed] = {}  # What a new row starts with.

    def __init__(self, typed: Typed, game: Ruleset[Any], prefix: str = "") -> None:
        super().__init__({_named(prefix, name): typed.get(name) for name in self.base_fields}, prefix=prefix)
        self.game = game
        self.rows = {}
        for name, (kind, most) in self.lists.items():
            start = _named(prefix, name)
            parts = [kind(row, game, f"{start}-{place}") for place, row in enumerate(typed.get(name, ()))]
            self.rows[name] = Rows(start, parts, most)
        self.adapt()
        self.full_clean()

    def adapt(self) -> None:
        """Fits the fields to the game."""

    @classmethod
    def typed_in(cls, post: Mapping[str, Any], prefix: str = "", *, tidy: bool = False) -> Typed:
        """With the row that a button adds, and without one that it removes. `tidy` drops rows that were left empty."""
        typed: Typed = {name: post.get(_named(prefix, name), "") for name in cls.base_fields}
        for name, (kind, most) in cls.lists.items():
            start = _named(prefix, name)
            sent = (f"{start}-{place}" for place in range(most))
            rows = [
                kind.typed_in(post, row, tidy=tidy) for row in sent if row in post and row != post.get("remove_row")
            ]
            if post.get("add_row") == start and len(rows) < most:
                rows.append(kind.fresh)
            typed[name] = [row for row in rows if not (tidy and kind.is_empty(row))]
        return typed

    @classmethod
    def is_empty(cls, typed: Typed) -> bool:
        return all(not value or value == cls.fresh.get(name) for name, value in typed.items())

    def walk(self) -> Iterator["Part"]:
        yield self
        for rows in self.rows.values():
            for part in rows:
                yield from part.walk()

    @property
    def faulty(self) -> bool:
        return any(part.errors for part in self.walk())

    def hide_faults(self) -> None:
        """For a form that is still being filled in."""
        for part in self.walk():
            part.errors.clear()

    def blame(self, flaw: FieldFlaw) -> None:
        """Puts the message by the nearest field, unless that has one already."""
        part, path = self._part_at(flaw.path)
        field = str(path[0]) if path and path[0] in part.fields else None
        if not (field in part.errors if field else part.errors):
            part.errors[field or "__all__"] = part.error_class([flaw.message])

    def _part_at(self, path: Path) -> tuple["Part", Path]:
        match path:
            case (str(name), int(place), *rest) if name in self.rows:
                part: Part = self.rows[name].parts[place]
                return part._part_at(tuple(rest))
        return self, path

    def given(self, *names: str, **otherwise: Any) -> dict[str, Any]:
        """Those of these fields that are filled in and sound, over the stand-ins in `otherwise`."""
        return otherwise | {
            name: self.cleaned_data[name] for name in names if self.cleaned_data.get(name) not in (None, "")
        }

    def values_of(self, name: str) -> tuple[Any, ...]:
        return tuple(part.value for part in self.rows[name])


def _named(prefix: str, name: str) -> str:
    return f"{prefix}-{name}" if prefix else name
