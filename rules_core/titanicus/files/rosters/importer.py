"""Walks a roster's forces, maniples, Lances and units.

A line that the catalogue lacks is always reported, and stays in the force: under its own name if it has a price, and
otherwise among the unsettled lines. So the force cannot pass as legal at too low a total.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from rules_core.names import name_key
from rules_core.refusal import Unreadable
from rules_core.rosters import Imported, Roster, Selection
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.files.chat.reader import from_text
from rules_core.titanicus.files.notices import Notices, Unpriced
from rules_core.titanicus.files.rosters import detection
from rules_core.titanicus.files.rosters.answers import answered
from rules_core.titanicus.files.rosters.banners import Ranks, banner_type
from rules_core.titanicus.files.rosters.legios import is_legio, legio_among
from rules_core.titanicus.files.rosters.loadout import Loadout
from rules_core.titanicus.files.rosters.surplus import reinforce_with_surplus
from rules_core.titanicus.forces.force_file import (
    BannerListing,
    ForceFile,
    LanceListing,
    ManipleListing,
    TitanListing,
    write_force_file,
)
from rules_core.titanicus.forces.lookup import look_up
from rules_core.titanicus.forces.muster import report

_MOST_UNITS = 200
_NEARLY_FULL = 0.95  # A list that comes this near to a round figure in its title was written for a game of that size.
_Group = ManipleListing | LanceListing | None


def import_roster(roster: Roster, catalogue: Catalogue) -> Imported | None:
    """The roster as a force, or None if it is for another game."""
    if roster.answers:
        roster = replace(roster, forces=tuple(answered(force, roster.answers) for force in roster.forces))
    if not detection.is_titanicus(roster, catalogue):
        return None
    if roster.own_text:
        return from_text(roster.own_text, catalogue)
    importer = _Importer(roster, catalogue)
    listing = importer.listing
    for force in roster.forces:
        importer.take([force] if community.is_lance(force) else force.children, None)
    if importer.movable:
        reinforce_with_surplus(listing, importer.movable, catalogue, importer.notices)
    stated = community.points_in(roster.costs)
    if stated and not importer.units and not listing.custom:
        cause = f"The roster states {stated:,} points but lists no units; text exports can leave out Lances."
        raise Unreadable("no_units", f"{cause} Use the .rosz or .ros file instead.")
    is_limit = roster.total_may_be_limit and stated == community.points_in(roster.limits)
    total = 0 if is_limit else stated or 0
    price_by_remainder(importer.notices.unpriced, listing, catalogue, importer.unit_prices, total)
    names = (roster.name, *(force.custom_name for force in roster.forces))
    unnamed = "Imported Household" if listing.household else "Imported battlegroup"
    listing.name = importer.notices.shortened(next(filter(None, names), unnamed))
    listing.limit = max(0, community.points_in(roster.limits) or 0) or None
    listing.notes = roster.notes or None
    points, notices = look_up(listing, catalogue).points, importer.notices
    nearly_full = stated and roster.total_may_be_limit and stated * _NEARLY_FULL <= points < stated
    if nearly_full or (is_limit and points != stated):
        listing.limit, stated = listing.limit or stated, None
    imported = Imported(
        force=write_force_file(listing),
        stated_points=stated,
        notices=tuple(notices.all),
        questions=tuple(notices.questions.values()),
    )
    listed = sum(_listed_points(line, catalogue) for force in roster.forces for line in force.children)
    return notices.leftovers.kept_in(imported, points=points, listed=listed)


def _listed_points(line: Selection, catalogue: Catalogue) -> int:
    """A group's own figure is a subtotal, not a price, and may include lines that the file has lost."""
    if detection.is_maniple(line, catalogue) or community.is_lance(line):
        return sum(map(community.price, line.children))
    return community.price(line)


