"""The public names for using the games from Python. docs/extending.md has an example."""

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.log import Log
from rules_core.engine.summary import Summary, summarise
from rules_core.forces import ForceReport
from rules_core.odds.exact import odds_of
from rules_core.odds.shapes import Odds
from rules_core.refusal import Refusal, Unreadable
from rules_core.registry import ruleset_named, rulesets

__all__ = [
    "ForceReport",
    "Log",
    "Odds",
    "Refusal",
    "Summary",
    "Unreadable",
    "odds_of",
    "read_battle",
    "ruleset_named",
    "rulesets",
    "summarise",
    "write_battle",
]
