"""A force that is exported, as text or as JSON, imports again to the same force."""

import json
from itertools import count
from random import Random

import pytest

from legions.rosters.reader import read_force
from rules_core.refusal import Refusal
from rules_core.titanicus.force_rules import TitanicusForces
from rules_core.titanicus.forces.force_file import read_force_file, write_force_file
from tests.legions.rosters.samples import ROS

RULES = TitanicusForces()
AWKWARD = [
    *('Señor "Hierro" & Fuego', "Iron, (Vigil): II", "2x Reaver [290 points]", "“Curly”", "Total: 5 points", "0"),
    *("```", "<b>{x}</b>", "back\\slash\\", "Cafe\u0301", "zero\u200bwidth", "鉄の巨人 🔥", "- dash", "\x1b[31m\x07"),
    "Titan Ledger list for Chess",
]
EMBER_HUNT = read_force(ROS.encode()).force


def value_for(field, random):
    options = [option.value for option in field.options]
    if field.kind == "choice":
        return random.choice(options) if options else None
    return {
        "several": random.sample(options, min(2, len(options))),
        "toggle": not field.value,
        "number": random.randrange(3000),
        "text": f"{random.choice(AWKWARD)} {random.randrange(999)}",  # A custom item ends with its points.
    }[field.kind]


def built(seed):
    random, force, ids = Random(seed), RULES.blank("Iron Vanguard"), count()
    for _ in range(40):
        keys = [panel.key for panel in RULES.outline(force, ()).walk()]
        key = random.choice([random.choice(keys[:6]), random.choice(keys)])
        panel = next(panel for panel in RULES.outline(force, (), key).walk() if panel.key == key)
        edits = [button.sends for button in panel.buttons if not button.label.startswith("Remove")]
        edits += [{"at": panel.key, "set": field.name, "value": value_for(field, random)} for field in panel.fields]
        if edits:
            force = RULES.edit(force, random.choice(edits), (), lambda: f"id{next(ids)}").force
    return force


def essence(value):
    """Without ids, which text does not carry, and without what is empty."""
    if isinstance(value, dict):
        parts = {key: essence(part) for key, part in value.items() if key != "id"}
        return {key: part for key, part in parts.items() if part not in ("", [], {})}
    return [essence(part) for part in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(12))
def test_a_built_force_comes_back_from_text_and_from_json(seed):
    force = built(seed)

    from_text = read_force(RULES.as_text(force).encode())

    assert (essence(from_text.force), from_text.notices) == (essence(force), ())
    assert from_text.stated_points == RULES.check(force).points
    assert read_force(json.dumps(force).encode()).force == force


@pytest.mark.parametrize("name", [*AWKWARD, "two\n\n lines ", " padded "])
def test_any_name_survives_in_any_place(name):
    unit = {"id": "a", "name": name, "class": name, "weapons": {name: name}, "wargear": [name, name], "trait": name}
    unit |= {"custom": [{"name": name, "points": 5}], "crew": {"experience": 18, "honours": ["Lucky"]}}
    force = write_force_file(
        read_force_file({"name": name, "notes": name, "maniples": [{"type": name, "units": [unit]}]})
    )

    assert essence(read_force(RULES.as_text(force).encode()).force) == essence(force)


def test_the_text_reads_as_a_list():
    text = RULES.as_text(EMBER_HUNT)

    assert "  Titan: Cœur de Braise (Reaver) [300 points]\n" in text
    assert "Weapons: Plasma Blast" in text
    assert text.endswith("\nTotal: 720 points\n")


@pytest.mark.parametrize("chat", [str.strip, "> {}\r".format, lambda line: line.replace("  ", "\u00a0\t")])
def test_a_chat_may_change_the_indentation(chat):
    text = "\n".join(map(chat, RULES.as_text(EMBER_HUNT).splitlines()))

    assert essence(read_force(text.encode()).force) == essence(EMBER_HUNT)


def test_chatter_and_a_missing_end_are_reported():
    text = "Here is mine!\n" + RULES.as_text(EMBER_HUNT).partition("Total")[0]

    chatter, cut = read_force(text.encode()).notices

    assert ("Line 1, “Here is mine!”" in chatter.message, cut.code) == (True, "lines_missing")


def test_our_text_for_another_game_is_refused_by_name():
    with pytest.raises(Refusal, match="another game, Chess"):
        read_force(b"Titan Ledger list for Chess\nForce: White")
