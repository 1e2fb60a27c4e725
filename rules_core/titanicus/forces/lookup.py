"""Looks a sheet's names up in the catalogue. A name that matches nothing is a fault whose code begins `unknown_`."""

from collections import Counter
from collections.abc import Iterable

from rules_core.crews.honours import crew_from, honours_of
from rules_core.crews.records import CrewSheet
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.entries import ALLEGIANCES, Chassis, Mount, WeaponCard
from rules_core.titanicus.catalogue.index import E, Index, nearest
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup, Maniple, Part, Purchase, Titan
from rules_core.titanicus.forces.conditions import meets
from rules_core.titanicus.forces.sheet import ForceSheet, ManipleSheet, UnitSheet

_MOST_NAMES_LISTED = 8


def look_up(sheet: ForceSheet, catalogue: Catalogue) -> Battlegroup:
    return _Lookup(catalogue).force(sheet)


def mount_named(chassis: Chassis, written: str) -> Mount | None:
    key = name_key(written)
    return next((mount for mount in chassis.mounts if key in (name_key(mount.id), name_key(mount.label))), None)


def suggestion(written: str, names: Iterable[str], otherwise: str = "Check the spelling, or remove it.") -> str:
    """The cure for a name that is not among `names`."""
    choices = list(dict.fromkeys(names))
    if guess := nearest(written, choices):
        return f"Did you mean {guess}?"
    return f"Use {listed(choices)}." if 0 < len(choices) <= _MOST_NAMES_LISTED else otherwise


