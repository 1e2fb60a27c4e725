"""Who may change a result. Whatever a person says to a campaign, or logs in one of its battles, is judged here.

| The result is     | A change by one team                             | By an organiser |
|-------------------|--------------------------------------------------|-----------------|
| Provisional       | Replaces its own report, or disputes the other's | Counts, finally |
| Settled, or final | Is a proposal                                    | Counts          |

An organiser who plays in the game reports it as a player. They may rule on it or correct it, and the opponent is told.
The judgment is logged as events, so replaying a campaign decides nothing again.
"""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.absences import bye_given_up
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.list_events import StandInsLost
from rules_core.campaign.fixtures.result_events import (
    Confirmed,
    Counted,
    CountedChange,
    DamageNoted,
    FateGiven,
    LogChange,
    ProposalAccepted,
    ProposalAnswer,
    ProposalRefused,
    ProposalWithdrawn,
    Proposed,
    Remarked,
    Reported,
    ResultChange,
    Ruled,
    without,
)
from rules_core.campaign.fixtures.unlogged_units import only_adds
from rules_core.campaign.members.events import Away
from rules_core.campaign.results.likeness import likeness, owns_up
from rules_core.campaign.season import Season
from rules_core.engine.result import Result
from rules_core.refusal import Refusal


class Author(Struct, frozen=True):
    """Who sent an event or entry, which an organiser may do for another member. An imported entry has nobody."""

    member: int | None = None
    organiser: bool = False


class LogNews(Struct, frozen=True, kw_only=True):
    """A battle's log has ended, or has changed since it did."""

    battle: str
    result: Result
    previous: Result | None = None  # What the log gave just before, whether or not that counted.
    correction: bool = False  # The last entry is one, and so is no report.
    joint: bool = False  # Somebody outside the author's team wrote an entry that does not count yet.


def is_locked(season: Season, fixture: Fixture) -> bool:
    """Whether the result can change only by a proposal or by an organiser."""
    return fixture.settled or season.schedule.finished


def overrules(season: Season, fixture: Fixture, author: Author) -> bool:
    """Whether this author's report counts, and is final."""
    if author.member not in fixture.members:
        return author.organiser
    return author.organiser and (fixture.settled or (season.schedule.finished and fixture.claimed is not None))


def may_decide(fixture: Fixture, proposal: Proposed, author: Author) -> bool:
    """Whether the author may accept the proposal. Unless it is a dispute, they may also refuse it."""
    team = fixture.team_of(author.member)
    return author.organiser or (team is not None and (proposal.joint or team != fixture.team_of(proposal.member)))


def judge_event(season: Season, author: Author, event: Event) -> list[Event]:
    """The events to log for one that the author has sent."""
    if isinstance(event, Away):
        return [event, *bye_given_up(event, season.schedule)]
    if not isinstance(event, Reported | Remarked | ResultChange | Ruled | ProposalAnswer):
        return [event]
    season.check(event)
    if isinstance(event, FateGiven):
        return _fate(season, author, event)
    fixture = season.schedule.named(event.fixture)
    match event:
        case Reported():
            return _report(season, fixture, author, event)
        case Remarked():
            return _report(season, fixture, author, replace(event, revises=True))
        case DamageNoted():
            return _damage(season, fixture, author, event)
        case StandInsLost():
            return _stand_ins(season, fixture, author, event)
        case ProposalAnswer():
            return _answer(season, fixture, author, event)
        case Ruled():
            return [replace(event, player=_as_player(fixture, author), revises=True), *_upheld_log(fixture, event)]
    return [replace(event, player=_as_player(fixture, author))]


