"""Plays a battle by filling in the forms that a game's terminals offer, so it needs to know no game."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, Literal

from msgspec import Struct

from rules_core.battle.state import State, Unit
from rules_core.dice import Answer, Question
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.scorecard import scorecard
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.forms import EntryForm
from rules_core.refusal import Refusal


class Script(Struct, frozen=True):
    """How a game's sample battles run."""

    rounds: int
    phases: tuple[str, ...]
    shooting_phase: str
    options: Json = {}
    stratagems: dict[str, Literal["own", "enemy"]] = {}  # Each side opens with one, on a unit of this side.
    table: dict[str, tuple[str, ...]] = {}  # Answers to pick from, for what only the table or the cards can say.


def play_out(log: Log[Any], script: Script, dice: Random) -> list[Json]:
    """The entries that take this battle to its end."""
    logged = len(log.records)
    for number in range(1, script.rounds + 1):
        for phase in script.phases:
            log = _rolled(log, {"type": "phase", "round": number, "phase": phase}, script, dice)
            if script.stratagems and (number, phase) == (1, script.phases[0]):
                log = _play_stratagems(log, script, dice)
            if phase == script.shooting_phase:
                log = _exchange_fire(log, script, dice)
        log = _claim_objectives(log, dice)
        if len({unit.side for unit in _standing(log.state)}) < 2:
            break
    return [record.entry for record in log.play({"type": "end"}).records[logged:]]


def _play_stratagems(log: Log[Any], script: Script, dice: Random) -> Log[Any]:
    for side in log.state.setup.sides:
        name, whose = dice.choice(list(script.stratagems.items()))
        units = [unit.id for unit in _standing(log.state) if (unit.side == side.id) == (whose == "own")]
        entry = {"type": "stratagem", "side": side.id, "name": name, "targets": [dice.choice(units)]}
        log = _rolled(log, entry, script, dice)
    return log


def _claim_objectives(log: Log[Any], dice: Random) -> Log[Any]:
    """The sides share out what a round offers, and neither claims more than it has units."""
    for row in scorecard(log.ruleset.battles, log.state).rows:
        taken = 0
        for standing in dice.sample(row.standings, len(row.standings)):
            units = sum(unit.side == standing.side for unit in _standing(log.state))
            if count := dice.randint(0, max(0, min(units, len(standing.taps) - 1 - taken))):
                log, taken = log.play(standing.taps[count].sends), taken + count
    return log


def _exchange_fire(log: Log[Any], script: Script, dice: Random) -> Log[Any]:
    units = list(_standing(log.state))
    for unit in dice.sample(units, len(units)):
        enemies = [enemy for enemy in _standing(log.state) if enemy.side != unit.side]
        if not enemies:
            break
        target = dice.choice(enemies[:2])  # Fire that is spread evenly would never kill anything.
        for weapon in log.ruleset.battles.terminal(log.state, log.state.units[unit.id]).switches:
            if weapon.form:
                with suppress(Refusal):  # Such as a shot by a Titan that its last shot brought down.
                    log = _rolled(log, _filled(weapon.form, target, script, dice), script, dice)
    return log


def _filled(form: EntryForm, target: Unit[Any], script: Script, dice: Random) -> Json:
    entry = {name: value for name, value in form.entry.items() if name != "interactive"}
    for field in form.fields:
        if field.name == "target":
            entry["target"] = target.id
        elif field.name in script.table:
            entry[field.name] = dice.choice(script.table[field.name])
        elif field.required:
            value = field.value or field.options[0].value
            entry[field.name] = int(str(value)) if field.numeric else value
    return entry


def _rolled(log: Log[Any], entry: Json, script: Script, dice: Random) -> Log[Any]:
    def roll(sides: int) -> int:
        return dice.randint(1, sides)

    log = log.play(with_dice_rolled(log, entry, roll))
    while pending := log.state.pending:
        answers = {pending.question.name: _plain_answer(pending.question, script, dice)}
        log = log.play(with_dice_rolled(log, {"type": "answer", "entry": pending.entry, "answers": answers}, roll))
    return log


def _plain_answer(question: Question, script: Script, dice: Random) -> Answer:
    if question.kind == "choice":
        offered = [option.value for option in question.options]
        likely = [answer for answer in script.table.get(question.name.rpartition("/")[2], ()) if answer in offered]
        return dice.choice(likely) if likely else offered[0]
    return 0 if question.kind == "number" else []


def _standing(state: State[Any]) -> Iterator[Unit[Any]]:
    return (unit for unit in state.units.values() if unit.loss is None)
