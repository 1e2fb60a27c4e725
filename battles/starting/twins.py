"""Tells two forces apart, where they or their units share an id or a name."""

from collections.abc import Collection
from itertools import count
from typing import Any

from django.contrib.auth.models import User

from legions.titans.selectors import lives_in
from rules_core.documents import Json
from rules_core.forces import Identity
from rules_core.ruleset import Ruleset

_KEPT = 70  # The letters of an id or a name that leave room for its number.


def told_apart(ruleset: Ruleset[Any], first: Json, second: Json, *, second_player: User | None) -> tuple[Json, Json]:
    """The second force's twins become `<id>~2` and `<name> (2)`.

    A Titan of the second player's keeps its id, and the first force's copy gives way, or it would lose its career.
    """
    rules = ruleset.forces
    one, other = rules.check(first), rules.check(second)
    ids, names = {unit.id for unit in one.units}, {unit.name for unit in one.units}
    all_ids, all_names = ids | {unit.id for unit in other.units}, names | {unit.name for unit in other.units}
    owned = lives_in(second, owner_id=second_player.pk, ruleset=ruleset.id) if second_player else {}
    copies, twins = {}, {}
    for unit in other.units:
        spare = _unused("{}~{}", unit.id, all_ids) if unit.id in ids else None
        name = _unused("{} ({})", unit.name, all_names) if unit.name in names else None
        all_ids.add(spare or unit.id)
        all_names.add(name or unit.name)
        if spare and unit.id in owned:
            copies[unit.id] = Identity(id=spare, name=name)
        elif spare or name:
            twins[unit.id] = Identity(id=spare, name=name)
    if one.name and one.name == other.name:
        second = second | {"name": _unused("{} ({})", other.name, [one.name])}
    return rules.relabel(first, copies) if copies else first, rules.relabel(second, twins) if twins else second


def _unused(pattern: str, stem: str, taken: Collection[str]) -> str:
    return next(spare for number in count(2) if (spare := pattern.format(stem[:_KEPT], number)) not in taken)
