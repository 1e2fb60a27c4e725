"""Which game a typed list is for. Several have a Reaver with a Gatling Blaster, so the first may be wrong."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rules_core.force_rules.typed.vocabulary import key_of
from rules_core.refusal import Refusal
from rules_core.rosters import Imported, Roster
from rules_core.ruleset import Ruleset

_HEADING_LINES = 5


def games_to_try(roster: Roster, games: Sequence[Ruleset[Any]], chosen: Collection[str]) -> Sequence[Ruleset[Any]]:
    """The usual game is the first of `games`. Another takes the list only if it is named, `chosen` or plainly meant."""
    if not roster.lines:
        return games
    # Answers are left out, so that giving one never moves the list to another game.
    bare, usual = replace(roster, answers={}, keep_unknown=False), games[0]
    # Only the heading is tried for a name, so that a game keeps a list of its own that it must refuse.
    heading = replace(bare, lines=roster.lines[:_HEADING_LINES])
    named = [game for game in games[1:] if _is_named(game, heading)]
    if meant := named or [game for game in games if game.id in chosen]:
        return [*meant, usual]
    others = [(game, read) for game in games[1:] if (read := _reading(game, bare))]
    if named := [game for game, read in others if read.names_its_game]:
        return named
    others.sort(key=lambda other: len(other[1].notices))
    if not others or (others[1:] and len(others[0][1].notices) == len(others[1][1].notices)):
        return [usual]
    (game, read), first = others[0], _reading(usual, bare)
    if first is None:
        return [usual, game]
    cards = {key_of(card["name"]) for kind in game.forces.cards() for card in kind.cards}
    has_what_is_asked = any(key_of(question.written) in cards for question in first.questions)
    return [game] if has_what_is_asked and len(read.questions) < len(first.questions) else [usual]


def _is_named(game: Ruleset[Any], heading: Roster) -> bool:
    readings = (_reading(game, replace(heading, lines=(line,))) for line in heading.lines)
    return any(read and read.names_its_game for read in readings)


def _reading(game: Ruleset[Any], roster: Roster) -> Imported | None:
    with suppress(Refusal):  # It is given again if this game is the one that is tried.
        return game.forces.import_roster(roster)
    return None
