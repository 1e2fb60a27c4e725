"""Every shipped figure, against the tables of the reference material."""

import re

import pytest

from rules_core.titanicus.catalogue.loader import shipped_catalogue

CATALOGUE = shipped_catalogue()
SHORT = {"WH": "Warhound", "RV": "Reaver", "WL": "Warlord", "WB": "Warbringer Nemesis"}
IN_TRACKS = {"Warbringer Nemesis": "Warbringer", "Warlord-Sinister": "Psi-Titan", "Warmaster Iconoclast": "Iconoclast"}
WEAPON_TABLES = {
    "Warhound": ("warhound", {}),
    "Dire Wolf": ("dire-wolf", {}),
    "Reaver": ("reaver", {}),
    "Warbringer": ("warbringer", {}),
    "Warlord": ("warlord", {"Psi-Titan left arm": "sinister-arm"}),
    "Warmaster": ("", {"shoulder": "warmaster-shoulder"}),
}


@pytest.fixture(scope="module")
def facts(shared):
    return (shared / "facts" / "titanicus-2018-catalogue.md").read_text(encoding="utf-8")


def table(facts, heading):
    """The rows of the first table at or after `heading`."""
    lines = re.search(r"(?:^\|.*\n)+", facts[facts.index(heading) :], re.MULTILINE)[0].splitlines()
    return [line.strip("|").split("|") for line in lines[2:]]


def row_for(rows, name):
    return next(row[1:] for row in rows if name in re.sub(r" \(.*", "", row[0]).split(", "))


def numbers(text):
    return tuple(map(int, re.findall(r"(?:(?<!\d)-)?\d+", re.sub(r"\([A-Z]\d+\)", "", text))))


@pytest.mark.parametrize("chassis", list(CATALOGUE.chassis), ids=lambda chassis: chassis.name)
def test_a_chassis_has_its_characteristics_and_tracks(facts, chassis):
    skills = (chassis.command, chassis.ballistic_skill, chassis.weapon_skill)
    ours = (chassis.scale, chassis.points, *skills, *chassis.speed, *chassis.manoeuvre, chassis.clades)
    assert numbers(" ".join(row_for(table(facts, "|Chassis|Scale"), chassis.name)[:8])) == ours

    shields, reactor, _ = row_for(table(facts, "|Chassis|Void"), IN_TRACKS.get(chassis.name, chassis.name))
    assert (numbers(shields), reactor.split()) == (chassis.shields, [heat[0].upper() for heat in chassis.reactor])

    cells = row_for(table(facts, "|Chassis|Head"), IN_TRACKS.get(chassis.name, chassis.name))
    for name, cell in zip(("head", "body", "legs"), cells, strict=True):
        location, (grades, modifiers) = getattr(chassis, name), cell.split(";")
        lowest = [numbers(grade)[0] for grade in grades.split("/")]
        assert lowest == [location.direct, location.devastating, location.critical]
        assert numbers(modifiers) == location.modifiers
        levels = row_for(table(facts, "|Location|1"), name.title())
        effects = [
            tuple(re.sub(r"\W+", "-", each.lower()).strip("-") for each in level.split(", ")) for level in levels
        ]
        assert (*effects[: chassis.scale == 12], *effects) == location.criticals


@pytest.mark.parametrize("heading", WEAPON_TABLES)
def test_a_chassis_has_exactly_its_weapons(facts, heading):
    rows, (prefix, others) = table(facts, f"\n**{heading}"), WEAPON_TABLES[heading]
    racks = {row[0]: others.get(row[0]) or "-".join(f"{prefix} {row[0]}".lower().split()) for row in rows}
    assert len(rows) == sum(card.racks[0] in racks.values() for card in CATALOGUE.weapons)
    for mount, name, points, arc, reach, accuracy, dice, strength, traits, disabled, repair in rows:
        (card,) = [each for each in CATALOGUE.weapons.all_named(name) if racks[mount] in each.racks]
        only = re.search(r"\((\w+) only\)", name)
        assert card.legio == (only[1] if only else ""), name
        assert (card.points, card.dice, card.accuracy) == (int(points), int(dice), numbers(accuracy)), name
        assert card.arc == {"F": "front", "F?": "front", "C": "corridor", "360": "360"}[arc], name
        assert tuple(filter(None, (card.short, card.long))) == numbers(reach), name
        assert tuple(filter(None, (card.strength, card.long_strength))) == numbers(strength), name
        banded = [
            f"{each} ({band})"
            for band, part in re.findall(r"(short|long): ([^;]+)", traits)
            for each in part.split(", ")
        ]
        assert sorted(map(str, card.traits)) == sorted(banded or traits.split(", ")), name
        (lowest,) = numbers(disabled)
        assert (card.disabled_on, card.detonation) == (lowest, ((lowest, 7), (lowest + 4, 9))), name
        assert (card.repair,) == (numbers(repair) or (4,)), name
        guessed = {"arc": "?" in arc, "repair": "?" in repair, "detonation": lowest > 9}
        assert all(card.sources.get(figure) == "house" for figure in guessed if guessed[figure]), name


def test_every_maniple_has_its_slots(facts):
    def slots(cell):
        return [kind for number, kind in re.findall(r"(?:(\d) )?(\w+)", cell) for _ in range(int(number or 1))]

    theirs = {
        name.split()[0]: (
            [SHORT[kind] for kind in slots(must) if kind in SHORT],
            [SHORT[kind] for kind in slots(may) if kind in SHORT],
        )
        for name, must, may, _ in table(facts, "|Maniple|Mandatory")
    }

    assert {kind.name: (list(kind.mandatory), list(kind.optional)) for kind in CATALOGUE.maniples} == theirs


def test_every_legio_has_its_side(facts):
    theirs = {name: side for names, side, _ in table(facts, "|Legio|Side") for name in names.split(", ")}

    assert {legio.name: legio.allegiance[0].upper() for legio in CATALOGUE.legios} == theirs


@pytest.mark.parametrize(
    "item", [item for item in CATALOGUE.wargear if item.points or item.points_per_die], ids=lambda item: item.name
)
def test_wargear_has_its_price(facts, item):
    if item.group != "wargear" or item.legio == "Crusade":
        listing = re.search(rf"- \*\*{'Crusade' if item.legio else 'Corruption'}.*", facts)[0]
        price = re.search(rf"{item.name.removeprefix('Crusade ')} (?:the weapon's cost \+ )?(\d+)", listing)
        assert int(price[1]) == item.points
        return
    if item.legio:
        listing = row_for(table(facts, "|Legio|Side"), item.legio)[1]
    else:
        listing = re.search(rf"- \*\*{(item.allegiance or 'any side').capitalize()}:.*", facts)[0]
    name = next(name for name in (item.name, *item.aliases) if name in listing)
    priced = re.sub(r"\([^)]*\)", "", listing.split(name)[1]).split(";")[0]

    if "-dice" in priced:
        assert numbers(priced) == (item.points_per_die * 6, 6, item.points_per_die * 12, 12)
    else:
        assert set(numbers(priced)) == {item.points, item.points_per_die, *item.points_by_class.values()} - {0}


def test_roster_ids_are_those_of_the_community_data(shared):
    data = "".join(file.read_text(encoding="utf-8") for file in (shared / "data" / "bsdata").iterdir())
    known = set(re.findall(r' id="([^"]+)"', data))
    entries = (*CATALOGUE.chassis, *CATALOGUE.weapons, *CATALOGUE.maniples)

    assert [entry.name for entry in entries if not entry.roster_ids or not known.issuperset(entry.roster_ids)] == []
