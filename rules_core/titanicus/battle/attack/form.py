"""The form for one weapon's attack, with only the fields that this weapon and this moment can need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules_core.forms import EntryForm, Field, Option, When
from rules_core.titanicus.battle.attack import last_attack, merging
from rules_core.titanicus.battle.attack.last_attack import Sighting
from rules_core.titanicus.battle.damage.locations import ARC_FIELD, KNIGHT, location_options
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.shot import CLOSE_INCHES, UNSEEN
from rules_core.titanicus.battle.unit_dice import as_options
from rules_core.titanicus.battle.units import activations, banners, extra_actions
from rules_core.titanicus.battle.units.assets import exposed_assets
from rules_core.titanicus.battle.units.order_marks import CHARGE, order_of, running
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanState, is_titan, squadron_of
from rules_core.titanicus.battle.units.weapons import (
    ARDEX,
    SMASH,
    ardex_cannon,
    forced_modes,
    has_trait,
    smash_targets,
    under_carapace,
    weapon_named,
)
from rules_core.titanicus.battle.weapon_traits.table import TRAITS, UNAIMED, TraitRule, modes, traits_in_force
from rules_core.titanicus.figures import Weapon

_ARCS = (Option("front", "Front"), Option("side", "Side +1", "To armour"), Option("rear", "Rear +2", "To armour"))
_COVERS = (
    Option("0", "No cover"),
    Option("25", "Cover -1", "A quarter hidden"),
    Option("50", "Cover -2", "Half hidden"),
)


def attack_form(state: TitanState, unit: Titan, mount: str) -> EntryForm | None:
    targets = smash_targets(state, unit) if mount == SMASH else banners.enemies_in_play(state, unit)
    if state.played and state.phase:  # With no phases, the log cannot tell when a unit has arrived.
        targets = [target for target in targets if not activations.kept_off_the_table(target)]
    targets += [asset for asset in exposed_assets(state) if asset.side != unit.side]
    if not running(unit) or not targets:
        return None
    _, weapon = weapon_named(unit, mount)
    owed = extra_actions.owed(state, unit)
    bound = [target for target in targets if owed and target.id in extra_actions.only_against(owed)]
    seen = last_attack.likely(state, unit, bound or targets)
    fields = (
        Field(
            name="target", label="Target", value=seen.target, options=as_options(targets), required=True, control="unit"
        ),
        _range(unit, weapon, targets, seen),
        replace(ARC_FIELD, value=seen.arc, options=_ARCS, control="chips"),
        *_cover(weapon, seen),
        *_aim(state, unit, weapon, [target for target in targets if target.id in state.units]),
        *_modes(unit, mount, weapon, targets),
        *_advanced_fields(state, unit, mount, weapon),
    )
    label = weapon.name if mount in (SMASH, ARDEX) else f"Attack with the {weapon.name}"
    return EntryForm(label, {"weapon": mount}, fields)


def cardless_forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    """The attacks that have no weapon card to be offered on."""
    cardless = {SMASH: is_titan(unit) or order_of(unit) == CHARGE, ARDEX: ardex_cannon(unit)}
    return filter(None, (attack_form(state, unit, mount) for mount, has in cardless.items() if has))


def _against(targets: Iterable[Titan]) -> When:
    return (("target", tuple(target.id for target in targets)),)


def _range(unit: Titan, weapon: Weapon, targets: list[Titan], seen: Sighting) -> Field:
    bands = {band.value: band for band in _bands(weapon)}
    nearest = "close"
    if has_trait(weapon, "carapace") and not has_trait(weapon, "blast"):
        tall = [target for target in targets if not under_carapace(unit, target)]
        bands["close"] = replace(bands["close"], when=_against(tall))
        nearest = "close" if any(target.id == seen.target for target in tall) else "short"
    if 0 < seen.inches <= CLOSE_INCHES:
        wanted = nearest
    else:
        wanted = "short" if 0 < seen.inches <= (weapon.short or 0) else "long"
    value = next(name for name in (wanted, "short", "close") if name in bands)
    return Field(name="range", label="Range", value=value, options=(*bands.values(),), required=True, control="chips")


def _bands(weapon: Weapon) -> Iterator[Option]:
    """Each with what its Accuracy adds to the Hit roll."""
    short, long = (f" {bonus:+}" if bonus else "" for bonus in weapon.accuracy)
    yield Option("close", f'Within 2"{short}', "On Weapon Skill, and past the shields")
    if weapon.short is None:
        yield Option("short", "Under the template")
    elif weapon.short > CLOSE_INCHES:
        yield Option("short", f"Short{short}", f'To {weapon.short}"')
    if weapon.long:
        yield Option("long", f"Long{long}", f'To {weapon.long}"')
    if has_trait(weapon, "blast") or has_trait(weapon, "vortex"):
        yield Option("beyond", "Out of range", "Scatters", rare=True)
        yield Option("wasted", "Out of arc", "Wasted", rare=True)
    else:
        yield Option("wasted", "Out of range or arc", "Wasted", rare=True)


def _cover(weapon: Weapon, seen: Sighting) -> Iterator[Field]:
    if has_trait(weapon, "firestorm"):
        return
    indirect = has_trait(weapon, "barrage")
    covers = (*_COVERS, Option(str(UNSEEN), "Out of sight", "-2, indirect" if indirect else "Wasted", not indirect))
    carried = 0 if has_trait(weapon, "melee") or (seen.cover == UNSEEN and not indirect) else seen.cover
    yield Field(name="cover", label="Cover", value=str(carried), options=covers, numeric=True, control="chips")
    if has_trait(weapon, "paired"):
        yield Field(name="other_cover", label="Second gun’s cover", options=covers, numeric=True, rare=True)


def _aim(state: TitanState, unit: Titan, weapon: Weapon, targets: list[Titan]) -> Iterator[Field]:
    """Active void shields bar a Targeted Attack, and so do some traits. A Melee weapon always picks its location."""
    barring = [trait.name for trait in weapon.traits if trait.name in UNAIMED]
    if not targets or any(name not in modes(weapon) for name in barring):
        return
    having: dict[str, list[str]] = defaultdict(list)  # The targets that have each part.
    for target in targets:
        target_id = target.id
        for part in (*LOCATIONS, *target.figures.weapons) if is_titan(target) else (KNIGHT,):
            having[part].append(target_id)
    places = tuple(replace(place, when=(("target", (*having[place.value],)),)) for place in location_options(targets))
    in_melee = tuple(band.value for band in _bands(weapon) if "melee" in traits_in_force(weapon, band.value))
    unshielded = _against(target for target in targets if not _shielded(state, unit, target))
    yield Field(
        name="aim",
        label="Aim",
        options=places,
        hint="A Melee weapon aims at no penalty." if in_melee else '-2 to hit, or -1 within 2".',
        control="menu",
        when=() if len(in_melee) == len([*_bands(weapon)]) else (*unshielded, ("range", in_melee)),
        unless=(("options", (*barring,)),) if barring else (),
    )


def _shielded(state: TitanState, attacker: Titan, target: Titan) -> bool:
    mates = merging.decided(state, target, attacker.id) or ()
    return any(state.units[unit_id].tracks.get("shields") for unit_id in (target.id, *mates))


def _modes(unit: Titan, mount: str, weapon: Weapon, targets: list[Titan]) -> Iterator[Field]:
    drains = {trait.name for trait in weapon.traits if trait.draining}
    offered = tuple(
        Option(name, name.replace("-", " ").title(), TRAITS.get(name, TraitRule()).optional or "Pushes the reactor")
        for name in modes(weapon)
        if (name not in drains or plasma.can_push(unit)) and name not in forced_modes(unit, mount)
    )
    if offered:
        yield Field(name="options", label="Firing mode", kind="several", options=offered, control="chips")
    if has_trait(weapon, "carapace"):
        smaller = _against(target for target in targets if under_carapace(unit, target))
        label = f'The target is within {unit.figures.scale}"'
        yield Field(name="too_close", label=label, kind="toggle", value=False, rare=True, when=smaller)


def _advanced_fields(state: TitanState, unit: Titan, mount: str, weapon: Weapon) -> Iterator[Field]:
    if order_of(unit) == CHARGE and has_trait(weapon, "melee") and state.phase != "combat":
        inches = int(float(activations.noted(state, unit, "charged") or 0)) or None
        hint, moved = '+1 die for each full 3".', activations.noted(state, unit, "moved") is not None
        yield Field(name="charge", label="Inches charged", kind="number", value=inches, hint=hint, rare=moved)
    if (mates := squadron_of(state, unit)) and state.phase != "movement":
        begun = bool(state.phase) and any(activations.noted(state, one, "coordinated") == "" for one in (unit, *mates))
        yield Field(name="coordinated", label="Coordinated +1", kind="toggle", value=begun, control="chips")
    if banner := banners.as_banner(unit):
        models = banners.models(banner)
        able = banners.knights_left(banner) if mount == SMASH else len(banners.guns(banner, mount))
        counts = tuple(Option(str(count), f"{count} of {able} {models}") for count in range(1, able + 1))
        if able > 1:
            label = f"{models.capitalize()} attacking"
            yield Field(
                name="knights",
                label=label,
                value=str(able),
                options=counts,
                numeric=True,
                control="menu",
            )
        if able > 1 and not has_trait(weapon, "melee"):
            label = f'{models.capitalize()} within 2", if only some are'
            yield Field(name="knights_close", label=label, options=counts[:-1], numeric=True, rare=True)
