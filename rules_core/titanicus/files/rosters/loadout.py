"""Fits a Titan with the selections under it. Rosters name no mounts, so these follow from what fits where."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from rules_core.refusal import Unreadable
from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.cards import Chassis, Wargear, WeaponCard, WeaponNeed
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.files.notices import Notices
from rules_core.titanicus.files.rosters.legios import is_legio
from rules_core.titanicus.forces.conditions import meets
from rules_core.titanicus.forces.force_file import TitanListing

_MOST_ITEMS = 200


class Loadout:
    def __init__(self, unit: TitanListing, chassis: Chassis, catalogue: Catalogue, notices: Notices) -> None:
        self.unit = unit
        self.chassis = chassis
        self.catalogue = catalogue
        self.notices = notices
        self.mounted: dict[str, WeaponCard] = {}
        self.misfits: list[tuple[WeaponCard, Selection]] = []
        self.loose_upgrades: Counter[str] = Counter()
        self.shared: Counter[int] = Counter()  # How many weapons each selection has given so far.
        self.items = 0
        self.copies = 1  # Of the Titan, in its selection.

    def fit(self, titan: Selection, copy: int, among: int) -> None:
        """Numbers are totals for all the selection's Titans, and are dealt in turn `among` those of one maniple."""
        self.copies, dealt = titan.number, 0
        for child in titan.children:
            is_weapon = bool(self._weapon(child))
            number = max(1, child.number * among // titan.number)
            share = len(range((copy - dealt * is_weapon) % among, number, among))
            dealt += number * is_weapon
            known = is_weapon or self._wargear(child) or community.is_seniores(child) or self._trait(child)
            if (share or not known) and not community.is_marker(child) and not is_legio(child, self.catalogue):
                self._take(child, max(1, share), None)
        while self.misfits:
            # Mounted anyway, so that the force's check prices it and says why it does not belong.
            weapon, selection = self.misfits.pop(0)
            free = (mount.id for mount in self.chassis.mounts if mount.id not in self.mounted and not mount.fixed)
            self._mount(weapon, selection, next(free, f"extra {len(self.mounted) - len(self.chassis.mounts) + 1}"))
        for wargear in self.catalogue.wargear:
            if wargear.upgrades and wargear.name in self.loose_upgrades:
                self._place(wargear, wargear.upgrades, self.loose_upgrades[wargear.name])

    def _take_children(self, parent: Selection, mount: str | None = None) -> None:
        for child in parent.children:
            if not community.is_marker(child) and not is_legio(child, self.catalogue):
                # A number is a total, already multiplied by its parents'.
                self._take(child, max(1, child.number // parent.number), mount)

    def _take(self, selection: Selection, number: int, mount: str | None) -> None:
        self.items += number
        if self.items > _MOST_ITEMS:
            cause = f"{self.unit.name} carries more than {_MOST_ITEMS} items."
            raise Unreadable("too_large", f"{cause} Check the numbers in the roster.")
        if weapon := self._weapon(selection):
            for _ in range(number):
                self._arm(weapon, selection)
            return
        if wargear := self._wargear(selection):
            self._buy(wargear, number * (community.dice_in(selection) if wargear.points_per_die else 1), mount)
        elif community.is_seniores(selection):
            self.unit.seniores = True
        elif not self.unit.trait and (trait := self._trait(selection)):
            self.unit.trait = self.notices.shortened(trait)
        elif not any(self._weapon(part) for part in community.walk(selection.children)):
            self._keep_unknown(selection)
            return
        else:
            self.notices.left_over(f"“{selection.name}” was read as a heading for its weapons.", self.unit, stray=True)
        self._take_children(selection, mount)

    def _weapon(self, selection: Selection) -> WeaponCard | None:
        weapons = self.catalogue.weapons
        if card := next((card for card in weapons if selection.entry_id in card.roster_ids), None):
            return card
        # "=Audax= Ursus Claw" is another card than "Ursus Claw", so the Legio's tag is tried first.
        cards = weapons.all_named(selection.name.replace("=", " ")) or weapons.all_named(selection.name)
        racks = {mount.rack for mount in self.chassis.mounts}
        return next((card for card in cards if racks.intersection(card.racks)), cards[0] if cards else None)

    def _wargear(self, selection: Selection) -> Wargear | None:
        wargear = self.catalogue.wargear
        # "=Crusade= Tracking Gyroscopes" is another card than "Tracking Gyroscopes".
        tagged = wargear.in_roster(selection.entry_id, selection.name.replace("=", " "))
        return tagged or wargear.named(community.FORMER_NAMES.get(untagged(selection.name), selection.name))

    def _trait(self, selection: Selection) -> str | None:
        rolled = community.rolled_for(selection)
        trait = self.catalogue.personal_traits.in_roster(selection.entry_id, rolled or selection.name)
        return trait.name if trait else rolled

    def _arm(self, weapon: WeaponCard, selection: Selection) -> None:
        for mount in self.chassis.mounts:
            if mount.rack in weapon.racks and mount.id not in self.mounted:
                self._mount(weapon, selection, mount.id)
                return
        self.misfits.append((weapon, selection))

    def _mount(self, weapon: WeaponCard, selection: Selection, mount: str) -> None:
        self.mounted[mount] = weapon
        self.unit.weapons[mount] = weapon.name
        # With one upgrade between two weapons, the second goes without.
        earlier = self.shared[id(selection)]
        self.shared[id(selection)] += 1
        for child in selection.children:
            if not community.is_marker(child) and earlier % selection.number < child.number:
                self._take(child, max(1, child.number // selection.number), mount)

    def _buy(self, wargear: Wargear, number: int, mount: str | None) -> None:
        if wargear.upgrades is None:
            self.unit.wargear += [wargear.name] * number
        elif mount is None:
            self.loose_upgrades[wargear.name] += number
        elif not (wargear.points_per_die and wargear.name in self.unit.upgrades.get(mount, ())):
            self.unit.upgrades.setdefault(mount, []).append(wargear.name)

    def _place(self, wargear: Wargear, need: WeaponNeed, number: int) -> None:
        """An upgrade listed under the Titan names no weapon. Its number counts weapons or their `_ticks`."""
        suited = {mount: weapon for mount, weapon in self.mounted.items() if meets(weapon, need)}
        if not suited:
            self.unit.wargear.append(wargear.name)
            return

        def mismatch(mounts: tuple[str, ...]) -> int:
            return abs(number - sum(_ticks(wargear, suited[mount]) for mount in mounts))

        choices = sorted(_subsets(list(suited)[: len(self.chassis.mounts)]), key=mismatch)
        for mount in choices[0]:
            self.unit.upgrades.setdefault(mount, []).append(wargear.name)
        rivals = {tuple(suited[mount].name for mount in mounts) for mounts in choices if not mismatch(mounts)}
        if len(rivals) != 1:
            cause = f"the file does not make clear which weapon has {wargear.name}."
            self.notices.add("weapon_guessed", f"{cause} It is put on the {suited[choices[0][0]].name}.", self.unit)

    def _keep_unknown(self, selection: Selection) -> None:
        if self.notices.keeps(selection) or not community.price(selection):
            self.notices.unknown(selection, self.unit, shared_by=self.copies)
            return
        self.notices.kept_by_name(selection, self.unit)
        if (name := self.notices.shortened(untagged(selection.name))) not in self.unit.wargear:
            self.unit.wargear.append(name)


def _ticks(wargear: Wargear, weapon: WeaponCard) -> int:
    """How many times a roster selects the upgrade to pay for it on this weapon."""
    if wargear.points_per_strength:
        return (weapon.strength + 1) // 2
    if wargear.points_per_die:
        return weapon.dice + wargear.points // wargear.points_per_die
    return 1 + (weapon.points // wargear.points if wargear.points and wargear.repeat_points is not None else 0)


def _subsets(mounts: list[str]) -> Iterator[tuple[str, ...]]:
    for size in range(1, len(mounts) + 1):
        yield from combinations(mounts, size)
