"""Entries that call on one step alone, for whatever else happens at the table."""

from rules_core.names import counted
from rules_core.titanicus.battle import reactor, turns
from rules_core.titanicus.battle.actions import Activate, Catastrophe, Hit, Push
from rules_core.titanicus.battle.locations import location_named
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.shields import take_hits
from rules_core.titanicus.battle.terms import Doom, Dooms, Hits
from rules_core.titanicus.battle.titan import Table, check_alive, check_running, check_standing, check_titan


def activate(scene: Table, entry: Activate) -> None:
    titan = scene.unit(entry.unit)
    scene.summary = f"{titan.name} is activated, and holds still."
    check_running(scene, titan, "be activated")
    turns.note_once(scene, titan.id, "held", None, "held still")


def push(scene: Table, entry: Push) -> Dooms:
    titan = scene.unit(entry.unit)
    scene.summary = f"{titan.name} pushes its reactor."
    check_alive(scene, titan)
    yield from reactor.push(scene, Rolls(scene.dice, titan.id), titan.id, "more power")


def hit(scene: Table, entry: Hit) -> Dooms:
    titan, by = scene.unit(entry.unit), scene.unit(entry.by) if entry.by else None
    scene.summary = f"{titan.name} takes {counted(entry.count, 'hit')} at Strength {entry.strength}."
    check_standing(scene, titan)
    hits = Hits(
        count=entry.count,
        strength=entry.strength,
        cause=f"A hit from {by.name}" if by else "A hit",
        by=by.id if by else None,
        bypass=entry.bypass,
        arc=entry.arc,
        location=location_named(titan, entry.location) if entry.location else None,
    )
    return take_hits(scene, Rolls(scene.dice, titan.id), titan.id, hits)


def catastrophe(scene: Table, entry: Catastrophe) -> Dooms:
    titan = scene.unit(entry.unit)
    check_titan(titan, "Catastrophic Damage")
    scene.summary = f"{titan.name} {'topples' if titan.loss else 'suffers Catastrophic Damage'}."
    check_standing(scene, titan)
    yield Doom(titan.id, scene.unit(entry.by).id if entry.by else None, Rolls(scene.dice, titan.id))
