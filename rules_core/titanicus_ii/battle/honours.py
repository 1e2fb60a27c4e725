"""Battle honours in this game, which has none of its own: every effect is a house rule."""

from functools import cache

from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.crews.house_boons import house_boons
from rules_core.crews.records import Berth, Honour
from rules_core.data_files import shipped_file
from rules_core.titanicus_ii.figures import Figures

_MOST = {"speed": 200, "shields": 24}  # What a stored profile can hold.


@cache
def _effects() -> tuple[Boon, ...]:
    return shipped_file("rules_core.titanicus_ii.battle", "honours.toml", dict[str, tuple[Boon, ...]])["boons"]


def boons_of(honour: Honour, berth: Berth) -> tuple[Boon, ...]:
    return tuple(house_boons(honour, berth, _effects()))


def fitted(figures: Figures, boons: tuple[Boon, ...]) -> Figures:
    raised = {
        name: min(most, getattr(figures.profile, name) + sum(boon.amount for boon in boons if boon.on == name))
        for name, most in _MOST.items()
    }
    return replace(figures, profile=replace(figures.profile, **raised))
