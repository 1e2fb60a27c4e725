"""Which territories a player may stake on a fixture."""

from collections.abc import Collection, Mapping

from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.territories.events import Staked
from rules_core.campaign.territories.holdings import Territories
from rules_core.names import listed
from rules_core.refusal import Refusal


def open_to(territories: Territories, member: int, fixture: Fixture, fixtures: Mapping[int, Fixture]) -> list[str]:
    """The rule of borders narrows the choice, but never to nothing."""
    free = _free(territories, fixture, fixtures)
    if not territories.rules.bordering:
        return free
    team, neighbours = fixture.team_of(member) or 0, territories.chart.layout(territories.names).neighbours
    ours, theirs = (territories.held_by(*fixture.teams[each]) for each in (team, 1 - team))
    targets = [name for name in free if name not in ours]
    # A team with no land, or none that leads anywhere, lands on unclaimed ground if there is any.
    attacks = _nearest(targets, ours, neighbours) or [name for name in targets if name not in theirs] or targets
    defences = [name for name in ours if not set(neighbours[name]).isdisjoint(theirs)]
    return [name for name in free if name in attacks or name in defences] if attacks else free


def check_stake(territories: Territories, stake: Staked, fixture: Fixture, fixtures: Mapping[int, Fixture]) -> None:
    if fixture.team_of(stake.member) is None:
        raise Refusal("not_your_fixture", "Only a player in this pairing can name its stake.")
    if fixture.place is not None:
        raise Refusal("already_played", "This pairing is settled. An organiser can still award a territory.")
    if fixture.offer:
        raise Refusal("not_accepted", "A territory can be staked on a challenge once it has been accepted.")
    if fixture.begun:
        raise Refusal("already_begun", "The battle has begun, so its stake is fixed. An organiser can award any.")
    if stake.territory not in (None, *_free(territories, fixture, fixtures)):
        cause = f"{stake.territory} is held by a third player, or is at stake in another battle"
        raise Refusal("territory_taken", f"{cause}. Choose one that is unclaimed, yours or your opponent’s.")
    if stake.territory and stake.territory not in (choices := open_to(territories, stake.member, fixture, fixtures)):
        cause = f"{stake.territory} is out of reach, since a stake must border what the attacker holds"
        raise Refusal("out_of_reach", f"{cause}. Choose {listed(choices)}.")


def _free(territories: Territories, fixture: Fixture, fixtures: Mapping[int, Fixture]) -> list[str]:
    elsewhere = {name for name, other in territories.contested(fixtures).items() if other.id != fixture.id}
    return [
        name for name in territories.names if name not in elsewhere and territories.is_within(name, fixture.members)
    ]


def _nearest(targets: Collection[str], held: Collection[str], neighbours: Mapping[str, list[str]]) -> list[str]:
    """The targets that border what is held or, if none does, those that are the fewest borders away."""
    seen, front = set(held), set(held)
    while front := {other for name in front for other in neighbours[name]} - seen:
        if found := [name for name in targets if name in front]:
            return found
        seen |= front
    return []
