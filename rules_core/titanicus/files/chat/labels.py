"""The label and the form of each field of a force's file."""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct, inspect

from rules_core.titanicus.forces.force_file import ForceFile

Form: TypeAlias = Literal["text", "number", "switch", "names", "by mount", "several by mount", "part", "parts"]

GAME = "Adeptus Titanicus 2018"
_LABELS = {
    "maniples": "Maniple",
    "units": "Titan",
    "reinforcements": "Reinforcement",
    "lances": "Lance",
    "banners": "Banner",
    "knights": "Knight",
    "custom": "Custom item",
    "custom_legios": "Custom Legio",
    "high_scion": "High Scion",
    "seniores": "Princeps Seniores",
}
# A plain "Banner" would join the maniple or Lance above it.
_FORCE_LABELS = _LABELS | {"name": "Force", "banners": "Support banner"}


class LabelledField(NamedTuple):
    key: str
    label: str
    form: Form
    required: bool
    part: type[Struct] | None


@cache
def slots(listing: type[Struct]) -> tuple[LabelledField, ...]:
    """In the order of writing. A listing's own lines come before its parts, which might claim the same labels."""
    labels = _FORCE_LABELS if listing is ForceFile else _LABELS
    shape = inspect.type_info(listing)
    assert isinstance(shape, inspect.StructType)
    found = []
    for field in shape.fields:
        if (key := field.encode_name) != "ruleset":
            form, part = _form(field.type)
            label = labels.get(key, key.replace("_", " ").capitalize())
            found.append(LabelledField(key, label, form, field.required, part))
    return tuple(sorted(found, key=_depth))


def lead(listing: type[Struct]) -> str | None:
    """The field that a part's heading gives: its class, its type, or else its name or pattern."""
    texts = [slot for slot in slots(listing) if slot.form == "text" and slot.key != "id"]
    required = (slot.key for slot in texts if slot.required)
    return next(required, None) or next((slot.key for slot in texts if slot.key in ("name", "pattern")), None)


def _depth(slot: LabelledField) -> int:
    """0 for a line, 1 for a part that holds only lines, and 2 for one with parts of its own."""
    return 0 if slot.part is None else 1 + any(inner.part for inner in slots(slot.part))


def _form(shape: inspect.Type) -> tuple[Form, type[Struct] | None]:
    match shape:
        case inspect.UnionType():
            return _form(next(member for member in shape.types if not isinstance(member, inspect.NoneType)))
        case inspect.StructType():
            return "part", shape.cls
        case inspect.CollectionType():
            part = _form(shape.item_type)[1]
            return "parts" if part else "names", part
        case inspect.DictType():
            return "several by mount" if _form(shape.value_type)[0] == "names" else "by mount", None
        case inspect.BoolType():
            return "switch", None
        case inspect.IntType():
            return "number", None
    return "text", None
