"""What a unit can attack with: its weapon cards and their state, and the attacks that have no card."""

from msgspec.structs import replace

from rules_core.battle.boons import amounts
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.units.banners import as_banner, enemies_in_play
from rules_core.titanicus.battle.units.titan import Titan, TitanState
from rules_core.titanicus.figures import Trait, Weapon

SMASH, ARDEX = "smash", "ardex"
SMASH_INCHES = 1
SMASH_STRENGTH = 1  # Above its Scale.
_CARDLESS = Weapon(
    name="", short=None, long=None, accuracy=(0, 0), dice=1, strength=0, disabled_on=0, detonation=(), repair=0
)


def smash_attack(unit: Titan) -> Weapon:
    """Each of its dice stands for a D3, rolled for each attack."""
    strength = unit.figures.scale + SMASH_STRENGTH
    return replace(_CARDLESS, name="Smash Attack", short=SMASH_INCHES, strength=strength, traits=(Trait("melee"),))


def ardex_cannon(unit: Titan) -> Weapon | None:
    """Its die stands for D3 hits."""
    cannon = replace(_CARDLESS, name="Ardex Defensor Cannon", short=6, strength=5, traits=(Trait("automatic-hits"),))
    return cannon if any(ability.name == cannon.name for ability in unit.figures.abilities) else None


def weapon_named(unit: Titan, given: str) -> tuple[str, Weapon]:
    """Its mount, or a banner's key for it, and its card."""
    if name_key(given, ignoring=("attack",)) == SMASH:
        return SMASH, smash_attack(unit)
    cannon = ardex_cannon(unit)
    if cannon and name_key(given, ignoring=("defensor", "cannon")) == ARDEX:
        return ARDEX, cannon
    weapons = unit.figures.weapons
    mount = _carried(unit, given) if as_banner(unit) else mount_named(unit, given)
    return mount, weapons[mount]


def _carried(banner: Titan, given: str) -> str:
    """Any part of a name will do, if only one weapon has it."""
    weapons, wanted = banner.figures.weapons, name_key(given)
    exact = [key for key, weapon in weapons.items() if wanted in (name_key(key), name_key(weapon.name))]
    found = exact or [key for key, weapon in weapons.items() if wanted and wanted in name_key(weapon.name)]
    if len(found) != 1:
        cure = f"Use {listed(weapons) or 'another unit'}"
        raise Refusal("unknown_weapon", f"“{given}” does not name one weapon of {banner.name}. {cure}.")
    return found[0]


def has_trait(weapon: Weapon, name: str) -> bool:
    return any(trait.name == name for trait in weapon.traits)


def weapon_facts(mount: str, weapon: Weapon) -> tuple[str, ...]:
    return (f"weapon {mount}", *("melee weapon",) * has_trait(weapon, "melee"))


def under_carapace(attacker: Titan, target: Titan) -> bool:
    """Whether the target is safe from a Carapace weapon, within the attacker's Scale in inches."""
    return target.figures.scale < attacker.figures.scale


def forced_modes(unit: Titan, mount: str) -> list[str]:
    """The firing modes that this weapon must use."""
    able = mount in unit.figures.weapons and has_trait(unit.figures.weapons[mount], "maximal-fire")
    return ["maximal-fire"] if able and amounts(unit, "always maximal fire", (f"weapon {mount}",)) else []


def weapon_label(titan: Titan, mount: str) -> str:
    return f"{titan.figures.weapons[mount].name} ({mount.replace('-', ' ')})"


def mount_named(titan: Titan, given: str) -> str:
    """A mount, given as itself or as the name of a weapon that only it carries."""
    weapons, key = titan.figures.weapons, name_key(given, ignoring=("arm",))
    found = [mount for mount, weapon in weapons.items() if key in (name_key(mount), name_key(weapon.name))]
    if len(found) != 1:
        mounts = listed(weapons) or "another unit"
        raise Refusal("unknown_weapon", f"{titan.name} has no weapon mount “{given}”. Use {mounts}.")
    return found[0]


def smash_targets(state: TitanState, unit: Titan) -> list[Titan]:
    """A banner can Smash only what is no larger than itself."""
    enemies = enemies_in_play(state, unit)
    return [other for other in enemies if not as_banner(unit) or other.figures.scale <= unit.figures.scale]
