"""Damage tables and the Fire Table. Where the club has entered none, the players read theirs and give the result."""

from dataclasses import dataclass
from typing import TypeAlias

from rules_core.crews.records import FATES
from rules_core.dice import Counted, Dice
from rules_core.forms import Option
from rules_core.questions import Asking
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import explained, passes, total
from rules_core.titan_legions.battle.units import Scene, Unit
from rules_core.titan_legions.figures import DamageRow, DamageTable

HULL = "hull"
_Results: TypeAlias = dict[str, DamageRow]  # What the players may answer, where no table is entered.
_RESULTS = {
    "none": DamageRow(roll=0, text="No lasting harm"),
    "damaged": DamageRow(roll=0, text="Location damaged", state="damaged"),
    "destroyed": DamageRow(roll=0, text="Location destroyed", state="destroyed"),
    "blown-off": DamageRow(roll=0, text="Location blown off", state="blown-off"),
}
_TITAN_RESULTS = {
    "fell": DamageRow(roll=0, text="The Titan falls", fate="fell"),
    "meltdown": DamageRow(roll=0, text="Reactor meltdown", fate="meltdown"),
    "crew-killed": DamageRow(roll=0, text="The crew is killed", fate="crew-killed"),
}
_GARGANT_RESULTS = {
    "fire": DamageRow(roll=0, text="A fire starts", fires=1),
    "fire-roll": DamageRow(roll=0, text="A fire starts: roll on the Fire Table", fires=1, fire_roll=True),
    "hull": DamageRow(roll=0, text="+1 to later hull rolls", hull=1),
    "blown-up": DamageRow(roll=0, text="The Gargant blows up", fate="blown-up"),
    "crew-killed": DamageRow(roll=0, text="The krew is killed", fate="crew-killed"),
}
_FIRE_RESULTS = {"none": _RESULTS["none"]} | {name: _GARGANT_RESULTS[name] for name in ("fire", "hull", "blown-up")}
_LONGEST_CHAIN = 6  # A club's tables may send a roll round in a circle.


def damage_roll(
    scene: Scene, target_id: str, location: str, dice: Dice, *, by: str | None, bonus: int = 0, worst: bool = False
) -> None:
    """One roll on a location's table, or its `worst` row, and any that the result leads to."""
    for _ in range(_LONGEST_CHAIN):
        target = scene.unit(target_id)
        if not location or target.loss or scene.cancels(target_id, "damage roll"):
            return
        row = _damage_row(scene, target, location, dice, by=by, bonus=bonus, worst=worst)
        _suffer(scene, target, location, row, dice, by=by)
        location, dice, bonus, worst = units.location_key(row.then), dice.within("then"), 0, False


def fire_roll(scene: Scene, target_id: str, dice: Dice, *, by: str | None = None) -> None:
    """One roll on the Fire Table, at +1 for each fire beyond the first."""
    target = scene.unit(target_id)
    if target.loss:
        return
    modifiers = [(max(0, target.tracks.get("fires", 0) - 1), "fires")]
    text = f"{target.name}, Fire Table{explained(modifiers)}"
    roll = _TableRoll(target.figures.fire_table, text, _FIRE_RESULTS, "fire-result", target.side)
    row = roll.rolled(scene, dice, "fire-table", total(modifiers), by=target_id, side=target.side)
    _suffer(scene, target, "", row, dice.within("fire"), by=by)
    if row.then and dice.path.count("fire/") < _LONGEST_CHAIN:
        damage_roll(scene, target_id, units.location_key(row.then), dice.within("fire").within("then"), by=by)


