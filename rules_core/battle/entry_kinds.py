"""Everything about one type of entry in one record, which a game declares beside the rule that plays it.

A game lists its records once, in an `EntryKinds`. Its steps, its questions and the forms that it offers all come from
that list.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from msgspec.structs import replace

from rules_core.battle.entries import Entry
from rules_core.battle.entry_dice import Interactive
from rules_core.battle.namesakes import with_options_told_apart
from rules_core.battle.scene import Scene
from rules_core.battle.state import State, Unit
from rules_core.forms import EntryForm, Topic


@dataclass(frozen=True)
class EntryKind:
    """The functions that make its forms leave out the entry's `type`, `unit` and `interactive`, and the `rolls`."""

    struct: type[Entry]
    step: Callable[[Scene[Any], Any], Any]
    _: KW_ONLY
    # The names that its own rule asks by, without path or number. An answer may use any name that the game lists.
    questions: tuple[str, ...] = ()
    rolls: tuple[str, ...] = ()  # Those that may be given a manual modifier.
    phases: tuple[str, ...] = ()  # Those in which it is the usual thing for a unit to do.
    topic: Topic = "play"  # Of its forms.
    unit_forms: Callable[[State[Any], Unit[Any]], Iterable[EntryForm]] | None = None
    part_form: Callable[[State[Any], Unit[Any], str], EntryForm | None] | None = None  # For a weapon, say, by its key.
    battle_forms: Callable[[State[Any]], Iterable[EntryForm]] | None = None

    @property
    def tag(self) -> str:
        """The entry's `type`."""
        return str(self.struct.__struct_config__.tag)


def one_tap(label: str, when: Callable[[Unit[Any]], object]) -> Callable[[State[Any], Unit[Any]], list[EntryForm]]:
    """The `unit_forms` of an entry that has nothing to fill in. It is offered to each unit for which `when` holds."""
    return lambda state, unit: [EntryForm(label, {}, inline=True)] if when(unit) else []


class EntryKinds:
    """A game's kinds of entry, in the order in which their forms are offered.

    `interactive` is how much an entry made from one of those forms is asked about what it leaves out.
    """

    def __init__(self, *kinds: EntryKind, interactive: Interactive = "brief") -> None:
        self.by_tag = {kind.tag: kind for kind in kinds}
        for tag, times in Counter(kind.tag for kind in kinds).items():
            if times > 1:
                raise ValueError(f"The entry “{tag}” is listed {times} times.")
        self.steps = {kind.struct: kind.step for kind in kinds}
        self.questions = frozenset(name for kind in kinds for name in kind.questions)
        self._interactive = interactive

    def unit_forms(self, state: State[Any], unit: Unit[Any]) -> tuple[EntryForm, ...]:
        """What a unit can do, starting with what is usual in this phase."""
        phase = state.phase
        kinds = sorted(self.by_tag.values(), key=lambda kind: phase not in kind.phases)
        return tuple(
            self._finished(state, kind, replace(form, usual=form.usual or phase in kind.phases), unit=unit.id)
            for kind in kinds
            if kind.unit_forms
            for form in kind.unit_forms(state, unit)
        )

    def part_form(self, state: State[Any], unit: Unit[Any], part: str) -> EntryForm | None:
        """How to use one of a unit's parts: the form of the first kind that has one for it."""
        for kind in self.by_tag.values():
            if kind.part_form and (form := kind.part_form(state, unit, part)):
                usual = form.usual or state.phase in kind.phases
                return self._finished(state, kind, replace(form, usual=usual), unit=unit.id)
        return None

    def battle_forms(self, state: State[Any], *, only: Collection[str] | None = None) -> tuple[EntryForm, ...]:
        """The forms that belong to no one unit: of every kind, or of those with these tags."""
        return tuple(
            self._finished(state, kind, form)
            for kind in self.by_tag.values()
            if kind.battle_forms and (only is None or kind.tag in only)
            for form in kind.battle_forms(state)
        )

    def _finished(self, state: State[Any], kind: EntryKind, form: EntryForm, **about: str) -> EntryForm:
        """A form that names another `type`, such as a shared entry's, is offered as it stands."""
        form = with_options_told_apart(state, form)
        if form.entry.get("type", kind.tag) != kind.tag:
            return form
        asking = {"interactive": self._interactive} if self._interactive else {}
        entry = {"type": kind.tag, **about, **form.entry, **asking}
        # A form whose entry must not name the unit gives `"unit": None`.
        entry = {key: value for key, value in entry.items() if value is not None}
        return replace(form, entry=entry, rolls=kind.rolls, topic=kind.topic)
