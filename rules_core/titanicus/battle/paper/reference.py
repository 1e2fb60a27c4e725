"""The tables of the Advanced Rules, in our own words."""

from collections.abc import Callable, Mapping

from rules_core.names import counted
from rules_core.paper.parts import Table, sentence, spans
from rules_core.titanicus.battle import catastrophe, machine_spirit, modifiers
from rules_core.titanicus.battle.attack.shields import HARMLESS_STRENGTH
from rules_core.titanicus.battle.damage import structure
from rules_core.titanicus.battle.damage.locations import LOCATION_DIE
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.reactor import overload, plasma
from rules_core.titanicus.battle.shot import CLOSE_INCHES
from rules_core.titanicus.battle.special_rules.second_dice import REACTOR_DIE
from rules_core.titanicus.battle.turn import repairs
from rules_core.titanicus.battle.turn.orders import ORDERS
from rules_core.titanicus.battle.turn.shutdown import RESTARTS_ON
from rules_core.titanicus.battle.units.weapons import SMASH_INCHES, SMASH_STRENGTH

_D6 = range(1, 7)
_D10 = range(1, 11)
_CLOSE = f'within {CLOSE_INCHES}"'
_FALLS = "It then falls."
_OVERLOADS = {
    overload.HOUSING: f"A Strength {overload.STRENGTH} hit to the Body, past its shields.",
    overload.FAILURE: f"Its void shields collapse. With none up, this is a {overload.LEAK}.",
    overload.LEAK: f"D3 Strength {overload.STRENGTH} hits to the Body, past its shields.",
    overload.MELTDOWN: "It is destroyed, as by a Catastrophic Meltdown.",
}
_SPIRITS = {
    "Haughty": "Nothing more happens.",
    "Stalwart": "It makes a Repair roll.",
    "Impetuous": 'It moves D6" straight on, short of any collision, then turns up to 45° to the nearest enemy.',
    "Belligerent": 'It moves D6" at the nearest enemy in its front arc, and makes a Smash Attack if within '
    f'{SMASH_INCHES}". With '
    "none there, it turns 45° to the nearest.",
    "Predatory": f"A random weapon attacks the nearest enemy in its arc, at BS {machine_spirit.SKILL}+. If it cannot, "
    "the Titan is Belligerent.",
    "Wrathful": f"It attacks with a weapon and a target of your choice, at BS and WS {machine_spirit.SKILL}+.",
}
_CATASTROPHES = {
    "Silenced": "It stands where it is, and falls if it takes more damage.",
    "Laid Low": f'It staggers D6" by the Scatter die, colliding with what it meets. {_FALLS}',
    "Wild Fire": "It turns by the Scatter die, and fires each working weapon at the nearest unit, friend or foe, at "
    f"BS {catastrophe.WILD_FIRE_SKILL}+. {_FALLS}",
    "Magazine Detonation": f'Each unit within D{catastrophe.BLAST_DIE} + Scale" takes D{catastrophe.DETONATION_DIE} '
    "hits at the Strength of its strongest gun.",
    "Catastrophic Meltdown": f'Each unit within D{catastrophe.BLAST_DIE}" + 1" for each hole of its reactor track '
    f"takes D{catastrophe.MELTDOWN_DIE} hits at Strength Scale + {catastrophe.MELTDOWN_STRENGTH}, past void shields.",
}


def reference() -> tuple[Table, ...]:
    return (
        _orders(),
        _to_hit(),
        _shields(),
        Table("Location (D6)", tuple(spans(_D6, _location)), note="Re-roll a location that is out of sight."),
        _armour(),
        Table("Critical Damage", tuple((name, sentence(effect)) for name, effect in structure.EFFECTS.values())),
        _repairs(),
        _reactor_die(),
        _machine_spirit(),
        _overload(),
        _catastrophe(),
    )


def _orders() -> Table:
    return Table(
        "Orders",
        tuple((order.label, sentence(order.detail)) for order in ORDERS.values()),
        note=f"A round: {', '.join(PHASES.labels.values())}. An order needs a D10 of the unit’s Command or more, and "
        f"a failure ends your orders. A shut-down Titan restarts on a D6 of {RESTARTS_ON}+, at "
        f"{modifiers.COLD_RESTART:+} from its first hole, and never in orange or red.",
    )


