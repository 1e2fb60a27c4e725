"""Damage by weapon: what each entry did to the enemy's tracks, credited to whatever the entry names."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rules_core.battle.entries import Adjust
from rules_core.battle.lens import Lens, Source
from rules_core.battle.state import State
from rules_core.forces import F
from rules_core.report.steps import Step

NOT_LOGGED = "Weapon not logged"


class Dealt(Struct, frozen=True, kw_only=True):
    unit: str | None  # Its name, if the log says who did it.
    weapon: str
    uses: int  # Entries that name it, misses included.
    harm: dict[str, int]  # By kind, without those that it never dealt.


def damage_by_side(lens: Lens[F], state: State[F], steps: Iterable[Step[F]]) -> dict[str, list[Dealt]]:
    """The most harmful come first."""
    uses: Counter[tuple[str, Source]] = Counter()
    harms: defaultdict[tuple[str, Source], Counter[str]] = defaultdict(Counter)
    for step in steps:
        for side, source, harm in _blows(lens, step):
            uses[side, source] += 1
            harms[side, source] += harm
    dealt: dict[str, list[Dealt]] = {side.id: [] for side in state.setup.sides}
    for (side, source), harm in sorted(harms.items(), key=lambda item: -item[1].total()):
        dealt[side].append(
            Dealt(
                unit=state.units[source.unit].name if source.unit else None,
                weapon=source.weapon,
                uses=uses[side, source],
                harm={kind: harm[kind] for kind in lens.harms if harm[kind]},
            )
        )
    return dealt


def _blows(lens: Lens[F], step: Step[F]) -> Iterator[tuple[str, Source, Counter[str]]]:
    action, units = step.action, step.before.units
    if action is None:
        return
    source = Source(action.by, NOT_LOGGED) if isinstance(action, Adjust) else lens.source(step.before, action)
    if source is None:
        return
    dealer = step.before.pieces.get(source.unit or "")
    if source.unit not in units:  # An asset's fire goes under its weapon alone.
        source = Source(None, source.weapon)
    for side in step.before.setup.sides:
        if dealer and dealer.side != side.id:
            continue
        harm: Counter[str] = Counter()
        for enemy_id, enemy in units.items():
            if enemy.side != side.id and (after := step.after.units[enemy_id]) is not enemy:
                harm += Counter(lens.harm(enemy, after))
        if harm or (dealer and not isinstance(action, Adjust)):
            yield side.id, source, harm
