"""The form for one weapon's attack, with only the fields that this weapon and this moment can need."""

from collections.abc import Iterator

from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option
from rules_core.titanicus.battle import banners, turns
from rules_core.titanicus.battle.attack import CLOSE_INCHES
from rules_core.titanicus.battle.catastrophe import COVERS
from rules_core.titanicus.battle.firing import modes
from rules_core.titanicus.battle.locations import ARCS, KNIGHT
from rules_core.titanicus.battle.rolls import as_options
from rules_core.titanicus.battle.terms import TEMPLATES, UNSEEN
from rules_core.titanicus.battle.titan import (
    CHARGE,
    LOCATIONS,
    Battle,
    Titan,
    has_trait,
    is_titan,
    order_of,
    shut_down,
    squadron_of,
)
from rules_core.titanicus.battle.weapons import ARDEX, SMASH, weapon_named
from rules_core.titanicus.figures import Weapon

ARC = Field(name="arc", label="Arc struck", value="front", options=ARCS)


def attack_form(state: Battle, unit: Titan, mount: str) -> EntryForm | None:
    enemies = [other for other in banners.in_play(state) if other.side != unit.side]
    if unit.loss or shut_down(unit) or not enemies:
        return None
    _, weapon = weapon_named(unit, mount)
    likely = next(filter(None, (turns.declared_target(state, one) for one in (unit, *squadron_of(state, unit)))), None)
    value = likely if any(enemy.id == likely for enemy in enemies) else enemies[0].id
    target = Field(name="target", label="Target", value=value, options=as_options(enemies), required=True)
    label = weapon.name if mount in (SMASH, ARDEX) else f"Attack with the {weapon.name}"
    fields = (target, *_facts(unit, weapon, enemies), *_tactics(state, unit, mount, weapon))
    return EntryForm(label, asking("attack", unit=unit.id, weapon=mount), fields)


def _tactics(state: Battle, unit: Titan, mount: str, weapon: Weapon) -> Iterator[Field]:
    if order_of(unit) == CHARGE and has_trait(weapon, "melee") and state.phase != "combat":
        inches = int(float(turns.noted(state, unit, "charged") or 0)) or None
        yield Field(name="charge", label="Inches charged", kind="number", value=inches, hint='+1 die for each full 3".')
    if squadron_of(state, unit) and state.phase != "movement":
        yield Field(name="coordinated", label="Coordinated Strike", kind="toggle", value=False, hint="+1 to armour.")
    if banner := banners.as_banner(unit):
        able = banners.knights_left(banner) if mount == SMASH else len(banners.guns(banner, mount))
        counts = tuple(Option(str(count), str(count)) for count in range(1, able + 1))
        if able > 1:
            yield Field(name="knights", label="Knights attacking", value=str(able), options=counts, numeric=True)
        if able > 1 and not has_trait(weapon, "melee"):
            label = 'Knights within 2", if only some are'
            yield Field(name="knights_close", label=label, options=counts[:-1], numeric=True, rare=True)


def _facts(titan: Titan, weapon: Weapon, enemies: list[Titan]) -> Iterator[Field]:
    ranges = tuple(_ranges(weapon))
    usual = "long" if weapon.long else "short" if any(band.value == "short" for band in ranges) else "close"
    yield Field(name="range", label="Range", value=usual, options=ranges, required=True)
    yield ARC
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
        yield Field(name="aim", label="Aim at", options=places(enemies), hint=hint, rare=not melee)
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


def places(units: list[Titan]) -> tuple[Option, ...]:
    titans = list(filter(is_titan, units))
    mounts = dict.fromkeys(mount for titan in titans for mount in titan.figures.weapons)
    return (
        *(Option(part, part.capitalize()) for part in LOCATIONS if titans),
        *(Option(mount, f"{mount.capitalize()} weapon") for mount in mounts),
        *((Option(KNIGHT, "A Knight"),) if len(titans) < len(units) else ()),
    )


def asking(kind: str, **fields: object) -> Json:
    return {"type": kind, **fields, "interactive": "all"}
