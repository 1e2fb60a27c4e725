"""The rules for banners in any force. Each check adds its faults to the part that they concern."""

from collections import Counter

from rules_core.names import counted, listed
from rules_core.titanicus.catalogue.cards import BannerSlots
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.forces.battlegroup import Banner, Battlegroup, Lance, Maniple
from rules_core.titanicus.forces.knights.household_checks import check_household

# The most reinforcement banners of a family for each maniple or Lance.
_ALLOWANCES = {"Acastus": 1, "Stalker": 2}


def check_knights(force: Battlegroup) -> None:
    for banner in force.all_banners:
        _check_rank(banner)
        if banner.type:
            _check_size(banner, banner.type)
            _check_upgrades(banner)
            _check_side(banner, force)
    for maniple in force.maniples:
        _check_maniple(maniple)
    check_banner_numbers(force)
    if force.household:
        check_household(force, force.household)


def check_banner_numbers(force: Battlegroup) -> None:
    _check_allowances(force)
    _check_retainers(force)


def fits_maniple(kind: BannerType, slots: BannerSlots) -> bool:
    patterned = not slots.pattern or any(pattern.name == slots.pattern for pattern in kind.patterns)
    return kind.family in slots.families and patterned


def _check_rank(banner: Banner) -> None:
    if banner.rank and not isinstance(banner.home, Lance):
        banner.fault("rank_outside_lance", f"{banner.name} is in no Lance, so has no {banner.rank}. Remove the rank.")
    if banner.listing.quality and not banner.listing.seneschal:
        cause = f"{banner.name} has the quality {banner.listing.quality}, which is for a Seneschal only."
        banner.fault("needs_seneschal", f"{cause} Remove it, or give the banner the rank.")


def _check_size(banner: Banner, kind: BannerType) -> None:
    (fewest, most), size = kind.size, len(banner.knights)
    if not fewest <= size <= most:
        cure = f"Add {fewest - size}." if size < fewest else f"Remove {size - most}."
        cause = f"{banner.name} has {counted(size, 'Knight')}, and needs {fewest} to {most}."
        banner.fault("banner_size", f"{cause} {cure}")


def _check_upgrades(banner: Banner) -> None:
    for knight in banner.knights:
        for name, number in Counter(item.name for item in knight.upgrades if not item.court_only).items():
            if number > 1:
                cause = f"{banner.name}, {knight.title}: {name} is listed {number} times, and may be taken once."
                banner.fault("repeated_wargear", f"{cause} Keep one.")
    honours = Counter(item.name for knight in banner.knights for item in knight.upgrades if item.court_only)
    for name, number in honours.items():
        if not banner.listing.seneschal:
            banner.fault("needs_seneschal", f"{banner.name}: the {name} is for the Seneschal’s banner only. Remove it.")
        elif number > 1:
            banner.fault("repeated_wargear", f"{banner.name}: only one Knight may carry the {name}. Keep one.")


def _check_side(banner: Banner, force: Battlegroup) -> None:
    if banner.family == "Stalker" and force.allegiance not in (None, "traitor"):
        cause = f"{banner.name}: Stalkers are for Traitor forces only."
        banner.fault("wrong_allegiance", f"{cause} Remove the banner, or change allegiance.")


def _check_maniple(maniple: Maniple) -> None:
    if not maniple.type:
        return
    slots, seated = maniple.type.banners, 0
    for banner in sorted(maniple.banners, key=lambda banner: banner.listing.id):
        if slots and seated < slots.most and (not banner.type or fits_maniple(banner.type, slots)):
            seated += 1
            if slots.pattern and any(each.pattern and each.pattern.name != slots.pattern for each in banner.knights):
                cause = f"{banner.name}: every Knight in {maniple.title} must be of the {slots.pattern} pattern."
                banner.fault("wrong_pattern", f"{cause} Rearm the others.")
        else:
            rule = f"It takes at most {_described(slots, slots.most)}" if slots else "It takes no banners"
            cause = f"{maniple.title} has no slot for {banner.name}."
            banner.fault("no_slot", f"{cause} {rule}. Field this one as a reinforcement.")
    if slots and seated < slots.fewest:
        lacking = slots.fewest - seated
        maniple.fault("missing_banner", f"{maniple.title} lacks {_described(slots, lacking)}. Add {lacking}.")


def _described(slots: BannerSlots, number: int) -> str:
    return counted(number, " ".join(filter(None, (listed(slots.families), slots.pattern, "banner"))))


def _check_allowances(force: Battlegroup) -> None:
    formation, formations = ("Lance", len(force.lances)) if force.household else ("maniple", len(force.maniples))
    for family, each in _ALLOWANCES.items():
        number = sum(banner.family == family for banner in force.banners)
        if number > each * formations:
            cause = f"The force has {counted(number, f'{family} banner')} for {counted(formations, formation)}"
            cure = f"Remove {number - each * formations}, or add a {formation}."
            force.fault(f"too_many_{family.lower()}", f"{cause}, and may have {each} for each. {cure}")


def _check_retainers(force: Battlegroup) -> None:
    families = Counter(banner.family for banner in force.all_banners)
    retainers = families["Retainer"]
    others = families.total() - retainers - families["Stalker"]
    if retainers > others:
        cause = f"The force has {counted(retainers, 'Armiger or Moirax banner')}, and may have one for each other"
        cure = f"Remove {retainers - others}, or add a banner of larger Knights."
        force.fault("too_many_retainers", f"{cause} Knight banner, of which it has {others}. {cure}")
