"""The game's `BattleRules`: plays each entry by its kind, and whatever interrupts it."""

from collections.abc import Generator
from typing import Any, TypeAlias, cast

from rules_core.battle import secrecy
from rules_core.battle.changes import changes
from rules_core.battle.entries import Adjust, Entry, Phase, Start
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.namesakes import side_label
from rules_core.battle.scene import Scene
from rules_core.battle.scoring import ScoreLine
from rules_core.battle.state import State, Track, Unit
from rules_core.boons import Boon
from rules_core.catalogue.vocabulary import Vocabulary
from rules_core.crews.house_boons import house_boons
from rules_core.crews.records import Berth, Honour
from rules_core.crews.rules import KINDER
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Lead, Option, StratagemOffer, Terminal
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.ruleset import BattleRules
from rules_core.titanicus.battle.abilities.entry import UseAbility
from rules_core.titanicus.battle.attack.entry import Attack
from rules_core.titanicus.battle.catastrophe import suffer_catastrophe
from rules_core.titanicus.battle.interruptions import Awakening, Interruption
from rules_core.titanicus.battle.kinds import KINDS
from rules_core.titanicus.battle.machine_spirit import awaken
from rules_core.titanicus.battle.paper.reference import reference
from rules_core.titanicus.battle.paper.sheet import sheet
from rules_core.titanicus.battle.paper.traits import glossary
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.report import readings
from rules_core.titanicus.battle.scoring import missions, tertiary
from rules_core.titanicus.battle.special_rules import facts, starting_figures
from rules_core.titanicus.battle.stratagems import asset_placing, battlefield, before_battle, happenings, lasting
from rules_core.titanicus.battle.stratagems.entry import MODE_FIELD, Enact, mode_option
from rules_core.titanicus.battle.terminals import asset_terminal, banner_terminal, titan_terminal
from rules_core.titanicus.battle.terminals.asset_forms import shots_due
from rules_core.titanicus.battle.terminals.backdrop import backdrop
from rules_core.titanicus.battle.terminals.lead import deployment_forms, lead
from rules_core.titanicus.battle.turn.new_round import NewRound
from rules_core.titanicus.battle.units import assets, banners, conditions, cues, titan
from rules_core.titanicus.battle.units.banners import Banner
from rules_core.titanicus.battle.units.titan import TITAN_FATES, Titan, TitanScene, TitanState, collapse_shields
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.figures import AssetFigures, BannerFigures, TitanFigures
from rules_core.titanicus.missions import shipped_missions

Figures: TypeAlias = TitanFigures | BannerFigures

RULES = (
    Option("advanced", "Advanced Rules", "Orders, the Reactor die, machine spirits and squadrons"),
    Option("basic", "Basic Rules", "For a first battle"),
)


