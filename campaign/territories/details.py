"""What the pages say beside the map: of one territory, of one round, and of one pairing."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from campaign.models import Member
from campaign.territories.drawing import map_of
from campaign.territories.holders import flags_of, holder_name
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.wording import outcome_of, title_of
from rules_core.campaign.season import Season
from rules_core.campaign.territories.effects import brought_by, in_words
from rules_core.campaign.territories.history import changes_in
from rules_core.campaign.territories.map import Effects
from rules_core.campaign.territories.stakes import open_to


def effects_in_words(season: Season, name: str) -> list[str]:
    territories, economy = season.territories, season.armoury.settings
    usual_income, by_sides = economy.per_territory if economy.armoury else None, territories.rules.control == "sides"
    effects = territories.effects_of(name)
    if by_sides and not season.settings.at_war:  # There is no war score to add to.
        effects = replace(effects, points=0)
    return in_words(effects, usual_income=usual_income, by_sides=by_sides)


def unusual_effects(season: Season, name: str) -> list[str]:
    """Nothing for a territory that only pays the usual income."""
    return effects_in_words(season, name) if season.territories.effects_of(name) != Effects() else []


def about_territory(season: Season, names: Mapping[int, str], name: str, viewer: Member | None) -> dict[str, Any]:
    territories, fixtures = season.territories, season.schedule.fixtures
    battles = territories.battles_for(name, fixtures)
    own = [each for each in fixtures.values() if viewer and viewer.number in each.members]
    return {
        "effects": effects_in_words(season, name),
        "neighbours": territories.chart.layout(territories.names).neighbours[name],
        "battles": [
            (each, title_of(each, names), outcome_of(each, names) if each.place else "At stake")
            for each in battles[::-1]
        ],
        "may_stake_on": [
            (each.id, title_of(each, names))
            for each in own
            if each not in battles and name in choices(season, each, viewer)
        ],
    }


def about_round(season: Season, names: Mapping[int, str], number: int) -> list[dict[str, Any]]:
    flags = flags_of(season, names)
    return [
        {"territory": name, "before": flags[before], "after": flags[after], "fixture": fixture}
        for name, before, after, fixture in changes_in(season.territories, number)
    ]


def choices(season: Season, fixture: Fixture, viewer: Member | None) -> dict[str, int]:
    """What the viewer may stake, each with the player who would stake it. An organiser stakes for either team."""
    if viewer is None or fixture.begun or fixture.offer or not season.territories.names:
        return {}
    captains = [team[0] for team in reversed(fixture.teams) if team and viewer.organiser]
    stakers = [viewer.number] if viewer.number in fixture.members else captains
    fixtures = season.schedule.fixtures
    return {name: member for member in stakers for name in open_to(season.territories, member, fixture, fixtures)}


def about_pairing(season: Season, names: Mapping[int, str], fixture: Fixture, viewer: Member | None) -> dict[str, Any]:
    territories = season.territories
    stake = territories.stakes.get(fixture.id)
    stake, open_names = stake if stake in territories.names else None, choices(season, fixture, viewer)
    listed = [name for name in territories.names if open_names and (name in open_names or name == stake)]
    bringers: dict[tuple[str, Effects], list[str]] = {}
    for member in fixture.members if fixture.teams[1] and territories.names else ():
        for brought in brought_by(territories, member, fixture).items():
            bringers.setdefault(brought, []).append(names[member])
    limited = season.limit_for(fixture.members[0], fixture.paired) is not None
    return {
        "stake": stake,
        "prize": effects_in_words(season, stake) if stake else [],
        "open_names": listed,
        "options": [(name, holder_name(territories.holder(name), names)) for name in listed],
        "map": map_of(season, names) if listed else None,
        "bordering": territories.rules.bordering,
        "brought": [
            (name, players, words)
            for (name, effects), players in bringers.items()
            if (words := in_words(Effects(limit=effects.limit * limited, rule=effects.rule), usual_income=None))
        ],
    }
