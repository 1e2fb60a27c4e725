"""What the card form needs to know about a msgspec type."""

from typing import Any

import msgspec
from msgspec import inspect

SEQUENCES = (inspect.VarTupleType, inspect.ListType, inspect.SetType, inspect.FrozenSetType)


def unwrapped(shape: inspect.Type) -> tuple[inspect.Type, bool, dict[str, Any]]:
    """The type itself, whether it may be None, and its notes, such as `title`, `description` and `printed`."""
    if isinstance(shape, inspect.Metadata):
        inner, optional, words = unwrapped(shape.type)
        return inner, optional, words | (shape.extra_json_schema or {}) | (shape.extra or {})
    if isinstance(shape, inspect.UnionType) and shape.includes_none:
        rest = tuple(each for each in shape.types if not isinstance(each, inspect.NoneType))
        inner, _, words = unwrapped(rest[0] if len(rest) == 1 else inspect.UnionType(rest))
        return inner, True, words
    return shape, False, {}


def default_of(field: inspect.Field) -> Any:
    if field.default_factory is not msgspec.NODEFAULT:
        return msgspec.to_builtins(field.default_factory())
    return None if field.default is msgspec.NODEFAULT else msgspec.to_builtins(field.default)


def choices_of(shape: inspect.Type) -> list[Any]:
    if isinstance(shape, inspect.EnumType):
        return [member.value for member in shape.cls]
    return list(shape.values) if isinstance(shape, inspect.LiteralType) else []


def is_number(shape: inspect.Type) -> bool:
    return isinstance(shape, inspect.IntType | inspect.FloatType)


def is_scalar(shape: inspect.Type) -> bool:
    nested = (*SEQUENCES, inspect.StructType, inspect.TupleType, inspect.DictType)
    return not isinstance(unwrapped(shape)[0], nested)
