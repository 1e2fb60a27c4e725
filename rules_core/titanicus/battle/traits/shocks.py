"""Concussive, Quake and Shock, which follow any hit that gets past the shields, however harmless."""

from rules_core.titanicus.battle.damage import collapse_shields
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.sequence import PHASES
from rules_core.titanicus.battle.terms import Hits
from rules_core.titanicus.battle.titan import SHUTDOWN, Battle, Table, Titan, shut_down

_STAGGERS = ("turns 45° left", "is knocked back", "turns 45° right")


def shake(scene: Table, dice: Rolls, unit_id: str, hits: Hits) -> None:
    if {"concussive", "quake"}.isdisjoint(hits.traits) or scene.cancels(unit_id, "shock"):
        return
    if "concussive" in hits.traits:
        _concuss(scene, dice, scene.unit(unit_id))
    if "quake" in hits.traits:
        quake(scene, unit_id)


def quake(scene: Table, unit_id: str) -> None:
    state = scene.state
    until = state.round + (PHASES.now(state) >= PHASES.moment(state.round, "movement"))
    scene.mark(unit_id, "quaked", str(until))
    scene.say(f"Quake: {scene.unit(unit_id).name} has half Speed until the Movement phase of round {until} ends.")


def shock(scene: Table, dice: Rolls, unit_id: str, *, harmed: bool) -> None:
    titan, needs = scene.unit(unit_id), 3 if harmed else 6
    if shut_down(titan):
        return

    def result(face: int) -> str:
        return "shuts down" if face >= needs else "no effect"

    text = f"Shock on {titan.name}, {needs}+"
    roll = dice.die(dice.name("shock"), text, sort=result, side=scene.state.opponent_of(titan.side))
    scene.say(f"{text}, rolls {roll}: {result(roll)}.")
    if roll >= needs:
        scene.mark(unit_id, "order", SHUTDOWN)
        scene.mark(unit_id, "shocked", "yes")
        collapse_shields(scene, unit_id)


def recover_from_shock(scene: Table, unit_id: str) -> None:
    """A Shutdown from Shock needs no restart: it ends with the round."""
    titan = scene.unit(unit_id)
    if "shocked" in titan.marks and shut_down(titan):
        scene.mark(unit_id, "order", None)
        scene.say(f"{titan.name} recovers from Shock.")
    scene.mark(unit_id, "shocked", None)


def quaked(state: Battle, titan: Titan) -> bool:
    return "quaked" in titan.marks and PHASES.now(state) <= PHASES.moment(int(titan.marks["quaked"]), "movement")


def _concuss(scene: Table, dice: Rolls, titan: Titan) -> None:
    def stagger(face: int) -> str:
        return _STAGGERS[(face - 1) // 2]

    side, text = scene.state.opponent_of(titan.side), f"Concussive on {titan.name}"
    roll = dice.for_the_record("concussive", text, sort=stagger, side=side)
    if roll is None:
        scene.say(f'{text}: roll a D6 at the table. It turns 45° left on 1-2, backs D3" on 3-4, turns right on 5-6.')
    elif roll in (3, 4):
        inches = dice.for_the_record("knockback", f"Inches that {titan.name} is knocked back", sides=3, side=side)
        scene.say(f'{text}, rolls {roll}: it {stagger(roll)} {inches or "D3"}". Log a collision if it meets anything.')
    else:
        scene.say(f"{text}, rolls {roll}: it {stagger(roll)}.")
