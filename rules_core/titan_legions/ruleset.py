"""Joins the game's two halves, which share nothing but `figures`."""

from rules_core.ruleset import Ruleset
from rules_core.titan_legions.battle.attack.trials import LegionsTrials
from rules_core.titan_legions.battle.report import LENS
from rules_core.titan_legions.battle.rules import TitanLegionsBattles
from rules_core.titan_legions.battle.scoring.result_form import closing_forms
from rules_core.titan_legions.figures import Figures
from rules_core.titan_legions.force_rules import LegionsForces
from rules_core.titan_legions.forces.force_file import GAME, RULESET

TITAN_LEGIONS: Ruleset[Figures] = Ruleset(
    id=RULESET,
    name=GAME,
    figures=Figures,
    forces=LegionsForces(),
    battles=TitanLegionsBattles(),
    lens=LENS,
    weapon_trials=LegionsTrials(),
    closing=closing_forms,
)
