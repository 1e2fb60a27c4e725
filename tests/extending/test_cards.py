"""The weapon and the maniple of docs/extending.md need no code."""

import tomllib
from dataclasses import replace

from rules_core.api import Log, odds_of, ruleset_named, summarise
from rules_core.titanicus.catalogue.loader import shipped_document
from tests.extending.example import FILES

ATTACK = {"type": "attack", "unit": "red-1", "weapon": "left", "target": "blue-1", "range": "short", "aim": "body"}


def with_the_new_files():
    document, game = shipped_document(), ruleset_named("titanicus-2018")
    for name in ("forge-weapons.toml", "forge-maniples.toml"):
        for kind, cards in tomllib.loads(FILES[name]).items():
            document[kind] += cards
    return replace(game, forces=game.forces.with_cards(document))


def a_force(side, maniple="Scoria"):
    weapons = {"left": "Slag Projector", "right": "Slag Projector"}
    units = [{"id": f"{side}-{n}", "class": "Warhound", "weapons": weapons, "seniores": n == 1} for n in (1, 2)]
    return {"allegiance": "loyalist", "maniples": [{"type": maniple, "units": units}]}


def shieldless_target(game, maniple):
    sides = [{"id": side, "force": a_force(side, maniple)} for side in ("red", "blue")]
    log = Log.start(game, {"type": "start", "ruleset": game.id, "rules": "basic", "sides": sides})
    return log.play({"type": "adjust", "unit": "blue-1", "set": {"shields": 0}})


def test_the_new_cards_price_and_make_a_legal_force():
    report = with_the_new_files().forces.check(a_force("red"))

    assert (report.faults, report.points) == ((), 2 * (180 + 25 + 25))


def test_the_weapon_fires_and_the_maniples_trait_applies():
    # Given a roll of 2, which with Strength 7 is one short of a Direct Hit on a Warhound's body
    game, answers = with_the_new_files(), {"hit": [6, 1, 1], "armour": [2]}
    scoria, other = shieldless_target(game, "Scoria"), shieldless_target(game, "Lupercal")

    # Then only the new maniple's +1 gets it through, and the odds know
    damage = [
        summarise(log.play(ATTACK | {"answers": answers})).units["blue-1"]["body"]["damage"] for log in (scoria, other)
    ]
    assert damage == [1, 0]
    assert odds_of(scoria, ATTACK).mean_damage > odds_of(other, ATTACK).mean_damage
