"""The machine spirit, which interrupts whatever its Titan was doing. Its attack's answers are named `spirit/...`."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any

from rules_core.dice import rolled
from rules_core.forms import Option
from rules_core.titanicus.battle import command_checks
from rules_core.titanicus.battle.attack.resolution import fire
from rules_core.titanicus.battle.attack.unchosen import OUT_OF_RANGE, sighted
from rules_core.titanicus.battle.damage import locations
from rules_core.titanicus.battle.interruptions import Interruption, Interruptions
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.shot import with_dice
from rules_core.titanicus.battle.turn import repairs
from rules_core.titanicus.battle.unit_dice import NOBODY, UnitDice, as_options
from rules_core.titanicus.battle.units import banners
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, suffers, weapon_state
from rules_core.titanicus.battle.units.weapons import SMASH, has_trait, smash_attack, weapon_label

SKILL = 4


def awaken(scene: TitanScene, dice: UnitDice, unit_id: str) -> Generator[Interruption, Any, bool]:
    """Returns whether the Princeps keeps control."""
    titan = scene.unit(unit_id)
    scene.remind(unit_id, "spirit")
    if command_checks.passes_command(scene, dice, titan) or scene.cancels(unit_id, "awakening"):
        return True
    for holes, reason in scene.amounts(unit_id, "quell")[:1]:
        scene.say(f"{titan.name} quells its machine spirit by {reason}.")
        yield from plasma.advance(scene, dice, unit_id, holes, reason)
        return not scene.unit(unit_id).loss
    if scene.cancels(unit_id, "spirit table"):
        scene.say(f"Any move or attack that {titan.name} was making ends.")
        yield from () if dice.imagined else _every_weapon(scene, dice, titan)
        return False
    text, names = f"{titan.name}: Awakened Machine Spirit", RESULTS
    if fixed := scene.amounts(unit_id, "spirit result"):
        roll = min(len(names), max(1, fixed[-1][0]))
        result = f": {names[roll - 1]}, by {fixed[-1][1]}"
    elif picked := (yield from _picked(scene, dice, titan)):
        roll, result = names.index(picked) + 1, f": {picked}, by choice"
    else:
        roll = dice.die(dice.name("spirit"), text, sort=lambda face: names[face - 1], side=titan.side)
        (roll,) = scene.reroll(unit_id, "spirit", (roll,), dice)
        result = rolled(roll, names[roll - 1])
    scene.say(f"{text}{result}. Any move or attack that it was making ends.")
    if not dice.imagined and scene.unit(unit_id).loss == titan.loss:  # Odds leave out whatever it does instead.
        yield from _TABLE[names[roll - 1]](scene, dice, titan) or ()
    return False


def _picked(scene: TitanScene, dice: UnitDice, titan: Titan) -> Generator[Interruption, Any, str | None]:
    """The result that its player takes in place of the roll, where a rule allows that for some heat."""
    for holes, reason in scene.amounts(titan.id, "chosen spirit")[:1]:
        options = (Option("roll", "Roll for it"), *(Option(name.lower(), name) for name in _TABLE))
        text = f"{reason}: pick the machine spirit’s result, for {holes} heat?"
        if (pick := dice.choice(dice.name("result"), text, options=options, side=titan.side, usual="roll")) != "roll":
            yield from plasma.advance(scene, dice, titan.id, holes, reason)
            return pick.title()
    return None


def _stalwart(scene: TitanScene, dice: UnitDice, titan: Titan) -> None:
    repairs.repair_roll(scene, dice, titan.id)


def _impetuous(scene: TitanScene, dice: UnitDice, titan: Titan) -> None:
    _stride(scene, dice, titan, "straight on, short of any collision, then turns up to 45° to the nearest enemy")


def _belligerent(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    _stride(scene, dice, titan, "at the nearest enemy in its front arc; with none there, it turns 45° to the nearest")
    text = f'{titan.name} is Belligerent: which enemy is now within 1" and in its front arc?'
    inner = UnitDice(dice.within("spirit"))
    if target := inner.who("target", text, _enemies(banners.units_and_infantry(scene.state), titan), side=titan.side):
        yield from _attack(scene, inner, titan, SMASH, target, weapon_skill=None)


def _predatory(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    inner = UnitDice(dice.within("spirit"))
    armed = titan.figures.weapons
    mount = locations.which_weapon(inner, titan, titan.side, chosen=False, must_see=False) if armed else None
    if mount and mount in _usable(titan):
        text = f"{titan.name} is Predatory: the nearest enemy in the arc of its {weapon_label(titan, mount)}"
        if target := _target(inner, titan, text, banners.units_and_infantry(scene.state)):
            yield from _attack(scene, inner, titan, mount, target, weapon_skill=None)
            return
    scene.say("That weapon cannot attack, so the Titan is Belligerent instead.")
    yield from _belligerent(scene, dice, titan)


def _wrathful(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    inner = UnitDice(dice.within("spirit"))
    if options := [Option(mount, weapon_label(titan, mount)) for mount in _usable(titan)]:
        text = f"{titan.name} is Wrathful: which weapon attacks?"
        mount = inner.choice(inner.name("weapon"), text, options=options, side=titan.side)
        if target := _target(
            inner, titan, f"The target of its {weapon_label(titan, mount)}", banners.exposed(scene.state)
        ):
            yield from _attack(scene, inner, titan, mount, target, weapon_skill=SKILL)


def _every_weapon(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    """With the Titan's own skills. Each weapon's answers are named after it, as in `spirit/left/hit`."""
    for mount in titan.figures.weapons:
        now, gun = scene.unit(titan.id), UnitDice(dice.within("spirit").within(mount))
        if now.loss or mount not in _usable(now):
            continue
        text = f"{titan.name}, {weapon_label(titan, mount)}: the nearest model, friend or foe, if it can be attacked"
        if target := gun.who("target", text, banners.exposed(scene.state, but=(titan.id,)), side=titan.side):
            yield from _attack(scene, gun, now, mount, target, weapon_skill=None, ballistic_skill=None)


def _stride(scene: TitanScene, dice: UnitDice, titan: Titan, where: str) -> None:
    if suffers(titan, "immobilised"):
        scene.say(f"{titan.name} is Immobilised, so it stays as it is.")
        return
    inches = dice.optional_die("stride", f"Inches that {titan.name} moves", side=titan.side)
    more = sum(amount for amount, _ in scene.amounts(titan.id, "spirit stride"))
    distance = inches + more if inches else f"D6{more:+}" if more else "D6"
    scene.say(f'{titan.name} moves {distance}" {where}.')


def _usable(titan: Titan) -> list[str]:
    return [
        mount
        for mount, weapon in titan.figures.weapons.items()
        if weapon_state(titan, mount) == "ready" and (plasma.can_push(titan) or not has_trait(weapon, "draining"))
    ]


def _enemies(among: list[Titan], titan: Titan) -> list[Titan]:
    return [unit for unit in among if unit.side != titan.side]


def _target(dice: UnitDice, titan: Titan, text: str, among: list[Titan]) -> str | None:
    """Always asked, since neither a target nor the lack of one is a safe default."""
    options = as_options(_enemies(among, titan))
    pick = dice.choice(dice.name("target"), text, options=(*options, NOBODY), side=titan.side) if options else None
    return None if pick == NOBODY.value else pick


def _attack(
    scene: TitanScene,
    dice: UnitDice,
    titan: Titan,
    mount: str,
    target_id: str,
    *,
    weapon_skill: int | None,
    ballistic_skill: int | None = SKILL,
) -> Interruptions:
    """The spirit's attack uses no optional mode, and ignores the target that the crew declared."""
    weapon = smash_attack(titan) if mount == SMASH else titan.figures.weapons[mount]
    target, side, dice = scene.unit(target_id), titan.side, UnitDice(dice, target_id)
    scene.say(f"The machine spirit of {titan.name} attacks {target.name} with its {weapon.name}.")
    shot = sighted(scene, dice, titan, mount, weapon, target, label=weapon.name, further=(OUT_OF_RANGE,))
    if shot is None:
        return
    if "draining" in shot.traits and not (yield from plasma.push(scene, dice, titan.id, "Draining")):
        return
    if f"{mount}.used" in titan.tracks:
        scene.move(titan.id, f"{mount}.used", 1)
    if mount == SMASH:
        shot = with_dice(shot, dice.die(dice.name("smash"), "Smash Attack: how many dice", sides=3, side=side))
    yield from fire(scene, dice, replace(shot, ballistic_skill=ballistic_skill, weapon_skill=weapon_skill))


_TABLE: dict[str, Callable[[TitanScene, UnitDice, Titan], Interruptions | None]] = {
    "Haughty": lambda scene, dice, titan: None,
    "Stalwart": _stalwart,
    "Impetuous": _impetuous,
    "Belligerent": _belligerent,
    "Predatory": _predatory,
    "Wrathful": _wrathful,
}
RESULTS = tuple(_TABLE)  # By the face of a D6.