def judge_log(season: Season, author: Author, news: LogNews) -> list[Event]:
    """The events to log for a battle's new result. The season is as it was before."""
    fixture, result = season.schedule.by_battle[news.battle], news.result
    team, locked = fixture.team_of(author.member), is_locked(season, fixture)
    side = fixture.engaged.sides[team] if fixture.engaged and team is not None else None
    how = likeness(fixture.result, result, side)
    if fixture.is_large and owns_up(fixture.result, result, side):  # No one reporter sees every loss of a crowd.
        how = "adds"

    def counted(change: CountedChange) -> list[Event]:
        return [Counted(news.battle, result.upto, author.member, change, reopened=not result.ended)]

    if how == "same" or not (fixture.result or result.ended):
        return counted("same")
    corrects_the_opponent = news.correction and fixture.result is not None and fixture.reporter != team
    if overrules(season, fixture, author) or (author.organiser and corrects_the_opponent):
        return [*_unseen_concession(fixture, author.member), *counted("final")]
    last_counted = fixture.result.upto if fixture.result else result.upto - 1
    log = LogChange(news.battle, fixture.counts_upto or last_counted, result.upto, reopened=not result.ended)
    member = fixture.teams[0][0] if team is None or author.member is None else author.member
    theirs = fixture.proposal_of(1 - team) if team is not None else None
    if theirs and _repeats(theirs[1], news):
        return _accepted(season, ProposalAccepted(member, fixture.id, theirs[0]), replace(theirs[1], log=log))
    own = _own_proposal(fixture, member)
    if not locked and (fixture.result is None or fixture.reporter == team):
        return [*counted("report"), *_unseen_concession(fixture, author.member)]
    if not locked and how != "differs" and not own.amendment:
        return counted(how)
    sides = fixture.engaged.sides if fixture.engaged and result.ended else None
    scores = sides and (result.score[sides[0]], result.score[sides[1]])
    joint = locked and (news.joint or team is None)
    return [replace(own, log=log, scores=scores, disputes=not locked, joint=joint)]


def _repeats(proposal: Proposed, news: LogNews) -> bool:
    """Whether the author, by entries of their own, has come to just what the other team proposes."""
    plain = proposal.log is not None and not (news.joint or proposal.joint or proposal.changes)
    return plain and likeness(news.previous, news.result, None) == "same"


def _as_player(fixture: Fixture, author: Author) -> int | None:
    return author.member if author.member in fixture.members else None


def _own_proposal(fixture: Fixture, member: int) -> Proposed:
    """What the member's team has proposed so far, to be added to."""
    found = fixture.proposal_of(fixture.team_of(member))
    return replace(found[1], member=member) if found else Proposed(member, fixture.id, scores=fixture.scores)


def _proposing(fixture: Fixture, member: int, change: ResultChange) -> Proposed:
    own = _own_proposal(fixture, member)
    return replace(own, changes=(*without(own.changes, change), change))


def _report(season: Season, fixture: Fixture, author: Author, said: Reported | Remarked) -> list[Event]:
    member, team = said.member, fixture.team_of(said.member) or 0
    own, standing = fixture.proposal_of(team), fixture.terms
    earlier = own[1].amendment if own else None
    if isinstance(said, Reported):
        claim = replace(earlier or standing, scores=said.scores)
    else:
        claim = replace(earlier or standing, conceded=said.conceded, unfinished=said.unfinished)

    # A log has scores of its own, so the same terms would still put those in place of a ruling's.
    if claim == standing and not (fixture.engaged and fixture.overruled):
        agreement = Confirmed(member, fixture.id, fixture.version) if fixture.overruled else said
        return [*(_taken_back(fixture, member, own, earlier) if own and earlier else ()), agreement]
    theirs = fixture.proposal_of(1 - team)
    if theirs and not theirs[1].log and theirs[1].changes == (claim,):
        return _accepted(season, ProposalAccepted(member, fixture.id, theirs[0]), theirs[1])

    has_outcome = bool(claim.scores or fixture.claimed or fixture.ruling or own)
    locked = has_outcome and is_locked(season, fixture)
    if locked and overrules(season, fixture, author):
        return [replace(claim, player=_as_player(fixture, author))]
    # A team may always say that it conceded, which is against its own interest.
    contradiction = has_outcome and fixture.reporter != team and claim.conceded not in (standing.conceded, team)
    if locked or earlier or (contradiction and fixture.claimed):
        proposal = _proposing(fixture, member, claim)
        return [replace(proposal, scores=claim.scores or proposal.scores, disputes=not locked)]
    return [said, *(_unseen_concession(fixture, member) if isinstance(said, Reported) else ())]


def _taken_back(fixture: Fixture, member: int, own: tuple[int, Proposed], change: ResultChange) -> list[Event]:
    number, proposal = own
    rest = replace(proposal, changes=without(proposal.changes, change))
    return [rest if rest.log or rest.changes else ProposalWithdrawn(member, fixture.id, number)]


def _unseen_concession(fixture: Fixture, reporter: int | None) -> list[Event]:
    """Cancels a team's earlier claim that its opponent conceded, when somebody else gives the first report."""
    if fixture.claimed or fixture.remark is None or fixture.conceded is None:
        return []
    remark = fixture.remark[1]
    if fixture.team_of(remark.member) in (remark.conceded, fixture.team_of(reporter)):
        return []
    return [Remarked(fixture.teams[fixture.conceded][0], fixture.id, None, remark.unfinished, revises=True)]


