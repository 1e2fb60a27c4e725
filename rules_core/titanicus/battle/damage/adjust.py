"""Moves a terminal's markers by hand, for players who roll without logging the dice."""

from collections.abc import Iterator

from rules_core.battle.adjusting import Marker, markers, no_such_track, steps_to
from rules_core.battle.entries import Adjust
from rules_core.battle.state import track_label
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.damage.structure import note_critical, take_critical_effects
from rules_core.titanicus.battle.interruptions import Interruptions, PendingCatastrophe
from rules_core.titanicus.battle.later_rules import note_death_blow
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.checks import check_standing, rule
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanScene, disabled, suffers
from rules_core.titanicus.battle.units.weapons import mount_named

_GROUPS = {"weapons": '{"left": "disabled"}'} | dict.fromkeys(LOCATIONS, '{"damage": 2, "critical": 1}')


def adjust(scene: TitanScene, entry: Adjust) -> Interruptions:
    before = scene.unit(entry.unit)
    by = None if entry.by is None else scene.unit(entry.by).id
    wanted = _wanted(before, entry)
    check_standing(scene, before)
    doomed = False
    for track in sorted(wanted, key=lambda track: track != "shields"):  # Shields first, so a new burnout fells them.
        part, _, kind = track.partition(".")
        step = wanted[track] - before.tracks[track]
        moved = scene.move(before.id, track, step)
        if kind == "critical" and moved > 0:
            note_critical(scene, before.id, part)
            take_critical_effects(scene, before.id, part)
        topples = before.loss is not None and step > 0 and kind in ("damage", "critical", "disabled")
        past_the_end = kind == "critical" and step > moved
        if past_the_end and not topples and scene.cancels(before.id, "fatal hit"):
            scene.summary = f"{before.name} is spared Catastrophic Damage."
            return
        if topples or past_the_end:
            doomed = True
            note_death_blow(scene, before.id, part)
        elif moved != step:
            scene.warn(f"“{track_label(track).lower()}” of {before.name} stops at the end of its track.")
    after = scene.unit(before.id)
    if after.tracks["shields"] > before.tracks["shields"] and suffers(after, "vsg-burnout"):
        message = f"{after.name} cannot raise its shields until its VSG Burnout is repaired."
        scene.forbid("burnt_out", message, source=rule("Critical Damage"))
    if doomed:
        scene.summary = f"{before.name} {'topples' if before.loss else 'suffers Catastrophic Damage'}."
        yield PendingCatastrophe(before.id, by, UnitDice(scene.dice, before.id))
    elif after == before:
        scene.summary = f"{before.name}: no change."


def _wanted(titan: Titan, entry: Adjust) -> dict[str, int]:
    """Where each marker is to go. A `change` may point past the end of its track."""
    wanted: dict[str, int] = {}
    for marker in markers(entry, _GROUPS):
        for track, value in _read(titan, marker):
            if marker.relative and track in wanted:
                raise Refusal("bad_adjustment", f"“{track}” is both set and changed. Give it once.")
            wanted[track] = value
    return wanted


def _read(titan: Titan, marker: Marker) -> Iterator[tuple[str, int]]:
    track, value, relative = marker
    group, _, part = track.partition(".")
    if group == "weapons":
        yield from _read_weapon(titan, mount_named(titan, part), value)
    elif group in LOCATIONS and part not in ("damage", "critical"):
        raise Refusal("unknown_track", f"“{group}” has no track “{part}”. Use damage or critical.")
    elif group in LOCATIONS or track in ("shields", "reactor"):
        yield track, titan.tracks[track] + steps_to(titan, track, value, relative=relative)
    else:
        raise no_such_track(titan, track, "shields", "reactor", *LOCATIONS, "weapons")


def _read_weapon(titan: Titan, mount: str, state: object) -> Iterator[tuple[str, int]]:
    limit = titan.bounds.get(f"{mount}.used")
    states = ("ready", "disabled", "spent") if limit else ("ready", "disabled")
    word = str(state).strip().casefold()
    if word not in states:
        raise Refusal("bad_adjustment", f"The weapon “{mount}” cannot be {state!r}. Give {listed(states)}.")
    yield f"{mount}.disabled", int(word == "disabled")
    if limit and word == "spent":
        yield f"{mount}.used", limit.high
    elif limit and word == "ready" and not disabled(titan, mount):  # A repair alone reloads nothing.
        yield f"{mount}.used", min(titan.tracks[f"{mount}.used"], limit.high - 1)
