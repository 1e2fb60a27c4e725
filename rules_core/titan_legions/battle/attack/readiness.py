"""Whether a weapon may fire, and what firing uses up. Rules of sequence only warn, since a log may have gaps."""

from dataclasses import dataclass

from rules_core.names import counted, listed, name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import contact, units
from rules_core.titan_legions.battle.attack.declaration import Attack
from rules_core.titan_legions.battle.emperors import guns
from rules_core.titan_legions.battle.honours import has_boon
from rules_core.titan_legions.battle.units import FROZEN, ROOTED, Scene, Unit, rule
from rules_core.titan_legions.figures import Shot, Weapon

FIRED = units.TURN + "fired "  # Followed by a mount: the dice that it has fired this turn.
FOUGHT = units.TURN + "fought with "  # Followed by a mount.
DRAINED = units.TURN + "drained"  # The mount of the plasma weapon that took all its power.
MODE = units.TURN + "mode "  # Followed by the name of a `one-mode` weapon: the shot that it has fired.
LAST_FIRED = "last fired "  # Followed by a Gutbuster's mount: the turn.
PLASMA_HUNGRY = ("plasma-cannon", "plasma-destructor")
HELLSTORM_TEMPLATES = 4


@dataclass(frozen=True, kw_only=True)
class Power:
    """What an Emperor Titan's plasma or a Mega-Gargant's krew gives a weapon, in place of its card."""

    dice: int | None = None
    modifiers: tuple[tuple[int, str], ...] = ()  # To hit.
    moved: bool = False


def shot_of(weapon: Weapon, attack: Attack) -> Shot:
    """The one named, or else the first that reaches."""
    if not weapon.shots:
        raise Refusal("cannot_shoot", f"The {weapon.name} does not shoot. Pick another weapon.")
    if attack.shot:
        named = [shot for shot in weapon.shots if name_key(shot.name) == name_key(attack.shot)]
        if not named:
            names = [shot.name for shot in weapon.shots if shot.name]
            cure = f"Use {listed(names)}." if names else "Leave “shot” out."
            raise Refusal("unknown_shot", f"The {weapon.name} has no shot “{attack.shot}”. {cure}")
        return named[0]
    if len(weapon.shots) == 1 or weapon.special == "cluster-buster":
        return weapon.shots[0]
    banded = not weapon.special and not any(shot.template for shot in weapon.shots)
    if banded and attack.range not in (None, "close", "short", "long"):
        return next((shot for shot in weapon.shots if in_range(shot, attack)), weapon.shots[-1])
    names = [shot.name for shot in weapon.shots]
    raise Refusal("shot_needed", f"Say how the {weapon.name} fires: give “shot” as {listed(names)}.")


def in_range(shot: Shot, attack: Attack) -> bool:
    if attack.range is None or isinstance(attack.range, str):
        return attack.range != "beyond"
    return attack.range >= shot.min_range and (not shot.range or attack.range <= shot.range)


def segment_of(unit: Unit, weapon: Weapon) -> str | None:
    """The phase in which it fires this turn, by its plasma, speed or order. None if it may not fire."""
    if weapon.special == "weirdboy":
        return "psychic"
    by_datacard = guns.segment(unit, weapon) if unit.figures.plasma or unit.figures.krew else None
    ordered = by_datacard or units.fire_segment(unit)
    if not ordered and units.order(unit) == "charge" and has_boon(unit, "charge fire"):
        ordered = "advance-fire"
    return "first-fire" if ordered and "first-fire" in weapon.traits else ordered


