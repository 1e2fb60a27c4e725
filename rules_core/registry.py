"""The games on offer."""

from typing import Any

from rules_core.names import listed
from rules_core.refusal import Unreadable
from rules_core.ruleset import Ruleset
from rules_core.titanicus.ruleset import TITANICUS

_RULESETS: dict[str, Ruleset[Any]] = {TITANICUS.id: TITANICUS}


def rulesets() -> tuple[Ruleset[Any], ...]:
    return tuple(_RULESETS.values())


def ruleset_named(name: object) -> Ruleset[Any]:
    if isinstance(name, str) and name in _RULESETS:
        return _RULESETS[name]
    cause = "No ruleset is named" if name is None else f"There is no ruleset {name!r}"
    raise Unreadable("unknown_ruleset", f"{cause}. Set “ruleset” to {listed(_RULESETS)}.")
