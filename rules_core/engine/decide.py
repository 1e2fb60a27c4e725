"""Decides one entry: its effects, a question that it must wait for, or a refusal."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from rules_core.battle import secrecy
from rules_core.battle.claims import claim
from rules_core.battle.effects import Outcome, Revealed, Scored, Waiting
from rules_core.battle.entries import Claim, Destroyed, End, Entry, Keep, Points, Reply, Reveal, Start, read_entry
from rules_core.battle.entry_dice import EntryDice
from rules_core.battle.scene import Scene
from rules_core.battle.state import Pending, State
from rules_core.boons import AGAIN, APPLIES
from rules_core.dice import AnswerNeeded
from rules_core.documents import Json, to_json
from rules_core.engine import ending
from rules_core.forces import F
from rules_core.names import counted, listed
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules

# What tells a question from its namesakes: `touched-1-2` is asked for the first shot of a second volley.
_REPEATS = re.compile(rf"(-\d+|{AGAIN})+$")


def decide(rules: BattleRules[F], state: State[F], entry: Entry) -> Outcome:
    """Any entry but a correction, which needs the whole log."""
    if isinstance(entry, Start):
        raise Refusal("already_started", "The battle has already started. Only its first entry is a “start”.")
    if state.ended:
        raise Refusal("ended", "The battle has ended, so only corrections may follow. Undo its end to play on.")
    _check_spelling(rules, entry)
    if isinstance(entry, Reply):
        return _continue(rules, state, entry)

    outcome, used = _play(rules, state, entry, number=state.entries + 1)
    waits = any(isinstance(effect, Waiting) for effect in outcome.effects)
    abandons = isinstance(entry, End) and not ending.is_ending(state)  # An end leaves an open action unfinished.
    if state.pending and (waits or used) and not abandons:
        raise Refusal("held_up", _still_waiting(state.pending))
    if not waits:
        _refuse_unused(entry, used)
    return outcome


def _continue(rules: BattleRules[F], state: State[F], reply: Reply) -> Outcome:
    pending = state.pending
    if pending is None or pending.entry != reply.entry:
        waiting = f"entry {pending.entry} is" if pending else "nothing is"
        raise Refusal("not_pending", f"Entry {reply.entry} is not waiting for an answer; {waiting}.")
    if again := [name for name in reply.answers if name in pending.answered]:
        raise Refusal("already_answered", f"“{again[0]}” is already answered. Correct that entry to change it.")

    action = read_entry(pending.action, rules.actions)
    action = replace(
        action,
        answers=action.answers | reply.answers,
        modifiers=action.modifiers | reply.modifiers,
        override=action.override or reply.override,
    )
    outcome, used = _play(rules, state, action, number=pending.entry)
    # A tap since the question was asked may have made it needless. Answering it must still move things on.
    overtaken = pending.question.name in reply.answers and pending.question.name not in used
    if any(isinstance(effect, Waiting) for effect in outcome.effects):
        if not overtaken and not any(name in used for name in reply.answers):
            raise Refusal("unused_answer", f"That does not answer “{pending.question.name}”: {pending.question.text}")
        return outcome

    if not overtaken:
        _refuse_unused(reply, used)
    # Answers given ahead of time are already in the log, so it is too late to refuse them.
    spare = [f"The answer “{name}” was not needed." for name in _unused(action, used)]
    return replace(outcome, effects=(*outcome.effects, Waiting(None)), warnings=(*outcome.warnings, *spare))


def _play(rules: BattleRules[F], state: State[F], entry: Entry, *, number: int) -> tuple[Outcome, Collection[str]]:
    """The outcome, and the names of the answers that it used."""
    dice = EntryDice(entry.answers, entry.interactive)
    scene = Scene(state, dice, overridden=bool(entry.override and entry.override.strip()), modifiers=entry.modifiers)
    question = None
    try:
        _resolve(rules, scene, entry)
    except AnswerNeeded as pause:
        question = pause.question
    used = tuple(name for name in dice.asked if name in entry.answers)
    if question is None:
        for roll in sorted({roll for roll, given in entry.modifiers.items() if given.amount} - scene.modified):
            scene.warn(f"The modifier to “{roll}” was not used: no such roll took one.")
        return scene.outcome(), used
    pending = Pending(number, _without_free_text(entry), used, question)
    so_far = scene.outcome()
    if isinstance(entry, End):  # Its question gives the secrets away, so they are laid open at once.
        revealed = [effect for effect in so_far.effects if isinstance(effect, Revealed) and _was_hidden(state, effect)]
        return replace(so_far, effects=(*revealed, Waiting(pending))), used
    return Outcome(summary=scene.summary, effects=(Waiting(pending),), lines=so_far.lines), used


def _was_hidden(state: State[F], revealed: Revealed) -> bool:
    return any(secret.id == revealed.secret.id for secret in state.secrets)


def _resolve(rules: BattleRules[F], scene: Scene[F], entry: Entry) -> None:
    match entry:
        case Destroyed():
            _destroy(rules, scene, entry)
        case Points():
            _award(scene, entry)
        case Keep():
            secrecy.keep(scene, entry)
        case Reveal():
            secrecy.reveal(scene, entry)
        case Claim():
            claim(scene, entry)
        case End():
            ending.end(rules, scene, entry)
        case _:
            rules.resolve(scene, entry)


def _destroy(rules: BattleRules[F], scene: Scene[F], entry: Destroyed) -> None:
    unit = scene.unit(entry.unit)
    killer = None if entry.by is None else scene.unit(entry.by)
    if entry.fate is not None and entry.fate not in rules.fates:
        raise Refusal("unknown_fate", f"There is no fate “{entry.fate}”. Use {listed(rules.fates)}, or leave it out.")
    fate = rules.fates.get(entry.fate or "")
    if unit.loss:
        earlier = rules.fates.get(unit.loss.fate or "")
        if fate is None or fate == earlier or (earlier and not earlier.still_standing):
            raise Refusal(
                "already_destroyed",
                f"{unit.name} was destroyed in entry {unit.loss.entry}. Correct that entry instead.",
            )
    by = f" by {killer.name}" if killer and not unit.loss else ""
    scene.summary = f"{unit.name} is destroyed{by}" + (f": {fate.label.lower()}." if fate else ".")
    scene.lose(unit.id, fate, by=entry.by, dice=scene.dice)


def _award(scene: Scene[F], entry: Points) -> None:
    side = scene.side(entry.side)
    unit = None if entry.unit is None else scene.unit(entry.unit)
    if unit and unit.side != side.id:
        raise Refusal("wrong_side", f"{unit.name} does not fight for {side.name}. Credit one of its units, or none.")
    change = f"{'loses' if entry.amount < 0 else 'scores'} {counted(abs(entry.amount), 'victory point')}"
    scene.summary = f"{side.name} {change}" + (f", credited to {unit.name}." if unit else ".")
    scene.do(Scored(side.id, entry.amount, entry.unit))


def _check_spelling(rules: BattleRules[F], entry: Entry) -> None:
    for name in entry.answers:
        bare = _REPEATS.sub("", name.rpartition("/")[2])
        if bare not in ("escape", APPLIES, *ending.QUESTIONS) and bare not in rules.questions:
            raise Refusal("unused_answer", f"No rule asks for “{name}”. Check its spelling, or leave it out.")


def _unused(entry: Entry, used: Collection[str]) -> list[str]:
    return [name for name, answer in entry.answers.items() if name not in used and answer != []]


def _refuse_unused(entry: Entry, used: Collection[str]) -> None:
    if unused := _unused(entry, used):
        needed = f"only {listed(used, 'and')}" if used else "no answers"
        raise Refusal("unused_answer", f"The answer “{unused[0]}” is not used: this needs {needed}. Leave it out.")


def _still_waiting(pending: Pending) -> str:
    return f"Entry {pending.entry} still waits for “{pending.question.name}”. Answer it or undo it first."


def _without_free_text(entry: Entry) -> Json:
    override = "given" if entry.override and entry.override.strip() else None
    modifiers = {roll: replace(given, reason="") for roll, given in entry.modifiers.items()}
    return to_json(replace(entry, note=None, override=override, modifiers=modifiers))
