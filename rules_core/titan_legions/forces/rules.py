"""The game's `ForceRules`."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.house_values import HouseValues
from rules_core.documents import Json
from rules_core.force_rules.force_file import joint_limit, joint_name, take_identity
from rules_core.force_rules.unsettled import settle, with_unsettled_faults, with_unsettled_panels
from rules_core.forces import Card, Edited, ForceReport, Identity, Machine, Panel
from rules_core.forms import Option
from rules_core.names import name_key
from rules_core.rosters import Imported, Roster
from rules_core.ruleset import ForceRules
from rules_core.titan_legions.catalogue.loader import Catalogue, shipped_catalogue
from rules_core.titan_legions.figures import Figures
from rules_core.titan_legions.files.chat import as_text, from_text
from rules_core.titan_legions.files.force_file import RULESET, ForceSheet, read_sheet, write_sheet
from rules_core.titan_legions.forces.army import Host
from rules_core.titan_legions.forces.builder import layout
from rules_core.titan_legions.forces.checks import check
from rules_core.titan_legions.forces.edits import Editor, renumber
from rules_core.titan_legions.forces.house_values import by_unit
from rules_core.titan_legions.forces.lookup import look_up, write_out
from rules_core.titan_legions.forces.muster import cards, report

SUGGESTED_LIMIT = 3000


class LegionsForces(ForceRules[Figures]):
    """Builds armies from one catalogue: the shipped one unless another is given."""

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        self._catalogue = catalogue

    @property
    def catalogue(self) -> Catalogue:
        return self._catalogue or shipped_catalogue()

    def blank(self, name: str) -> Json:
        return write_sheet(ForceSheet(name=name, limit=SUGGESTED_LIMIT))

    def machines(self) -> tuple[Option, ...]:
        titans = (datacard for datacard in self.catalogue.datacards.offered if datacard.titan)
        return tuple(Option(one.name, one.name, f"{one.faction.capitalize()} · {one.size} class") for one in titans)

    def check(self, force: Json, *, mission: str | None = None) -> ForceReport:
        return with_unsettled_faults(report(self._host(force)), force)

    def layout(self, force: Json, legion: Sequence[Machine]) -> Panel:
        return with_unsettled_panels(layout(self._host(force), self.catalogue, legion), force)

    def edit(self, force: Json, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> Edited:
        host = self._host(force)
        if settled := settle(force, edit):
            return settled
        summary = Editor(host, self.catalogue, legion, new_id).carry_out(edit)
        edited = write_sheet(host.sheet)
        self._host(edited)  # Refuses an impossible value before it is stored.
        return Edited(edited, summary)

    def relabel(self, force: Json, identities: Mapping[str, Identity]) -> Json:
        host = self._host(force)
        for pick in host.picks:
            if any(member.sheet.id in identities for member in pick.members):
                write_out(pick)
        for unit in host.sheet.units():
            if identity := identities.get(unit.id):
                take_identity(unit, replace(identity, id=None))
        renumber(host.sheet, {old: new.id for old, new in identities.items() if new.id is not None})
        return write_sheet(host.sheet)

    def only(self, force: Json, unit_ids: Collection[str]) -> Json:
        host = self._host(force)
        for pick in host.picks:
            write_out(pick)
        sheet = host.sheet
        for unit in sheet.units():
            unit.absent = unit.id not in unit_ids
        sheet.cards = [card for card in sheet.cards if not all(unit.absent for unit in card.units)]
        kept = {card.id for card in sheet.cards}
        for card in sheet.cards:
            card.company = card.company if card.company in kept else ""
        return write_sheet(sheet)

    def joined(self, forces: Sequence[Json]) -> Json:
        sheets = [read_sheet(force) for force in forces]
        return write_sheet(
            ForceSheet(
                name=joint_name(sheet.name for sheet in sheets),
                limit=joint_limit([sheet.limit for sheet in sheets]) or 0,
                army=sheets[0].army if sheets else "",
                cards=[card for sheet in sheets for card in sheet.cards],
                unsettled=[line for sheet in sheets for line in sheet.unsettled],
            )
        )

    def import_roster(self, roster: Roster) -> Imported | None:
        ours = roster.own_text and name_key(roster.system_name).startswith(name_key(RULESET))
        return from_text(roster.own_text, lambda force: self._host(force).points) if ours else None

    def muster(self, force: Json) -> tuple[Card[Figures], ...]:
        return cards(self._host(force))

    def house_values(self, force: Json) -> Mapping[str, tuple[HouseValues, ...]]:
        return by_unit(self._host(force))

    def as_text(self, force: Json) -> str:
        return as_text(self._host(force))

    def cards(self) -> tuple[CardKind, ...]:
        return self.catalogue.kinds()

    def with_cards(self, document: Json) -> "LegionsForces":
        return LegionsForces(Catalogue(document))

    def _host(self, force: Json) -> Host:
        return check(look_up(read_sheet(force), self.catalogue), self.catalogue)
