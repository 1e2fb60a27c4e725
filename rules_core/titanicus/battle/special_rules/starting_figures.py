"""Boons that change a Titan's figures once, as the battle starts."""

from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.titanicus.figures import Location, TitanFigures, Weapon


def fitted(figures: TitanFigures, boons: tuple[Boon, ...]) -> TitanFigures:
    """An extra shield level is as strong as the first."""
    faster = _sum(boons, "speed")
    return replace(
        figures,
        speed=(
            max(0, figures.speed[0] + faster + _sum(boons, "normal speed")),
            max(0, figures.speed[1] + faster + _sum(boons, "boosted speed")),
        ),
        manoeuvre=(figures.manoeuvre[0], figures.manoeuvre[1] + _sum(boons, "boosted manoeuvre")),
        shields=figures.shields[:1] * _sum(boons, "shields") + figures.shields,
        head=_plated(figures.head, boons, "head"),
        body=_plated(figures.body, boons, "body"),
        legs=_plated(figures.legs, boons, "legs"),
        weapons={mount: _tuned(weapon, boons, f"weapon {mount}") for mount, weapon in figures.weapons.items()},
    )


def _plated(location: Location, boons: tuple[Boon, ...], part: str) -> Location:
    return replace(location, direct=min(location.devastating, location.direct + _sum(boons, "direct hit", part)))


def _tuned(weapon: Weapon, boons: tuple[Boon, ...], mount: str) -> Weapon:
    shots, volatile = _sum(boons, "shots", mount), _sum(boons, "detonation", mount)
    return replace(
        weapon,
        short=weapon.short and weapon.short + _sum(boons, "short range", mount),
        accuracy=(weapon.accuracy[0], weapon.accuracy[1] + _sum(boons, "long accuracy", mount)),
        traits=tuple(
            replace(trait, value=trait.value + shots) if trait.name == "limited" else trait for trait in weapon.traits
        ),
        disabled_on=weapon.disabled_on + _sum(boons, "disabled on", mount),
        detonation=tuple((lowest, strength + volatile) for lowest, strength in weapon.detonation),
    )


def _sum(boons: tuple[Boon, ...], on: str, *facts: str) -> int:
    return sum(boon.amount for boon in boons if boon.on == on and boon.holds(facts))
