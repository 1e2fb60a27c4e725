"""The rules for choosing an army."""

from collections import Counter

from rules_core.names import listed
from rules_core.titan_legions.catalogue.cards import ArmyCard, Kind
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Army, Pick
from rules_core.titan_legions.forces.force_file import CardListing

ROOM: dict[Kind, int] = {"support": 5, "special": 1}  # In each company.
_Slot = tuple[Pick, Kind]


def check(army: Army, catalogue: Catalogue) -> Army:
    """Gives each card its company, and notes every broken rule."""
    limit = army.file.limit
    if limit and army.points > limit:
        cause = f"The army costs {army.points:,} points, {army.points - limit:,} over its limit of {limit:,}"
        army.fault("over_limit", f"{cause}. Remove a card, or raise the limit.")
    ids = Counter(member.listing.id for pick in army.picks for member in pick.members)
    for repeated in (unit_id for unit_id, count in ids.items() if count > 1):
        army.fault("repeated_id", f"More than one unit has the id “{repeated}”. Give each its own.")
    if army.companies:
        _attach(army)
        _check_allies(army, catalogue)
        _check_shares(army)
    else:
        army.fault("no_company", "An army needs at least one company card. Add one.")
    return army


def why_no_place(card: ArmyCard, army: Army, catalogue: Catalogue) -> str:
    """The fault that the card would have if it joined the army, or nothing. Before any company, all are welcome."""
    added = Pick(listing=CardListing(id="new", name="This card", card=card.name), card=card)
    if army.companies:
        copies = [Pick(listing=pick.listing, card=pick.card) for pick in army.picks]
        trial = Army(file=army.file, picks=[*copies, added])
        _attach(trial)
        _check_allies(trial, catalogue)
    return added.faults[0].message if added.faults else ""


def _shares_colour(card: ArmyCard, company: Pick) -> bool:
    theirs = company.card.colours if company.card else ()
    return not card.colours or not theirs or not set(theirs).isdisjoint(card.colours)


def _attach(army: Army) -> None:
    wanted: dict[Pick, list[_Slot]] = {}
    for pick in army.picks:
        if pick.card and not pick.is_company:
            kinds = sorted(pick.card.kinds, key=lambda kind: -ROOM[kind])
            if parents := _parents(pick, pick.card, army):
                wanted[pick] = [(company, kind) for kind in kinds for company in parents]
    seated: dict[_Slot, list[Pick]] = {}
    for pick, slots in wanted.items():
        if not _seat(pick, wanted, seated, set()):
            kinds = list(dict.fromkeys(kind for _, kind in slots))
            room = listed((f"{ROOM[kind]} {kind}" for kind in kinds), "and")
            cause = f"{pick.name} has no company with room for it: each takes {room} at most"
            pick.fault(f"too_many_{kinds[0]}s", f"{cause}. Add a company card, or do without this one.")
    for (company, _), picks in seated.items():
        for pick in picks:
            pick.company = company


def _parents(pick: Pick, card: ArmyCard, army: Army) -> list[Pick]:
    named = [company for company in army.companies if pick.listing.company in ("", company.listing.id)]
    matching = [company for company in named if _shares_colour(card, company)]
    if not named:
        ids = listed(company.listing.id for company in army.companies)
        pick.fault("no_such_company", f"{pick.name}: no company has the id “{pick.listing.company}”. Use {ids}.")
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


def _check_shares(army: Army) -> None:
    """The limit is NetEpic's and not the rulebook's, so it only warns."""
    for pick in army.picks:
        if not (card := pick.card):
            continue
        own = sum(other.points for other in army.picks if _shares_colour(card, other))
        if 100 * own < card.own_share * army.points:
            cause = f"{pick.name} needs {card.own_share}% of the army's points in its own colour, by NetEpic's rules"
            pick.warn("too_many_allies", f"{cause}, and has {100 * own // army.points}%. Agree it with your opponent.")


def _check_allies(army: Army, catalogue: Catalogue) -> None:
    coloured = [(pick, pick.card.colours) for pick in army.companies if pick.card and pick.card.colours]
    if written := army.file.army:
        ally_list = catalogue.armies.find(written)
        if ally_list is None:
            army.fault("no_such_army", f"There is no army “{written}”. {catalogue.armies.cure(written)}")
    else:
        ally_list = next((each for each in catalogue.armies.all if coloured and each.colour == coloured[0][1][0]), None)
    for pick, colours in coloured:
        if ally_list is None or ally_list.colour in colours:
            continue
        if ally_list.allies is None:
            cause = f"{pick.name} is an ally, and the ally list of the {ally_list.name} has not been entered"
            pick.warn("allies_unchecked", f"{cause}. Check it in Codex Titanicus.")
        elif set(ally_list.allies).isdisjoint(colours):
            pick.fault("not_allied", f"{pick.name} is not on the ally list of the {ally_list.name}. Remove it.")
