"""Walks a roster's forces, maniples and Titans.

A line that the catalogue lacks is always reported. If it costs points it also stays in the force under its own name,
so that the force cannot pass as legal at too low a total.
"""

from collections import Counter
from collections.abc import Iterable

from rules_core.names import name_key
from rules_core.refusal import Unreadable
from rules_core.rosters import Imported, Roster, Selection
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.sheet import ForceSheet, ManipleSheet, UnitSheet, write_sheet
from rules_core.titanicus.importing import community
from rules_core.titanicus.importing.classes import Named, guessed_class, stated_class
from rules_core.titanicus.importing.legios import is_legio, legio_among
from rules_core.titanicus.importing.loadout import Loadout
from rules_core.titanicus.importing.notices import Notices

_MOST_UNITS = 200


def import_roster(roster: Roster, catalogue: Catalogue) -> Imported | None:
    """The roster as a force, or None if it is for another game."""
    if not _is_titanicus(roster, catalogue):
        return None
    importer = _Importer(catalogue)
    sheet = importer.sheet
    for force in roster.forces:
        importer.take(force.children, None)
    stated = community.points_in(roster.costs)
    if stated and not any(sheet.units()):
        cause = f"The roster states {stated:,} points but lists no units; text exports can leave out Lances."
        raise Unreadable("no_units", f"{cause} Use the .rosz or .ros file instead.")
    listed_points = sum(community.price(line) for force in roster.forces for line in force.children)
    if stated and 0 < listed_points < stated:
        cause = f"The file’s lines add up to {listed_points:,} of its {stated:,} points, so some are missing."
        importer.notices.add("lines_missing", f"{cause} Use the .rosz file, or add them in the builder.")
    names = (roster.name, *(force.custom_name for force in roster.forces))
    sheet.name = importer.notices.shortened(next(filter(None, names), "Imported battlegroup"))
    sheet.limit = max(0, community.points_in(roster.limits) or 0) or None
    sheet.notes = roster.notes or None
    return Imported(force=write_sheet(sheet), stated_points=stated, notices=tuple(importer.notices.all))


def _is_titanicus(roster: Roster, catalogue: Catalogue) -> bool:
    if roster.system_id:
        return roster.system_id == community.SYSTEM_ID
    if "adeptustitanicus" in name_key(roster.system_name):
        return True
    headings = {name_key(force.name) for force in roster.forces}
    if headings & {"battlegroupbattlegroup", "householdhousehold"}:
        return True
    # Warhammer 40,000 has Titans of the same names, so under any other heading it takes a maniple to tell.
    plain = headings <= {"", "battlegroup"}
    return not roster.system_name and any(
        _is_maniple(line, catalogue) or (plain and line.children and stated_class(line, catalogue))
        for force in roster.forces
        for line in force.children
    )


def _is_maniple(selection: Selection, catalogue: Catalogue) -> bool:
    if catalogue.maniples.in_roster(selection.entry_id, selection.name):
        return not selection.name.casefold().startswith("legio ")
    return "maniple" in selection.name.casefold() and _holds_titans(selection, catalogue)


def _holds_titans(selection: Selection, catalogue: Catalogue) -> bool:
    """Titans sit directly under a maniple or, in old data, under a squadron in it."""
    return any(stated_class(part, catalogue) for child in selection.children for part in (child, *child.children))


class _Importer:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.sheet = ForceSheet()
        self.notices = Notices()
        self.kinds: Counter[str] = Counter()

    def take(self, selections: Iterable[Selection], maniple: ManipleSheet | None, shared_by: int = 1) -> None:
        """A selection's number is a total, `shared_by` that many copies of the maniple."""
        for selection in selections:
            if not community.is_marker(selection):
                self._take(selection, maniple, max(1, selection.number // shared_by))

    def _take(self, selection: Selection, maniple: ManipleSheet | None, number: int) -> None:
        if community.is_stratagem(selection):
            # What is under it, such as Outflank's copy of a Titan, only sets its price.
            for _ in self._copies("stratagem", number):
                self.sheet.stratagems.append(self.notices.shortened(untagged(selection.name)))
        elif (side := community.allegiance_of(selection)) and self.sheet.allegiance in (None, side):
            self.sheet.allegiance = side
            self.take(selection.children, maniple)
        elif titan := stated_class(selection, self.catalogue):
            self._add_titans(selection, titan, maniple, number)
        elif _is_maniple(selection, self.catalogue):
            for _ in self._copies("maniple", number):
                self._add_maniple(selection)
        elif _holds_titans(selection, self.catalogue):
            self.notices.add("unknown_line", f"“{selection.name}” was not recognised, but its Titans are kept.")
            self.take(selection.children, maniple, shared_by=selection.number // number)
        elif titan := guessed_class(selection, self.catalogue):
            cause = f"“{selection.name}” names no class, and is taken for a {titan.chassis.name} by its weapons."
            self.notices.add("class_guessed", f"{cause} Check that it is one.")
            self._add_titans(selection, titan, maniple, number)
        elif not community.price(selection):
            self.notices.left_out(selection)
        elif selection.name.casefold() == "lance":
            self.notices.add("unknown_line", "A Lance is not in the catalogue, so its banners are reinforcements.")
            self.take(selection.children, maniple)
        else:
            kind = self.notices.shortened(untagged(selection.name))
            for unit in self._add_units(kind, selection.custom_name, maniple, number):
                self.notices.kept_by_name(selection, unit)

    def _add_maniple(self, selection: Selection) -> None:
        kind = self.catalogue.maniples.in_roster(selection.entry_id, selection.name)
        maniple = ManipleSheet(
            type=kind.name if kind else self.notices.shortened(untagged(selection.name)),
            name=self.notices.shortened(selection.custom_name) or None,
            legio=legio_among(selection.children, self.catalogue, self.notices),
        )
        self.sheet.maniples.append(maniple)
        members = (child for child in selection.children if not is_legio(child, self.catalogue))
        self.take(members, maniple, shared_by=selection.number)

    def _add_titans(self, selection: Selection, titan: Named, maniple: ManipleSheet | None, number: int) -> None:
        for unit in self._add_units(titan.chassis.name, titan.name, maniple, number):
            Loadout(unit, titan.chassis, self.catalogue, self.notices).fit(selection)

    def _add_units(self, kind: str, name: str, maniple: ManipleSheet | None, number: int) -> list[UnitSheet]:
        stem = name_key(kind)[:40] or "unit"
        units = [
            UnitSheet(id=f"{stem}-{count}", name=self.notices.shortened(name or f"{kind} {count}"), kind=kind)
            for count in self._copies(stem, number)
        ]
        (maniple.units if maniple else self.sheet.reinforcements).extend(units)
        return units

    def _copies(self, kind: str, number: int) -> range:
        """The next numbers in the count of a kind of thing."""
        self.kinds[kind] += number
        if self.kinds.total() > _MOST_UNITS:
            cause = f"The roster has more than {_MOST_UNITS} units, maniples and stratagems."
            raise Unreadable("too_large", f"{cause} Check its numbers, or split it.")
        return range(self.kinds[kind] - number + 1, self.kinds[kind] + 1)
