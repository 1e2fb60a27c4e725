"""Decides one entry: its effects, a question that it must wait for, or a refusal."""

import re
from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from rules_core.battle import secrecy
from rules_core.battle.claims import claim
from rules_core.battle.effects import CardPlayed, Effect, Outcome, Revealed, Scored, Waiting, apply
from rules_core.battle.entries import (
    Begin,
    Claim,
    Destroyed,
    End,
    Entry,
    Hand,
    Keep,
    Points,
    Ready,
    Reply,
    Reveal,
    SetMission,
    Start,
    read_entry,
)
from rules_core.battle.entry_dice import EntryDice
from rules_core.battle.namesakes import names_by_id, told_apart
from rules_core.battle.scene import Scene
from rules_core.battle.state import Pending, State
from rules_core.boons import AGAIN, APPLIES, CLAIM
from rules_core.dice import AnswerNeeded
from rules_core.documents import Json, to_json
from rules_core.engine import ending, hand_choice, mission_choice, readiness
from rules_core.forces import F
from rules_core.forms import Option
from rules_core.names import counted, listed
from rules_core.questions import Answer, Answered, Question
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules

# What tells a question from its namesakes: `touched-1-2` is asked for the first shot of a second volley.
_REPEATS = re.compile(rf"(-\d+|{AGAIN})+$")
_CARRY_ON = Question(
    name="carry-on", text="That settles it, with no more dice.", kind="choice", options=(Option("yes", "Carry on"),)
)
_SHARED_QUESTIONS = ("escape", APPLIES, CLAIM, mission_choice.DIE, _CARRY_ON.name, *ending.QUESTIONS)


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
        message = f"Another action still waits. Answer it or undo it first. It asks: {state.pending.question.text}"
        raise Refusal("held_up", message, detail=_named(state.pending))
    if not waits:
        _refuse_unused(entry, used)
    if state.pending and CardPlayed in map(type, outcome.effects):
        return _asking_afresh(rules, state, state.pending, outcome)
    return outcome


def _asking_afresh(rules: BattleRules[F], state: State[F], pending: Pending, outcome: Outcome) -> Outcome:
    """A card that is played while an action waits may change its question, or leave it only to be finished."""
    try:
        action = read_entry(pending.action, rules.actions)
        again, _ = _play(rules, apply(state, outcome.effects), action, number=pending.entry)
    except Refusal:
        return outcome
    settled = Waiting(replace(pending, question=replace(_CARRY_ON, side=pending.question.side)))
    waiting = next((each for each in again.effects if isinstance(each, Waiting)), settled)
    return outcome if waiting.pending == pending else replace(outcome, effects=(*outcome.effects, waiting))


def _continue(rules: BattleRules[F], state: State[F], reply: Reply) -> Outcome:
    pending = state.pending
    if pending is None or pending.entry != reply.entry:
        waiting = f"entry {pending.entry} is" if pending else "nothing is"
        detail = f"Entry {reply.entry} is not waiting for an answer; {waiting}."
        raise Refusal("not_pending", "That question is no longer open.", detail=detail)

    action = read_entry(pending.action, rules.actions)
    standing = _standing_answers(pending, action, reply)
    action = replace(
        action,
        answers=standing | reply.answers,
        rolled=tuple(name for name in action.rolled if name in standing),
        modifiers=action.modifiers | reply.modifiers,
        override=action.override or reply.override,
    )
    outcome, used = _play(rules, state, action, number=pending.entry)
    # A tap since the question was asked may have made it needless. Answering it must still move things on.
    overtaken = pending.question.name in reply.answers and pending.question.name not in used
    if any(isinstance(effect, Waiting) for effect in outcome.effects):
        if not overtaken and reply.back is None and not any(name in used for name in reply.answers):
            message = f"That does not answer the open question: {pending.question.text}"
            raise Refusal("unused_answer", message, detail=_named(pending))
        return outcome

    if not overtaken:
        _refuse_unused(reply, used)
    # Answers given ahead of time are already in the log, so it is too late to refuse them.
    spare = [f"The answer “{answer_label(state, name)}” was not needed." for name in _unused(action, used)]
    return replace(outcome, effects=(*outcome.effects, Waiting(None)), warnings=(*outcome.warnings, *spare))


def answer_label(state: State[F], name: str) -> str:
    """An answer's name in words. Its path may hold the ids of units and sides, which mean nothing to a player."""
    names = names_by_id(state)
    *path, last = name.split("/")
    return ", ".join([*(names.get(part, part.replace("-", " ")) for part in path), last.replace("-", " ")])


def _standing_answers(pending: Pending, action: Entry, reply: Reply) -> dict[str, Answer]:
    """The action's answers that a reply leaves as they are. It may flip a switch, or go back."""
    answered, answers = pending.answered, action.answers
    if reply.back is not None:
        if reply.back not in answered:
            detail = f"“{reply.back}” has no answer."
            raise Refusal("not_answered", "That step is not answered, so it cannot be taken back.", detail=detail)
        answered = answered[: answered.index(reply.back)]
        answers = {name: answers[name] for name in answered}
    switches = {switch.name for switch in pending.question.switches}
    if again := [name for name in reply.answers if name in answered and name not in switches]:
        detail = f"“{again[0]}” is already answered."
        raise Refusal("already_answered", "That has been answered. Go back to it to change it.", detail=detail)
    return answers


