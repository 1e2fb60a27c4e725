"""A banner's tracks, and moving their markers by hand. Titanicus 2018, Advanced Rules, Knight Banners."""

from collections.abc import Collection
from typing import Any, TypeAlias

from rules_core.battle.adjusting import check_once, markers, move_marker, no_such_track, steps_to
from rules_core.battle.changes import Reading, Readings, changes, track_readings
from rules_core.battle.entries import Adjust
from rules_core.battle.scene import Scene
from rules_core.battle.state import State, Track, Unit
from rules_core.documents import Json
from rules_core.forms import Option
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.assets import as_asset, as_emplacement, exposed_assets
from rules_core.titanicus.battle.units.order_marks import order_of
from rules_core.titanicus.battle.units.titan import Titan, TitanState, standing
from rules_core.titanicus.figures import BannerFigures, Knight

Banner: TypeAlias = Unit[BannerFigures]

SHAKEN_INCHES = 3
SOURCE = "Titanicus 2018, Advanced Rules, Knight Banners"


def tracks(figures: BannerFigures) -> dict[str, Track]:
    full = len(figures.knights)
    return {"knights": Track(high=full, start=full), "damage": Track(high=figures.structure), "shaken": Track(high=1)}


def knights_left(banner: Banner) -> int:
    return 0 if banner.loss else banner.tracks["knights"]


def describe(banner: Banner) -> Json:
    return {
        "knights": knights_left(banner),
        "damage": banner.tracks["damage"],
        "shaken": shaken(banner),
        "order": order_of(banner),
    }


def adjust(scene: Scene[BannerFigures], entry: Adjust) -> None:
    start, before = scene.state, scene.unit(entry.unit)
    by = None if entry.by is None else scene.unit(entry.by).id
    wanted = _wanted(before, entry)
    if before.loss:
        message = f"{before.name} was destroyed. Pick another unit, or correct its loss in the log."
        scene.forbid("destroyed", message, source=SOURCE)
    if wanted.get("damage", 0) > before.figures.structure:  # Damage that the track cannot take kills instead.
        wanted |= {"knights": wanted.get("knights", before.tracks["knights"]) - 1, "damage": 0}
    if wanted.get("knights", before.tracks["knights"]) < before.tracks["knights"]:
        wanted.setdefault("damage", 0)
    for track, value in wanted.items():
        move_marker(scene, before.id, track, value - before.tracks[track])
    after = scene.unit(before.id)
    if after.tracks["knights"] > before.tracks["knights"]:
        scene.mark(before.id, "fallen", " ".join(map(str, _fallen(after))) or None)
    if shaken(after):
        scene.mark(before.id, "order", None)
    if not after.tracks["knights"] and not after.loss:
        scene.lose(before.id, None, by=by, dice=scene.dice)
    elif after.tracks["knights"] < before.tracks["knights"]:
        scene.say("Make a Command check for each model lost. If one fails, the banner is Shaken.")
    scene.summary = changes(start, scene.state, _readings) or f"{before.name}: no change."


def _readings(state: State[Any], banner: Banner) -> Readings:
    morale = {"shaken": Reading("Shaken", shaken(banner)), "steady": Reading("no longer Shaken", not shaken(banner))}
    return track_readings(banner, {"knights": models(banner).lower()}) | morale


def _wanted(banner: Banner, entry: Adjust) -> dict[str, int]:
    """Where each marker is to go. A `change` may point past the end of its track."""
    check_once(entry)
    return {track: _read(banner, track, value, relative=relative) for track, value, relative in markers(entry)}


def _read(banner: Banner, track: str, value: object, *, relative: bool) -> int:
    if track not in banner.bounds:
        raise no_such_track(banner, track, *banner.bounds)
    if track == "shaken" and isinstance(value, bool):
        return int(value)
    if track == "shaken" and not isinstance(value, int):
        raise Refusal("bad_adjustment", f"“{track}” cannot be {value!r}. Give true or false.")
    return banner.tracks[track] + steps_to(banner, track, value, relative=relative)


def as_banner(unit: Unit[Any]) -> Banner | None:
    """The unit if it is a banner, typed as one."""
    return unit if isinstance(unit.figures, BannerFigures) else None


def shaken(unit: Unit[Any]) -> bool:
    return bool(unit.tracks.get("shaken"))


def survivors(banner: Banner) -> dict[int, Knight]:
    """The living Knights, by their place in the banner."""
    fallen = _fallen(banner)
    return {at: knight for at, knight in enumerate(banner.figures.knights) if at not in fallen and not banner.loss}


def guns(banner: Banner, key: str) -> list[int]:
    """How many of a weapon each living Knight that has it carries, the best armed first."""
    return sorted(filter(None, (knight.weapons.count(key) for knight in survivors(banner).values())), reverse=True)


