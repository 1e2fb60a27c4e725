"""Vortex templates, which stay on the table and drift."""

from rules_core.names import counted
from rules_core.titanicus.battle.attack.shields import take_hits
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.banners import exposed, models_caught
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, standing

SCATTER_DIE = ("hit", "hit", "arrow", "arrow", "arrow", "arrow")
STRENGTH = 10


def open_vortices(state: TitanState) -> int:
    return int(state.marks.get("vortices", 0))


def add_vortices(scene: TitanScene, count: int) -> None:
    left = open_vortices(scene.state) + count
    scene.mark(None, "vortices", str(left) if left else None)


def engulf(
    scene: TitanScene, dice: UnitDice, unit_id: str, *, touches: int = 1, by: str | None = None, arc: str | None = None
) -> Interruptions:
    """D3+1 hits for each template that touches a model."""
    titan = scene.unit(unit_id)
    if standing(titan):
        text = f"Vortex on {titan.name}: D3+1 hits"
        side = scene.state.opponent_of(titan.side)
        count = touches + sum(dice.pool(dice.name("hits"), text, count=touches, sides=3, side=side))
        scene.say(f"Vortex: {counted(count, 'hit')} on {titan.name}.")
        hits = Hits(count=count, strength=STRENGTH, cause="Vortex", by=by, bypass=True, voids_only=True, arc=arc)
        yield from take_hits(scene, dice, unit_id, hits)


def drift(scene: TitanScene, dice: UnitDice) -> Interruptions:
    for number in range(1, open_vortices(scene.state) + 1):
        if dice.face(dice.name("vortex"), f"Vortex {number}: Scatter die", faces=SCATTER_DIE) == "hit":
            add_vortices(scene, -1)
            scene.say(f"Vortex {number} closes.")
            continue
        inches = dice.optional_die("drift", f"Inches that Vortex {number} drifts", side="")
        scene.say(f'Vortex {number} drifts {inches or "D6"}".')
        for unit_id in dice.who_all("caught", f"Who does Vortex {number} touch?", exposed(scene.state), side=""):
            touches = models_caught(dice, scene.unit(unit_id), f"Vortex {number}")
            yield from engulf(scene, dice.of(unit_id), unit_id, touches=touches)
