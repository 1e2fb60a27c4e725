"""What lingers from turn to turn: kustom fields, harpoons, vortices and a blastgun's charge."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.battle.state import Track
from rules_core.dice import AS_A_TOTAL
from rules_core.forms import EntryForm
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.salvos import ask_covered
from rules_core.titan_legions.battle.attack.shots import OPEN_VORTEX
from rules_core.titan_legions.battle.attack.special_weapons import HARPOONED, engulf
from rules_core.titan_legions.battle.attack.to_hit import carries
from rules_core.titan_legions.battle.damage import buildings
from rules_core.titan_legions.battle.damage.blows import Blow, nth, passes, summed
from rules_core.titan_legions.battle.damage.defences import FIELD_OFF, kustom_field_up
from rules_core.titan_legions.battle.damage.tables import damage_roll
from rules_core.titan_legions.battle.units import CONTROLLED, FROZEN, ROOTED, Scene, State, Unit
from rules_core.titan_legions.figures import Figures

FIELD_TURNS = "field turns"
OVERHEATS = 10


class KustomField(Entry, frozen=True, kw_only=True, tag="kustom-field"):
    unit: str
    off: bool = False


class Harpoon(Entry, frozen=True, kw_only=True, tag="harpoon"):
    unit: str


class Vortex(Entry, frozen=True, kw_only=True, tag="vortex"):
    unit: str  # Whose missile made it.


def tracks(figures: Figures) -> dict[str, Track]:
    guns = {mount: gun.shots[0] for mount, gun in figures.weapons.items() if gun.special == "blastgun" and gun.shots}
    return {f"{mount}.charge": Track(high=shot.dice, start=shot.dice) for mount, shot in guns.items()}


def begin_phase(scene: Scene) -> None:
    """Recharges blastguns, and names the rolls that fall due."""
    phase = scene.state.phase
    for unit in scene.state.units.values():
        if phase == "end" and OPEN_VORTEX in unit.marks:
            scene.say(f"Roll for the vortex of {unit.name}.")
        if phase == "end" and not unit.loss:
            for track in tracks(unit.figures):
                scene.move(unit.id, track, 2 if units.order(unit) == "first-fire" else 1)
        if phase == "movement" and not unit.loss and str(scene.state.round) in map(unit.marks.get, (ROOTED, FROZEN)):
            scene.say(f"{unit.name} may not move this turn.")
        if phase == "orders" and not unit.loss:
            if kustom_field_up(unit):
                scene.say(f"{unit.name} must roll for its kustom force field, or switch it off.")
            if HARPOONED in unit.marks:
                scene.say(f"Roll for the harpoon in {unit.name}.")


def run_field(scene: Scene, entry: KustomField) -> None:
    unit = units.standing_unit(scene, entry.unit)
    if not kustom_field_up(unit):
        raise Refusal("no_field", f"{unit.name} has no kustom force field running. Once off, it stays off.")
    scene.summary = f"{unit.name} {'switches off' if entry.off else 'runs'} its kustom force field."
    if entry.off:
        scene.mark(unit.id, FIELD_OFF, "yes")
        return
    turns = int(unit.marks.get(FIELD_TURNS, "0")) + 1
    scene.mark(unit.id, FIELD_TURNS, str(turns))
    heat = summed(scene, unit, "overheat", f"The generator overheats on {OVERHEATS}+", scene.dice, count=turns)
    scene.say(f"The generator rolls {heat}: {'it overheats' if heat >= OVERHEATS else 'safe'}.")
    if heat >= OVERHEATS:
        damage_roll(scene, unit.id, "force-field", scene.dice, by=None)


def work_harpoon(scene: Scene, entry: Harpoon) -> None:
    unit = units.standing_unit(scene, entry.unit)
    if HARPOONED not in unit.marks:
        raise Refusal("no_harpoon", f"No harpoon is lodged in {unit.name}. Log the attack first.")
    firer = scene.unit(unit.marks[HARPOONED])
    scene.summary = f"The harpoon in {unit.name}."
    if passes(scene, firer, "harpoon", "The harpoon takes control", scene.dice, count=1, needs=2):
        scene.mark(unit.id, CONTROLLED, firer.side)
        scene.summary = f"{scene.side(firer.side).name} controls {unit.name} this turn."
    else:
        scene.mark(unit.id, HARPOONED, None)
        scene.summary = f"The harpoon falls out of {unit.name}."


def drift_vortex(scene: Scene, entry: Vortex) -> None:
    unit = scene.unit(entry.unit)
    if OPEN_VORTEX not in unit.marks:
        raise Refusal("no_vortex", f"{unit.name} has no vortex on the table. Log the attack first.")

    def does(face: int) -> str:
        return ("dissipates", "stays", "drifts")[(face - 1) // 2]

    dice, scene.summary = scene.dice, f"The vortex of {unit.name}."
    outcome = does(dice.die("vortex", "The vortex goes (1-2), stays (3-4) or drifts", sort=does, side=unit.side))
    scene.summary = f"The vortex of {unit.name} {outcome}."
    if outcome == "dissipates":
        scene.mark(unit.id, OPEN_VORTEX, None)
    if outcome == "drifts":
        drift = dice.pool("distance", "How far it drifts", count=2, side=unit.side, asking=AS_A_TOTAL)
        scene.say(f"It drifts {sum(drift)}cm.")
        for unit_id, count in ask_covered(scene, "Who is in its path?", dice, side=unit.side).items():
            for number in range(1, count + 1):
                engulf(scene, scene.unit(unit_id), Blow(), nth(dice.within(unit_id), "model", number))
        if kind := buildings.beneath(dice, "the vortex", side=unit.side):
            buildings.hit_building(scene, unit, kind, None, dice.within("building"), credited=False)


def in_force(state: State, unit: Unit) -> Iterator[str]:
    turn = state.round
    for mark, text in (
        (ROOTED, "Drained: its plasma destructor leaves it no move"),
        (FROZEN, "Immobilised: no action"),
    ):
        if (until := int(unit.marks.get(mark, "0"))) >= turn:
            yield f"{text} {'this' if until == turn else 'next'} turn."
    if CONTROLLED in unit.marks:
        yield f"Harpooned: {state.side(unit.marks[CONTROLLED]).name} controls it this turn."
    if kustom_field_up(unit):
        yield "Kustom force field: it is running."
    if carries(unit, "corvus"):
        yield "Corvus pod: it saves on 2+ if its arm is hit, and its passengers die with it."
    if carries(unit, "deathstrike"):
        yield "Deathstrike cannon: it halves the move, and fires only straight ahead."
    for mount in unit.figures.weapons:
        if (charge := unit.tracks.get(f"{mount}.charge")) is not None:
            yield f"Plasma blastgun ({mount}): {charge} stored."


def _field_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if kustom_field_up(unit):
        yield EntryForm("Run the kustom field", {}, inline=True)
        yield EntryForm("Switch the kustom field off", {"off": True}, inline=True)


KUSTOM_FIELD = EntryKind(KustomField, run_field, questions=("overheat",), unit_forms=_field_forms)
_ROLL_HARPOON = one_tap("Roll for the harpoon", lambda unit: HARPOONED in unit.marks)
HARPOON = EntryKind(Harpoon, work_harpoon, questions=("harpoon",), unit_forms=_ROLL_HARPOON)
_ROLL_VORTEX = one_tap("Roll for the vortex", lambda unit: OPEN_VORTEX in unit.marks)
VORTEX = EntryKind(Vortex, drift_vortex, questions=("vortex",), unit_forms=_ROLL_VORTEX)
