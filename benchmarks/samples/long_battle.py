"""A real battle of any length: two sample maniples trade rolled fire, and are mended by taps so that none falls."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from battles import events, selectors
from battles.models import Battle
from battles.starting.services import SIDES, start_battle, start_entry
from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from titanledger.demo.campaigns import sample_of

GAME = "titanicus-2018"
FORCES = ("Aurum", "Ember")
MOUNTS = ("left", "right", "carapace")


def new_battle(player: User) -> Battle:
    sample = sample_of(GAME)
    seats = [(None, {"ruleset": GAME, **sample.forces[name]}) for name in FORCES]
    start = start_entry(ruleset=ruleset_named(GAME), seats=seats, options={})
    return start_battle(creator=player, entry=start)


def long_battle(player: User, entries: int) -> tuple[Battle, Log[Any]]:
    """A stored battle of this many entries, and the log that deciding them gave."""
    battle = new_battle(player)
    log = next(log for log in _playing(selectors.current_log(battle), Random(2018)) if len(log.records) == entries)
    with transaction.atomic():
        for after, record in enumerate(log.records[1:], start=1):
            events.append_record(battle, record, after=after, actor_id=player.pk, key=f"{player.pk}:{after:032}")
    return battle, log


def mending(unit: Unit[Any]) -> Iterator[Json]:
    """A tap for each marker that is off its start."""
    for track, bounds in reversed(unit.bounds.items()):  # Shields last, since damage may keep them down.
        if off := unit.tracks[track] - bounds.start:
            part, _, rest = track.partition(".")
            if part in MOUNTS:
                yield {"type": "adjust", "unit": unit.id, "set": {"weapons": {part: "ready"}}}
            else:
                yield {"type": "adjust", "unit": unit.id, "change": {part: {rest: -off} if rest else -off}}


def _playing(log: Log[Any], dice: Random) -> Iterator[Log[Any]]:
    """The log after each entry, without end."""
    for number in count(1):
        for phase in ("strategy", "movement", "damage-control", "combat"):
            yield (log := log.play({"type": "phase", "round": number, "phase": phase}))
            for unit in log.state.units.values() if phase == "damage-control" else ():
                for tap in mending(unit):
                    yield (log := log.play(tap))
        for attack in _attacks(log, dice):
            with suppress(Refusal):  # Such as a shot from a weapon that has just been disabled.
                after = log.play(with_dice_rolled(log, attack, lambda sides: dice.randint(1, sides)))
                if not after.state.pending and not any(unit.loss for unit in after.state.units.values()):
                    yield (log := after)


def _attacks(log: Log[Any], dice: Random) -> Iterator[Json]:
    units = list(log.state.units.values())
    red, blue = ([unit for unit in units if unit.side == side] for side in SIDES)
    for pair in zip(red, blue, strict=True):
        for unit, enemies in zip(pair, (blue, red), strict=True):
            target = dice.choice(enemies).id
            for weapon in log.ruleset.battles.terminal(log.state, unit).switches:
                if weapon.form:
                    mount = weapon.form.entry["weapon"]
                    yield {"type": "attack", "unit": unit.id, "weapon": mount, "target": target, "range": "long"}
