"""What a game must supply. The site calls these, and never asks which game is in play.

A game subclasses each half once. It must write the abstract methods; the others suit a game with no rule on the matter.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias

from rules_core.battle.adjusting import move_markers
from rules_core.battle.entries import Adjust, Entry, Phase, Start
from rules_core.battle.lens import Lens
from rules_core.battle.measures import Measures
from rules_core.battle.missing_facts import MissingFacts
from rules_core.battle.odds_rules import OddsRules, WeaponTrials
from rules_core.battle.phases import Phases
from rules_core.battle.scene import Scene
from rules_core.battle.scoring import (
    Earning,
    ScoreLine,
    awarded_points,
    kills_and_credits,
    leader,
    objectives_scored,
    totals,
)
from rules_core.battle.state import State, Track, Unit
from rules_core.boons import Boon
from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.game_data import Comparer
from rules_core.catalogue.house_values import HouseValues
from rules_core.catalogue.vocabulary import Vocabulary
from rules_core.crews.records import FATES, Berth, Fate, Honour, Service
from rules_core.crews.rules import BY_THE_BOOK, CrewRules
from rules_core.documents import Json
from rules_core.force_groups import Grouping, UnitGroups
from rules_core.forces import Card, Edited, F, ForceReport, Identity, Machine, Panel, StratagemBudget
from rules_core.forms import EntryForm, Field, Lead, Option, StratagemOffer, Terminal
from rules_core.missions.library import Library, common_library
from rules_core.paper.parts import Sheet, Table
from rules_core.paper.special_rules import special_rules
from rules_core.rosters import Imported, Roster

Step: TypeAlias = Callable[[Scene[Any], Any], Any]  # Plays one type of entry.


class ForceRules(ABC, Generic[F]):
    """A game's catalogue, and the rules for building from it. Forces pass as their JSON."""

    groupings: tuple[Grouping, ...] = ()  # What a campaign's statistics sort its forces by.

    @abstractmethod
    def blank(self, name: str) -> Json:
        """A new, empty force."""

    @abstractmethod
    def machines(self) -> tuple[Option, ...]:
        """The kinds of Titan that a legion can keep."""

    @abstractmethod
    def check(self, force: Json, *, mission: str | None = None) -> ForceReport:
        """Points and faults. Only a force of the wrong shape is refused."""

    @abstractmethod
    def layout(self, force: Json, legion: Sequence[Machine]) -> Panel:
        """The builder for this force, offering the legion's Titans where they fit."""

    def outline(self, force: Json, legion: Sequence[Machine], opened: str | None = None) -> Panel:
        """The `layout` for a page that shows one panel open, the one whose key is `opened`.

        A game may save work by leaving every other panel `closed`, apart from the outermost.
        """
        return self.layout(force, legion)

    @abstractmethod
    def edit(self, force: Json, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> Edited:
        """The force after an edit that `layout` offered."""

    @abstractmethod
    def relabel(self, force: Json, identities: Mapping[str, Identity]) -> Json:
        """The force with other ids, names or crews for the units of these ids."""

    @abstractmethod
    def only(self, force: Json, unit_ids: Collection[str]) -> Json:
        """The force with just these units, and no group that they leave empty."""

    @abstractmethod
    def joined(self, forces: Sequence[Json]) -> Json:
        """Allies' forces as one, under the sum of their limits. Their units' ids must already differ."""

    def stand_in_kinds(self) -> tuple[Option, ...]:
        """What an opponent with no list may field, the commonest first. With none, such a battle is not offered."""
        return ()

    def stand_ins(self, name: str, units: Sequence[Machine]) -> Json:
        """A force of bare cards of those kinds, with nothing chosen for them."""
        cards = [{"id": unit.id, "name": unit.name, "card": unit.kind} for unit in units]
        return self.blank(name) | {"cards": cards}

    def import_roster(self, roster: Roster) -> Imported | None:
        """Another builder's roster as a force, or None if it is for another game."""
        return None

    @abstractmethod
    def muster(self, force: Json) -> tuple[Card[F], ...]:
        """The units as they take the field. An illegal force musters; one with unknown cards is refused."""

    def stratagem_budget(self, force: Json, opponent: Json) -> StratagemBudget | None:
        """What the force may spend on stratagems against this opponent. None in a game that has none."""
        return None

    def club_cards(self) -> tuple[Json, ...]:
        """This catalogue's cards that are played in a battle and are not as shipped, for each battle to keep."""
        return ()

    def house_values(self, force: Json) -> Mapping[str, tuple[HouseValues, ...]]:
        """By unit, the figures that are a club's or invented, for a printed sheet to mark."""
        return {}

    def unit_groups(self, force: Json) -> UnitGroups:
        """Every unit, with its group in each of the `groupings` in which it has one."""
        return {unit.id: () for unit in self.check(force).units}

    def as_text(self, force: Json) -> str:
        """The force as text for a chat, which imports again to the same force."""
        return json.dumps(force, ensure_ascii=False, indent=1)

    def missions(self) -> Library:
        """Those of this catalogue, which a `start` entry may name."""
        return common_library()

    @abstractmethod
    def cards(self) -> tuple[CardKind, ...]:
        """The whole catalogue, kind by kind. `rules_core.catalogue.cards.document_of` makes its document."""

    @abstractmethod
    def with_cards(self, document: Json) -> "ForceRules[F]":
        """The same rules over another whole catalogue: `{"version": ..., kind.key: [card, ...], ...}`.

        A bad card is refused with its field named. A card with `"retired": true` is offered no more, but a force
        that holds it still prices and musters.
        """


class BattleRules(ABC, Generic[F]):
    """How a game is played. The shared engine decides every shared entry but `phase` and `adjust`."""

    version: int = 1  # Rises whenever the same entry could have other effects than before.
    phases: Phases
    steps: Mapping[type[Entry], Step]  # Its own entries, and `Phase` or `Adjust` if it has rules for them.
    # Every name that its rules ask by, without path or number, so that a misspelt answer is caught at once.
    questions: frozenset[str] = frozenset()
    fates: Mapping[str, Fate] = FATES  # The ways in which a unit can be lost.
    fate_names: Mapping[str, str] = {}  # By fate, its book's own results. If given, players are offered only these.
    suggested_crews: CrewRules = BY_THE_BOOK  # What the form for a new campaign suggests.
    asset_figures: type = dict  # The figures of what its rules may put on the table in play. See `State.assets`.
    measures: Measures = Measures()  # What an objective means by a leader, Scale and a unit destroyed.

    @cached_property
    def actions(self) -> tuple[type[Entry], ...]:
        """The game's own entry types."""
        return tuple(kind for kind in self.steps if kind not in (Phase, Adjust))

    def fates_under(self, crews: CrewRules) -> dict[str, Fate]:
        """Its fates, as deadly as these rules make them."""
        return {name: crews.fate(fate) for name, fate in self.fates.items()}

    def fate_options(self, crews: CrewRules) -> tuple[Option, ...]:
        """The answers to “How was it lost?”, each with what it costs under these rules."""
        fates = self.fates_under(crews)
        names = self.fate_names or {fate.id: fate.label for fate in fates.values()}
        return tuple(Option(fate, name, fates[fate].toll) for fate, name in names.items())

    def start_fields(self) -> tuple[Field, ...]:
        """What the players choose for a `start` entry. A `rare` one is left to the set-up, and starts at its value."""
        return ()

    def stratagems(self, state: State[F], side: str) -> tuple[StratagemOffer, ...]:
        """Those that this side may buy from `state.budget_of(side)`."""
        return ()

    def deployment_forms(self, state: State[F]) -> tuple[EntryForm, ...]:
        """Those of `forms` that belong to deploying, before the first round."""
        return self.lead(state).forms

    def options(self, start: Start) -> dict[str, str]:
        """The battle's rules, checked, with defaults filled in."""
        return {}

    def missions(self) -> Library:
        """Those that ship, which a `set-mission` entry may name."""
        return common_library()

    def boon_vocabulary(self) -> Vocabulary | None:
        """What the boons of a mission that is given whole are checked against."""
        return None

    def boons(self, honour: Honour, berth: Berth) -> tuple[Boon, ...]:
        """What an honour does in this game."""
        return ()

    def fitted(self, figures: F, boons: tuple[Boon, ...]) -> F:
        """A unit's figures, as its boons change them for the whole battle."""
        return figures

    @abstractmethod
    def tracks(self, figures: F) -> dict[str, Track]:
        """Everything about a unit that is counted up and down."""

    def open(self, scene: Scene[F]) -> None:
        """Whatever happens, or deserves a warning, as the battle starts."""

    def resolve(self, scene: Scene[F], entry: Entry) -> None:
        """Plays `phase`, `adjust` or one of `actions`."""
        steps: Mapping[type[Entry], Step] = {Phase: self.phases.begin, Adjust: move_markers, **self.steps}
        steps[type(entry)](scene, entry)

    def close(self, scene: Scene[F], missing: MissingFacts[F]) -> None:
        """Asks, as the battle ends, for whatever the score depends on that the log does not hold."""

    def score(self, state: State[F]) -> tuple[ScoreLine, ...]:
        """The victory points, were the battle to end now."""
        return awarded_points(state, self.measures)

    def objectives(self, state: State[F]) -> tuple[ScoreLine, ...]:
        """A line for each objective achieved, which a club's rules may give experience for."""
        return objectives_scored(state, self.measures)

    def winner(self, state: State[F]) -> str | None:
        """The side that would win, or None for a draw."""
        return leader(totals(state, self.score(state)))

    def earnings(self, state: State[F]) -> tuple[Earning, ...]:
        """The experience earned so far."""
        return kills_and_credits(state)

    def service(self, unit: Unit[F], service: Service) -> Service:
        """Its earnings and fate, with whatever else this game's battles can cost a crew."""
        return service

    def describe(self, unit: Unit[F]) -> Json:
        """The unit's tracks, as `replay --json` prints them."""
        return dict(unit.tracks)

    @abstractmethod
    def terminal(self, state: State[F], unit: Unit[F]) -> Terminal:
        """The unit as a page shows it, with all that it can do."""

    def sheet(self, unit: Unit[F], terminal: Terminal) -> Sheet:
        """The unit on paper, given its terminal before the battle."""
        return Sheet(terminal, tuple(special_rules(unit)))

    def glossary(self, units: Sequence[Unit[F]]) -> tuple[Table, ...]:
        """What these units' sheets name and do not explain, such as their weapons' traits."""
        return ()

    def reference(self) -> tuple[Table, ...]:
        """The tables that any force needs in a battle on paper."""
        return ()

    def backdrop(self, state: State[F]) -> object:
        """All that a terminal may show of the state, beside its own unit. It is drawn again when either differs."""
        return state

    def due(self, state: State[F]) -> tuple[str, ...]:
        """What is still to do in this phase, as lines. A game that writes its own `lead` need not write this."""
        return ()

    def lead(self, state: State[F]) -> Lead:
        """What is due now, by which the page moves on: whose turn it is, who may act, and the step onward."""
        if state.ended:
            return Lead(prompt="The battle is over.")
        prompt, *notes = self.due(state) or ("Tap a unit to see what it can do.",)
        onward = (form for form in self.forms(state) if form.entry.get("type") == "phase" and not form.fields)
        return Lead(prompt=prompt, notes=tuple(notes), onward=next(onward, None))

    def forms(self, state: State[F]) -> tuple[EntryForm, ...]:
        """Entries that belong to no one unit, such as the next phase."""
        return (self.phases.onward(state),)


@dataclass(frozen=True)
class Ruleset(Generic[F]):
    id: str
    name: str
    figures: type[F]
    forces: ForceRules[F]
    battles: BattleRules[F]
    lens: Lens[F] | None = None  # Without one, a battle's report leaves out weapons and luck.
    odds: OddsRules[F] | None = None
    comparer: Comparer | None = None  # For `catalogue compare`.
    # What the result form asks beside scores and losses. Forms of one label share a heading, and each counts
    # only if a field of it is filled in.
    closing: Callable[[State[F]], Sequence[EntryForm]] | None = None
    weapon_trials: WeaponTrials[F] | None = None  # Without them, the builder compares no weapons.
