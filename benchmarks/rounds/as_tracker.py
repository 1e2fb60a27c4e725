"""A round with no dice logged: four orders, four heats, four vents and the damage of twelve attacks."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice

from harness.timing import require

from rounds.player import Player
from rounds.with_dice import MAIN, ORDERS
from rules_core.battle.effects import apply
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, is_titan


def play(player: Player) -> None:
    thumb, chance = player.thumb, player.table.chance("tracker")
    for titan in chance.sample(_titans(player), 4):
        order = chance.choice(ORDERS)
        player.begin("order", {"type": "order", "unit": titan.id, "order": order})
        thumb.pick(titan.id)
        player.finish(f'.stage .current [name="order"][value="{order}"]')
    for doing, step in (("heat", 1), ("vent", -1)):
        thumb.doing = doing
        for titan in chance.sample([each for each in _titans(player) if each.tracks["reactor"] + step > 0], 4):
            _copy(player, titan.id, titan.tracks | {"reactor": titan.tracks["reactor"] + step})
    thumb.doing = "damage"
    for target in islice(_damaged(player), 12):
        _copy(player, target.id, target.tracks)
    player.begin("new round", {"type": "round"})
    player.finish(MAIN)


def _titans(player: Player) -> list[Titan]:
    return list(filter(is_titan, player.state.units.values()))


def _damaged(player: Player) -> Iterator[Titan]:
    """Titans fire in turn, each at one target. This is the target after each attack that harms it and leaves it up."""
    for turn in count():
        chance = player.table.chance("tracked fire", turn)
        unit = chance.choice(_titans(player))
        target = chance.choice([each.id for each in _titans(player) if each.side != unit.side])
        for mount in unit.figures.weapons:
            log = player.log
            with suppress(Refusal):  # Such as a disabled weapon.
                entry = player.table.attack(log.state, unit, mount, target)
                entry = with_dice_rolled(log, entry, partial(chance.randint, 1))
                after = apply(log.state, log.decide(entry).outcome.effects).units[target]
                if not after.loss and after.tracks != log.state.units[target].tracks:
                    yield after


def _copy(player: Player, unit: str, tracks: dict[str, int]) -> None:
    """Moves the unit's markers to where the table has them."""
    thumb, terminal = player.thumb, ".stage .current"
    thumb.pick(unit)

    def now() -> Titan:
        return player.state.units[unit]

    def put(track: str, label: str, hole: int) -> None:
        if now().tracks[track] != tracks[track]:
            thumb.tap(f'{terminal} .holes[aria-label="{label}"] > :nth-child({hole})')

    for part in LOCATIONS:
        put(f"{part}.damage", f"{part.capitalize()} Structure", tracks[f"{part}.damage"] + 1)
        for _ in range(tracks[f"{part}.critical"] - now().tracks[f"{part}.critical"]):
            thumb.tap(f'{terminal} .box[aria-label^="{part.capitalize()} critical"]')
    put("shields", "Void shields", len(now().figures.shields) - tracks["shields"] + 1)
    put("reactor", "Plasma reactor", tracks["reactor"])
    for place, mount in enumerate(now().figures.weapons, start=1):
        if now().tracks[f"{mount}.disabled"] != tracks[f"{mount}.disabled"]:
            thumb.tap(f"{terminal} .tile:nth-child({place}) summary")
            thumb.tap(f"{terminal} .tile:nth-child({place}) [data-tile]")
    require(now().tracks == tracks, f"{now().name} should stand at {tracks}, but the log has {now().tracks}.")
