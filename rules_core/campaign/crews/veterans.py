"""One Titan's time in a campaign: its battles, rolls, honours and losses."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from rules_core.campaign.fixtures.fixture import CountedFixture
from rules_core.crews import steps
from rules_core.crews.careers import Career
from rules_core.crews.records import Berth, Crew, Fate, Honour, Service
from rules_core.crews.rules import CrewRules
from rules_core.engine.result import UnitResult


class Outing(Struct, gc=False):
    """A battle, and what it did to the crew."""

    fixture: CountedFixture
    unit: UnitResult
    before: Crew
    after: Crew
    service: Service  # As the battle gave it, with any fate or escape given since.
    escape_owed: bool = False
    escape_die: int | None = None

    @property
    def place(self) -> int:
        """The number of the event at which it counts."""
        return self.fixture.place or self.fixture.id

    @property
    def fate_owed(self) -> bool:
        return self.service.destroyed and self.service.fate is None

    @property
    def crew_lost(self) -> bool:
        fate = self.service.fate
        return fate is not None and not (fate.crew_lives or self.service.escaped or self.escape_owed)

    @property
    def machine_lost(self) -> bool:
        return self.service.fate is not None and not (self.service.fate.machine_survives or self.escape_owed)

    @property
    def victims(self) -> list[str]:
        killed = {earning.victim for earning in self.unit.earnings}
        broken = [unit.name for _, _, unit in self.fixture.units if unit.id in killed and not unit.service.destroyed]
        return [name for unit, name in self.fixture.fallen.items() if unit in killed] + broken


class HonourRoll(Struct):
    total: int
    dice: tuple[int, ...] = ()  # Known only where the site rolled.
    earlier: list[int] = []  # Totals typed before this one.
    honour: Honour | None = None


class Unearned(Struct, frozen=True):
    """An honour or an escape that a correction has left unearned. It stands until an organiser rules."""

    member: int
    unit: str
    number: int
    text: str
    honour: Honour
    escape: Outing | None = None  # If it is the escape that is in doubt, not the honour.


class TitanIdentity(Protocol):
    """As much of a `Veteran` as tells which Titan it is."""

    member: int
    unit: str
    kind: str
    life: int
    began: int


class Veteran(Struct):
    member: int
    unit: str
    name: str
    kind: str
    career: Career
    berth: Berth | None = None  # As it last fought.
    life: int = 0  # How many Titans had this unit id before it.
    began: int = 0  # The number of the event at which it took over from the last of those.
    opening: Crew = Crew()
    fresh: bool = False  # It left a veteran's record behind, as the campaign asks.
    taken: list[tuple[int, steps.CareerStep]] = []  # Each step of `career`, with its event's number.
    moved_in: int = 0  # How many of its outings the crew fought in another Titan.
    outings: list[Outing] = []
    losses: list[int] = []  # Where in `outings` it was destroyed or escaped. No other outing is ever amended.
    kills: int = 0
    rolls: dict[int, HonourRoll] = {}  # This and the next three are by event number.
    picks: dict[int, Honour] = {}
    awards: dict[int, int] = {}
    doubts: dict[int, Unearned] = {}
    refitted: bool = False  # Its force was entered again since it last fought.
    parted: Outing | None = None  # The loss that parted crew from machine, until the survivor has a new one.

    def copy(self) -> "Veteran":
        outings, copies = list(self.outings), dict[int, Outing]()
        for index in self.losses:
            outings[index] = copies[id(self.outings[index])] = replace(outings[index])

        def own(outing: Outing | None) -> Outing | None:
            return copies.get(id(outing), outing)

        return replace(
            self,
            taken=list(self.taken),
            outings=outings,
            losses=list(self.losses),
            rolls={number: replace(roll, earlier=list(roll.earlier)) for number, roll in self.rolls.items()},
            picks=dict(self.picks),
            awards=dict(self.awards),
            doubts={number: replace(doubt, escape=own(doubt.escape)) for number, doubt in self.doubts.items()},
            parted=own(self.parted),
        )

    @property
    def battles(self) -> int:
        return len(self.outings)

    @property
    def unsettled(self) -> Outing | None:
        lost = (self.outings[index] for index in self.losses)
        return next((outing for outing in lost if outing.fate_owed or outing.escape_owed), None)

    @property
    def closed(self) -> bool:
        """Crew and machine are both gone. A Titan fielded in its place starts a record of its own."""
        return self.parted is not None and self.parted.crew_lost and self.parted.machine_lost

    @property
    def unspent(self) -> dict[int, HonourRoll]:
        return {number: roll for number, roll in self.rolls.items() if roll.honour is None}

    @property
    def rolls_due(self) -> int:
        """Honours owed that have no roll waiting for them."""
        return max(0, self.career.rolls_owed - len(self.unspent))

    def take(self, number: int, step: steps.CareerStep) -> None:
        self.career = self.career.take(step)
        self.taken.append((number, step))

    def outing_after(self, outing: Outing) -> Outing | None:
        return next((each for each in self.outings if each.place > outing.place), None)

    def fight(self, fixture: CountedFixture, unit: UnitResult) -> Outing:
        self.name, self.kind, self.berth, self.refitted, self.parted = unit.name, unit.kind, unit.berth, False, None
        outing = Outing(fixture, unit, self.career.crew, self.career.crew, unit.service)
        if unit.service.destroyed or unit.service.escaped:
            self.losses.append(len(self.outings))
        self.outings.append(outing)
        for earning in unit.earnings:
            self.kills += earning.victim is not None
        self._serve(outing, unit.service)
        if unit.service.escaped and unit.crew and (way_out := unit.crew.way_out):
            self._doubt_escape(outing.place, outing, way_out)
        return outing

    def meet_fate(self, outing: Outing, fate: Fate, rules: CrewRules, *, commander_may_escape: bool) -> None:
        """A commander who got out during the battle does not roll again."""
        outing.service, escaped = replace(outing.service, fate=fate), outing.service.escaped
        in_peril = (fate.escapable or commander_may_escape) and not escaped
        outing.escape_owed = in_peril and rules.way_out(self.career.crew) is not None
        if not outing.escape_owed:
            rule = outing.service.cut_only_by_loss
            self._serve(outing, Service(earned=0, destroyed=True, fate=fate, escaped=escaped, cut_only_by_loss=rule))

    def try_escape(self, number: int, outing: Outing, die: int) -> None:
        way_out = self.career.crew.way_out
        escaped = bool(way_out and way_out.escape and die >= way_out.escape)
        outing.service, outing.escape_owed, outing.escape_die = replace(outing.service, escaped=escaped), False, die
        self._serve(outing, Service(earned=0, destroyed=True, fate=outing.service.fate, escaped=escaped))
        if way_out and escaped:
            self._doubt_escape(number, outing, way_out)

    def pick(self, number: int, honour: Honour, roll: int | None) -> None:
        crew = self.career.crew
        # An honour in doubt must not take the slot that a later one really earned.
        sound = list(crew.honours)
        for doubt in self.doubts.values():
            if doubt.escape is None and doubt.honour in sound:
                sound.remove(doubt.honour)
        if not replace(self.career, crew=replace(crew, honours=tuple(sound)), awaiting_fate=False).rolls_owed:
            text = f"{self.name} picked {honour}, which its {crew.experience} experience at the time no longer earns."
            self.doubts[number] = Unearned(self.member, self.unit, number, text, honour)
        if spent := self.roll_to_spend(roll):
            spent.honour = honour
        self.picks[number] = honour
        self.take(number, steps.Honoured(honour))

    def roll_to_spend(self, number: int | None) -> HonourRoll | None:
        return next(iter(self.unspent.values()), None) if number is None else self.unspent.get(number)

    def rule(self, number: int, flag: int, *, keep: bool) -> None:
        doubt = self.doubts.pop(flag, None)
        if doubt is None or keep:
            return
        if doubt.escape:
            doubt.escape.service = replace(doubt.escape.service, escaped=False)
            self._serve(doubt.escape, Service(earned=0, destroyed=True, fate=doubt.escape.service.fate))
        else:
            self.take(number, steps.HonourRemoved(doubt.honour.name))

    def _serve(self, outing: Outing, service: Service) -> None:
        self.take(outing.place, steps.Served(service))
        outing.after = self.career.crew
        if outing.service.fate and (outing.crew_lost or outing.machine_lost):
            self.parted = outing

    def _doubt_escape(self, number: int, outing: Outing, way_out: Honour) -> None:
        doubted = any(doubt.honour.name == way_out.name for doubt in self.doubts.values())
        if doubted or (outing.escape_die is None and outing.before.way_out is None):
            text = f"The crew of {self.name} escaped by {way_out.name}, which it had not earned."
            self.doubts[number] = Unearned(self.member, self.unit, number, text, way_out, outing)
