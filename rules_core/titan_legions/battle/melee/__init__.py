"""Close combat: contact and pinning, fights, close combat weapons and boarding."""

from rules_core.battle.entries import Entry
from rules_core.titan_legions.battle.melee import boarding, engagement, fights, krew_losses, swings
from rules_core.titan_legions.battle.melee.entries import Boarding, Disengage, Engage, Fight, KrewHit, Occupy, Swing
from rules_core.titan_legions.battle.melee.offers import forms, in_force
from rules_core.titan_legions.battle.units import Table

__all__ = ["ACTIONS", "QUESTIONS", "forms", "in_force", "resolve"]

ACTIONS: tuple[type[Entry], ...] = (Engage, Disengage, Fight, Swing, Boarding, Occupy, KrewHit)
QUESTIONS = frozenset(
    {"fight", "defence", "blow", "grab", "slip", "burner", "whip", "jolt", "war-cry", "nerve", "caf", "fixed-save"}
    | {"location", "crushed", "inside", "models", "building", "building-save"}
)


def resolve(scene: Table, entry: Entry) -> None:
    match entry:
        case Engage():
            engagement.engage(scene, entry)
        case Disengage():
            engagement.disengage(scene, entry)
        case Fight():
            fights.fight(scene, entry)
        case Swing():
            swings.swing(scene, entry)
        case Boarding():
            boarding.board(scene, entry)
        case Occupy():
            boarding.occupy(scene, entry)
        case KrewHit():
            krew_losses.krew_hit(scene, entry)
