"""Finds the Legio of a maniple or of a lone Titan."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules_core.names import name_key
from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.cards import CRUSADE
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.files.notices import Notices
from rules_core.titanicus.forces.force_file import ForceFile, LegioListing


def is_legio(selection: Selection, catalogue: Catalogue) -> bool:
    return community.holds_legio(selection) or community.is_crusade(selection) or bool(_named(selection, catalogue))


def legio_among(
    selections: Iterable[Selection], force: ForceFile, catalogue: Catalogue, notices: Notices
) -> str | None:
    """The Legio that those selections for which `is_legio` holds give. A custom one is added to the force."""
    selections = list(selections)
    swapped_in = [class_ for selection in selections if (class_ := community.swapped_in(selection))]
    parts = list(community.walk(selection for selection in selections if is_legio(selection, catalogue)))
    crusade = next(filter(community.is_crusade, parts), None)
    legio, picks = None, []
    for part in parts:
        if part is crusade or community.holds_legio(part):
            continue
        if crusade and (pick := _pick(part, swapped_in, catalogue)):
            picks.append(pick)
            if catalogue.stratagems.named(pick) and pick not in force.stratagems:
                force.stratagems.append(pick)  # The data charges for it, so it is in the hand.
        elif not crusade and not legio and (named := _named(part, catalogue)):
            legio = named
        else:
            notices.unknown(replace(part, children=()))  # Those under it are among the `parts` too.
    if crusade is None:
        return legio
    own_name = next((part.custom_name for part in parts if part.custom_name), "Crusade Legio")
    settled = any(pick.endswith(f"({class_})") for pick in picks for class_ in swapped_in)
    return _custom_legio(notices.shortened(own_name), picks, force, settled)


def _custom_legio(name: str, picks: list[str], force: ForceFile, settled: bool) -> str:
    """Each maniple repeats its Legio's picks, so the same picks are the same Legio.

    A trait that names a class is `settled` by the maniple that uses it.
    """
    namesakes = [legio for legio in force.custom_legios if legio.name.startswith(name)]
    for legio in namesakes:
        if not picks or not legio.picks or _stems(picks) == _stems(legio.picks):
            legio.picks = picks if settled else legio.picks or picks
            return legio.name
    force.custom_legios.append(LegioListing(name=f"{name} {len(namesakes) + 1}" if namesakes else name, picks=picks))
    return force.custom_legios[-1].name


def _stems(picks: list[str]) -> set[str]:
    return {pick.partition(" (")[0] for pick in picks}


def _pick(selection: Selection, swapped_in: list[str], catalogue: Catalogue) -> str | None:
    name = untagged(selection.name)
    # Engines of War is a card for each class, which a roster shows only by its swap marker.
    names = (trait.name for trait in catalogue.legio_traits)
    if variants := [each for each in names if name_key(each.rpartition(" (")[0]) == name_key(name) != ""]:
        return next((each for each in variants for class_ in swapped_in if each.endswith(f"({class_})")), variants[0])
    if trait := catalogue.legio_traits.in_roster(selection.entry_id, name):
        return trait.name
    for written in (f"{CRUSADE} {name}", name):
        for index in (catalogue.wargear, catalogue.stratagems):
            if crusade := [card.name for card in index.all_named(written) if card.legio == CRUSADE]:
                return crusade[0]
    return None


def _named(selection: Selection, catalogue: Catalogue) -> str | None:
    # Venator is a Legio and a maniple, and the catalogue matches names without either word.
    if "maniple" in selection.name.casefold():
        return None
    legio = catalogue.legios.in_roster(selection.entry_id, selection.name)
    return legio.name if legio else None
