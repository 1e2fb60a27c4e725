"""The titles that the logs show, in any game. Each is worked out afresh from the games that count."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from rules_core.campaign.crews.veterans import Outing, Veteran
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.wording import team_names
from rules_core.campaign.season import Season
from rules_core.engine.result import UnitResult
from rules_core.names import counted


class Feat(NamedTuple):
    """A claim to a title. The highest `merit` takes it, and equals share it."""

    merit: tuple[int, ...]
    member: int
    figure: str
    titan: Veteran | None = None


class Title(NamedTuple):
    name: str
    how: str
    feats: list[Feat]


class Evidence:
    """The games that count, and the Titans that fought in them."""

    def __init__(self, season: Season, names: Mapping[int, str]) -> None:
        self.names, barracks = names, season.barracks
        self.games = {each.id: each for each in season.schedule.played()}
        lives = (*barracks.replaced, *barracks.abandoned, *barracks.veterans.values())
        self.titans = [(titan, outings) for titan in lives if (outings := titan.outings[titan.moved_in :])]


def _victims(unit: UnitResult) -> set[str]:
    return {earning.victim for earning in unit.earnings if earning.victim}


def _deadliest(evidence: Evidence) -> Iterator[Feat]:
    for titan, outings in evidence.titans:
        if kills := sum(len(_victims(outing.unit)) for outing in outings):
            yield Feat((kills,), titan.member, f"{counted(kills, 'kill')} in {counted(len(outings), 'battle')}", titan)


def _most_kills(evidence: Evidence) -> Iterator[Feat]:
    units = ((game.id, member, unit) for game in evidence.games.values() for member, _, unit in game.units())
    kills = {(member, game, victim) for game, member, unit in units for victim in _victims(unit)}
    for member, total in Counter(member for member, _, _ in kills).items():
        yield Feat((total,), member, counted(total, "kill"))


def _giant_killer(evidence: Evidence) -> Iterator[Feat]:
    for titan, outings in evidence.titans:
        if upsets := [(victim.points - each.unit.points, victim.kind) for each in outings for victim in _giants(each)]:
            gap, kind = max(upsets)
            yield Feat((gap,), titan.member, f"Felled an enemy {kind} worth {counted(gap, 'point')} more", titan)


def _giants(outing: Outing) -> list[UnitResult]:
    victims, own_cost = _victims(outing.unit), outing.unit.points
    return [unit for _, _, unit in outing.fixture.units if unit.id in victims and unit.points > own_cost > 0]


def _survivor(evidence: Evidence) -> Iterator[Feat]:
    for titan, outings in evidence.titans:
        # A bare score says nothing of who came home.
        perils = [outing for outing in outings if outing.fixture.fallen or outing.unit.damage]
        if len(perils) > 1 and not any(outing.service.destroyed for outing in outings):
            hurt = sum(bool(outing.unit.damage) for outing in perils)
            figure = f"Came through {len(perils)} battles" + (f", damaged in {hurt}" if hurt else "")
            yield Feat((len(perils), hurt), titan.member, figure, titan)


def _reactor_mishaps(evidence: Evidence) -> Iterator[Feat]:
    fates = ((titan.member, outing.service.fate) for titan, outings in evidence.titans for outing in outings)
    for member, total in Counter(member for member, fate in fates if fate and fate.id == "meltdown").items():
        yield Feat((total,), member, counted(total, "meltdown"))


def _biggest_win(evidence: Evidence) -> Iterator[Feat]:
    margins = [
        (_lead(game, game.winner), game, game.winner) for game in evidence.games.values() if game.winner is not None
    ]
    widest = max((margin for margin, _, _ in margins), default=0)
    for margin, game, team in margins:
        if margin == widest > 0:
            yield from _game_feats(evidence, game, team)


def _closest_game(evidence: Evidence) -> Iterator[Feat]:
    scored = (game for game in evidence.games.values() if any(game.scores or ()) and game.conceded is None)
    margins = [(abs(_lead(game, 0)), game) for game in scored]
    seen = sorted({margin for margin, _ in margins})
    for margin, game in margins:
        if margin == seen[0] and (margin == 0 or seen[1:]):  # Otherwise it is the biggest win too.
            yield from _game_feats(evidence, game, game.winner or 0)
            yield from _game_feats(evidence, game, 1 - (game.winner or 0))


def _lead(game: Fixture, team: int) -> int:
    return game.scores[team] - game.scores[1 - team] if game.scores else 0


def _game_feats(evidence: Evidence, game: Fixture, team: int) -> Iterator[Feat]:
    scores, rivals = game.scores or (0, 0), team_names(game, evidence.names)[1 - team]
    for member in game.teams[team]:
        yield Feat((), member, f"{scores[team]}–{scores[1 - team]} against {rivals} in round {game.round}")


_TITLES: tuple[tuple[str, str, Callable[[Evidence], Iterable[Feat]]], ...] = (
    ("Deadliest Titan", "The most enemies destroyed by one Titan.", _deadliest),
    ("Most kills", "The most enemies destroyed by all of a player’s units.", _most_kills),
    ("Giant-killer", "The widest gap in points between a Titan and a costlier enemy that it destroyed.", _giant_killer),
    (
        "The survivor",
        "Never destroyed, in the most battles (two or more) that damaged it or cost anyone a unit. "
        "Of equals, the one damaged most often.",
        _survivor,
    ),
    ("Biggest win", "The widest winning margin in victory points.", _biggest_win),
    ("Closest game", "The narrowest margin in victory points, leaving out concessions and 0–0.", _closest_game),
    ("Most reactor mishaps", "The most Titans lost to a meltdown.", _reactor_mishaps),
)


def titles_of(season: Season, names: Mapping[int, str]) -> list[Title]:
    """A title for which there is no evidence is left out."""
    evidence, titles = Evidence(season, names), []
    for name, how, claims in _TITLES:
        if feats := list(claims(evidence)):
            best = max(feat.merit for feat in feats)
            holders = [feat for feat in feats if feat.merit == best]
            titles.append(Title(name, how, sorted(holders, key=_listing) if best else holders))
    return titles


def _listing(feat: Feat) -> tuple[int, str]:
    return feat.member, feat.titan.name if feat.titan else ""
