"""A hit: void shields first, then location, damage score and result. Players are asked for a missing table."""

from dataclasses import dataclass

from rules_core.crews.records import FATES
from rules_core.dice import Counted, Dice, rolled, succeeds_on
from rules_core.forms import Option
from rules_core.names import counted
from rules_core.questions import Asking
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.rolls import Blow, damage_score, numbered
from rules_core.titanicus_ii.battle.units import SHIELDS, Scene, Titan, optional_rules, touching

SHIELD_ARMOUR = 8
LOCATIONS = units.SYSTEMS | {"weapon": "Weapon"}
RESULTS = (
    Option("none", "No lasting effect"),
    Option("damaged", "Damaged", "It can be repaired"),
    Option("wrecked", "Wrecked", "It cannot be repaired"),
    *(Option(fate.id, f"Destroyed: {fate.label.lower()}") for fate in FATES.values()),
)


def absorb(scene: Scene, dice: Dice, blow: Blow, target_id: str, hits: int) -> int:
    """How many of the hits are left for the Titan itself."""
    target = scene.unit(target_id)
    pooled = touching(scene.state, target, friends=True) if optional_rules(scene.state) else []
    batch = 0
    for holder in (target, *pooled):
        # No more dice than shields, so that every die of a batch is sure to meet one.
        while count := min(hits, scene.unit(holder.id).tracks[SHIELDS]):
            batch += 1
            _strain(scene, dice, blow, holder.id, numbered("shield", batch), count)
            hits -= count
    return hits


def _strain(scene: Scene, dice: Dice, blow: Blow, holder_id: str, name: str, count: int) -> None:
    armour = SHIELD_ARMOUR + _extra_armour(scene, holder_id, "shield armour")
    needs = next(face for face in range(2, 7) if damage_score(face, blow.strength, armour) > 0)
    text = f"{counted(count, 'hit')} on the void shields of {scene.unit(holder_id).name}, {needs}+ to drop one"
    asking = Asking(hints=blow.free_rerolls(scene, "shield"))
    roll = dice.pool(name, text, count=count, sort=succeeds_on(needs, "drops", "holds"), side=blow.side, asking=asking)
    if blow.by:
        roll = scene.reroll(blow.by.id, "shield", roll, dice, facts=blow.facts, failed=lambda face: face < needs)
    dropped = -scene.move(holder_id, SHIELDS, -sum(face >= needs for face in roll))
    scene.say(f"{text} (Strength {blow.strength}, Armour {armour})" + rolled(roll, f"{dropped} down") + ".")


def _extra_armour(scene: Scene, unit_id: str, on: str) -> int:
    changes = scene.amounts(unit_id, on)
    for amount, why in changes:
        scene.say(f"Armour {amount:+}: {why}.")
    return sum(amount for amount, _ in changes)


def wound(scene: Scene, dice: Dice, blow: Blow, target_id: str, hits: int) -> None:
    def land(number: int) -> None:
        if not (target := scene.unit(target_id)).loss:
            _Hit(scene, dice, blow, target, number).resolve()

    dice.in_turn(hits, land, key=(target_id, dice.path))


def set_condition(scene: Scene, unit_id: str, track: str, condition: int) -> None:
    scene.move(unit_id, track, condition - scene.unit(unit_id).tracks[track])
    if scene.unit(unit_id).tracks[track] == units.READY:
        scene.mark(unit_id, units.EFFECT + track, None)


