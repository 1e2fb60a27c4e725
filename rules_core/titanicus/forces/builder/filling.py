"""One tap that makes a legal start of a maniple or a Lance: the units that it needs, a leader, and weapons."""

from collections.abc import Iterator

from rules_core.titanicus.catalogue.cards import Legio, ManipleType
from rules_core.titanicus.forces.battlegroup import Lance, Maniple, Titan
from rules_core.titanicus.forces.builder.arming import gaps_in
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Action
from rules_core.titanicus.forces.builder.new_banners import lance_types, raise_banner, required_banners
from rules_core.titanicus.forces.builder.recruits import hand_over
from rules_core.titanicus.forces.force_file import LanceListing, ManipleListing
from rules_core.titanicus.forces.knights.household_checks import LANCE_SIZE
from rules_core.titanicus.forces.slots import fit

_LACKS_A_UNIT = frozenset(("missing_titan", "missing_banner"))
_LACKS_A_LEADER = frozenset(("no_seniores", "no_high_scion"))


def fill_action(context: BuilderContext, group: Maniple | Lance) -> Iterator[Action]:
    def fill() -> str:
        if isinstance(group, Lance):
            _complete_lance(context, group)
        elif group.type:
            present = [titan.kind for titan in group.titans if titan.chassis]
            complete_maniple(context, group.listing, group.type, group.legio, present)
            now, maniple = _afresh(context, group)
            for titan, kind in _stand_ins(now, maniple):
                hand_over(now, titan, next(iter(now.idle(kind)), None) or now.new_titan(kind))
        now, filled = _afresh(context, group)
        for gap in gaps_in(now, (*_titans(filled), *filled.banners)):
            gap.fill()
        return f"Filled {group.title} with a suggested start"

    codes = {fault.code for fault in (*group.faults, *group.warnings)}
    short = len(group.banners) < LANCE_SIZE if isinstance(group, Lance) else bool(codes & _LACKS_A_UNIT)
    if short or any(_stand_ins(context, group)):
        yield Action("fill", "Fill it", fill, "fill")
    elif (gaps := gaps_in(context, (*_titans(group), *group.banners))) or codes & _LACKS_A_LEADER:
        yield Action("fill", "Fill it", fill, "fill", sum(gap.points for gap in gaps))


def complete_maniple(
    context: BuilderContext, listing: ManipleListing, kind: ManipleType, legio: Legio | None, present: list[str]
) -> None:
    """Adds a unit for each empty mandatory slot, and makes sure that it has a Princeps Seniores."""
    wanted = [slot.takes[0] for slot in fit(kind, context.swaps_for(legio), present).unfilled]
    for name in sorted(wanted, key=kind.mandatory.index):
        listing.units.append(context.recruit(name, legio))
    home = Maniple(key="", listing=listing, title=kind.title, type=kind)
    for banner in required_banners(context, kind)[len(listing.banners) :]:
        listing.banners.append(raise_banner(context, banner, home))
    if listing.units and not any(unit.seniores for unit in listing.units):
        listing.units[0].seniores = True


def give_leader(context: BuilderContext, lance: LanceListing) -> None:
    """The first Lance has the Seneschal, and each other a High Scion."""
    if lance.banners and not any(banner.seneschal or banner.high_scion for banner in lance.banners):
        led = any(banner.seneschal for banner in context.force.listing.all_banners())
        lance.banners[0].seneschal, lance.banners[0].high_scion = not led, led


def _complete_lance(context: BuilderContext, lance: Lance) -> None:
    kinds = lance_types(context)
    alike = [banner.type for banner in lance.banners if banner.type and banner.type in kinds]
    for kind in (alike or kinds)[:1] * (LANCE_SIZE - len(lance.banners)):
        lance.listing.banners.append(raise_banner(context, kind, lance))
    give_leader(context, lance.listing)


def _stand_ins(context: BuilderContext, group: Maniple | Lance) -> Iterator[tuple[Titan, str]]:
    """The first unarmed Titan that the Legio may not field, if its slot takes another class, with that class."""
    for titan in _titans(group):
        if titan.bare and titan.chassis and any(context.class_objections(titan.chassis, titan.legio)):
            for chassis in context.catalogue.chassis.offered:
                if not any(context.replacing_objections(chassis, titan)):
                    yield titan, chassis.name
                    return


def _titans(group: Maniple | Lance) -> list[Titan]:
    return group.titans if isinstance(group, Maniple) else []


def _afresh(context: BuilderContext, group: Maniple | Lance) -> tuple[BuilderContext, Maniple | Lance]:
    now = context.afresh()
    groups: list[Maniple | Lance] = [*now.force.maniples, *now.force.lances]
    return now, next(each for each in groups if each.listing is group.listing)
