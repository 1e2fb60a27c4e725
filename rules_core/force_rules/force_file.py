"""Reading a force's file into its game's `ForceFile`, with nothing looked up in the catalogue."""

from collections.abc import Callable
from typing import Any, ClassVar, Protocol, TypeVar

from rules_core.documents import Json, check_format, check_storable, convert
from rules_core.names import name_key
from rules_core.refusal import Refusal

FORMAT = 1  # Of a force's file.
MAX_NAME = 200
MAX_CARDS = 200
MOST_IN_A_LIST = 500
MOST_IN_A_FORCE = 20_000


class AnyForceFile(Protocol):
    """What every game's `ForceFile` has."""

    __struct_fields__: ClassVar[tuple[str, ...]]
    ruleset: str
    name: Any
    limit: Any


S = TypeVar("S", bound=AnyForceFile)


def without_nulls(value: object) -> object:
    """Other programs write null for a field that they mean to leave out."""
    if isinstance(value, dict):
        return {key: without_nulls(part) for key, part in value.items() if part is not None}
    return [without_nulls(part) for part in value] if isinstance(value, list) else value


def without_format(file: Json) -> Json:
    """A downloaded file states its format and any club's catalogue, and may stand wherever a force may."""
    check_format(file, newest=FORMAT)
    return {key: value for key, value in file.items() if key not in ("format", "catalogue")}


def read_as(force: Json, shape: type[S], ruleset: str, *tidying: Callable[[object], object]) -> S:
    """Each call makes a new copy, so an edit may change it in place."""
    _check_size(force)
    document: object = without_format(force) if isinstance(force, dict) and "format" in force else force
    for tidy in tidying:
        document = tidy(document)
    file = convert(document, shape, "The force")
    if name_key(file.ruleset) != name_key(ruleset):
        raise Refusal("wrong_ruleset", f"The force is for “{file.ruleset}”. Set “ruleset” to {ruleset}.")
    file.ruleset = ruleset
    return file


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
