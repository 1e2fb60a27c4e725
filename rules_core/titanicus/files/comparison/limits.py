"""Sets who may take each card, and how many, beside what their builder enforces and what its rule text says."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from rules_core.titanicus.catalogue.cards import CRUSADE, CatalogueCard, Chassis, Legend, Stratagem, Wargear, WeaponCard
from rules_core.titanicus.files.community import swapped_in_name
from rules_core.titanicus.files.comparison.offers import Offers
from rules_core.titanicus.files.comparison.pairs import Pair
from rules_core.titanicus.files.comparison.profiles import NONE, Figure
from rules_core.titanicus.files.comparison.survey import Item, Survey
from rules_core.titanicus.forces.conditions import class_objections, meets

ANY = "any"
_SCALE = re.compile(r"Scale (?:of )?(\d{1,2}) or (lower|less|higher|greater|more)")
_VARIES = "varies"  # With the rest of the force.
_WHOLE_FORCE = ("force", "roster")
_KINDS = {Wargear: "upgrade", WeaponCard: "weapon", Stratagem: "stratagem", Legend: "Titan"}


def limit_pairs(survey: Survey, offers: Offers) -> Iterator[tuple[Item, Pair]]:
    """One pair for each card, however many entries stand for it. A Legend is offered by the swaps that bring it in."""
    cards: dict[int, CatalogueCard] = {}
    entries: dict[int, list[Item]] = defaultdict(list)
    for item in survey.items:
        legend = survey.catalogue.legends.named(swapped_in_name(item.name))
        card = legend or survey.card(item)
        if item.node.kind == "entry" and (legend or isinstance(card, Wargear | WeaponCard | Stratagem)) and card:
            cards[id(card)] = card
            entries[id(card)].append(item)
    for key, items in entries.items():
        card = cards[key]
        assert isinstance(card, Wargear | WeaponCard | Stratagem | Legend)
        yield items[0], Pair(_KINDS[type(card)], card, tuple(_limits(card, items, survey, offers)))


def _limits(
    card: Wargear | WeaponCard | Stratagem | Legend, items: Sequence[Item], survey: Survey, offers: Offers
) -> Iterator[Figure]:
    ids = {item.entry_id for item in items}
    yield Figure("Legio", card.legio or ANY, _offered_to(offers.by_legio, ids), "legio")
    if not isinstance(card, WeaponCard):
        yield Figure("Allegiance", card.allegiance or ANY, _offered_to(offers.by_side, ids), "allegiance")
    if isinstance(card, Wargear | WeaponCard):
        classes = [each for each in survey.catalogue.chassis if each.name in offers.by_class]
        classes = [each for each in classes if _could_use(each, card, survey)]
        ours = [each.name for each in classes if _may_take(each, card)]
        theirs = [each.name for each in classes if ids & offers.by_class[each.name]]
        yield Figure("Classes", _some_of(ours, classes), _some_of(theirs, classes), "classes")
    if isinstance(card, Stratagem):
        yield _copies(card, items, survey)
    if isinstance(card, Wargear):
        most = _VARIES if card.per_maniple else card.per_force[1] if card.per_force else ANY
        yield Figure("In a force", most, _most(items, _WHOLE_FORCE), "per_force")
        if text := " ".join(item.text for item in items).strip():
            yield from _stated_in(text, card)


def _copies(card: Stratagem, items: Sequence[Item], survey: Survey) -> Figure:
    """A custom Legio's stratagem is picked once within the Legio, and only its text says if it may be bought again."""
    by_trait = any(card.name in trait.further_copies for trait in survey.catalogue.personal_traits)
    theirs = _most(items, _WHOLE_FORCE)
    if card.legio == CRUSADE and not any("multiple times" in item.text for item in items):
        theirs = _most(items, ("parent",))
    return Figure("In a force", ANY if card.repeatable else _VARIES if by_trait else 1, theirs, "repeatable")


def _stated_in(text: str, card: Wargear) -> Iterator[Figure]:
    """The limits that their builder leaves to the player. A rule's first sentence says who may take it."""
    takers = text.partition(". ")[0]
    ours = [f"{card.min_scale} or more"] * bool(card.min_scale) + [f"{card.max_scale} or less"] * bool(card.max_scale)
    theirs = [f"{scale} or {'less' if way in ('lower', 'less') else 'more'}" for scale, way in _SCALE.findall(takers)]
    yield Figure("Scale", ", ".join(ours) or ANY, ", ".join(theirs) or ANY, "max_scale")
    for label, field, own, stated in (
        ("Only for a Princeps Seniores", "seniores", card.seniores, "Seniores" in takers),
        ("Bought for each weapon", "upgrades", card.upgrades is not None, "separately" in text),
        ("Bars other upgrades", "exclusive", card.exclusive, "already have an upgrade" in text),
    ):
        yield Figure(label, "yes" if own else "no", "yes" if stated else "no", field)


def _offered_to(offered: Mapping[str, set[str]], ids: set[str]) -> str:
    names = [name for name, entries in offered.items() if ids & entries]
    return _some_of(names, offered)


def _some_of(names: Sequence[str], everyone: Collection[object]) -> str:
    return ANY if len(names) == len(everyone) else ", ".join(filter(None, names)) or NONE


def _most(items: Sequence[Item], scopes: Collection[str]) -> int | str:
    caps = [cap for item in items for cap in item.node.caps if cap.scope in scopes]
    if any(cap.varies for cap in caps):
        return _VARIES
    return min((round(cap.most) for cap in caps), default=0) or ANY


def _could_use(chassis: Chassis, card: Wargear | WeaponCard, survey: Survey) -> bool:
    """Their builder offers much that a class has no Legio, side or weapon for. Ours refuses it on those grounds."""
    if card.legio and chassis.independent:
        return False
    if isinstance(card, WeaponCard):
        return True
    if card.allegiance and chassis.allegiance not in (None, card.allegiance):
        return False
    need = card.upgrades or card.needs
    return not need or any(_may_take(chassis, weapon) and meets(weapon, need) for weapon in survey.catalogue.weapons)


def _may_take(chassis: Chassis, card: Wargear | WeaponCard) -> bool:
    if isinstance(card, WeaponCard):
        return any(mount.rack in card.racks and mount.fixed in ("", card.name) for mount in chassis.mounts)
    return not any(class_objections(card, chassis)) and bool(chassis.mutations or "mutation" not in card.group)
