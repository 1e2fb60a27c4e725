"""How a battle report reads this game."""

from rules_core.battle.entries import Entry
from rules_core.battle.lens import Lens, Source
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.declaration import Attack
from rules_core.titan_legions.battle.damage.incoming import Damage, FireTable, Hit
from rules_core.titan_legions.battle.units import State, Unit
from rules_core.titan_legions.figures import Figures

SHIELDS, LOCATIONS, FIRES, MODELS = "Shields", "Locations", "Fires", "Models"


def _harm(before: Unit, after: Unit) -> dict[str, int]:
    def fall(track: str) -> int:
        return before.tracks.get(track, 0) - after.tracks.get(track, 0)

    rank = units.CONDITIONS.index
    worse = sum(rank(now) > rank(units.condition(before, place)) for place, now in units.harmed(after).items())
    changes = {SHIELDS: fall("shields"), LOCATIONS: worse, FIRES: -fall("fires"), MODELS: fall("models")}
    return {kind: amount for kind, amount in changes.items() if amount > 0}


def _source(state: State, action: Entry) -> Source | None:
    match action:
        case Attack():
            return Source(action.unit, _weapon_name(state.units[action.unit], action.weapon))
        case Hit() | Damage():
            return Source(action.by, "Other hits")
        case FireTable():
            return Source(None, "Fires")
    return None


def _weapon_name(unit: Unit, given: str) -> str:
    """An older log may name a weapon that these rules do not find."""
    try:
        return unit.figures.weapons[units.mount_named(unit, given)].name
    except Refusal:
        return given


LENS: Lens[Figures] = Lens(
    trials={"hit": "To hit", "holo": "Saves", "fixed-save": "Saves", "psychic-save": "Saves"},
    failures=frozenset(("miss", "failed")),
    harms=(SHIELDS, LOCATIONS, FIRES, MODELS),
    harm=_harm,
    source=_source,
)
