"""Joins the game's two halves, which share nothing but its cards."""

from rules_core.ruleset import Ruleset
from rules_core.titanicus_ii.battle.reporting import LENS
from rules_core.titanicus_ii.battle.rules import Battles
from rules_core.titanicus_ii.figures import Figures
from rules_core.titanicus_ii.forces.rules import Forces
from rules_core.titanicus_ii.forces.sheet import GAME, RULESET

TITANICUS_II: Ruleset[Figures] = Ruleset(
    id=RULESET, name=GAME, figures=Figures, forces=Forces(), battles=Battles(), lens=LENS
)
