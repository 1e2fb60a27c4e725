"""This game's part in reading a typed list: the words that its catalogue gives, and the file that they become."""

from functools import lru_cache

from rules_core.crews.honours import FACTIONS, honours_of
from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json
from rules_core.force_rules.typed.entries import TypedCard, TypedUnit
from rules_core.force_rules.typed.reader import TypedList
from rules_core.force_rules.typed.vocabulary import CardEntry, Frame, Vocabulary
from rules_core.titan_legions.catalogue.cards import ArmyCard, Datacard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.force_file import GAME, CardListing, ForceFile, UnitListing, write_force_file
from rules_core.titan_legions.forces.weapons import objection

_GAME_NAMES = (GAME, "Titan Legions 1994", "Epic Titan Legions", "Titan Legions", "NetEpic")


@lru_cache(maxsize=4)
def vocabulary_of(catalogue: Catalogue) -> Vocabulary:
    names = {
        "weapon": [weapon.name for weapon in catalogue.weapons.all],
        "honour": [honour.name for faction in FACTIONS for honour in honours_of(faction)],
        "mission": [mission.name for mission in catalogue.missions.all],
        "side": [army.name for army in catalogue.armies.all],
    }
    return Vocabulary((_entry(card, catalogue) for card in catalogue.cards.all), names, _GAME_NAMES)


def force_of(typed: TypedList) -> Json:
    cards = [_listing(card, f"card-{number}") for number, card in enumerate(typed.cards, start=1)]
    return write_force_file(ForceFile(name=typed.name, notes=typed.notes, army=typed.side, cards=cards))


def _entry(card: ArmyCard, catalogue: Catalogue) -> CardEntry:
    others = [datacard for datacard, _ in catalogue.other_stands_of(card)]
    frames = tuple(_frame(datacard, others, card.strength, catalogue) for datacard in catalogue.datacards_of(card))
    return CardEntry(card.name, card.points, frames, card.aliases)


def _frame(datacard: Datacard, others: list[Datacard], models: int, catalogue: Catalogue) -> Frame:
    mounts = {
        mount.id: tuple(each.name for each in catalogue.weapons.all if not objection(each, mount, datacard, catalogue))
        for mount in datacard.mounts
        if not mount.fixed
    }
    fixed = tuple(weapon.name for each in (datacard, *others) for weapon in catalogue.fixed_weapons(each).values())
    stands = () if datacard.titan else tuple(each.name for each in (datacard, *others))
    return Frame(datacard.name, mounts, fixed=fixed, stands=stands, models=models)


def _listing(card: TypedCard, card_id: str) -> CardListing:
    entry, (first, *others) = card.entry, card.units
    listing = CardListing(id=card_id, card=entry.card.name, mission=entry.mission)
    listing.values = {"points": entry.card.points} if entry.custom else {}
    listing.others = [UnitListing(id=f"{card_id}-{number}") for number in range(2, len(others) + 2)]
    for unit, typed in zip(listing.units, (first, *others), strict=True):
        _describe(unit, typed)
    return listing


def _describe(unit: UnitListing, typed: TypedUnit) -> None:
    """Honours are the crew's own if its experience is given, and bought if not."""
    unit.name, unit.weapons = typed.name, {mount: weapon for mount, weapon in typed.weapons.items() if weapon}
    if typed.experience is None:
        unit.bought_honours = typed.honours
    else:
        unit.crew = WrittenCrew(typed.experience, tuple(typed.honours))