def check(scene: Scene, unit: Unit, mount: str, attack: Attack) -> None:
    weapon = unit.figures.weapons[mount]
    segment = segment_of(unit, weapon)
    if attack.target is not None:
        contact.check_shot(scene, unit, scene.unit(attack.target), segment)
    if contact.kept_from_firing(scene.state, unit, mount):
        message = f"{unit.name} is in a transport, and cannot fire from it. Disembark first."
        scene.forbid("in_transport", message, source=rule("Transporting Troops"))
    if (state := units.weapon_state(unit, mount)) != "ready":
        message = f"The {weapon.name} of {unit.name} is {state.replace('-', ' ')}. Fire another weapon."
        scene.forbid("weapon_out", message, source=rule("Battle Damage"))
    elif (left := units.shots_left(unit, mount)) is not None and attack.templates > left:
        message = f"The {weapon.name} has {counted(left, 'shot')} left. Fire no more than that."
        scene.forbid("no_ammunition", message, source=rule(weapon.name))
    most = {"hellstorm": HELLSTORM_TEMPLATES, "havoc": weapon.ammo or 6}.get(weapon.special, 1)
    if attack.templates > most:
        message = f"The {weapon.name} lays at most {counted(most, 'template')} by choice. Give fewer."
        scene.forbid("too_many_templates", message, source=rule(weapon.name))
    if units.SHUT_DOWN in unit.marks and not unit.figures.plasma:
        message = f"{unit.name} has shut its reactor down. Repair it before firing."
        scene.forbid("shut_down", message, source=rule("Emergency Reactor Shutdown"))
    if "indirect" in attack.options and "direct-only" in weapon.traits:
        message = f"The {weapon.name} cannot fire indirectly. Pick a target in sight."
        scene.forbid("direct_only", message, source=rule(weapon.name))
    if "unseen" in attack.options and "indirect" not in attack.options:
        message = "A target must be in sight and in arc. Pick another, or fire a barrage indirectly."
        scene.forbid("unseen", message, source=rule("Line of Sight"))
    if "not-nearest" in attack.options:
        message = "A command unit can be shot only if it is the nearest enemy of its type. Pick another target."
        scene.forbid("not_nearest", message, source=rule("Firing at Command Units"))
    if (side := units.commanded_by(unit)) != unit.side and attack.target and scene.unit(attack.target).side == side:
        scene.warn(f"{unit.name} is harpooned: {scene.side(side).name} picks its targets this turn.")
    _warn_of_timing(scene, unit, weapon, attack, segment)
    _warn_of_drains(scene, unit, mount, weapon)
    if "one-mode" in weapon.traits:
        _keep_to_one_mode(scene, unit, weapon, shot_of(weapon, attack))


def _keep_to_one_mode(scene: Scene, unit: Unit, weapon: Weapon, shot: Shot) -> None:
    if (chosen := unit.marks.get(MODE + weapon.name, shot.name)) != shot.name:
        scene.warn(f"{unit.name} has fired a {weapon.name} as “{chosen}”, and both use one mode in a turn.")
    scene.mark(unit.id, MODE + weapon.name, chosen)


def _warn_of_timing(scene: Scene, unit: Unit, weapon: Weapon, attack: Attack, segment: str | None) -> None:
    phase = scene.state.phase
    needs_first_fire = weapon.special == "vortex" or ("indirect" in attack.options and weapon.special != "krooz")
    if segment is None:
        scene.warn(f"{unit.name} may not fire on its orders.")
    elif "snap" in attack.options:
        if "snap-fire" not in weapon.traits or segment != "first-fire":
            scene.warn("Snap fire needs a snap-fire weapon that is able to fire first.")
    elif needs_first_fire and segment != "first-fire":
        scene.warn(f"{unit.name} must be able to fire first to fire the {weapon.name} like this.")
    elif phase and phase != segment:
        scene.warn(f"The {weapon.name} of {unit.name} fires in the {units.PHASES.labels[segment].lower()}.")
    if unit.marks.get(FROZEN) == str(scene.state.round):
        scene.warn(f"{unit.name} is immobilised, and may do nothing this turn.")


def _warn_of_drains(scene: Scene, unit: Unit, mount: str, weapon: Weapon) -> None:
    others = [mark for mark in unit.marks if mark.startswith(FIRED) and mark != FIRED + mount]
    if unit.marks.get(DRAINED, mount) != mount or (weapon.special in PLASMA_HUNGRY and others):
        scene.warn(f"{unit.name} may fire no other weapon in the same turn as a plasma cannon or destructor.")
    if unit.marks.get(LAST_FIRED + mount) == str(scene.state.round - 1):
        scene.warn(f"The {weapon.name} fired last turn, and is still reloading.")
    if FOUGHT + mount in unit.marks:
        scene.warn(f"The {weapon.name} has fought this turn, so it may not also shoot.")


def spend(scene: Scene, unit: Unit, mount: str, attack: Attack, *, fired: int, has: int) -> None:
    """Counts `fired` of the dice that the weapon `has` this turn, and its ammunition."""
    weapon, turn = unit.figures.weapons[mount], scene.state.round
    mark = FIRED + mount + (f" {name_key(attack.shot)}" if weapon.special == "annihilator" else "")
    before = int(unit.marks.get(mark, "0"))
    if before + fired > has:
        scene.warn(f"The {weapon.name} of {unit.name} has already fired this turn.")
    scene.mark(unit.id, mark, str(before + fired))
    if weapon.ammo:
        scene.move(unit.id, f"{mount}.used", attack.templates)
    if weapon.special == "blastgun":
        scene.move(unit.id, f"{mount}.charge", -fired)
    if weapon.special == "gutbuster":
        scene.mark(unit.id, LAST_FIRED + mount, str(turn))
    if weapon.special in PLASMA_HUNGRY:
        scene.mark(unit.id, DRAINED, mount)
    if weapon.special == "plasma-destructor":
        scene.mark(unit.id, ROOTED, str(turn + 1))
        scene.say(f"{unit.name} may not move next turn.")
