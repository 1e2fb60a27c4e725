"""A campaign's statistics, as one reader may see them."""

import msgspec

from campaign import journal
from campaign.models import Campaign, Member
from campaign.statistics.fielded import groups_in, openings_of
from rules_core.campaign.forces.seal import is_sealed
from rules_core.campaign.statistics.figures import Statistics, statistics_of
from rules_core.campaign.statistics.games import games_of, played_fixtures


def statistics_for(campaign: Campaign, reader: Member | None) -> Statistics:
    season, groupings = journal.season_now(campaign), campaign.game.forces.groupings
    openings = openings_of(campaign, played_fixtures(season))
    games = list(games_of(season, openings, lambda force: groups_in(campaign.edition_id, msgspec.json.encode(force))))
    organises = bool(reader and reader.organiser)
    ladder_hidden = season.settings.hide_ladder and not organises
    return statistics_of(
        games, groupings, ladder_hidden=ladder_hidden, lists_sealed=is_sealed(season) and not organises
    )
