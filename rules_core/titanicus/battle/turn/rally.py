"""A Shaken banner's Command check to recover."""

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.command_checks import passes_command
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations, banners, cues
from rules_core.titanicus.battle.units.checks import check_alive
from rules_core.titanicus.battle.units.order_marks import running
from rules_core.titanicus.battle.units.titan import TitanScene


class Rally(Entry, frozen=True, kw_only=True, tag="rally"):
    unit: str


def rally(scene: TitanScene, entry: Rally) -> None:
    banner = scene.unit(entry.unit)
    if not banners.shaken(banner):
        raise Refusal("not_shaken", f"{banner.name} is not Shaken, so it has nothing to recover from.")
    scene.summary = f"{banner.name} tries to recover."
    check_alive(scene, banner)
    activations.note_once(scene, banner.id, "recovering", "strategy", "tried to recover")
    if passed := passes_command(scene, UnitDice(scene.dice, banner.id), banner):
        scene.move(banner.id, "shaken", -1)
    else:
        cues.note(scene, cues.Setback("failed command", (banner.id,)))
    scene.summary = f"{banner.name} {'recovers' if passed else 'stays Shaken'}."


_FORMS = one_tap("Recover from being Shaken", lambda unit: running(unit) and banners.shaken(unit))
RALLY = EntryKind(Rally, rally, rolls=("command",), phases=("strategy",), unit_forms=_FORMS)
