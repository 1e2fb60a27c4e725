"""Concussive, Quake and Shock, which follow any hit that gets past the shields, however harmless."""

from rules_core.dice import rolled, succeeds_on
from rules_core.titanicus.battle.hits import Struck
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.order_marks import SHUTDOWN, shut_down
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, collapse_shields

SHOCK_HARMED, SHOCK_UNHARMED = 3, 6
_STAGGERS = ("turns 45° left", "is knocked back", "turns 45° right")


def shake(scene: TitanScene, dice: UnitDice, struck: Struck) -> None:
    """Concussive and Quake are one step, since one use of a special rule spares a Titan both."""
    unit_id, hits = struck.unit, struck.hits
    if scene.cancels(unit_id, "shock"):
        return
    if "concussive" in hits.traits:
        _concuss(scene, dice, scene.unit(unit_id))
    if "quake" in hits.traits:
        quake(scene, unit_id)


def quake(scene: TitanScene, unit_id: str) -> None:
    until = _quake_ends(scene.state)
    scene.mark(unit_id, "quaked", str(until))
    scene.say(f"Quake: {scene.unit(unit_id).name} has half Speed until the Movement phase of round {until} ends.")


def quake_through_shields(scene: TitanScene, attacker: str, unit_id: str, facts: tuple[str, ...]) -> None:
    """For a hit on a shielded enemy, if a boon lets Quake work though the shields held."""
    unit = scene.unit(unit_id)
    if unit.loss or unit.side == scene.unit(attacker).side or unit.marks.get("quaked") == str(_quake_ends(scene.state)):
        return
    if scene.cancels(attacker, "deflected quake", facts) and not scene.cancels(unit_id, "shock"):
        quake(scene, unit_id)


def _quake_ends(state: TitanState) -> int:
    return state.round + (PHASES.now(state) >= PHASES.moment(state.round, "movement"))


def shock(scene: TitanScene, dice: UnitDice, struck: Struck) -> None:
    titan, needs = scene.unit(struck.unit), SHOCK_HARMED if struck.harmed else SHOCK_UNHARMED
    if struck.destroyed or shut_down(titan):
        return
    text, result = f"Shock on {titan.name}, {needs}+", succeeds_on(needs, "shuts down", "no effect")
    roll = dice.die(dice.name("shock"), text, sort=result, side=scene.state.opponent_of(titan.side))
    scene.say(f"{text}{rolled(roll, result(roll))}.")
    if roll >= needs:
        shut_down_for_the_round(scene, titan.id)


def shut_down_for_the_round(scene: TitanScene, unit_id: str) -> None:
    scene.mark(unit_id, "order", SHUTDOWN)
    scene.mark(unit_id, "shocked", "yes")
    collapse_shields(scene, unit_id)


def recover_from_shock(scene: TitanScene, unit_id: str) -> None:
    """A Shutdown from Shock needs no restart: it ends with the round."""
    titan = scene.unit(unit_id)
    if "shocked" in titan.marks and shut_down(titan):
        scene.mark(unit_id, "order", None)
        scene.say(f"{titan.name} recovers from Shock.")
    scene.mark(unit_id, "shocked", None)


def quaked(state: TitanState, titan: Titan) -> bool:
    return "quaked" in titan.marks and PHASES.now(state) <= PHASES.moment(int(titan.marks["quaked"]), "movement")


def _concuss(scene: TitanScene, dice: UnitDice, titan: Titan) -> None:
    def stagger(face: int) -> str:
        return _STAGGERS[(face - 1) // 2]

    side, text = scene.state.opponent_of(titan.side), f"Concussive on {titan.name}"
    roll = dice.optional_die("concussive", text, sort=stagger, side=side)
    if roll is None:
        scene.say(f'{text}: roll a D6 at the table. It turns 45° left on 1-2, backs D3" on 3-4, turns right on 5-6.')
    elif roll in (3, 4):
        inches = dice.optional_die("knockback", f"Inches that {titan.name} is knocked back", sides=3, side=side)
        moves = f'it {stagger(roll)} {inches or "D3"}"'
        scene.say(f"{text}{rolled(roll, moves)}. Log a collision if it meets anything.")
    else:
        scene.say(text + rolled(roll, f"it {stagger(roll)}") + ".")
