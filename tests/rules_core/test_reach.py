"""Every entry, field, question and honour that a game knows is reached through the forms that it offers.

If a new one fails here, give it a form, or add a unit that has it to these battles. List it below only if no player
should need it.
"""

from functools import cache
from random import Random

import pytest

from rules_core.battle.entries import Entry
from rules_core.crews.honours import honours_of
from rules_core.registry import ruleset_named
from tests.rules_core.reach import Reached, explore
from tests.rules_core.reach_battles import BATTLES

MOST_PLAYS = 4  # Of each battle.
ASKED_INSTEAD = "A file may give it ahead of time. A form leaves it out, and is asked when it matters."
ONLY_REFUSES = "It only gets the shot refused, so a player has no reason to say it."
UNOFFERED = {  # By game, the fields that only a file gives, and why.
    "titanicus-2018": {
        "ability.targets": ASKED_INSTEAD,
        "attack.merged_with": ASKED_INSTEAD,
        "order.issued": "It skips the Command check, as the order's marker does on the page.",
        "order.spend": ASKED_INSTEAD,
        "repair.spend": ASKED_INSTEAD,
    },
    "titan-legions": dict.fromkeys(("attack.aim", "hit.aim", "swing.aim", "boarding.caf"), ASKED_INSTEAD),
    "titanicus-ii": {
        **dict.fromkeys(
            ("attack.cover", "declare.cover", "support.cover"), "A file's percentage, for which the form has `sight`."
        ),
        "attack.in_arc": ONLY_REFUSES,
        "declare.in_arc": ONLY_REFUSES,
        "declare.sight": ONLY_REFUSES,
    },
}
UNASKED = {  # By game, the answers that only a file gives, and why.
    "titanicus-2018": dict.fromkeys(
        ("concussive", "drift", "knockback", "radius", "stabilisers", "stagger", "stride", "turn"),
        "The roll only says where a model or a template goes, so the players make it at the table.",
    ),
    "titanicus-ii": {"shields": "Spare repairs are lost, so nobody would mend fewer."},
}
ALREADY_COUNTED = {"Psychic Defences": "It sets a figure, which fitting a second time does not change."}

pytestmark = pytest.mark.parametrize("game", BATTLES)


@cache
def reached(game):
    """The dice decide much of what comes up, so the battles are played again until nothing is missing."""
    found, battles = Reached(), BATTLES[game]()

    def complete():
        return not (unasked(game, found) or unoffered(game, found) - UNOFFERED[game].keys() or unnamed(game, found))

    for seed in range(MOST_PLAYS * len(battles)):
        explore(battles[seed % len(battles)], Random(seed), found, until=complete)
    return found


def unoffered(game, found):
    missing = set()
    for action in ruleset_named(game).battles.actions:
        tag, own = action.__struct_config__.tag, set(action.__struct_encode_fields__) - set(Entry.__struct_fields__)
        given = found.fields.get(tag)
        missing |= {f"{tag}.{name}" for name in own - given} if given else {tag}
    return missing


def unasked(game, found):
    return ruleset_named(game).battles.questions - found.questions - set(UNASKED.get(game, ()))


def unnamed(game, found):
    """The honours that bear on a roll, and that no question or line has named."""
    rules, told = ruleset_named(game).battles, " ".join(found.words)
    boons = [(card, boon) for card in veterans(game) for boon in card.boons if _is_honour(boon)]
    on_figures = {boon.name for card, boon in boons if rules.fitted(card.figures, (boon,)) != card.figures}
    on_rolls = {boon.name for _, boon in boons} - on_figures
    return {name for name in on_rolls - ALREADY_COUNTED.keys() if name not in told}


def _is_honour(boon):
    return not boon.reminder and boon.name != "Princeps Seniores"


def veterans(game):
    return [unit.card for log in BATTLES[game]() for unit in log.state.units.values() if unit.card.crew]


def test_every_entry_and_each_of_its_fields_has_a_form(game):
    assert unoffered(game, reached(game)) == set(UNOFFERED[game])


def test_every_question_is_asked_of_someone_who_uses_the_forms(game):
    assert unasked(game, reached(game)) == set()


def test_every_form_and_button_that_rolls_offers_rerolls(game):
    assert reached(game).unasking == set()


def test_every_honour_that_bears_on_a_roll_comes_up_in_play(game):
    held = {(honour.faction, honour.name) for card in veterans(game) for honour in card.crew.honours}

    assert held == {(faction, honour.name) for faction, _ in held for honour in honours_of(faction)}
    assert unnamed(game, reached(game)) == set()
