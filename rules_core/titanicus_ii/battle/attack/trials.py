"""The game's `WeaponTrials`."""

from typing import Any

from rules_core.battle.entries import Entry
from rules_core.battle.odds_rules import TARGET, Choice, Toll, WeaponTrials, trial_entries
from rules_core.documents import Json
from rules_core.forms import Option, Terminal
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.battle.attack.shots import AIM
from rules_core.titanicus_ii.battle.units import READY, SHIELDS, State, parts
from rules_core.titanicus_ii.figures import Figures

_CENTIMETRES = {"short": 30, "long": 60}  # The game has no range bands, so these are ours.


class TitanicusIITrials(WeaponTrials[Figures]):
    ranges = tuple(Option(band, f"{distance}cm") for band, distance in _CENTIMETRES.items())
    measures = {"mean_shields_lost": "Shields stripped", "damaged": "Any damage", "destroyed": "Kill"}
    left_out = (
        "Both Titans have moved a little, and the target is in clear sight.",
        "Harm follows the target’s damage chart, which is a house one unless your club has entered its own.",
    )

    def set_up(self, forces: Any, force: Json, against: str, *, shields: bool) -> list[Json]:
        return trial_entries(force, {"cards": [{"id": TARGET, "card": against}]}, shields=shields)

    def shots(self, state: State, terminal: Terminal, attack: Json) -> list[Choice]:
        weapon, distance = state.units[attack["unit"]].figures.weapons[attack["weapon"]], _CENTIMETRES[attack["range"]]
        if not weapon.range:
            raise Refusal("cannot_shoot", "Cannot fire: it is for close combat.")
        if weapon.range < distance:
            raise Refusal("out_of_range", f"Cannot fire at this range: it reaches {weapon.range}cm.")
        entry = attack | {"range": distance, "moved": 1, "target_moved": 1}
        return [Choice(weapon.name, f"Aimed {aim}", entry | {"aim": aim}) for aim in AIM]

    def toll(self, before: State, after: State, entry: Entry, *, settled: bool) -> Toll:
        was, now = before.units[TARGET], after.units[TARGET]
        harmed = bool(now.loss) or any(now.tracks[part] != READY for part in parts(now.figures))
        lost = was.tracks[SHIELDS] - now.tracks[SHIELDS]
        return Toll(shields_lost=lost, damage=int(harmed), destroyed=bool(now.loss))
