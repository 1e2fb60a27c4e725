"""What a battle honour does in a game that has none of its own, and so lists their effects as house rules.

They are in the `data/honours.toml` of the package that the game names.
"""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.crews.records import Berth, Honour
from rules_core.data_files import shipped_file


def house_boons(honour: Honour, berth: Berth, package: str) -> Iterator[Boon]:
    """A club's own honour is a reminder. One that names a weapon which is not carried does nothing."""
    listed = [boon for boon in _effects(package) if boon.name == honour.name]
    for boon in listed or [Boon(name=honour.name, text=honour.summary or "Apply it yourself.")]:
        if not honour.names_weapon or not berth.mounts:
            yield replace(boon, house=True)
        elif mount := berth.mount_named(honour.weapon):
            text = f"{boon.text.rstrip('.')}: {berth.mounts[mount]} ({mount})."
            yield replace(boon, house=True, text=text, when=(*boon.when, f"weapon {mount}"))
        else:
            yield Boon(name=honour.name, text=f"No effect, as it carries no “{honour.weapon}”.", house=True)


@cache
def _effects(package: str) -> tuple[Boon, ...]:
    return shipped_file(package, "honours.toml", dict[str, tuple[Boon, ...]])["boons"]
