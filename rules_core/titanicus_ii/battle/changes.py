"""What an entry did to the Titans, in a few words each, for its line in the log."""

from collections.abc import Iterator

from rules_core.crews.records import FATES
from rules_core.titanicus_ii.battle.titan import CONDITIONS, RESTORING, SHIELDS, State, parts


def changes(before: State, after: State) -> Iterator[str]:
    for titan in after.units.values():
        was = before.units[titan.id]
        moved = {track: value for track, value in titan.tracks.items() if value != was.tracks[track]}
        said = [f"{track} {was.tracks[track]} to {moved[track]}" for track in (SHIELDS, RESTORING) if track in moved]
        said += [f"{name} {CONDITIONS[moved[track]]}" for track, name in parts(titan.figures).items() if track in moved]
        if titan.loss and titan.loss.fate and not was.loss:
            said.append(f"destroyed ({FATES[titan.loss.fate].label.lower()})")
        if said:
            yield f"{titan.name}: {', '.join(said)}."
