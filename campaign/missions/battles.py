"""Holds a campaign's battles to the round's mission. Where the players choose, no card may pass for one of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.models import Campaign, Member
from rules_core.campaign.season import Season
from rules_core.documents import Json, to_json
from rules_core.engine.log import Log, missions_set
from rules_core.engine.mission_choice import fitted, same_but_for_parts
from rules_core.missions.card import name_of
from rules_core.refusal import Refusal


def fixed_mission(season: Season, round_number: int, teams: Mapping[str, Sequence[Member]]) -> Json:
    """What the round's mission adds to a `start` entry. `teams` are by side, with the one named first in front."""
    if (fixed := season.missions.get(round_number)) is None:
        return {}
    first, second = (tuple(member.number for member in team) for team in teams.values())
    red = list(teams)[fixed.red_team((first, second), season.members)]
    return {"mission": to_json(fixed.mission), "mission_fixed": True, "red": red}


def as_allowed(starter: Member, season: Season, round_number: int, chosen: Mapping[str, Any]) -> Json:
    """A `start` entry, or its options, without any scoring of the starter's own that the campaign does not allow."""
    if round_number in season.missions:
        return {name: value for name, value in chosen.items() if name not in ("mission", "objectives")}
    if starter.organiser:
        return dict(chosen)
    allowed = {name: value for name, value in chosen.items() if name != "mission_fixed"}
    name = name_of(card) if isinstance(card := allowed.get("mission"), dict) else None
    if name and (own := starter.campaign.game.forces.missions().find(name)) and not own.unfilled:
        allowed["mission"] = name
    return allowed


def with_campaign_cards(campaign: Campaign, entry: Json) -> Json:
    """A `set-mission` entry with the club's card for each name, since a battle by itself knows only shipped ones."""
    own, shipped = campaign.game.forces.missions(), campaign.game.battles.missions()

    def whole(given: object) -> object:
        card = own.find(given) if isinstance(given, str) else None
        return to_json(card) if card and card != shipped.find(card.name) else given

    if isinstance(among := entry.get("among"), list):
        return entry | {"among": [whole(each) for each in among]}
    return entry | {"mission": whole(entry["mission"])} if "mission" in entry else entry


def check_players_change(campaign: Campaign, before: Log[Any], after: Log[Any]) -> None:
    """Goes by the effects, so that an override, a correction or a late answer is no way round it."""
    state, library = before.state, campaign.game.forces.missions()
    fixed = state.mission if state.setup.mission_fixed else None
    earlier = [fixed] if fixed else [state.mission, state.setup.mission, *missions_set(before.records)]
    for mission in filter(None, (*missions_set(after.records[len(before.records) :]), after.state.mission)):
        if any(each and same_but_for_parts(state, mission, each) for each in earlier):
            continue
        if fixed:
            cause = f"An organiser set this battle’s mission, {fixed.name}, and only an organiser can change it."
            raise Refusal("mission_fixed", cause)
        card = library.find(mission.name)
        if card is None or card.unfilled:
            continue
        if not same_but_for_parts(state, mission, fitted(before.ruleset.battles, card, state.setup)):
            cause = f"That card differs from the campaign’s “{card.name}”."
            raise Refusal("not_the_campaigns_mission", f"{cause} Choose the campaign’s, or give yours another name.")