def _damage_row(
    scene: Scene, target: Unit, location: str, dice: Dice, *, by: str | None, bonus: int, worst: bool
) -> DamageRow:
    table = target.figures.table_for(location)
    results = _RESULTS | (_GARGANT_RESULTS if target.figures.gargant else _TITAN_RESULTS)
    text = f"Damage to {target.name}, {units.location_words(target, location)}"
    if worst:
        roll = _TableRoll(table, text, results, "result", target.side)
        row = table.worst if table else roll.looked_up(dice, "at worst")
        scene.say(f"{text}: the worst result. {row.text}".strip())
        return row
    on_hull = HULL in (location, table and table.name.lower())
    modifiers = [
        (bonus, "weapon"),
        (target.tracks.get(HULL, 0) if on_hull else 0, "hull damage"),
        *scene.amounts(target.id, "damage against"),
        *scene.manual("damage"),
    ]
    side = scene.unit(by).side if by else scene.state.opponent_of(target.side)
    roll = _TableRoll(table, text + explained(modifiers), results, "result", target.side)
    return roll.rolled(scene, dice, "damage", total(modifiers), by=by, side=side)


@dataclass(frozen=True)
class _TableRoll:
    table: DamageTable | None
    text: str
    results: _Results
    question: str  # Its name, and who answers it, where the players must read their own table.
    reader: str

    def rolled(self, scene: Scene, dice: Dice, name: str, bonus: int, *, by: str | None, side: str) -> DamageRow:
        """The row for a D6, after any re-roll by the unit `by`."""
        rerolls = by and any(boon.reroll for _, boon in scene.boons_on(by, name, ()))
        if dice.brief and not (self.table or rerolls or dice.path + name in dice.answers):  # Only the result matters.
            row = self.looked_up(dice, "for a D6")
            scene.say(f"{self.text}: {row.text}")
            return row
        face = dice.die(name, self.text, side=side, asking=self._by_result(bonus))
        if by:
            (face,) = scene.reroll(by, name, (face,), dice, name=name)
        row = self.table.row(face + bonus) if self.table else self.looked_up(dice, f"for {face + bonus}")
        reads = "" if isinstance(face, Counted) else f" {face} reads {face + bonus}."
        scene.say(f"{self.text}:{reads} {row.text if reads else face}".strip())
        return row

    def looked_up(self, dice: Dice, score: str) -> DamageRow:
        text = f"{self.text}: what does the table give {score}?"
        options = [Option(value, row.text) for value, row in self.results.items()]
        return self.results[dice.choice(self.question, text, options=options, side=self.reader)]

    def _by_result(self, bonus: int) -> Asking:
        if not self.table:
            return Asking()
        rows = {face: self.table.row(face + bonus) for face in range(1, 7)}
        words = {f"row {row.roll}": row.text or f"The result for {row.roll}" for row in rows.values()}
        return Asking(sort=lambda face: f"row {rows[face].roll}", words=words)


def _suffer(scene: Scene, target: Unit, location: str, row: DamageRow, dice: Dice, *, by: str | None) -> None:
    if row.state and location:
        repair = row.repair or (units.BEYOND_REPAIR if target.figures.table_for(location) else None)
        now = units.harm(scene, target.id, location, row.state, repair=repair)
        part = target.figures.location(location)
        where = units.location_words(target, location)
        scene.say(f"{target.name}: {where} is {now.replace('-', ' ')}. {part.effect if part else ''}".strip())
    for track, change in (("fires", row.fires), (HULL, row.hull), ("shields", -row.shields)):
        if track in target.tracks:
            scene.move(target.id, track, change)
    if row.fate and not (row.fate == "meltdown" and _shuts_down(scene, target, dice)):
        scene.say(f"{target.name} is destroyed: {FATES[row.fate].label.lower()}.")
        units.destroy(scene, target.id, row.fate, by=by, dice=dice)
    if row.fire_roll and location:
        fire_roll(scene, target.id, dice, by=by)


def _shuts_down(scene: Scene, target: Unit, dice: Dice) -> bool:
    for needs, honour in scene.amounts(target.id, "meltdown")[:1]:
        if passes(scene, target, "shutdown", f"{target.name}, {honour}", dice, count=1, needs=needs):
            units.set_condition(scene, target.id, "reactor", "damaged", repair=_reactor_repair(target))
            scene.mark(target.id, units.SHUT_DOWN, "yes")
            scene.say(f"{target.name} shuts its reactor down until it is repaired.")
            return True
    return False


def _reactor_repair(target: Unit) -> int | None:
    table = target.figures.table_for("reactor")
    return next((row.repair for row in table.rows if row.repair), None) if table else None