def _to_hit() -> Table:
    cover = ((reason.capitalize(), f"{amount:+}") for amount, reason in modifiers.COVER.values() if amount)
    aiming = ("Targeted Attack", f"{modifiers.AIMING:+}, or {modifiers.AIMING_CLOSE:+} {_CLOSE}. Not at void shields.")
    return Table(
        "To hit",
        (("Range", "The weapon’s Accuracy"), *cover, aiming),
        note=f"Use BS, or WS {_CLOSE}. A 1 always misses, and a 6 always hits. A Smash Attack reaches "
        f'{SMASH_INCHES}", with D3 dice at Strength Scale + {SMASH_STRENGTH}.',
    )


def _shields() -> Table:
    rows = (
        ("Void shields", "A save for each hit. Each failure moves the marker on, and no hit of that attack gets past."),
        ("No save", f"Strength {HARMLESS_STRENGTH} or less does nothing to them. Attacks {_CLOSE} pass them."),
        ("Voids to Full", "Push the reactor to re-roll saves of 1."),
    )
    return Table("Shields", rows)


def _location(face: int) -> str:
    return {"special": "Special, which is the Body"}.get(LOCATION_DIE[face - 1], LOCATION_DIE[face - 1].capitalize())


def _armour() -> Table:
    flanks = ", ".join(f"{bonus:+} from the {arc}" for arc, bonus in modifiers.FLANKS.items() if bonus)
    lost = {hit: counted(points, "Structure point") for hit, points in structure.POINTS_LOST.items()}
    rows = (
        *((hit, f"{lost[hit]}.") for hit in (structure.DIRECT, structure.DEVASTATING)),
        (structure.CRITICAL, f"{lost[structure.CRITICAL]} and Critical Damage. A banner loses a model."),
        ("Track full", "Lost Structure is Critical Damage. Past the last critical level, it is Catastrophic."),
        ("Model lost", "Its banner passes a Command check, or is Shaken."),
    )
    note = f"D6 + Strength, {flanks}, plus the modifier under the Structure marker. A natural 1 does nothing."
    return Table("Armour", rows, note=note)


def _repairs() -> Table:
    rows = (
        (f"{repairs.VENT}+", "Vent plasma: the reactor cools by one hole."),
        (f"{repairs.RAISE_SHIELDS}+", f"Raise a void shield, or {repairs.RELIGHT_SHIELDS} if they have collapsed."),
        (f"{repairs.REPAIR_CRITICAL}+", "Mend one level of Critical Damage."),
        ("Its card’s", "Mend a disabled weapon."),
    )
    return Table("Repairs", rows, note="Roll a D6 for each Servitor Clade, and spend each die on one job.")


def _reactor_die() -> Table:
    def result(number: int) -> str:
        face = REACTOR_DIE[number - 1]
        return f"{plasma.HOLES[face] or 'No'} heat" + ", and the machine spirit stirs" * (face == "spirit")

    note = (
        "Roll it for each push: for boosted Speed, boosted Manoeuvre, Voids to Full or a Draining weapon. Each heat "
        f"past the last hole is a Strength {plasma.OVERFLOW_STRENGTH} hit to the Body."
    )
    return Table("Reactor die (as a D6)", tuple(spans(_D6, result)), note=note)


def _machine_spirit() -> Table:
    rows = tuple((str(face), f"{name}. {_SPIRITS[name]}") for face, name in enumerate(machine_spirit.RESULTS, 1))
    note = "If it then fails a Command check, its move or attack ends, and it rolls here."
    return Table("Awakened Machine Spirit (D6)", rows, note=note)


def _results(result_at: Callable[[int], str], words: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((score, f"{name}. {words[name]}") for score, name in spans(_D10, result_at, or_more=True))


def _overload() -> Table:
    rows = _results(overload.result_at, _OVERLOADS)
    dice = " or ".join(f"a D{sides} in {colour}" for colour, sides in overload.OVERLOAD_DIE.items())
    basic = " or ".join(map(str, plasma.OVERLOAD_STRENGTH.values()))
    note = f"Before its repairs, roll {dice}. The Basic Rules give a Strength {basic} hit to the Body instead."
    return Table("Reactor Overload", rows, note=note)


def _catastrophe() -> Table:
    rows = _results(catastrophe.result_at, _CATASTROPHES)
    heat = ", ".join(f"{bonus:+} in {colour}" for colour, bonus in modifiers.HOT_REACTOR.items())
    note = (
        f"{heat}. A Titan falls by the Scatter die, along a line of its Scale in inches: each unit within "
        f'{catastrophe.FALL_INCHES}" takes D{catastrophe.FALL_DIE} hits at a Strength of that Scale.'
    )
    return Table("Catastrophic Damage (D10)", rows, note=note)
