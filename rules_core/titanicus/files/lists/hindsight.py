"""What only the whole list shows: that a line spoke of a Titan listed elsewhere, or that two weapons are one card."""

from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.lists.parts import Part


def settle_titans(root: Part, catalogue: Catalogue) -> None:
    groups = [root, *root.having("maniple")]
    armed = {group: [titan for titan in group.having("titan") if titan.having("weapon")] for group in groups}
    everywhere = [titan for titans in armed.values() for titan in titans]
    for titan in everywhere:
        _join_pairs(titan, catalogue)
        _price_for_each(titan)
    for group in groups:
        for titan in group.having("titan"):
            if titan.may_refer and not titan.costs and not titan.having("weapon"):
                meant = _meant_by(titan, armed[group] if group is not root else []) or _meant_by(titan, everywhere)
                _refer(titan, meant, group)


def _meant_by(reference: Part, titans: list[Part]) -> list[Part]:
    """One entry for each Titan, so "2x Warhound" has two."""
    alike = [titan for titan in titans if titan.card is reference.card for _ in range(min(titan.count, 9))]
    if reference.own_name:
        return [titan for titan in alike if titan.own_name.casefold() == reference.own_name.casefold()]
    if reference.ordinal:
        numbered = [titan for titan in alike if titan.ordinal == reference.ordinal]
        return numbered or alike[reference.ordinal - 1 : reference.ordinal]
    return alike


def _refer(reference: Part, meant: list[Part], group: Part) -> None:
    if not meant or reference.count not in (1, len(meant)):
        return
    group.children.remove(reference)
    if reference.of_all or reference.count > 1:
        for titan in dict.fromkeys(meant):
            titan.children += [child for child in reference.children if titan is meant[0] or not child.of_one]
    elif len({tuple((each.name, each.count) for each in titan.having("weapon")) for titan in meant}) == 1:
        meant[0].children += reference.children
    elif reference.children:
        words = f"{reference.children[0].name}: which {reference.name}?"
        group.children.append(Part("unknown", words, within_list=True))


def _price_for_each(titan: Part) -> None:
    """After "two Warhounds" with no price of their own, an unknown item and its price are each one's."""
    for item in [] if titan.costs or titan.counts_totals(None) else titan.having("unknown"):
        item.costs = {name: cost * titan.count for name, cost in item.costs.items()}


def _join_pairs(titan: Part, catalogue: Catalogue) -> None:
    """A Warlord's two launchers are one card on one mount."""
    weapons, racks = titan.having("weapon"), [mount.rack for mount in titan.card.mounts]
    if sum(weapon.count for weapon in weapons) != len(racks) + 1:
        return
    for weapon in weapons:
        halves = [each for each in weapons if each.name == weapon.name]
        pairs = [
            card
            for name in (weapon.name, f"Paired {weapon.name}", f"{weapon.name} Array")
            for card in catalogue.weapons.all_named(name)
            if sum(map(racks.count, card.racks)) == 1
            and (card.name.startswith("Paired") or card.name.endswith(("s", "Array")))
        ]
        if pairs and sum(half.count for half in halves) == 2:
            weapon.name, weapon.count = pairs[0].name, 1
            titan.children = [child for child in titan.children if child not in halves[1:]]
            return
