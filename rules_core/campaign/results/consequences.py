"""Works out the `Consequences` of a change, by comparing two seasons figure by figure."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from rules_core.campaign.fixtures.wording import Names, outcome_of, title_of
from rules_core.campaign.season import Season
from rules_core.campaign.war.tide import tide_of
from rules_core.consequences import ChangedFigure, Consequences, Part
from rules_core.crews.careers import Career

ABSENT = "—"


class _Figure(NamedTuple):
    part: Part
    key: object  # Names may repeat.
    what: str
    value: int | str
    unrecorded: int | str = ABSENT  # What it is in a season that has no record of it.


def consequences(before: Season, after: Season, names: Names) -> Consequences:
    old, new = ({(each.part, each.key): each for each in _figures(season, names)} for season in (before, after))
    readings = (
        ChangedFigure(
            each.part, each.what, *(side[key].value if key in side else each.unrecorded for side in (old, new))
        )
        for key, each in (old | new).items()
    )
    changes = sorted(
        (each for each in readings if each.was != each.now), key=lambda each: get_args(Part).index(each.part)
    )
    known = set(_flags(before, names))
    return Consequences(tuple(changes), tuple(flag for flag in _flags(after, names) if flag not in known))


def _figures(season: Season, names: Names) -> Iterator[_Figure]:
    yield _Figure("results", "round", "The open round", season.schedule.round)
    for fixture in season.schedule.fixtures.values():
        outcome = outcome_of(fixture, names) + (f" ({fixture.status})" if fixture.scores else "")
        yield _Figure("results", fixture.id, f"Round {fixture.round}, {title_of(fixture, names)}", outcome)
    if season.settings.at_war and (tide := tide_of(season)):
        for each in tide.sides:
            yield _Figure("standings", each.banner.side, f"{each.banner.side}: score", each.score)
    for place in () if season.settings.hide_ladder else season.standings(names):
        tally = place.tally
        line: dict[str, int | str] = {"rank": place.rank, "points": tally.points}
        line["victory points"] = f"{tally.vp_for}:{tally.vp_against}"
        for label, value in line.items():
            yield _Figure("standings", (place.player, label), f"{names[place.player]}: {label}", value)
    yield from _crews(season, names)
    for member in season.members:
        if season.armoury.settings.armoury:
            yield _Figure("armoury", member, f"{names[member]}: balance", season.armoury.balance(member))
            wrecks = ", ".join(hull.name for hull in season.armoury.stores[member].wrecks().values())
            yield _Figure("armoury", (member, "wrecks"), f"{names[member]}: wrecks to replace", wrecks or "None")
        carried = sum(bool(tracks) for tracks in season.armoury.damage(member).values())
        yield _Figure("armoury", (member, "damage"), f"{names[member]}: damaged units", carried)
    for territory in season.territories.names:
        holder, side = season.territories.holder(territory)
        yield _Figure("territories", territory, territory, names[holder] if holder else side or "Unclaimed")


def _crews(season: Season, names: Names) -> Iterator[_Figure]:
    for (member, unit), veteran in season.barracks.veterans.items():
        opening = _readings(Career(crew=veteran.opening, ladder=veteran.career.ladder))
        for label, value in _readings(veteran.career).items():
            what = f"{veteran.name} ({names[member]}): {label}"
            yield _Figure("crews", (member, unit, label), what, value, unrecorded=opening[label])


def _readings(career: Career) -> dict[str, int | str]:
    return {
        "experience": career.crew.experience,
        "honours": ", ".join(career.crew.written.honours) or "None",
        "honours due": career.rolls_owed,
        "crew": "Fate unknown" if career.awaiting_fate else "Alive" if career.alive else "Lost",
    }


def _flags(season: Season, names: Names) -> list[str]:
    doubts = [f"{names[doubt.member]}: {doubt.text}" for doubt in season.barracks.flags()]
    return doubts + [f"{names[spent.member]}: {spent.text}" for spent in season.armoury.flags()]
