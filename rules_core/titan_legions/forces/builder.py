"""The builder's panels (the army, each card, each Titan of a card that has several), and the edits that they offer."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from rules_core.crews.bought_honours import MOST_BOUGHT, honour_price
from rules_core.crews.honours import honours_of
from rules_core.crews.picks import objection as honour_objection
from rules_core.crews.records import Crew
from rules_core.documents import Json
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.forces import Machine, Panel
from rules_core.forms import Button, Field, Option
from rules_core.names import unused_name
from rules_core.titan_legions.catalogue.cards import ArmyCard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Army, Member, Pick
from rules_core.titan_legions.forces.force_file import CardListing, ForceFile, UnitListing
from rules_core.titan_legions.forces.lookup import write_out
from rules_core.titan_legions.forces.values import read_values
from rules_core.titan_legions.forces.weapons import mount_named, objection

FORCE = "force"
VALUES = {"points": "Points on your card", "vp": "Victory points on your card"}
_SOURCES = {"rulebook": "rulebook", "community": "NetEpic", "house": "house"}


def card_key(pick: Pick) -> str:
    return f"card:{pick.listing.id}"


def member_key(member: Member, pick: Pick) -> str:
    return f"titan:{member.listing.id}" if len(pick.members) > 1 else card_key(pick)


def card_for(machine: Machine, catalogue: Catalogue) -> ArmyCard | None:
    """The smallest card that fields a Titan of its kind first."""
    cards = (card for card in catalogue.cards.offered if catalogue.datacards_of(card)[0].name == machine.kind)
    return min(cards, key=lambda card: len(card.datacards), default=None)


def layout(army: Army, catalogue: Catalogue, legion: Sequence[Machine]) -> Panel:
    file, taken = army.file, {unit.id for unit in army.file.units()}
    free = [machine for machine in legion if machine.id not in taken]
    own = tuple(Option(machine.id, machine.name, machine.kind) for machine in free if card_for(machine, catalogue))
    armies = tuple(Option(each.name, each.name) for each in catalogue.armies.offered)
    fields = (
        Field(name="name", label="Name", kind="text", value=file.name),
        Field(name="limit", label="Points limit", kind="number", value=file.limit or None),
        *(_adding(kind, catalogue) for kind in ("company", "support", "special")),
        *([Field(name="add-titan", label="Add a Titan of your legion", options=own)] if own else []),
        Field(name="army", label="Army", value=file.army or None, options=armies, hint="For its allies.", rare=True),
        Field(name="notes", label="Notes", kind="text", value=file.notes, rare=True),
    )
    return Panel(
        key=FORCE,
        title=file.name or "Army",
        subtitle="Each company card takes up to five support cards and one special card.",
        points=army.points,
        faults=tuple(army.faults),
        warnings=tuple(army.warnings),
        fields=fields,
        panels=tuple(_card_panel(pick, army, catalogue, free) for pick in army.picks),
    )


def _adding(kind: str, catalogue: Catalogue) -> Field:
    options = tuple(
        Option(card.name, card.name, f"{card.points:,} points{' plus weapons' * card.plus_weapons} · {_colours(card)}")
        for card in catalogue.cards.offered
        if kind in card.kinds
    )
    return Field(name=f"add-{kind}", label=f"Add a {kind} card", options=options)


def _colours(card: ArmyCard) -> str:
    return " and ".join(card.colours).replace("-", " ") or "any colour"


def _card_panel(pick: Pick, army: Army, catalogue: Catalogue, free: Sequence[Machine]) -> Panel:
    key, alone = card_key(pick), pick.members if len(pick.members) == 1 else []
    own = [field for member in alone for field in _member_fields(member, pick, catalogue, free)]
    return Panel(
        key=key,
        title=army.title_of(pick) if pick.is_company else pick.name,
        subtitle=_summary(pick, pick.card, army) if pick.card else "",
        unit=pick.listing.id if alone else None,
        points=pick.points,
        faults=tuple(fault for part in (pick, *alone) for fault in part.faults),
        warnings=tuple(warning for part in (pick, *alone) for warning in part.warnings),
        fields=(*own, *_card_fields(pick, army, catalogue)),
        buttons=(Button("Duplicate", {"at": key, "do": "duplicate"}), Button("Remove", {"at": key, "do": "remove"})),
        panels=tuple(
            Panel(
                key=member_key(member, pick),
                title=member.name,
                subtitle=f"{member.kind} · {member.vp} VP",
                unit=member.listing.id,
                points=member.points,
                faults=tuple(member.faults),
                warnings=tuple(member.warnings),
                fields=tuple(_member_fields(member, pick, catalogue, free)),
            )
            for member in ([] if alone else pick.present)
        ),
    )


def _summary(pick: Pick, card: ArmyCard, army: Army) -> str:
    source = "your own" if "points" in read_values(pick.listing) else _SOURCES[card.sources.get("points", card.source)]
    parts = (
        card.name if card.name != pick.name else "",
        f"{' or '.join(card.kinds).capitalize()} card",
        f"with {army.title_of(pick.company)}" if pick.company else "",
        f"{sum(member.vp for member in pick.present)} VP",
        f"breaks at {card.break_point} of {card.strength}" if card.strength > 1 else "",
        f"{source} price",
    )
    return " · ".join(filter(None, parts))


def _card_fields(pick: Pick, army: Army, catalogue: Catalogue) -> Iterator[Field]:
    listing, values = pick.listing, read_values(pick.listing)
    if not pick.is_company and (len(army.companies) > 1 or listing.company):
        options = tuple(Option(company.listing.id, army.title_of(company)) for company in army.companies)
        hint = "Left empty, it joins any that has room."
        yield Field(name="company", label="Company", value=listing.company or None, options=options, hint=hint)
    if listing.mission or (pick.card and pick.card.draws_mission and catalogue.missions.offered):
        options = tuple(Option(card.name, card.name, f"{card.vp} VP") for card in catalogue.missions.offered)
        yield Field(name="mission", label="Mission card", value=listing.mission or None, options=options)
    for name, label in VALUES.items():
        hint = "In place of the catalogue's, weapons included."
        yield Field(name=name, label=label, kind="number", value=values.get(name), hint=hint, rare=True)


def _member_fields(member: Member, pick: Pick, catalogue: Catalogue, free: Sequence[Machine]) -> Iterator[Field]:
    datacard, priced = member.datacard, bool(pick.card and pick.card.plus_weapons)
    yield Field(name="name", label="Name", kind="text", value=member.listing.name)
    if alike := tuple(Option(machine.id, machine.name) for machine in free if machine.kind == member.kind):
        yield Field(name="titan", label="Swap for a Titan of your legion", options=alike, rare=True)
    for mount in (mount for mount in datacard.mounts if not mount.fixed):
        held = member.weapons.get(mount.id)
        options = tuple(
            Option(
                weapon.name,
                weapon.name,
                f"{weapon.points} points · " * priced + weapon.profile + " · House values" * (weapon.source == "house"),
            )
            for weapon in catalogue.weapons.all
            if weapon is held or not (weapon.retired or objection(weapon, mount, datacard, catalogue))
        )
        yield Field(
            name=f"weapon.{mount.id}",
            label=mount.id.replace("-", " ").capitalize() + " arm" * (mount.id in ("left", "right")),
            value=held.name if held else None,
            options=options,
            rare=mount.optional and not held,
        )
    if datacard.titan:
        berth = member.berth
        honours = (honour for honour in honours_of(datacard.faction) if not honour_objection(honour, Crew(), berth))
        offered = {
            name: Option(name, name, honour.summary)
            for honour in honours
            for name in [f"{honour.name} ({mount})" for mount in berth.mounts if honour.names_weapon] or [honour.name]
        }
        bought = tuple(member.listing.bought_honours)
        yield Field(
            name="bought_honours",
            label="Bought honours",
            kind="several",
            value=bought,
            options=tuple(({name: Option(name, name) for name in bought} | offered).values()),
            hint=f"For a one-off game: up to {MOST_BOUGHT}, at {honour_price(berth)} points each.",
            rare=True,
        )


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
        edit = read_edit(layout(self.army, self.catalogue, self.legion), document, prose=("notes",))
        if isinstance(edit, Pressed):
            pick = next(pick for pick in self.army.picks if card_key(pick) == edit.panel.key)
            return self._remove(pick) if edit.verb == "remove" else self._duplicate(pick)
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
        self._tell_apart(listing, card)
        self.army.file.cards.append(listing)
        return f"Added {listing.name or card.name}"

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
        return f"Duplicated {pick.name}"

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
        else:
            place = field.removeprefix("weapon.")
            mount = mount_named(place, member.datacard)
            kept = {at: held for at, held in listing.weapons.items() if mount_named(at, member.datacard) != mount}
            listing.weapons = kept | ({place: value} if value else {})
