"""The game's `ForceRules`, which joins `catalogue/`, `forces/` and `files/`."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.house_values import HouseValues
from rules_core.documents import Json
from rules_core.force_rules.force_file import take_identity
from rules_core.force_rules.unsettled import settle, with_unsettled_faults, with_unsettled_panels
from rules_core.forces import Card, Edited, ForceReport, Identity, Machine, Panel
from rules_core.forms import Option
from rules_core.rosters import Imported, Roster
from rules_core.ruleset import ForceRules
from rules_core.titanicus.catalogue.loader import Catalogue, shipped_catalogue
from rules_core.titanicus.figures import BannerFigures, TitanFigures
from rules_core.titanicus.files.chat.writer import as_text
from rules_core.titanicus.files.rosters.importer import import_roster
from rules_core.titanicus.forces.battlegroup import Battlegroup
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import carry_out
from rules_core.titanicus.forces.builder.force import force_section
from rules_core.titanicus.forces.checks import check_battlegroup
from rules_core.titanicus.forces.force_file import ForceFile, read_force_file, write_force_file
from rules_core.titanicus.forces.house_values import by_unit
from rules_core.titanicus.forces.lineup import join, keep_only
from rules_core.titanicus.forces.lookup import look_up
from rules_core.titanicus.forces.muster import cards, report


class TitanicusForces(ForceRules[TitanFigures | BannerFigures]):
    """Builds forces from one catalogue: the shipped one unless another is given."""

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        self._catalogue = catalogue

    @property
    def catalogue(self) -> Catalogue:
        return self._catalogue or shipped_catalogue()

    def blank(self, name: str) -> Json:
        return write_force_file(ForceFile(name=name))

    def machines(self) -> tuple[Option, ...]:
        return tuple(
            Option(chassis.name, chassis.name, f"Scale {chassis.scale} · {chassis.points} points without weapons")
            for chassis in self.catalogue.chassis.offered
        )

    def check(self, force: Json, *, mission: str | None = None) -> ForceReport:
        return with_unsettled_faults(report(self._checked(force, mission)), force)

    def layout(self, force: Json, legion: Sequence[Machine]) -> Panel:
        # Only a control that is used asks for an id, and laying out uses none.
        builder = force_section(BuilderContext(self._checked(force), self.catalogue, legion, new_id=str))
        return with_unsettled_panels(builder.panel(), force)

    def edit(self, force: Json, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> Edited:
        battlegroup = self._checked(force)
        if settled := settle(force, edit):
            return settled
        summary = carry_out(force_section(BuilderContext(battlegroup, self.catalogue, legion, new_id)), edit)
        return Edited(write_force_file(battlegroup.listing), summary)

    def relabel(self, force: Json, identities: Mapping[str, Identity]) -> Json:
        listing = read_force_file(force)
        for unit in listing.units():
            take_identity(unit, identities.get(unit.id))
        for banner in listing.all_banners():
            if identity := identities.get(banner.id):
                take_identity(banner, replace(identity, crew=None))  # A banner has none.
        return write_force_file(listing)

    def only(self, force: Json, unit_ids: Collection[str]) -> Json:
        return write_force_file(keep_only(read_force_file(force), unit_ids))

    def joined(self, forces: Sequence[Json]) -> Json:
        return write_force_file(join([read_force_file(force) for force in forces]))

    def import_roster(self, roster: Roster) -> Imported | None:
        return import_roster(roster, self.catalogue)

    def muster(self, force: Json) -> tuple[Card[TitanFigures | BannerFigures], ...]:
        return cards(self._looked_up(force))

    def house_values(self, force: Json) -> Mapping[str, tuple[HouseValues, ...]]:
        return by_unit(self._looked_up(force), self.catalogue)

    def as_text(self, force: Json) -> str:
        return as_text(force, self.catalogue)

    def cards(self) -> tuple[CardKind, ...]:
        return self.catalogue.cards()

    def with_cards(self, document: Json) -> "TitanicusForces":
        return TitanicusForces(Catalogue(document))

    def _looked_up(self, force: Json) -> Battlegroup:
        return look_up(read_force_file(force), self.catalogue)

    def _checked(self, force: Json, mission: str | None = None) -> Battlegroup:
        battlegroup = self._looked_up(force)
        check_battlegroup(battlegroup, self.catalogue, mission)
        return battlegroup
