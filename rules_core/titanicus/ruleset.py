"""Joins the game's two halves, which share nothing but `figures`."""

from typing import cast

from rules_core.catalogue.game_data import Comparer
from rules_core.ruleset import Ruleset
from rules_core.titanicus.battle.odds import TitanicusOdds
from rules_core.titanicus.battle.report import LENS
from rules_core.titanicus.battle.rules import Figures, TitanicusBattles
from rules_core.titanicus.battle.scoring.final_facts import closing_forms
from rules_core.titanicus.files.community import SYSTEM_ID
from rules_core.titanicus.files.comparison.compare import compare
from rules_core.titanicus.force_rules import TitanicusForces
from rules_core.titanicus.forces.force_file import RULESET

TITANICUS: Ruleset[Figures] = Ruleset(
    id=RULESET,
    name="Adeptus Titanicus (2018)",
    figures=cast(type[Figures], Figures),  # msgspec takes a union wherever it takes a type.
    forces=TitanicusForces(),
    battles=TitanicusBattles(),
    lens=LENS,
    odds=TitanicusOdds(),
    weapon_trials=TitanicusOdds(),
    comparer=Comparer(SYSTEM_ID, compare),
    closing=closing_forms,
)
