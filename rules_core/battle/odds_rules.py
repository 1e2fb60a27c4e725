"""What a game must supply to have odds."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from rules_core.battle.entries import Entry
from rules_core.battle.state import State, Unit
from rules_core.dice import Answer, Question
from rules_core.documents import Json
from rules_core.forces import F
from rules_core.forms import Field, Terminal


class Toll(NamedTuple):
    """What one fall of the dice does: to the target, but for the attacker's `heat`."""

    shields_lost: int
    shields_collapse: bool
    damage: int
    critical: bool
    weapon_disabled: bool
    destroyed: bool
    heat: int


class Choice(Struct, frozen=True):
    """One attack that a unit might make."""

    weapon: str
    way: str  # Its aim or firing mode.
    entry: Json


class OddsRules(Protocol[F]):
    """How to read a game's attacks. It decides nothing: the game's battle rules do that."""

    @property
    def left_out(self) -> tuple[str, ...]:
        """What the odds assume or ignore, in sentences."""

    def check(self, entry: Entry) -> None:
        """Refuses an entry that has no odds."""

    def title(self, state: State[F], entry: Entry) -> str:
        """Who attacks whom, and with what."""

    def plain(self, state: State[F]) -> State[F]:
        """The state without the re-rolls that a player would have to think about."""

    def assumed(self, question: Question) -> Answer | None:
        """The answer to a roll whose results are left out. None for any other question."""

    def settles(self, state: State[F], entry: Entry, question: Question) -> bool:
        """Whether being asked this means that the target is destroyed, so that nothing later matters."""

    def toll(self, before: State[F], after: State[F], entry: Entry, *, settled: bool) -> Toll:
        """What the entry did."""

    def choices(self, state: State[F], like: Json, terminal: Callable[[Unit[F]], Terminal]) -> Iterator[Choice]:
        """Each weapon and aim of the unit in the attack `like`, at its target and, where they fit, with its facts."""

    def trial_fields(self, forces: Any) -> Sequence[Field]:
        """What a player chooses to try a unit out away from any battle. `forces` is the game's own `ForceRules`."""

    def trial(self, forces: Any, force: Json, unit_id: str, values: Json) -> tuple[list[Json], Json]:
        """The entries of a battle set up by those fields' `values`, and an attack for `choices`."""
