"""Refusals that many steps share, and how a refusal cites the book."""

from rules_core.refusal import Refusal
from rules_core.titanicus.battle.units.assets import is_marker
from rules_core.titanicus.battle.units.order_marks import shut_down
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, advanced, is_titan, standing


def rule(section: str) -> str:
    return f"Titanicus 2018, Basic Rules, {section}"


def advanced_rule(section: str) -> str:
    return f"Titanicus 2018, Advanced Rules, {section}"


def check_advanced(scene: TitanScene, section: str) -> None:
    if not advanced(scene.state):
        message = f"{section} belong to the Advanced Rules, and this battle is played by the Basic Rules."
        scene.forbid("basic_rules", message, source=advanced_rule(section))


def check_titan(unit: Titan, lacks: str) -> None:
    if not is_titan(unit):
        raise Refusal("not_for_banners", f"{unit.name} is a banner, which has no {lacks}. Pick a Titan.")


def check_standing(scene: TitanScene, titan: Titan) -> None:
    if not standing(titan):
        check_alive(scene, titan)


def check_exposed(scene: TitanScene, target: Titan) -> None:
    if is_marker(target):
        raise Refusal("not_a_target", f"{target.name} is only a marker, which nothing can hit. Pick another target.")
    check_standing(scene, target)


def check_alive(scene: TitanScene, titan: Titan) -> None:
    if titan.loss:
        message = f"{titan.name} was destroyed. Pick another unit, or correct its loss in the log."
        scene.forbid("destroyed", message, source=rule("Destroyed Titans"))


def check_running(scene: TitanScene, titan: Titan, action: str) -> None:
    check_alive(scene, titan)
    if shut_down(titan):
        message = f"{titan.name} cannot {action} while it is shut down. Restart it first."
        scene.forbid("shut_down", message, source=advanced_rule("Shutdown"))
