"""A club's own cards in legions, printouts and battles."""

import pytest

from catalogues import services
from legions.forces import services as legions
from legions.titans.services import add_titan, create_legion
from rules_core.refusal import Refusal
from tests.catalogues.support import card, save
from tests.legions.support import RULESET, a_document, a_player, panel_titled
from tests.rules_core.titanicus.battle.support import duel, reaver

HEAD = {"direct": 11, "devastating": 14, "critical": 16, "modifiers": [0, 1], "criticals": [["miu-feedback"]]}


@pytest.mark.parametrize(
    ("kind", "name", "bad", "field"),
    [
        ("chassis", "Warhound", {"reactor": []}, "reactor"),
        ("chassis", "Warhound", {"points": -5}, "points"),
        ("chassis", "Warhound", {"head": HEAD | {"modifiers": []}}, "modifiers"),
        ("chassis", "Warhound", {"head": HEAD | {"criticals": []}}, "criticals"),
        ("wargear", "Oath Banner", {"points_by_class": {"Reaver": -1}}, "points_by_class"),
        ("banners", "Questoris Banner", {"structure": 0}, "structure"),
        ("knight_weapons", "Thermal Cannon", {"dice": 5000}, "dice"),
    ],
)
def test_a_figure_that_no_battle_could_use_is_refused(catalogue, kind, name, bad, field):
    with pytest.raises(Refusal, match=field):
        save(catalogue, kind, name, **bad)


def test_the_shortest_tracks_allowed_can_be_played(catalogue):
    save(catalogue, "chassis", "Warhound", reactor=["green"], shields=[], head=HEAD)
    catalogue.refresh_from_db()
    game = duel(reaver(), catalogue.game.forces.muster(a_document())[0].figures)

    game.fire("right", {"hit": [6, 1, 1], "location": ["head"], "armour": [6]})

    assert game["b"]["head"]["damage"] == 1
    assert game.terminal("b")


def test_a_clubs_class_joins_the_legions_of_its_followers(client, catalogue, ada):
    save(catalogue, "chassis", **card(catalogue, "chassis", "Warhound") | {"name": "Rapier", "aliases": []})
    own, other = (create_legion(owner=each, name="Ash", ruleset=RULESET) for each in (ada, a_player("bo")))
    client.force_login(ada)

    client.post(own.get_absolute_url(), {"name": "Needle", "kind": "Rapier"})

    assert own.titans.get().kind == "Rapier"
    with pytest.raises(Refusal, match="no Titan of the kind"):
        add_titan(legion=other, name="Needle", kind="Rapier")


def test_a_force_with_a_retired_weapon_still_opens_prints_and_fights(client, catalogue, ada):
    force = legions.create_force(owner=ada, document=a_document(), catalogue=catalogue)
    retired = {"name": "Vulcan Megabolter", "racks": ["warhound-arm"], "retired": True}
    services.save_cards(catalogue=catalogue, actor=ada, cards={"weapons": [retired]})
    catalogue.refresh_from_db()
    client.force_login(ada)

    assert "Vulcan Megabolter" not in repr(catalogue.game.forces.layout(a_document(weapons={}), []))
    for page in (f"?open={panel_titled(force, 'Ember').key}", "sheet/", "print/"):
        assert "Vulcan Megabolter" in client.get(force.get_absolute_url() + page).text
    game = duel(catalogue.game.forces.muster(force.document)[0].figures, reaver())
    game.fire("left", {"hit": [6, 5, 1, 1, 1, 1], "save": [1, 6, 6]})
    assert game["b"]["shields"] == 3


def test_a_disabled_left_arm_leaves_an_identical_right_arm_working(catalogue):
    twins = a_document(weapons=dict.fromkeys(("left", "right"), "Vulcan Megabolter"))
    game = duel(catalogue.game.forces.muster(twins)[0].figures, reaver()).set("a", weapons={"left": "disabled"})
    misses = {"hit": [1] * 6}

    with pytest.raises(Refusal, match="isabled"):
        game.fire("left", misses)
    game.fire("right", misses)
    assert game["a"]["weapons"] == {"left": "disabled", "right": "ready"}
