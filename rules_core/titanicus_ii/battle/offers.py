"""The entries that a page offers."""

from collections.abc import Iterable, Iterator

from rules_core.battle import secrecy
from rules_core.forms import EntryForm, Field, Option
from rules_core.titanicus_ii.battle.attack.declarations import declaration
from rules_core.titanicus_ii.battle.titan import (
    SHOT,
    Battle,
    Titan,
    keeps_turns,
    optional_rules,
    standing,
    touching,
    works,
)
from rules_core.titanicus_ii.battle.turn import phases

_FACINGS = (Option("front", "Front"), Option("side", "Side"), Option("rear", "Rear"))
_AIMS = (Option("high", "High", "+1 on location"), Option("low", "Low", "-1 on location"))
_SIGHT = Field(
    name="sight",
    label="Sight",
    value="clear",
    required=True,
    options=(
        Option("clear", "Clear"),
        Option("cover", "Half hidden", "-1 to hit"),
        Option("legs-hidden", "Half hidden, no legs", "-1 to hit; aim high"),
        Option("legs-only", "Only legs show", "-1 to hit; aim low"),
    ),
)


def _titans(titans: Iterable[Titan], label: str = "Target", chosen: str | None = None) -> Field:
    options = tuple(Option(titan.id, titan.name, titan.card.kind) for titan in titans)
    value = chosen or (options[0].value if len(options) == 1 else None)
    return Field(name="target", label=label, options=options, value=value, required=True)


def _aim(chosen: str = "high") -> Field:
    return Field(name="aim", label="Aim", options=_AIMS, value=chosen, required=True)


def _facing(name: str = "arc", label: str = "Side that is hit") -> Field:
    return Field(name=name, label=label, options=_FACINGS, value="front", required=True)


def _moved(name: str, label: str, *, rare: bool) -> Field:
    hint = "0 if it has not moved. Empty: as logged, or else under 20cm."
    return Field(name=name, label=label, kind="number", hint=hint, rare=rare)


def _enemies(state: Battle, titan: Titan) -> list[Titan]:
    return [other for other in standing(state) if other.side != titan.side]


def _can_fire(titan: Titan, mount: str) -> bool:
    return not titan.loss and works(titan, mount) and titan.figures.weapons[mount].range > 0


def attack_form(state: Battle, titan: Titan, mount: str) -> EntryForm | None:
    declared = declaration(titan, mount)
    targets = [state.units[declared[0]]] if declared else _enemies(state, titan)
    if not targets or not _can_fire(titan, mount):
        return None
    weapon = titan.figures.weapons[mount]
    ranges = (Option("within", f"Within {weapon.range}cm"), Option("beyond", "Beyond"))
    fields = (
        _titans(targets),
        _aim(declared[1]) if declared else _aim(),
        _facing(),
        _SIGHT,
        _moved("moved", "Firer moved (cm)", rare=keeps_turns(state)),
        _moved("target_moved", "Target moved (cm)", rare=keeps_turns(state)),
        Field(name="range", label="Range", options=ranges, value="within", rare=True),
    )
    entry = {"type": "attack", "unit": titan.id, "weapon": mount}
    return EntryForm(f"Fire {weapon.name}", entry, fields, ("hit", "strength", "damage"))


def titan_forms(state: Battle, titan: Titan) -> Iterator[EntryForm]:
    if titan.loss:
        return
    unit, profile, enemies = {"unit": titan.id}, titan.figures.profile, _enemies(state, titan)
    pace = [
        Field(name="distance", label="Distance (cm)", kind="number", value=profile.speed, required=True),
        Field(name="turns", label="Turns of 45°", kind="number", hint=f"Up to {profile.man}.", rare=True),
    ]
    if optional_rules(state):
        pace.append(Field(name="overcharge", label="Overcharge", kind="toggle", hint="Double Speed, and no weapons."))
    yield EntryForm("Move", {"type": "move", **unit}, tuple(pace))
    guns = tuple(Option(at, gun.name, at) for at, gun in titan.figures.weapons.items() if _can_fire(titan, at))
    if enemies and guns and SHOT not in titan.marks:
        weapon = Field(name="weapon", label="Weapon", options=guns, required=True)
        yield EntryForm("Declare a target", {"type": "declare", **unit}, (weapon, _titans(enemies), _aim()))
    if enemies:
        charged = Field(name="charged", label="It charged", kind="toggle", hint="One more improvised attack.")
        fields = (_titans(enemies, "Opponent"), charged, _facing(), _facing("own_arc", "Its own side that is hit"))
        yield EntryForm("Fight", {"type": "fight", **unit}, fields, ("hit", "strength", "damage"))
    near = [*touching(state, titan, friends=False), *touching(state, titan, friends=True)]
    others = standing(state) if optional_rules(state) else enemies
    if apart := [other for other in others if other.id != titan.id and other not in near]:
        yield EntryForm("Make contact", {"type": "contact", **unit}, (_titans(apart, "With"),))
    if near:
        yield EntryForm("Break contact", {"type": "contact", "apart": True, **unit}, (_titans(near, "With"),))
    yield EntryForm("Repair", {"type": "repair", **unit}, (), ("repair",))


def battle_forms(state: Battle) -> Iterator[EntryForm]:
    number, phase = phases.PHASES.following(state)
    yield EntryForm(
        f"Turn {number}: {phases.PHASES.labels[phase]} phase", {"type": "phase", "round": number, "phase": phase}
    )
    if state.phase in ("movement", "shooting"):
        yield EntryForm("Who goes first", {"type": "first-player"}, (secrecy.side_field(state),))
    if targets := standing(state):
        shots = Field(name="shots", label="Shots", kind="number", value=1, required=True)
        strength = Field(name="strength", label="Strength", kind="number", required=True)
        moved = _moved("target_moved", "Target moved (cm)", rare=True)
        fields = (_titans(targets), shots, strength, _aim(), _facing(), _SIGHT, moved)
        yield EntryForm("Fire from a detachment", {"type": "support"}, fields, ("hit", "damage"))
    yield from secrecy.forms(state)
