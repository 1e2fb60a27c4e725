"""A round of close combat between two Titans. Shields do nothing here, and no blow is aimed."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import Dice
from rules_core.forms import EntryForm, Field
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.damage.hits import wound
from rules_core.titanicus_ii.battle.rolls import Blow, facing_field, roll_to_hit, strength_of
from rules_core.titanicus_ii.battle.turn import phases
from rules_core.titanicus_ii.battle.turn.movement import touch
from rules_core.titanicus_ii.battle.units import Scene, State, Titan
from rules_core.titanicus_ii.figures import Facing

IMPROVISED = "improvised"
SCOUT_ATTACKS = 1  # Improvised ones. A larger Titan has D3,
EMPEROR_ATTACKS = 2  # and an Emperor this many more.
_LAST = -1  # Slower than any weapon.


class _Strike(NamedTuple):
    swiftness: int
    titan: Titan
    mount: str | None  # None for its improvised attacks.
    foe: Titan
    facing: Facing


class Fight(Entry, frozen=True, kw_only=True, tag="fight"):
    unit: str
    target: str
    charged: bool = False  # It is `unit` that charged.
    arc: Facing = "front"  # The side of `target` that is struck.
    own_arc: Facing = "front"  # The side of `unit` that is struck.


def fight(scene: Scene, entry: Fight) -> None:
    titan, foe = units.in_play(scene, entry.unit), units.in_play(scene, entry.target)
    touch(scene, titan, foe)
    if titan.side == foe.side:
        scene.forbid("friendly_target", f"{foe.name} is a friend. Pick an enemy.", source=units.source("Close Combat"))
    phases.in_phase(scene, "close-combat")
    scene.summary = f"{titan.name} {'charges' if entry.charged else 'fights'} {foe.name}."
    strikes = [*_strikes(titan, foe, entry.arc), *_strikes(foe, titan, entry.own_arc)]
    for swiftness in sorted({strike.swiftness for strike in strikes}, reverse=True):
        # Ties land together, so who can strike is settled before any of them does.
        for strike in [each for each in strikes if each.swiftness == swiftness and _can_strike(scene, each)]:
            if not scene.unit(strike.foe.id).loss:
                _strike(scene, strike, charged=entry.charged and strike.titan.id == titan.id)


def _strikes(titan: Titan, foe: Titan, facing: Facing) -> list[_Strike]:
    weapons = {} if units.OVERCHARGED in titan.marks else titan.figures.weapons
    armed = [_Strike(each.swiftness, titan, mount, foe, facing) for mount, each in weapons.items() if not each.range]
    return [*armed, _Strike(_LAST, titan, None, foe, facing)]


def _can_strike(scene: Scene, strike: _Strike) -> bool:
    titan = scene.unit(strike.titan.id)
    return not titan.loss and (strike.mount is None or units.works(titan, strike.mount))


def _strike(scene: Scene, strike: _Strike, *, charged: bool) -> None:
    titan, profile = strike.titan, strike.titan.figures.profile
    dice = scene.dice.within(f"{titan.id}/{strike.mount or IMPROVISED}")
    facts = ("close", f"weapon {strike.mount}") if strike.mount else ("close",)
    if strike.mount:
        weapon = titan.figures.weapons[strike.mount]
        name, shots, strength, accuracy = weapon.name, weapon.shots, weapon.strength, weapon.accuracy
    else:
        name, shots, strength, accuracy = "improvised", _improvised(scene, dice, titan) + charged, profile.strength, 0
    strength = strength_of(scene, titan, strength, facts)
    blow = Blow(by=titan, side=titan.side, strength=strength, facing=strike.facing, facts=facts)
    what = f"{titan.name}, {name}"
    hits = roll_to_hit(scene, dice, blow, what=what, shots=shots, skill=profile.ccs, modifiers=[(accuracy, "Accuracy")])
    wound(scene, dice, blow, strike.foe.id, hits)


def _improvised(scene: Scene, dice: Dice, titan: Titan) -> int:
    size = titan.figures.profile.size
    if size == "scout":
        return SCOUT_ATTACKS
    extra = EMPEROR_ATTACKS if size == "emperor" else 0
    text = f"{titan.name}: D3{f'+{extra}' if extra else ''} improvised attacks, on a D6"
    face = dice.die("attacks", text, sort=lambda face: str((face + 1) // 2), side=titan.side)
    (face,) = scene.reroll(titan.id, "attacks", (face,), dice, failed=lambda face: face < 5)
    return (face + 1) // 2 + extra


def _forms(state: State, titan: Titan) -> Iterator[EntryForm]:
    if enemies := state.enemies_of(titan):
        charged = Field(
            name="charged", label="It charged", kind="toggle", hint="One more improvised attack.", control="chips"
        )
        own = facing_field("own_arc", "Its own side that is hit")
        # Front is what an empty field means, so the folded chips do not look changed.
        sides = tuple(replace(each, value="") if each.value == own.value else each for each in own.options)
        facings = (facing_field(), replace(own, options=sides, value="", required=False, control="input", rare=True))
        foe = next((foe.id for foe in phases.unfought(state, titan)), None)
        usual = state.phase == "close-combat" and phases.has_more(state, titan)
        yield EntryForm(
            "Fight", {}, (units.target_field(enemies, "Opponent", chosen=foe), charged, *facings), usual=usual
        )


FIGHT = EntryKind(Fight, fight, questions=("attacks",), rolls=("hit", "strength", "damage"), unit_forms=_forms)
