"""Who holds each territory, which are at stake, and how they have changed hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules_core.campaign.events import Event, RoundOpened
from rules_core.campaign.fixtures.events import Engaged
from rules_core.campaign.fixtures.fixture import CountedFixture, Fixture
from rules_core.campaign.members.events import SideTaken
from rules_core.campaign.settings import Configured, renamed_sides
from rules_core.campaign.territories import events
from rules_core.campaign.territories.chart import Chart
from rules_core.campaign.territories.map import Effects, rekeyed


class Holder(NamedTuple):
    """A member or a side, never both. With neither, the territory is unclaimed."""

    member: int | None = None
    side: str = ""


NOBODY = Holder()


class Handover(NamedTuple):
    round: int  # The one that was open, or 0 for a home territory, given before any game.
    territory: str
    holder: Holder
    fixture: int | None = None


class Tribute(NamedTuple):
    """The points that a territory gave for one round: to a member's league points, a side's war score, or both."""

    round: int
    member: int | None
    side: str
    points: int


@dataclass
class Territories:
    """It follows the round and the sides for itself, since the season's are already those of the end of the log."""

    names: tuple[str, ...] = ()  # Empty while territories are switched off.
    rules: events.MapRulesSet = field(default_factory=events.MapRulesSet)
    chart: Chart = field(default_factory=Chart)
    effects: dict[str, Effects] = field(default_factory=dict)
    holders: dict[str, Holder] = field(default_factory=dict)
    stakes: dict[int, str] = field(default_factory=dict)  # By fixture, fought or not.
    handovers: list[Handover] = field(default_factory=list)
    paid: list[Tribute] = field(default_factory=list)
    # By fixture, as its battle began: each territory that has an effect on battles, with its holder.
    brought: dict[int, list[tuple[str, Holder, Effects]]] = field(default_factory=dict)
    round: int = 1
    fought: bool = False
    sides: tuple[str, ...] = ()
    allegiance: dict[int, str] = field(default_factory=dict)

    def copy(self) -> "Territories":
        parts = ("effects", "holders", "stakes", "handovers", "paid", "brought", "allegiance")
        return replace(self, **{part: getattr(self, part).copy() for part in parts})

    def holder(self, name: str) -> Holder:
        return self.holders.get(name, NOBODY)

    def effects_of(self, name: str) -> Effects:
        return self.effects.get(name) or Effects()

    def side_of(self, holder: Holder) -> str:
        side = self.allegiance.get(holder.member, "") if holder.member else holder.side
        return side if side in self.sides else ""

    def serves(self, holder: Holder, members: Sequence[int]) -> bool:
        """Whether the holder is one of these members, or the side of one."""
        return holder.member in members or (bool(holder.side) and holder.side in map(self.allegiance.get, members))

    def held_by(self, *members: int) -> list[str]:
        """What these members hold, themselves or through their side."""
        return [name for name in self.names if name in self.holders and self.serves(self.holders[name], members)]

    def contested(self, fixtures: Mapping[int, Fixture]) -> dict[str, Fixture]:
        """The territories at stake in fixtures that have no result yet."""
        return {
            name: fixtures[number]
            for number, name in self.stakes.items()
            if name in self.names and number in fixtures and fixtures[number].place is None
        }

    def battles_for(self, name: str, fixtures: Mapping[int, Fixture]) -> list[Fixture]:
        return [
            fixtures[number] for number, stake in sorted(self.stakes.items()) if stake == name and number in fixtures
        ]

    def is_within(self, name: str, members: Sequence[int]) -> bool:
        """No third party holds it."""
        return name not in self.holders or self.serves(self.holders[name], members)

    def tributes(self, *, finished: bool) -> list[Tribute]:
        """A round's points are paid as it closes. The last round's follow the map, since results may still come."""
        return self.paid + self._due() if finished else self.paid

    def battle_effects(self) -> list[tuple[str, Holder, Effects]]:
        held = ((name, self.holders[name], self.effects_of(name)) for name in self.names if name in self.holders)
        return [each for each in held if each[2].limit or each[2].rule]

    def apply(self, number: int, event: Event) -> None:
        self.chart = self.chart.after(number, event, self.names)
        match event:
            case events.Staked(_, fixture, str(territory)):
                self.stakes[fixture] = territory
            case events.Staked(_, fixture):
                self.stakes.pop(fixture, None)
            case events.Ceded(territory, member):
                self._hand(territory, self._taker((member,)) if member else NOBODY)
            case events.CededToSide(territory, side):
                self._hand(territory, Holder(side=side))
            case events.MapRulesSet():
                self.rules = event
                for name, holder in list(self.holders.items()):
                    self._hand(name, self._taker((holder.member,)) if holder.member else holder)
            case events.EffectsSet(territory, effects):
                self.effects[territory] = effects
            case events.TerritoryPlaced(territory) if self.names and territory not in self.names:
                self.names += (territory,)
            case events.TerritoryRenamed(territory, name) if territory in self.names and name not in self.names:
                self.redraw(tuple(name if each == territory else each for each in self.names), {territory: name})
            case events.TerritoryRemoved(territory):
                self.names = tuple(each for each in self.names if each != territory)
            case RoundOpened():
                self.paid += self._due()
                self.round, self.fought = event.round, True
            case Engaged() if self.effects:
                self.brought[event.fixture] = self.battle_effects()
            case SideTaken(member, side):
                self.allegiance[member] = side
            case Configured(settings):
                self._rename_sides(settings.sides, with_players=settings.at_war)

    def count(self, fixture: CountedFixture) -> None:
        """After a correction the stake may be in a third player's hands, and then it stays there."""
        name, winner = self.stakes.get(fixture.id, ""), fixture.winner
        self.fought |= not fixture.bye
        if self.effects:
            self.brought.setdefault(fixture.id, self.battle_effects())
        if winner is None or fixture.bye or name not in self.names:
            return
        team = fixture.teams[winner]
        if fixture.unscored.issuperset(team):
            return
        if self.is_within(name, fixture.teams[0] + fixture.teams[1]) and not self.serves(self.holder(name), team):
            self._hand(name, self._taker(team), fixture.id)

    def redraw(self, names: tuple[str, ...], renamed: Mapping[str, str]) -> None:
        """Takes a new list of names. A renamed territory keeps its spot, effects, holder, stakes and history."""
        self.names, self.chart = names, self.chart.renamed(names, renamed)
        self.holders, self.effects = rekeyed(self.holders, renamed), rekeyed(self.effects, renamed)
        self.stakes = {fixture: renamed.get(name, name) for fixture, name in self.stakes.items()}
        taken_over = set(renamed.values()) - set(renamed)  # These may once have been another territory's.
        self.handovers = [
            each._replace(territory=renamed.get(each.territory, each.territory))
            for each in self.handovers
            if each.territory not in taken_over
        ]

    def _taker(self, team: Sequence[int]) -> Holder:
        """The team's side, where sides hold territories and it has one. Otherwise its first player."""
        sides = [side for member in team if (side := self.side_of(Holder(member)))]
        return Holder(side=sides[0]) if sides and self.rules.control == "sides" else Holder(team[0])

    def _hand(self, name: str, holder: Holder, fixture: int | None = None) -> None:
        if self.holder(name) != holder:
            self.handovers.append(Handover(self.round if self.fought else 0, name, holder, fixture))
        self.holders[name] = holder
        if holder == NOBODY:
            del self.holders[name]

    def _due(self) -> list[Tribute]:
        held = ((self.holders[name], self.effects_of(name).points) for name in self.names if name in self.holders)
        return [Tribute(self.round, holder.member, self.side_of(holder), points) for holder, points in held if points]

    def _rename_sides(self, sides: tuple[str, ...], *, with_players: bool) -> None:
        """A side that is renamed keeps its land, and one that is removed loses it."""
        gone, renamed = set(self.sides) - set(sides), renamed_sides(self.sides, sides)
        self.sides = sides
        if not gone:
            return
        if with_players:
            self.allegiance = {member: renamed.get(side, side) for member, side in self.allegiance.items()}

        def now(holder: Holder) -> Holder:
            return holder._replace(side=renamed.get(holder.side, holder.side))

        self.holders = {name: now(holder) for name, holder in self.holders.items()}
        self.handovers = [each._replace(holder=now(each.holder)) for each in self.handovers]
        self.paid = [each._replace(side=renamed.get(each.side, each.side)) for each in self.paid]
        for name in [name for name, holder in self.holders.items() if holder.side in gone]:
            self._hand(name, NOBODY)
