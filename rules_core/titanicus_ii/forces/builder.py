"""The builder's panels, and the edits that they offer."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.force_rules.card_list import OWN, force_fields
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.forces import Machine, Panel
from rules_core.forms import Button, Field, Option
from rules_core.names import name_key, unused_name
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.catalogue.loader import Catalogue, named
from rules_core.titanicus_ii.figures import weapon_line
from rules_core.titanicus_ii.forces.force_file import ForceFile, TitanListing
from rules_core.titanicus_ii.forces.muster import PricedTitan, look_up, report

FORCE, UNIT, MOUNT = "force", "unit:", "weapon:"


def new_titans(catalogue: Catalogue) -> tuple[Option, ...]:
    offered = (card for card in catalogue.titans if not card.retired)
    return tuple(Option(card.name, card.name, f"{card.points:,} points · {card.source} values") for card in offered)


def layout(file: ForceFile, catalogue: Catalogue, legion: Sequence[Machine]) -> Panel:
    titans = [look_up(card, catalogue) for card in file.cards]
    checked = report(file, titans)
    hint = "Your objective card’s force level sets it."
    return Panel(
        key=FORCE,
        title=file.name or "Force",
        points=checked.points,
        faults=tuple(fault for fault in checked.faults if not any(fault in titan.faults for titan in titans)),
        fields=force_fields(checked, legion, new_titans(catalogue), hint),
        panels=tuple(_titan_panel(titan, catalogue) for titan in titans),
    )


def _titan_panel(titan: PricedTitan, catalogue: Catalogue) -> Panel:
    key, profile = UNIT + titan.listing.id, titan.profile
    fields = [Field(name="name", label="Name", kind="text", value=titan.listing.name)]
    if profile:
        for mount in profile.mounts:
            held = titan.weapons.get(mount.name)
            fit = (each for each in catalogue.weapons if each == held or (each.fits(profile.size) and not each.retired))
            options = tuple(Option(weapon.name, weapon.name, weapon_line(weapon)) for weapon in fit)
            name, label, hint = MOUNT + mount.name, f"{mount.name.capitalize()} weapon", f"Arc: {mount.arc}."
            fields.append(Field(name=name, label=label, value=held.name if held else None, options=options, hint=hint))
    for name, label in (("points", "Points"), ("vp", "Victory points")):
        value, hint = titan.listing.values.get(name), "In place of its card’s."
        fields.append(Field(name=name, label=label, kind="number", value=value, hint=hint, rare=value is None))
    return Panel(
        key=key,
        title=titan.listing.title,
        subtitle=titan.kind + (" · house values" if profile and profile.source == "house" else ""),
        unit=titan.listing.id,
        points=titan.points,
        faults=tuple(titan.faults),
        warnings=tuple(titan.warnings),
        fields=tuple(fields),
        buttons=(Button("Copy", {"at": key, "do": "copy"}), Button("Remove", {"at": key, "do": "remove"})),
    )


def carry_out(
    file: ForceFile, document: Json, catalogue: Catalogue, legion: Sequence[Machine], new_id: Callable[[], str]
) -> str:
    """Makes the edit to the file, and sums it up."""
    edit = read_edit(layout(file, catalogue, legion), document)
    titan = next((card for card in file.cards if card.id == edit.panel.unit), None)
    if isinstance(edit, Pressed):
        if titan and edit.verb == "copy":
            name = unused_name(titan.card, (card.title for card in file.cards), first=2)
            twin = replace(deepcopy(titan), id=new_id(), name=name, crew=None)
            file.cards.insert(file.cards.index(titan) + 1, twin)
            return f"Copied {titan.title} to {twin.title}"
        file.cards = [card for card in file.cards if card is not titan]
        return f"Removed {edit.panel.title}"
    if titan:
        _change_titan(titan, edit.field.name, edit.value)
    elif edit.field.name == "add":
        return _add(file, edit.value, catalogue, legion, new_id)
    elif edit.field.name == "name":
        file.name = edit.value
    else:
        file.limit = edit.value or None
    return edit.summary


def _change_titan(titan: TitanListing, field: str, value: Any) -> None:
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
    file: ForceFile, choice: str | None, catalogue: Catalogue, legion: Sequence[Machine], new_id: Callable[[], str]
) -> str:
    if choice is None:
        raise Refusal("bad_edit", "No Titan is chosen. Pick one to add.")
    if machine := next((each for each in legion if OWN + each.id == choice), None):
        card = named(catalogue.titans, machine.kind)
        titan = TitanListing(id=machine.id, card=card.name if card else machine.kind, name=machine.name)
    else:
        alike = sum(card.card == choice for card in file.cards)
        titan = TitanListing(id=new_id(), card=choice, name=f"{choice} {alike + 1}" if alike else None)
    file.cards.append(titan)
    return f"Added {titan.title}"
