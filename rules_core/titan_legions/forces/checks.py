"""The rules for choosing an army."""

from collections import Counter

from rules_core.names import listed
from rules_core.titan_legions.catalogue.cards import ArmyCard, Kind
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Host, Pick

ROOM: dict[Kind, int] = {"support": 5, "special": 1}  # In each company.
_Slot = tuple[Pick, Kind]


def check(host: Host, catalogue: Catalogue) -> Host:
    """Gives each card its company, and notes every broken rule."""
    limit = host.sheet.limit
    if limit and host.points > limit:
        cause = f"The army costs {host.points:,} points, {host.points - limit:,} over its limit of {limit:,}"
        host.fault("over_limit", f"{cause}. Remove a card, or raise the limit.")
    ids = Counter(member.sheet.id for pick in host.picks for member in pick.members)
    for repeated in (unit_id for unit_id, count in ids.items() if count > 1):
        host.fault("repeated_id", f"More than one unit has the id “{repeated}”. Give each its own.")
    if host.companies:
        _attach(host)
        _check_allies(host, catalogue)
    else:
        host.fault("no_company", "An army needs at least one company card. Add one.")
    return host


def _shares_colour(card: ArmyCard, company: Pick) -> bool:
    theirs = company.card.colours if company.card else ()
    return not card.colours or not theirs or not set(theirs).isdisjoint(card.colours)


def _attach(host: Host) -> None:
    wanted: dict[Pick, list[_Slot]] = {}
    for pick in host.picks:
        if pick.card and not pick.is_company:
            kinds = sorted(pick.card.kinds, key=lambda kind: -ROOM[kind])
            if parents := _parents(pick, pick.card, host):
                wanted[pick] = [(company, kind) for kind in kinds for company in parents]
    seated: dict[_Slot, list[Pick]] = {}
    for pick, slots in wanted.items():
        if not _seat(pick, wanted, seated, set()):
            kinds = list(dict.fromkeys(kind for _, kind in slots))
            room = listed((f"{ROOM[kind]} {kind}" for kind in kinds), "and")
            cause = f"{pick.name} has no company with room for it: each takes {room} at most"
            pick.fault(f"too_many_{kinds[0]}s", f"{cause}. Add a company card, or remove this one.")
    for (company, _), picks in seated.items():
        for pick in picks:
            pick.company = company


def _parents(pick: Pick, card: ArmyCard, host: Host) -> list[Pick]:
    named = [company for company in host.companies if pick.sheet.company in ("", company.sheet.id)]
    matching = [company for company in named if _shares_colour(card, company)]
    if not named:
        ids = listed(company.sheet.id for company in host.companies)
        pick.fault("no_such_company", f"{pick.name}: no company has the id “{pick.sheet.company}”. Use {ids}.")
    elif not matching:
        colours = listed(colour.replace("-", " ") for colour in card.colours)
        pick.fault("wrong_colour", f"{pick.name} must share a colour with its company. Give it one that is {colours}.")
    return matching


def _seat(pick: Pick, wanted: dict[Pick, list[_Slot]], seated: dict[_Slot, list[Pick]], tried: set[_Slot]) -> bool:
    """Finds it a place, moving others if need be, so that the order of the cards never makes an army illegal."""
    for slot in wanted[pick]:
        if len(seated.setdefault(slot, [])) < ROOM[slot[1]]:
            seated[slot].append(pick)
            return True
    untried = [slot for slot in wanted[pick] if slot not in tried]
    tried.update(untried)
    for slot in untried:
        for place, other in enumerate(seated[slot]):
            if _seat(other, wanted, seated, tried):
                seated[slot][place] = pick
                return True
    return False


def _check_allies(host: Host, catalogue: Catalogue) -> None:
    coloured = [(pick, pick.card.colours) for pick in host.companies if pick.card and pick.card.colours]
    if written := host.sheet.army:
        army = catalogue.armies.find(written)
        if army is None:
            host.fault("no_such_army", f"There is no army “{written}”. {catalogue.armies.cure(written)}")
    else:
        army = next((army for army in catalogue.armies.all if coloured and army.colour == coloured[0][1][0]), None)
    for pick, colours in coloured:
        if army is None or army.colour in colours:
            continue
        if army.allies is None:
            cause = f"{pick.name} is an ally, and the ally list of the {army.name} has not been entered"
            pick.warn("allies_unchecked", f"{cause}. Check it in Codex Titanicus.")
        elif set(army.allies).isdisjoint(colours):
            pick.fault("not_allied", f"{pick.name} is not on the ally list of the {army.name}. Remove it.")
