"""Notices a force that fights for the wrong side. Nothing forbids it, so this is only ever a hint."""

from collections.abc import Sequence

from rules_core.campaign.members.players import Player
from rules_core.names import name_key

ALLEGIANCE = "allegiance"  # The key under which a force of any game may say whom it serves.
KNOWN = ("loyalist", "traitor")


def side_hint(player: Player, sides: Sequence[str]) -> str:
    """Empty unless the names of the campaign's sides say that the player's force belongs on another."""
    written = (player.force or {}).get(ALLEGIANCE)
    allegiance, side = name_key(written) if isinstance(written, str) else "", name_key(player.side)
    if not allegiance or player.side not in sides or allegiance in side:
        return ""
    if any(allegiance in name_key(other) for other in sides) or any(known in side for known in KNOWN):
        return f"A {allegiance.title()} force is fighting for {player.side}. If that is a slip, change side or force."
    return ""
