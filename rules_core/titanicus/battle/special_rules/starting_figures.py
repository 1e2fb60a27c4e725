"""Boons that change a unit's figures: as the battle starts, or while a stratagem is in play."""

from typing import Any

from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.titanicus.battle.units.weapons import weapon_facts
from rules_core.titanicus.figures import BannerFigures, Location, TitanFigures, Trait, Weapon


def fitted(figures: TitanFigures | BannerFigures, boons: tuple[Boon, ...]) -> Any:
    """Figures of the same kind."""
    figures = replace(
        figures,
        ballistic_skill=_bettered(figures.ballistic_skill, _sum(boons, "ballistic skill")),
        weapon_skill=_bettered(figures.weapon_skill, _sum(boons, "weapon skill")),
        command=_bettered(figures.command, _sum(boons, "command value")),
        weapons={
            mount: _tuned(weapon, boons, weapon_facts(mount, weapon)) for mount, weapon in figures.weapons.items()
        },
    )
    if isinstance(figures, BannerFigures):
        return replace(figures, speed=max(0, figures.speed + _sum(boons, "speed") + _sum(boons, "normal speed")))
    return _fitted_titan(figures, boons)


def _bettered(score: int, by: int) -> int:
    return min(10, max(2, score - by)) if by else score


def _fitted_titan(figures: TitanFigures, boons: tuple[Boon, ...]) -> TitanFigures:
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
    )


def _plated(location: Location, boons: tuple[Boon, ...], part: str) -> Location:
    return replace(location, direct=min(location.devastating, location.direct + _sum(boons, "direct hit", part)))


def _tuned(weapon: Weapon, boons: tuple[Boon, ...], facts: tuple[str, ...]) -> Weapon:
    shots, volatile = _sum(boons, "shots", *facts), _sum(boons, "detonation", *facts)
    if _sum(boons, "gains maximal fire", *facts) > 0 and all(trait.name != "maximal-fire" for trait in weapon.traits):
        weapon = replace(weapon, traits=(*weapon.traits, Trait("maximal-fire")))
    return replace(
        weapon,
        dice=weapon.dice and max(1, weapon.dice + _sum(boons, "weapon dice", *facts)),
        short=weapon.short and weapon.short + _sum(boons, "short range", *facts),
        accuracy=(weapon.accuracy[0], weapon.accuracy[1] + _sum(boons, "long accuracy", *facts)),
        traits=tuple(
            replace(trait, value=trait.value + shots) if trait.name == "limited" else trait for trait in weapon.traits
        ),
        disabled_on=weapon.disabled_on + _sum(boons, "disabled on", *facts),
        detonation=tuple((lowest, strength + volatile) for lowest, strength in weapon.detonation),
    )


def _sum(boons: tuple[Boon, ...], on: str, *facts: str) -> int:
    return sum(boon.amount for boon in boons if boon.on == on and boon.holds(facts))
