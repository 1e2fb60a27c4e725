"""Crews' experience and honours from a club's own records, as opening balances."""

import re

from django.db import transaction

from campaign import journal
from campaign.models import Member
from campaign.sheets.cells import read_number
from campaign.sheets.doubts import BadCell
from campaign.sheets.grids import Line, read_grids
from campaign.sheets.importing import record_import
from rules_core.documents import convert
from rules_core.league.crew_events import OpeningBalance
from rules_core.league.season import Season
from rules_core.names import name_key
from rules_core.refusal import Refusal

MOST_CREWS = 1000
_HEADINGS = {
    "player": "player|owner",
    "titan": "titan|unit|crew",
    "xp": "experience|xp|exp",
    "honours": "(battle)?honou?rs?",
}


@transaction.atomic
def import_balances(*, actor: Member, data: bytes) -> int:
    """Logs all of the new rows or none, and gives their count."""
    journal.lock(actor.campaign)
    season, fresh = journal.read_season(actor.campaign), []
    members = {member.name.casefold(): member.number for member in actor.campaign.members.all()}
    standing = [event for number, event in enumerate(season.events, start=1) if number not in season.retracted]
    for number, row in _rows(data):
        try:
            balance = _balance(row, members, season)
            season.check(balance)
        except (BadCell, Refusal) as fault:
            raise Refusal("bad_rows", f"Row {number}: {fault}") from None
        fresh += [balance] * (balance not in standing)
    record_import(actor, fresh)
    return len(fresh)


def _rows(data: bytes) -> list[tuple[int, dict[str, str]]]:
    for grid in read_grids(data):
        for at, line in enumerate(grid.lines):
            if {"player", "titan", "xp"} <= set(roles := _roles(line)) and len(grid.lines) <= MOST_CREWS:
                return [(each.number, dict(zip(roles, each.cells, strict=False))) for each in grid.lines[at + 1 :]]
    raise Refusal(
        "no_columns", f"Head the columns Player, Titan, Experience and Honours, over at most {MOST_CREWS} rows."
    )


def _roles(line: Line) -> list[str]:
    keys = map(name_key, line.cells)
    return [next((role for role, words in _HEADINGS.items() if re.fullmatch(words, key)), "") for key in keys]


def _balance(row: dict[str, str], members: dict[str, int], season: Season) -> OpeningBalance:
    player, titan = row.get("player", ""), row.get("titan", "")
    if (member := members.get(player.casefold())) is None:
        raise BadCell(f"The campaign has no player “{player}”. Import the results first, or add the name.")
    units = {name_key(card.name): unit for unit, card in season.barracks.entered(member).items()}
    units |= {name_key(veteran.name): veteran.unit for veteran in season.barracks.of(member)}
    fields = {
        "member": member,
        "unit": units.get(name_key(titan), titan),
        "name": titan,
        "experience": read_number(row.get("xp") or "0", "The experience"),
        "honours": [each.strip() for each in re.split("[,;]", row.get("honours", "")) if each.strip()],
    }
    return convert(fields, OpeningBalance, "The crew")
