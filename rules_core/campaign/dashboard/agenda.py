"""What lies ahead of each member: their next battle, and the paperwork that they owe."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from rules_core.campaign.fixtures.fixture import OPEN, PLAYED, UNACCEPTED, Fixture
from rules_core.campaign.fixtures.wording import team_names
from rules_core.campaign.season import Season


class Duty(Struct, frozen=True):
    kind: Literal["force", "result", "confirm", "proposal", "notice", "challenge", "crews", "armoury"]
    text: str
    fixture: int | None = None

    @property
    def discreet_text(self) -> str:
        """For those from whom the member's list is sealed, as `text` may name a Titan."""
        return "Do the paperwork" if self.kind in ("crews", "armoury") else self.text


RoundStage: TypeAlias = Literal["to-pair", "under-way", "played"]


def round_stage(season: Season) -> RoundStage:
    """How far the open round has got. A round of open challenges is under way until an organiser says otherwise."""
    if season.settings.pairing == "challenges":
        return "under-way"
    games = season.schedule.games_in(season.schedule.round)
    if not games:
        return "to-pair"
    return "under-way" if any(each.status in ("unplayed", "unreported") for each in games) else "played"


def next_fixtures(season: Season) -> dict[int, int]:
    """By member. A battle in play comes first, then the latest round's; a postponed one holds up neither."""
    waiting = [fixture for fixture in season.schedule.fixtures.values() if fixture.status in OPEN]
    waiting.sort(key=lambda each: (each.status == "unreported", each.status != "postponed", each.round, -each.id))
    return {member: fixture.id for fixture in waiting for member in fixture.members}


def duties(season: Season, names: Mapping[int, str]) -> dict[int, list[Duty]]:
    """By member."""
    unsettled: defaultdict[int, list[Fixture]] = defaultdict(list)
    changed: defaultdict[int, list[Duty]] = defaultdict(list)
    begun: set[int] = set()
    for fixture in season.schedule.fixtures.values():
        status = fixture.status
        if fixture.proposals or fixture.decided_by:
            for member, duty in _changes_to_see(fixture, names):
                changed[member].append(duty)
        if status not in (*OPEN, *UNACCEPTED, "bye"):
            begun.update(fixture.members)
        for member in _lists_to_add(season, fixture):
            changed[member].append(Duty("force", f"Add your list to your game of round {fixture.round}", fixture.id))
        if status in (*OPEN, "provisional") or (status == "offered" and not season.schedule.finished):
            for member in fixture.members:
                unsettled[member].append(fixture)
    return {
        member: [*changed[member], *_duties_of(member, season, unsettled[member], names, new=member not in begun)]
        for member in season.members
    }


def _lists_to_add(season: Season, fixture: Fixture) -> list[int]:
    """Those who fought it with no list, and have entered a force since."""
    if fixture.status not in PLAYED or season.schedule.finished:
        return []
    waiting = (member for member in fixture.members if season.members[member].force and member not in fixture.added)
    return [member for member in waiting if fixture.fought_without_list(member)]


def _changes_to_see(fixture: Fixture, names: Mapping[int, str]) -> Iterator[tuple[int, Duty]]:
    """Each with the member that it is for."""
    for member in fixture.members:
        team = fixture.team_of(member)
        for proposal in fixture.proposals.values():
            if proposal.joint or fixture.team_of(proposal.member) != team:
                answer = "Accept, or leave to an organiser," if proposal.disputes else "Accept or refuse"
                text = f"{answer} {names[proposal.member]}’s change to round {fixture.round}"
                yield member, Duty("proposal", text, fixture.id)
        if fixture.decided_by and fixture.team_of(fixture.decided_by) != team:
            text = f"See what {names[fixture.decided_by]}, as organiser, decided of your game in round {fixture.round}"
            yield member, Duty("notice", text, fixture.id)


def _duties_of(
    member: int, season: Season, fixtures: list[Fixture], names: Mapping[int, str], *, new: bool
) -> Iterator[Duty]:
    player = season.members[member]
    # Someone who has played without entering a force needs none.
    if new and player.active and player.force is None and not season.schedule.finished:
        yield Duty("force", "Enter a force")
    for fixture in fixtures:
        team, status = fixture.team_of(member) or 0, fixture.status
        game = f"round {fixture.round} against {team_names(fixture, names)[1 - team]}"
        if status == "provisional" and team in fixture.yet_to_agree():
            yield Duty("confirm", f"Confirm or dispute {game}", fixture.id)
        elif status == "offered" and member in fixture.challenged:
            challengers = team_names(fixture, names)[1 - team]
            yield Duty("challenge", f"Accept or decline a challenge from {challengers}", fixture.id)
        elif status in OPEN and fixture.round < season.schedule.round:
            yield Duty("result", f"Play or report {game}", fixture.id)
    for line in season.barracks.owed(member):
        yield Duty("crews", line)
    for line in season.repairs_owed(member):
        yield Duty("armoury", line)
