"""The builder's panels, and the edits that they offer."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.forces import Machine, Panel
from rules_core.forms import Button, Field, Option
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.catalogue.loader import Catalogue, named
from rules_core.titanicus_ii.catalogue.summaries import profile_line, weapon_line
from rules_core.titanicus_ii.files.force_file import ForceSheet, TitanSheet
from rules_core.titanicus_ii.forces.muster import Recruit, recruit, report

FORCE, UNIT, OWN, MOUNT = "force", "unit:", "own:", "weapon:"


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
        buttons=(
            Button("Copy", {"at": key, "do": "copy"}),
            Button("Remove", {"at": key, "do": "remove"}),
        ),
    )


def carry_out(
    sheet: ForceSheet, document: Json, catalogue: Catalogue, legion: Sequence[Machine], new_id: Callable[[], str]
) -> str:
    """Makes the edit to the sheet, and sums it up."""
    edit = read_edit(layout(sheet, catalogue, legion), document)
    titan = next((card for card in sheet.cards if card.id == edit.panel.unit), None)
    if isinstance(edit, Pressed):
        if titan and edit.verb == "copy":
            twin = replace(deepcopy(titan), id=new_id(), name=_unused_name(sheet, titan.card), crew=None)
            sheet.cards.insert(sheet.cards.index(titan) + 1, twin)
            return f"Copied {titan.title} to {twin.title}"
        sheet.cards = [card for card in sheet.cards if card is not titan]
        return f"Removed {edit.panel.title}"
    if titan:
        _change_titan(titan, edit.field.name, edit.value)
    elif edit.field.name == "add":
        return _add(sheet, edit.value, catalogue, legion, new_id)
    elif edit.field.name == "name":
        sheet.name = edit.value
    else:
        sheet.limit = edit.value or None
    return edit.summary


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


def _unused_name(sheet: ForceSheet, card: str) -> str:
    taken = {titan.title for titan in sheet.cards}
    return next(name for number in count(2) if (name := f"{card} {number}") not in taken)
