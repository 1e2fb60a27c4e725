"""What a game sorts forces by for a campaign's statistics, such as their Legio."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias


class Grouping(NamedTuple):
    key: str
    label: str  # For one group, as in “Maniple”.


class Group(NamedTuple):
    grouping: str  # A `Grouping.key`.
    name: str


UnitGroups: TypeAlias = Mapping[str, tuple[Group, ...]]  # By a unit's id.


def named_groups(**names: str | None) -> tuple[Group, ...]:
    """Takes a name for each grouping's key, and leaves out the empty ones."""
    return tuple(Group(key, name.strip()) for key, name in names.items() if name and name.strip())


def groups_among(groups: UnitGroups, units: Iterable[str]) -> tuple[Group, ...]:
    """Those that any of these units is in, once each."""
    return tuple(sorted({group for unit in units for group in groups.get(unit, ())}))
