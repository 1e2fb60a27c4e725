"""Joins the game's two halves, which share nothing but its cards."""

from rules_core.ruleset import Ruleset
from rules_core.titanicus_ii.battle.report_lens import LENS
from rules_core.titanicus_ii.battle.rules import TitanicusIIBattles
from rules_core.titanicus_ii.figures import Figures
from rules_core.titanicus_ii.files.force_file import GAME, RULESET
from rules_core.titanicus_ii.forces.rules import Forces

TITANICUS_II: Ruleset[Figures] = Ruleset(
    id=RULESET, name=GAME, figures=Figures, forces=Forces(), battles=TitanicusIIBattles(), lens=LENS
)
