"""Building banners and Households as a player does."""

from random import Random

import pytest

from tests.rules_core.titanicus.forces.building import Builder
from tests.rules_core.titanicus.forces.knights.lists import errants, household, lance, supported
from tests.rules_core.titanicus.forces.lists import RULES, codes


def test_a_legal_household_takes_a_few_choices():
    builder = Builder()
    builder.choose("force", household="Questoris Imperialis", house="Vyronii", lance="Questoris Banner")
    builder.choose("Questoris Banner 1", arms="Errant", quality="Master of War", **{"upgrades-2": ["Battle Standard"]})
    builder.press("Questoris Banner 1", "Copy to Questoris Banner 2")
    builder.choose("Questoris Banner 3", arms="Warden", size="4")

    assert (builder.report.points, builder.report.faults, builder.report.warnings) == (575, (), ())


def test_the_old_seneschal_still_leads_their_lance():
    builder = Builder(household(lance("k"), lance("q", errants("q1", high_scion=True))))

    builder.choose("banner-q2", rank="Seneschal")

    assert [builder.field(f"banner-{name}", "rank").value for name in ("k1", "q1")] == ["High Scion", None]
    assert builder.report.legal


def test_an_ignus_maniple_is_offered_only_acherons():
    builder = Builder()
    builder.choose("force", maniple="Ignus")
    assert builder.offers("Ignus", "banner") == ["Cerastus Banner"]

    builder.choose("Ignus", banner="Cerastus Banner")

    assert builder.offers("Cerastus Banner", "arms") == ["Acheron"]
    assert {code for code, _ in codes(builder.report.faults)} == {"empty_mount"}


@pytest.mark.parametrize("start", [household(lance("k")), supported(errants("k"))])
def test_whatever_is_offered_is_accepted_and_the_units_add_up(start):
    random, builder = Random(1), Builder(start)
    for _ in range(80):
        panels = [panel for panel in builder.panels if panel.key.startswith(("banner", "lance"))]
        edits = [button.sends for panel in panels for button in panel.buttons] + [
            {"at": panel.key, "set": field.name, "value": random.choice(field.options).value}
            for panel in panels
            for field in panel.fields
            if field.options
        ]
        builder.send(random.choice(edits))
        assert builder.report.points == sum(card.points for card in RULES.muster(builder.force))
