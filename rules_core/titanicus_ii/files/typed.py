"""This game's part in reading a typed list: the words that its catalogue gives, and the file that they become."""

from rules_core.crews.honours import honours_of
from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json
from rules_core.force_rules.typed.entries import TypedCard
from rules_core.force_rules.typed.reader import TypedList
from rules_core.force_rules.typed.vocabulary import CardEntry, Frame, Vocabulary
from rules_core.titanicus_ii.catalogue.loader import Catalogue
from rules_core.titanicus_ii.figures import Profile
from rules_core.titanicus_ii.forces.force_file import GAME, ForceFile, TitanListing, write_force_file

_GAME_NAMES = (GAME, "Titanicus II", "Adeptus Titanicus 2", "Titanicus 2", "AT2", "AT II")


def vocabulary_of(catalogue: Catalogue) -> Vocabulary:
    names = {
        "weapon": [weapon.name for weapon in catalogue.weapons],
        "honour": [honour.name for honour in honours_of("imperial")],
        "side": ["loyalist", "traitor"],
    }
    cards = (CardEntry(card.name, card.points, (_frame(card, catalogue),)) for card in catalogue.titans)
    return Vocabulary(cards, names, _GAME_NAMES)


def force_of(typed: TypedList) -> Json:
    cards = [_listing(card, f"titan-{number}") for number, card in enumerate(typed.cards, start=1)]
    unnamed = [card for card in cards if not card.name]
    for kind in {card.card for card in unnamed}:
        alike = [card for card in unnamed if card.card == kind]
        for number, card in enumerate(alike if len(alike) > 1 else (), start=1):
            card.name = f"{kind} {number}"  # Their terminals could not be told apart otherwise.
    return write_force_file(ForceFile(name=typed.name, notes=typed.notes, allegiance=typed.side or None, cards=cards))


def _frame(card: Profile, catalogue: Catalogue) -> Frame:
    fitting = tuple(weapon.name for weapon in catalogue.weapons if weapon.fits(card.size))
    usual = {mount.name: mount.weapon for mount in card.mounts}
    return Frame(card.name, dict.fromkeys(usual, fitting), usual)


def _listing(card: TypedCard, titan_id: str) -> TitanListing:
    entry, unit, usual = card.entry, card.units[0], card.entry.card.frames[0].usual
    return TitanListing(
        id=titan_id,
        card=entry.card.name,
        name=unit.name or None,
        weapons={mount: weapon or None for mount, weapon in unit.weapons.items() if weapon != usual[mount]},
        values={"points": entry.card.points} if entry.custom else {},
        crew=WrittenCrew(unit.experience or 0, tuple(unit.honours)) if unit.experience or unit.honours else None,
    )
