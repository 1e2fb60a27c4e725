"""Missions as cards: those that ship, a club's own, and those that make no sense."""

from dataclasses import replace

import pytest

from rules_core.catalogue.card_changes import with_changes
from rules_core.catalogue.cards import document_of
from rules_core.engine.log import Log
from rules_core.missions.checks import check_mission
from rules_core.missions.deployment import LAYOUTS, PATTERNS, Deployment
from rules_core.missions.library import KIND
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from tests.rules_core.missions.support import ATTRITION, MARKERS, SPINE, battle, in_every_game, with_objectives
from tests.rules_core.test_vocabulary import GAMES as VOCABULARIES


def with_missions(game, *cards):
    forces = ruleset_named(game).forces
    return forces.with_cards(document_of(with_changes(forces.cards(), {KIND: cards}, shipped=forces.cards()), "club"))


@in_every_game
def test_every_shipped_mission_is_sound_and_six_or_more_are_ours_and_ready(game):
    library, vocabulary = ruleset_named(game).forces.missions(), dict(VOCABULARIES.values())[game]
    for mission in library.offered:
        check_mission(mission, measures=library.measures)
        assert not any(map(vocabulary.flaw, mission.boons))
    ready = [each for each in library.offered if each.source == "ours" and each.objectives]
    blanks = [each for each in library.offered if each.source == "blank"]

    assert len(ready) >= 6
    assert all(each.rounds and each.deployment.all_zones() and each.secrets_each for each in ready)
    assert all(each.typed and not each.rounds and not each.deployment for each in blanks)
    assert any('6"' in each.text for each in ready) == (game == "titanicus-2018")


def test_every_layout_and_pattern_lies_on_its_table():
    tables = [Deployment(width=72, layout=name) for name in LAYOUTS] + [Deployment(pattern=name) for name in PATTERNS]
    for table in tables:
        points = [
            *(point for zone in table.all_zones() for point in zone.corners),
            *(m.at for m in table.all_markers()),
        ]
        assert points
        assert all(0 <= x <= table.width and 0 <= y <= table.depth for x, y in points)


@in_every_game
def test_a_start_names_a_mission_of_its_clubs_catalogue(game):
    club = replace(ruleset_named(game), forces=with_missions(game, SPINE))
    start = battle(game, SPINE).records[0].entry | {"mission": "hold the spine"}

    assert Log.start(club, start).state.mission.credit == "A club’s own"
    with pytest.raises(Refusal, match="There is no mission “hold the spine”"):
        Log.start(ruleset_named(game), start)


@in_every_game
def test_a_catalogue_that_lists_no_missions_offers_the_shipped_ones(game):
    forces = ruleset_named(game).forces
    older = document_of((kind for kind in forces.cards() if kind.key != KIND), "1.0.0")

    assert forces.with_cards(older).missions().offered == forces.missions().offered


def test_a_blank_that_a_club_fills_in_counts_itself_and_says_whose_figures_they_are():
    filled = with_missions("titanicus-2018", {"name": "Vital Cargo", "objectives": [MARKERS]}).missions()

    assert not filled.named("Vital Cargo").typed
    assert "a club" in filled.named("Vital Cargo").credit


@pytest.mark.parametrize("game", ["titan-legions", "titanicus-ii"])
def test_the_older_games_still_pass_over_the_two_names_of_release_1_0_0(game):
    assert [battle(game, name).state.mission for name in ("open", "titanic-clash")] == [None, None]


@pytest.mark.parametrize(
    ("mission", "path"),
    [
        (with_objectives(ATTRITION | {"bands": [[50, 5], [25, 10]]}), "objectives[0].bands[1]"),
        (with_objectives(ATTRITION | {"bands": [[101, 5]]}), "objectives[0].bands[0]"),
        (with_objectives(ATTRITION | {"points": 1}), "objectives[0].bands"),
        (with_objectives({"name": "Nothing"}), "objectives[0].points"),
        (with_objectives(MARKERS | {"from_round": 5}, rounds=4), "objectives[0].from_round"),
        (with_objectives(ATTRITION | {"most_a_round": 1}), "objectives[0].most_a_round"),
        (with_objectives(MARKERS | {"marks_units": True}), "objectives[0].marks_units"),
        (with_objectives(MARKERS | {"side": "green"}), "objectives[0].side"),
        (with_objectives(MARKERS, MARKERS | {"name": "markers!"}), "objectives[1].name"),
        (with_objectives(ATTRITION | {"from_round": 2}), "objectives[0].from_round"),
        (with_objectives(MARKERS, secrets_each=1), "secrets_each"),
        ({"name": "?"}, "name"),
        ({"name": "M", "rounds": 0}, "rounds"),
        ({"name": "M", "text": "x" * 8001}, "text"),
        ({"name": "M", "deployment": {"markers": [{"at": [49, 1]}]}}, "deployment.markers[0].at"),
        (
            {"name": "M", "deployment": {"zones": [{"corners": [[0, 0], [1, 1], [2, 2]]}]}},
            "deployment.zones[0].corners",
        ),
        ({"name": "M", "effects": [{"name": "E", "boons": [{"on": "hti", "amount": 1}]}]}, "effects[0].boons[0].on"),
    ],
)
def test_nonsense_is_refused_with_the_path_to_its_field(mission, path):
    with pytest.raises(Refusal) as refused:
        battle("titanicus-2018", mission)

    assert f"`mission.{path}`" in refused.value.message


def test_a_game_refuses_what_only_another_can_count():
    with pytest.raises(Refusal, match=r"objectives\[0\].per`: This game cannot count"):
        with_missions("titanicus-ii", with_objectives({"name": "Gap", "points": 1, "per": "scale-deficit"}))
