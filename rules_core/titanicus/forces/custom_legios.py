"""Crusade Legios: a player's picks become a Legio like any in the catalogue, so that no check treats them apart."""

from collections import Counter
from typing import TypeAlias

from rules_core.names import listed, name_key
from rules_core.spelling import suggestion
from rules_core.titanicus.catalogue.cards import CRUSADE, Allegiance, CustomLegio, LegioTrait, Stratagem, Wargear
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.figures import Ability
from rules_core.titanicus.forces.battlegroup import FoundedLegio
from rules_core.titanicus.forces.force_file import LegioListing

Pick: TypeAlias = LegioTrait | Stratagem | Wargear
PICKS, PICKS_OF_A_KIND = 4, 2
KINDS: dict[type[Pick], str] = {LegioTrait: "traits", Stratagem: "stratagems", Wargear: "wargear"}


def pickable(catalogue: Catalogue) -> list[Pick]:
    cards: list[Stratagem | Wargear] = [*catalogue.stratagems, *catalogue.wargear]
    return [*catalogue.legio_traits, *(card for card in cards if card.legio == CRUSADE)]


def pick_named(written: str, catalogue: Catalogue) -> Pick | None:
    """The card for a pick, whether or not the player wrote the “Crusade” that starts some cards' names."""
    keys = (name_key(written), name_key(f"{CRUSADE} {written}"))
    return next((card for card in pickable(catalogue) if name_key(card.name) in keys), None)


def found_legio(key: str, listing: LegioListing, allegiance: Allegiance | None, catalogue: Catalogue) -> FoundedLegio:
    found = [(written, pick_named(written, catalogue)) for written in listing.picks]
    picks = list({pick.name: pick for _, pick in found if pick}.values())
    traits = [pick for pick in picks if isinstance(pick, LegioTrait)]
    legio = CustomLegio(
        name=listing.name,
        source="house",
        allegiance=allegiance or "blackshield",
        picks=tuple(pick.name for pick in picks),
        stratagems=tuple(pick.name for pick in picks if isinstance(pick, Stratagem)),
        swaps=tuple(swap for trait in traits for swap in trait.swaps),
        abilities=tuple(Ability(trait.name, trait.summary, trait.boons) for trait in traits),
    )
    founded = FoundedLegio(key=key, listing=listing, legio=legio)
    for written in (written for written, pick in found if not pick):
        cure = suggestion(written, (card.name for card in pickable(catalogue)))
        founded.fault("unknown_pick", f"{listing.name}: a custom Legio cannot pick “{written}”. {cure}")
    _check_picks(founded, picks, allegiance)
    return founded


def _check_picks(founded: FoundedLegio, picks: list[Pick], allegiance: Allegiance | None) -> None:
    name, number = founded.legio.name, len(picks)
    if number > PICKS:
        founded.fault("too_many_picks", f"{name} has {number} picks, and may have {PICKS}. Remove {number - PICKS}.")
    elif number < PICKS:
        founded.warn("picks_left", f"{name} has made {number} of its {PICKS} picks. Choose {PICKS - number} more.")
    for kind, count in Counter(map(type, picks)).items():
        if count > PICKS_OF_A_KIND:
            names = listed((pick.name for pick in picks if isinstance(pick, kind)), "and")
            cause = f"{name} picks the {KINDS[kind]} {names}, and may have {PICKS_OF_A_KIND} of a kind."
            founded.fault("too_many_picks", f"{cause} Remove {count - PICKS_OF_A_KIND}.")
    for pick in picks:
        if pick.allegiance and allegiance and pick.allegiance != allegiance:
            cause = f"{name}: {pick.name} is for {pick.allegiance.title()} forces only."
            founded.fault("wrong_allegiance", f"{cause} Pick another.")
