"""Each game's list of hooks and facts is true to its rules, and to the boons that it ships."""

import ast
import re
from pathlib import Path
from random import Random

import pytest

import rules_core
from rules_core.battle.boon_questions import AT
from rules_core.battle.scene import Scene
from rules_core.catalogue.card_rules import flawed_rules
from rules_core.crews.honours import honours_of
from rules_core.crews.records import Berth
from rules_core.registry import ruleset_named
from rules_core.titanicus.catalogue.loader import shipped_catalogue, shipped_document
from tests.rules_core.titan_legions.vocabulary import VOCABULARY as LEGIONS
from tests.rules_core.titanicus.battle.random_play import a_battle
from tests.rules_core.titanicus_ii.vocabulary import VOCABULARY as SECOND_EDITION

ROOT = Path(rules_core.__file__).parent
GAMES = {
    "titanicus": ("titanicus-2018", shipped_catalogue().vocabulary),
    "titan_legions": ("titan-legions", LEGIONS),
    "titanicus_ii": ("titanicus-ii", SECOND_EDITION),
}
# The functions by which rules consult boons. Each takes the hook as its first argument that is plain text.
CONSULTS = {
    **dict.fromkeys(("amounts", "special", "bonuses_to", "_sum", "_extra_armour"), "amount"),
    **dict.fromkeys(("reroll", "reroll_face", "low_faces", "_rerolls", "roll_to_pass"), "reroll"),
    "cancels": "cancels",
    "remind": "reminder",
}
# Those that reach such a function through a variable.
INDIRECT = {
    "titanicus": {
        "amount": {
            "hit penalty",
            "gains quake",
            "gains fusion",
            "gains ordnance",
            "endure",
            "extra attack",
            "extra move",
        },
        "cancels": {"critical effect", "orders", "extra attack", "extra move", "squadron merging"}
        | {"order", "orders ended", "orders barred", "full reactor", "on the table", "safe ground"},
    },
    "titan_legions": {
        "amount": {"mandiblasters", "fire fighting", "save modifier"},
        "reroll": {"fire fighting", "fire-table", "damage"},
    },
    "titanicus_ii": {"amount": {"speed", "shields"}},
}
in_every_game = pytest.mark.parametrize("package", GAMES)


def nodes_of(package):
    files = (*(ROOT / package / "battle").rglob("*.py"), ROOT / "battle/scene.py")
    return [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


def texts_in(nodes):
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


@in_every_game
def test_the_hooks_listed_are_those_that_the_rules_consult(package):
    ruleset, vocabulary = GAMES[package]
    consulted = {(effect, name) for effect, names in INDIRECT[package].items() for name in names} | {("reroll", "any")}
    for call in (node for node in nodes_of(package) if isinstance(node, ast.Call)):
        if effect := CONSULTS.get(getattr(call.func, "attr", None) or getattr(call.func, "id", None)):
            consulted |= {(effect, name) for name in texts_in(call.args)[:1]}
    phases = {("reminder", f"{phase} phase") for phase in ruleset_named(ruleset).battles.phases.labels}
    consulted |= (
        phases if package != "titan_legions" else {("reminder", "movement phase"), ("reminder", "fire segment")}
    )

    assert {(row.effect, name) for row in vocabulary.hooks for name in row.names} == consulted


@in_every_game
def test_every_fact_listed_is_spelt_out_in_the_rules(package):
    written = {text.strip().lower().replace("-", " ") for text in texts_in(nodes_of(package))}
    filled_in = {"its weapon", "its target", "its foe", "same weapon"}
    listed = {name for names in GAMES[package][1].facts.values() for name in names} - filled_in
    stems = {re.sub("^target |[A-Z]{2,}", "", name).strip().replace("-", " ") for name in listed}

    assert stems - written - {"", "smaller"} == set()


def test_a_hook_is_listed_as_knowing_every_fact_that_play_gives_it(monkeypatch):
    vocabulary, given = shipped_catalogue().vocabulary, set()
    boons_of = Scene.boons_on

    def noting(scene, unit_id, on, facts):
        given.update((on, fact) for fact in (*facts, *scene.circumstances(scene.state, scene.unit(unit_id))))
        return boons_of(scene, unit_id, on, facts)

    monkeypatch.setattr(Scene, "boons_on", noting)
    for seed in range(8):
        a_battle(Random(seed))

    def knows(on, fact):
        return any(on in row.names and vocabulary.groups_of(fact) & set(row.knows) for row in vocabulary.hooks)

    assert len({on for on, _ in given}) > 40
    assert sorted((on, fact) for on, fact in given if not knows(on, fact) and not fact.startswith(AT)) == []


def test_every_shipped_card_keeps_to_the_list():
    assert list(flawed_rules(shipped_document(), shipped_catalogue().vocabulary)) == []


@in_every_game
def test_every_battle_honour_keeps_to_the_list(package):
    ruleset, vocabulary = GAMES[package]
    honours = [honour for faction in ("imperial", "ork", "eldar") for honour in honours_of(faction)]
    rules = ruleset_named(ruleset).battles
    boons = [boon for honour in honours for boon in rules.boons(honour, Berth(tags=(honour.only_for,)))]

    assert any(boon.on for boon in boons)
    assert {boon.name: flaw for boon in boons if (flaw := vocabulary.flaw(boon))} == {}
