"""The names that a game's boons may use, and the check of a boon against them.

A hook is a roll, figure or moment that a boon is `on`. A fact is something that its `when` asks about.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from rapidfuzz import fuzz, process, utils

from rules_core.boons import Boon
from rules_core.names import listed

Effect: TypeAlias = Literal["amount", "reroll", "cancels", "reminder"]

EFFECTS: dict[Effect, str] = {"amount": "Amount", "reroll": "Re-roll", "cancels": "Cancels", "reminder": "Reminder"}
_BLANK = re.compile("[A-Z]{2,}")
_NEAR_ENOUGH = 60
_A_SLIP = 75  # A name this close to a listed one is taken for a misspelling.


@dataclass(frozen=True)
class Hooks:
    """Hooks that take the same effect, and know the same facts."""

    effect: Effect
    names: Mapping[str, str]  # Each with its meaning, where the name does not say it all.
    knows: tuple[str, ...]  # Groups of facts.
    plain: bool = False  # Read straight from the holder's card, so it puts no question and reaches no other unit.

    @property
    def label(self) -> str:
        return EFFECTS[self.effect]


class Flaw(NamedTuple):
    field: str
    message: str


@dataclass(frozen=True)
class Vocabulary:
    """A word in capitals within a fact, as in `legio LEGIO`, stands for any of its `blanks`."""

    hooks: tuple[Hooks, ...]
    facts: Mapping[str, Mapping[str, str]]  # By group, then by name, with its meaning.
    blanks: Mapping[str, Collection[str]] = field(default_factory=dict)
    open_ended: tuple[str, ...] = ()  # Beginnings of facts that end in a name which a force may make up.

    @cached_property
    def hook_names(self) -> list[str]:
        return sorted({name for hooks in self.hooks for name in hooks.names})

    def reminds(self, hook: str) -> bool:
        """Whether a boon with no effect is put to the players at this hook."""
        return any(hooks.effect == "reminder" and hook in hooks.names for hooks in self.hooks)

    def flaw(self, boon: Boon) -> Flaw | None:
        """Why the rules could not apply the boon as it is written."""
        if boon.on and boon.on not in self.hook_names:
            return Flaw("on", f"“{boon.on[:60]}” is not a roll, figure or moment. {_cure(boon.on, self.hook_names)}")
        if not boon.on and not boon.reminder:
            return Flaw("on", "It does not say what it bears on. Name a roll, figure or moment, such as “hit”.")
        taken = {hooks.effect: hooks for hooks in self.hooks if boon.on in hooks.names}
        known = list(self.facts)
        for effect in (effect for effect in EFFECTS if getattr(boon, effect)):
            if hooks := taken.get(effect):
                known = [group for group in known if group in hooks.knows]
                if hooks.plain and (boon.ask or boon.reach != "own"):
                    cause = f"“{boon.on}” puts no question, and bears on its holder alone."
                    return Flaw("ask" if boon.ask else "reach", f"{cause} Leave out “ask” and “reach”.")
            elif effect != "reminder":  # Any rule may be left to the players.
                others = listed("no effect" if other == "reminder" else f"“{other}”" for other in taken)
                return Flaw(effect, f"“{boon.on}” takes no “{effect}”. Give it {others}, or name something else.")
        faults = (self.fault_in(condition, f"“{boon.on}”", known) for condition in boon.when)
        return next((Flaw("when", fault) for fault in faults if fault), None)

    def fault_in(self, condition: str, subject: str, known: list[str]) -> str | None:
        """Why `subject`, which knows these groups of facts, cannot have this condition."""
        facts = condition.removeprefix("not ").split(" or ")
        for fact in facts:
            if not self.groups_of(fact):
                return f"“{fact[:60]}” is not a fact. {_cure(fact, self._groups)}"
        if all(self.groups_of(fact).isdisjoint(known) for fact in facts):
            return f"{subject} cannot depend on “{condition[:60]}”. It knows only {listed(known, 'and') or 'itself'}."
        return None

    def groups_of(self, fact: str) -> set[str]:
        if fact in self._groups:
            return self._groups[fact]
        for start in self.open_ended:
            if fact.startswith(start) and fact == fact.lower():
                alike = {name.removeprefix(start): name for name in self._groups if name.startswith(start)}
                if not process.extractOne(
                    fact.removeprefix(start), list(alike), scorer=fuzz.ratio, score_cutoff=_A_SLIP
                ):
                    return {group for name in alike.values() for group in self._groups[name]}
        return set()

    @cached_property
    def _groups(self) -> dict[str, set[str]]:
        groups: dict[str, set[str]] = {}
        for group, names in self.facts.items():
            for fact in (fact for name in names for fact in self._filled(name)):
                groups.setdefault(fact, set()).add(group)
        return groups

    def _filled(self, name: str) -> Iterator[str]:
        if blank := _BLANK.search(name):
            yield from (name.replace(blank[0], word) for word in self.blanks[blank[0]])
        else:
            yield name


def plainly(*names: str) -> dict[str, str]:
    """Names that need no explaining."""
    return dict.fromkeys(names, "")


def _cure(written: str, names: Collection[str]) -> str:
    """Whole names are compared, since many are parts of others: `titan`, `target titan`. Players say “to hit”."""
    meant = written[:200].removeprefix("to ")
    match = process.extractOne(
        meant, list(names), scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=_NEAR_ENOUGH
    )
    return f"Did you mean “{match[0]}”?" if match else "Choose one of the names that the card editor lists."
