"""Tells two forces apart, where they or their units share an id or a name."""

from typing import Any

from django.contrib.auth.models import User

from legions.titans.selectors import lives_in
from rules_core.battle.namesakes import numbered_names, unused
from rules_core.documents import Json
from rules_core.forces import Identity
from rules_core.ruleset import Ruleset


def told_apart(ruleset: Ruleset[Any], first: Json, second: Json, *, second_player: User | None) -> tuple[Json, Json]:
    """The second force's twins become `<id>~2` and `<name> (2)`.

    A Titan of the second player's keeps its id, and the first force's copy gives way, or it would lose its career.
    """
    rules = ruleset.forces
    one, other = rules.check(first), rules.check(second)
    names = {unit.id: unit.name for unit in one.units}
    own_names = numbered_names(names)
    other_names = numbered_names({unit.id: unit.name for unit in other.units}, (names | own_names).values())
    all_ids = {*names, *(unit.id for unit in other.units)}
    owned = lives_in(second, owner_id=second_player.pk, ruleset=ruleset.id) if second_player else {}
    copies, twins = {unit: Identity(name=name) for unit, name in own_names.items()}, {}
    for unit in other.units:
        spare = unused("{}~{}", unit.id, all_ids) if unit.id in names else None
        name = other_names.get(unit.id)
        all_ids.add(spare or unit.id)
        if spare and unit.id in owned:
            gives_way = unit.name == names[unit.id] and unit.id not in own_names
            copies[unit.id] = Identity(id=spare, name=name if gives_way else own_names.get(unit.id))
            if name and not gives_way:
                twins[unit.id] = Identity(name=name)
        elif spare or name:
            twins[unit.id] = Identity(id=spare, name=name)
    if one.name and one.name == other.name:
        second = second | {"name": unused("{} ({})", other.name, [one.name])}
    return rules.relabel(first, copies) if copies else first, rules.relabel(second, twins) if twins else second
