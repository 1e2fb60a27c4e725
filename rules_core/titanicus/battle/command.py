"""Command checks, and the one order that the Basic Rules reach: the Shutdown of a wounded Princeps."""

from rules_core.refusal import Refusal
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.actions import Command, Restart
from rules_core.titanicus.battle.damage import collapse_shields
from rules_core.titanicus.battle.reactor import OVERLOAD_STRENGTH
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.titan import SHUTDOWN, Table, Titan, check_alive, heat, shut_down, suffers

RESTARTS_ON = 5


def passes_command(scene: Table, dice: Rolls, titan: Titan, modifier: int = 0) -> bool:
    if suffers(titan, "princeps-wounded"):
        scene.say(f"{titan.name}: with its Princeps Wounded, it fails with no die.")
        return False
    bonuses = modifiers.to_command(titan, modifier)
    needs = modifiers.on_the_die(titan.figures.command - modifiers.total(bonuses), sides=10)
    working = modifiers.explained(f"Command {titan.figures.command}+", bonuses)
    return _test(scene, dice, titan, "command", f"Command check, {needs}+ ({working})", needs, sides=10)


def check_command(scene: Table, entry: Command) -> None:
    titan = scene.unit(entry.unit)
    scene.summary = f"{titan.name} takes a Command check."
    check_alive(scene, titan)
    passed = passes_command(scene, Rolls(scene.dice, titan.id), titan, entry.modifier)
    scene.summary = f"{titan.name} {'passes' if passed else 'fails'} a Command check."


def tend_princeps(scene: Table, dice: Rolls, titan: Titan) -> None:
    wounded = suffers(titan, "princeps-wounded") and not shut_down(titan)
    if wounded and not _test(scene, dice, titan, "princeps", "the wounded Princeps stays conscious on 2+", 2):
        scene.mark(titan.id, "order", SHUTDOWN)
        scene.say(f"{titan.name} shuts down.")
        collapse_shields(scene, titan.id)


def restart(scene: Table, entry: Restart) -> None:
    titan = scene.unit(entry.unit)
    if not shut_down(titan):
        raise Refusal("not_shut_down", f"{titan.name} is not shut down, so it needs no restart.")
    scene.summary = f"{titan.name} tries to restart."
    check_alive(scene, titan)
    if heat(titan) in OVERLOAD_STRENGTH:
        message = f"{titan.name} cannot restart with its reactor in {heat(titan)}."
        scene.forbid("too_hot", message, source="Titanicus 2018, Advanced Rules, Shutdown")
    if scene.state.phase not in (None, "strategy"):
        scene.warn("A restart belongs in the Strategy phase.")
    bonuses = modifiers.to_restart(titan)
    needs = RESTARTS_ON - modifiers.total(bonuses)
    text = f"restart, {needs}+ ({modifiers.explained(f'{RESTARTS_ON}+', bonuses)})"
    if _test(scene, Rolls(scene.dice, titan.id), titan, "restart", text, needs):
        scene.mark(titan.id, "order", None)
        scene.summary = f"{titan.name} restarts."
    else:
        scene.summary = f"{titan.name} fails to restart."


def _test(scene: Table, dice: Rolls, titan: Titan, question: str, text: str, needs: int, sides: int = 6) -> bool:
    def result(face: int) -> str:
        return "passed" if face >= needs else "failed"

    roll = dice.die(dice.name(question), f"{titan.name}: {text}", sides=sides, sort=result, side=titan.side)
    (roll,) = scene.reroll(titan.id, question, (roll,), dice, failed=lambda face: face < needs)
    scene.say(f"{titan.name}: {text}, rolls {roll}: {result(roll)}.")
    return roll >= needs
