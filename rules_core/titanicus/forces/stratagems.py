"""A force's hand of stratagems. They have their own currency, and never add to its points."""

from collections import Counter
from collections.abc import Iterator

from rules_core.names import counted, name_key
from rules_core.spelling import suggestion
from rules_core.titanicus.catalogue.cards import CRUSADE, BattleLevel, Stratagem
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup
from rules_core.titanicus.forces.conditions import Objection, available, legio_objection, side_objections

_SENESCHAL_POINTS = 2
_FORGOES_POINTS = name_key("Elusive")  # The one knightly quality that gives up stratagem points.


def battle_level(force: Battlegroup, catalogue: Catalogue) -> BattleLevel | None:
    """The level that the force names, or else the one that its limit or its points reach."""
    if named := catalogue.levels.named(force.listing.level or ""):
        return named
    rating = force.listing.limit or force.points
    reached = (level for level in catalogue.levels if level.from_points is not None and level.from_points <= rating)
    return max(reached, key=lambda level: level.from_points or 0, default=None)


def stratagem_named(written: str, force: Battlegroup, catalogue: Catalogue) -> Stratagem | None:
    """A custom Legio's pick comes before a common stratagem of the same name."""
    own = catalogue.stratagems.named(f"{CRUSADE} {written}") if force.founded_legios else None
    return own if own and not any(stratagem_objections(own, force)) else catalogue.stratagems.named(written)


def stratagem_objections(stratagem: Stratagem, force: Battlegroup) -> Iterator[Objection]:
    if stratagem.legio and not any(available(stratagem, legio) for legio in force.legios):
        yield legio_objection(stratagem.legio)
    yield from side_objections(stratagem.allegiance, force.allegiance)
    if stratagem.household and not (force.household or force.all_banners):
        yield Objection("needs_knights", "is for a force with Knights")


def check_stratagems(force: Battlegroup, catalogue: Catalogue) -> None:
    listing, spent = force.listing, 0
    if listing.level and not catalogue.levels.named(listing.level):
        cure = suggestion(listing.level, (level.name for level in catalogue.levels))
        force.fault("bad_level", f"There is no battle level “{listing.level}”. {cure}")
    found = {written: stratagem_named(written, force, catalogue) for written in dict.fromkeys(listing.stratagems)}
    cards = {card.name: card for card in found.values() if card}
    for written in (written for written, card in found.items() if not card):
        cure = suggestion(written, (card.name for card in catalogue.stratagems), "Agree it with your opponent.")
        force.warn("unlisted_stratagem", f"The catalogue has no stratagem “{written}”. {cure}")
    for name, number in Counter(card.name for written in listing.stratagems if (card := found[written])).items():
        spent += number * cards[name].cost
        for code, rule in stratagem_objections(cards[name], force):
            force.fault(code, f"The stratagem {name} {rule}. Remove it.")
        if number > 1 and not cards[name].repeatable:
            force.fault("repeated_stratagem", f"{name} is in the hand {number} times, and may be once. Keep one.")
    if level := battle_level(force, catalogue):
        _check_hand(force, level, spent)


def _seneschal_points(force: Battlegroup) -> int:
    courts = (banner for lance in force.listing.lances for banner in lance.banners if banner.seneschal)
    return _SENESCHAL_POINTS if any(name_key(court.quality or "") != _FORGOES_POINTS for court in courts) else 0


def _check_hand(force: Battlegroup, level: BattleLevel, spent: int) -> None:
    held = len(force.listing.stratagems)
    if level.hand is not None and held > level.hand:
        cause = f"The force holds {counted(held, 'stratagem')}, and a hand at {level.name} level is {level.hand}."
        force.fault("hand_too_large", f"{cause} Remove {held - level.hand}.")
    # Only a warning: the opponent's Legios, the gap in points and some traits add to the budget.
    bonus = _seneschal_points(force)
    if level.stratagem_points is not None and spent > (budget := level.stratagem_points + bonus):
        whose = ", with the Seneschal’s" if bonus else ""
        cause = f"The stratagems cost {spent}, and {level.name} level starts with {budget} to spend{whose}."
        force.warn("stratagem_points", f"{cause} Check that your opponent’s force gives you the rest.")
