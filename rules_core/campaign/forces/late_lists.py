"""Works out what the units of a list that is added after the game earned and suffered in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_core.battle.scoring import house_earnings
from rules_core.campaign.fixtures.fixture import PLAYED, Fixture
from rules_core.campaign.fixtures.list_events import ForceAdded, LateUnit
from rules_core.campaign.fixtures.unlogged_units import earning
from rules_core.campaign.forces.stand_ins import replayed, stand_in_force
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.force_groups import groups_among
from rules_core.forces import Identity, UnitLine
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset


class Recollection(Struct, frozen=True, kw_only=True):
    """What a player says of a game that they fought with no list. Whatever they leave out is matched by class.

    `marched` lists their units, `lost` gives the unit for each stand-in that fell, and `kills` each victim's killer.
    """

    marched: Annotated[list[str], Meta(max_length=500)] | None = None
    lost: Annotated[dict[str, str], Meta(max_length=500)] = {}
    kills: Annotated[dict[str, str | None], Meta(max_length=500)] = {}


def lacks_list(fixture: Fixture, member: int) -> bool:
    """Whether the member fought this game with no units of their own in its log."""
    unlisted = not fixture.engaged or fixture.fought_without_list(member)
    return member in fixture.members and fixture.status in PLAYED and unlisted


@dataclass(frozen=True)
class LateList:
    game: Ruleset[Any]
    fixture: Fixture
    member: int
    log: Log[Any] | None  # As far as it counts. A game given by its scores alone has none.
    units: Sequence[UnitLine]

    def fallen(self) -> dict[str, str]:
        """The class of each of the member's stand-ins that was lost."""
        logged = {unit.id: unit.kind for unit in self.fixture.stand_ins(self.member) if unit.service.destroyed}
        said = {key: loss.kind for key, loss in self.fixture.stand_in_losses.items() if loss.member == self.member}
        return logged | said

    def victims(self) -> dict[str, str]:
        """The names of the other team's losses for which no real unit has the credit."""
        own = {None, *(unit.id for unit in self.fixture.stand_ins(self.member))}
        allies = (late for member, added in self.fixture.added.items() if member != self.member for late in added.units)
        taken = {each.victim for late in allies for each in late.result.earnings}
        units = self.log.state.units.values() if self.log else ()
        lost = (unit for unit in units if unit.side != self._side and unit.loss and unit.loss.by in own)
        return {unit.id: unit.name for unit in lost if unit.id not in taken}

    def guess(self, said: Recollection) -> Recollection:
        """`said`, with whatever else is beyond doubt."""
        units = [unit for unit in self.units if said.marched is None or unit.id in said.marched]
        fallen, lost = self.fallen(), dict(said.lost)
        for kind in dict.fromkeys(fallen.values()):
            waiting = [key for key, each in fallen.items() if each == kind and key not in lost]
            free = [unit.id for unit in units if unit.kind == kind and unit.id not in lost.values()]
            lost |= zip(waiting, free, strict=True) if len(waiting) == len(free) else ()
        kills: dict[str, str | None] = {}
        for victim in self.victims():
            loss = self.log.state.units[victim].loss if self.log else None
            killer = self.log.state.units[loss.by] if self.log and loss and loss.by else None
            alike = [unit.id for unit in units if killer and unit.kind == killer.card.kind]
            kills[victim] = lost.get(killer.id if killer else "") or (alike[0] if len(alike) == 1 else None)
        return Recollection(marched=[unit.id for unit in units], lost=lost, kills=kills | said.kills)

    def added(self, force: Json, crews: Json, said: Recollection) -> ForceAdded:
        """`force` has each crew with its opening record, and `crews` are the campaign's rules for them."""
        self._check(said, whole := self.guess(said))
        rules, battles = self.game.forces, self.game.battles
        # The other team may have units of the same ids.
        alias = {unit: f"late-{place}" for place, unit in enumerate(whole.marched or ())}
        own = rules.relabel(rules.only(force, alias), {unit: Identity(id=new) for unit, new in alias.items()})
        start: Json = (
            self.log.records[0].entry
            if self.log
            else {"sides": [{"id": "blue", "force": stand_in_force(rules, 0, [])}]}
        )
        forces = {each["id"]: each["force"] for each in start["sides"]} | {self._side: own}
        losses = {victim: alias[by] for victim, by in whole.kills.items() if by}
        fell = dict.fromkeys(alias[unit] for unit in whole.lost.values())
        state = replayed(self.game, start.get("crews", crews), forces, losses | fell).state
        house = list(house_earnings(state, battles.objectives(self.log.state) if self.log else ()))
        results = {unit.id: unit for unit in result_of(battles, state).units}
        logged = {unit.id: unit.service for unit in self.fixture.stand_ins(self.member)}
        stand_ins, late = {unit: key for key, unit in whole.lost.items()}, []
        for unit, new in alias.items():
            result = replace(results[new], id=unit, service=logged.get(stand_ins.get(unit, ""), results[new].service))
            gains = (*result.earnings, *(each for each in house if each.unit == new))
            late.append(LateUnit(earning(result, (replace(each, unit=unit) for each in gains)), stand_ins.get(unit)))
        return ForceAdded(self.member, self.fixture.id, tuple(late), groups_among(rules.unit_groups(force), alias))

    @property
    def _side(self) -> str:
        return self.fixture.engaged.sides[self.fixture.team_of(self.member) or 0] if self.fixture.engaged else "red"

    def _check(self, said: Recollection, whole: Recollection) -> None:
        fallen, marched = self.fallen(), whole.marched or []
        if not marched:
            raise Refusal("nobody_marches", "None of the list’s units is ticked. Tick those that marched.")
        _check_among(said.lost, fallen, "a stand-in that fell")
        _check_among(said.kills, self.victims(), "a loss that awaits its killer")
        named = (*(said.marched or ()), *whole.lost.values(), *filter(None, whole.kills.values()))
        _check_among(dict.fromkeys(named), dict.fromkeys(marched), "among the units that marched")
        if len(set(whole.lost.values())) < len(whole.lost):
            raise Refusal("lost_twice", "One unit is given for two losses. Choose a different one for each.")
        if doubt := next((key for key in fallen if key not in whole.lost), None):
            cure = f"Say which it was, in “lost” under “{doubt}”: {listed(marched)}."
            raise Refusal("which_fell", f"A {fallen[doubt]} of this list fell in that game. {cure}")
        earlier = self.fixture.added.get(self.member)
        for late in earlier.units if earlier else ():
            if late.stand_in in fallen and whole.lost.get(late.stand_in or "") != late.result.id:
                cure = "An organiser can undo that list in History."
                raise Refusal("loss_stands", f"{late.result.name} has been given as lost in that game. {cure}")


def _check_among(named: Mapping[str, object], known: Mapping[str, object], what: str) -> None:
    if unknown := [key for key in named if key not in known]:
        raise Refusal("unknown_unit", f"“{unknown[0]}” is not {what}." + f" Choose {listed(known)}." * bool(known))
