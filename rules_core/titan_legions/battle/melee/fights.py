"""One round of close combat between two models."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.battle import boons
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.contact import small
from rules_core.titan_legions.battle.honours import circumstances
from rules_core.titan_legions.battle.melee.engagement import enemies_engaged_first, opponents, target_field
from rules_core.titan_legions.battle.melee.scores import Earlier, combatant, earlier_field, margin, wield, wielded
from rules_core.titan_legions.battle.melee.winner import SIDE_STEPPED, land_blow
from rules_core.titan_legions.battle.units import Scene, State, Unit

_FOUGHT = units.TURN + "fought "  # Followed by an enemy's id: how many of its models this one has fought.


class Fight(Entry, frozen=True, kw_only=True, tag="fight"):
    """One model against one model."""

    unit: str
    target: str
    earlier: Earlier | None = None  # Friends that have fought the target model this turn. None counts them if it can.
    without: tuple[str, ...] = ()  # The unit's weapons that are kept for shooting.
    target_without: tuple[str, ...] = ()  # The same for the target.
    trample: bool = False


def fight(scene: Scene, entry: Fight) -> None:
    unit, target = opponents(scene, entry.unit, entry.target)
    scene.summary = f"{unit.name} {'tramples' if entry.trample else 'fights'} {target.name}"
    _check_sequence(scene, entry, unit, target)
    if entry.trample:
        divisor, earlier, against = _trampling(scene, unit, target), 0, 0
    else:
        earlier = _earlier(scene.state, unit, target) if entry.earlier is None else entry.earlier
        divisor, against = 1, _earlier(scene.state, target, unit)
    own, theirs = wielded(unit, entry.without), wielded(target, entry.target_without)
    lead = margin(
        scene,
        combatant(scene, unit, target, own, earlier=earlier, divisor=divisor),
        combatant(scene, target, unit, theirs, earlier=against),
    )
    if not entry.trample:
        for one, other, weapons in ((unit, target, own), (target, unit, theirs)):
            wield(scene, one, weapons)
            _count(scene, one, other)
    if not lead:
        scene.summary += ": a tie."
        return
    winner, loser, weapons = (unit, target, own) if lead > 0 else (target, unit, theirs)
    scene.summary += f" and {'wins' if lead > 0 else 'loses'} by {abs(lead)}."
    if loser.figures.size == "emperor" and not winner.figures.titan:
        scene.say(f"{winner.name} escapes, but is too small to harm {loser.name}.")
    else:
        land_blow(scene, winner, loser, weapons, abs(lead))


def _check_sequence(scene: Scene, entry: Fight, unit: Unit, target: Unit) -> None:
    if target.figures.size == "emperor" and not unit.figures.titan:
        cure = "Log a boarding action instead." if unit.figures.size == "infantry" else "Pick another target."
        message = f"Only Titans and Gargants can fight {target.name}. {cure}"
        scene.forbid("too_small", message, source=units.rule("Emperor Class Titans and Mega-Gargants in Close Combat"))
    due = "movement" if entry.trample else "close-combat"
    if scene.state.phase not in (None, due):
        scene.warn(f"This belongs in the {units.PHASES.labels[due].lower()}.")
    for one in (unit, target):
        if SIDE_STEPPED in one.marks:
            scene.warn(f"{one.name} has side stepped, so its other opponents do not fight it this turn.")


def _trampling(scene: Scene, unit: Unit, target: Unit) -> int:
    """What its CAF is divided by."""
    source, allowed = units.rule("Battle Honours"), scene.amounts(unit.id, "trample")
    if not allowed:
        scene.forbid("cannot_trample", f"{unit.name} needs Trample or Ram to fight as it moves.", source=source)
    if not small(target):
        scene.forbid("too_large", f"{target.name} is too large to trample. Engage it instead.", source=source)
    scene.say(f"{allowed[0][1] if allowed else 'Trampling'}: each model may be attacked only once on the move.")
    return allowed[0][0] if allowed else 2


def _count(scene: Scene, unit: Unit, enemy: Unit) -> None:
    """Only a lone model's fights are counted: the log cannot tell a formation's models apart."""
    if units.models(unit) == 1:
        scene.mark(unit.id, _FOUGHT + enemy.id, str(int(unit.marks.get(_FOUGHT + enemy.id, 0)) + 1))


def _earlier(state: State, unit: Unit, outnumbered: Unit) -> int:
    """How many other models have fought the outnumbered one this turn."""
    fought = {other: int(outnumbered.marks.get(_FOUGHT + other, 0)) for other in state.units}
    return min(fought.pop(unit.id, 0), unit.figures.models - 1) + sum(fought.values())


def _also_guns(unit: Unit) -> tuple[Option, ...]:
    """Its close combat weapons that may shoot instead."""
    return tuple(
        Option(mount, units.location_words(unit, mount)) for mount in wielded(unit) if unit.figures.weapons[mount].shots
    )


def _forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    enemies = enemies_engaged_first(state, unit)
    tramples = state.phase in (None, "movement") and boons.amounts(unit, "trample", set(circumstances(state, unit)))
    if tramples and (underfoot := list(filter(small, enemies))):
        yield EntryForm("Fight on the move", {"trample": True}, (target_field(underfoot),))
    enemies = [enemy for enemy in enemies if unit.figures.titan or enemy.figures.size != "emperor"]
    if enemies and state.phase in (None, "close-combat"):
        hint = "Each adds a D6. Left empty, they are counted against a lone model."
        fields = [target_field(enemies), earlier_field("earlier", "Friends that have fought this model", hint)]
        if guns := _also_guns(unit):
            fields.append(Field(name="without", label="Keep for shooting", kind="several", options=guns))
        if theirs := tuple(
            replace(gun, when=(("target", (enemy.id,)),)) for enemy in enemies for gun in _also_guns(enemy)
        ):
            label = "The target keeps for shooting"
            fields.append(Field(name="target_without", label=label, kind="several", options=theirs, rare=True))
        yield EntryForm("Fight in close combat", {}, tuple(fields))


_ROLLS = ("fight", "defence")
_BLOWS = (
    "stand",
    "blow",
    "grab",
    "slip",
    "burner",
    "location",
    "crushed",
    "inside",
    "models",
    "building",
    "building-save",
)
FIGHT = EntryKind(Fight, fight, questions=(*_ROLLS, *_BLOWS), rolls=_ROLLS, unit_forms=_forms)
