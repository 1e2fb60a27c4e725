"""The game's `WeaponTrials`. No damage tables ship, so harm is counted as the rolls that would be made on them."""

from typing import Any

from msgspec.structs import replace

from rules_core.battle.entries import Entry
from rules_core.battle.odds_rules import TARGET, Choice, Toll, WeaponTrials, trial_entries
from rules_core.battle.state import Track
from rules_core.dice import MOST_DICE, Answer, Question
from rules_core.documents import Json
from rules_core.forms import Option, Terminal
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.tables import HULL
from rules_core.titan_legions.battle.units import Scene, State
from rules_core.titan_legions.figures import Figures, Shot, Weapon

_CENTIMETRES = {"close": 15, "short": 25, "long": 75}  # The game has no range bands, so these are ours.
_HARM = "harm"  # A track that only a trial's target has.
_MIDDLING_FACE = 4
_HOUSE_SAVE = 2  # For each die of the save.


class LegionsTrials(WeaponTrials[Figures]):
    ranges = tuple(Option(band, f"{distance}cm") for band, distance in _CENTIMETRES.items())
    measures = {
        "mean_shields_lost": "Shields stripped",
        "mean_damage": "Damage rolls",
        "damaged": "At least one",
        "destroyed": "Kill",
    }
    left_out = (
        "What a damage roll does, and so a weapon’s damage bonus, counts only if your club has entered damage tables.",
        f"Unless your club has entered its locations, each hit strikes the hull, at a house save of {_HOUSE_SAVE}+ "
        f"({2 * _HOUSE_SAVE}+ on 2D6).",
        "A template touches only the target, and one that scatters hits nobody.",
        f"Neither Titan has orders. A Gargant has rolled a {_MIDDLING_FACE} for its power fields.",
    )

    def set_up(self, forces: Any, force: Json, against: str, *, shields: bool) -> list[Json]:
        target = {"cards": [{"id": TARGET, "card": against}]}
        start, *rest = trial_entries(force, target, shields=shields)
        fields = {"type": "power-fields", "unit": TARGET, "answers": {"fields": [_MIDDLING_FACE]}}
        return [start, fields, *rest] if forces.muster(target)[0].figures.shield_die else [start, *rest]

    def shots(self, state: State, terminal: Terminal, attack: Json) -> list[Choice]:
        weapon, distance = state.units[attack["unit"]].figures.weapons[attack["weapon"]], _CENTIMETRES[attack["range"]]
        if not weapon.shots:
            raise Refusal("cannot_shoot", f"Cannot fire: it is {'for close combat' if weapon.melee else 'equipment'}.")
        shots = weapon.shots[:1] if weapon.special == "cluster-buster" else weapon.shots
        if not (reaching := [shot for shot in shots if _reaches(weapon, shot, distance)]):
            raise Refusal("out_of_range", "Cannot fire at this range.")
        entry = attack | {"range": distance}
        return [Choice(weapon.name, shot.name.capitalize(), entry | {"shot": shot.name}) for shot in reaching]

    def plain(self, state: State) -> State:
        target = state.units[TARGET]
        bounds, tracks = target.bounds | {_HARM: Track(high=MOST_DICE)}, target.tracks | {_HARM: 0}
        return replace(state, units=state.units | {TARGET: replace(target, bounds=bounds, tracks=tracks)})

    def assumed(self, scene: Scene, question: Question) -> Answer | None:
        """Counts each damage roll, answers for a datacard that is not entered, and skips what cannot matter."""
        name, target = question.name.rpartition("/")[2], scene.unit(TARGET)
        if name == "location" and any(option.value == HULL for option in question.options):
            return HULL
        if name == "armour":
            return str(_HOUSE_SAVE * target.figures.save_dice)
        if name == "damage" and question.text.startswith(f"Damage to {target.name},"):
            scene.move(TARGET, _HARM, 1)
            return None if target.figures.tables else [1]
        return [1] * question.count if name == "distance" else None

    def toll(self, before: State, after: State, entry: Entry, *, settled: bool) -> Toll:
        was, now = before.units[TARGET], after.units[TARGET]
        lost = units.shields(was) - units.shields(now)
        return Toll(shields_lost=lost, damage=now.tracks[_HARM], destroyed=bool(now.loss))


def _reaches(weapon: Weapon, shot: Shot, distance: int) -> bool:
    """A missile has any range. A plain template with none is laid from the gun, so it is for short range."""
    if shot.template and not (shot.range or weapon.special):
        return distance <= _CENTIMETRES["short"]
    return shot.min_range <= distance <= (shot.range or distance)