@dataclass(frozen=True)
class _Hit:
    scene: Scene
    dice: Dice
    blow: Blow
    target: Titan
    number: int

    def resolve(self) -> None:
        location, armour, mount = self._locate()
        armour += _extra_armour(self.scene, self.target.id, "armour")
        score = self._score(location, armour)
        if score <= 0 or self.scene.cancels(self.target.id, "damage against"):
            return
        result, text = self._result(location, score)
        if result == "meltdown" and self._shuts_down():
            location, result, text = "reactor", "wrecked", "It is shut down, and can neither move nor shoot."
        if result in FATES:
            self.scene.say(f"{self.target.name} is destroyed: {FATES[result].label.lower()}. {text}".strip())
            self.scene.lose(self.target.id, FATES[result], by=self.blow.by.id if self.blow.by else None, dice=self.dice)
        elif result != "none" and (track := self._weapon(mount) if location == "weapon" else location):
            self._harm(track, units.CONDITIONS.index(result), text)
        else:
            self.scene.say(text or "No lasting effect.")

    def _name(self, question: str) -> str:
        return numbered(question, self.number)

    def _locate(self) -> tuple[str, int, str]:
        blow, target = self.blow, self.target
        text = f"Hit {self.number} on {target.name}: location"
        rows = target.figures.profile.tables[blow.facing]
        places = {
            face: min(rows, key=lambda row: (abs(row.roll - face - blow.aim), row.roll)) for face in range(1, 7) if rows
        }
        names = {face: self._place_name(row.location, row.armour, row.mount) for face, row in places.items()}
        words = {name: name.partition(" (")[0] for name in names.values()}  # The next roll gives the Armour.
        asking = Asking(title="Which location?", sort=names.__getitem__ if rows else None, words=words)
        roll = (self.dice.die(self._name("location"), text, side=blow.side, asking=asking),)
        faces = self.scene.reroll(blow.by.id, "location", roll, self.dice, facts=blow.facts) if blow.by else roll
        reads = faces[0] + blow.aim
        said = f"is {faces[0]}" if isinstance(faces[0], Counted) else f"die {faces[0]} reads {reads}"
        self.scene.say(f"{text} {said} on the {blow.facing} table.")
        if row := places.get(faces[0]):
            return row.location, row.armour, row.mount
        options = [Option(location, label) for location, label in LOCATIONS.items()]
        text = f"What is {reads} on the {blow.facing} table of {target.name}?"
        location = self.dice.choice(self._name("struck"), text, options=options, side=target.side)
        text = f"{target.name}, {LOCATIONS[location].lower()}: what is its Armour?"
        return location, self.dice.number(self._name("armour"), text, most=30, side=target.side), ""

    def _place_name(self, location: str, armour: int, mount: str) -> str:
        return f"{f'{mount} ' if mount else ''}{LOCATIONS[location].lower()} (Armour {armour})"

    def _score(self, location: str, armour: int) -> int:
        blow = self.blow
        strength = blow.strength + sum(amount for amount, _ in self.scene.manual("damage"))

        def score(face: int) -> int:
            return max(0, damage_score(face, strength, armour))

        def label(face: int) -> str:
            return f"score {score(face)}" if score(face) else "no damage"

        text = f"{self.target.name}, {LOCATIONS[location].lower()}: damage, Strength {strength} against Armour {armour}"
        asking = Asking(title="Roll for damage", hints=blow.free_rerolls(self.scene, "damage"))
        (face,) = roll = self.dice.pool(self._name("damage"), text, count=1, sort=label, side=blow.side, asking=asking)
        if blow.by:
            (face,) = self.scene.reroll(
                blow.by.id, "damage", roll, self.dice, facts=blow.facts, failed=lambda face: not score(face)
            )
        self.scene.say(text + rolled(face, label(face)) + ".")
        return score(face)

    def _result(self, location: str, score: int) -> tuple[str, str]:
        if column := [row for row in self.target.figures.chart if row.location == location]:
            row = max((row for row in column if row.score <= score), key=lambda row: row.score, default=None)
            return (row.result, row.text) if row else ("none", "")
        text = f"What does your damage chart give for {score} on {LOCATIONS[location].lower()}?"
        return self.dice.choice(self._name("result"), text, options=RESULTS, side=self.blow.side), ""

    def _shuts_down(self) -> bool:
        bonus = sum(amount for amount, _ in self.scene.amounts(self.target.id, "shutdown"))
        if not bonus:
            return False
        needs = 7 - bonus
        text = f"{self.target.name}: Emergency Reactor Shutdown, {needs}+"
        name, side = self._name("shutdown"), self.target.side
        face = self.dice.die(name, text, sort=succeeds_on(needs, "stopped"), side=side)
        (face,) = self.scene.reroll(self.target.id, "shutdown", (face,), self.dice, failed=lambda face: face < needs)
        self.scene.say(f"{text}{rolled(face)}.")
        return face >= needs

    def _weapon(self, mount: str) -> str | None:
        """The track of the weapon that is hit, if one is there."""
        weapons = self.target.figures.weapons
        if mount:
            return units.weapon_track(mount) if mount in weapons else None
        left = [each for each in weapons if self.target.tracks[units.weapon_track(each)] != units.WRECKED]
        if len(left) > 1:
            options = [Option(each, weapons[each].name, each) for each in left]
            text = f"Which weapon of {self.target.name} is hit?"
            left = [self.dice.choice(self._name("weapon"), text, options=options, side=self.blow.side)]
        return units.weapon_track(left[0]) if left else None

    def _harm(self, track: str, condition: int, text: str) -> None:
        if condition >= self.target.tracks[track]:
            set_condition(self.scene, self.target.id, track, condition)
            self.scene.mark(self.target.id, units.EFFECT + track, text or None)
        self.scene.say(f"{units.parts(self.target.figures)[track]}: {units.CONDITIONS[condition]}. {text}".strip())
