"""Forces as they take the field: the units chosen, with their crews and damage as the campaign knows them."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, TypeAlias, cast

from battles.starting.services import SIDES
from campaign.crews.enlistment import Enlistment
from campaign.models import Member
from rules_core.campaign.fixtures import Fixture
from rules_core.campaign.lineups import faults_of, lineup
from rules_core.campaign.season import Season
from rules_core.documents import Json, to_json
from rules_core.forces import Identity
from rules_core.names import listed
from rules_core.private_parts import hand_in
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

Marching: TypeAlias = Mapping[int, Collection[str]]  # Unit ids, by member. One who is left out fields everything.
Owners: TypeAlias = dict[str, tuple[int, str]]


class Opening(NamedTuple):
    """A battle's `start` entry, whose each of its units is, and what is wrong with each member's force."""

    start: Json
    owners: Owners
    faults: dict[int, tuple[str, ...]]
    enlistments: tuple[Enlistment, ...] = ()  # Of forces that were brought for this battle alone.


def entered_force(member: Member) -> Json:
    if member.force is None:
        raise Refusal("no_force", f"{member.name} has not entered a force yet. They can on the campaign’s page.")
    return cast(Json, member.force)


def crewed(game: Ruleset[Any], season: Season, member: int, force: Json) -> Json:
    """The force with each crew as the campaign knows it, whatever the file says."""
    identities = season.barracks.identities(member)
    return game.forces.relabel({"ruleset": game.id, **force}, identities) if identities else force


def written_opening(
    season: Season, start: Json, members: Mapping[str, Member], fixture: Fixture | None, *, starter: Member
) -> Opening:
    """For a `start` entry that brings its own forces. `members` are by side.

    The starter's own side stands as they wrote it. The other leaves at home its wrecks, and any that its player did.
    """
    game, sides = starter.campaign.game, []
    limit = season.settings.limit_in(fixture.round if fixture else season.schedule.round)
    owners: Owners = {}
    faults, enlistments = {}, []
    for side in start["sides"]:
        member = members[side["id"]]
        enlistments.append(Enlistment(member, season, {"ruleset": game.id, **side["force"]}, for_one_battle=True))
        force, units = enlistments[-1].fielded(), enlistments[-1].slots
        slots = list(units.values())
        if member != starter and (marchers := lineup(season, fixture, member.number, slots)) != slots:
            units = {unit: slot for unit, slot in units.items() if slot in marchers}
            force = game.forces.only(force, units)
            side = side | {"damage": {unit: hurt for unit, hurt in side.get("damage", {}).items() if unit in units}}
        owners |= {unit: (member.number, slot) for unit, slot in units.items()}
        faults[member.number] = faults_of(game.forces, force, limit, start.get("mission"))
        side = side | {"force": _under_limit(game, force, limit)}
        if season.armoury.settings.damage:
            known = game.forces.relabel(force, {unit: Identity(id=slot) for unit, slot in units.items()})
            damage = _damage(game, season, member.number, known)
            side["damage"] = {unit: damage[slot] for unit, slot in units.items() if slot in damage}
        sides.append(side)
    return Opening(start | {"sides": sides} | house_rules(season), owners, faults, tuple(enlistments))


def house_rules(season: Season) -> Json:
    """What the campaign adds to each of its `start` entries."""
    objectives = {"objectives": [to_json(each) for each in season.objectives]} if season.objectives else {}
    return {"crews": to_json(season.barracks.rules)} | objectives


def marching_force(game: Ruleset[Any], season: Season, member: Member, units: Collection[str] | None) -> Json:
    force = crewed(game, season, member.number, entered_force(member))
    if units is None:
        return force
    own = {unit.id for unit in game.forces.check(force).units}
    if unknown := sorted(set(units) - own):
        raise Refusal(
            "unknown_unit", f"{member.name}’s force has no unit “{unknown[0]}”. Choose from those it has now."
        )
    if not units:
        raise Refusal("nobody_marches", f"None of {member.name}’s units is ticked. Tick those that march.")
    return force if set(units) == own else game.forces.only(force, set(units))


def opening(
    season: Season,
    teams: Sequence[Sequence[Member]],
    *,
    options: Mapping[str, Any],
    marching: Marching,
    limit: int | None,
    undealt: Collection[int] = (),
) -> Opening:
    """For two teams with the forces that they have entered. An id that is taken becomes `<id>~2`.

    The `undealt` members' hands of stratagems stay out of it.
    """
    campaign = teams[0][0].campaign
    game, sides = campaign.game, []
    offered = [field.name for field in game.battles.start_fields()]
    if unknown := [name for name in options if name not in offered]:
        raise Refusal("unknown_option", f"A battle has no option “{unknown[0]}”. It has {listed(offered) or 'none'}.")
    owners: Owners = {}
    faults = {}
    for side, team in zip(SIDES, teams, strict=True):
        forces: list[Json] = []
        damage: dict[str, dict[str, int]] = {}
        for member in team:
            force = _under_limit(game, marching_force(game, season, member, marching.get(member.number)), limit)
            faults[member.number] = faults_of(game.forces, force, limit, options.get("mission"))
            if member.number not in undealt:
                force = force | hand_in(member.private)  # The battle's log takes it out again, as secrets.
            fielded = _free_ids([unit.id for unit in game.forces.check(force).units], owners)
            owners |= {new: (member.number, own) for own, new in fielded.items()}
            damage |= {fielded[own]: hurt for own, hurt in _damage(game, season, member.number, force).items()}
            renamed = {own: Identity(id=new) for own, new in fielded.items() if own != new}
            forces.append(game.forces.relabel(force, renamed) if renamed else force)
        joined = game.forces.joined(forces) if len(forces) > 1 else forces[0]
        sides.append({"id": side, "force": joined} | ({"damage": damage} if damage else {}))
    start = {"type": "start", "ruleset": game.id, **options, **house_rules(season), "campaign": str(campaign.pk)}
    return Opening(start | {"sides": sides}, owners, faults)


def _under_limit(game: Ruleset[Any], force: Json, limit: int | None) -> Json:
    """The round's limit in place of the list's own, so that the battle's log tells of any excess."""
    with suppress(Refusal):  # A game's forces need not have a limit.
        if limit and game.forces.check(limited := force | {"limit": limit}).limit == limit:
            return limited
    return force


def _damage(game: Ruleset[Any], season: Season, member: int, force: Json) -> dict[str, dict[str, int]]:
    """Of the units in this force, on the tracks that they have now: a refit may have changed those."""
    carried = season.armoury.damage(member)
    cards = [card for card in game.forces.muster(force) if carried.get(card.id)] if carried else []
    return {
        card.id: {
            name: track.clamp(carried[card.id][name])
            for name, track in game.battles.tracks(card.figures).items()
            if name in carried[card.id]
        }
        for card in cards
    }


def _free_ids(units: Sequence[str], taken: Collection[str]) -> dict[str, str]:
    def spare(unit: str) -> str:
        return next(new for number in count(2) if (new := f"{unit}~{number}") not in taken and new not in units)

    return {unit: spare(unit) if unit in taken else unit for unit in units}
