"""The game's `ForceRules`, which joins `catalogue/`, `forces/` and `files/`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.house_values import HouseValues
from rules_core.documents import Json
from rules_core.force_groups import UnitGroups
from rules_core.force_rules.base import CatalogueRules
from rules_core.force_rules.card_rows import every_panel
from rules_core.force_rules.typed.reader import read_typed
from rules_core.forces import Card, ForceReport, Identity, Machine, Panel
from rules_core.forms import Option
from rules_core.names import name_key
from rules_core.rosters import Imported, Roster
from rules_core.titan_legions.catalogue.loader import Catalogue, shipped_catalogue
from rules_core.titan_legions.figures import Figures
from rules_core.titan_legions.files.chat import Reader, as_text
from rules_core.titan_legions.files.typed import force_of, vocabulary_of
from rules_core.titan_legions.forces import groups
from rules_core.titan_legions.forces.army import Army
from rules_core.titan_legions.forces.builder.editor import Editor
from rules_core.titan_legions.forces.builder.panels import Panels
from rules_core.titan_legions.forces.checks import check
from rules_core.titan_legions.forces.force_file import (
    RULESET,
    ForceFile,
    UnitListing,
    read_force_file,
    write_force_file,
)
from rules_core.titan_legions.forces.lookup import look_up, write_out
from rules_core.titan_legions.forces.muster import cards, house_values_by_unit, report
from rules_core.titan_legions.missions import shipped_missions

SUGGESTED_LIMIT = 3000


class LegionsForces(CatalogueRules[Figures, ForceFile, Catalogue]):
    groupings = groups.GROUPINGS
    _read = staticmethod(read_force_file)
    _write = staticmethod(write_force_file)
    _shipped_catalogue = staticmethod(shipped_catalogue)
    _shipped_missions = staticmethod(shipped_missions)
    _read_catalogue = Catalogue

    def blank(self, name: str) -> Json:
        return write_force_file(ForceFile(name=name, limit=SUGGESTED_LIMIT))

    def machines(self) -> tuple[Option, ...]:
        titans = (datacard for datacard in self.catalogue.datacards.offered if datacard.titan)
        return tuple(Option(one.name, one.name, f"{one.faction.capitalize()} · {one.size} class") for one in titans)

    def stand_in_kinds(self) -> tuple[Option, ...]:
        names = (*(machine.value for machine in self.machines()), *(card.name for card in self.catalogue.cards.offered))
        return tuple(Option(name, name) for name in dict.fromkeys(names))

    def relabel(self, force: Json, identities: Mapping[str, Identity]) -> Json:
        """A Titan that its card only implies is written out, and cards follow their company to its new id."""
        army = self._army(read_force_file(force))
        for pick in army.picks:
            if any(member.listing.id in identities for member in pick.members):
                write_out(pick)
            if (company := identities.get(pick.listing.company)) and company.id is not None:
                pick.listing.company = company.id
        return super().relabel(write_force_file(army.file), identities)

    def only(self, force: Json, unit_ids: Collection[str]) -> Json:
        file = read_force_file(force)
        for pick in self._army(file).picks:
            write_out(pick)
        for unit in file.units():
            unit.absent = unit.id not in unit_ids
        file.cards = [card for card in file.cards if not all(unit.absent for unit in card.units)]
        kept = {card.id for card in file.cards}
        for card in file.cards:
            card.company = card.company if card.company in kept else ""
        return write_force_file(file)

    def import_roster(self, roster: Roster) -> Imported | None:
        if roster.lines:
            return read_typed(roster, vocabulary_of(self.catalogue), force_of, self.check)
        ours = roster.own_text and name_key(roster.system_name).startswith(name_key(RULESET))
        return self._from_chat(Reader(), roster.own_text.replace("\xa0", " ").splitlines()) if ours else None

    def muster(self, force: Json) -> tuple[Card[Figures], ...]:
        return cards(self._army(read_force_file(force)))

    def house_values(self, force: Json) -> Mapping[str, tuple[HouseValues, ...]]:
        return house_values_by_unit(self._army(read_force_file(force)))

    def unit_groups(self, force: Json) -> UnitGroups:
        return groups.unit_groups(self._army(read_force_file(force)), self.catalogue)

    def as_text(self, force: Json) -> str:
        return as_text(self._army(read_force_file(force)))

    def _kinds(self) -> tuple[CardKind, ...]:
        return self.catalogue.kinds()

    def _army(self, file: ForceFile) -> Army:
        return check(look_up(file, self.catalogue), self.catalogue)

    def _units(self, file: ForceFile) -> Iterable[UnitListing]:
        return file.units()

    def _finish_joining(self, joint: ForceFile, files: Sequence[ForceFile]) -> None:
        joint.army = files[0].army if files else ""
        for pick in (pick for file in files for pick in self._army(file).picks):
            if pick.company and not pick.is_company:  # Or it would join the first ally's company that has room.
                pick.listing.company = pick.company.listing.id

    def _report(self, file: ForceFile, mission: str | None) -> ForceReport:
        return report(self._army(file))

    def _builder(self, file: ForceFile, legion: Sequence[Machine]) -> Panel:
        return Panels(self._army(file), self.catalogue, legion, every_panel).force()

    def _outline(self, file: ForceFile, legion: Sequence[Machine], opened: str | None) -> Panel:
        return Panels(self._army(file), self.catalogue, legion, lambda key: key == opened).force()

    def _carry_out(self, file: ForceFile, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> str:
        return Editor(self._army(file), self.catalogue, legion, new_id).carry_out(edit)
