"""Joins the game's two halves, which share nothing but its cards."""

from rules_core.ruleset import Ruleset
from rules_core.titanicus_ii.battle.attack.trials import TitanicusIITrials
from rules_core.titanicus_ii.battle.report import LENS
from rules_core.titanicus_ii.battle.rules import TitanicusIIBattles
from rules_core.titanicus_ii.figures import Figures
from rules_core.titanicus_ii.force_rules import TitanicusIIForces
from rules_core.titanicus_ii.forces.force_file import GAME, RULESET

TITANICUS_II: Ruleset[Figures] = Ruleset(
    id=RULESET,
    name=GAME,
    figures=Figures,
    forces=TitanicusIIForces(),
    battles=TitanicusIIBattles(),
    lens=LENS,
    weapon_trials=TitanicusIITrials(),
)
