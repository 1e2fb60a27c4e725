"""Each player's force before a battle: what could march, in what state, and what is still owed."""

from dataclasses import dataclass
from typing import Any

from campaign.marching import Marching, crewed, marching_force
from campaign.models import Member
from campaign.pairing_sheet import PairingSheet
from rules_core.forces import UnitLine
from rules_core.ruleset import Ruleset


@dataclass(frozen=True)
class Marcher:
    line: UnitLine
    ticked: bool
    honours: tuple[str, ...]
    damaged: bool
    wrecked: bool


@dataclass(frozen=True)
class Muster:
    member: Member
    units: list[Marcher]
    points: int  # Of those ticked.
    owed: list[str]


def musters(sheet: PairingSheet, marching: Marching) -> list[Muster]:
    chosen = sheet.chosen(marching)
    return [_muster(sheet.campaign.game, sheet, member, chosen.get(member.number)) for member in sheet.players]


def _muster(game: Ruleset[Any], sheet: PairingSheet, member: Member, chosen: list[str] | None) -> Muster:
    season, number = sheet.season, member.number
    owed = season.owed(number)
    if member.force is None:
        return Muster(member, [], 0, owed)
    identities, damage = season.barracks.identities(number), season.armoury.damage(number)
    honours = {unit: identity.crew.honours for unit, identity in identities.items() if identity.crew}
    wrecks = season.armoury.stores[number].wrecks() if season.armoury.settings.armoury else {}
    units = [
        Marcher(
            line,
            ticked=chosen is None or line.id in chosen,
            honours=honours.get(line.id, ()),
            damaged=bool(damage.get(line.id)),
            wrecked=line.id in wrecks,
        )
        for line in game.forces.check(crewed(game, season, number, member.force)).units
    ]
    ticked = [unit.line.id for unit in units if unit.ticked]
    points = game.forces.check(marching_force(game, season, member, ticked)).points if ticked else 0
    return Muster(member, units, points, owed)
