"""What the Advanced Rules add to a declared shot: a banner's dice, a Charge, and a squadron's help."""

from dataclasses import replace

from rules_core.battle.boon_questions import AT
from rules_core.battle.boons import cancelling
from rules_core.boons import Boon
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.attack import last_attack
from rules_core.titanicus.battle.attack.entry import Attack
from rules_core.titanicus.battle.shot import Shot, with_dice
from rules_core.titanicus.battle.special_rules.facts import of_unit
from rules_core.titanicus.battle.units import activations, banners, extra_actions
from rules_core.titanicus.battle.units.checks import advanced_rule
from rules_core.titanicus.battle.units.order_marks import CHARGE, FIRST_FIRE, order_of
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, disabled, squadron_of
from rules_core.titanicus.battle.units.weapons import ARDEX, SMASH, weapon_facts
from rules_core.titanicus.figures import Weapon

INCHES_FOR_A_DIE = 3


def with_knights(scene: TitanScene, entry: Attack, shot: Shot) -> Shot:
    """A banner fires every gun of one kind together."""
    attacker = scene.unit(shot.attacker)
    banner = banners.as_banner(attacker)
    if banner is None:
        if entry.knights is not None or entry.knights_close:
            raise Refusal("not_a_banner", f"{attacker.name} is not a banner. Leave out “knights” and “knights_close”.")
        return shot
    if shot.mount == SMASH:
        _check_smash(scene, entry)
    guns = [1] * banners.knights_left(banner) if shot.mount == SMASH else banners.guns(banner, shot.mount)
    firing = len(guns) if entry.knights is None else entry.knights
    if not 0 < firing <= len(guns):
        have = f"{banner.name} has {counted(len(guns), 'Knight')} left with the {shot.weapon.name}"
        cure = f"Give “knights” from 1 to {len(guns)}" if guns else "Pick another weapon"
        raise Refusal("bad_knights", f"{have}. {cure}.")
    near = entry.knights_close or (firing if shot.close else 0)
    if near > firing:
        raise Refusal("bad_knights", f"Only {firing} can attack, so “knights_close” cannot be {near}. Give fewer.")
    each = shot.weapon.dice
    for more, reason in scene.amounts(banner.id, "gun dice", shot.facts):
        each = max(1, each + more)
        scene.say(f"{more:+} Dice on each gun for {reason}.")
    if near == firing or (shot.close and "melee" in shot.traits):
        return with_dice(replace(shot, range="close"), each * sum(guns[:near]))
    rest = replace(shot, range="short" if shot.close else shot.range, close_dice=each * sum(guns[:near]))
    return with_dice(rest, each * sum(guns[:firing]))


def charge_dice(scene: TitanScene, entry: Attack, shot: Shot) -> int:
    """The extra dice for a Charge. If the entry gives no inches, those of the move just logged are used."""
    attacker = scene.unit(shot.attacker)
    first = activations.noted(scene.state, attacker, "attacked") is None
    ending = "melee" in shot.traits and (first or "extra" in shot.declared)
    inches = entry.charge or ending * float(activations.noted(scene.state, attacker, "charged") or 0)
    moved = activations.noted(scene.state, attacker, "moved") is not None
    if inches or (ending and moved and order_of(attacker) == CHARGE):
        inches += sum(more for more, _ in scene.amounts(attacker.id, "charge inches", shot.facts))
    if inches <= 0:
        return 0
    if "melee" not in shot.traits:
        message = f"A Charge adds dice to a Smash Attack or a Melee weapon, not to the {shot.weapon.name}."
        scene.forbid("not_melee", f"{message} Leave out “charge”.", source=advanced_rule("Orders"))
    if order_of(attacker) != CHARGE:
        scene.warn(f"The log shows no Charge order for {attacker.name}.")
    extra = int(inches // INCHES_FOR_A_DIE)
    scene.say(f'Charging {inches:g}" adds {counted(extra, "die", "dice")}.')
    return extra


def extra_attack(scene: TitanScene, entry: Attack, mount: str, weapon: Weapon) -> Boon | None:
    """The boon that grants this attack outside the unit's activation."""
    unit, mark = scene.unit(entry.unit), f"extra attack {mount}"
    fired = ("fired",) * activations.has_fired(scene.state, unit, mount)
    facts = (*weapon_facts(mount, weapon), *fired, AT + entry.target)
    repeat = activations.noted(scene.state, unit, mark) is not None
    if boon := scene.use_boon(unit.id, extra_actions.ATTACK, facts, limited_only=repeat):
        activations.note(scene, unit.id, mark)
    return boon


def fires_disabled(state: TitanState, titan: Titan, mount: str) -> bool:
    """Whether a boon lets this disabled weapon attack."""
    if not disabled(titan, mount):
        return False
    facts = {*weapon_facts(mount, titan.figures.weapons[mount]), *of_unit(state, titan)}
    return cancelling(titan, "disabled", facts) is not None


def note_attack(scene: TitanScene, shot: Shot) -> None:
    """Weapons that hit by themselves pick their own targets, whatever the crew declared."""
    if shot.mount == ARDEX or "automatic-hits" in shot.traits:
        mark = f"fired {shot.mount} at {shot.target}"
        activations.note_once(scene, shot.attacker, mark, "combat", "fired that at it")
        return
    activations.note_attack(scene, shot.attacker, shot.mount, shot.target)
    last_attack.remember(scene, shot)
    order = order_of(scene.unit(shot.attacker))
    if scene.state.phase == "movement" and order in (FIRST_FIRE, CHARGE):
        activations.note_once(scene, shot.attacker, "attacked", "movement", "made the one attack that its order allows")
        if order == CHARGE and "melee" not in shot.traits:
            scene.warn("A Charge ends in a Smash Attack or a Melee weapon's; other weapons wait for the Combat phase.")


def coordinated(scene: TitanScene, attacker: Titan) -> bool:
    """Whether a declared Coordinated Strike counts."""
    if scene.state.phase == "movement" and order_of(attacker) in (FIRST_FIRE, CHARGE):
        scene.warn("A Coordinated Strike is made in the Combat phase only, so this attack gains nothing from it.")
        return False
    if not squadron_of(scene.state, attacker):
        scene.warn(f"A Coordinated Strike takes two of a squadron, and the log shows no mate of {attacker.name}.")
    return True


def _check_smash(scene: TitanScene, entry: Attack) -> None:
    banner, target = scene.unit(entry.unit), scene.unit(entry.target)
    if not (entry.charge or order_of(banner) == CHARGE) or target.figures.scale > banner.figures.scale:
        message = f"{banner.name} can Smash only as it charges, and only a unit of its own Scale or less."
        scene.forbid("cannot_smash", message, source=banners.SOURCE)
