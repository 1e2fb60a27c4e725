"""Crews' experience and honours from a club's own records, as opening balances."""

import re

from msgspec import Struct
from msgspec.structs import replace

from campaign import journal
from campaign.models import Campaign, Member
from campaign.selectors import names_in
from campaign.spreadsheets.cells import is_total, read_number
from campaign.spreadsheets.grids import GridRow, read_grids
from campaign.spreadsheets.questions import BadCell
from campaign.spreadsheets.services import Additions, record_import
from rules_core.campaign.crews.events import OpeningBalance
from rules_core.campaign.season import Season
from rules_core.documents import convert
from rules_core.names import name_key
from rules_core.refusal import Refusal
from sitekit.names import folded

MOST_CREWS = 1000
# By role, the surest first: beside “Titan”, a column headed “Crew” holds something else.
_HEADINGS = (
    ("player", "(player|owner)(name)?"),
    ("titan", "titanname"),
    ("titan", "titan|unit(name)?"),
    ("titan", "crew(name)?"),
    ("xp", "(total|current|crew)(experience|xp|exp)|(experience|xp|exp)total"),
    ("xp", "(experience|xp|exp)(points)?"),
    ("honours", "(battle|crew)?honou?rs?(earned|won|gained)?"),
)


class CrewPreview(Struct):
    """`replaces` is the experience on the Titan's present record. One that is `known` was imported before."""

    player: str
    balance: OpeningBalance
    in_force: bool
    known: bool
    replaces: int | None


def preview_balances(*, campaign: Campaign, data: bytes, encoding: str = "") -> list[CrewPreview]:
    return _planned(campaign, journal.season_now(campaign), _rows(data, encoding))


def import_balances(*, actor: Member, data: bytes, encoding: str = "") -> int:
    """Logs all of the new rows or none, and gives their count."""
    rows = _rows(data, encoding)

    def decide(season: Season) -> Additions[int]:
        fresh = [crew.balance for crew in _planned(actor.campaign, season, rows) if not crew.known]
        return Additions(places=[], events=fresh, report=len(fresh))

    return record_import(actor, decide)


def _planned(campaign: Campaign, season: Season, rows: list[tuple[int, dict[str, str]]]) -> list[CrewPreview]:
    names = names_in(campaign)
    members = {key: number for number, name in names.items() for key in (folded(name), name)}
    # Compared by name, since a Titan's id changes when its force is entered.
    imported = {
        replace(event, unit=name_key(event.name), name="")
        for number, event in enumerate(season.events, start=1)
        if isinstance(event, OpeningBalance) and number not in season.retracted
    }
    crews: dict[tuple[int, str], CrewPreview] = {}
    for number, row in rows:
        try:
            balance = _balance(row, members, season)
            season.check(balance)
            if (titan := (balance.member, balance.unit)) in crews:
                raise BadCell(f"“{balance.name}” is listed twice. Remove one of its rows.")
        except (BadCell, Refusal) as fault:
            raise Refusal("bad_rows", f"Row {number}: {fault}") from None
        record = season.barracks.veterans.get(titan)
        crews[titan] = CrewPreview(
            player=names[balance.member],
            balance=balance,
            in_force=balance.unit in season.barracks.entered(balance.member),
            known=replace(balance, unit=name_key(balance.name), name="") in imported,
            replaces=record.career.crew.experience if record else None,
        )
    return list(crews.values())


def _rows(data: bytes, encoding: str) -> list[tuple[int, dict[str, str]]]:
    for grid in read_grids(data, encoding=encoding):
        for at, line in enumerate(grid.lines):
            if {"player", "titan", "xp"} <= (columns := _columns(line)).keys() and len(grid.lines) <= MOST_CREWS:
                below = (each for each in grid.lines[at + 1 :] if each.cells != line.cells)
                rows = ((each.number, {role: each.at(index) for role, index in columns.items()}) for each in below)
                return [(number, row) for number, row in rows if not _is_aside(row)]
    raise Refusal(
        "no_columns", f"Head the columns Player, Titan, Experience and Honours, over at most {MOST_CREWS} rows."
    )


def _columns(line: GridRow) -> dict[str, int]:
    columns: dict[str, int] = {}
    for role, words in _HEADINGS:
        for index, cell in enumerate(line.cells):
            if re.fullmatch(words, name_key(cell)):
                columns.setdefault(role, index)
    return columns


def _is_aside(row: dict[str, str]) -> bool:
    """A note, a ruled line or a row of totals."""
    labels = [row[role] for role in ("player", "titan") if name_key(row[role])]
    return len(labels) < 2 and (any(map(is_total, labels)) or not (name_key(row["titan"]) or name_key(row["xp"])))


def _balance(row: dict[str, str], members: dict[str, int], season: Season) -> OpeningBalance:
    player, titan = row.get("player", ""), row.get("titan", "")
    if (member := members.get(player) or members.get(folded(player))) is None:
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
