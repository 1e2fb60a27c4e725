"""An organiser may change the result of a game in which they play, and their opponent is then told.

A ruling and a correction to the log name such an organiser themselves. This finds the other ways: undoing an event,
speaking for the opponent, and having something count that another player could only propose.
"""

from msgspec.structs import replace

from rules_core.campaign.events import Event, Retracted
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.result_events import (
    Amended,
    Confirmed,
    DecisionSeen,
    Disputed,
    OwnGameChanged,
    ProposalAnswer,
    Remarked,
    Reported,
    ResultChange,
)
from rules_core.campaign.results.authority import Author, judge_event
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal

_ABOUT_A_RESULT = Reported | Remarked | Confirmed | Disputed | ResultChange | ProposalAnswer | DecisionSeen


def notices_for(season: Season, author: Author, sent: Event) -> list[OwnGameChanged]:
    """What to log after an event that the author is about to send."""
    if not author.organiser or author.member is None:
        return []
    if isinstance(sent, Retracted):
        changed = _changed_by_undoing(season, author.member, sent)
    else:
        changed = _changed_by_saying(season, author, sent)
    return [OwnGameChanged(author.member, fixture.id) for fixture in changed]


def _changed_by_saying(season: Season, author: Author, sent: Event) -> list[Fixture]:
    if not isinstance(sent, _ABOUT_A_RESULT) or isinstance(sent, Amended):
        return []
    judged = judge_event(season, author, sent)
    fixture = season.schedule.fixtures.get(getattr(judged[0], "fixture", 0)) if judged else None
    if fixture is None or author.member not in fixture.members:
        return []
    if fixture.team_of(sent.member) != fixture.team_of(author.member):
        return [fixture]
    try:
        return [] if judge_event(season, replace(author, organiser=False), sent) == judged else [fixture]
    except Refusal:  # No mere player may send it.
        return [fixture]


def _changed_by_undoing(season: Season, member: int, retraction: Retracted) -> list[Fixture]:
    season.check(retraction)
    before, after = season.schedule.fixtures, season.after(retraction).schedule.fixtures
    own = [fixture for fixture in before.values() if member in fixture.members and fixture.teams[1]]
    # Undoing an import takes each result back along with its pairing.
    if any(each.settled and each.id not in after and each.place not in retraction.events for each in own):
        raise Refusal("own_game", "You play in that game, and it is settled. Rule it void, so your opponent is told.")
    return [each for each in own if each.id in after and _standing(each) != _standing(after[each.id])]


def _standing(fixture: Fixture) -> tuple[object, ...]:
    return fixture.version, fixture.scores, fixture.winner, fixture.settled, fixture.dispute, fixture.proposals
