"""Telling apart forces and units that share a name, wherever a player has to pick one."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules_core.battle.state import State
from rules_core.forms import EntryForm, Option

_KEPT = 70  # The letters of an id or a name that leave room for its number.


def unused(pattern: str, stem: str, taken: Collection[str]) -> str:
    """The stem with the lowest number that leaves it unlike any that is taken."""
    return next(spare for number in count(2) if (spare := pattern.format(stem[:_KEPT], number)) not in taken)


def numbered_names(names: Mapping[str, str], taken: Collection[str] = ()) -> dict[str, str]:
    """By id, `<name> (2)` for each unit whose name is taken or came earlier, so that a log's lines tell them apart."""
    seen, numbered = set(taken), {}
    for unit, name in names.items():
        if name in seen:
            numbered[unit] = unused("{} ({})", name, {*seen, *names.values()})
        seen.add(numbered.get(unit, name))
    return numbered


def names_by_id(state: State[Any]) -> dict[str, str]:
    """Of the sides, the units and the assets."""
    return {side.id: side.name for side in state.setup.sides} | {unit.id: unit.name for unit in state.pieces.values()}


def side_label(state: State[Any], side_id: str) -> str:
    """Its name, numbered if both forces have it."""
    name = state.side(side_id).name
    twins = [side.id for side in state.setup.sides if side.name == name]
    return f"{name} #{twins.index(side_id) + 1}" if twins[1:] else name


def unit_label(state: State[Any], unit_id: str) -> str:
    """Its name, with a number if a friend shares it and with its side if an enemy does."""
    unit = state.pieces[unit_id]
    namesakes = [other for other in state.pieces.values() if other.name == unit.name]
    friends = [other.id for other in namesakes if other.side == unit.side]
    label = f"{unit.name} #{friends.index(unit_id) + 1}" if friends[1:] else unit.name
    return f"{label} ({side_label(state, unit.side)})" if len(namesakes) > len(friends) else label


def told_apart(state: State[Any], options: tuple[Option, ...]) -> tuple[Option, ...]:
    """The options, with any that are alike and are units or sides under their labels."""
    if len({option.label for option in options}) == len(options):
        return options
    sides = {side.id: side.name for side in state.setup.sides}

    def labelled(option: Option) -> Option:
        if unit := state.pieces.get(option.value):
            name, label = unit.name, unit_label(state, unit.id)
        elif option.value in sides:
            name, label = sides[option.value], side_label(state, option.value)
        else:
            return option
        return replace(option, label=option.label.replace(name, label, 1))

    return tuple(map(labelled, options))


def with_options_told_apart(state: State[Any], form: EntryForm) -> EntryForm:
    return replace(form, fields=tuple(replace(each, options=told_apart(state, each.options)) for each in form.fields))
