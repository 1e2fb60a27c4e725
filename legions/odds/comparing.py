"""Compares two of the options for a weapon slot, each on its own copy of the force. Nothing is saved."""

from functools import cache

from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import replace

from legions.forces import selectors
from legions.models import Force, new_tag
from rules_core.documents import Json
from rules_core.forces import Panel
from rules_core.forms import Field, Option
from rules_core.odds.weapons import Comparison, FiringRange
from rules_core.refusal import Refusal
from sitekit.fields import read_field

CHOICES = {
    "at": "The key of the unit’s panel in the force’s layout.",
    "field": "The name of one of its fields whose `role` is `weapon`.",
    "first": "The value of one of that field’s options.",
    "second": "The value of another.",
    "against": "The target’s class.",
    "shields": "`up` or `down`.",
    "range": "`short`, `long`, or another of the game’s.",
}
_SHIELDS = (Option("up", "Up"), Option("down", "Down"))


class Compared(Struct, frozen=True, kw_only=True):
    """`fields` are the choices on offer for the slot, each with the value that was used."""

    at: str
    field: str
    title: str
    fields: tuple[Field, ...]
    comparison: Comparison


def compare_weapons(force: Force, chosen: QueryDict) -> Compared:
    """By default: the weapon that it has against the next gun, at a Titan of its own class, where both can fire."""
    game, document = force.game, selectors.marching_document(force)
    if (trials := game.weapon_trials) is None:
        raise Refusal("no_weapons", f"Weapons are not compared in {game.name}.")
    at = chosen.get("at")
    builder = game.forces.outline(document, (), at) if at else game.forces.layout(document, ())
    panel, slot = _slot(builder, at, chosen.get("field"))
    weapons = {option.value: option for option in slot.options if option.value}
    offered = tuple(Option(option.value, option.label) for option in weapons.values())
    classes = tuple(Option(each.value, each.label) for each in game.forces.machines())
    against = _asked(chosen, "against", "Against", classes, usual=panel.kind)
    shields = _asked(chosen, "shields", "Its shields", _SHIELDS, usual="up")

    @cache
    def armed(value: str) -> tuple[Option, Json]:
        edit = {"at": panel.key, "set": slot.name, "value": value}
        return weapons[value], game.forces.edit(document, edit, (), new_tag).force

    @cache
    def facing(*pair: str) -> FiringRange:
        both = [armed(value) for value in pair]
        return FiringRange.set_up(
            game, trials, both, unit=str(panel.unit), against=str(against.value), shields=shields.value == "up"
        )

    def next_gun(after: str) -> str:
        """Passes over claws and equipment, which would leave nothing to compare."""
        names = list(weapons)
        others = names[names.index(after) + 1 :] + names[: names.index(after)]
        return next((name for name in others if facing(after, name).can_fire(1)), others[0])

    held = chosen.get("first") or (str(slot.value) if slot.value in weapons else next_gun(offered[-1].value))
    first = _asked(chosen, "first", "This weapon", offered, usual=held)
    second = _asked(chosen, "second", "Or this one", offered, usual=held)
    if second.value == first.value or not chosen.get("second"):
        second = replace(second, value=next_gun(str(first.value)))
    firing = facing(str(first.value), str(second.value))
    band = _asked(chosen, "range", "Range", trials.ranges, usual=firing.likeliest_band())
    return Compared(
        at=panel.key,
        field=slot.name,
        title=f"{panel.title} · {slot.label}",
        fields=(first, second, against, shields, band),
        comparison=firing.compare(str(band.value)),
    )


def is_comparable(field: Field) -> bool:
    """Whether it is a weapon's mount with more than one to choose from."""
    return field.role == "weapon" and sum(bool(option.value) for option in field.options) > 1


def _slot(builder: Panel, at: str | None, name: str | None) -> tuple[Panel, Field]:
    for panel in builder.walk():
        for field in panel.fields if panel.unit and (not at or at == panel.key) else ():
            if is_comparable(field) and (not name or name == field.name):
                return panel, field
    if at or name:
        raise Refusal("unknown_slot", "The force has no such choice of weapons. Pick a weapon in the builder.")
    raise Refusal("no_weapons", "This force has no choice of weapons yet. Add a Titan to compare its weapons.")


def _asked(chosen: QueryDict, name: str, label: str, options: tuple[Option, ...], *, usual: str) -> Field:
    """With the value chosen, or else the usual one, or else the first."""
    field = Field(name=name, label=label, options=options, required=True)
    if chosen.get(name):
        return replace(field, value=str(read_field(field, chosen)))
    return replace(field, value=usual if any(option.value == usual for option in options) else options[0].value)
