"""The game's `ForceRules`."""

from collections.abc import Callable, Collection, Mapping, Sequence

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
from rules_core.titanicus_ii.catalogue.loader import Catalogue, read_catalogue, shipped_catalogue
from rules_core.titanicus_ii.figures import Figures
from rules_core.titanicus_ii.files import chat
from rules_core.titanicus_ii.files.force_file import GAME, ForceSheet, read_sheet, write_sheet
from rules_core.titanicus_ii.forces import builder
from rules_core.titanicus_ii.forces.house_values import of_titan
from rules_core.titanicus_ii.forces.muster import Recruit, card_of, recruit, report


class Forces(ForceRules[Figures]):
    """Builds forces from one catalogue: the shipped one unless another is given."""

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        self._catalogue = catalogue

    @property
    def catalogue(self) -> Catalogue:
        return self._catalogue or shipped_catalogue()

    def blank(self, name: str) -> Json:
        return write_sheet(ForceSheet(name=name))

    def machines(self) -> tuple[Option, ...]:
        return builder.new_titans(self.catalogue)

    def check(self, force: Json, *, mission: str | None = None) -> ForceReport:
        sheet = read_sheet(force)
        return with_unsettled_faults(report(sheet, self._recruits(sheet)), force)

    def layout(self, force: Json, legion: Sequence[Machine]) -> Panel:
        return with_unsettled_panels(builder.layout(read_sheet(force), self.catalogue, legion), force)

    def edit(self, force: Json, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> Edited:
        sheet = read_sheet(force)
        if settled := settle(force, edit):
            return settled
        summary = builder.carry_out(sheet, edit, self.catalogue, legion, new_id)
        edited = write_sheet(sheet)
        self.check(edited)  # Refuses an impossible value before it is stored.
        return Edited(edited, summary)

    def relabel(self, force: Json, identities: Mapping[str, Identity]) -> Json:
        sheet = read_sheet(force)
        for titan in sheet.cards:
            take_identity(titan, identities.get(titan.id))
        return write_sheet(sheet)

    def only(self, force: Json, unit_ids: Collection[str]) -> Json:
        sheet = read_sheet(force)
        sheet.cards = [titan for titan in sheet.cards if titan.id in unit_ids]
        return write_sheet(sheet)

    def joined(self, forces: Sequence[Json]) -> Json:
        sheets = [read_sheet(force) for force in forces]
        name, limit = joint_name(each.name for each in sheets), joint_limit([each.limit for each in sheets])
        cards = [titan for sheet in sheets for titan in sheet.cards]
        unsettled = [line for sheet in sheets for line in sheet.unsettled]
        return write_sheet(ForceSheet(name=name, limit=limit, cards=cards, unsettled=unsettled))

    def import_roster(self, roster: Roster) -> Imported | None:
        ours = roster.own_text and name_key(roster.system_name) == name_key(GAME)
        return chat.from_text(roster.own_text, lambda force: self.check(force).points) if ours else None

    def muster(self, force: Json) -> tuple[Card[Figures], ...]:
        return tuple(card_of(titan, self.catalogue) for titan in self._recruits(read_sheet(force)))

    def house_values(self, force: Json) -> Mapping[str, tuple[HouseValues, ...]]:
        return {titan.sheet.id: tuple(of_titan(titan, self.catalogue)) for titan in self._recruits(read_sheet(force))}

    def as_text(self, force: Json) -> str:
        sheet = read_sheet(force)
        return chat.as_text(sheet, self._recruits(sheet))

    def cards(self) -> tuple[CardKind, ...]:
        return self.catalogue.cards()

    def with_cards(self, document: Json) -> "Forces":
        return Forces(read_catalogue(document))

    def _recruits(self, sheet: ForceSheet) -> list[Recruit]:
        return [recruit(titan, self.catalogue) for titan in sheet.cards]
