"""Odds as players read them."""

from rules_core.odds.shapes import Odds


def percent(chance: float) -> str:
    """Rounding never makes the possible look impossible, or the likely certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def headlines(odds: Odds) -> list[tuple[str, str]]:
    """Each figure with its label, leaving out side effects that cannot happen."""
    rarer = (
        ("Critical Damage", odds.critical, percent(odds.critical)),
        ("Weapon disabled", odds.weapon_disabled, percent(odds.weapon_disabled)),
        ("Mean shields lost", odds.mean_shields_lost, f"{odds.mean_shields_lost:.1f}"),
        ("Mean reactor heat", odds.mean_heat, f"{odds.mean_heat:.1f}"),
    )
    return [
        *([("Shields collapse", percent(odds.shields_collapse))] if odds.mean_shields_lost else []),
        ("Mean damage", f"{odds.mean_damage:.1f}"),
        ("Destroyed", percent(odds.destroyed)),
        *((label, shown) for label, figure, shown in rarer if figure),
    ]
