"""Emperor Titans and Mega-Gargants: the entries and datacards that no other unit has.

Other steps ask `guns` what a weapon may do, `plasma.shield_score` what raises a shield, `helm.shouted` about a
Waaagh! and `krew.boxes` who is aboard.
"""

from collections.abc import Callable, Iterator
from typing import Any

from rules_core.battle.entries import Entry
from rules_core.battle.state import Track
from rules_core.forms import EntryForm, Gauge, Switch
from rules_core.names import counted
from rules_core.titan_legions.battle.emperors import (
    actions,
    guns,
    helm,
    krew,
    krew_terminal,
    plasma,
    plasma_terminal,
    riggers,
    secrets,
)
from rules_core.titan_legions.battle.units import Battle, Fighter, Table, standing
from rules_core.titan_legions.figures import Figures

_STEPS: dict[type[Entry], Callable[[Table, Any], None]] = {
    actions.GeneratePlasma: plasma.generate,
    actions.Allocate: plasma.allocate,
    actions.RevealDatacard: secrets.reveal,
    actions.DrawKrew: krew.draw,
    actions.PostKrew: krew.post,
    actions.Speed: helm.order_speed,
    actions.Shout: helm.shout,
    actions.DamageControl: riggers.damage_control,
}
ACTIONS = tuple(_STEPS)
QUESTIONS = frozenset(
    {"plasma", "chambers", "krew", "fields", "shouts", "shout", "spurt", "stands", "mega-weapons"}
    | {"repair", "mend", "fire-fighting"}
)
_MOST_COUNTERS = 9


def tracks(figures: Figures) -> dict[str, Track]:
    core = {plasma.CORE: Track(high=plasma.MOST_STORED)} if figures.plasma else {}
    return core | {f"shouts.{shout}": Track(high=_MOST_COUNTERS) for shout in krew.SHOUTS if figures.krew}


def resolve(scene: Table, entry: Entry) -> None:
    _STEPS[type(entry)](scene, entry)


def on_phase(scene: Table) -> None:
    """Says how far each may move, as the movement phase begins."""
    for unit in standing(scene.state) if scene.state.phase == "movement" else ():
        if plasma.GENERATED in unit.marks:
            scene.say(f"{unit.name}: {plasma.movement(unit)}.")
        elif helm.pace(unit):
            scene.say(f"{unit.name}, {helm.movement(unit)}.")


def forms(state: Battle, unit: Fighter) -> Iterator[EntryForm]:
    if unit.figures.plasma and not unit.loss:
        yield from plasma_terminal.forms(unit, unit.figures.plasma)
    if unit.figures.krew and not unit.loss:
        yield from krew_terminal.forms(state, unit)
    if not unit.loss and state.phase in (None, "orders"):
        yield from secrets.forms(state, unit)


def gauges(state: Battle, unit: Fighter) -> Iterator[Gauge]:
    if unit.figures.plasma:
        yield from plasma_terminal.gauges(unit, unit.figures.plasma)


def switches(state: Battle, unit: Fighter) -> Iterator[Switch]:
    if unit.figures.krew:
        yield from krew_terminal.switches(unit, unit.figures.krew)


def in_force(state: Battle, unit: Fighter) -> Iterator[str]:
    if unit.figures.plasma and not unit.loss:
        yield from plasma_terminal.in_force(unit)
    if unit.figures.krew and not unit.loss:
        yield from krew_terminal.in_force(unit, unit.figures.krew)
        if (left := guns.mega_weapons_left(unit)) is not None:
            yield f"{counted(left, 'more mega weapon')} may fire this turn."
        yield from guns.changed_dice(unit)
