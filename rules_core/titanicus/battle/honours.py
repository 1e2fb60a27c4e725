"""Battle honours in this game, which has none of its own: every effect is a house rule."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.crews.records import Berth, Honour
from rules_core.data_files import shipped_file


@cache
def _effects() -> tuple[Boon, ...]:
    return shipped_file("rules_core.titanicus.battle", "honours.toml", dict[str, tuple[Boon, ...]])["boons"]


def boons_of(honour: Honour, berth: Berth) -> Iterator[Boon]:
    """A club's own honour is a reminder. One that names a weapon which is not carried does nothing."""
    listed = [boon for boon in _effects() if boon.name == honour.name]
    for boon in listed or [Boon(name=honour.name, text=honour.summary or "Apply it yourself.")]:
        if not honour.names_weapon or not berth.mounts:
            yield replace(boon, house=True)
        elif mount := berth.mount_named(honour.weapon):
            text = f"{boon.text.rstrip('.')}: {berth.mounts[mount]} ({mount})."
            yield replace(boon, house=True, text=text, when=(*boon.when, f"weapon {mount}"))
        else:
            yield Boon(name=honour.name, text=f"No effect, as it carries no “{honour.weapon}”.", house=True)
