"""Random battles, played through nothing but the forms and buttons that players are offered."""

from rules_core.engine.log import Log
from rules_core.engine.site_dice import roll_for
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.ruleset import TITANICUS

RULES = TITANICUS.battles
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
PLAYABLE = [card.name for card in shipped_catalogue().stratagems if card.play]
ASSETS = [card.name for card in shipped_catalogue().stratagems if card.play and card.play.asset]
LOADOUTS = (["Thermal", "Melee"], ["Avenger", "Melee"], ["Avenger", "Thermal"])
# A form's fields are filled in blindly, so two of them may disagree, or one be spent.
MISMATCHES = ("unknown_location", "bad_knights")
MOST_QUESTIONS = 1000  # In one action. Any more and it is taken never to end.


def a_force(side, random):
    titans = []
    for number, kind in enumerate(["Warhound", "Warhound", *random.sample(list(ARMS), random.randint(0, 1))]):
        weapons = {"left": random.choice(ARMS[kind]), "right": random.choice(ARMS[kind])}
        weapons |= {"carapace": CARAPACES[kind]} if kind in CARAPACES else {}
        crew = {"experience": 10, "honours": [random.choice(["Lucky", "Ejector Systems"])]}
        titans.append({"id": f"{side}{number}", "class": kind, "weapons": weapons, "crew": crew})
    knights = [{"weapons": random.choice(LOADOUTS)} for _ in range(random.randint(3, 4))]
    banner = {"id": f"{side}-knights", "class": "Questoris", "knights": knights}
    return {"id": side, "force": {"reinforcements": titans, "banners": [banner]}}


def give_leaders(force, random):
    """Each Titan has a Princeps's trait, and the banner leads a Lance. Whether they may is not asked."""
    catalogue, (court,) = shipped_catalogue(), force.pop("banners")
    titans = force.pop("reinforcements")
    traits = [card.name for card in catalogue.personal_traits if card.play or "automatic" in str(card.boons)]
    units = [titan | {"seniores": True, "trait": random.choice(traits)} for titan in titans]
    quality = random.choice(list(catalogue.qualities))
    force["maniples"] = [{"type": "Lupercal", "units": units}]
    force["household"] = {"allegiance": random.choice(list(catalogue.households)).name, "house": quality.house or None}
    banners = [court | {"seneschal": True, "quality": quality.name}, court | {"id": f"{court['id']}-2"}]
    force["lances"] = [{"banners": banners}]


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
            several = random.sample(values, random.randint(1, len(values)))
            entry[field.name] = several if field.kind == "several" else several[0]
    return entry


def an_entry(state, random):
    """Mostly what the phase is for, but now and then anything at all."""
    terminal = RULES.terminal(state, random.choice(list(state.pieces.values())))
    taps = [tap for gauge in terminal.gauges for tap in (gauge.worse, gauge.worse, gauge.better) if tap]
    taps += [switch.button for switch in terminal.switches if switch.button]
    attacks = [switch.form for switch in terminal.switches if switch.form]
    attacks += [form for form in terminal.forms if form.entry["type"] == "attack"]
    if taps and random.random() < 0.2:
        return random.choice(taps).sends
    forms = (attacks if state.phase in ("combat", "end") else terminal.forms[:1]) if random.random() < 0.7 else ()
    if not forms:
        turns = [form for form in RULES.forms(state) if form.entry["type"] in ("first-player", "pass", "squadron")]
        forms = [*attacks, *terminal.forms, *turns]
    if not forms:
        return None
    entry = filled(random.choice(forms), random)
    return entry | {"override": "Agreed"} if random.random() < 0.2 else entry


def a_stratagem(state, random):
    """Most that are due, and now and then another that can be played."""
    cards = [card for card in RULES.lead(state).hand if card.form and random.random() < (0.7 if card.due else 0.15)]
    return filled(random.choice(cards).form, random) if cards else None


def a_reaction(state, random):
    """A card that is offered beside the open question. Working out the hand is slow, so most questions skip it."""
    name = state.pending.question.name.rpartition("/")[2]
    cards = RULES.lead(state).hand if name in ("reactor", "spirit", "catastrophe", "caught") else ()
    return next((filled(card.form, random) for card in cards if card.cued), None)


def an_answer(pending, random):
    question, values = pending.question, [option.value for option in pending.question.options]
    if question.kind == "several":
        answer = random.sample(values, random.randint(0, min(2, len(values))))
    elif question.kind == "number":
        answer = random.randint(0, question.sides)
    else:
        answer = roll_for(question, lambda sides: random.randint(1, sides)) or random.choice(values)
    # The override lets a template touch a friend.
    return {"type": "answer", "entry": pending.entry, "answers": {question.name: answer}, "override": "Agreed"}


def played(log, entry, random):
    """What is offered may break a rule, but is never nonsense, and no offered answer is ever refused."""
    try:
        log = log.play(entry)
    except Refusal as refusal:
        if not refusal.overridable and refusal.code not in MISMATCHES:
            raise
    for _ in range(MOST_QUESTIONS):
        if not log.state.pending:
            return log
        log = log.play(a_reaction(log.state, random) or an_answer(log.state.pending, random))
    raise AssertionError(f"{entry} asks questions without end")


def a_battle(random, rules="advanced", rounds=4, actions_a_phase=2, *, leaders=False):
    """Not yet ended."""
    sides = [a_force("red", random), a_force("blue", random)]
    for side in sides if leaders else ():
        give_leaders(side["force"], random)
    start = {"type": "start", "ruleset": TITANICUS.id, "rules": rules, "sides": sides}
    if rules == "advanced":
        start["stratagems"] = "automatic"
        for side in sides:
            side["force"]["stratagems"] = list(dict.fromkeys([*random.sample(PLAYABLE, 5), *random.sample(ASSETS, 2)]))
    log = Log.start(TITANICUS, start)
    for form in RULES.forms(log.state):
        if form.entry["type"] == "squadron":
            log = log.play({**form.entry, "units": [option.value for option in form.fields[0].options[:2]]})
    for _ in range(rounds * len(PHASES.labels)):
        if (log.state.round, log.state.phase) == (rounds, "end"):  # A card has cut a phase short.
            break
        log = played(log, RULES.forms(log.state)[0].entry, random)
        assert log.state.phase == "strategy" or RULES.due(log.state)
        for _ in range(actions_a_phase):
            if entry := a_stratagem(log.state, random):
                log = played(log, entry, random)
            if entry := an_entry(log.state, random):
                log = played(log, entry, random)
    return log
