"""The forms by which players log each action. They are interactive, so choices and re-rolls are asked as they arise."""

from collections.abc import Iterator

from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option
from rules_core.titanicus.battle import movement, reactor, sequence, turns
from rules_core.titanicus.battle.attack import CLOSE_INCHES, SMASH, smash_attack
from rules_core.titanicus.battle.catastrophe import COVERS
from rules_core.titanicus.battle.firing import modes
from rules_core.titanicus.battle.locations import ARCS
from rules_core.titanicus.battle.missions import mission_of
from rules_core.titanicus.battle.rolls import as_options
from rules_core.titanicus.battle.terms import TEMPLATES, UNSEEN
from rules_core.titanicus.battle.titan import LOCATIONS, Battle, Titan, has_trait, on_the_table, shut_down, standing
from rules_core.titanicus.figures import Weapon

_ARC = Field(name="arc", label="Arc struck", value="front", options=ARCS)


def battle_forms(state: Battle) -> Iterator[EntryForm]:
    number, phase = sequence.phase_at(sequence.now(state) + 1)
    if number <= max(state.round, mission_of(state).rounds or number):
        label = f"Next: round {number}, {sequence.PHASES[phase]} phase"
        yield EntryForm(label, _entry("phase", round=number, phase=phase))
    phases = tuple(Option(*named) for named in sequence.PHASES.items())
    when = (
        Field(name="round", label="Round", kind="number", value=number, required=True),
        Field(name="phase", label="Phase", value=phase, options=phases, required=True),
    )
    yield EntryForm("Go to another phase", _entry("phase"), when)
    sides = tuple(Option(side.id, side.name) for side in state.setup.sides)
    if turns.first_player(state) is None:
        first = Field(name="side", label="Who goes first", options=sides, hint="Leave it empty to roll off.")
        yield EntryForm("First Player", _entry("first-player"), (first,))
    if state.phase in ("movement", "combat"):
        side = Field(name="side", label="Side", value=turns.whose_turn(state), options=sides, required=True)
        yield EntryForm("Activate no more units", _entry("pass"), (side,))


def titan_forms(state: Battle, titan: Titan) -> Iterator[EntryForm]:
    if not standing(titan):
        return
    others = as_options(on_the_table(state, but=(titan.id,)))
    if not titan.loss:
        yield from _crew_forms(state, titan)
    met = Field(name="with", label="With", options=others, hint="Leave it empty for Blocking terrain.")
    yield EntryForm("Collision", _entry("collision", unit=titan.id), (met,))
    by = Field(name="by", label="Caused by", options=others, hint="Its crew earns any kill.")
    hits = (
        Field(name="count", label="Hits", kind="number", value=1, required=True),
        Field(name="strength", label="Strength", kind="number", required=True),
        Field(name="bypass", label="Past the void shields", kind="toggle", value=False),
        Field(name="location", label="Location", options=_places([titan]), hint="Leave it empty to roll.", rare=True),
        _ARC,
        by,
    )
    yield EntryForm("Take other hits", _entry("hits", unit=titan.id), hits)
    label = "Topple" if titan.loss else "Roll Catastrophic Damage"
    yield EntryForm(label, _entry("catastrophe", unit=titan.id), () if titan.loss else (by,))


def attack_form(state: Battle, titan: Titan, mount: str) -> EntryForm | None:
    enemies = [other for other in on_the_table(state) if other.side != titan.side]
    if titan.loss or shut_down(titan) or not enemies:
        return None
    weapon = smash_attack(titan) if mount == SMASH else titan.figures.weapons[mount]
    likely = turns.declared_target(state, titan)
    value = likely if any(enemy.id == likely for enemy in enemies) else enemies[0].id
    target = Field(name="target", label="Target", value=value, options=as_options(enemies), required=True)
    label = weapon.name if mount == SMASH else f"Attack with the {weapon.name}"
    return EntryForm(label, _entry("attack", unit=titan.id, weapon=mount), (target, *_facts(titan, weapon, enemies)))


