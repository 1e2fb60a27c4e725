"""The card and the map that every page shows for a mission."""

import re

import pytest
from django.template.loader import render_to_string

from catalogues.missions.maps import draw_map
from rules_core.boons import Boon
from rules_core.missions.card import BattlefieldEffect, Mission
from rules_core.missions.deployment import Deployment
from rules_core.missions.library import KIND, our_missions
from rules_core.names import name_key
from tests.catalogues.support import save


@pytest.mark.parametrize("mission", our_missions(), ids=lambda mission: mission.key)
def test_a_card_shows_each_objective_and_a_described_map(mission: Mission) -> None:
    page = render_to_string("catalogues/missions/card.html", {"mission": mission, "red": "Ada"})
    assert all(objective.name in page for objective in mission.objectives)
    assert "Ada zone: " in page
    assert "Blue zone: " in page


def test_pasted_text_keeps_its_lines_and_stays_text() -> None:
    page = render_to_string("catalogues/missions/card.html", {"mission": Mission(name="A", text="<b>One\nTwo")})
    assert "&lt;b&gt;One<br>Two" in page
    assert "<svg" not in page


def test_the_rulers_measure_to_each_zone_and_marker() -> None:
    drawn = draw_map(Deployment(layout="battle-lines", pattern="spine"), {})
    assert [span.label for span in drawn.across] == ["8″", "16″", "16″", "8″"]
    assert [span.label for span in drawn.down] == ["12″"] * 4


def test_every_boon_is_worded_on_a_battles_copy_too() -> None:
    boons = (Boon(name="Dust", on="hit", amount=3), Boon(on="repair", reroll="all", uses=1), Boon(text="Go slowly."))
    mission = Mission(name="A", effects=(BattlefieldEffect(name="Dust", boons=boons),))
    page = render_to_string("catalogues/missions/card.html", {"mission": mission})
    assert "Hit rolls: +3 · Repair rolls: re-roll all, 1 use a battle · Go slowly." in page


def test_an_older_games_card_speaks_of_turns() -> None:
    for mission in our_missions("cm"):
        page = render_to_string("catalogues/missions/card.html", {"mission": mission, "round_word": "turn"})
        assert not re.search(r"\bround", page, re.IGNORECASE)
    assert "in the last turn only" in page


def test_a_filled_in_blank_leaves_the_blanks_and_its_page_is_under_missions(catalogue, client) -> None:
    save(catalogue, KIND, "Hold the Line", rounds=4)
    client.force_login(catalogue.owner)
    library = client.get("/missions/?ruleset=titanicus-2018").text
    assert ("Fill in Hold the Line" in library, "Fill in Vital Cargo" in library) == (False, True)
    page = client.get(f"/catalogues/{catalogue.pk}/missions/{name_key('Hold the Line')}/").text
    assert re.findall(r'aria-current="true">(\w+)', page) == ["Missions"]
