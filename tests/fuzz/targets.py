"""Each reader, with a way to make a damaged file for it.

A reader may refuse a file. What it accepts must then serve for all that the product does with such a file, and must
mean the same when it is written out and read again.
"""

import csv
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from io import BytesIO, StringIO
from random import Random
from typing import NamedTuple

from openpyxl import Workbook
from PIL import Image

from battles.files.transcript import transcript
from campaign.spreadsheets.grids import condensed, read_short_grids
from campaign.spreadsheets.results.games import read_spreadsheet
from campaign.spreadsheets.results.tables import players_of
from catalogues.files import read_card_set
from legions.rosters.catalogue_files import read_data_file
from legions.rosters.reader import read_force
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.campaign.standings import standings
from rules_core.catalogue.card_changes import differences, with_changes
from rules_core.catalogue.cards import PROVENANCE, document_of
from rules_core.documents import to_json
from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.odds.files import odds_in_file
from rules_core.refusal import Refusal
from rules_core.registry import compare_catalogue, ruleset_named, rulesets
from sitekit.pictures import LONGEST_SIDE, reencoded
from sitekit.text import decode_text
from tests.fuzz import mutating
from tests.fuzz.mutating import as_bytes, mutated_bytes, mutated_json, mutated_lines, mutated_xml, places_in
from tests.legions.rosters.samples import BATTLESCRIBE_TEXT, NEW_RECRUIT_JSON, ROS, zipped
from tests.rules_core import blind_play
from tests.rules_core.force_rules import typing_lists
from tests.rules_core.titanicus.battle import random_play
from tests.support.game_data import GST

SHEET = """\
Round,Date,Player 1,Score 1,Player 2,Score 2,Partner 1,Status,Winner
1,2026-09-14,Ada,12,Bo,7,,,
1,14/09/2026,Cy,3,Dee,3,Eli,,
2,21 Sep 2026,Ada,,Cy,,,forfeit,Cy
2,,Bo,=2+3,Dee,9 VP,,awarded,Bo
3,46300,Eli,,Bye,,,,"""
UNTIDY_SHEET = """\
Round,Player,Army,Pts,Opponent,Opponent army,Pts,Result,Status,Notes
1,Ada (0-0),Mortis,3,Bo (0-0),Vulpa,0,W 12-7,played,
1,Bo,Vulpa,0,Ada,Mortis,3,L 7-12,,friendly
1,Cy,Astorum,20,None,,0,,,
Bye: Dee
2,Ada (3),Mortis,6,Cy,Astorum,forfeit,,Cy no show,
2,Bo,Vulpa,0,Dee,,0,0-0,abandoned,
3,TBD,,,?,,,v,pending,"""


class Target(NamedTuple):
    make: Callable[[Random], bytes]
    read: Callable[[bytes], object]  # May refuse.
    use: Callable[[object], None]  # May not.


@cache
def _battle(ruleset, seed):
    if ruleset == "titanicus-2018" and seed % 2 == 0:
        log = random_play.a_battle(Random(seed), rounds=1, actions_a_phase=2).play({"type": "end"})
    else:
        log = blind_play.a_battle(ruleset_named(ruleset), Random(seed), phases=5, actions_a_phase=2)
    unit, victim = log.state.setup.units[0], log.state.setup.units[-1]
    log = log.play({"type": "correct", "entry": len(log.records), "with": None})
    for entry in (
        {"type": "secret", "side": unit.side, "name": "Hunt", "targets": [victim.card.id]},
        {"type": "points", "side": unit.side, "amount": 3, "unit": unit.card.id},
        {"type": "destroyed", "unit": victim.card.id, "by": unit.card.id},
        {"type": "correct", "entry": len(log.records) + 2, "with": {"type": "points", "side": unit.side, "amount": 4}},
        {"type": "end"},
    ):
        with suppress(Refusal):
            log = log.play(entry)
    return [json.loads(line) for line in write_battle(log).splitlines()]


