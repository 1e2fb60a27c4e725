"""Each unit's army and company, for a campaign's statistics."""

from rules_core.force_groups import Group, Grouping, UnitGroups, named_groups
from rules_core.titan_legions.catalogue.cards import ArmyCard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Army

GROUPINGS = (Grouping("army", "Army"), Grouping("company", "Company"))


def unit_groups(army: Army, catalogue: Catalogue) -> UnitGroups:
    groups: dict[str, tuple[Group, ...]] = {}
    for pick in army.picks:
        company = pick if pick.is_company else pick.company
        card = company.card if company else None
        own = named_groups(army=_army_of(card or pick.card, army, catalogue), company=card.name if card else None)
        groups |= {member.unit_id: own for member in pick.present}
    return groups


def _army_of(card: ArmyCard | None, army: Army, catalogue: Catalogue) -> str | None:
    """By the card's colour, so that allies count for their own army. One of two colours goes with its force."""
    colours, declared = card.colours if card else (), catalogue.armies.find(army.file.army)
    if declared and (not colours or declared.colour in colours):
        return declared.name
    return next((each.name for colour in colours for each in catalogue.armies.all if each.colour == colour), None)
