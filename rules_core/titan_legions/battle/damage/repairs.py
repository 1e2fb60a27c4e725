"""A Titan's repairs in the end phase. A Mega-Gargant's Riggers have a step of their own."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import Dice, rolled, succeeds_on
from rules_core.forms import EntryForm, Option
from rules_core.questions import Asking
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.emperors import plasma
from rules_core.titan_legions.battle.units import Scene, State, Unit

REPAIRED = units.TURN + "repaired"
USUAL_SCORE = 5
_SCORES = (*(Option(str(score), f"{score}+") for score in range(2, 7)), Option("never", "It cannot be repaired"))


class Repair(Entry, frozen=True, kw_only=True, tag="repair"):
    unit: str


def shields_to_raise(unit: Unit) -> int:
    """Power fields never return."""
    if unit.figures.protection != "void-shields" or (unit.figures.plasma and plasma.shield_score(unit) is None):
        return 0
    return unit.bounds["shields"].high - units.shields(unit)


def mendable(state: State, unit: Unit) -> dict[str, int | None]:
    """Each damaged location that a roll may mend, with its score, or None where only the players' table has it."""
    found: dict[str, int | None] = {}
    for location, condition in units.harmed(unit).items():
        if condition != "damaged" or unit.figures.krew or location in units.occupied(state, unit):
            continue
        given = unit.marks.get(units.MEND + location)
        if given and int(given) != units.BEYOND_REPAIR:
            found[location] = int(given)
        elif unit.figures.size == "emperor":
            found[location] = USUAL_SCORE
        elif given is None:
            found[location] = None
    return found


def owed(state: State, unit: Unit) -> bool:
    return not unit.loss and REPAIRED not in unit.marks and bool(shields_to_raise(unit) or mendable(state, unit))


def repair(scene: Scene, entry: Repair) -> None:
    unit = units.standing_unit(scene, entry.unit)
    down, locations = shields_to_raise(unit), mendable(scene.state, unit)
    if not down and not locations:
        unpowered = unit.figures.plasma and units.shields(unit) < unit.bounds["shields"].high
        cure = (
            "Its shields need plasma in the shield controls" if unpowered else "Adjust it if the table says otherwise"
        )
        raise Refusal("nothing_to_repair", f"{unit.name} has nothing that a roll can repair. {cure}.")
    units.expect(scene, "end", "A repair")
    if REPAIRED in unit.marks and scene.state.phase:
        scene.warn(f"{unit.name} has already rolled its repairs this turn.")
    scene.summary = f"{unit.name} rolls for repairs."
    modifiers = [*scene.amounts(unit.id, "repair"), *scene.manual("repair")]
    for amount, why in modifiers:
        scene.say(f"{amount:+} to repairs: {why}.")
    bonus = sum(amount for amount, _ in modifiers)
    if down:
        needs = (plasma.shield_score(unit) or USUAL_SCORE) - bonus
        scene.move(unit.id, "shields", _successes(scene, scene.dice, unit, "void shields", down, needs))
    for location, known in locations.items():
        where, dice = units.location_words(unit, location), scene.dice.within(location)
        score = known or _ask_score(scene, dice, unit, location)
        if score != units.BEYOND_REPAIR and _successes(scene, dice, unit, where, 1, score - bonus):
            units.set_condition(scene, unit.id, location, "intact")
    scene.mark(unit.id, REPAIRED, "yes")


def _ask_score(scene: Scene, dice: Dice, unit: Unit, location: str) -> int:
    """Titan Legions, Titan Repairs: a Battle Titan mends what its damage table allows. The answer is kept."""
    where = units.location_words(unit, location)
    text = f"{unit.name}, {where}: what score does its damage table give to repair it?"
    answer = dice.choice("repair-score", text, options=_SCORES, side=unit.side, usual=str(USUAL_SCORE))
    score = units.BEYOND_REPAIR if answer == "never" else int(answer)
    if f"{dice.path}repair-score" in dice.answers:
        scene.mark(unit.id, units.MEND + location, str(score))
    else:
        scene.warn(f"No repair score was given for the {where} of {unit.name}, so it is {score}+, a house value.")
    if score == units.BEYOND_REPAIR:
        scene.say(f"The {where} of {unit.name} cannot be repaired in this battle.")
    return score


def _successes(scene: Scene, dice: Dice, unit: Unit, what: str, count: int, needs: int) -> int:
    text = f"{unit.name}: repair {what}, {needs}+"
    asking = Asking(needs=needs, hints=scene.free_rerolls(unit.id, "repair"))
    roll = dice.pool("repair", text, count=count, sort=succeeds_on(needs, "repaired"), side=unit.side, asking=asking)
    roll = scene.reroll(unit.id, "repair", roll, dice, failed=lambda face: face < needs)
    scene.say(f"{text}{rolled(roll)}.")
    return sum(face >= needs for face in roll)


def _forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if owed(state, unit) and state.phase in (None, "end"):
        yield EntryForm("Roll repairs", {}, inline=True)


REPAIR = EntryKind(Repair, repair, questions=("repair", "repair-score"), rolls=("repair",), unit_forms=_forms)
