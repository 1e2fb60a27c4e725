"""What an import tells the player about the lines that it could not take as they stood."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rules_core.force_rules.force_file import MAX_NAME
from rules_core.force_rules.unsettled import MOST_KEPT, Leftovers
from rules_core.forces import Fault
from rules_core.names import listed
from rules_core.rosters import CUSTOM, Question, Roster, Selection
from rules_core.spelling import misspelt, nearest, nearest_few
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.community import price, walk
from rules_core.titanicus.forces.force_file import BannerItem, BannerListing, CustomItem, ForceFile, TitanListing

_Unit: TypeAlias = TitanListing | BannerListing


class Unpriced(NamedTuple):
    """A custom item whose line gave no price."""

    item: CustomItem | BannerItem
    unit: str | None


@dataclass
class Notices:
    roster: Roster
    force: ForceFile
    catalogue: Catalogue
    questions: dict[str, Question] = field(default_factory=dict)
    all: list[Fault] = field(default_factory=list)
    leftovers: Leftovers = field(default_factory=Leftovers)
    unpriced: list[Unpriced] = field(default_factory=list)

    def add(self, code: str, message: str, unit: _Unit | None = None) -> None:
        self.all.append(Fault(code, unit.id, f"{unit.name}: {message}") if unit else Fault(code, None, message))

    def keeps(self, selection: Selection) -> bool:
        """Whether the player wants this unknown line kept as a custom item."""
        return self.roster.keep_unknown or self.roster.answers.get(selection.name) == CUSTOM

    def ask(self, selection: Selection, unit: _Unit | None = None, *, stratagem: str | None = None) -> None:
        if len(self.questions) < MOST_KEPT and selection.name not in self.questions:
            near = (stratagem,) if stratagem else nearest_few(untagged(selection.name), self._cards_for(unit))
            self.questions[selection.name] = Question(
                written=selection.name,
                unit=unit.name if unit else None,
                nearest=tuple(name for name in near if name.casefold() != selection.name.casefold()),
                may_be_custom=not stratagem,
            )

    def _cards_for(self, unit: _Unit | None) -> Iterator[str]:
        """The names of the cards that could stand where the line does."""
        cards = self.catalogue
        chassis = cards.chassis.named(unit.kind) if isinstance(unit, TitanListing) else None
        if isinstance(unit, BannerListing):
            yield from (card.name for card in (*cards.knight_weapons.offered, *cards.qualities.offered))
            yield from ("Lord Scion", "Scion Martial", "High Scion", "Seneschal")
        elif chassis:
            racks = {mount.rack for mount in chassis.mounts}
            yield from (card.name for card in cards.weapons.offered if racks.intersection(card.racks))
            yield from (card.name for card in (*cards.wargear.offered, *cards.personal_traits.offered))
            yield "Princeps Seniores"
        else:
            yield from (card.name for card in (*cards.legends.offered, *cards.stratagems.offered))
            yield from (card.title for card in cards.maniples.offered)
            yield from ("Loyalist", "Traitor")
        # In a list with no indentation, any line may begin the next unit.
        if not unit or self.roster.lines:
            yield from (f"{card.name} Titan" for card in cards.chassis.offered)
            yield from (card.name for card in cards.banners.offered)
            yield from (f"Legio {card.name}" for card in cards.legios.offered)

    def left_over(self, message: str, unit: _Unit | None = None, *, stray: bool = False) -> None:
        """Reports a line that the force must remember."""
        self.add("unknown_line", message, unit)
        self.leftovers.add(self.all[-1].message, stray=stray)

    def unknown(
        self, selection: Selection, unit: _Unit | None = None, *, shared_by: int = 1, stray: bool = False
    ) -> None:
        """Reports a line, with those under it. Its price is `shared_by` that many copies of the unit."""
        cause = f"{_described(selection)} was not recognised, and is"
        stratagems = (card.name for card in self.catalogue.stratagems.offered)
        if not price(selection) and (stratagem := misspelt(untagged(selection.name), stratagems)):
            self.ask(selection, unit, stratagem=stratagem)
            # A stratagem is secret, so it must not become a custom item, which all can read. Nor may it be dropped.
            self.left_over(f"{cause} left out. Did you mean the stratagem {stratagem}?", unit)
            self._note_as_asked(selection)
            return
        if not self.keeps(selection):
            self.ask(selection, unit)
            match = nearest(selection.name, self._cards_for(unit)) if len(self.all) < MOST_KEPT else None
            cure = f"Did you mean {match}?" if match else "Choose its match, or add it as a custom item."
            self.left_over(f"{cause} left out. {cure}", unit, stray=stray)
            self._note_as_asked(selection)
            return
        name = self.shortened(selection.custom_name or untagged(selection.name) or "Unnamed item")
        points = price(selection) // shared_by
        owner = unit or self.force
        if isinstance(owner, BannerListing):
            owner.custom.append(BannerItem(name=name, points=points))
        else:
            owner.custom.append(CustomItem(name=name, points=points))
        if not points:
            self.unpriced.append(Unpriced(owner.custom[-1], unit.id if unit else None))
        if points or selection.name in self.roster.answers:
            self.add("unknown_line", f"{cause} kept as a custom item.", unit)
        else:
            self.left_over(f"{cause} kept as a custom item. Its line gives no price, so check it.", unit, stray=True)

    def kept_by_name(self, selection: Selection, unit: TitanListing) -> None:
        self.ask(selection, unit)
        cause = f"{_described(selection)} is not in the catalogue, so it is kept by name alone and not priced."
        self.add("unknown_line", f"{cause} Replace it, remove it or keep it as a custom item.", unit)
        self._note_as_asked(selection)

    def _note_as_asked(self, selection: Selection) -> None:
        """Ties the last notice to the question about the same line."""
        if question := self.questions.get(selection.name):
            self.questions[selection.name] = question.reported_by(self.all[-1])

    def shortened(self, name: str) -> str:
        """The name, cut to what a force can hold."""
        if len(name) > MAX_NAME:
            self.add("name_shortened", f"“{name[:40]}…” is cut to {MAX_NAME} characters. Give it a shorter name.")
        return name[:MAX_NAME]


def _described(selection: Selection) -> str:
    details = [f"named “{selection.custom_name}”"] if selection.custom_name else []
    if points := price(selection):
        details.append(f"{points:,} points")
    if selection.children:
        details.append(f"with {listed(dict.fromkeys(map(_counted, walk(selection.children))), 'and')}")
    return f"“{_counted(selection)}”" + (f" ({', '.join(details)})" if details else "")


def _counted(selection: Selection) -> str:
    return f"{selection.number}× {selection.name}" if selection.number > 1 else selection.name
