"""A sheet is a force as its file gives it, nothing looked up. Each game has its own shape, and reads it this way."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from rules_core.documents import Json, check_format, check_storable, convert
from rules_core.forces import Identity
from rules_core.names import name_key
from rules_core.refusal import Refusal

FORMAT = 1  # Of a force's file.
MAX_NAME = 200
MAX_CARDS = 200
MOST_IN_A_LIST = 500
MOST_IN_A_FORCE = 20_000


class Sheet(Protocol):
    ruleset: str


S = TypeVar("S", bound=Sheet)


def without_nulls(value: object) -> object:
    """Other programs write null for a field that they mean to leave out."""
    if isinstance(value, dict):
        return {key: without_nulls(part) for key, part in value.items() if part is not None}
    return [without_nulls(part) for part in value] if isinstance(value, list) else value


def without_format(file: Json) -> Json:
    """A downloaded file states its format, and may stand wherever a force may."""
    check_format(file, newest=FORMAT)
    return {key: value for key, value in file.items() if key != "format"}


def read_as(force: Json, shape: type[S], ruleset: str, *tidying: Callable[[object], object]) -> S:
    """A copy of its own, which an edit may change in place."""
    _check_size(force)
    document: object = without_format(force) if isinstance(force, dict) and "format" in force else force
    for tidy in tidying:
        document = tidy(document)
    sheet = convert(document, shape, "The force")
    if name_key(sheet.ruleset) != name_key(ruleset):
        raise Refusal("wrong_ruleset", f"The force is for “{sheet.ruleset}”. Set “ruleset” to {ruleset}.")
    sheet.ruleset = ruleset
    return sheet


def _check_size(force: Json) -> None:
    """Refuses a force far larger than any table holds, since its rules compare each part with the others."""
    check_storable(force, "The force")
    values: list[Any] = [force]
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
            if len(value) > MOST_IN_A_LIST or len(values) > MOST_IN_A_FORCE:
                most = f"{MOST_IN_A_LIST} items in one list, and {MOST_IN_A_FORCE:,} values in all"
                raise Refusal("too_large", f"The force is too large: it may have {most}. Split it.")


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