class _Importer:
    def __init__(self, roster: Roster, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.listing = ForceFile()
        self.notices = Notices(roster, self.listing, catalogue)
        self.unit_prices: dict[str, int] = {}  # By id, where the unit's own line gives one.
        self.kinds: Counter[str] = Counter()
        self.movable: set[str] = set()  # The ids of Titans that may not belong to the maniple that they follow.
        self.units = 0

    def take(self, selections: Iterable[Selection], group: _Group, shared_by: int = 1) -> None:
        """A selection's number is a total, `shared_by` that many copies of the group."""
        for selection in selections:
            if detection.take_setting(selection, self.listing, self.catalogue):
                self.take(selection.children, group)
            elif not community.is_marker(selection):
                self._take(selection, group, max(1, selection.number // shared_by))

    def _take(self, selection: Selection, group: _Group, number: int) -> None:
        if stratagem := detection.stratagem_named(selection, self.catalogue):
            # What is under it, such as Outflank's copy of a Titan, only sets its price.
            self.listing.stratagems += [self.notices.shortened(stratagem) for _ in self._copies("stratagem", number)]
        elif titan := detection.stated_class(selection, self.catalogue):
            self._add_titans(selection, titan, group, number)
        elif kind := banner_type(selection, self.catalogue):
            self._add_banners(selection, kind, group, number)
        elif detection.is_maniple(selection, self.catalogue):
            for _ in self._copies("maniple", number):
                self._add_maniple(selection)
        elif community.is_lance(selection):
            for _ in self._copies("lance", number):
                self.listing.lances.append(LanceListing(name=self.notices.shortened(selection.custom_name) or None))
                self.take(selection.children, self.listing.lances[-1], shared_by=selection.number)
        elif community.wraps_banner(selection):
            self._add_court(selection, group)
        else:
            self._take_unknown(selection, group, number)

    def _take_unknown(self, selection: Selection, group: _Group, number: int) -> None:
        omitted = self.catalogue.omissions.in_roster(selection.entry_id, selection.name)
        if detection.holds_titans(selection, self.catalogue):
            self.notices.left_over(f"“{selection.name}” was not recognised, but its Titans are kept.", stray=True)
            self.take(selection.children, group, shared_by=selection.number // number)
        elif not omitted and (titan := detection.guessed_class(selection, self.catalogue)):
            cause = f"“{selection.name}” names no class, and is taken for a {titan.chassis.name} by its weapons."
            self.notices.add("class_guessed", f"{cause} Check that it is one.")
            self._add_titans(selection, titan, group, number)
        elif self.notices.keeps(selection) or not (omitted or community.price(selection)):
            listed = group or selection.entry_id or selection.children or selection.within_list
            self.notices.unknown(selection, stray=not listed)
        else:
            kind = omitted.name if omitted else self.notices.shortened(untagged(selection.name))
            for unit in self._add_units(kind, selection.custom_name, group, number):
                self.notices.kept_by_name(selection, unit)

    def _add_maniple(self, selection: Selection) -> None:
        kind = self.catalogue.maniples.in_roster(selection.entry_id, selection.name)
        if not kind:
            self.notices.ask(selection)
        maniple = ManipleListing(
            type=kind.name if kind else self.notices.shortened(untagged(selection.name)),
            name=self.notices.shortened(selection.custom_name) or None,
            legio=legio_among(selection.children, self.listing, self.catalogue, self.notices),
        )
        self.listing.maniples.append(maniple)
        members = (child for child in selection.children if not is_legio(child, self.catalogue))
        self.take(members, maniple, shared_by=selection.number)

    def _add_titans(self, selection: Selection, titan: detection.Named, group: _Group, number: int) -> None:
        for copy, unit in enumerate(self._add_units(titan.chassis.name, titan.name, group, number)):
            if selection.may_be_apart:
                self.movable.add(unit.id)
            unit.legend = titan.legend
            unit.legio = legio_among(selection.children, self.listing, self.catalogue, self.notices)
            Loadout(unit, titan.chassis, self.catalogue, self.notices).fit(selection, copy, among=number)
            self._note_price(unit.id, selection)

    def _note_price(self, unit_id: str, selection: Selection) -> None:
        if community.points_in(selection.costs) is not None:
            self.unit_prices[unit_id] = community.price(selection) // selection.number

    def _add_units(self, kind: str, name: str, group: _Group, number: int) -> list[TitanListing]:
        units = [TitanListing(id=key, name=called, kind=kind) for key, called in self._identities(kind, name, number)]
        (group.units if isinstance(group, ManipleListing) else self.listing.reinforcements).extend(units)
        return units

    def _add_banners(
        self, selection: Selection, kind: BannerType, group: _Group, number: int, name: str = ""
    ) -> list[Ranks]:
        added = []
        for key, called in self._identities(kind.name, selection.custom_name or name, number):
            added.append(Ranks(BannerListing(id=key, name=called, kind=kind.name), kind, self.catalogue, self.notices))
            added[-1].fill(selection)
            self._note_price(key, selection)
            (group or self.listing).banners.append(added[-1].banner)
        return added

    def _add_court(self, court: Selection, group: _Group) -> None:
        """The wrapper holds a banner and, beside it, the rank of the banner's leader."""
        banners, others = [], []
        for child in court.children:
            if kind := banner_type(child, self.catalogue):
                banners += self._add_banners(child, kind, group, child.number, court.custom_name)
            else:
                others.append(child)
        self.take([child for child in others if not (banners and banners[0].take_rank(child))], group)

    def _identities(self, kind: str, name: str, number: int) -> list[tuple[str, str]]:
        self.units += number
        stem = name_key(kind)[:40] or "unit"
        counts = self._copies(stem, number)
        return [(f"{stem}-{count}", self.notices.shortened(name or f"{kind} {count}")) for count in counts]

    def _copies(self, kind: str, number: int) -> range:
        """The next numbers in the count of a kind of thing."""
        self.kinds[kind] += number
        if self.kinds.total() > _MOST_UNITS:
            cause = f"The roster has more than {_MOST_UNITS} units, maniples and stratagems."
            raise Unreadable("too_large", f"{cause} Check its numbers, or split it.")
        return range(self.kinds[kind] - number + 1, self.kinds[kind] + 1)


def price_by_remainder(
    unpriced: Sequence[Unpriced], force_file: ForceFile, catalogue: Catalogue, of_units: Mapping[str, int], total: int
) -> None:
    """An item with no price gets what is left of its unit's price, or of the total, if no other could claim that."""
    if not unpriced:
        return
    ours = {unit.id: unit.points for unit in report(look_up(force_file, catalogue)).units}
    by_owner: dict[str | None, list[Unpriced]] = {}
    for each in unpriced:
        by_owner.setdefault(each.unit if each.unit in of_units else None, []).append(each)
    for unit, (first, *others) in by_owner.items():
        if unit and not others:
            first.item.points = max(0, of_units[unit] - ours[unit])
    # Where units have prices, whatever the total holds beyond them is a missing line.
    if not of_units and len(unpriced) == 1:
        unpriced[0].item.points = max(0, total - look_up(force_file, catalogue).points)
