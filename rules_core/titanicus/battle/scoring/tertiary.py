"""The objectives that are bought as stratagems. Their figures are the BSData project's, revision 92."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules_core.battle.scoring import ScoreLine
from rules_core.battle.secrecy import in_the_open
from rules_core.battle.state import Loss, Unit
from rules_core.titanicus.battle.later_rules import DEATH_BLOW, counts_later_rules
from rules_core.titanicus.battle.units.assets import as_emplacement
from rules_core.titanicus.battle.units.order_marks import shut_down
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanState, compromised, is_titan, titans


class TableFact(NamedTuple):
    """A count that only the players know, such as a side's Titans near the centre."""

    objective: str
    label: str


FACTS = {
    "near-enemy-edge": TableFact("Break Through", 'Own units of Scale 5+ within 9" of the enemy edge'),
    "near-centre": TableFact("Hold the Centre", 'Own Titans within 12" of the centre'),
    "enemies-near-centre": TableFact("Hold the Centre", 'Enemy units within 12" of the centre'),
    "assets-destroyed": TableFact("Cripple the Foe", "Enemy battlefield assets destroyed"),
    "quick-kills": TableFact("A Quick Kill", "Enemy Titans of Scale 8+ destroyed by the end of round 2"),
    "head-kills": TableFact("Titanic Decapitation", "Enemy Titans destroyed by Critical Damage to the head"),
}
CONDITION = "finished"  # Marks a Titan with the condition that a `survivor` entry gave it.
GLORIOUS_DEATH = "A Glorious Death"


def is_leader(unit: Unit[Any]) -> bool:
    """A Princeps Seniores' Titan, or a Seneschal's banner."""
    return bool(unit.figures.seniores if is_titan(unit) else "seneschal" in unit.figures.rank.casefold())


def fact_mark(side: str, fact: str) -> str:
    return f"fact {side} {fact}"


def ends_compromised(titan: Titan) -> bool:
    return compromised(titan) or titan.marks.get(CONDITION) == "compromised"


def ends_shut_down(titan: Titan) -> bool:
    return shut_down(titan) or titan.marks.get(CONDITION) == "shut-down"


@dataclass(frozen=True)
class SideView:
    """The battle as one side's objective sees it."""

    state: TitanState
    side: str
    marked: tuple[str, ...]

    @property
    def own(self) -> list[Titan]:
        return [titan for titan in titans(self.state) if titan.side == self.side]

    @property
    def enemies(self) -> list[Titan]:
        return [titan for titan in titans(self.state) if titan.side != self.side]

    @property
    def enemy_units(self) -> list[Unit[Any]]:
        """Titans and banners, leaving out a banner that was lost under A Glorious Death."""
        enemy = self.state.opponent_of(self.side)
        spared = {unit for held in in_the_open(self.state, enemy, GLORIOUS_DEATH) for unit in held.targets[:1]}
        units = (unit for unit in self.state.units.values() if unit.side == enemy)
        return [unit for unit in units if not (unit.id in spared and unit.loss and not is_titan(unit))]

    @property
    def targets(self) -> list[Unit[Any]]:
        return [unit for unit in self.enemy_units if unit.id in self.marked]

    def fact(self, name: str) -> int:
        return int(self.state.marks.get(fact_mark(self.side, name), 0))


def _lost(units: list[Unit[Any]]) -> int:
    return sum(unit.loss is not None for unit in units)


def _crippled(units: list[Titan]) -> int:
    return sum(not titan.loss and ends_compromised(titan) for titan in units)


def _assets_destroyed(view: SideView) -> int:
    """The players' own count outranks the log's."""
    if fact_mark(view.side, "assets-destroyed") in view.state.marks:
        return view.fact("assets-destroyed")
    return _lost([each for each in view.state.assets.values() if each.side != view.side and as_emplacement(each)])


