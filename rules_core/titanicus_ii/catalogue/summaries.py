"""Cards in a line, for the builder and the terminal."""

from rules_core.titanicus_ii.figures import Profile, Weapon


def weapon_figures(weapon: Weapon) -> tuple[tuple[str, str], ...]:
    if weapon.range:
        reach = (("Range", f"{weapon.range}cm"), ("RoF", str(weapon.shots)))
    else:
        reach = (("Swiftness", str(weapon.swiftness)), ("Attacks", str(weapon.shots)))
    return (*reach, ("Strength", str(weapon.strength)), ("Accuracy", f"{weapon.accuracy:+}"))


def weapon_line(weapon: Weapon) -> str:
    price = [f"{weapon.points} points"] if weapon.points else []
    return " · ".join([*(f"{label} {value}" for label, value in weapon_figures(weapon)), *price])


def profile_line(profile: Profile) -> str:
    return f"{profile.points:,} points · {profile.source} values"
