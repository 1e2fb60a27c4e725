"""What a game must supply to have odds, and to have its weapons compared."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from rules_core.battle.entries import Entry
from rules_core.battle.scene import Scene
from rules_core.battle.state import State, Unit
from rules_core.dice import Answer, Question
from rules_core.documents import Json
from rules_core.forces import F
from rules_core.forms import Field, Option, Terminal

TARGET = "trial-target"  # The id of the unit that stands in a trial to be shot at.


class Toll(NamedTuple):
    """What one fall of the dice does: to the target, but for the attacker's `heat`."""

    shields_lost: int = 0
    shields_collapse: bool = False
    damage: int = 0
    critical: bool = False
    weapon_disabled: bool = False
    destroyed: bool = False
    heat: int = 0


class Choice(Struct, frozen=True):
    """One attack that a unit might make."""

    weapon: str
    way: str  # Its aim or firing mode.
    entry: Json


class AttackReader(Protocol[F]):
    """How to read a game's attacks. It decides nothing: the game's battle rules do that."""

    @property
    def left_out(self) -> tuple[str, ...]:
        """What the odds assume or ignore, in sentences."""

    def check(self, entry: Entry) -> None:
        """Refuses an entry that has no odds."""
        return

    def title(self, state: State[F], entry: Entry) -> str:
        """Who attacks whom, and with what."""
        return ""

    def plain(self, state: State[F]) -> State[F]:
        """The state without the re-rolls that a player would have to think about."""
        return state

    def assumed(self, scene: Scene[F], question: Question) -> Answer | None:
        """The answer to a roll whose results are left out. None for any other question."""
        return None

    def settles(self, state: State[F], entry: Entry, question: Question) -> bool:
        """Whether being asked this means that the target is destroyed, so that nothing later matters."""
        return False

    def toll(self, before: State[F], after: State[F], entry: Entry, *, settled: bool) -> Toll:
        """What the entry did."""


class WeaponTrials(AttackReader[F], Protocol[F]):
    """How to fire one weapon at a `TARGET`, away from any battle."""

    @property
    def ranges(self) -> tuple[Option, ...]:
        """One of them is `short`."""

    def set_up(self, forces: Any, force: Json, against: str, *, shields: bool) -> list[Json]:
        """The entries of a battle against a Titan of this class. `forces` is the game's own `ForceRules`."""

    def shots(self, state: State[F], terminal: Terminal, attack: Json) -> list[Choice]:
        """Each way to make this attack, whose `range` is one of `ranges`. A `Refusal` says why there is none."""

    @property
    def measures(self) -> Mapping[str, str]:
        """The figures of `Odds` that mean something in this game, each with its label."""


class OddsRules(AttackReader[F], Protocol[F]):
    """What the odds of a battle's attacks, and a force's table of odds, need as well."""

    def choices(self, state: State[F], like: Json, terminal: Callable[[Unit[F]], Terminal]) -> Iterator[Choice]:
        """Each weapon and aim of the unit in the attack `like`, at its target and, where they fit, with its facts."""

    def trial_fields(self, forces: Any) -> Sequence[Field]:
        """What a player chooses to try a unit out away from any battle. `forces` is the game's own `ForceRules`."""

    def trial(self, forces: Any, force: Json, unit_id: str, values: Json) -> tuple[list[Json], Json]:
        """The entries of a battle set up by those fields' `values`, and an attack for `choices`."""


def trial_entries(force: Json, target: Json, *, shields: bool) -> list[Json]:
    start = {"type": "start", "sides": [{"id": "attacker", "force": force}, {"id": "target", "force": target}]}
    return [start] if shields else [start, {"type": "adjust", "unit": TARGET, "set": {"shields": 0}}]
