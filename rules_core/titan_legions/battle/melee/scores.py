"""One side of a close combat: the weapons that it brings, its dice and its close assault factor."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from msgspec import Meta

from rules_core.battle import boons
from rules_core.dice import Roll, shown
from rules_core.forms import Field, Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack.readiness import FIRED, FOUGHT
from rules_core.titan_legions.battle.contact import met_this_turn
from rules_core.titan_legions.battle.damage.blows import explained, total
from rules_core.titan_legions.battle.emperors.helm import shouted
from rules_core.titan_legions.battle.honours import has_boon
from rules_core.titan_legions.battle.melee import war_cry
from rules_core.titan_legions.battle.units import Scene, Unit
from rules_core.titan_legions.figures import Melee

WHIP_CHARGE = units.TURN + "whip charge"  # The CAF that a whip has gained.
_BERSERK = units.TURN + "berserk"
BASIC_DICE = 2
Earlier: TypeAlias = Annotated[int, Meta(ge=0, le=20)]  # How many friends have already fought the same model.


@dataclass(frozen=True, kw_only=True)
class Combatant:
    unit: Unit
    name: str
    caf: list[tuple[int, str]]
    extra_dice: list[tuple[int, str]]

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]


def wielded(unit: Unit, without: Collection[str] = ()) -> dict[str, Melee]:
    """By mount, the close combat weapons that work and have not shot this turn."""
    kept = {units.mount_named(unit, written) for written in without}
    return {
        mount: weapon.melee
        for mount, weapon in unit.figures.weapons.items()
        if weapon.melee and mount not in kept and FIRED + mount not in unit.marks
        if units.condition(unit, mount) == "intact"
    }


def wield(scene: Scene, unit: Unit, mounts: Collection[str]) -> None:
    for mount in mounts:
        if unit.figures.weapons[mount].shots:
            scene.mark(unit.id, FOUGHT + mount, "yes")


def waaagh(unit: Unit) -> list[tuple[int, str]]:
    return [(1, "Waaagh!")] if shouted(unit, "waaagh") else []


def combatant(
    scene: Scene, unit: Unit, enemy: Unit, weapons: dict[str, Melee], *, earlier: int, divisor: int = 1
) -> Combatant:
    named = [(melee, unit.figures.weapons[mount].name) for mount, melee in weapons.items()]
    ordinary = _ordinary_caf(scene, unit)
    # Only the ordinary factor is ever halved (Titan Legions, Trample and Ram). Bonuses are added whole.
    caf = [(ordinary, "CAF"), (ordinary // divisor - ordinary, "on the move")]
    if honour := war_cry.halving(scene, unit):
        caf.append((min(0, total(caf) // 2 - total(caf)), honour))
    caf += [(melee.caf, name) for melee, name in named]
    if units.order(unit) == "charge" and met_this_turn(scene.state, unit, enemy):
        caf += [(ordinary, name) for melee, name in named if melee.special == "shock-lance"][:1]
    caf.append((int(unit.marks.get(WHIP_CHARGE, 0)), "whip"))
    if units.order(unit) == units.FALL_BACK:
        caf.append((-2, "falling back"))
    extra_dice = [
        *((melee.dice, name) for melee, name in named),
        (earlier, "ganging up"),
        *waaagh(unit),
        *scene.amounts(unit.id, "fight dice"),
    ]
    return Combatant(unit=unit, name=unit.name, caf=caf, extra_dice=extra_dice)


def _ordinary_caf(scene: Scene, unit: Unit) -> int:
    """Its card's, or in a mixed formation that of the stand which fights."""
    stands = {units.location_key(stand.name): stand for stand in unit.figures.stands}
    if len({stand.caf for stand in stands.values()}) < 2:
        return unit.figures.caf
    options = [Option(key, stand.name, f"CAF {stand.caf:+}") for key, stand in stands.items()]
    text, dice = f"Which stand of {unit.name} fights?", scene.dice.within(unit.id)
    return stands[dice.choice("stand", text, options=options, side=unit.side, usual=options[0].value)].caf


def margin(scene: Scene, attacker: Combatant, defender: Combatant) -> int:
    """By how much the attacker wins; negative if it loses."""
    sides = {"fight": attacker, "defence": defender}
    bonus = {name: total([*side.caf, *scene.manual(name)]) for name, side in sides.items()}
    rolls = {name: _roll(scene, name, side) for name, side in sides.items()}

    def lead() -> int:
        return sum(rolls["fight"]) + bonus["fight"] - sum(rolls["defence"]) - bonus["defence"]

    # Whoever is behind may re-roll; if that turns the fight, so may the other.
    for name in sorted(sides, reverse=lead() <= 0):
        own_lead = lead() if name == "fight" else -lead()
        if own_lead <= 0:
            rolls[name] = _rerolled(scene, name, sides[name].unit, rolls[name], losing=own_lead < 0)
    for name, side in sides.items():
        working = explained([*side.caf, *scene.manual(name)])
        scene.say(f"{side.title} rolls {shown(rolls[name])}{working}: {sum(rolls[name]) + bonus[name]}.")
    return lead()


def _roll(scene: Scene, name: str, side: Combatant) -> Roll:
    count = BASIC_DICE + total(side.extra_dice)
    text = f"{side.title} in close combat: {count}D6{explained(side.extra_dice)} and {total(side.caf):+} CAF"
    return scene.dice.pool(name, text, count=count, side=side.unit.side)


def _rerolled(scene: Scene, name: str, unit: Unit, roll: Roll, *, losing: bool) -> Roll:
    """A Berserker re-rolls only the basic 2D6, and having begun goes on doing so for the turn."""
    facts = [*["losing"] * losing, *["berserk"] * (_BERSERK in unit.marks)]
    berserk = has_boon(unit, "fight", facts)
    open_to = BASIC_DICE if berserk else len(roll)
    again = scene.reroll(unit.id, "fight", roll[:open_to], scene.dice, name=name, facts=facts)
    if berserk and any(_spent_on_fights(scene.unit(unit.id))):
        scene.mark(unit.id, _BERSERK, "yes")
    return again + roll[open_to:]


def _spent_on_fights(unit: Unit) -> list[int]:
    return [boons.times_used(unit, boon) for boon in unit.card.boons if boon.on == "fight"]


def earlier_field(name: str, label: str, hint: str = "Each adds a D6.") -> Field:
    return Field(name=name, label=label, kind="number", hint=hint, rare=True)
