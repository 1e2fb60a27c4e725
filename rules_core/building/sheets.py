"""A sheet is a force as its file gives it, nothing looked up. Each game has its own shape, and reads it this way."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from rules_core.documents import Json, check_force, convert
from rules_core.forces import Identity
from rules_core.names import name_key
from rules_core.refusal import Refusal

MAX_NAME = 200
MAX_CARDS = 200


class Sheet(Protocol):
    ruleset: str


S = TypeVar("S", bound=Sheet)


def without_nulls(value: object) -> object:
    """Other programs write null for a field that they mean to leave out."""
    if isinstance(value, dict):
        return {key: without_nulls(part) for key, part in value.items() if part is not None}
    return [without_nulls(part) for part in value] if isinstance(value, list) else value


def read_as(force: Json, shape: type[S], ruleset: str, *tidying: Callable[[object], object]) -> S:
    """A copy of its own, which an edit may change in place."""
    check_force(force)
    document: object = force
    for tidy in tidying:
        document = tidy(document)
    sheet = convert(document, shape, "The force")
    if name_key(sheet.ruleset) != name_key(ruleset):
        raise Refusal("wrong_ruleset", f"The force is for “{sheet.ruleset}”. Set “ruleset” to {ruleset}.")
    sheet.ruleset = ruleset
    return sheet


def take_identity(unit: Any, identity: Identity | None) -> None:
    """For a unit's sheet, with `id`, `name` and `crew`."""
    for field in identity.__struct_fields__ if identity else ():
        if (value := getattr(identity, field)) is not None:
            setattr(unit, field, value)


def joint_name(names: Iterable[str | None]) -> str:
    return " and ".join(filter(None, names))[:MAX_NAME]


def joint_limit(limits: Sequence[int | None]) -> int | None:
    """Allies have a limit only if each of them has."""
    return sum(filter(None, limits)) if all(limits) else None