def _play(rules: BattleRules[F], state: State[F], entry: Entry, *, number: int) -> tuple[Outcome, Collection[str]]:
    """The outcome, and the names of the answers that it used."""
    dice = EntryDice(entry.answers, entry.interactive)
    scene = _scene(state, entry, dice)
    question = None
    try:
        resolve(rules, scene, entry)
        dice.finish()
    except AnswerNeeded as pause:
        question = replace(pause.question, options=told_apart(state, pause.question.options))
    used = tuple(name for name in dice.asked if name in entry.answers)
    if question is None:
        for roll in sorted({roll for roll, given in entry.modifiers.items() if given.amount} - scene.modified):
            scene.warn(f"The modifier to “{roll}” was not used: no such roll took one.")
        return scene.outcome(), used
    if question.name in dice.asked and dice.asked[question.name].setting is not None:
        scene = _told_up_to(question.name, rules, state, entry)
    beside = {switch.name for switch in question.switches}
    steps = tuple(_step(dice.asked[name], entry.answers[name]) for name in used if name not in beside)
    pending = Pending(number, _without_free_text(entry), used, question, steps, scene.summary)
    so_far = scene.outcome()
    shown = (effect for effect in so_far.effects if isinstance(effect, Revealed) and entry.reveals_at_once)
    effects: tuple[Effect, ...] = (*(effect for effect in shown if _was_hidden(state, effect)), Waiting(pending))
    if isinstance(entry, End):
        return replace(so_far, effects=effects), used
    return Outcome(summary=scene.summary, effects=effects, lines=so_far.lines), used


def _scene(state: State[F], entry: Entry, dice: EntryDice) -> Scene[F]:
    return Scene(state, dice, overridden=bool(entry.override and entry.override.strip()), modifiers=entry.modifiers)


def _told_up_to(switch: str, rules: BattleRules[F], state: State[F], entry: Entry) -> Scene[F]:
    """A switch that is asked last was played through on a guess, and what followed from that is not to be told."""
    dice = EntryDice(entry.answers, entry.interactive)
    dice.stops_at = switch
    scene = _scene(state, entry, dice)
    with suppress(AnswerNeeded):
        resolve(rules, scene, entry)
    return scene


def _step(question: Question, answer: Answer) -> Answered:
    return Answered(question.name, question.in_words(answer), question.text)


def _was_hidden(state: State[F], revealed: Revealed) -> bool:
    return any(secret.id == revealed.secret.id for secret in state.secrets)


def resolve(rules: BattleRules[F], scene: Scene[F], entry: Entry) -> None:
    if scene.state.assets:
        _refuse_assets_as_units(scene.state, entry)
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
        case SetMission():
            mission_choice.set_mission(rules, scene, entry)
        case Hand():
            hand_choice.choose_hand(rules, scene, entry)
        case Ready():
            readiness.say_ready(scene, entry)
        case Begin():
            readiness.begin(scene)
        case End():
            ending.end(rules, scene, entry)
        case _:
            rules.resolve(scene, entry)


def _refuse_assets_as_units(state: State[F], entry: Entry) -> None:
    for field in entry.__struct_fields__:
        value = None if field in entry.takes_assets else getattr(entry, field)
        for named in value if isinstance(value, tuple) else (value,):
            if isinstance(named, str) and named in state.assets:
                raise Refusal("not_a_unit", f"{state.assets[named].name} is not a unit. Pick a unit for that.")


def _destroy(rules: BattleRules[F], scene: Scene[F], entry: Destroyed) -> None:
    unit = scene.unit(entry.unit)
    killer = None if entry.by is None else scene.unit(entry.by)
    if entry.fate is not None and entry.fate not in rules.fates:
        raise Refusal("unknown_fate", f"There is no fate “{entry.fate}”. Use {listed(rules.fates)}, or leave it out.")
    fate = rules.fates.get(entry.fate or "")
    if unit.loss:
        earlier = rules.fates.get(unit.loss.fate or "")
        if fate is None or fate == earlier or (earlier and not earlier.still_standing):
            message = f"{unit.name} is already destroyed. Correct its loss in the log instead."
            raise Refusal("already_destroyed", message, detail=f"It was destroyed in entry {unit.loss.entry}.")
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
        if bare not in _SHARED_QUESTIONS and bare not in rules.questions:
            raise Refusal("unused_answer", f"No rule asks for “{name}”. Check its spelling, or leave it out.")


def _unused(entry: Entry, used: Collection[str]) -> list[str]:
    return [name for name, answer in entry.answers.items() if name not in (*used, _CARRY_ON.name) and answer != []]


def _refuse_unused(entry: Entry, used: Collection[str]) -> None:
    if unused := _unused(entry, used):
        needed = f"only {listed(used, 'and')}" if used else "no answers"
        detail = f"The answer “{unused[0]}” is not used: this needs {needed}."
        raise Refusal("unused_answer", "One of the answers is not needed. Leave it out.", detail=detail)


def _named(pending: Pending) -> str:
    return f"Entry {pending.entry} still waits for “{pending.question.name}”."


def _without_free_text(entry: Entry) -> Json:
    override = "given" if entry.override and entry.override.strip() else None
    modifiers = {roll: replace(given, reason="") for roll, given in entry.modifiers.items()}
    return to_json(replace(entry, note=None, override=override, modifiers=modifiers))