def _crew_forms(state: Battle, titan: Titan) -> Iterator[EntryForm]:
    if shut_down(titan):
        yield EntryForm("Restart the reactor", _entry("restart", unit=titan.id))
    else:
        boosted = (f'Speed {movement.speed(state, titan)[1]}"', f"Manoeuvre {movement.manoeuvre(titan)[1]}")
        boosts = tuple(Option(*named, gain) for named, gain in zip(movement.BOOSTS.items(), boosted, strict=True))
        path = (
            Field(name="options", label="Push the reactor", kind="several", options=boosts),
            Field(name="ahead", label="Inches in the front arc", kind="number", rare=True),
            Field(name="aside", label="Inches sideways or back", kind="number", rare=True),
            Field(name="turns", label="Turns", kind="number", rare=True),
        )
        yield EntryForm("Move", _entry("move", unit=titan.id), path)
        yield EntryForm("Hold still", _entry("activate", unit=titan.id))
    yield EntryForm("Damage Control", _entry("repair", unit=titan.id))
    if smash := attack_form(state, titan, SMASH):
        yield smash
    if reactor.can_push(titan):
        yield EntryForm("Push the reactor", _entry("push", unit=titan.id))
    modifier = Field(name="modifier", label="Further modifier", kind="number", rare=True)
    yield EntryForm("Command check", _entry("command", unit=titan.id), (modifier,))


def _facts(titan: Titan, weapon: Weapon, enemies: list[Titan]) -> Iterator[Field]:
    ranges = tuple(_ranges(weapon))
    usual = "long" if weapon.long else "short" if any(band.value == "short" for band in ranges) else "close"
    yield Field(name="range", label="Range", value=usual, options=ranges, required=True)
    yield _ARC
    if not has_trait(weapon, "firestorm"):
        unseen = Option(str(UNSEEN), "Out of sight", "-2, indirect" if has_trait(weapon, "barrage") else "Wasted")
        covers = (*COVERS, unseen)
        yield Field(name="cover", label="Cover", value="0", options=covers, numeric=True)
        if has_trait(weapon, "paired"):
            label = "Cover from the second gun, if it differs"
            yield Field(name="other_cover", label=label, options=covers, numeric=True, rare=True)
    if not any(has_trait(weapon, trait) for trait in TEMPLATES):
        melee = has_trait(weapon, "melee")
        hint = "A Melee weapon aims at no penalty." if melee else 'With no shields in the way: -2, or -1 within 2".'
        yield Field(name="aim", label="Aim at", options=_places(enemies), hint=hint, rare=not melee)
    if offered := tuple(map(_mode, modes(weapon))):
        yield Field(name="options", label="Firing mode", kind="several", options=offered)
    if has_trait(weapon, "carapace"):
        label = f'The target is within {titan.figures.scale}"'
        yield Field(name="too_close", label=label, kind="toggle", value=False, rare=True)


def _ranges(weapon: Weapon) -> Iterator[Option]:
    yield Option("close", 'Within 2"', "Past the shields")
    if weapon.short is None:
        yield Option("short", "Under the template")
    elif weapon.short > CLOSE_INCHES:
        yield Option("short", "Short", f'To {weapon.short}"')
    if weapon.long:
        yield Option("long", "Long", f'To {weapon.long}"')
    if has_trait(weapon, "blast") or has_trait(weapon, "vortex"):
        yield Option("beyond", "Out of range", "Scatters")
        yield Option("wasted", "Out of arc", "Wasted")
    else:
        yield Option("wasted", "Out of range or arc", "Wasted")


def _mode(name: str) -> Option:
    cost = "+2 Strength; each 1 to hit heats the reactor" if name == "maximal-fire" else "Pushes the reactor"
    return Option(name, name.replace("-", " ").title(), cost)


def _places(titans: list[Titan]) -> tuple[Option, ...]:
    mounts = dict.fromkeys(mount for titan in titans for mount in titan.figures.weapons)
    return (
        *(Option(part, part.capitalize()) for part in LOCATIONS),
        *(Option(mount, f"{mount.capitalize()} weapon") for mount in mounts),
    )


def _entry(kind: str, **fields: object) -> Json:
    return {"type": kind, **fields, "interactive": "all"}
