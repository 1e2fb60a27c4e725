"""The game's `ForceRules`, which joins `catalogue/`, `forces/` and `files/`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.house_values import HouseValues
from rules_core.documents import Json
from rules_core.force_groups import UnitGroups
from rules_core.force_rules.base import CatalogueRules
from rules_core.forces import Card, ForceReport, Machine, Panel, StratagemBudget
from rules_core.forms import Option
from rules_core.rosters import Imported, Roster
from rules_core.titanicus.catalogue.loader import Catalogue, shipped_catalogue
from rules_core.titanicus.figures import BannerFigures, TitanFigures
from rules_core.titanicus.files.chat.writer import as_text
from rules_core.titanicus.files.lists.reader import read_list
from rules_core.titanicus.files.rosters.importer import import_roster
from rules_core.titanicus.forces import force_file, groups
from rules_core.titanicus.forces.allies import finish_joining
from rules_core.titanicus.forces.battlegroup import Battlegroup
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Section, carry_out
from rules_core.titanicus.forces.builder.force import force_panel, force_section
from rules_core.titanicus.forces.checks import check_battlegroup
from rules_core.titanicus.forces.force_file import (
    BannerListing,
    ForceFile,
    KnightListing,
    TitanListing,
    read_force_file,
    write_force_file,
)
from rules_core.titanicus.forces.house_values import by_unit
from rules_core.titanicus.forces.lookup import look_up
from rules_core.titanicus.forces.muster import cards, report
from rules_core.titanicus.forces.overview import with_overview
from rules_core.titanicus.forces.stratagems import stratagem_budget
from rules_core.titanicus.missions import shipped_missions


class TitanicusForces(CatalogueRules[TitanFigures | BannerFigures, ForceFile, Catalogue]):
    groupings = groups.GROUPINGS
    _read = staticmethod(read_force_file)
    _write = staticmethod(write_force_file)
    _finish_joining = staticmethod(finish_joining)
    _shipped_catalogue = staticmethod(shipped_catalogue)
    _shipped_missions = staticmethod(shipped_missions)
    _read_catalogue = Catalogue

    def machines(self) -> tuple[Option, ...]:
        return tuple(
            Option(chassis.name, chassis.name, f"Scale {chassis.scale} · {chassis.points} points without weapons")
            for chassis in self.catalogue.chassis.offered
        )

    def stand_in_kinds(self) -> tuple[Option, ...]:
        return (*self.machines(), *(Option(banner.name, banner.name) for banner in self.catalogue.banners.offered))

    def stand_ins(self, name: str, units: Sequence[Machine]) -> Json:
        """A banner has as many Knights as it may, so that it never falls before the one on the table does."""
        file = ForceFile(name=name)
        for unit in units:
            if banner := self.catalogue.banners.named(unit.kind):
                knights = [KnightListing() for _ in range(banner.size[1])]
                file.banners.append(BannerListing(id=unit.id, name=unit.name, kind=unit.kind, knights=knights))
            else:
                file.reinforcements.append(TitanListing(id=unit.id, name=unit.name, kind=unit.kind))
        return write_force_file(file)

    def only(self, force: Json, unit_ids: Collection[str]) -> Json:
        return write_force_file(force_file.keep_only(read_force_file(force), unit_ids))

    def import_roster(self, roster: Roster) -> Imported | None:
        return import_roster(read_list(roster, self.catalogue) if roster.lines else roster, self.catalogue)

    def muster(self, force: Json) -> tuple[Card[TitanFigures | BannerFigures], ...]:
        return cards(look_up(read_force_file(force), self.catalogue))

    def stratagem_budget(self, force: Json, opponent: Json) -> StratagemBudget:
        own, other = (look_up(read_force_file(each), self.catalogue) for each in (force, opponent))
        return stratagem_budget(own, self.catalogue, other)

    def club_cards(self) -> tuple[Json, ...]:
        return self.catalogue.club_stratagems

    def house_values(self, force: Json) -> Mapping[str, tuple[HouseValues, ...]]:
        return by_unit(look_up(read_force_file(force), self.catalogue), self.catalogue)

    def unit_groups(self, force: Json) -> UnitGroups:
        return groups.unit_groups(look_up(read_force_file(force), self.catalogue))

    def as_text(self, force: Json) -> str:
        return as_text(force, self.catalogue)

    def _kinds(self) -> tuple[CardKind, ...]:
        return self.catalogue.cards()

    def _checked(self, file: ForceFile, mission: str | None = None) -> Battlegroup:
        battlegroup = look_up(file, self.catalogue)
        check_battlegroup(battlegroup, self.catalogue, mission)
        return battlegroup

    def _units(self, file: ForceFile) -> Iterable[force_file.TitanListing | force_file.BannerListing]:
        return (*file.units(), *file.all_banners())

    def _report(self, file: ForceFile, mission: str | None) -> ForceReport:
        force = self._checked(file, mission)
        return with_overview(report(force), force, self.catalogue)

    def _builder(self, file: ForceFile, legion: Sequence[Machine]) -> Panel:
        return force_panel(self._to_lay_out(file, legion), Section.layout)

    def _outline(self, file: ForceFile, legion: Sequence[Machine], opened: str | None) -> Panel:
        return force_panel(self._to_lay_out(file, legion), lambda force: force.outline((force.part.key, opened)))

    def _to_lay_out(self, file: ForceFile, legion: Sequence[Machine]) -> BuilderContext:
        # Only a control that is used asks for an id, and laying out uses none.
        return BuilderContext(self._checked(file), self.catalogue, legion, new_id=str)

    def _carry_out(self, file: ForceFile, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> str:
        return carry_out(force_section(BuilderContext(self._checked(file), self.catalogue, legion, new_id)), edit)
