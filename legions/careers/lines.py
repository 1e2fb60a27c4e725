"""A line is a Titan and those that replaced it, one after another. They share one place in their owner's forces."""

from collections.abc import Collection

from legions.models import Titan


def line_up_to(titan: Titan) -> list[Titan]:
    """The Titan, and those that it replaced."""
    return [*line_up_to(titan.replaces), titan] if titan.replaces else [titan]


def line_from(titan: Titan) -> list[Titan]:
    """The Titan, and those that replaced it."""
    heir = Titan.objects.filter(replaces=titan).first()
    return [titan, *line_from(heir)] if heir else [titan]


def first_of_line(titan: Titan) -> int:
    return line_up_to(titan)[0].pk


def lines_of(titans: Collection[Titan]) -> list[list[Titan]]:
    """The whole lines that these belong to, oldest first, in one query."""
    replacements = Titan.objects.filter(legion__in={titan.legion_id for titan in titans}).exclude(replaces=None)
    loaded = list(replacements.select_related("crew", "legion", "replaces__crew", "replaces__legion"))
    kin = {each.pk: each for each in (*(heir.replaces for heir in loaded), *loaded, *titans) if each}
    heirs = {each.replaces_id: each for each in kin.values() if each.replaces_id}
    lines = [[titan] for titan in kin.values() if titan.replaces_id is None]
    for line in lines:
        while line[-1].pk in heirs:
            line.append(heirs[line[-1].pk])
    wanted = set(titans)
    return [line for line in lines if not wanted.isdisjoint(line)]
