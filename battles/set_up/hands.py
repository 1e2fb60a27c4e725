"""A side's hands as forms to tick: its secret objectives, and its stratagems with what they cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import QueryDict

from rules_core.battle.entries import MOST_IN_A_HAND, Pick
from rules_core.battle.hands import OBJECTIVES, STRATAGEMS, HandKind, hand_mark
from rules_core.battle.namesakes import told_apart
from rules_core.engine import hand_choice
from rules_core.engine.log import Log
from rules_core.forces import StratagemBudget
from rules_core.forms import Marking, Option, StratagemOffer
from rules_core.names import name_key
from rules_core.refusal import Refusal
from sitekit.posts import number_in

USUAL_COPIES = 6  # A card's list of copies goes this far, or as far as the hand already does.
_UNNAMED = "Not named yet"


class MarkRow(NamedTuple):
    unit: Option
    ticked: bool
    cost: int | None  # If the card's cost depends on its unit.


class CardRow(NamedTuple):
    name: str
    summary: str
    terms: str
    copies: int  # In the hand.
    cost: int = 0
    again: int | None = None  # The cost of each further copy, if there may be any.
    marking: Marking | None = None
    marks: Sequence[MarkRow] = ()
    group: str = ""  # Its heading.

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def counts(self) -> range | None:
        """The numbers of copies to choose from, unless its units say how many there are."""
        if self.again is None or (self.marking and self.marking.a_copy_each):
            return None
        return range(1, max(USUAL_COPIES, self.copies) + 1)

    @property
    def varies(self) -> bool:
        return any(mark.cost is not None for mark in self.marks)


@dataclass(frozen=True, kw_only=True)
class HandForm:
    of: HandKind
    side: str
    version: str  # The entry that chose it, so that a hand is never saved over one that its sender has not seen.
    rows: list[CardRow]
    settled: list[str]  # Cards that can no longer be put back.
    most: int | None  # Cards in all.
    only_one: bool = False
    budget: StratagemBudget | None = None
    spent: int = 0
    spent_before: int = 0  # On those that are settled.
    faults: Sequence[str] = ()

    @property
    def held(self) -> int:
        return len(self.settled) + sum(row.copies for row in self.rows)


def hand_form(log: Log[Any], side: str, kind: HandKind, picks: Sequence[Pick] | None = None) -> HandForm | None:
    """With the saved hand ticked, or else `picks`. None if the side has nothing of this kind to choose."""
    picks = saved_picks(log, side, kind) if picks is None else picks
    return _objectives(log, side, picks) if kind == OBJECTIVES else _stratagems(log, side, picks)


def saved_picks(log: Log[Any], side: str, kind: HandKind) -> list[Pick]:
    held = hand_choice.hand_of(log.state, side, kind)
    return hand_choice.as_on_cards(log.ruleset.battles, log.state, side, held) if kind == STRATAGEMS else list(held)


def read_picks(form: HandForm, data: QueryDict) -> list[Pick]:
    """A card that is not on the form is kept, for the rules to name in their refusal."""
    rows, picks = {row.name: row for row in form.rows}, []
    for name in dict.fromkeys(data.getlist("card")):
        row = rows.get(name, CardRow(name, "", "", 0))
        marked = data.getlist(f"marks:{row.key}") if row.marking else []
        if row.marking and row.marking.a_copy_each:
            picks += [Pick(name, (unit,) if unit else ()) for unit in marked or [""]]
        else:
            copies = (row.counts and number_in(data, f"copies:{row.key}")) or 1
            picks += [Pick(name, tuple(marked))] * min(copies, MOST_IN_A_HAND + 1)
        if len(picks) > MOST_IN_A_HAND:
            raise Refusal("too_large", f"A hand holds at most {MOST_IN_A_HAND} cards. Leave some out.")
    return picks


def _objectives(log: Log[Any], side: str, picks: Sequence[Pick]) -> HandForm | None:
    state, round_word = log.state, log.ruleset.battles.phases.round_word
    offered, settled = hand_choice.objectives_on_offer(state, side), hand_choice.objectives_settled(state, side)
    if not offered:
        return None
    units = (Option(unit.id, unit.name, state.side(unit.side).name) for unit in state.units.values())
    marking, rows = Marking("Units that it marks", told_apart(state, tuple(units))), []
    for each in (each for each in offered if each not in settled):
        own = [pick for pick in picks if name_key(pick.name) == name_key(each.name)]
        row = CardRow(each.name, each.summary, each.terms_in(round_word, state.last_round), len(own))
        marks = each.marks_units or any(pick.targets for pick in own)
        rows.append(row._replace(marking=marking, marks=_marks(marking, own, {})) if marks else row)
    # The mission's limit says nothing of a campaign's own objectives.
    limited = state.mission and all(each in state.mission.objectives for each in offered)
    most = state.mission.secrets_each if state.mission and limited else None
    return HandForm(
        of=OBJECTIVES,
        side=side,
        version=state.marks.get(hand_mark(side, OBJECTIVES), ""),
        rows=rows,
        settled=[each.name for each in settled],
        most=most,
        only_one=most == 1,
    )


def _stratagems(log: Log[Any], side: str, picks: Sequence[Pick]) -> HandForm | None:
    rules, state = log.ruleset.battles, log.state
    budget, offers = state.budget_of(side), rules.stratagems(state, side)
    if budget is None or not offers:
        return None
    settled = hand_choice.stratagems_settled(rules, state, side)
    strays = dict.fromkeys(pick.name for pick in picks if pick.name not in {offer.name for offer in offers})
    offers += tuple(
        StratagemOffer(name=name, summary="Not one that this force may take.", timing="") for name in strays
    )
    taken = {pick.name for pick in settled}
    rows = [
        _stratagem_row(offer, budget, [pick for pick in picks if pick.name == offer.name], again=offer.name in taken)
        for offer in offers
        if offer.name not in taken or budget.cost_again(offer.name) is not None
        if not offer.unsuited or any(pick.name == offer.name for pick in picks)
    ]
    return HandForm(
        of=STRATAGEMS,
        side=side,
        version=state.marks.get(hand_mark(side, STRATAGEMS), ""),
        rows=sorted(rows, key=lambda row: not row.copies),
        settled=[pick.name for pick in settled],
        most=budget.hand,
        budget=budget,
        spent=hand_choice.points_spent(budget, [*settled, *picks]),
        spent_before=hand_choice.points_spent(budget, settled),
        faults=hand_choice.stratagem_faults(rules, state, side, picks),
    )


def _stratagem_row(offer: StratagemOffer, budget: StratagemBudget, own: list[Pick], *, again: bool) -> CardRow:
    further = budget.cost_again(offer.name)
    return CardRow(
        name=offer.name,
        summary=offer.summary,
        terms=offer.unsuited or offer.timing,
        copies=len(own),
        group="In hand" if own else offer.group,
        cost=further if again and further is not None else budget.cost_of(offer.name) or 0,
        again=further,
        marking=offer.marking,
        marks=_marks(offer.marking, own, budget.costs_by_unit(offer.name)) if offer.marking else (),
    )


def _marks(marking: Marking, own: Sequence[Pick], costs: dict[str, int]) -> list[MarkRow]:
    """Of several copies, each that names no unit has a box of its own, so that saving the hand keeps it."""
    marked = {unit for pick in own for unit in pick.targets}
    unnamed = sum(not pick.targets for pick in own) if marking.a_copy_each and len(own) > 1 else 0
    rows = [MarkRow(unit, unit.value in marked, costs.get(unit.value)) for unit in marking.units]
    return rows + [MarkRow(Option("", _UNNAMED), True, None)] * unnamed
