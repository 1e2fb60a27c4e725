"""Joins the game's two halves, which share nothing but `figures`."""

from typing import cast

from rules_core.ruleset import Ruleset
from rules_core.titanicus.battle.odds import TitanicusOdds
from rules_core.titanicus.battle.reporting import LENS
from rules_core.titanicus.battle.rules import Figures, TitanicusBattles
from rules_core.titanicus.forces.rules import TitanicusForces

TITANICUS: Ruleset[Figures] = Ruleset(
    id="titanicus-2018",
    name="Adeptus Titanicus (2018)",
    figures=cast(type[Figures], Figures),  # msgspec takes a union wherever it takes a type.
    forces=TitanicusForces(),
    battles=TitanicusBattles(),
    lens=LENS,
    odds=TitanicusOdds(),
)
