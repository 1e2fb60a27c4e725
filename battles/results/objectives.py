"""The result form's fields for the mission: which it was, the secret objectives taken, and each side's claims."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from django.http import QueryDict
from msgspec.structs import replace

from rules_core.battle.claims import times_claimed
from rules_core.battle.hands import Secret
from rules_core.battle.measures import may_take, secrets_taken
from rules_core.battle.state import ROLLED, State
from rules_core.documents import Json, to_json
from rules_core.engine.log import Log
from rules_core.engine.readiness import has_begun
from rules_core.engine.reported import claims_in_all, claims_possible
from rules_core.forms import Field, Option
from rules_core.missions.library import Library
from rules_core.missions.objectives import Objective
from rules_core.names import counted, name_key
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled


class Reader:
    """Reads a form's fields, and keeps each one's refusal by its name."""

    def __init__(self, data: QueryDict) -> None:
        self.data = data
        self.errors: dict[str, str] = {}
        self.refused: list[Field] = []

    def refuse(self, field: Field, message: str) -> None:
        self.errors[field.name] = message
        self.refused.append(field)

    def value(self, field: Field) -> Any:
        try:
            return read_field(field, self.data)
        except Refusal as refusal:
            self.refuse(field, refusal.message)
            return None

    def number(self, field: Field, within: range, *, why_least: str = "") -> int | None:
        number = cast(int | None, self.value(field))
        if number is None or number in within:
            return number
        why = why_least if number < within.start else ""
        self.refuse(field, f"{why} Give {within.start:,} to {within.stop - 1:,}.".strip())
        return None

    def shown(self, field: Field) -> Field:
        return refilled(field, self.data) if field.name in self.data else field


class SideObjectives(NamedTuple):
    side: str
    known: list[Objective]  # The secret objectives that the log gives it.
    secrets: Field | None
    claims: list[Field]


class Objectives:
    """`log` is the battle before its end, and `stands` its state now. `known` are the secrets that the reader knows."""

    def __init__(
        self, log: Log[Any], stands: State[Any], reader: Reader, *, missions: Library, known: Sequence[Secret]
    ) -> None:
        self._reader, self._stands, self._round_word = reader, stands, log.ruleset.battles.phases.round_word
        self.facts: list[Json] = []
        self.choice = None if stands.ended else _mission_field(log.state, missions)
        if self.choice and (name := reader.value(self.choice)):
            self.facts.append({"type": "set-mission", "mission": to_json(missions.named(name))})
        self.choice = self.choice and reader.shown(self.choice)
        state = log.play(*self.facts).state
        self.mission = state.mission
        self.state = replace(state, revealed=(*state.revealed, *(each for each in known if each not in state.revealed)))
        self.sides = [self._of(side.id) for side in state.setup.sides]

    @property
    def asked(self) -> bool:
        """Whether the score depends on anything that these fields say."""
        return self.state.needs_players_word

    def unanswered(self, side: str) -> Field | None:
        """A side's first claim, if neither the form nor the log says anything of its claims."""
        claims = next(each.claims for each in self.sides if each.side == side)
        return claims[0] if claims and all(field.value in (None, "") for field in claims) else None

    def _of(self, side: str) -> SideObjectives:
        state, known = self.state, secrets_taken(self.state, side)
        free = [each for each in state.objectives if each.secret and each not in known and may_take(state, side, each)]
        field = self._secrets_field(side, free) if free else None
        taken = self._taken(side, field, free) if field else []
        self.facts += [{"type": "secret", "side": side, "name": each.name} for each in taken]
        claimed = [each for each in state.objectives if each.claimed and each.open_to(side)]
        claims = self._claims(side, [each for each in claimed if not each.secret or each in (*known, *taken)])
        shown = field and replace(field, value=tuple(each.name for each in taken))
        if shown and shown.kind == "choice":
            shown = replace(shown, value=taken[0].name if taken else None)
        return SideObjectives(side, known, shown, list(claims))

    def _secrets_field(self, side: str, free: list[Objective]) -> Field:
        mission = self.state.mission
        one = mission is not None and mission.secrets_each == 1 and all(each in mission.objectives for each in free)
        return Field(
            name=f"secret:{side}",
            label="Secret objective" if one else "Secret objectives",
            kind="choice" if one else "several",
            options=tuple(Option(each.name, each.name) for each in free),
            hint="Any that it logged in the battle stands, whatever is given here." * (self._stands.entries > 1),
        )

    def _taken(self, side: str, field: Field, free: list[Objective]) -> list[Objective]:
        """One that is not on offer was ticked under another mission."""
        taken = [each for each in free if each.name in self._reader.data.getlist(field.name)]
        mission = self.state.mission
        held = [each for each in (*taken, *secrets_taken(self.state, side)) if mission and each in mission.objectives]
        if mission and (most := mission.secrets_each) and len(held) > most:
            self._reader.refuse(field, f"{mission.name} allows {counted(most, 'secret objective')} a side.")
        return taken

    def _claims(self, side: str, objectives: list[Objective]) -> Iterator[Field]:
        kept_score = self._stands.ended or any(award.objective for award in self._stands.awards)
        for objective in objectives:
            possible = claims_possible(self.state, side, objective)
            field = Field(
                name=f"claims:{side}:{name_key(objective.name)}",
                label=f"{objective.name}: times in all",
                kind="number",
                value=times_claimed(self._stands, side, objective) if kept_score else None,
                hint=objective.terms_in(self._round_word, self.state.last_round),
            )
            logged = f"The log has {possible.start} in its rounds." if possible.start else ""
            if (count := self._reader.number(field, possible, why_least=logged)) is not None:
                self.facts.append(claims_in_all(self.state, side, objective, count))
            yield self._reader.shown(field)


def _mission_field(state: State[Any], missions: Library) -> Field | None:
    """None once the mission is settled."""
    if state.setup.mission_fixed or ROLLED in state.marks or has_begun(state):
        return None
    now = state.mission.name if state.mission else ""
    others = (Option(each.name, each.name) for each in missions.offered if each.name != now)
    return Field(name="mission", label="Mission", options=(Option("", now or "None"), *others))
