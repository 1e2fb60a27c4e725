"""Changing some of the settings, so that those which a form did not show, or a program does not know, stay."""

import msgspec

from rules_core.campaign.settings import Settings
from rules_core.documents import Json

# A program that leaves one of these out asks for its default. Later settings are not to be added here.
_FIRST_SETTINGS = ("rounds", "limits", "pairing", "challenges", "sides")
_FIRST_SCORING = ("win", "draw", "loss", "bye", "walkover_vp", "tie_breaks")


def changed(settings: Settings, changes: Json) -> Settings:
    """`changes` has the shape of the settings, and may hold only a part of their `scoring`."""
    current = msgspec.to_builtins(settings)
    return msgspec.convert(current | changes | {"scoring": current["scoring"] | changes.get("scoring", {})}, Settings)


def replaced(settings: Settings, sent: Json) -> Settings:
    """What a program means by a whole set of settings: any that came after release 1.0.0 stays unless it is sent."""
    defaults = msgspec.to_builtins(Settings())
    scoring = {name: defaults["scoring"][name] for name in _FIRST_SCORING}
    return changed(changed(settings, {name: defaults[name] for name in _FIRST_SETTINGS} | {"scoring": scoring}), sent)
