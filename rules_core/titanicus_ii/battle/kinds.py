"""Every entry that this game adds to the shared ones, in the order in which their forms are offered."""

from rules_core.battle.entry_kinds import EntryKinds
from rules_core.titanicus_ii.battle.attack import close_combat, declarations, shots
from rules_core.titanicus_ii.battle.damage import adjust, repairs
from rules_core.titanicus_ii.battle.turn import movement, phases

KINDS = EntryKinds(
    phases.PHASE,
    phases.FIRST_PLAYER,
    movement.MOVE,
    declarations.DECLARE,
    shots.ATTACK,
    shots.SUPPORT,
    close_combat.FIGHT,
    movement.CONTACT,
    repairs.REPAIR,
    adjust.ADJUST,
    phases.DONE,
)
