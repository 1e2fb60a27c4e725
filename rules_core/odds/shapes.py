"""What odds say, and what a game must supply to have them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from rules_core.battle.entries import Entry
from rules_core.battle.log import Log
from rules_core.battle.state import State
from rules_core.dice import Answer, Question
from rules_core.documents import Json
from rules_core.forces import F
from rules_core.forms import Field
from rules_core.ruleset import Ruleset


class Toll(NamedTuple):
    """What one fall of the dice does: to the target, but for the attacker's `heat`."""

    shields_lost: int
    shields_collapse: bool
    damage: int
    critical: bool
    weapon_disabled: bool
    destroyed: bool
    heat: int


class Odds(Struct, frozen=True, kw_only=True):
    """Chances run from 0 to 1. `damage` holds the chance of losing exactly 0, 1, 2... Structure points."""

    attack: str
    shields_collapse: float
    damaged: float
    critical: float
    weapon_disabled: float
    destroyed: float
    mean_shields_lost: float
    mean_damage: float
    mean_heat: float
    damage: tuple[float, ...]
    left_out: tuple[str, ...]


class Choice(Struct, frozen=True):
    """One attack that a unit might make."""

    weapon: str
    way: str  # Its aim or firing mode.
    entry: Json


class Row(Struct, frozen=True):
    weapon: str
    way: str
    entry: Json
    odds: Odds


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

    def choices(self, log: Log[F], like: Json) -> Iterator[Choice]:
        """Each weapon and aim of the unit in the attack `like`, at its target and, where they fit, with its facts."""

    def trial_fields(self, ruleset: Ruleset[F]) -> Sequence[Field]:
        """What a player chooses to try a unit out away from any battle. Each has a value."""

    def trial(self, ruleset: Ruleset[F], force: Json, unit_id: str, values: Json) -> tuple[Log[F], Json]:
        """A battle set up by those fields' `values`, and an attack for `choices`."""
