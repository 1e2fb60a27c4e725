"""A whole round with every roll logged, from the End phase of one round to that of the next."""

from collections import Counter

from harness.timing import require

from rounds.player import Player
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.terminals.lead import lead
from rules_core.titanicus.battle.turn.next_steps import next_steps
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.order_marks import CHARGE, FIRST_FIRE, SPLIT_FIRE, order_of
from rules_core.titanicus.battle.units.titan import Titan
from rules_core.titanicus.battle.units.weapons import has_trait

PHASES = ("strategy", "movement", "damage-control", "combat", "end")
ORDERS = (FIRST_FIRE, SPLIT_FIRE, CHARGE)  # The others would spare a unit its move or its shots.
PUSHES = 0.3  # The share of moves that push the reactor.
MAIN = ".dock .main button"


def play(player: Player) -> None:
    for phase in PHASES:
        player.begin("phase", {"type": "phase", "phase": phase})
        player.finish(MAIN)
        if phase == "strategy":
            side = player.table.chance("first player").choice(("red", "blue"))
            player.begin("phase", {"type": "first-player", "side": side})
            player.finish(f'.dock [name="side"][value="{side}"]')
        while unit := lead(player.state).unit:
            _step(player, player.state.units[unit])
    least = {"order": 2, "move": 6, "repair": 4, "attack": 15}
    require(player.actions >= Counter(least), f"That was too little for a round of twelve units: {player.actions}.")


def _step(player: Player, unit: Titan) -> None:
    thumb, chance = player.thumb, player.table.chance("step", player.state.phase, unit.id)
    kind, _, mount = next_steps(player.state, unit)[0].partition(" ")
    if mount in unit.figures.weapons and not has_trait(unit.figures.weapons[mount], "melee"):
        return _attack(player, unit, mount)
    thumb.doing = "choosing a unit"
    if not thumb.find(f'.screen[aria-label*="{unit.name}"]').count() or kind != "repair":
        thumb.pick(unit.id)
    entry = {"type": kind, "unit": unit.id}
    if kind == "order":
        order = chance.choice(ORDERS)
        player.begin("order", entry | {"order": order})
        player.finish(f'.stage .current [name="order"][value="{order}"]')
    elif kind == "move":
        boosts = ["power-to-locomotors"] * (plasma.can_push(unit) and chance.random() < PUSHES)
        player.begin("move", entry | ({"options": boosts} if boosts else {}))
        for boost in boosts:
            thumb.choose("options", boost)
        player.finish('.stage .current [name="ahead"][value="3"]' if order_of(unit) == CHARGE else MAIN)
    elif kind in ("attack", "activate"):  # Nothing is within reach of a blade.
        player.begin("done", entry | {"type": "activate"})
        player.finish('#board button:text-matches("is done|Hold still|No order|Stay shut down")')
    else:
        player.begin(kind, entry)
        player.finish(None if thumb.find(".screen").count() else MAIN)
    return None


def _attack(player: Player, unit: Titan, mount: str) -> None:
    thumb, state = player.thumb, player.state
    entry = player.table.attack(state, unit, mount, activations.bound_target(state, unit))
    opened = activations.has_acted(state, unit) and thumb.find(".screen").count()
    if not opened:
        thumb.doing = "choosing a unit"
        thumb.pick(unit.id)
    player.begin("attack", entry)
    if not opened:
        thumb.tap(f".stage .current .tile:nth-child({list(unit.figures.weapons).index(mount) + 1})")
    if not thumb.page.locator(f'.screen:visible [name="target"][value="{entry["target"]}"]').is_checked():
        thumb.tap(f'.glance [data-picks="{entry["target"]}"]')
    for name in ("range", "arc", "cover"):
        if thumb.page.locator(f'.screen:visible [name="{name}"]').count():
            thumb.choose(name, entry[name])
        else:  # It makes no difference to this attack.
            del entry[name]
    player.finish()