def leadership(banner: Banner) -> int:
    """What its first Knight adds to Command checks while it lives."""
    figures = banner.figures
    better = figures.command - (figures.led_command or figures.command)
    return better + figures.command_bonus if 0 in survivors(banner) else 0


def ion_bonus(banner: Banner) -> int:
    """The bonus to its ion saves, which ends with the last Knight that carries an Ion Gauntlet Shield."""
    gauntlets = [key for key, weapon in banner.figures.weapons.items() if weapon.name.startswith("Ion Gauntlet")]
    return 0 if gauntlets and not any(guns(banner, key) for key in gauntlets) else banner.figures.ion_bonus


def seneschal_lives(state: State[Any], side: str) -> bool:
    courts = (banner for banner in map(as_banner, state.survivors(side)) if banner)
    return any(banner.figures.rank == "Seneschal" and 0 in survivors(banner) for banner in courts)


def speed(banner: Banner, *, quaked: bool = False, more: int = 0) -> int:
    inches = (banner.figures.speed + more) // (2 if quaked else 1)
    return max(0, inches - SHAKEN_INCHES * shaken(banner))


def shake(scene: Scene[Any], unit_id: str) -> None:
    if not shaken(scene.unit(unit_id)) and scene.cancels(unit_id, "shaken"):
        return
    scene.mark(unit_id, "order", None)
    if scene.move(unit_id, "shaken", 1):
        scene.say(f'{scene.unit(unit_id).name} is Shaken: no orders, -{SHAKEN_INCHES}" Speed and -1 to hit.')


def in_play(state: TitanState, but: Collection[str] = ()) -> list[Titan]:
    """Every Titan and banner on the table."""
    return [unit for unit in state.units.values() if standing(unit) and unit.id not in but]


def units_and_infantry(state: TitanState) -> list[Titan]:
    """All that can be “the nearest unit”. An emplacement can be attacked, but is no unit."""
    return [piece for piece in exposed(state) if not as_emplacement(piece)]


def exposed(state: TitanState, but: Collection[str] = ()) -> list[Titan]:
    """All that a shot, a template or an explosion can catch: the units in play, and then the assets."""
    return [*in_play(state, but), *(asset for asset in exposed_assets(state) if asset.id not in but)]


def models(unit: Unit[Any]) -> str:
    """What its models are called."""
    return "stands" if as_asset(unit) else "Knights"


def enemies_in_play(state: TitanState, unit: Titan) -> list[Titan]:
    return [other for other in in_play(state) if other.side != unit.side]


def models_caught(dice: UnitDice, unit: Titan, cause: str) -> int:
    """Under a template or in an area, each of a banner's Knights takes its own hits."""
    banner = as_banner(unit)
    if banner is None or knights_left(banner) < 2:
        return 1
    own, text = dice.of(unit.id), f"{cause}: how many {models(unit)} of {unit.name} are caught?"
    counts = [Option(str(count), str(count)) for count in range(1, knights_left(banner) + 1)]
    return int(own.choice(own.name("knights"), text, options=counts, side=unit.side, usual="1"))


def remove_knight(scene: Scene[Any], dice: UnitDice, unit_id: str, *, chooser: str) -> None:
    """Asks which Knight dies only if they differ. The default is the last, so that the leader outlives the rest."""
    banner: Banner = scene.unit(unit_id)
    living = survivors(banner)
    led = leadership(banner) != 0
    kinds = {(knight, place == 0 and led): place for place, knight in living.items()}
    place = max(living)
    if len(kinds) > 1:
        options = [Option(str(at + 1), living[at].name, loadout(banner, living[at])) for at in sorted(kinds.values())]
        name, text = dice.name("knight"), f"Which Knight of {banner.name} is destroyed?"
        if dice.path + name in dice.answers:  # A file may name any of several that are alike.
            options = [Option(str(at + 1), knight.name) for at, knight in living.items()]
        place = int(dice.choice(name, text, options=options, side=chooser, usual=str(place + 1))) - 1
    fallen = _fallen(banner)
    scene.mark(unit_id, "fallen", " ".join(map(str, (*fallen, place))))
    scene.move(unit_id, "knights", -1)
    scene.move(unit_id, "damage", -banner.tracks["damage"])
    scene.say(f"{banner.name} loses a {living[place].name}, leaving {len(living) - 1}.")


def loadout(banner: Banner, knight: Knight) -> str:
    return ", ".join(banner.figures.weapons[key].name for key in knight.weapons) or "no weapons"


def _fallen(banner: Banner) -> list[int]:
    """The places of the dead, in the order of their loss. A loss that names nobody takes the last Knight."""
    full = len(banner.figures.knights)
    named = [int(place) for place in banner.marks.get("fallen", "").split() if place.isdecimal()]
    return list(dict.fromkeys((*named, *reversed(range(full)))))[: full - banner.tracks["knights"]]