def _fate(season: Season, author: Author, given: FateGiven) -> list[Event]:
    """A fate that spares the crew or the machine is in its owner's interest, so the opponent must agree with it."""
    veteran = season.barracks.find(given.member, given.unit)
    if veteran is None or veteran.unsettled is None:
        return [given]
    fixture = season.schedule.named(veteran.unsettled.fixture.id)
    by_own_team = fixture.team_of(author.member) == fixture.team_of(given.member)
    fate, way_out = season.barracks.fates()[given.fate], veteran.career.crew.way_out
    given = replace(given, commander_may_escape=bool(way_out and way_out.saves_from(fate) and not fate.escapable))
    contestable = by_own_team and not fate.escapable
    if contestable and is_locked(season, fixture):
        return [_proposing(fixture, given.member, replace(given, fixture=fixture.id, unagreed=False))]
    return [replace(given, fixture=fixture.id, unagreed=contestable)]


def _damage(season: Season, fixture: Fixture, author: Author, note: DamageNoted) -> list[Event]:
    """Players own up to damage freely. Taking some back saves them its repair."""
    earlier = season.armoury.notes.get((fixture.id, note.member))
    now = {(unit, track): value for unit, each in note.units.items() for track, value in each.damage.items()}
    was = earlier.units.items() if earlier else ()
    lowered = any(now.get((unit, track), 0) < value for unit, each in was for track, value in each.damage.items())
    if lowered and is_locked(season, fixture) and not author.organiser:
        return [_proposing(fixture, note.member, note)]
    return [note]


def _stand_ins(season: Season, fixture: Fixture, author: Author, said: StandInsLost) -> list[Event]:
    """Losses by class are judged as logged ones are: the other team must see an addition, and may contest the rest."""
    team, standing = fixture.team_of(said.member), tuple(fixture.stand_in_losses.values())
    own, locked = fixture.proposal_of(team), is_locked(season, fixture)
    if said.losses == standing:
        proposed = [change for change in own[1].changes if isinstance(change, StandInsLost)] if own else []
        return _taken_back(fixture, said.member, own, proposed[0]) if own and proposed else []
    if overrules(season, fixture, author):
        return [said]
    if locked or (fixture.reporter != team and not only_adds(standing, said.losses)):
        return [replace(_proposing(fixture, said.member, said), disputes=not locked)]
    return [replace(said, unagreed=True)]


def _answer(season: Season, fixture: Fixture, author: Author, answer: ProposalAnswer) -> list[Event]:
    proposal = fixture.proposals[answer.proposal]
    if isinstance(answer, ProposalWithdrawn):
        if fixture.team_of(answer.member) != fixture.team_of(proposal.member):
            raise Refusal("not_your_proposal", "Only the team that made a proposal can withdraw it.")
        return [answer]
    if author.member is None or not may_decide(fixture, proposal, author):
        raise Refusal("not_yours_to_answer", "Only the other team or an organiser can accept or refuse a proposal.")
    answer = replace(answer, member=author.member)
    if isinstance(answer, ProposalRefused):
        if not proposal.disputes:
            return [answer]
        if not author.organiser:
            raise Refusal("already_disputed", "The other team disputes your report. An organiser will rule on it.")
        return [answer, *judge_event(season, author, Ruled(fixture.id, "stands", fixture.version))]
    if proposal.joint and not author.organiser:
        return [replace(proposal, member=answer.member, joint=False)]
    return _accepted(season, answer, proposal)


def _accepted(season: Season, answer: ProposalAnswer, proposal: Proposed) -> list[Event]:
    return [answer, *acceptance(season, proposal)]


def acceptance(season: Season, proposal: Proposed) -> list[Event]:
    """The events that make a proposal count."""
    events = _final_count(proposal.log)
    for change in proposal.changes:
        with suppress(Refusal):  # It has been overtaken, as when that Titan has been given another fate.
            season.check(change)
            events.append(change)
    return events


def _upheld_log(fixture: Fixture, ruling: Ruled) -> list[Event]:
    """A ruling that upholds a dispute's scores also makes the losses and killers that came with them count."""
    proposal = fixture.log_proposal
    upheld = proposal and proposal.disputes and ruling.scores and ruling.scores == proposal.scores
    return _final_count(proposal.log) if proposal and upheld else []


def _final_count(log: LogChange | None) -> list[Event]:
    return [Counted(log.battle, log.upto, None, "final", reopened=log.reopened)] if log else []
