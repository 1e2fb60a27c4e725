"""A Gargant's power fields are rolled for before the first hit meets them."""

from tests.rules_core.titan_legions.battle.attack.support import GARGANT, Range

GREAT_GARGANT = GARGANT | {"shields": 6, "shield_die": 6}
HITS = {"hits": 2, "modifier": -1, "unit": "target"}


def test_an_attack_asks_for_fields_that_were_never_rolled_and_asks_once():
    table = Range("Volcano Cannon", GREAT_GARGANT).fire({"hit": [6]}, waits=True)
    assert table.state.pending.question.name == "fields"

    table.log("answer", {"fields": [1], "flicker": [1]}, entry=1)
    assert table.target.tracks["shields"] == 6 + 1 - 1
    assert table.fire({"hit": [6]}, waits=True, override="Again").state.pending.question.name == "flicker"


def test_an_entry_that_brings_its_later_dice_stands_and_warns_once_the_roll_could_have_mattered():
    table = Range("Volcano Cannon", GREAT_GARGANT)
    warnings = [table.log("hit", {"flicker": [1, 1]}, **HITS).warnings for _ in range(4)]
    assert table.target.tracks["shields"] == 12 - 8
    assert ["never rolled" in each for each in warnings] == [False, False, False, True]
