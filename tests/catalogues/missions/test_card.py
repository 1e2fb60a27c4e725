"""The card and the map that every page shows for a mission."""

import pytest
from django.template.loader import render_to_string

from catalogues.missions.maps import draw_map
from rules_core.missions.card import Mission
from rules_core.missions.deployment import Deployment
from rules_core.missions.library import our_missions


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
