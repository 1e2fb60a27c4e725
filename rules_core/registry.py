"""The games on offer: those that ship, and any that an installed package adds. See docs/extending.md."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from rules_core.battle.odds_rules import OddsRules
from rules_core.catalogue.game_data import Comparison, DataFile
from rules_core.names import listed
from rules_core.refusal import BrokenGame, Refusal, Unreadable
from rules_core.ruleset import Ruleset
from rules_core.titan_legions.ruleset import TITAN_LEGIONS
from rules_core.titanicus.ruleset import TITANICUS
from rules_core.titanicus_ii.ruleset import TITANICUS_II

ENTRY_POINTS = "titanledger.rulesets"

# The first is the one that forms offer by default.
_SHIPPED: dict[str, Ruleset[Any]] = {game.id: game for game in (TITANICUS, TITAN_LEGIONS, TITANICUS_II)}


def rulesets() -> tuple[Ruleset[Any], ...]:
    return tuple(_all().values())


def ruleset_named(name: object) -> Ruleset[Any]:
    # Searching the installed packages takes a while, and most commands never need to.
    if isinstance(name, str) and (game := _SHIPPED.get(name) or _all().get(name)):
        return game
    cause = "No ruleset is named" if name is None else f"There is no ruleset {name!r}"
    raise Unreadable("unknown_ruleset", f"{cause}. Set “ruleset” to {listed(_all())}.")


def odds_rules(ruleset: Ruleset[Any]) -> OddsRules[Any]:
    if ruleset.odds is None:
        games = listed((game.name for game in rulesets() if game.odds), "and")
        raise Refusal("no_odds", f"Odds are worked out for {games}, but not for {ruleset.name}.")
    return ruleset.odds


def compare_catalogue(files: Sequence[DataFile]) -> Comparison:
    """How one or more data files differ from the shipped catalogue of the game that they are for."""
    comparers = {game.comparer.system_id: game.comparer for game in rulesets() if game.comparer}
    system = files[0].system_id
    for file in files:
        if file.system_id != system or system not in comparers:
            cause = f"{file.name}: “{file.title[:200]}” is data for another game."
            games = listed(game.name for game in rulesets() if game.comparer)
            raise Unreadable("other_game", f"{cause} Give files for {games}.")
    return comparers[system].compare(files)


@cache
def _all() -> dict[str, Ruleset[Any]]:
    from importlib.metadata import entry_points  # Slow to import.

    games = dict(_SHIPPED)
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        what, cure = f"The installed game “{point.name}” ({point.value})", "Mend its package, or uninstall it."
        try:
            game = point.load()
        except Exception as error:
            raise BrokenGame(f"{what} cannot be loaded: {type(error).__name__}: {error}. {cure}") from error
        if not isinstance(game, Ruleset):
            raise BrokenGame(f"{what} is not a Ruleset. {cure}")
        if games.setdefault(game.id, game) is not game:
            raise BrokenGame(f"{what} has the id “{game.id}”, as {games[game.id].name} does. {cure}")
    return games
