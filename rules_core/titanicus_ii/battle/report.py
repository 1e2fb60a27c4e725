"""How a battle report reads this game."""

from rules_core.battle.entries import Entry
from rules_core.battle.lens import Lens, Source
from rules_core.titanicus_ii.battle.attack.close_combat import Fight
from rules_core.titanicus_ii.battle.attack.declarations import Attack
from rules_core.titanicus_ii.battle.attack.shots import Support
from rules_core.titanicus_ii.battle.units import SHIELDS, SYSTEMS, State, Titan, weapon_track
from rules_core.titanicus_ii.figures import Figures


def _harm(before: Titan, after: Titan) -> dict[str, int]:
    worse = {track: max(0, value - before.tracks[track]) for track, value in after.tracks.items()}
    return {
        "Shields": max(0, before.tracks[SHIELDS] - after.tracks[SHIELDS]),
        "Systems": sum(worse[system] for system in SYSTEMS),
        "Weapons": sum(worse[weapon_track(mount)] for mount in after.figures.weapons),
    }


def _source(state: State, action: Entry) -> Source | None:
    match action:
        case Attack():
            berth = state.units[action.unit].card.berth
            return Source(action.unit, berth.mounts.get(berth.mount_named(action.weapon) or "", action.weapon))
        case Fight():
            return Source(None, "Close combat")  # Both Titans strike in the one entry.
        case Support():
            return Source(None, "Detachments")
    return None


LENS: Lens[Figures] = Lens(
    trials={"hit": "To hit", "shield": "Against shields", "damage": "Damage", "repair": "Repairs"},
    failures=frozenset(("miss", "holds", "no damage", "failed")),
    harms=("Shields", "Systems", "Weapons"),
    harm=_harm,
    source=_source,
)
