"""The form for one weapon's attack, with only the fields that this weapon and this moment can need."""

from collections.abc import Iterator

from rules_core.forms import EntryForm, Field, Option
from rules_core.titanicus.battle.damage.locations import ARC_FIELD, location_options
from rules_core.titanicus.battle.shot import CLOSE_INCHES, COVERS, UNSEEN
from rules_core.titanicus.battle.unit_dice import as_options
from rules_core.titanicus.battle.units import activations, banners
from rules_core.titanicus.battle.units.order_marks import CHARGE, order_of, running
from rules_core.titanicus.battle.units.titan import Titan, TitanState, is_titan, squadron_of
from rules_core.titanicus.battle.units.weapons import ARDEX, SMASH, ardex_cannon, has_trait, weapon_named
from rules_core.titanicus.battle.weapon_traits.table import TEMPLATES, TRAITS, TraitRule, modes
from rules_core.titanicus.figures import Weapon


def attack_form(state: TitanState, unit: Titan, mount: str) -> EntryForm | None:
    enemies = [other for other in banners.in_play(state) if other.side != unit.side]
    if not running(unit) or not enemies:
        return None
    _, weapon = weapon_named(unit, mount)
    declared = (activations.declared_target(state, one) for one in (unit, *squadron_of(state, unit)))
    likely = next(filter(None, declared), None)
    value = likely if any(enemy.id == likely for enemy in enemies) else enemies[0].id
    target = Field(name="target", label="Target", value=value, options=as_options(enemies), required=True)
    label = weapon.name if mount in (SMASH, ARDEX) else f"Attack with the {weapon.name}"
    fields = (target, *_fields(unit, weapon, enemies), *_advanced_fields(state, unit, mount, weapon))
    return EntryForm(label, {"weapon": mount}, fields)


def cardless_forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    """The attacks that have no weapon card to be offered on."""
    cardless = {SMASH: is_titan(unit) or order_of(unit) == CHARGE, ARDEX: ardex_cannon(unit)}
    return filter(None, (attack_form(state, unit, mount) for mount, has in cardless.items() if has))


def _advanced_fields(state: TitanState, unit: Titan, mount: str, weapon: Weapon) -> Iterator[Field]:
    if order_of(unit) == CHARGE and has_trait(weapon, "melee") and state.phase != "combat":
        inches = int(float(activations.noted(state, unit, "charged") or 0)) or None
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


def _fields(titan: Titan, weapon: Weapon, enemies: list[Titan]) -> Iterator[Field]:
    ranges = tuple(_ranges(weapon))
    usual = "long" if weapon.long else "short" if any(band.value == "short" for band in ranges) else "close"
    yield Field(name="range", label="Range", value=usual, options=ranges, required=True)
    yield ARC_FIELD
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
        yield Field(name="aim", label="Aim at", options=location_options(enemies), hint=hint, rare=not melee)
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
    detail = TRAITS.get(name, TraitRule()).optional or "Pushes the reactor"
    return Option(name, name.replace("-", " ").title(), detail)
