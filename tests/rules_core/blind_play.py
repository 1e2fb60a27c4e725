"""Random forces and battles in any game, through nothing but what its builder and terminals offer."""

from contextlib import suppress
from itertools import count

from rules_core.engine.log import Log
from rules_core.engine.site_dice import roll_for
from rules_core.refusal import Refusal

MOST_QUESTIONS = 1000  # In one action. Any more and it is taken never to end.
TRIES = 20  # At one question, whose options may rule each other out.


def a_value(field, random):
    values = [int(option.value) if field.numeric else option.value for option in field.options]
    if field.kind == "number":
        return random.randint(1, 4)
    if field.kind == "toggle":
        return True
    if field.kind == "text" and field.required:
        return "Anything"
    if not values:
        return None
    return random.sample(values, random.randint(1, len(values))) if field.kind == "several" else random.choice(values)


def panels_in(panel):
    yield panel
    for inner in panel.panels:
        yield from panels_in(inner)


def a_force(game, side, random, units=3):
    """Choices are made blindly until it has so many units, and then on those units."""
    force, ids = game.forces.blank(side), count(1)

    def choose(panels):
        fields = [(panel, field) for panel in panels for field in panel.fields if field.options]
        if fields:
            panel, field = random.choice(fields)
            edit = {"at": panel.key, "set": field.name, "value": a_value(field, random)}
            with suppress(Refusal):
                return game.forces.edit(force, edit, (), lambda: f"{side}{next(ids)}").force
        return force

    for _ in range(100):
        if len(game.forces.muster(force)) >= units:
            break
        force = choose([panel for panel in panels_in(game.forces.layout(force, ())) if not panel.unit])
    for _ in range(4 * units):
        force = choose([panel for panel in panels_in(game.forces.layout(force, ())) if panel.unit])
    return force


def filled(form, random):
    wanted = (field for field in form.fields if field.required or random.random() < 0.3)
    return form.entry | {field.name: value for field in wanted if (value := a_value(field, random)) not in (None, "")}


def an_entry(log, random):
    rules, state = log.ruleset.battles, log.state
    terminal = rules.terminal(state, random.choice(list(state.units.values())))
    taps = [tap for gauge in terminal.gauges for tap in (gauge.worse, gauge.better) if tap]
    taps += [switch.button for switch in terminal.switches if switch.button]
    weapons = [switch.form for switch in terminal.switches if switch.form]
    shared = [form for form in rules.forms(state) if form.entry["type"] not in ("phase", "end")]
    if taps and random.random() < 0.15:
        return random.choice(taps).sends
    forms = random.choice([weapons, weapons, terminal.forms, terminal.forms, shared])
    return filled(random.choice(forms), random) | {"override": "Agreed"} if forms else None


def an_answer(question, random):
    values = [option.value for option in question.options]
    if question.kind == "several":
        return random.sample(values, random.randint(0, min(2, len(values))))
    if question.kind == "number":
        return random.randint(0, min(question.sides, 6))
    rolled = roll_for(question, lambda sides: random.randint(1, sides))
    return random.choice(values) if rolled is None else rolled


def answered(log, random):
    """A question that is asked can always be answered."""
    pending = log.state.pending
    for _ in range(TRIES):
        answers = {pending.question.name: an_answer(pending.question, random)}
        with suppress(Refusal):
            return log.play({"type": "answer", "entry": pending.entry, "answers": answers})
    raise AssertionError(f"No answer to “{pending.question.text}” is accepted")


def played(log, entry, random):
    """A form that is filled in blindly may be refused, but never for the shape of the entry that it makes."""
    try:
        log = log.play(entry)
    except Refusal as refusal:
        if refusal.code in ("malformed", "unknown_entry"):
            raise
    for _ in range(MOST_QUESTIONS):
        if not log.state.pending:
            return log
        log = answered(log, random)
    raise AssertionError(f"{entry} asks questions without end")


def a_battle(game, random, phases=14, actions_a_phase=3):
    sides = [{"id": side, "force": a_force(game, side, random)} for side in ("red", "blue")]
    log = Log.start(game, {"type": "start", "ruleset": game.id, "sides": sides})
    for _ in range(phases):
        game.battles.due(log.state)
        if onward := next((form for form in game.battles.forms(log.state) if form.entry["type"] == "phase"), None):
            log = played(log, filled(onward, random), random)
        for _ in range(actions_a_phase):
            if entry := an_entry(log, random):
                log = played(log, entry, random)
    return log.play({"type": "end"})
