"""What an entry did to the units, in a few words each, for its line in the log."""

from collections.abc import Iterator

from rules_core.titanicus.battle.units.titan import (
    LOCATIONS,
    TITAN_FATES,
    Titan,
    TitanState,
    is_titan,
    shut_down,
    weapon_label,
    weapon_state,
)


def changes(before: TitanState, after: TitanState) -> str:
    told = ((titan.name, ", ".join(_changes(before.units[titan.id], titan))) for titan in after.units.values())
    return " ".join(f"{name}: {change}." for name, change in told if change)


def _changes(before: Titan, after: Titan) -> Iterator[str]:
    if after.loss and after.loss != before.loss:
        yield f"destroyed ({TITAN_FATES[after.loss.fate].label.lower()})" if after.loss.fate else "destroyed"
        return
    if not is_titan(after):
        yield from _banner_changes(before, after)
        return
    if shut_down(after) and not shut_down(before):
        yield "shut down"
    for track in ("shields", "reactor", *(f"{part}.{kind}" for part in LOCATIONS for kind in ("damage", "critical"))):
        was, now = before.tracks[track], after.tracks[track]
        if was != now:
            yield "shields collapse" if (track, now) == ("shields", 0) else f"{track.replace('.', ' ')} {was} → {now}"
    for mount in after.figures.weapons:
        if weapon_state(after, mount) != weapon_state(before, mount):
            yield f"{weapon_label(after, mount)} {weapon_state(after, mount)}"


def _banner_changes(before: Titan, after: Titan) -> Iterator[str]:
    for track in ("knights", "damage"):
        if before.tracks[track] != after.tracks[track]:
            yield f"{track} {before.tracks[track]} → {after.tracks[track]}"
    if after.tracks["shaken"] > before.tracks["shaken"]:
        yield "Shaken"
