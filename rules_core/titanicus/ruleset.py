"""Joins the game's two halves, which share nothing but `figures`."""

from rules_core.ruleset import Ruleset
from rules_core.titanicus.battle.rules import TitanicusBattles
from rules_core.titanicus.figures import TitanFigures
from rules_core.titanicus.forces.rules import TitanicusForces

TITANICUS = Ruleset(
    id="titanicus-2018",
    name="Adeptus Titanicus (2018)",
    figures=TitanFigures,
    forces=TitanicusForces(),
    battles=TitanicusBattles(),
)
