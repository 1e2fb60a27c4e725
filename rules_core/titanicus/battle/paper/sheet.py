"""A Titan or banner on paper."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules_core.battle.state import Unit
from rules_core.boons import Boon
from rules_core.forms import Terminal
from rules_core.paper.parts import Rule, Sheet, sentence
from rules_core.paper.special_rules import special_rules
from rules_core.titanicus.battle.abilities.offers import timing
from rules_core.titanicus.battle.reactor.overload import OVERLOAD_DIE
from rules_core.titanicus.battle.reactor.plasma import OVERLOAD_STRENGTH
from rules_core.titanicus.battle.stratagems.cards import play_of
from rules_core.titanicus.battle.terminals.banner_terminal import bonuses
from rules_core.titanicus.battle.terminals.rule_chips import figures_left_out
from rules_core.titanicus.battle.units.banners import as_banner
from rules_core.titanicus.battle.units.cues import AUTOMATIC
from rules_core.titanicus.battle.units.titan import Titan, is_titan


def sheet(unit: Unit[Any], terminal: Terminal) -> Sheet:
    if is_titan(unit):
        reactor, *others = terminal.gauges
        terminal = replace(terminal, gauges=(replace(reactor, legend=tuple(_heat_bands(unit))), *others))
    return Sheet(terminal, tuple(_rules(unit)))


def _heat_bands(titan: Titan) -> Iterator[str]:
    """For both sets of rules, since a sheet does not know which will be played."""
    for colour, sides in OVERLOAD_DIE.items():
        if holes := [str(hole) for hole, found in enumerate(titan.figures.reactor, 1) if found == colour]:
            threat = f"Overload on a D{sides} (Basic Rules: Strength {OVERLOAD_STRENGTH[colour]})"
            yield f"{colour.capitalize()} ({', '.join(holes)}): {threat}"


def _rules(unit: Titan) -> Iterator[Rule]:
    def figures(parts: list[Boon]) -> list[str]:
        always = [replace(boon, when=tuple(fact for fact in boon.when if fact != AUTOMATIC)) for boon in parts]
        return figures_left_out(unit, always)

    if banner := as_banner(unit):
        yield from (Rule(chip.label, sentence(chip.summary)) for chip in bonuses(banner))
    rules = {rule.name: rule for rule in special_rules(unit, figures)}
    for ability in unit.figures.abilities:
        rules.setdefault(ability.name, Rule(ability.name, ability.summary))
    for active in unit.figures.actives:
        play, text = play_of(active), rules[active.name].text if active.name in rules else active.summary
        shared = " One use spends it for the whole force." * active.shared
        rules[active.name] = Rule(active.name, f"{text} {timing(play)}.{shared}".lstrip(), int(not play.every_round))
    yield from rules.values()
