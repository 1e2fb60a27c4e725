"""Ways to give a unit on the firing range a boon, and to read what the rules then ask and say."""

from msgspec.structs import replace

from rules_core.boons import Boon


def granted(field, unit_id, *boons):
    unit = field.state.units[unit_id]
    unit = replace(unit, card=replace(unit.card, boons=tuple(Boon(name="Gift", **boon) for boon in boons)))
    field.state = replace(field.state, units=field.state.units | {unit_id: unit})
    return field


def asked(field):
    return field.state.pending.question


def offered(field):
    return [option.value for option in asked(field).options]


def said(field):
    return " ".join(field.outcome.lines)
