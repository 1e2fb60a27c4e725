"""Carries out the edits that the builder's panels offer."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from rules_core.documents import Json
from rules_core.force_rules.card_rows import panel_edited
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.forces import Machine
from rules_core.names import unused_name
from rules_core.titan_legions.catalogue.cards import ArmyCard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Army, Member, Pick
from rules_core.titan_legions.forces.builder.offers import card_for
from rules_core.titan_legions.forces.builder.panels import FORCE, VALUES, Panels, card_key, member_key
from rules_core.titan_legions.forces.builder.suggestions import as_last_armed, suggested_company, suggested_weapons
from rules_core.titan_legions.forces.force_file import CardListing, ForceFile, UnitListing
from rules_core.titan_legions.forces.lookup import look_up, write_out
from rules_core.titan_legions.forces.values import read_values
from rules_core.titan_legions.forces.weapons import mount_named


def renumber(file: ForceFile, ids: dict[str, str]) -> None:
    """Gives units other ids, and keeps each card with its company."""
    for card in file.cards:
        card.company = ids.get(card.company, card.company)
    for unit in file.units():
        unit.id = ids.get(unit.id, unit.id)


@dataclass(frozen=True)
class Editor:
    army: Army
    catalogue: Catalogue
    legion: Sequence[Machine]
    new_id: Callable[[], str]

    def carry_out(self, document: Json) -> str:
        """Changes the army's file, and sums the change up."""
        panels = Panels(self.army, self.catalogue, self.legion, panel_edited(document))
        edit = read_edit(panels.force(), document, prose=("notes",))
        if isinstance(edit, Pressed):
            if edit.panel.key == FORCE:
                return self._start()
            pick = next(pick for pick in self.army.picks if card_key(pick) == edit.panel.key)
            return {"remove": self._remove, "duplicate": self._duplicate, "fill": self._arm}[edit.verb](pick)
        if edit.idle:
            return edit.summary
        if edit.field.name.startswith("add-"):
            return self._add(edit.field.name, edit.value)
        self._set(edit.panel.key, edit.field.name, edit.value)
        return edit.summary

    def _machine(self, machine_id: str) -> Machine:
        return next(machine for machine in self.legion if machine.id == machine_id)

    def _add(self, field: str, value: str) -> str:
        machine = self._machine(value) if field == "add-titan" else None
        card = card_for(machine, self.catalogue) if machine else self.catalogue.cards.find(value)
        assert card is not None  # It was among the options.
        unit_id, name = (machine.id, machine.name) if machine else (self.new_id(), "")
        listing = CardListing(id=unit_id, name=name, card=card.name)
        listing.others = [UnitListing(id=self.new_id()) for _ in card.datacards[1:]]
        if machine:
            listing.weapons = as_last_armed(machine, self.catalogue.datacards_of(card)[0], self.catalogue)
        self._tell_apart(listing, card)
        self.army.file.cards.append(listing)
        return f"Added {listing.name or card.name}"

    def _start(self) -> str:
        suggested = suggested_company(self.army, self.catalogue)
        assert suggested is not None  # Or the button was not offered.
        summary = self._add("add-company", suggested[0].name)
        army = look_up(self.army.file, self.catalogue)
        self._arm(army.picks[-1], army)
        return summary

    def _arm(self, pick: Pick, army: Army | None = None) -> str:
        write_out(pick)
        for member, weapons in suggested_weapons(pick, army or self.army, self.catalogue).items():
            for mount, weapon in weapons.items():
                self._set_on(member, f"weapon.{mount}", weapon.name)
        return f"Armed {pick.name}"

    def _tell_apart(self, listing: CardListing, card: ArmyCard) -> None:
        """Numbers a new card's units where their usual names are taken, or no list of targets could be read."""
        taken = {member.name for pick in self.army.picks for member in pick.members}
        kinds = card.datacards if len(card.datacards) > 1 else (card.name,)
        if any(name.rstrip("0123456789 ") in kinds for name in taken):
            for unit, kind in zip(listing.units, kinds, strict=False):
                unit.name = unit.name or unused_name(kind, taken, first=2)
                taken.add(unit.name)

    def _remove(self, pick: Pick) -> str:
        self.army.file.cards.remove(pick.listing)
        renumber(self.army.file, {pick.listing.id: ""} if pick.is_company else {})
        return f"Removed {pick.name}"

    def _duplicate(self, pick: Pick) -> str:
        write_out(pick)
        twin = deepcopy(pick.listing)
        for unit in twin.units:
            unit.id, unit.name, unit.crew = self.new_id(), "", None
        if pick.card:
            self._tell_apart(twin, pick.card)
        self.army.file.cards.insert(self.army.picks.index(pick) + 1, twin)
        return f"Copied {pick.name}"

    def _set(self, key: str, field: str, value: Any) -> None:
        if key == FORCE:
            setattr(self.army.file, field, value or (0 if field == "limit" else ""))
        for pick in self.army.picks:
            if card_key(pick) == key and field in VALUES:
                values = read_values(pick.listing) | {field: value}
                pick.listing.values = {name: figure for name, figure in values.items() if figure is not None}
            elif card_key(pick) == key and field in ("company", "mission"):
                setattr(pick.listing, field, value or "")
            elif member := next((member for member in pick.members if member_key(member, pick) == key), None):
                write_out(pick)
                self._set_on(member, field, value)

    def _set_on(self, member: Member, field: str, value: Any) -> None:
        listing = member.listing
        if field == "name":
            listing.name = value or ""
        elif field == "bought_honours":
            listing.bought_honours = list(value)
        elif field == "titan":
            renumber(self.army.file, {listing.id: value})
            listing.name, listing.crew = self._machine(value).name, None
            listing.weapons = listing.weapons or as_last_armed(self._machine(value), member.datacard, self.catalogue)
        else:
            place = field.removeprefix("weapon.")
            mount = mount_named(place, member.datacard)
            kept = {at: held for at, held in listing.weapons.items() if mount_named(at, member.datacard) != mount}
            listing.weapons = kept | ({place: value} if value else {})
