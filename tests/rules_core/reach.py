"""Tries every form and button that a game offers, turn after turn, and notes all that they lead to."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from rules_core.forms import EntryForm
from rules_core.refusal import Refusal
from tests.rules_core.blind_play import a_value, an_answer

FIRST = ("attack", "engage", "riggers")  # Tried before other forms have changed the orders and krew that they meet.
TURNS = 2
TRIES = 2  # Of each form in each turn, with other choices and dice.
MORE_TRIES = 6  # After any try that led somewhere new.
MOST_QUESTIONS = 40  # Of one try. The rest of a long volley only repeats them.


@dataclass
class Reached:
    fields: dict = field(default_factory=lambda: defaultdict(set))  # By entry type.
    questions: set = field(default_factory=set)  # Without their paths and numbers.
    words: set = field(default_factory=set)  # All that was asked or told.
    unasking: set = field(default_factory=set)  # The labels of forms that rolled, but would offer no re-roll.


def offered(log):
    """The core's forms, with each button as a form that has no fields."""
    rules, state = log.ruleset.battles, log.state
    yield from rules.forms(state)
    yield from log.ruleset.closing(state) if log.ruleset.closing else ()
    for unit in state.units.values():
        terminal = rules.terminal(state, unit)
        buttons = [button for gauge in terminal.gauges for button in (gauge.worse, gauge.better)]
        buttons += [switch.button for switch in terminal.switches]
        yield from terminal.forms
        yield from (switch.form for switch in terminal.switches if switch.form)
        yield from (EntryForm(button.label, button.sends) for button in buttons if button)


def explore(log, random, reached, *, until):
    """A try is kept if it brings about something new and destroys nobody, so that what it opens is tried too."""
    phases, met = log.ruleset.battles.phases, set()
    moments = [(turn, phase) for turn in range(1, TURNS + 1) for phase in phases.labels]
    tried = set()
    _let_time_pass(log, random, reached)
    for turn, phase in [(1, None), *moments]:
        if until():
            return
        if phase:
            log = _played(log, _onward(log) | {"round": turn, "phase": phase}, random, reached) or log
        while untried := {key: form for form in offered(log) if (key := _key(form, turn, phase)) not in tried}:
            tried |= untried.keys()
            offered_in = log
            for form in sorted(untried.values(), key=lambda form: form.entry["type"] not in FIRST):
                reached.fields[form.entry["type"]] |= {*form.entry, *(each.name for each in form.fields)}
                if form.entry["type"] not in ("phase", "end", "agreed-result", "broken", "destroyed"):
                    _try(offered_in, form, random, reached)
                    log = _tried(log, form, random, reached, met)


def _onward(log):
    return next(form.entry for form in log.ruleset.battles.forms(log.state) if form.entry["type"] == "phase")


def _let_time_pass(log, random, reached):
    """For what is asked as a phase begins, or as the battle ends."""
    for _ in range(len(log.ruleset.battles.phases.labels) + 1):
        log = _played(log, _onward(log), random, reached, "The next phase") or log
    _played(log, {"type": "end", "interactive": "all"}, random, reached)


def _key(form, turn, phase):
    """What is usual in a phase is tried in it, whether or not it was tried before."""
    about = (form.entry.get("unit"), form.entry.get("weapon"), re.sub(r"\d", "", form.label))
    return (*about, tuple(each.name for each in form.fields), turn, phase if form.usual else "")


def _tried(log, form, random, reached, met):
    kept, left = log, TRIES if form.fields or form.entry.get("interactive") else 1
    while left:
        known = len(reached.questions)
        after = _try(log, form, random, reached)
        left = MORE_TRIES if len(reached.questions) > known else left - 1
        if after and len(after.state.survivors()) == len(log.state.survivors()) and (new := _features(after) - met):
            met |= new
            kept = after
    if kept is not log:
        _let_time_pass(kept, random, reached)
    return kept


def _try(log, form, random, reached):
    wanted = (each for each in form.fields if each.required or random.random() < 0.4)
    values = {each.name: value for each in wanted if (value := a_value(each, random)) not in (None, "")}
    usual = {each.name: each.value for each in form.fields if each.kind == "number" and each.value}
    return _played(log, form.entry | usual | values | {"override": "Agreed"}, random, reached, form.label)


def _an_answer(question, random, luck):
    """With `luck` of 1 or -1, most dice show their highest or lowest face, as the rarest results need."""
    if question.kind == "dice" and luck and random.random() < 0.8:
        return [question.sides if luck > 0 else 1] * question.count
    return an_answer(question, random)


def _features(log):
    marks = {(unit.id, re.sub(r"\d", "", mark)) for unit in log.state.units.values() for mark in unit.marks}
    moved = {
        (unit.id, name)
        for unit in log.state.units.values()
        for name, at in unit.tracks.items()
        if at != unit.bounds[name].start
    }
    return marks | moved | set(log.state.marks) | {secret.name for secret in log.state.secrets}


def _played(log, entry, random, reached, label=""):
    """None if it is refused, or still asks after many answers."""
    luck = random.choice((-1, 0, 1))
    with suppress(Refusal):
        log = log.play(entry)
        for _ in range(MOST_QUESTIONS):
            reached.words |= {log.outcomes[-1].summary, *log.outcomes[-1].lines}
            if not (pending := log.state.pending):
                return log
            if not entry.get("interactive"):
                reached.unasking.add(f"{label}: {pending.question.name}")
            asked = pending.question
            for question in (asked, *asked.switches):
                reached.questions.add(re.sub(r"(-\d+|-again)+$", "", question.name.rpartition("/")[2]))
                reached.words |= {question.text, *question.hints}
            question = random.choice([asked, *(each for each in asked.switches if each.name not in pending.answered)])
            log = log.play(
                {
                    "type": "answer",
                    "entry": pending.entry,
                    "answers": {question.name: _an_answer(question, random, luck)},
                }
            )
    return None
