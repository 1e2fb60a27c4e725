"""The armoury: what games earn and break, and what members spend to mend it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import Struct, structs

from rules_core.campaign.armoury.events import (
    EconomySet,
    Granted,
    Outfitted,
    OverspendKept,
    Refit,
    Refitted,
    Repaired,
    Replaced,
)
from rules_core.campaign.armoury.limit_rises import LimitRises
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.armoury.stores import Hull, LedgerLine, Store, Stores
from rules_core.campaign.events import Event, RoundOpened
from rules_core.campaign.fixtures.events import Engaged, Marched
from rules_core.campaign.fixtures.fixture import CountedFixture
from rules_core.campaign.fixtures.result_events import DamageNoted
from rules_core.campaign.members.events import ForceEntered, Joined
from rules_core.campaign.settings import Configured
from rules_core.campaign.territories.events import TerritoryPlaced, TerritoryRemoved, TerritoryRenamed
from rules_core.campaign.territories.holdings import Territories
from rules_core.documents import Json
from rules_core.engine.result import UnitResult
from rules_core.ruleset import ForceRules


class Overspend(Struct, frozen=True):
    """A purchase that the member could not afford. `OverspendKept` keeps it, and retracting `event` removes it."""

    member: int
    event: int
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass
class Armoury:
    settings: Economy = field(default_factory=Economy)
    stores: Stores = field(default_factory=Stores)
    notes: dict[tuple[int, int], DamageNoted] = field(default_factory=dict)  # By fixture and member.
    begun: dict[int, int] = field(default_factory=dict)  # By fixture, the number of the event that began its battle.
    ticked_wrecks: dict[tuple[int, int], set[str]] = field(default_factory=dict)  # By fixture and their owner.
    outfitted: dict[tuple[int, int], Outfitted] = field(default_factory=dict)  # By fixture and member.
    kept: set[int] = field(default_factory=set)
    rises: LimitRises = field(default_factory=LimitRises)
    round: int = 1
    number: int = 0  # The number of the event being applied.

    def copy(self) -> "Armoury":
        stores = Stores({member: store.copy() for member, store in self.stores.items()})
        notes, begun, ticked = dict(self.notes), dict(self.begun), dict(self.ticked_wrecks)
        return replace(self, stores=stores, notes=notes, begun=begun, ticked_wrecks=ticked, kept=set(self.kept))

    def balance(self, member: int) -> int:
        return self.stores[member].balance

    def damage(self, member: int) -> dict[str, dict[str, int]]:
        """What the member's units carry into their next battle, by unit and track."""
        return self.stores[member].damage() if self.settings.damage else {}

    def owed(self, member: int) -> list[str]:
        """Lines for the member's to-do list."""
        store, lines = self.stores[member], []
        if self.settings.damage and store.unnoted:
            lines.append("Add your survivors’ damage from the last battle")
        if self.settings.armoury:
            wrecks = (hull for unit, hull in store.wrecks().items() if unit not in store.reserves)
            lines += [f"Replace {hull.name}, or enter a force without it" for hull in wrecks]
            lines += ["Pay for the changes to your force"] if store.unpaid else []
        return lines

    def flags(self) -> list[Overspend]:
        return [
            Overspend(member, line.event, f"{line.text}: it cost {-line.amount:,} with {line.before:,} in the armoury.")
            for member, store in self.stores.items()
            for line in store.lines
            if self.settings.armoury and line.purchase and line.after < 0 and line.event not in self.kept
        ]

    def price(self, event: Repaired | Replaced | Refitted) -> int:
        """What it would cost now. A refit that sheds points has a negative price."""
        if isinstance(event, Refitted):
            return sum(self.refit_price(event.member, change) for change in event.changes)
        hull = self.stores[event.member].hulls.get(event.unit, Hull(""))
        if isinstance(event, Repaired):
            return self.settings.repair_price(hull.mendable(event.tracks)) if self.settings.armoury else 0
        return self.settings.replacement_price(hull.points) if hull.wrecked else 0

    def refit_price(self, member: int, change: Refit) -> int:
        if change.before and change.after:
            return change.after - change.before
        return change.after - self.worth(member, change.unit, change.before)

    def worth(self, member: int, unit: str, points: int) -> int:
        """A unit's points, less its repairs. A wreck has been salvaged already, and is worth nothing."""
        hull = self.stores[member].hulls.get(unit, Hull(""))
        return 0 if hull.wrecked else max(0, points - self.settings.repair_price(hull.damage))

    def strength(self, member: int, rules: ForceRules[Any]) -> int:
        """In points: the force that the member has paid for, less wrecks and repairs due, plus their balance."""
        store = self.stores[member]
        units = rules.check(store.force).units if store.force else ()
        funds = store.balance if self.settings.armoury else 0
        return funds + sum(self.worth(member, unit.id, unit.points) for unit in units)

    def settle(self, event: Event) -> None:
        """The first pass. Damage noted late still counts from its own game."""
        if isinstance(event, DamageNoted):
            self.notes[event.fixture, event.member] = event
        if isinstance(event, Outfitted):
            self.outfitted = self.outfitted | {(event.fixture, event.member): event}

    def apply(self, number: int, event: Event, territories: Territories) -> None:
        self.number = number
        match event:
            case EconomySet():
                self.settings = event.economy
                for store in self.stores.values():
                    self._open(store)
                self._pay_rises("Rises in the points limit so far", self.stores.values())
            case Configured():
                self.rises = self.rises.configured(event.settings)
                self._pay_rises("The points limits were changed", self.stores.values())
            case TerritoryPlaced() | TerritoryRenamed() | TerritoryRemoved() if territories.names:
                self.settings = structs.replace(self.settings, map=territories.names)
            case Joined(member):
                self._open(self.stores.setdefault(member, Store()))
                self._post(
                    self.stores[member], "Late joiner’s grant", self.settings.per_round_missed * (self.round - 1)
                )
                self._pay_rises("Rises in the points limit so far", [self.stores[member]])
            case RoundOpened():
                self.round = event.round
                funded = self.settings.armoury and bool(self.settings.limit_rises)
                self.rises = self.rises.opening_next_round(funded=funded)
                self._pay_rises(f"The points limit rose to {self.rises.limit or 0:,}", self.stores.values())
                self._pay_round(territories)
            case ForceEntered():
                self._enter(self.stores[event.member], event.force)
            case Marched(member, fixture, units, player) if player in (None, member):
                self.ticked_wrecks[fixture, member] = self.stores[member].wrecks().keys() & units
            case Engaged():
                self.begun[event.fixture] = number
            case Granted(member, amount):
                self._post(self.stores[member], "Grant" if amount > 0 else "Adjustment", amount)
            case Repaired() | Replaced():
                self._restore(self.stores[event.member], event)
            case Refitted():
                self._refit(self.stores[event.member], event)
            case OverspendKept():
                self.kept.add(event.event)

    def count(self, fixture: CountedFixture) -> None:
        for team, members in enumerate(fixture.teams):
            for member in members:
                if member not in fixture.unscored:
                    self._reward(self.stores[member], fixture, won=team == fixture.winner)
                if fixture.played:
                    own = {unit_id: unit for owner, unit_id, unit in fixture.units if owner == member}
                    self._outfit(fixture, member, own)
                    self._bring_home(fixture, member, own)

    def recover(self, member: int, unit: str) -> None:
        """A machine that was taken for a wreck turns out to have survived."""
        store = self.stores[member]
        if (hull := store.hulls.get(unit)) and hull.recoverable:
            salvage, damage = hull.recoverable
            hull.wrecked, hull.recoverable, hull.damage = False, None, damage if self.settings.damage else {}
            store.lost.discard(unit)
            store.floor[unit] = dict(hull.damage)
            self._post(store, f"Salvage returned: {hull.name} survived", -salvage, fixture=store.last_game)

    def _outfit(self, fixture: CountedFixture, member: int, units: dict[str, UnitResult]) -> None:
        store, event = self.stores[member], self.outfitted.get((fixture.id, member))
        changes = [each for each in event.changes if each.unit in units] if event else []
        dues = store.dues(changes)
        names = ", ".join(each.name for each in changes if each.unit in dues)
        self._post(store, f"Outfitted {names}", -sum(dues.values()), fixture=fixture.id)
        for each in changes:
            store.outfits = store.outfits | {each.unit: max(store.outfits.get(each.unit, 0), each.after - each.before)}
            store.reserves |= set() if each.before else {each.unit}

    def _bring_home(self, fixture: CountedFixture, member: int, units: dict[str, UnitResult]) -> None:
        store, note = self.stores[member], self.notes.get((fixture.id, member))
        carried = store.damage()
        for unit_id, unit in units.items():
            self._return_from(fixture, store, unit_id, unit)
        store.last_game, store.floor = fixture.id, store.damage()
        store.last_force = store.unpaid[1] if store.unpaid else store.force
        store.lost = {unit_id for unit_id, unit in units.items() if _is_lost(unit)}
        survivors = {unit_id for unit_id, unit in units.items() if unit.limits} - store.lost  # That can carry damage.
        logged = any(store.floor.get(unit_id) != carried.get(unit_id) for unit_id in survivors)
        store.unnoted = self.settings.damage and bool(survivors if units else store.force) and not (note or logged)
        for unit_id, survivor in note.units.items() if note else ():
            if unit_id not in store.lost:
                store.hulls.setdefault(unit_id, Hull(survivor.name)).worsen(survivor.damage)

    def _post(self, store: Store, text: str, amount: int, *, bought: bool = False, fixture: int | None = None) -> None:
        if self.settings.armoury and amount:
            before, purchase = store.balance, bought and amount < 0
            line = LedgerLine(self.number, self.round, text, amount, before, before + amount, purchase, fixture)
            store.lines.append(line)

    def _open(self, store: Store) -> None:
        if self.settings.armoury:
            text = "Opening balance changed" if store.opening else "Opening balance"
            self._post(store, text, self.settings.opening - store.opening)
            store.opening = self.settings.opening

    def _pay_rises(self, text: str, stores: Iterable[Store]) -> None:
        """Brings each store level with the rises so far, which takes points back if a limit has been lowered."""
        total = self.rises.total()
        for store in stores if self.settings.armoury else ():
            self._post(store, text, total - store.limit_rises)
            store.limit_rises = total

    def _pay_round(self, territories: Territories) -> None:
        lead = max((store.wins for store in self.stores.values()), default=0)
        for member, store in self.stores.items():
            held = territories.held_by(member)
            income = sum(territories.effects_of(name).income_or(self.settings.per_territory) for name in held)
            self._post(store, f"Income from {', '.join(held)}", income)
            # Each win behind is paid for once, or the grants would soon outrun the leader.
            if self.settings.armoury and self.settings.catch_up and (behind := lead - store.wins - store.caught_up) > 0:
                self._post(store, "Catch-up grant", self.settings.per_win_behind * behind)
                store.caught_up += behind

    def _enter(self, store: Store, force: Json) -> None:
        """A force may change freely until it has fought."""
        store.last_force = store.last_force or force
        if self.settings.armoury and store.last_game and store.force not in (None, force):
            store.unpaid = self.number, force
        else:
            if force != store.force:
                store.outfits, store.reserves = {}, frozenset()
            store.force, store.unpaid = force, None

    def _restore(self, store: Store, event: Repaired | Replaced) -> None:
        """Where a correction has taken the damage or the loss away, nothing is paid."""
        if (hull := store.hulls.get(event.unit)) is None:
            return
        verb = "Repaired" if isinstance(event, Repaired) else "Replaced"
        self._post(store, f"{verb} {hull.name}", -self.price(event), bought=True)
        if isinstance(event, Repaired):
            hull.repairs.append((self.number, mended := hull.mendable(event.tracks)))
            hull.mend(mended)
        else:
            hull.wrecked, hull.recoverable = False, None

    def _refit(self, store: Store, event: Refitted) -> None:
        self._post(store, f"Refit: {', '.join(each.name for each in event.changes)}", -self.price(event), bought=True)
        refitted = {change.unit for change in event.changes}
        store.outfits = {unit: points for unit, points in store.outfits.items() if unit not in refitted}
        store.reserves -= refitted
        for change in event.changes:
            if not change.after:
                store.hulls.pop(change.unit, None)
            elif change.unit in store.hulls and not store.hulls[change.unit].wrecked:
                store.hulls[change.unit].points = change.after
        if store.unpaid and store.unpaid[0] == event.entered:
            store.force, store.unpaid = store.unpaid[1], None

    def _reward(self, store: Store, fixture: CountedFixture, *, won: bool) -> None:
        text, amount = "Walkover", self.settings.per_battle if won else 0
        if fixture.played:
            text, bonus = ("Battle won", self.settings.per_win) if won else ("Battle lost", 0)
            if fixture.winner is None:
                text, bonus = "Battle drawn", self.settings.per_draw
            amount = self.settings.per_battle + bonus
            store.wins += won
        self._post(store, text, amount, fixture=fixture.id)

    def _return_from(self, fixture: CountedFixture, store: Store, unit_id: str, unit: UnitResult) -> None:
        hull, lost = store.hulls.setdefault(unit_id, Hull(unit.name)), _is_lost(unit)
        if hull.wrecked:  # A wreck that fought must have been replaced, so it is paid for now.
            price = self.settings.replacement_price(hull.points)
            self._post(store, f"Replaced {hull.name} to fight", -price, fixture=fixture.id)
        hull.name, hull.points, hull.wrecked = unit.name, unit.points, lost and self.settings.armoury
        hull.damage = dict(unit.damage) if self.settings.damage and not lost else {}
        for number, mended in hull.repairs:  # The battle began without the repairs paid for since.
            if number > self.begun.get(fixture.id, self.number):
                hull.mend(mended)
        salvage = self.settings.salvage_from(unit.points) if hull.wrecked else 0
        hull.recoverable = (salvage, dict(unit.damage)) if lost and unit.service.fate is None else None
        if salvage:
            self._post(store, f"Salvage from {unit.name}", salvage, fixture=fixture.id)


def _is_lost(unit: UnitResult) -> bool:
    """Until the players give its fate, a destroyed machine is taken to be a wreck."""
    fate = unit.service.fate
    return unit.service.destroyed and not (fate and fate.machine_survives)