def _decapitation(view: SideView) -> int:
    fallen = (unit for unit in view.enemy_units if unit.loss and is_leader(unit))
    return max((unit.figures.scale // 2 if is_titan(unit) else 3 for unit in fallen), default=0)


def death_blows(view: SideView) -> list[str | None]:
    """The location by which each enemy Titan fell, or None where the log does not say."""
    return [titan.marks.get(DEATH_BLOW) for titan in view.enemies if titan.loss]


def _beheading(view: SideView) -> int:
    blows = death_blows(view)
    return 5 * bool("head" in blows or (blows and view.fact("head-kills")))


def _centre(view: SideView) -> int:
    near = view.fact("near-centre")
    return 2 * near + (5 if near and not view.fact("enemies-near-centre") else 0)


def _penance(view: SideView) -> int:
    leaders = [titan for titan in view.own if titan.figures.seniores and not titan.loss]
    wounded = any(titan.tracks[f"{name}.critical"] for titan in leaders for name in LOCATIONS)
    return 2 * _crippled(view.own) + 3 * wounded


def _no_prisoners(view: SideView) -> int:
    if not view.enemies or _lost(view.enemies) < len(view.enemies):
        return 0
    return 10 if max(side.points for side in view.state.setup.sides) >= 2500 else 5


def quick_kills(view: SideView) -> list[Loss]:
    """The losses of large enemies that the log puts in the first two rounds."""
    return [titan.loss for titan in view.enemies if titan.loss and titan.loss.round <= 2 and titan.figures.scale >= 8]


def _quick_kill(view: SideView) -> int:
    """The players' own count outranks the log's rounds."""
    if fact_mark(view.side, "quick-kills") not in view.state.marks:
        return 5 * bool(quick_kills(view))
    return 5 * any(view.fact("quick-kills") and titan.loss and titan.figures.scale >= 8 for titan in view.enemies)


def _pledge(view: SideView) -> int:
    marked = [titan for titan in view.enemies if titan.id in view.marked]
    return 10 if sum(titan.figures.scale for titan in marked) >= 10 and _lost(marked) == len(marked) else -10


def _vengeance(view: SideView) -> int:
    return max(map(vengeance_for, view.targets), default=0)


def vengeance_for(unit: Unit[Any]) -> int:
    """What Vengeance scores for this enemy, if it was marked."""
    if not is_titan(unit):
        return 2 if unit.loss else int(2 * unit.tracks["knights"] < len(unit.figures.knights))
    return 3 if unit.loss else 2 * ends_compromised(unit)


OBJECTIVES: dict[str, Callable[[SideView], int]] = {
    "A Quick Kill": _quick_kill,
    "A Score to Settle": lambda view: _lost(view.enemy_units),
    "Break Through": lambda view: view.fact("near-enemy-edge"),
    "Cripple the Foe": lambda view: 2 * (_crippled(view.enemies) + _assets_destroyed(view)),
    "Dark Pledge": _pledge,
    "Decapitating Strike": _decapitation,
    "Fight for Every Step": lambda view: 2 * _crippled(view.enemies),
    "Hold the Centre": _centre,
    "Justice for the Fallen": lambda view: 5 * (_lost(view.enemies) >= _lost(view.own)),
    "No Prisoners": _no_prisoners,
    "Penance": _penance,
    "Titanic Decapitation": _beheading,
    "Vengeance": _vengeance,
}


def has_any(state: TitanState, side: str) -> bool:
    """Whether the side has shown a tertiary objective."""
    return any(in_the_open(state, side, name) for name in OBJECTIVES)


def score(state: TitanState) -> Iterator[ScoreLine]:
    """Only what has been revealed counts, so that the score gives no secret away."""
    for side in state.setup.sides if state.revealed else ():
        for name, points in OBJECTIVES.items():
            if (held := in_the_open(state, side.id, name)) and (points is not _beheading or counts_later_rules(state)):
                marked = max(reversed(held), key=lambda secret: (bool(secret.targets), secret.entry)).targets
                yield ScoreLine(side.id, points(SideView(state, side.id, marked)), name)
