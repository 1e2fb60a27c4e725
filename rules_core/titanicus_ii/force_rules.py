"""The game's `ForceRules`, which joins `catalogue/`, `forces/` and `files/`."""

from collections.abc import Callable, Collection, Mapping, Sequence

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.house_values import HouseValues
from rules_core.documents import Json
from rules_core.force_groups import Grouping, UnitGroups, named_groups
from rules_core.force_rules.base import CatalogueRules
from rules_core.force_rules.card_rows import every_panel
from rules_core.force_rules.typed.reader import read_typed
from rules_core.forces import Card, ForceReport, Machine, Panel
from rules_core.forms import Option
from rules_core.names import name_key
from rules_core.rosters import Imported, Roster
from rules_core.titanicus_ii.catalogue.loader import Catalogue, read_catalogue, shipped_catalogue
from rules_core.titanicus_ii.figures import Figures
from rules_core.titanicus_ii.files import chat, typed
from rules_core.titanicus_ii.forces import builder, editor
from rules_core.titanicus_ii.forces.force_file import GAME, ForceFile, TitanListing, read_force_file, write_force_file
from rules_core.titanicus_ii.forces.muster import PricedTitan, card_of, house_values_of, look_up, report
from rules_core.titanicus_ii.missions import shipped_missions


class TitanicusIIForces(CatalogueRules[Figures, ForceFile, Catalogue]):
    groupings = (Grouping("allegiance", "Allegiance"), Grouping("titan", "Class of Titan"))
    _read = staticmethod(read_force_file)
    _write = staticmethod(write_force_file)
    _shipped_catalogue = staticmethod(shipped_catalogue)
    _shipped_missions = staticmethod(shipped_missions)
    _read_catalogue = staticmethod(read_catalogue)

    def machines(self) -> tuple[Option, ...]:
        offered = (card for card in self.catalogue.titans if not card.retired)
        return tuple(Option(card.name, card.name, f"{card.points:,} points · {card.source} values") for card in offered)

    def stand_in_kinds(self) -> tuple[Option, ...]:
        return self.machines()

    def only(self, force: Json, unit_ids: Collection[str]) -> Json:
        file = read_force_file(force)
        file.cards = [titan for titan in file.cards if titan.id in unit_ids]
        return write_force_file(file)

    def import_roster(self, roster: Roster) -> Imported | None:
        if roster.lines:
            return read_typed(roster, typed.vocabulary_of(self.catalogue), typed.force_of, self.check)
        ours = roster.own_text and name_key(roster.system_name) == name_key(GAME)
        return self._from_chat(chat.Reader(self.catalogue), roster.own_text.splitlines()) if ours else None

    def muster(self, force: Json) -> tuple[Card[Figures], ...]:
        return tuple(card_of(titan, self.catalogue) for titan in self._titans(read_force_file(force)))

    def house_values(self, force: Json) -> Mapping[str, tuple[HouseValues, ...]]:
        titans = self._titans(read_force_file(force))
        return {titan.listing.id: tuple(house_values_of(titan, self.catalogue)) for titan in titans}

    def unit_groups(self, force: Json) -> UnitGroups:
        file = read_force_file(force)
        allegiance = (file.allegiance or "").title()
        return {
            each.listing.id: named_groups(
                allegiance=allegiance, titan=each.profile.name if each.profile else each.listing.card
            )
            for each in self._titans(file)
        }

    def as_text(self, force: Json) -> str:
        file = read_force_file(force)
        return chat.as_text(file, self._titans(file))

    def _kinds(self) -> tuple[CardKind, ...]:
        return self.catalogue.cards()

    def _titans(self, file: ForceFile) -> list[PricedTitan]:
        return [look_up(titan, self.catalogue) for titan in file.cards]

    def _units(self, file: ForceFile) -> list[TitanListing]:
        return file.cards

    def _report(self, file: ForceFile, mission: str | None) -> ForceReport:
        return report(file, self._titans(file))

    def _builder(self, file: ForceFile, legion: Sequence[Machine]) -> Panel:
        return builder.layout(file, self.catalogue, legion, every_panel)

    def _outline(self, file: ForceFile, legion: Sequence[Machine], opened: str | None) -> Panel:
        return builder.layout(file, self.catalogue, legion, lambda key: key == opened)

    def _carry_out(self, file: ForceFile, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> str:
        return editor.carry_out(file, edit, self.catalogue, legion, new_id)
