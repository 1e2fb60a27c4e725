"""The builder's panels, and the edits that they offer."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from rules_core.documents import Json, convert
from rules_core.forces import Machine, Panel
from rules_core.forms import Button, Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.catalogue import Catalogue, named
from rules_core.titanicus_ii.forces.muster import Recruit, recruit, report
from rules_core.titanicus_ii.forces.sheet import ForceSheet, TitanSheet
from rules_core.titanicus_ii.wording import profile_line, weapon_line

FORCE, UNIT, OWN, MOUNT = "force", "unit:", "own:", "weapon:"


class Edit(Struct, forbid_unknown_fields=True):
    at: str
    set: str | None = None
    do: str | None = None
    value: Any = None


def new_titans(catalogue: Catalogue) -> tuple[Option, ...]:
    return tuple(Option(card.name, card.name, profile_line(card)) for card in catalogue.titans if not card.retired)


def layout(sheet: ForceSheet, catalogue: Catalogue, legion: Sequence[Machine]) -> Panel:
    titans = [recruit(card, catalogue) for card in sheet.cards]
    checked = report(sheet, titans)
    taken = {card.id for card in sheet.cards}
    own = (Option(OWN + each.id, each.name, f"Your {each.kind}") for each in legion if each.id not in taken)
    hint = "Your objective card’s force level sets it."
    return Panel(
        key=FORCE,
        title=sheet.name or "Force",
        points=checked.points,
        faults=tuple(fault for fault in checked.faults if not any(fault in titan.faults for titan in titans)),
        fields=(
            Field(name="name", label="Force name", kind="text", value=sheet.name, required=True),
            Field(name="limit", label="Points limit", kind="number", value=sheet.limit, hint=hint),
            Field(name="add", label="Add a Titan", options=(*own, *new_titans(catalogue))),
        ),
        panels=tuple(_titan_panel(titan, catalogue) for titan in titans),
    )


def _titan_panel(titan: Recruit, catalogue: Catalogue) -> Panel:
    key, profile = UNIT + titan.sheet.id, titan.profile
    fields = [Field(name="name", label="Name", kind="text", value=titan.sheet.name)]
    if profile:
        for mount in profile.mounts:
            held = titan.weapons.get(mount.name)
            fit = (each for each in catalogue.weapons if each == held or (each.fits(profile.size) and not each.retired))
            fields.append(
                Field(
                    name=MOUNT + mount.name,
                    label=f"{mount.name.capitalize()} weapon",
                    value=held.name if held else None,
                    options=tuple(Option(weapon.name, weapon.name, weapon_line(weapon)) for weapon in fit),
                    hint=f"Arc: {mount.arc}.",
                )
            )
    for name, label in (("points", "Points"), ("vp", "Victory points")):
        value, hint = titan.sheet.values.get(name), "In place of its card’s."
        fields.append(Field(name=name, label=label, kind="number", value=value, hint=hint, rare=value is None))
    return Panel(
        key=key,
        title=titan.sheet.title,
        subtitle=titan.kind + (" · house values" if profile and profile.source == "house" else ""),
        unit=titan.sheet.id,
        points=titan.points,
        faults=tuple(titan.faults),
        warnings=tuple(titan.warnings),
        fields=tuple(fields),
        buttons=(Button("Remove", {"at": key, "do": "remove"}),),
    )


def carry_out(
    sheet: ForceSheet, document: Json, catalogue: Catalogue, legion: Sequence[Machine], new_id: Callable[[], str]
) -> str:
    """Makes the edit to the sheet, and sums it up."""
    edit = convert(document, Edit, "The edit")
    builder = layout(sheet, catalogue, legion)
    panel = next((each for each in (builder, *builder.panels) if each.key == edit.at), None)
    if panel is None:
        raise Refusal("bad_edit", f"The force has no part “{edit.at}”; it may have been removed. Reload the force.")
    titan = next((card for card in sheet.cards if card.id == panel.unit), None)
    if titan and edit.do == "remove" and edit.set is None:
        sheet.cards.remove(titan)
        return f"Removed {titan.title}"
    field = next((each for each in panel.fields if each.name == edit.set), None)
    if field is None or edit.do is not None or "value" not in document:
        cure = f"Give a “value”, and “set” one of {listed(each.name for each in panel.fields)}."
        raise Refusal("bad_edit", f"{panel.title} offers no such edit. {cure}")
    value = _read(field, edit.value)
    if titan:
        _change_titan(titan, field.name, value)
    elif field.name == "add":
        return _add(sheet, value, catalogue, legion, new_id)
    elif field.name == "name":
        sheet.name = value
    else:
        sheet.limit = value or None
    return f"{panel.title}: {field.label.lower()} {'cleared' if value is None else f'is now {value}'}"


def _change_titan(titan: TitanSheet, field: str, value: Any) -> None:
    if field == "name":
        titan.name = value
    elif field.startswith(MOUNT):
        mount = field.removeprefix(MOUNT)
        others = {key: held for key, held in titan.weapons.items() if name_key(key, ("arm",)) != name_key(mount)}
        titan.weapons = others | {mount: value}
    elif value is None:
        titan.values.pop(field, None)
    else:
        titan.values[field] = value


def _add(
    sheet: ForceSheet, choice: str | None, catalogue: Catalogue, legion: Sequence[Machine], new_id: Callable[[], str]
) -> str:
    if choice is None:
        raise Refusal("bad_edit", "No Titan is chosen. Pick one to add.")
    if machine := next((each for each in legion if OWN + each.id == choice), None):
        card = named(catalogue.titans, machine.kind)
        titan = TitanSheet(id=machine.id, card=card.name if card else machine.kind, name=machine.name)
    else:
        alike = sum(card.card == choice for card in sheet.cards)
        titan = TitanSheet(id=new_id(), card=choice, name=f"{choice} {alike + 1}" if alike else None)
    sheet.cards.append(titan)
    return f"Added {titan.title}"


def _read(field: Field, given: object) -> Any:
    text = "" if given is None else " ".join(str(given).split())
    if not isinstance(given, str | int | None) or isinstance(given, bool) or (field.required and not text):
        raise Refusal("bad_edit", f"{field.label} needs a value, as text or a number. Type one.")
    if not text or field.kind == "text":
        return text or None
    if field.kind == "number":
        digits = text.replace(",", "").replace(" ", "")
        if not digits.isdecimal() or len(digits) > 6:
            raise Refusal("bad_edit", f"{field.label} cannot be “{text}”. Give a whole number, 0 or more.")
        return int(digits)
    for option in field.options:
        if name_key(option.value) == name_key(text):
            return option.value
    raise Refusal("bad_edit", f"{field.label} cannot be “{text}”. Use {listed(each.label for each in field.options)}.")
