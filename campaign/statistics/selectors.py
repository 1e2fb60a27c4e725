"""A campaign's statistics, as one reader may see them."""

import msgspec

from campaign import journal
from campaign.list_guards.seal import seal_for
from campaign.models import Campaign, Member
from campaign.statistics.fielded import groups_in, openings_of
from rules_core.campaign.statistics.figures import Statistics, statistics_of
from rules_core.campaign.statistics.games import games_of


def statistics_for(campaign: Campaign, reader: Member | None) -> Statistics:
    season, groupings = journal.season_now(campaign), campaign.game.forces.groupings
    openings = openings_of(campaign, season.schedule.played())
    games = list(games_of(season, openings, lambda force: groups_in(campaign.edition_id, msgspec.json.encode(force))))
    organises = bool(reader and reader.organiser)
    ladder_hidden = season.settings.hide_ladder and not organises
    return statistics_of(games, groupings, ladder_hidden=ladder_hidden, lists_sealed=seal_for(season, reader).on)
