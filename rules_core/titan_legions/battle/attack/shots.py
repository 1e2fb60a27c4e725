"""One weapon's attack, from its checks to its hits."""

from dataclasses import dataclass, field, replace

from rules_core.dice import Dice
from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack import readiness, special_weapons, to_hit
from rules_core.titan_legions.battle.attack.declaration import Attack
from rules_core.titan_legions.battle.attack.readiness import Power
from rules_core.titan_legions.battle.attack.salvos import Salvo, ask_covered, models_of, salvo, scatters
from rules_core.titan_legions.battle.attack.special_weapons import ON_HIT
from rules_core.titan_legions.battle.damage import buildings
from rules_core.titan_legions.battle.damage.blows import Blow, honour_bonus, nth, summed
from rules_core.titan_legions.battle.damage.hits import strike, unsaved
from rules_core.titan_legions.battle.emperors.guns import dice_on_orders
from rules_core.titan_legions.battle.units import Scene, Unit, rule
from rules_core.titan_legions.figures import Shot

OPEN_VORTEX = "vortex"  # On the unit whose missile made it, while it is on the table.
_BY_THE_CARD = Power()
CLUSTER_ON_TITAN = 6
ALONG_THE_TREMOR = 5
_WRECK_BUILDINGS = ("warp", "vortex")
_SHAKE_BUILDINGS = ("ball", "distortion", *_WRECK_BUILDINGS)


def fire_weapon(scene: Scene, attack: Attack, power: Power = _BY_THE_CARD) -> None:
    unit = units.standing_unit(scene, attack.unit)
    mount = units.mount_named(unit, attack.weapon)
    weapon = unit.figures.weapons[mount]
    shot = readiness.shot_of(weapon, attack)
    firing = _Firing(scene, unit, mount, shot, attack, power)
    scene.summary = f"{unit.name} fires its {weapon.name} at {firing.check_targets()}."
    readiness.check(scene, unit, mount, attack)
    to_hit.observe(scene, unit, attack)
    thrown = salvo(scene, unit, mount, shot, attack, power)
    count = thrown.size if shot.template else attack.dice or thrown.size
    if count > thrown.size > 0 or (weapon.special == "blastgun" and not thrown.size):
        message = f"The {weapon.name} has {counted(thrown.size, 'die', 'dice')} to fire. Fire no more than that."
        scene.forbid("too_many_dice", message, source=rule("Attack Dice"))
    whole = max(
        thrown.size, count, dice_on_orders(unit, shot) * units.carrying(unit, mount) if power.dice is None else 0
    )
    readiness.spend(scene, unit, mount, attack, fired=count if attack.dice or attack.models else whole, has=whole)
    if not readiness.in_range(shot, attack):
        scene.say("The target is out of range, so the shot is wasted.")
    elif thrown.size:
        firing.fire(Salvo(count, thrown.points))


