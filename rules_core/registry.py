"""The games on offer."""

from collections.abc import Callable, Sequence
from typing import Any

from rules_core.game_data import Comparison, DataFile
from rules_core.names import listed
from rules_core.odds.shapes import OddsRules
from rules_core.refusal import Refusal, Unreadable
from rules_core.ruleset import Ruleset
from rules_core.titan_legions.ruleset import TITAN_LEGIONS
from rules_core.titanicus.comparing.compare import compare as compare_titanicus
from rules_core.titanicus.importing.community import SYSTEM_ID as TITANICUS_SYSTEM
from rules_core.titanicus.ruleset import TITANICUS
from rules_core.titanicus_ii.ruleset import TITANICUS_II

# The first is the one that forms offer by default.
_GAMES: tuple[Ruleset[Any], ...] = (TITANICUS, TITAN_LEGIONS, TITANICUS_II)
_RULESETS = {game.id: game for game in _GAMES}
# By the id of a BattleScribe game system.
_COMPARERS: dict[str, Callable[[Sequence[DataFile]], Comparison]] = {TITANICUS_SYSTEM: compare_titanicus}


def rulesets() -> tuple[Ruleset[Any], ...]:
    return _GAMES


def ruleset_named(name: object) -> Ruleset[Any]:
    if isinstance(name, str) and name in _RULESETS:
        return _RULESETS[name]
    cause = "No ruleset is named" if name is None else f"There is no ruleset {name!r}"
    raise Unreadable("unknown_ruleset", f"{cause}. Set “ruleset” to {listed(_RULESETS)}.")


def odds_rules(ruleset: Ruleset[Any]) -> OddsRules[Any]:
    if ruleset.odds is None:
        games = listed((game.name for game in rulesets() if game.odds), "and")
        raise Refusal("no_odds", f"Odds are worked out for {games}, but not for {ruleset.name}.")
    return ruleset.odds


def compare_catalogue(files: Sequence[DataFile]) -> Comparison:
    """How one or more data files differ from the shipped catalogue of the game that they are for."""
    system = files[0].system_id
    for file in files:
        if file.system_id != system or system not in _COMPARERS:
            cause = f"{file.name}: “{file.title[:200]}” is data for another game."
            raise Unreadable("other_game", f"{cause} Give files for {TITANICUS.name}.")
    return _COMPARERS[system](files)
