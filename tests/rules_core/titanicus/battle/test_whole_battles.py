"""Random battles, played through nothing but the forms and buttons that players are offered."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules_core.battle.files import read_battle, write_battle
from rules_core.battle.log import Log
from rules_core.battle.rolling import roll_for
from rules_core.refusal import Refusal
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.battle.support import RULES

ARMS = {
    "Warhound": ["Inferno Gun", "Plasma Blastgun", "Turbo Laser Destructor", "Vulcan Megabolter", "Natrix Shock Lance"],
    "Reaver": ["Gatling Blaster", "Melta Cannon", "Reaver Titan Chainfist", "Volcano Cannon", "Volkite Annihilator"],
    "Warlord": [
        "Mori Quake Cannon",
        "Sunfury Plasma Annihilator",
        "Arioch Titan Power Claw",
        "Conversion Beam Extirpator",
    ],
}
CARAPACES = {"Reaver": "Warp Missile Support Rack", "Warlord": "Apocalypse Missile Launchers"}
SEEDS = st.randoms(use_true_random=True)  # Hypothesis picks the seed: a battle draws more than it could record.
battles = settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def a_force(side, random):
    titans = []
    for number in range(random.randint(1, 3)):
        kind = random.choice(list(ARMS))
        weapons = {"left": random.choice(ARMS[kind]), "right": random.choice(ARMS[kind])}
        weapons |= {"carapace": CARAPACES[kind]} if kind in CARAPACES else {}
        crew = {"experience": 10, "honours": [random.choice(["Lucky", "Ejector Systems"])]}
        titans.append({"id": f"{side}{number}", "class": kind, "weapons": weapons, "crew": crew})
    return {"id": side, "force": {"reinforcements": titans}}


def filled(form, random):
    entry = dict(form.entry)
    for field in form.fields:
        if not field.required and random.random() < 0.7:
            continue
        values = [int(option.value) if field.numeric else option.value for option in field.options]
        if field.kind == "number":
            entry[field.name] = random.randint(1, 12)
        elif field.kind == "toggle":
            entry[field.name] = True
        elif values:
            entry[field.name] = [random.choice(values)] if field.kind == "several" else random.choice(values)
    return entry


def an_entry(state, random):
    terminal = RULES.terminal(state, random.choice(list(state.units.values())))
    taps = [tap for gauge in terminal.gauges for tap in (gauge.worse, gauge.worse, gauge.better) if tap]
    taps += [switch.button for switch in terminal.switches if switch.button]
    attacks = [switch.form for switch in terminal.switches if switch.form]
    if taps and random.random() < 0.3:
        return random.choice(taps).sends
    entry = filled(random.choice([*attacks * 8, *terminal.forms, *RULES.forms(state)]), random)
    return entry | {"override": "Agreed"} if random.random() < 0.2 else entry


def an_answer(pending, random):
    question, values = pending.question, [option.value for option in pending.question.options]
    if question.kind == "several":
        answer = random.sample(values, random.randint(0, len(values)))
    else:
        answer = roll_for(question, lambda sides: random.randint(1, sides)) or random.choice(values)
    # The override lets a template touch a friend.
    return {"type": "answer", "entry": pending.entry, "answers": {question.name: answer}, "override": "Agreed"}


def a_battle(random, actions=40):
    log = Log.start(
        TITANICUS,
        {"type": "start", "ruleset": TITANICUS.id, "sides": [a_force("red", random), a_force("blue", random)]},
    )
    for _ in range(actions):
        try:
            log = log.play(an_entry(log.state, random))
        except Refusal as refusal:
            # What is offered may break a rule, or aim at a mount that only another enemy has, but is never nonsense.
            if not refusal.overridable and refusal.code != "unknown_location":
                raise
        while log.state.pending:
            log = log.play(an_answer(log.state.pending, random))
    return log


@battles
@given(SEEDS)
def test_stored_effects_keep_tracks_in_bounds_and_give_the_state_that_deciding_gives(random):
    log = a_battle(random).play({"type": "end"})
    tracks = {
        (unit.card.id, name): track.start for unit in log.state.setup.units for name, track in unit.tracks.items()
    }
    for outcome in log.outcomes:
        assert outcome.summary
        for move in (effect for effect in outcome.effects if hasattr(effect, "track")):
            tracks[move.unit, move.track] += move.by
            bounds = log.state.units[move.unit].bounds[move.track]
            assert bounds.low <= tracks[move.unit, move.track] <= bounds.high
    first, *rest = (record.entry for record in log.records)
    assert Log.replay(TITANICUS, log.state.setup, log.records).state == Log.start(TITANICUS, first).play(*rest).state


@battles
@given(SEEDS)
def test_export_then_import_changes_nothing(random):
    log = a_battle(random)
    again = read_battle(write_battle(log))
    assert (again.state, again.outcomes, write_battle(again)) == (log.state, log.outcomes, write_battle(log))


@battles
@given(SEEDS)
def test_voiding_the_last_entry_restores_the_state_before_it(random):
    whole = a_battle(random)
    for last in random.sample(range(2, len(whole.records) + 1), 5):
        undone = whole.upto(last).play({"type": "correct", "entry": last, "with": None})
        assert replace(undone.state, entries=last - 1) == whole.upto(last - 1).state


@battles
@given(SEEDS)
def test_faces_that_share_a_label_have_the_same_effects(random):
    whole = a_battle(random)
    for last, record in enumerate(whole.records[1:], start=1):
        before = whole.upto(last)
        if (pending := before.state.pending) and pending.question.kind == "dice":
            question = pending.question
            twins = {face: faces for faces in question.alike.values() for face in faces}
            swapped = [random.choice(twins[face]) for face in record.entry["answers"][question.name]]
            ours = before.play(record.entry | {"answers": {question.name: swapped}}).state
            theirs = before.extended(record).state
            assert ours.units == theirs.units
            assert next_roll(ours) == next_roll(theirs)


def next_roll(state):
    return state.pending and (state.pending.question.name, state.pending.question.count, state.pending.question.alike)