class Samples:
    """The sound files that get damaged. Each game has `variety` random battles, which hold its forces too."""

    def __init__(self, variety):
        self.variety = variety

    def export(self, random):
        return _battle(random.choice(rulesets()).id, random.randrange(self.variety))

    def damaged_battle(self, random):
        return _jsonl(_damaged([_plain(line) for line in self.export(random)], random))

    def damaged_export(self, random):
        """Its later entries are decided afresh, so that the rules meet the damaged figures and effects."""
        lines = self.export(random)
        kept = random.choice((1, len(lines), random.randint(1, len(lines))))
        recorded = _damaged(lines[:kept], random)
        return _jsonl(recorded + [_plain(line) for line in lines[kept:]])

    def damaged_attack(self, random):
        lines = self.export(random)
        last = random.choice([at for at, line in enumerate(lines) if line["type"] == "attack"] or [1])
        return _jsonl(_damaged([*lines[:last], _plain(lines[last])], random))

    def _whole_force(self, random):
        start = self.export(random)[0]
        return {"ruleset": start["ruleset"]} | random.choice(start["sides"])["force"]

    def damaged_force(self, random):
        return as_bytes(mutated_json(self._whole_force(random), random, donor=self._whole_force(random)))

    def damaged_text(self, random):
        force = self._whole_force(random)
        own = ruleset_named(force["ruleset"]).forces.as_text(force)
        return as_bytes(mutated_lines(random.choice((own, own, BATTLESCRIBE_TEXT)), random))

    def damaged_cards(self, random):
        """Changes a card that a battle uses. The file carries that battle beside its cards."""
        lines = [_plain(line) for line in self.export(random)]
        game = ruleset_named(lines[0]["ruleset"])
        used = {holder[key] for holder, key in places_in(lines[0]) if isinstance(holder[key], str)}
        cards = [(kind, card) for kind in game.forces.cards() for card in kind.cards]
        kind, card = random.choice([each for each in cards if each[1]["name"] in used] or cards)
        figures = {name: value for name, value in kind.in_full(card).items() if name not in PROVENANCE}
        changed = mutated_json(figures, random, donor=list(kind.cards))
        return as_bytes({"cards": {kind.key: [changed]}, "battle": lines})


def _plain(line):
    return {key: value for key, value in line.items() if key != "recorded"}


def _jsonl(lines):
    return b"\n".join(map(as_bytes, lines))


def _damaged(lines, random):
    lines, at = list(lines), random.choice((0, len(lines) - 1, *random.choices(range(len(lines)), k=3)))
    if at and random.random() < 0.1:
        lines.insert(random.randint(1, len(lines)), lines.pop(at) if random.random() < 0.5 else lines[at])
    elif "recorded" in lines[at] and random.random() < 0.8:
        lines[at] = lines[at] | {"recorded": mutated_json(lines[at]["recorded"], random, donor=lines)}
    else:
        lines[at] = mutated_json(lines[at], random, donor=lines)
    return lines


def _use_battle(log):
    transcript(log).encode()
    assert to_json(summarise(read_battle(write_battle(log)))) == to_json(summarise(log)), "Its export differs."


def _use_force(imported):
    force = imported.force
    game = ruleset_named(force.get("ruleset"))
    report = game.forces.check(force)
    to_json(report)
    game.forces.layout(force, ())
    game.forces.as_text(force).encode()
    assert game.forces.check(read_force(as_bytes(force)).force) == report, "It differs once saved."
    sides = [{"id": "red", "force": force}, {"id": "blue", "force": game.forces.blank("Blue")}]
    try:
        log = Log.start(game, {"type": "start", "ruleset": game.id, "sides": sides})
    except Refusal:
        return
    _use_battle(log)


def _damaged_roster(random):
    return random.choice(
        (
            lambda: as_bytes(mutated_xml(ROS, random)),
            lambda: as_bytes(mutated_json(json.loads(NEW_RECRUIT_JSON), random)),
            lambda: mutated_bytes(zipped({"force.ros": ROS}), random),
        )
    )()


def _damaged_typed_list(random):
    game = ruleset_named(random.choice(typing_lists.GAMES))
    layout = random.choice(list(typing_lists.LAYOUTS))
    return as_bytes(mutated_lines(typing_lists.typed(game, typing_lists.a_legal_force(game, random), layout), random))


@cache
def _workbook():
    book, saved = Workbook(), BytesIO()
    for row in csv.reader(StringIO(SHEET)):
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save(saved)
    return saved.getvalue()


