"""Facts that the score needs and only the players know. They may be logged at any time, or asked at the end."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta

from rules_core.battle import secrecy
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.state import Loss, State
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.later_rules import counts_later_rules
from rules_core.titanicus.battle.scoring import leaders, tertiary
from rules_core.titanicus.battle.scoring.tertiary import CONDITION, FACTS, SideView, fact_mark
from rules_core.titanicus.battle.units.cues import automatic
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, is_titan, titans
from rules_core.titanicus.catalogue.loader import stratagem_named
from rules_core.titanicus.figures import TitanFigures

MOST_COUNTED = 99
ALL_FACTS = FACTS | leaders.FACTS
CONDITIONS = {"compromised": "Structurally Compromised", "shut-down": "Shut down"}


class Fact(Entry, frozen=True, kw_only=True, tag="fact"):
    side: str
    name: str
    count: Annotated[int, Meta(ge=0, le=MOST_COUNTED)]


def note_fact(scene: TitanScene, entry: Fact) -> None:
    side = scene.side(entry.side)
    fact = next((fact for fact in ALL_FACTS if name_key(fact) == name_key(entry.name)), None)
    if fact is None:
        raise Refusal("unknown_fact", f"No objective asks for “{entry.name}”. Use {listed(ALL_FACTS)}.")
    scene.mark(None, fact_mark(side.id, fact), str(entry.count))
    scene.summary = f"{side.name}. {ALL_FACTS[fact].label}: {entry.count}."


class Survivor(Entry, frozen=True, kw_only=True, tag="survivor"):
    """How a Titan finished a battle whose damage was not logged. It changes the score, and no track."""

    unit: str
    condition: Literal["compromised", "shut-down"]


def note_survivor(scene: TitanScene, entry: Survivor) -> None:
    titan = scene.unit(entry.unit)
    if not is_titan(titan):
        raise Refusal("not_a_titan", f"{titan.name} is a banner. Only a Titan’s condition is scored.")
    scene.mark(titan.id, CONDITION, entry.condition)
    scene.summary = f"{titan.name} finishes the battle {CONDITIONS[entry.condition].lower()}."


def closing_forms(state: State[Any]) -> tuple[EntryForm, ...]:
    """For the result form. They do not depend on the sides' secret objectives, and so give none away."""
    return (*_survivor_forms(state), *_count_forms(state))


def _survivor_forms(state: TitanState) -> Iterator[EntryForm]:
    options = (Option("", "Neither"), *(Option(value, label) for value, label in CONDITIONS.items()))
    for titan in titans(state):
        if not titan.loss:
            field = Field(name="condition", label=f"{titan.name} ({state.side(titan.side).name})", options=options)
            yield EntryForm("Survivors compromised or shut down", {"type": "survivor", "unit": titan.id}, (field,))


def _count_forms(state: TitanState) -> Iterator[EntryForm]:
    for side in state.setup.sides:
        usual = (name for name in FACTS if name != "head-kills" or counts_later_rules(state))
        for name in (*usual, *(need.fact for need in leaders.needs(state, side.id, foreseen=True))):
            fact, rare = ALL_FACTS[name], name in FACTS
            field = Field(name="count", label=fact.label, kind="number", hint=f"For {fact.objective}.", rare=rare)
            entry = {"type": "fact", "side": side.id, "name": name}
            yield EntryForm(f"Tertiary objectives of {side.name}", entry, (field,))


def ask_for_objectives(scene: TitanScene, missing: MissingFacts[TitanFigures]) -> None:
    for side in missing.untyped_sides:
        for name, fact in FACTS.items():
            if fact_mark(side, name) in scene.state.marks or not secrecy.in_the_open(scene.state, side, fact.objective):
                continue
            most = _most(SideView(scene.state, side, ()), name)
            text = f"{fact.objective}, for {scene.side(side).name}. {fact.label}: how many?"
            if most and (count := missing.count(side, name, text, most=most)) is not None:
                scene.mark(None, fact_mark(side, name), str(count))
        for name, objective in (("marked", "Vengeance"), ("pledged", "Dark Pledge")):
            _ask_for_targets(scene, missing, side, name, objective)


def _most(view: SideView, fact: str) -> int:
    """The highest that the count could be, or 0 where it cannot change the score."""
    match fact:
        case "near-enemy-edge":
            return sum(unit.figures.scale >= 5 for unit in view.state.survivors(view.side))
        case "near-centre":
            return sum(not titan.loss for titan in view.own)
        case "enemies-near-centre":
            return sum(not unit.loss for unit in view.enemy_units) if view.fact("near-centre") else 0
        case "quick-kills":
            losses = tertiary.quick_kills(view)
            return 0 if any(_is_dated(view.state, loss) for loss in losses) else len(losses)
        case "head-kills":
            blows = tertiary.death_blows(view) if counts_later_rules(view.state) else []
            return 0 if "head" in blows else blows.count(None)
        case "assets-destroyed" if _has_all_assets(view.state, view.state.opponent_of(view.side)):
            return 0
        case _:
            return MOST_COUNTED


def _has_all_assets(state: TitanState, side: str) -> bool:
    """Whether the log placed every battlefield asset that this side has shown."""
    placed = {asset.card.kind for asset in state.assets.values() if asset.side == side}
    shown = (stratagem_named(secret.name, state.setup.cards) for secret in state.revealed if secret.side == side)
    plays = ((card.name, card.play.asset) for card in shown if card and card.play)
    return automatic(state) and all(name in placed for name, asset in plays if asset and asset.kind == "emplacement")


def _is_dated(state: TitanState, loss: Loss) -> bool:
    """A loss is sure of its round only if phases were logged both before it and after it."""
    return loss.phase is not None and (loss.round, loss.phase) != (state.round, state.phase)


def _ask_for_targets(
    scene: TitanScene, missing: MissingFacts[TitanFigures], side: str, name: str, objective: str
) -> None:
    held = secrecy.in_the_open(scene.state, side, objective)
    if not held or any(secret.targets for secret in held):
        return
    enemies = SideView(scene.state, side, ()).enemy_units
    if not any(map(tertiary.vengeance_for, enemies)):
        return
    options = [Option(unit.id, unit.name) for unit in enemies]
    text = f"{objective}: which enemies did {scene.side(side).name} mark?"
    if marked := missing.units(side, name, text, options=options):
        secrecy.declare(scene, side, objective, marked)


def _fact_forms(state: TitanState) -> Iterator[EntryForm]:
    facts = tuple(Option(name, fact.label) for name, fact in ALL_FACTS.items())
    what = Field(name="name", label="What is counted", options=facts, required=True)
    count = Field(name="count", label="How many", kind="number", required=True)
    yield EntryForm("Count for an objective", {}, (secrecy.side_field(state), what, count))


FACT = EntryKind(Fact, note_fact, questions=(*ALL_FACTS, "marked", "pledged"), topic="score", battle_forms=_fact_forms)
SURVIVOR = EntryKind(Survivor, note_survivor)
