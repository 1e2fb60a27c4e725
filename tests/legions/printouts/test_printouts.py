"""What goes on paper, and who may ask for it."""

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from legions.forces import services
from legions.printouts.printout import printout
from rules_core.registry import ruleset_named
from tests.legions.support import RULESET, a_document, a_force, a_player
from tests.rules_core.titanicus.forces.lists import RV, WH, force
from tests.support.api import api_client_for

GAME = ruleset_named(RULESET)


def test_carried_damage_moves_the_markers_and_ticks_the_boxes():
    carried = {"hound": {"body.damage": 2, "head.critical": 9, "left.disabled": 1, "carapace.disabled": 1}}

    [unit] = printout(GAME, a_document(), carried=carried).units

    at = {gauge.label: gauge.at for gauge in unit.terminal.gauges}
    assert (at["Body Structure"], at["Head critical"], at["Legs Structure"]) == (2, 3, 0)
    assert [switch.boxes for switch in unit.terminal.switches] == [(("Disabled", True),), (("Disabled", False),)]


def test_a_store_that_starts_empty_is_not_crossed_out_as_damage_is():
    def crosses(game, document, **carried):
        printed = printout(game, document, carried=carried)
        return render_to_string("legions/printouts/printouts.html", {"printouts": [printed]}).count("crossed")

    imperator = {"ruleset": "titan-legions", "cards": [{"id": "i", "card": "Imperator"}]}
    assert crosses(ruleset_named("titan-legions"), imperator) == 0
    assert crosses(GAME, a_document(), hound={"body.damage": 2}) == 2


def test_the_total_is_that_of_the_units_chosen():
    pair = force(reinforcements=[RV, WH])
    printed = printout(GAME, pair, only=["u2"])
    assert [unit.line.kind for unit in printed.units] == ["Warhound"]
    assert printed.points == GAME.forces.check(force(reinforcements=[WH])).points


def test_every_class_of_titan_prints_its_tracks_and_a_card_for_each_weapon():
    bare = force(reinforcements=[{"class": kind.value, "weapons": {}} for kind in GAME.forces.machines()])
    cards = GAME.forces.muster(bare)
    for card, unit in zip(cards, printout(GAME, bare).units, strict=True):
        assert len(unit.terminal.gauges) == 8
        assert len(unit.terminal.switches) == len(card.figures.weapons)


@pytest.mark.django_db
def test_only_a_shared_force_prints_or_exports_for_a_stranger(client):
    own = a_force(a_player())
    addresses = [reverse("legions:print", args=[own.pk])]
    addresses += [f"/api/v1/forces/{own.pk}/{route}/" for route in ("text", "terminals")]
    assert [client.get(address).status_code for address in addresses] == [404] * 3

    services.set_visibility(force=own, shared=True)

    for address in addresses:
        assert "Ember" in client.get(address).content.decode()


@pytest.mark.django_db
def test_an_unknown_weapon_or_unit_is_named_instead_of_printed(client):
    own = a_force(a_player(), weapons={"left": "Pea Shooter"})
    client.force_login(own.owner)
    page = client.get(reverse("legions:print", args=[own.pk]))
    assert page.status_code == 400
    assert "Pea Shooter" in page.context["refusal"].message
    answer = api_client_for(own.owner).get(f"/api/v1/forces/{a_force(own.owner).pk}/terminals/?unit=gone")
    assert (answer.status_code, answer.json()["code"]) == (400, "unknown_unit")
