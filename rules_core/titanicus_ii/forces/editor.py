"""Carries out the edits that the builder's panels offer."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.force_rules.card_rows import OWN, panel_edited
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.forces import Machine
from rules_core.names import name_key, unused_name
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.catalogue.loader import Catalogue, named
from rules_core.titanicus_ii.forces.builder import MOUNT, layout, listing_of
from rules_core.titanicus_ii.forces.force_file import ForceFile, TitanListing


def carry_out(
    file: ForceFile, document: Json, catalogue: Catalogue, legion: Sequence[Machine], new_id: Callable[[], str]
) -> str:
    """Makes the edit to the file, and sums it up."""
    edit = read_edit(layout(file, catalogue, legion, panel_edited(document)), document)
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
        _change_titan(titan, edit.field.name, edit.value, catalogue)
    elif edit.field.name == "add":
        return _add(file, edit.value, catalogue, legion, new_id)
    elif edit.field.name == "name":
        file.name = edit.value
    else:
        file.limit = edit.value or None
    return edit.summary


def _change_titan(titan: TitanListing, field: str, value: Any, catalogue: Catalogue) -> None:
    if field == "name":
        titan.name = value
    elif field.startswith(MOUNT):
        mount = field.removeprefix(MOUNT)
        others = {key: held for key, held in titan.weapons.items() if name_key(key, ("arm",)) != name_key(mount)}
        card = None if "mounts" in titan.values else named(catalogue.titans, titan.card)
        usual = card and any((each.name, each.weapon or None) == (mount, value) for each in card.mounts)
        titan.weapons = others if usual else others | {mount: value}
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
        titan = listing_of(machine, catalogue)
    else:
        taken = [card.title for card in file.cards]
        name = unused_name(choice, taken, first=2) if any(card.card == choice for card in file.cards) else None
        titan = TitanListing(id=new_id(), card=choice, name=name)
    file.cards.append(titan)
    return f"Added {titan.title}"