def _damaged_sheet(random):
    if random.random() < 0.15:
        return random.choice((mutating.mutated_member, mutating.mutated_member, mutated_bytes))(_workbook(), random)
    sheet = random.choice(
        (
            SHEET,
            UNTIDY_SHEET,
            "Round,Player,Opponent,Score\n1,Ada,Bo,12-7\nRound 2\n,Bo,Cy,3 Jul\nFinal,Cy,Ada,1:0",
            "Match,Result,Notes\nAda v Bo,Ada won 12-7\nAda & Cy v Bo & Di,0-0,later\n"
            "Cy v No game,20-0\nRank,Player,Points",
            "Timestamp,Table,Your name,VP\n2026-03-04,1,Ada,12\n2026-03-04,1,Bo 0-1,7\n"
            "2026-03-05,2,Ada Oak,3\n〃,2,Bo,9",
        )
    )
    return as_bytes(mutated_lines(sheet.replace(",", random.choice(",;\t")), random))


def _use_sheet(read):
    data, sheet = read
    games = [row.game for row in sheet.rows]
    table = standings({name: name for game in games for name in players_of(game)}, games)
    json.dumps([place.player for place in table], ensure_ascii=False).encode()
    carried = condensed(read_short_grids(data))
    assert read_spreadsheet(carried, {}).rows == sheet.rows, "The preview reads other games than the command."
    random = Random(data)
    answers = {doubt.id: random.choice(list(doubt.options)) for doubt in sheet.doubts.shown()}
    with suppress(Refusal):
        games = [row.game for row in read_spreadsheet(data, answers).rows]
        standings({name: name for game in games for name in players_of(game)}, games)


def _read_cards(data):
    changes, lines = read_card_set(BytesIO(data)).cards, json.loads(data)["battle"]
    game = ruleset_named(lines[0]["ruleset"])
    shipped = game.forces.cards()
    kinds = with_changes(shipped, changes, shipped=shipped)
    differences(shipped, kinds)
    return replace(game, forces=game.forces.with_cards(document_of(kinds, version="club"))), lines


def _use_cards(read):
    game, (start, *entries) = read
    for side in start["sides"]:
        game.forces.layout({"ruleset": game.id} | side["force"], ())
    try:
        log = Log.start(game, start)
    except Refusal:
        return
    for entry in entries:
        with suppress(Refusal):
            log = log.play(entry)
    _use_battle(log)


def _damaged_picture(random):
    saved, exif = BytesIO(), Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Camera", 0x011A: 72.0})  # Turned on its side, a maker and a resolution.
    Image.linear_gradient("L").resize((24, 16)).save(saved, random.choice(("JPEG", "PNG", "WEBP", "GIF")), exif=exif)
    return mutated_bytes(saved.getvalue(), random)


def _use_picture(jpeg):
    with Image.open(BytesIO(jpeg), formats=["JPEG"]) as picture:
        assert max(picture.size) <= LONGEST_SIDE
        assert not picture.getexif()


def targets(variety=1):
    samples = Samples(variety)
    return {
        "battle": Target(samples.damaged_battle, lambda data: read_battle(decode_text(data)), _use_battle),
        "export": Target(samples.damaged_export, lambda data: read_battle(decode_text(data)), _use_battle),
        "odds": Target(samples.damaged_attack, lambda data: odds_in_file(decode_text(data)), to_json),
        "force": Target(samples.damaged_force, read_force, _use_force),
        "roster": Target(_damaged_roster, lambda data: read_force(data, keep_unknown=len(data) % 2), _use_force),
        "text": Target(samples.damaged_text, lambda data: read_force(data, keep_unknown=len(data) % 2), _use_force),
        "typed": Target(_damaged_typed_list, lambda data: read_force(data, keep_unknown=len(data) % 2), _use_force),
        "sheet": Target(_damaged_sheet, lambda data: (data, read_spreadsheet(data, {})), _use_sheet),
        "cards": Target(samples.damaged_cards, _read_cards, _use_cards),
        "game-data": Target(
            lambda random: as_bytes(mutated_xml(GST, random)),
            lambda data: compare_catalogue([read_data_file("game.gst", data)]),
            to_json,
        ),
        "picture": Target(_damaged_picture, reencoded, _use_picture),
    }


def accepts(target, data):
    """Whether the reader takes the file. Any exception is a fault of ours."""
    try:
        read = target.read(data)
    except Refusal as refusal:
        str(refusal).encode()
        return False
    target.use(read)
    return True
