"""Refuses events that do not fit a crew as it stands (Titan Legions, Experience and Battle Honours)."""

from rules_core.campaign.crews import events as said
from rules_core.campaign.crews.barracks import Barracks
from rules_core.campaign.crews.veterans import Veteran
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.result_events import FateGiven
from rules_core.campaign.members.players import Members
from rules_core.crews.picks import ANY_LIST, lists_for, pick
from rules_core.crews.records import Crew
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal


def check_crews(barracks: Barracks, event: Event, members: Members) -> None:
    if isinstance(event, said.CrewRulesSet):
        event.rules.check()
    elif isinstance(event, said.OpeningBalance):
        members.named(event.member)
        if not event.unit.isprintable():
            raise Refusal("bad_unit", "A unit’s id must be one line of plain text.")
        for written in event.honours:
            barracks.honour(barracks.find(event.member, event.unit), written)
    elif isinstance(event, said.CrewEvent):
        members.named(event.member)
        veteran = barracks.find(event.member, event.unit)
        if veteran is None:
            raise Refusal("unknown_unit", f"That player has no Titan “{event.unit}”. Use its id in their force.")
        check_crew_event(barracks, veteran, event)


def new_machines(barracks: Barracks, veteran: Veteran) -> dict[str, str]:
    """The blank Titans of the member's force that a crew without a machine may take: names, by unit."""
    if not veteran.parted or veteran.parted.crew_lost:
        return {}
    way_out = (veteran.parted.unit.crew or veteran.parted.before).way_out
    any_kind = way_out is None or way_out.commander_only  # An ejected crew knows only its own type of Titan.
    return {
        card.id: card.name
        for card in barracks.entered(veteran.member).values()
        if (veteran.member, card.id) not in barracks.veterans
        and card.crew == Crew()
        and (any_kind or card.kind == veteran.kind)
    }


def check_crew_event(barracks: Barracks, veteran: Veteran, event: said.CrewEvent) -> None:
    outing = veteran.unsettled
    match event:
        case said.ExperienceAwarded() if veteran.closed:
            raise Refusal("lost", f"{veteran.name} was lost with its crew. Give its replacement an opening balance.")
        case said.HonourRolled(changes=None) | said.SiteRolled(purpose="honour") if not veteran.rolls_due:
            raise Refusal("no_roll_owed", f"{veteran.name} is owed no further roll. Pick for any roll already made.")
        case said.HonourRolled(changes=int(number)):
            if number not in veteran.unspent or veteran.unspent[number].dice:
                raise Refusal("roll_stands", "Only a typed roll can be changed, and only until its honour is picked.")
        case said.SiteRolled(purpose="escape") | said.EscapeRolled() if not (outing and outing.escape_owed):
            raise Refusal("no_escape", f"{veteran.name}’s crew has no escape to roll for.")
        case FateGiven():
            if not (outing and outing.fate_owed):
                raise Refusal("no_fate_owed", f"{veteran.name} awaits no fate. To change one, correct its battle.")
            if event.fate not in barracks.fates():
                raise Refusal("unknown_fate", f"There is no fate “{event.fate}”. Use {listed(barracks.fates())}.")
        case said.HonourPicked():
            _check_pick(barracks, veteran, event)
        case said.WeaponNamed():
            if name_key(event.honour) not in {name_key(honour.name) for honour in barracks.to_name(veteran)}:
                cure = "A skill’s weapon is named again only after a refit or a transfer."
                raise Refusal("weapon_stands", f"{veteran.name} cannot name a weapon for {event.honour}. {cure}")
            barracks.honour(veteran, event.honour, event.weapon)
        case said.NewHalfTaken():
            _check_new_half(barracks, veteran, event.to)
        case said.CrewRuled() if event.flag not in veteran.doubts:
            raise Refusal("no_flag", f"Nothing of {veteran.name}’s awaits that ruling. It may have been made already.")


def _check_pick(barracks: Barracks, veteran: Veteran, picked: said.HonourPicked) -> None:
    if not veteran.career.rolls_owed:
        raise Refusal("no_honour_owed", f"{veteran.name} is owed no honour. It needs more experience first.")
    roll = veteran.roll_to_spend(picked.roll)
    if roll is None and not barracks.rules.free_choice:
        raise Refusal("roll_first", f"Roll 2D6 for {veteran.name} first: type the total, or let the site roll.")
    lists = lists_for(roll.total) if roll else ANY_LIST
    pick(picked.honour, veteran.career.crew, barracks.berth(veteran), lists, barracks.rules)
    barracks.honour(veteran, picked.honour, picked.weapon)


def _check_new_half(barracks: Barracks, veteran: Veteran, to: str) -> None:
    if veteran.closed:
        raise Refusal("lost", f"Nothing of {veteran.name} survived. Its replacement starts with no experience.")
    if veteran.parted is None:
        raise Refusal("still_working", f"{veteran.name} still works, and a crew never leaves a working Titan.")
    if to and to not in new_machines(barracks, veteran):
        cure = "Survivors take a Titan of their force that has no record, and after ejecting, one of the same type."
        raise Refusal("bad_transfer", f"{veteran.name}’s crew cannot take “{to}”. {cure}")