@dataclass(frozen=True)
class _Firing:
    scene: Scene
    unit: Unit
    mount: str
    shot: Shot
    attack: Attack
    power: Power
    lifted: dict[str, int] = field(default_factory=dict)
    fallen: set[str] = field(default_factory=set)  # Holds `AIMED_AT` once that building is down.

    @property
    def special(self) -> str:
        return self.shot.special or self.unit.figures.weapons[self.mount].special

    @property
    def traits(self) -> tuple[str, ...]:
        return self.unit.figures.weapons[self.mount].traits

    @property
    def area(self) -> bool:
        return self.shot.template or (self.special == "pulsar" and "spread" in self.attack.options)

    def check_targets(self) -> str:
        """Gives the target's name."""
        scene, attack = self.scene, self.attack
        for unit_id in (*attack.also, *attack.occupants):
            scene.unit(unit_id)
        if attack.also and not self.area and self.special != "cluster-buster":
            raise Refusal("one_target", "Only a template covers other units. Split the fire with “dice” instead.")
        if attack.target is not None:
            target = units.standing_unit(scene, attack.target)
            if target.id == self.unit.id:
                raise Refusal("own_target", f"{target.name} cannot fire at itself. Pick another target.")
            return target.name
        if attack.building is None and not self.area:
            raise Refusal("no_target", "The attack has no target. Give a unit as “target”, or a “building”.")
        return "a building" if attack.building else "the ground"

    def fire(self, thrown: Salvo) -> None:
        scene, attack, dice = self.scene, self.attack, self.scene.dice
        score = to_hit.barrage_score(thrown.points) if thrown.points else self.shot.hit
        if self.area:
            dice.in_turn(
                thrown.size,
                lambda number: self._lay_template(score, thrown.points > 0, nth(dice, "template", number)),
                key=(self.shot, thrown.points),
            )
        elif attack.target is not None:
            self._shoot(attack.target, thrown.size, score, dice)
        else:
            self._shoot_building(buildings.AIMED_AT, thrown.size, score, False, dice)
        shots = self.unit.figures.weapons[self.mount].shots
        if self.special == "cluster-buster" and self.shot is not shots[-1]:
            replace(self, shot=shots[-1])._lay_template(shots[-1].hit, False, dice.within("cluster"))
        if self.special == "vortex":
            scene.mark(self.unit.id, OPEN_VORTEX, "open")
        if self.special == "ball":
            scene.say("The ball rolls on 4D6cm, and hits all in its path at -4.")
        if self.lifted:
            special_weapons.drop_lifted(scene, self.unit, self.lifted, dice.within("drop"))

    def _lay_template(self, score: int | None, barrage: bool, dice: Dice) -> None:
        scene, attack = self.scene, self.attack
        strayed = scatters(scene, self.unit, self.special, attack, dice, barrage=barrage)
        if strayed:
            covered = ask_covered(scene, "Who is under the template now?", dice, side=self.unit.side)
        else:
            covered = {attack.target: attack.covered} if attack.target else {}
            covered |= models_of(scene, attack.also, dice, side=self.unit.side)
        for unit_id, models in covered.items():
            victim, aimed_at = scene.unit(unit_id), unit_id == attack.target
            count = min(models, units.models(victim))
            if self.special == "cluster-buster" and victim.figures.titan:
                count *= CLUSTER_ON_TITAN
            needs = ALONG_THE_TREMOR if self.special == "tremor" and not aimed_at else score
            self._shoot(unit_id, count, needs, dice if aimed_at else dice.within(unit_id), barrage=barrage)
        own = dice.within("building") if attack.target else dice
        standing = bool(attack.building) and not self.fallen
        if strayed and self._harms_buildings(barrage):
            # An entry that brings the building's dice has said where the template landed.
            rolled_for = any(own.path + name in dice.answers for name in ("hit", "building-save"))
            usual = "none" if not standing else buildings.AIMED_AT if rolled_for else None
            if which := buildings.beneath(dice, "the template", side=self.unit.side, aimed_at=standing, usual=usual):
                self._shoot_building(which, 1, score, barrage, own)
        elif standing and not strayed:
            self._shoot_building(buildings.AIMED_AT, 1, score, barrage, own)

    def _roll(self, target: Unit | None, count: int, score: int | None, dice: Dice, *, barrage: bool) -> list[bool]:
        large = target is None or target.figures.titan
        if score is None or (self.special == "warp" and large) or (self.special == "tremor" and target is None):
            return [True] * count
        applied = to_hit.modifiers(self.scene, self.mount, self.attack, target)
        applied += self.power.modifiers
        applied += to_hit.elusiveness(target, template=self.area, barrage=barrage) if target else ()
        at, each = target.name if target else "the building", self.attack.each or 0
        if dice.brief and not large and 1 < each < count:  # One count would not say which model each hit is on.
            return [
                hit
                for number, first in enumerate(range(0, count, each), 1)
                for hit in to_hit.roll_to_hit(
                    self.scene,
                    self.unit,
                    f"{at}, model {number}",
                    nth(dice, "model", number),
                    count=min(each, count - first),
                    score=score,
                    applied=applied,
                )
            ]
        return to_hit.roll_to_hit(self.scene, self.unit, at, dice, count=count, score=score, applied=applied)

    def _shoot(self, target_id: str, count: int, score: int | None, dice: Dice, *, barrage: bool = False) -> None:
        scene, target = self.scene, self.scene.unit(target_id)
        if not count:
            return
        rolls = self._roll(target, count, score, dice, barrage=barrage)
        hits, blow, each = sum(rolls), self._blow(aimed=target_id == self.attack.target), self.attack.each
        if step := ON_HIT.get(self.special):
            for number in range(1, hits + 1):
                if not scene.unit(target_id).loss:
                    step(scene, self.unit, self.mount, scene.unit(target_id), blow, nth(dice, "hit", number))
        elif self.special == "lifta-droppa":
            if target.figures.titan:
                scene.say(f"{target.name} is too big to lift.")
            elif caught := unsaved(scene, target, blow, hits, dice):
                self.lifted[target_id] = caught
        elif self.special in ("pulsar", "pulse-laser") and not self.area:
            strike(scene, target_id, blow, dice, hits=self._pulses(hits, dice), most=hits)
        elif each and not target.figures.titan:
            for number, first in enumerate(range(0, count, each), 1):
                on_model = sum(rolls[first : first + each])
                strike(scene, target_id, blow, nth(dice, "model", number), hits=on_model, most=1)
        else:
            strike(scene, target_id, blow, dice, hits=hits)

    def _pulses(self, hits: int, dice: Dice) -> int:
        if self.special == "pulsar":
            return summed(self.scene, self.unit, "pulses", "The pulses that hit", dice, count=hits)
        return sum(dice.pool("pulses", "The pulses that hit: D3", count=hits, sides=3, side=self.unit.side))

    def _harms_buildings(self, barrage: bool) -> bool:
        return barrage or "harms-buildings" in self.traits or self.special in _SHAKE_BUILDINGS

    def _shoot_building(self, which: str, count: int, score: int | None, barrage: bool, dice: Dice) -> None:
        """`which` is `AIMED_AT`, or the kind of another building."""
        scene, shot = self.scene, self.shot
        if not self._harms_buildings(barrage):
            scene.say("Only barrages and special weapons can harm a building.")
            return
        printed = shot.modifier if shot.building_modifier is None else shot.building_modifier
        if not (hits := sum(self._roll(None, count, score, dice, barrage=barrage))):
            return
        wrecks = self.special in _WRECK_BUILDINGS
        modifier = None if wrecks else printed + honour_bonus(scene, self.unit, self.mount, "save modifier")
        if which != buildings.AIMED_AT:
            buildings.hit_building(scene, self.unit, which, modifier, dice)
            return
        hits = self._pulses(hits, dice) if self.special == "pulse-laser" else hits
        inside = models_of(scene, self.attack.occupants, dice.within("inside"), side=self.unit.side)
        for number in range(1, hits + 1):
            own = nth(dice, "hit", number)
            if buildings.shake(scene, self.attack.building or "", modifier, own, by=self.unit.id, occupants=inside):
                self.fallen.add(which)
                return

    def _blow(self, *, aimed: bool) -> Blow:
        attack = self.attack
        return Blow(
            by=self.unit.id,
            modifier=self.shot.modifier + honour_bonus(self.scene, self.unit, self.mount, "save modifier"),
            damage=self.shot.damage + honour_bonus(self.scene, self.unit, self.mount, "damage"),
            arc=attack.arc if aimed else "front",
            aim=attack.aim if aimed else "",
            hidden=attack.hidden if aimed else (),
            template=self.area,
            ignores_shields="ignores-shields" in self.traits,
            no_save="no-save" in self.traits,
            psychic="psychic" in self.traits,
        )