class TitanicusBattles(BattleRules[Figures]):
    version = 6
    phases = PHASES
    sheet = staticmethod(sheet)
    glossary = staticmethod(glossary)
    reference = staticmethod(reference)
    steps = KINDS.steps
    questions = KINDS.questions
    fates = titan.TITAN_FATES
    fate_names = titan.FATE_NAMES
    suggested_crews = KINDER  # By the book, nine results in ten on its Catastrophic Damage table would kill the crew.
    asset_figures = AssetFigures
    measures = missions.MEASURES
    missions = staticmethod(shipped_missions)

    def start_fields(self) -> tuple[Field, ...]:
        return Field(name="rules", label="Rules", value="advanced", options=RULES, required=True), MODE_FIELD

    def stratagems(self, state: State[Figures], side: str) -> tuple[StratagemOffer, ...]:
        return tuple(before_battle.offers(cast(TitanState, state), side))

    def deployment_forms(self, state: State[Figures]) -> tuple[EntryForm, ...]:
        return deployment_forms(cast(TitanState, state))

    def options(self, start: Start) -> dict[str, str]:
        rules = name_key(start.rules or "basic", ignoring=("rules",))
        if rules not in ("basic", "advanced"):
            raise Refusal("unknown_rules", f"There are no rules “{start.rules}”. Set “rules” to basic or advanced.")
        return {"rules": rules} | mode_option(start)

    def boon_vocabulary(self) -> Vocabulary:
        return shipped_catalogue().vocabulary

    def boons(self, honour: Honour, berth: Berth) -> tuple[Boon, ...]:
        return tuple(house_boons(honour, berth, "rules_core.titanicus.battle.special_rules"))

    def fitted(self, figures: Figures, boons: tuple[Boon, ...]) -> Figures:
        return cast(Figures, starting_figures.fitted(figures, boons))

    def tracks(self, figures: Figures) -> dict[str, Track]:
        return banners.tracks(figures) if isinstance(figures, BannerFigures) else titan.tracks(figures)

    def open(self, scene: Scene[Figures]) -> None:
        table = cast(TitanScene, scene)
        for unit in titan.titans(table.state):
            if titan.suffers(unit, "vsg-burnout"):  # Carried from an earlier battle.
                collapse_shields(table, unit.id)

    def resolve(self, scene: Scene[Figures], entry: Entry) -> None:
        scene.circumstances = facts.of_unit
        if not isinstance(entry, Adjust) or titan.is_titan(scene.unit(entry.unit)):
            _play(cast(TitanScene, scene), entry)
        else:
            banners.adjust(cast(Scene[BannerFigures], scene), entry)

    def close(self, scene: Scene[Figures], missing: MissingFacts[Figures]) -> None:
        missions.close(cast(TitanScene, scene), cast(MissingFacts[TitanFigures], missing))

    def score(self, state: State[Figures]) -> tuple[ScoreLine, ...]:
        return missions.score(cast(TitanState, state))

    def objectives(self, state: State[Figures]) -> tuple[ScoreLine, ...]:
        achieved = (line for line in missions.achievements(cast(TitanState, state)) if line.points > 0)
        return (*achieved, *super().objectives(state))

    def describe(self, unit: Unit[Figures]) -> Json:
        if asset := assets.as_asset(unit):
            return assets.describe(asset)
        return titan.describe(cast(Titan, unit)) if titan.is_titan(unit) else banners.describe(cast(Banner, unit))

    def terminal(self, state: State[Figures], unit: Unit[Figures]) -> Terminal:
        if asset := assets.as_asset(unit):
            return asset_terminal.terminal(cast(TitanState, state), asset)
        if not titan.is_titan(unit):
            return banner_terminal.terminal(cast(TitanState, state), cast(Banner, unit))
        return titan_terminal.terminal(cast(TitanState, state), cast(Titan, unit))

    def backdrop(self, state: State[Figures]) -> object:
        return backdrop(cast(TitanState, state))

    def forms(self, state: State[Figures]) -> tuple[EntryForm, ...]:
        return (
            *KINDS.battle_forms(state),
            *shots_due(cast(TitanState, state)),
            *secrecy.forms(state, (tertiary.GLORIOUS_DEATH, *tertiary.OBJECTIVES)),
        )

    def lead(self, state: State[Figures]) -> Lead:
        return lead(cast(TitanState, state))

    def due(self, state: State[Figures]) -> tuple[str, ...]:
        now = self.lead(state)
        whose = f"{side_label(state, now.side)} to act. " if now.side else ""
        cards = (f"{side_label(state, card.side)} can play {card.name}." for card in now.hand if card.form)
        return () if state.ended else (whose + now.prompt, *now.notes, *cards)


def _play(scene: TitanScene, entry: Entry) -> None:
    if scene.state.played or (scene.state.mission and scene.state.mission.effects):
        battlefield.keep_in_play(scene)
        if not isinstance(entry, Phase | NewRound):  # Their dice belong to the time that they begin.
            scene.dice.twist = conditions.twist_in(scene.state)
    before = scene.state
    if not isinstance(entry, Enact | UseAbility):
        cues.clear(scene)
    if before.played:
        lasting.before_entry(scene, KINDS.by_tag[str(entry.__struct_config__.tag)].phases)
    if interruptions := KINDS.steps[type(entry)](scene, entry):
        _play_out(scene, interruptions)
    if scene.dice.imagined:
        return
    if scene.state.assets:
        asset_placing.clear_markers(scene)
    if scene.state.played:
        _play_out(scene, lasting.after_entry(scene, before, battlefield.keep_in_play))
    cues.note_happenings(scene, happenings.between(before, scene.state, entry))
    result = changes(before, scene.state, readings, TITAN_FATES) or ("No damage." if isinstance(entry, Attack) else "")
    scene.summary = f"{scene.summary} {result}".strip()


def _play_out(scene: TitanScene, step: Generator[Interruption, Any, object]) -> object:
    """Runs a step to its end and returns its result. Each interruption is finished before the step goes on."""
    reply = None
    while True:
        try:
            interruption = step.send(reply)
        except StopIteration as end:
            return end.value
        if isinstance(interruption, Awakening):
            reply = _play_out(scene, awaken(scene, interruption.dice, interruption.unit))
        else:
            reply = _play_out(scene, suffer_catastrophe(scene, interruption))
