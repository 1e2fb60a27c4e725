"""A season that carries on from an earlier one equals one folded from the start, and leaves the earlier one alone."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

from rules_core.battle.scoring import Earning
from rules_core.campaign import season as seasons
from rules_core.campaign.armoury import events as economy
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.crews import events as crews
from rules_core.campaign.crews.barracks import Barracks
from rules_core.campaign.events import Founded, Retracted, RoundOpened
from rules_core.campaign.fixtures.events import Dated, Engaged, Marched, Paired, Rearranged
from rules_core.campaign.fixtures.list_events import ForceAdded, ForceChosen, LateUnit, StandInLoss, StandInsLost
from rules_core.campaign.fixtures.result_events import (
    Confirmed,
    Counted,
    DamageNoted,
    Disputed,
    FateGiven,
    Remarked,
    Reported,
    Ruled,
    SurvivorDamage,
)
from rules_core.campaign.founding.events import DeletionAgreed
from rules_core.campaign.information import Dates, DatesSet, InformationWritten
from rules_core.campaign.members.events import Away, Joined, PointsAdjusted, Present, Returned, SideTaken, Withdrew
from rules_core.campaign.posts import Posted
from rules_core.campaign.season import season_of
from rules_core.campaign.settings import Configured, Settings
from rules_core.campaign.story_chapters import StoryChapterRemoved, StoryChapterWritten
from rules_core.campaign.territories import events as territories
from rules_core.campaign.territories.events import Ceded, Staked
from rules_core.campaign.territories.map import HOUSE_MAP, Effects
from rules_core.crews.records import Crew, Service
from rules_core.engine.result import Result, UnitResult
from rules_core.refusal import Refusal

GAME, PLAYERS, UNITS, SIDES = "titanicus-2018", (1, 2, 3), ("vigil", "ember"), ("red", "blue")
FATES = Barracks(GAME).fates()
OPENING = [
    Founded(GAME),
    *map(Joined, PLAYERS),
    economy.EconomySet(Economy(damage=True, armoury=True, territories=True, opening=2000, limit_rises=True)),
]
WAY_OUT = next(honour for honour in Barracks().rules.honours("imperial") if honour.escape)


def a_result(dice, upto):
    def unit(side, name):
        earned, lost = dice.choice((0, 6, 20)), dice.random() < 0.3
        return UnitResult(
            id=side + name,
            name=name,
            kind="Reaver",
            side=side,
            crew=Crew(20, (WAY_OUT,)),
            earnings=(Earning(side + name, earned, "A kill", 2, "redvigil"),) if earned else (),
            service=Service(
                earned=earned,
                destroyed=lost,
                fate=dice.choice((None, None, FATES["fell"], FATES["crew-killed"])) if lost else None,
                escaped=lost and dice.random() < 0.3,
            ),
            points=300,
            damage={"body.damage": dice.randint(1, 3)},
        )

    score, units = {side: dice.randint(0, 9) for side in SIDES}, [unit(s, name) for s in SIDES for name in UNITS]
    return Result(upto=upto, ended=True, score=score, lines=(), winner=dice.choice(SIDES), units=tuple(units))


def a_battle(dice, season, results):
    """A new one, or a correction that changes an old result or takes its end back."""
    if results and dice.random() < 0.25:
        battle = dice.choice(sorted(results))
        upto = results.pop(battle).upto + 1
        if dice.random() < 0.3:
            return []
        results[battle] = a_result(dice, upto)
        return [Counted(battle, upto)]
    number, pair = len(season.events) + 1, dice.sample(PLAYERS, 2)
    owners = {side + unit: (member, unit) for side, member in zip(SIDES, pair, strict=True) for unit in UNITS}
    results[battle := f"battle {number}"] = a_result(dice, 5)
    return [
        Paired(season.schedule.round, ((pair[0],), (pair[1],)), extra=True, impromptu=dice.random() < 0.7),
        Staked(pair[0], number, dice.choice(HOUSE_MAP)),
        Engaged(number, battle, SIDES, owners),
        Counted(battle, 5, pair[0]),
    ]


def things_to_say_of_the_map(dice, season, member):
    name, sides = (
        dice.choice(season.territories.names or HOUSE_MAP),
        dice.choice((("Us", "Them"), ("We", "Them"), ("Us",))),
    )
    yield Configured(replace(season.settings, sides=sides))
    yield SideTaken(member, dice.choice(sides))
    yield territories.MapRulesSet(dice.choice(("players", "sides")))
    yield territories.CededToSide(name, "Them")
    yield territories.EffectsSet(name, Effects(income=5, points=1, limit=50))
    yield territories.TerritoryRenamed(name, f"Hive {len(season.events)}")
    yield territories.TerritoryPlaced(f"Ridge {len(season.events)}", 50, 50)
    yield territories.TerritoryRemoved(name)


def things_to_say(dice, season):
    member, unit, scores = dice.choice(PLAYERS), dice.choice(UNITS), (dice.randint(0, 3), dice.randint(0, 3))
    yield Posted(member)
    yield from (
        RoundOpened(season.schedule.round + 1),
        Paired(season.schedule.round, ((member,), dice.choice(((), (member % 3 + 1,)))), extra=True),
        Retracted((dice.randint(len(OPENING), len(season.events)),)),
        Rearranged(max(season.schedule.fixtures, default=1), ((1, 2), (3,)), "Gate", 3000, "side"),
        PointsAdjusted(member, 1, 1),
        StoryChapterWritten("Ash", member, chapter=dice.choice((None, *season.written_chapters))),
        StoryChapterRemoved(dice.choice((0, *season.written_chapters))),
        dice.choice((Withdrew, Returned))(member),
        dice.choice((Away, Present))(member, season.schedule.round),
        Configured(Settings(limits=(1000, dice.choice((900, 1500))), challenges_a_round=dice.choice((None, 0, 1)))),
        dice.choice((InformationWritten(), DatesSet(Dates(every=dice.randint(1, 14))), DeletionAgreed(member))),
        Ceded("Star Port", member),
        dice.choice(tuple(things_to_say_of_the_map(dice, season, member))),
        economy.Granted(member, 100),
        economy.Repaired(member, unit),
        economy.Replaced(member, unit),
        crews.ExperienceAwarded(member, unit, 9),
        crews.HonourRolled(member, unit, dice.randint(2, 12)),
        FateGiven(member, unit, dice.choice(("fell", "crew-killed"))),
        crews.NewHalfTaken(member, unit),
    )
    for veteran in season.barracks.veterans.values():
        whose = veteran.member, veteran.unit
        yield from [FateGiven(*whose, "fell"), crews.EscapeRolled(*whose, dice.randint(1, 6))] * 4  # Seldom owed.
        yield from (crews.CrewRuled(*whose, flag, keep=dice.random() < 0.3) for flag in veteran.doubts)
        for number, roll in veteran.unspent.items():
            yield crews.HonourRolled(*whose, 7, changes=number)
            yield from (crews.HonourPicked(*whose, e.name) for e in season.barracks.choices(veteran, roll.total)[:1])
    for fixture in list(season.schedule.fixtures.values())[-2:]:
        speaker = dice.choice(fixture.members)
        yield dice.choice(
            (
                Disputed(speaker, fixture.id, fixture.version),
                Remarked(speaker, fixture.id, dice.choice((None, 0))),
                Ruled(fixture.id, "void"),
                Dated(speaker, fixture.id, "2026-10-31"),
                Ruled(fixture.id, "scores", scores=scores),
                DamageNoted(speaker, fixture.id, {unit: SurvivorDamage(unit, {"legs.damage": 2})}),
            )
        )
        yield Confirmed(speaker, fixture.id, fixture.version)
        yield Reported(speaker, fixture.id, scores)
        yield Marched(speaker, fixture.id, (unit,))
        yield dice.choice(
            (
                ForceChosen(speaker, fixture.id, dice.choice((None, {"name": "Pack"}))),
                StandInsLost(speaker, fixture.id, (StandInLoss(member, "Reaver", "red" + unit, 5),)),
                ForceAdded(speaker, fixture.id, (LateUnit(a_result(dice, 1).units[0]),)),
                economy.Outfitted(speaker, fixture.id, (economy.Refit(unit, unit, 0, dice.choice((300, 320))),)),
            )
        )


def something_said(dice, season):
    events = list(things_to_say(dice, season))
    for event in dice.sample(events, len(events)):
        try:
            season.check(event)
        except Refusal:
            continue
        return [event]
    return []


def outcomes(season):
    return [(each.status, each.scores, each.winner) for each in season.schedule.fixtures.values()]


@pytest.fixture
def refolds(monkeypatch):
    counted = []
    monkeypatch.setattr(seasons, "season_of", lambda *args: counted.append(1) or season_of(*args))
    return counted


def test_carrying_on_equals_folding_afresh(refolds):
    carried = Counter()
    for seed in range(12):
        dice, season = Random(seed), season_of(OPENING, {})
        fresh = deepcopy(season)
        for _ in range(70):
            results = dict(season.results)
            events = a_battle(dice, season, results) if dice.random() < 0.15 else something_said(dice, season)
            refolds.clear()
            later = season.after(*events, results=results)

            assert season == fresh, f"Seed {seed}: {events} changed the season before them."
            season, fresh = later, season_of(later.events, results)
            assert season == fresh, f"Seed {seed}: {events} were not carried on rightly."
            assert outcomes(season) == outcomes(fresh)
            carried.update(type(event).__name__ for event in events if not refolds)
    assert carried.keys() >= {"Counted", "Confirmed", "Disputed", "Reported", "Ruled", "RoundOpened", "Repaired"}
    assert carried.keys() >= {"HonourPicked", "FateGiven", "EscapeRolled", "CrewRuled", "NewHalfTaken", "Replaced"}


def test_a_draft_is_folded_afresh_so_that_its_games_count():
    draft = season_of(OPENING, {}).copy()
    draft.add(Paired(1, ((1,), (2,))))
    draft.add(Reported(1, len(OPENING) + 1, (9, 0)))

    assert draft.after() == season_of(draft.events, {})
    assert draft.after().armoury.balance(1) > draft.armoury.balance(1)
