"""Every entry that this game adds to the shared ones, in the order in which their forms are offered."""

from rules_core.battle.entry_kinds import EntryKinds
from rules_core.titan_legions.battle import power_fields
from rules_core.titan_legions.battle.attack import attack, upkeep
from rules_core.titan_legions.battle.damage import adjust, incoming, morale, repairs
from rules_core.titan_legions.battle.emperors import helm, krew, plasma, riggers, secrets
from rules_core.titan_legions.battle.melee import boarding, engagement, fights, krew_losses, swings
from rules_core.titan_legions.battle.scoring import objectives, victory
from rules_core.titan_legions.battle.turn import deployment, due, movement, orders, passengers, phases

KINDS = EntryKinds(
    plasma.GENERATE,
    secrets.SECRET_PLASMA,
    plasma.ALLOCATE,
    krew.DRAW,
    krew.POST,
    helm.SPEED_ORDER,
    helm.SHOUT,
    riggers.DAMAGE_CONTROL,
    secrets.REVEAL_DATACARD,
    attack.ATTACK,
    upkeep.VORTEX,
    incoming.HIT,
    incoming.DAMAGE,
    incoming.PSYCHIC,
    upkeep.KUSTOM_FIELD,
    upkeep.HARPOON,
    incoming.FIRE_TABLE,
    engagement.ENGAGE,
    engagement.DISENGAGE,
    fights.FIGHT,
    swings.SWING,
    boarding.BOARDING,
    boarding.OCCUPY,
    krew_losses.KREW_HIT,
    power_fields.POWER_FIELDS,
    phases.PHASE,
    deployment.TERRAIN,
    deployment.TABLE_EDGE,
    orders.ORDER,
    phases.INITIATIVE,
    orders.REVEAL_ORDERS,
    movement.MOVE,
    due.DONE,
    adjust.ADJUST,
    repairs.REPAIR,
    morale.CASUALTIES,
    morale.BROKEN,
    morale.MORALE,
    morale.RALLY,
    passengers.EMBARK,
    passengers.DISEMBARK,
    passengers.TROOPS_HIT,
    objectives.CAPTURE,
    objectives.MISSION_RESULT,
    victory.VICTORY_CHECK,
    victory.AGREED_RESULT,
)
