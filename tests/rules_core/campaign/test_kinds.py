"""Each kind of event is listed, and has its line in History."""

import pkgutil
from importlib import import_module
from typing import Union

import msgspec
import pytest

import rules_core.campaign
from rules_core.campaign.events import Event
from rules_core.campaign.kinds import KINDS
from rules_core.campaign.season import season_of
from rules_core.campaign.story.narrator import Narrator


def event(tag, **fields):
    return msgspec.convert({"type": tag, **fields}, Union[KINDS])  # noqa: UP007


BO = {"member": 2}
GAME, TITAN = {"fixture": 4}, BO | {"unit": "ira"}
SEEN = GAME | {"version": 0}
# Ada has challenged Bo, whose Titan is Dies Irae. She proposes a change to their game.
LOG = [
    event("founded", ruleset="titanicus-2018"),
    event("joined", member=1),
    event("joined", **BO),
    event("paired", round=1, teams=[[1], [2]], extra=True, challenger=1),
    event("engaged", **GAME, battle="b", sides=["red", "blue"]),
    event("opening-balance", **TITAN, name="Dies Irae"),
    event("proposed", member=1, **GAME),
]
CHANGES = [
    {"type": "amended", **GAME, "unfinished": True},
    {"type": "fate-given", **TITAN, "fate": "meltdown"},
    {"type": "damage-noted", **BO, **GAME, "units": {}},
]
LINES = {
    "The campaign was founded.": LOG[0],
    "The cards were set for battles from now on.": event("cards-adopted", edition="e"),
    "Bo’s list for Ada v Bo was chosen.": event("force-chosen", **BO, **GAME, force={"name": "Pack"}),
    "Bo’s list for Ada v Bo was added after the game.": event("force-added", **BO, **GAME, units=[]),
    "In Ada v Bo: Bo’s Reaver fell.": event("stand-ins-lost", member=1, **GAME, losses=[BO | {"kind": "Reaver"}]),
    "Bo outfitted Ira for Ada v Bo.": event(
        "outfitted", **BO, **GAME, changes=[{"unit": "ira", "name": "Ira", "before": 0, "after": 9}]
    ),
    "The lock on lists was set.": event("list-lock-set", at=1_804_323_600),
    "An organiser changed Bo’s list after the lock.": event("lock-overridden", **BO),
    "The lists were shown.": event("lists-shown"),
    "Ada v Bo was put on table 3.": event("table-set", **GAME, table=3),
    "Bo plays on table 3.": event("table-fixed", **BO, table=3),
    "Bo plays for Leeds Wardens.": event("club-named", **BO, club="Leeds Wardens"),
    "Round 2 opened.": event("round-opened", round=2),
    "The campaign was declared over.": event("finished"),
    "Event 3 was undone: “Bo joined.”": event("retracted", events=[3]),
    "2 events were undone, from 4 to 6.": event("retracted", events=[6, 4]),
    "The chapter Ash was written. It begins with round 2, and counts 3 times.": event(
        "chapter-written", name="Ash", first_round=2, weight=3
    ),
    "Voting opened for Best painted and Most sporting.": event("voting-opened"),
    "Voting closed. Nobody had voted.": event("voting-closed"),
    "Voting closed. Best painted: Ada and Bo.": event(
        "voting-closed", counts=[{"category": "Best painted", "winners": [1, 2], "votes": 1, "cast": 2}]
    ),
    "The award Wooden spoon was given to Bo.": event("award-given", name="Wooden spoon", members=[2]),
    "The award Wooden spoon was taken back.": event("award-given", name="Wooden spoon"),
    "A chapter was removed.": event("chapter-removed", chapter=9),
    "The settings were changed.": event("configured", settings={}),
    "The clock of round 2 was given 5 minutes less.": event(
        "clock-changed", round=2, change="extend", at=0, minutes=-5
    ),
    "The dates were changed.": event("dates-set", dates={"start": "2027-01-07"}),
    "The information page was edited.": event("information-written"),
    "The schedule was changed.": event("timetable-set", timetable={}),
    "Bo checked in.": event("checked-in", **BO),
    "Bo no longer agrees that the campaign may be deleted.": event("deletion-agreed", **BO, agrees=False),
    "The objectives were set for battles from now on.": event("objectives-set", objectives=[]),
    "The mission for round 2 was set: Ford, with Orks as red.": event(
        "mission-chosen", round=2, mission={"name": "Ford"}, red="Orks"
    ),
    "The mission for round 2 was left to the players.": event("mission-chosen", round=2, mission=None),
    "The mission for round 1 was rolled: Ford. It might have been Hill or Gate.": event(
        "mission-rolled", round=1, mission={"name": "Ford"}, among=["Hill", "Ford", "Gate"]
    ),
    "Bo joined, but not as a player.": event("joined", **BO, playing=False),
    "A link was made that gives Bo’s place away.": event("place-offered", **BO),
    "Bo’s place was claimed or handed over.": event("handed-over", **BO),
    "Zed took a former player’s place, with its secrets, by a link from Zed.": event(
        "handed-over", **BO, taken_by=9, taken_from=8, offered_by=9, secrets=True
    ),
    "Bo entered a force.": event("force-entered", **BO, force={}),
    "Bo took the side Traitors.": event("side-taken", **BO, side="Traitors"),
    "Bo left their side.": event("side-taken", **BO, side=""),
    "Bo withdrew.": event("withdrew", **BO),
    "Bo returned.": event("returned", **BO),
    "Bo is away for round 2.": event("away", **BO, round=2),
    "Bo can play in round 2 after all.": event("present", **BO, round=2),
    "Bo said that Ada v Bo was played on 2026-10-31.": event("dated", **BO, **GAME, date="2026-10-31"),
    "Bo’s points for round 1 were adjusted by +2.": event("points-adjusted", **BO, points=2, round=1),
    "Ada challenged Bo in round 1.": LOG[3],
    "Ada was paired with Bo in round 1.": event("paired", round=1, teams=[[1], [2]]),
    "A pairing was changed to Ada against Bo, for “Gate”, at 3,000 points a side.": event(
        "rearranged", **GAME, teams=[[1], [2]], name="Gate", limit=3000, limit_for="side"
    ),
    "Ada & Bo were given a bye in round 1.": event("paired", round=1, teams=[[1, 2], []]),
    "Bo postponed a pairing since undone.": event("postponed", **BO, fixture=99),
    "Bo chose who marches in Ada v Bo.": event("marched", **BO, **GAME, units=["ira"]),
    "Bo pencilled in who marches for Ada in Ada v Bo.": event("marched", **BO, **GAME, units=["a"], player=1),
    "The battle Ada v Bo began.": LOG[4],
    "The battle Ada v Bo began, with faults. Bo: Too big.": msgspec.structs.replace(LOG[4], faults={2: ("Too big.",)}),
    "Bo accepted the challenge Ada v Bo.": event("accepted", **BO, **GAME),
    "Bo declined the challenge Ada v Bo.": event("declined", **BO, **GAME),
    "Ada withdrew the challenge Ada v Bo.": event("declined", member=1, **GAME),
    "The result of Ada v Bo was counted, up to entry 5 of its log, as Bo logged it.": event(
        "counted", battle="b", upto=5, **BO
    ),
    "The end of Ada v Bo was taken back.": event("counted", battle="b", upto=5, reopened=True),
    "Bo reported Ada v Bo as 3 to 8.": event("reported", **BO, **GAME, scores=[3, 8]),
    "Bo said that Ada conceded Ada v Bo.": event("remarked", **BO, **GAME, conceded=0),
    "Bo said that Ada v Bo was not finished.": event("remarked", **BO, **GAME, unfinished=True),
    "Bo confirmed the result of Ada v Bo.": event("confirmed", **BO, **SEEN),
    "Bo disputed Ada v Bo, and says that it was 0 to 0.": event("disputed", **BO, **SEEN, scores=[0, 0]),
    "The result of Ada v Bo was confirmed as the round closed.": event("unopposed", **SEEN),
    "Ada v Bo was ruled a forfeit, in favour of Ada.": event("ruled", **GAME, verdict="forfeit", winner=0),
    "Ada v Bo was ruled void.": event("ruled", **GAME, verdict="void"),
    "The fate of Dies Irae (Bo) was given as “blown up”.": event("fate-given", **TITAN, fate="blown-up"),
    "Bo noted the survivors’ damage after Ada v Bo.": event("damage-noted", **BO, **GAME, units={}),
    "The result of Ada v Bo was settled. It was 3 to 8 and Bo conceded.": event(
        "amended", **GAME, scores=[3, 8], conceded=1
    ),
    "Bo disputed the result of Ada v Bo. Its log would be corrected, with scores of 3 to 8.": event(
        "proposed", **BO, **GAME, disputes=True, scores=[3, 8], log={"battle": "b", "after": 2, "upto": 3}
    ),
    "Bo proposed a change to the result of Ada v Bo. It was not finished and nobody conceded. "
    "The fate of Dies Irae was “Reactor meltdown”. The survivors of Bo have less damage than was noted.": event(
        "proposed", **BO, **GAME, changes=CHANGES
    ),
    "Bo accepted the change that Ada proposed to Ada v Bo.": event("proposal-accepted", **BO, **GAME, proposal=7),
    "Bo refused the change that Ada proposed to Ada v Bo.": event("proposal-refused", **BO, **GAME, proposal=7),
    "Ada withdrew the change proposed to Ada v Bo.": event("proposal-withdrawn", member=1, **GAME, proposal=7),
    "Bo plays in Ada v Bo, and changed its result as an organiser.": event("own-game-changed", **BO, **GAME),
    "Bo has seen what an organiser decided of Ada v Bo.": event("decision-seen", **BO, **GAME),
    "A post was written about Ada v Bo.": event("posted", **BO, **GAME),
    "The post of event 8 was edited.": event("post-edited", post=8),
    "The post of event 8 was removed for good.": event("post-removed", post=8),
    "A photograph was added to the post of event 8.": event("photograph-added", post=8),
    "The caption of the photograph of event 9 was changed.": event("photograph-captioned", photograph=9),
    "The photograph of event 9 was removed for good.": event("photograph-removed", photograph=9),
    "The rules for crews were changed.": event("crew-rules-set", rules={}),
    "Bo’s crews joined, with the records that they had.": event("enlisted", **BO, crews={}),
    "Dies Irae (Bo) was given an opening balance of 0 experience.": LOG[5],
    "Dies Irae (Bo) was awarded +5 experience.": event("experience-awarded", **TITAN, experience=5),
    "Dies Irae (Bo) rolled 7 for an honour.": event("honour-rolled", **TITAN, total=7),
    "Dies Irae (Bo) changed the roll in event 6 to 8.": event("honour-rolled", **TITAN, total=8, changes=6),
    "The site rolled 2 and 5 for the honour of Dies Irae (Bo).": event(
        "site-rolled", **TITAN, purpose="honour", dice=[2, 5]
    ),
    "Dies Irae (Bo) took the honour Legend.": event("honour-picked", **TITAN, honour="Legend"),
    "Dies Irae (Bo) named a weapon for Aim: left.": event("weapon-named", **TITAN, honour="Aim", weapon="left"),
    "Dies Irae (Bo) rolled 4 to escape.": event("escape-rolled", **TITAN, die=4),
    "Dies Irae (Bo) took a new crew or machine.": event("new-half-taken", **TITAN),
    "What was flagged for Dies Irae (Bo) was kept.": event("crew-ruled", **TITAN, flag=6, keep=True),
    "The settings for damage, the armoury and territories were changed.": event("economy-set", economy={}),
    "Bo’s armoury was adjusted by +1,500.": event("granted", **BO, amount=1500),
    "Bo repaired Dies Irae.": event("repaired", **TITAN),
    "Bo replaced Dies Irae.": event("replaced", **TITAN, name="Dies Irae"),
    "Bo replaced Dies Irae with {Dawn}.": event("replaced", **TITAN, name="{Dawn}"),
    "The changes to Bo’s force cost nothing.": event("refitted", **BO, entered=3, changes=[]),
    "The purchase in event 6 was allowed to stand.": event("overspend-kept", event=6),
    "Bo staked Star Port on Ada v Bo.": event("staked", **BO, **GAME, territory="Star Port"),
    "Bo withdrew the stake on Ada v Bo.": event("staked", **BO, **GAME),
    "Star Port was given to nobody.": event("ceded", territory="Star Port"),
    "Star Port was given to Traitors.": event("ceded-to-side", territory="Star Port", side="Traitors"),
    "Territories are now held by sides, and a stake may lie anywhere.": event("map-rules-set", control="sides"),
    "A new map was drawn.": event("map-drawn", seed=7),
    "The map was given a picture.": event("map-pictured", height=75),
    "Ridge was placed on the map.": event("territory-placed", territory="Ridge", x=10, y=20),
    "Ridge was renamed Spine.": event("territory-renamed", territory="Ridge", name="Spine"),
    "Ridge was taken off the map.": event("territory-removed", territory="Ridge"),
    "Ridge now borders Sump, Delta.": event("neighbours-set", territory="Ridge", neighbours=["Sump", "Delta"]),
    "The effects of Ridge were changed.": event("effects-set", territory="Ridge", effects={"points": 1}),
}


@pytest.mark.parametrize("line", LINES)
def test_an_event_is_told_in_words(line):
    assert Narrator(season_of(LOG, {}), {1: "Ada", 2: "Bo"}, {9: "Zed"}).words(LINES[line]) == line


def test_every_kind_of_event_is_told_above():
    assert {type(each) for each in LINES.values()} == set(KINDS)


def test_no_class_of_event_is_left_out_of_the_kinds():
    found = pkgutil.walk_packages(rules_core.campaign.__path__, "rules_core.campaign.")
    values = [value for module in found for value in vars(import_module(module.name)).values()]
    events = {value for value in values if isinstance(value, type) and issubclass(value, Event)}
    assert {kind for kind in events if kind.__struct_config__.tag} == set(KINDS)