class _Lookup:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.keys: set[str] = set()
        self.repeats: Counter[str] = Counter()

    def force(self, sheet: ForceSheet) -> Battlegroup:
        force = Battlegroup(key="force", sheet=sheet)
        if written := name_key(sheet.allegiance or ""):
            force.allegiance = next((side for side in ALLEGIANCES if side == written), None)
            if not force.allegiance:
                cure = suggestion(written, ALLEGIANCES)
                force.fault("bad_allegiance", f"There is no allegiance “{sheet.allegiance}”. {cure}")
        force.maniples = [self.maniple(maniple, number) for number, maniple in enumerate(sheet.maniples, 1)]
        force.reinforcements = [self.titan(unit, None) for unit in sheet.reinforcements]
        return force

    def maniple(self, sheet: ManipleSheet, number: int) -> Maniple:
        maniple = Maniple(key=self.distinct(f"maniple-{sheet.id or number}", "-"), sheet=sheet, title="")
        maniple.type = self.find(self.catalogue.maniples, "maniple", sheet.type, maniple, f"Maniple {number}")
        maniple.title = self.distinct(sheet.name or (maniple.type.title if maniple.type else sheet.type), " ")
        if sheet.legio:
            maniple.legio = self.find(self.catalogue.legios, "Legio", sheet.legio, maniple, maniple.title)
        maniple.titans = [self.titan(unit, maniple) for unit in sheet.units]
        return maniple

    def titan(self, sheet: UnitSheet, maniple: Maniple | None) -> Titan:
        titan = Titan(key=self.distinct(f"unit-{sheet.id}", "-"), sheet=sheet, maniple=maniple)
        titan.chassis = self.find(self.catalogue.chassis, "class", sheet.kind, titan, titan.name)
        own = self.find(self.catalogue.legios, "Legio", sheet.legio, titan, titan.name) if sheet.legio else None
        titan.legio = own or (maniple.legio if maniple else None)
        if titan.chassis:
            self.arm(titan, titan.chassis)
            self.place_upgrades(titan)
            self.equip(titan, titan.chassis)
        if sheet.crew:
            _seat_crew(titan, sheet.crew)
        return titan

    def arm(self, titan: Titan, chassis: Chassis) -> None:
        named: dict[Mount, str] = {}
        built_in = {name_key(ability.name) for ability in chassis.abilities}  # Free, and may be listed or not.
        for place, written in titan.sheet.weapons.items():
            if not written or not written.strip() or name_key(written) in built_in:
                continue
            mount = _mount_for(titan, chassis, place, written)
            if mount and mount not in named:
                named[mount] = written
                continue
            if mount:
                titan.fault("mount_taken", f"{titan.name} lists two weapons for its {mount.label.lower()}. Remove one.")
            if weapon := self.weapon(titan, written, chassis.mounts):
                titan.unmounted.append(weapon)
        for mount in chassis.mounts:
            if mount not in named:
                rule = "every mount must carry a weapon"
                titan.fault("empty_mount", f"{titan.name}’s {mount.label.lower()} is empty, and {rule}. Choose one.")
            elif weapon := self.weapon(titan, named[mount], (mount,)):
                titan.weapons[mount.id] = weapon

    def weapon(self, titan: Titan, written: str, mounts: tuple[Mount, ...]) -> WeaponCard | None:
        """Of the cards with this name, one that fits if any does."""
        racks = {mount.rack for mount in mounts}
        if cards := self.catalogue.weapons.all_named(written):
            return next((card for card in cards if racks.intersection(card.racks)), cards[0])
        cure = suggestion(written, (card.name for card in self.catalogue.weapons if racks.intersection(card.racks)))
        titan.fault("unknown_weapon", f"{titan.name}: the catalogue has no weapon “{written}”. {cure}")
        return None

    def place_upgrades(self, titan: Titan) -> None:
        """Moves an upgrade listed as wargear to its weapon, where the list leaves no doubt which that is."""
        sheet = titan.sheet
        found = [self.catalogue.wargear.named(written) for written in sheet.wargear]
        for wargear in {item.name: item for item in found if item}.values():
            if wargear.upgrades is not None:
                mounts = [mount for mount, weapon in titan.weapons.items() if meets(weapon, wargear.upgrades)]
                if len(mounts) == found.count(wargear):
                    sheet.wargear = [name for name in sheet.wargear if self.catalogue.wargear.named(name) != wargear]
                    for mount in mounts:
                        sheet.upgrades.setdefault(mount, []).append(wargear.name)

    def equip(self, titan: Titan, chassis: Chassis) -> None:
        wanted: list[tuple[str, Mount | None]] = [(written, None) for written in titan.sheet.wargear]
        for place, upgrades in titan.sheet.upgrades.items():
            wanted += [
                (written, mount) for written in upgrades if (mount := _mount_for(titan, chassis, place, written))
            ]
        for written, mount in wanted:
            if wargear := self.find(self.catalogue.wargear, "wargear", written, titan, titan.name):
                titan.purchases.append(Purchase(wargear, titan.price_of(wargear, mount), mount))

    def find(self, index: Index[E], what: str, written: str, part: Part, owner: str) -> E | None:
        entry = index.named(written)
        if entry is None:
            cure = suggestion(written, (entry.name for entry in index))
            part.fault(f"unknown_{what.lower()}", f"{owner}: the catalogue has no {what} “{written}”. {cure}")
        return entry

    def distinct(self, wanted: str, joiner: str) -> str:
        """`wanted`, numbered if it has been given out before."""
        key = wanted
        while key in self.keys:
            self.repeats[wanted] += 1
            key = f"{wanted}{joiner}{self.repeats[wanted] + 1}"
        self.keys.add(key)
        return key


def _mount_for(titan: Titan, chassis: Chassis, place: str, item: str) -> Mount | None:
    mount = mount_named(chassis, place)
    if mount is None:
        mounts = listed(mount.id for mount in chassis.mounts)
        cause = f"{titan.name} lists {item} under “{place}”, but a {chassis.name} has no such mount."
        titan.fault("no_such_mount", f"{cause} Use {mounts}, or remove it.")
    return mount


def _seat_crew(titan: Titan, sheet: CrewSheet) -> None:
    try:
        titan.crew = crew_from(sheet)
    except Refusal:
        for written in sheet.honours:
            try:
                crew_from(CrewSheet(honours=(written,)))
            except Refusal as refusal:
                guess = nearest(written, (honour.name for honour in honours_of("imperial")))
                message = f"There is no battle honour “{written}”. Did you mean {guess}?" if guess else refusal.message
                titan.fault(refusal.code, f"{titan.name}: {message}")
