"""A banner's tracks, and moving their markers by hand. Titanicus 2018, Advanced Rules, Knight Banners."""

from typing import Any, TypeAlias

from rules_core.battle.entries import Adjust
from rules_core.battle.scene import Scene
from rules_core.battle.state import Track, Unit
from rules_core.documents import Json
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus.knights.figures import BannerFigures, Knight

Banner: TypeAlias = Unit[BannerFigures]

SHAKEN_INCHES = 3
SOURCE = "Titanicus 2018, Advanced Rules, Knight Banners"


def tracks(figures: BannerFigures) -> dict[str, Track]:
    full = len(figures.knights)
    return {"knights": Track(high=full, start=full), "damage": Track(high=figures.structure), "shaken": Track(high=1)}


def knights_left(banner: Banner) -> int:
    return 0 if banner.loss else banner.tracks["knights"]


def describe(banner: Banner) -> Json:
    return {"knights": knights_left(banner), "damage": banner.tracks["damage"], "shaken": bool(banner.tracks["shaken"])}


def adjust(scene: Scene[BannerFigures], entry: Adjust) -> None:
    before = scene.unit(entry.unit)
    by = None if entry.by is None else scene.unit(entry.by).id
    wanted = _wanted(before, entry)
    if before.loss:
        message = f"{before.name} was destroyed in entry {before.loss.entry}. Pick another unit, or correct that entry."
        scene.forbid("destroyed", message, source=SOURCE)
    if wanted.get("damage", 0) > before.figures.structure:  # Damage that the track cannot take kills instead.
        wanted |= {"knights": wanted.get("knights", before.tracks["knights"]) - 1, "damage": 0}
    if wanted.get("knights", before.tracks["knights"]) < before.tracks["knights"]:
        wanted.setdefault("damage", 0)
    for track, value in wanted.items():
        step = value - before.tracks[track]
        if scene.move(before.id, track, step) != step:
            scene.warn(f"“{track}” of {before.name} stops at the end of its track.")
    after = scene.unit(before.id)
    if not after.tracks["knights"] and not after.loss:
        scene.lose(before.id, None, by=by, dice=scene.dice)
        scene.summary = f"{before.name}: destroyed."
        return
    if after.tracks["knights"] < before.tracks["knights"]:
        scene.say("Make a Command check for each model lost. If one fails, the banner is Shaken.")
    scene.summary = f"{before.name}: {_changes(before, after)}."


def _changes(before: Banner, after: Banner) -> str:
    moved = [track for track in ("knights", "damage") if before.tracks[track] != after.tracks[track]]
    told = [f"{track} {before.tracks[track]} → {after.tracks[track]}" for track in moved]
    if before.tracks["shaken"] != after.tracks["shaken"]:
        told.append("Shaken" if after.tracks["shaken"] else "no longer Shaken")
    return ", ".join(told) or "no change"


def _wanted(banner: Banner, entry: Adjust) -> dict[str, int]:
    """Where each marker is to go. A `change` may point past the end of its track."""
    if both := sorted(entry.set.keys() & entry.change.keys()):
        raise Refusal("bad_adjustment", f"“{both[0]}” is both set and changed. Give it once.")
    if not entry.set and not entry.change:
        raise Refusal("bad_adjustment", 'Nothing is adjusted. Give “set” or “change”, such as {"knights": 2}.')
    return {
        track: _read(banner, track, value, relative=track in entry.change)
        for track, value in (entry.set | entry.change).items()
    }


def _read(banner: Banner, track: str, value: object, *, relative: bool) -> int:
    if track not in banner.bounds:
        cure = "Log a “destroyed” entry" if track == "destroyed" else f"Use {listed(banner.bounds)}"
        raise Refusal("unknown_track", f"{banner.name} has no track “{track}”. {cure}.")
    if track == "shaken" and isinstance(value, bool):
        return int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        cure = "true or false" if track == "shaken" else "a whole number"
        raise Refusal("bad_adjustment", f"“{track}” cannot be {value!r}. Give {cure}.")
    bounds = banner.bounds[track]
    if not relative and bounds.clamp(value) != value:
        cure = f"Give {bounds.low} to {bounds.high}"
        raise Refusal("bad_adjustment", f"“{track}” of {banner.name} cannot be {value}. {cure}.")
    return banner.tracks[track] + value if relative else value


def as_banner(unit: Unit[Any]) -> Banner | None:
    """Steps that Titans and banners share are typed for Titans, and ask here where the two differ."""
    return unit if isinstance(unit.figures, BannerFigures) else None


def shaken(unit: Unit[Any]) -> bool:
    return bool(unit.tracks.get("shaken"))


def survivors(banner: Banner) -> dict[int, Knight]:
    """The living Knights, by their place in the banner. Losses that name nobody are taken from its end."""
    knights = banner.figures.knights
    fallen = [int(place) for place in banner.marks.get("fallen", "").split() if place.isdecimal()]
    fallen = fallen[: len(knights) - banner.tracks["knights"]]
    living = [(place, knight) for place, knight in enumerate(knights) if place not in fallen]
    return dict(living[: knights_left(banner)])


def guns(banner: Banner, key: str) -> list[int]:
    """How many of a weapon each living Knight that has it carries, the best armed first."""
    return sorted(filter(None, (knight.weapons.count(key) for knight in survivors(banner).values())), reverse=True)


def command_of(banner: Banner) -> tuple[int, int]:
    """The score that its Command checks need, and its leader's bonus to them."""
    figures = banner.figures
    if 0 not in survivors(banner):
        return figures.command, 0
    return figures.led_command or figures.command, figures.command_bonus


def speed(banner: Banner, *, quaked: bool = False) -> int:
    inches = banner.figures.speed // 2 if quaked else banner.figures.speed
    return max(0, inches - SHAKEN_INCHES * shaken(banner))


def shake(scene: Scene[Any], unit_id: str) -> None:
    scene.mark(unit_id, "order", None)
    if scene.move(unit_id, "shaken", 1):
        scene.say(f'{scene.unit(unit_id).name} is Shaken: no orders, -{SHAKEN_INCHES}" Speed and -1 to hit.')
