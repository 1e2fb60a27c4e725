"""The `ability` entry. An ability is played from a stratagem's parts, but it is public, free and no stratagem."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry, Id, Name, Targets
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.abilities import offers
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.stratagems import hand
from rules_core.titanicus.battle.stratagems.cards import play_of
from rules_core.titanicus.battle.stratagems.playing import play_card
from rules_core.titanicus.battle.stratagems.targets import Aim, meets
from rules_core.titanicus.battle.units.checks import check_alive
from rules_core.titanicus.battle.units.cues import automatic
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState
from rules_core.titanicus.catalogue.play_words import timing
from rules_core.titanicus.catalogue.plays import Play
from rules_core.titanicus.figures import ActiveAbility


class UseAbility(Entry, frozen=True, kw_only=True, tag="ability"):
    unit: str
    name: Name
    targets: Targets | Id = ()


def use(scene: TitanScene, entry: UseAbility) -> Interruptions:
    unit = scene.unit(entry.unit)
    ability = _named(unit, entry.name)
    targets = tuple(dict.fromkeys((entry.targets,) if isinstance(entry.targets, str) else entry.targets))
    marked = listed((scene.unit(target).name for target in targets), "and")
    scene.summary = f"{unit.name} uses {ability.name}" + (f" on {marked}." if marked else ".")
    check_alive(scene, unit)
    if ability.summary:
        scene.say(ability.summary)
    if not automatic(scene.state):
        scene.warn(f"This battle only logs stratagems and abilities, so apply {ability.name} yourselves.")
        return
    play = play_of(ability)
    _check(scene, unit, ability, play)
    if play.target and play.target.whose == "holder":
        targets = (unit.id, *(each for each in targets if each != unit.id))
    aim = Aim(scene.state.entries + 1, unit.side, ability.name, holder=unit.id)
    yield from play_card(scene, aim, play, ability.summary, targets)


def _named(unit: Titan, written: str) -> ActiveAbility:
    for ability in unit.figures.actives:
        if name_key(ability.name) == name_key(written):
            return ability
    names = listed(ability.name for ability in unit.figures.actives)
    cure = f"Use {names}." if names else "It has none that is used by choice."
    raise Refusal("unknown_ability", f"{unit.name} has no ability “{written}” to use. {cure}")


def _check(scene: TitanScene, unit: Titan, ability: ActiveAbility, play: Play) -> None:
    """Unlike a hand of stratagems, all of this is known, so a second use can be refused."""
    state, source = scene.state, f"Titanicus 2018, {ability.name}"
    if offers.is_spent(state, unit, ability):
        span = "round" if play.every_round else "battle"
        scene.forbid("ability_spent", f"{ability.name} has already been used in this {span}.", source=source)
    if unmet := [condition for condition in play.needs if not meets(state, unit, (condition,))]:
        message = f"{unit.name} cannot use {ability.name} now: it needs “{unmet[0]}”."
        scene.forbid("ability_barred", message, source=source)
    if not hand.in_time(state, play):
        scene.warn(f"{ability.name} is used {timing(play)}.")


def _forms(state: TitanState) -> Iterator[EntryForm]:
    return (card.form for card in offers.held(state) if card.form)


ABILITY = EntryKind(UseAbility, use, questions=("result",), battle_forms=_forms)
